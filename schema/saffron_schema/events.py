"""What a run tells its listeners, and `saffron run --events` prints. Secrets are masked before an event is sent."""

from collections.abc import Callable
from typing import Literal

from pydantic import ConfigDict, RootModel

from saffron_schema.base import Output
from saffron_schema.report import Report, ScenarioResult


class RunStarted(Output):
    event: Literal["RunStarted"] = "RunStarted"
    total: int
    """How many results to expect: one for each scenario or Examples row."""
    workers: int


class Progress(Output):
    """What the run is busy with. Only the latest one matters."""

    event: Literal["Progress"] = "Progress"
    activity: str
    scenario: str | None


class Notice(Output):
    """A warning about the project or the run."""

    event: Literal["Notice"] = "Notice"
    message: str


class ScenarioFinished(Output):
    event: Literal["ScenarioFinished"] = "ScenarioFinished"
    result: ScenarioResult


class RunFinished(Output):
    """Sent once for every run that started, also an interrupted one, while the project's run lock is held."""

    event: Literal["RunFinished"] = "RunFinished"
    report: Report


Event = RunStarted | Progress | Notice | ScenarioFinished | RunFinished
Listener = Callable[[Event], None]


class EventLine(RootModel[Event]):
    """One line. A reader skips a kind of event that it does not know."""

    model_config = ConfigDict(defer_build=True, title="Event")
