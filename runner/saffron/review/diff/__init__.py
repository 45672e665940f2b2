"""A proposal compared with the committed recording."""
