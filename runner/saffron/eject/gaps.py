"""The two ways in which a translation stops."""


class NotEjectable(Exception):
    """Something cannot be carried over. The test fails at that place, with this reason."""


class RowsDiffer(Exception):
    """An Outline's rows cannot share their code, so each becomes a test."""
