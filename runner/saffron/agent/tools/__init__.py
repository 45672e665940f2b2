"""The tools that an agent records with."""
