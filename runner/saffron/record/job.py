"""What a run asks of an agent. The run records all that it can itself, and hands over the gaps."""

from dataclasses import dataclass
from typing import Literal, Protocol

from saffron.failure import Failure
from saffron.record.drafts import Checkpoint
from saffron.record.recorder import Recorder
from saffron_schema.actions import Action
from saffron_schema.proposal import Usage

Purpose = Literal["record", "heal", "refine"]


@dataclass(frozen=True)
class Gap:
    """The Recorder's current step, which no cheaper author could finish. Its draft holds what was done of it."""

    failure: Failure
    """Why: what was declined or did not work. It is the scenario's error when there is no agent."""
    remaining: tuple[Action, ...] = ()
    """What the step's earlier recording did from the failed action on. Its checks are replayed by `advance`."""
    has_suggestion: bool = False
    """The built-in healer has a likely answer, but no certain one."""


class Job(Protocol):
    @property
    def recorder(self) -> Recorder: ...

    @property
    def purpose(self) -> Purpose:
        """`refine` is a second go at a recording whose proof failed."""

    @property
    def gap(self) -> Gap | None:
        """None once every step is recorded."""

    async def advance(self) -> None:
        """The gap's step is finished: go on until the next gap or the end. A `Failure` makes the scenario red."""

    async def reopen(self, gap: Gap, before: Checkpoint) -> None:
        """Go back to a gap that was finished at `before`. The steps after it will be recorded again."""


class AgentLost(Failure):
    """The agent's service failed, so the steps that it had finished are as good as they were."""


class Agent(Protocol):
    """One conversation about one scenario."""

    @property
    def usage(self) -> Usage: ...

    @property
    def narrative(self) -> str: ...

    async def work(self, job: Job) -> None:
        """Fill the job's gaps, or raise a `SaffronError` that says why not."""

    async def close(self) -> None: ...
