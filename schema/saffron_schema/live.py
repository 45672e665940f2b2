"""What live authoring answers, and the state that it shows to an editor."""

from typing import Literal

from pydantic import Field

from saffron_schema.base import Output

Mode = Literal["pick", "record"]


class LiveAnswer(Output):
    """The answer to one line of input."""

    ok: bool
    message: str
    suggestions: list[str] = Field(default_factory=list)
    """Whole steps, each with its keyword."""


class StepSuggestion(Output):
    """A step that fits the page now."""

    keyword: Literal["Given", "When", "Then"]
    text: str
    sample: str | None = None
    """A made-up value at the end of `text`, for the writer to replace."""
    detail: str = ""
    is_guess: bool = False
    """It is what the typed words may mean, though it does not have them."""

    @property
    def line(self) -> str:
        return f"{self.keyword} {self.text}"


class StepFailure(Output):
    """A step that failed, or that would."""

    index: int
    signature: str
    message: str
    suggestions: list[str]


class LiveState(Output):
    ran: list[str] = Field(default_factory=list)
    """The signature of each step that has run."""
    acted: int = 0
    """How many of them reach up to the last that acted. The others can be edited without running again."""
    activity: str | None = None
    """What the session is busy with."""
    mode: Mode | None = None
    url: str | None = None
    problem: str | None = None
    """Why the scenario has to run again from the top."""
    used_by_hand: bool = False
    """A person has clicked or typed in the page, and no step says so."""
    failure: StepFailure | None = None
