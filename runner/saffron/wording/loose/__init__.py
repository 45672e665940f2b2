"""Reads a step that the grammar declines, as far as its words alone allow. The page settles the rest."""
