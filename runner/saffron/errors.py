"""The root of every failure that Saffron expects, and so reports without a traceback."""


class SaffronError(Exception):
    """`message` names the cause; `hint` says what to do next."""

    exit_code = 2
    suggestions: tuple[str, ...] = ()
    """Texts that work in place of the failed step's, the closest first."""
    is_misnamed = False
    """The step was understood, and other names would mend it."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def add_hint(self, line: str) -> None:
        self.hint = f"{self.hint}\n{line}" if self.hint else line
