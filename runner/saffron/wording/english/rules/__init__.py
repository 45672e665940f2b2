"""The grammar of plain steps. Each topic has a table of patterns, with what each one means, and its own `TERMS`.

The first pattern that fits wins. `wording/pattern.py` has the notation, and `sentence.py` the order of the tables.
"""
