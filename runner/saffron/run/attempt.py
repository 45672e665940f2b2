"""One attempt at a scenario or an Examples row: what ran, what it proposed, and why it failed."""

import contextlib
import time
from collections.abc import AsyncIterator
from typing import Literal

from saffron.errors import SaffronError
from saffron.failure import Broken, Failure
from saffron.language.model import Row, Scenario
from saffron.replay.assertions.screenshots import Screenshots
from saffron.replay.execution import Execution, Remarks
from saffron.replay.player import Stop
from saffron.run.results import failure_details
from saffron.run.results.artifacts import Artifacts
from saffron.run.scheduling.schedule import Variant
from saffron.run.shared_resources import SharedResources
from saffron.timestamps import timestamp
from saffron.values.passwords import passwords_of
from saffron_schema.proposal import Proposal, Usage
from saffron_schema.recording import Recording
from saffron_schema.report import Attempt, PageProblem


class AwaitsReview(Failure):
    """The scenario passes with a guess or a suggested heal, which nobody has accepted yet."""


class ScenarioAttempt:
    def __init__(
        self, resources: SharedResources, scenario: Scenario, variant: Variant, earlier: "ScenarioAttempt | None" = None
    ) -> None:
        """Its time, its cost and its failed attempts go on from those of an `earlier` one."""
        self.resources, self.scenario, self.variant, self.row = resources, scenario, variant, variant.row
        self.project = resources.project
        self.proposal_file = self.project.store.proposal_file(scenario.key)
        self.started: float = earlier.started if earlier else time.monotonic()
        self.started_at: str = earlier.started_at if earlier else timestamp()
        self.usage: Usage = earlier.usage if earlier else Usage()
        self.failed_attempts: list[Attempt] = earlier.failed_attempts if earlier else []
        self.artifacts = Artifacts(self.project, scenario, variant, retry=len(self.failed_attempts))
        self.cleanup = contextlib.AsyncExitStack()
        """Unwound when the attempt is over, however it ends."""
        self.may_start_over = True
        self.mode: Literal["replay", "proposal", "record", "heal", "none"] = "none"
        self.proposal: Proposal | None = None
        self.recording: Recording | None = None
        """The one that was replayed."""
        self.adaptations: list[str] = []
        """The heals that came before a failure, and so are in no proposal."""
        self.warnings: list[str] = []
        self.error: SaffronError | None = None
        self.failed_step: int | None = None
        self.remarks: list[Remarks] | None = None
        self.screenshots = Screenshots()
        """What its visual checks saw. A refinement's do not count: the first author met the committed pictures."""
        self.page_problems: list[PageProblem] = []
        self.acted_on: list[list[str]] = []
        self.passwords: list[str] = []

    def again(self) -> "ScenarioAttempt":
        return ScenarioAttempt(self.resources, self.scenario, self.variant, self)

    def busy(self, activity: str) -> None:
        self.resources.busy(activity, self.scenario.title(self.row))

    def fail(self, error: SaffronError, step: int | None = None) -> None:
        self.error, self.failed_step = error, step

    def accepted_recording(self) -> Recording | None:
        """What its changes are judged against: under this name, stale or not, or else under a former one."""
        if self.resources.options.rerecord:
            return None
        former = self.resources.renames.former(self.scenario)
        return former.recording if former else self.project.store.usable_recording(self.scenario.key)

    @contextlib.asynccontextmanager
    async def proof_execution(self, row: Row | None) -> AsyncIterator[Execution]:
        """For a recording that is not accepted yet, and so may lack pictures."""
        async with self.resources.execution(self.scenario, row) as execution:
            execution.screenshots = Screenshots(skips_missing=True)
            yield execution

    async def judge_sign_in(self, execution: Execution, stop: Stop | None) -> Stop | None:
        sign_ins = self.resources.sign_ins
        return await sign_ins.judge(execution, stop, self.warnings.append, may_start_over=self.may_start_over)

    async def observe(self, execution: Execution, stop: Stop | None, *, is_last_try: bool = True) -> None:
        """Take an execution's end as the verdict so far, with the evidence of a failure while its page is open."""
        stop = await self.judge_sign_in(execution, stop)
        if stop is None and self.mode in ("replay", "proposal"):  # after a recording, its proofs sign in again
            await self.resources.sign_ins.keep(execution)
        self.error, self.failed_step = (stop.failure, stop.step) if stop else (None, None)
        self.remarks, self.screenshots = execution.remarks, execution.screenshots
        self.passwords = passwords_of(execution.values)
        differing = {step: shot for step, shot in self.screenshots.shots.items() if shot.before}
        config, explains = execution.config, bool(stop or differing) or self.resources.options.verbose
        is_frozen = stop is not None and await failure_details.is_frozen(execution)
        if explains or "on" in (config.trace, config.video):
            await execution.collect_secrets(thorough=not is_frozen)
        masker = execution.masker.hiding(self.passwords)
        self.page_problems = failure_details.page_problems(execution, masker, in_full=explains)
        self.acted_on = failure_details.actions_by_step(execution, masker) if explains else []
        if stop:
            stop.failure.hint = failure_details.advice(execution, stop.failure.message) or stop.failure.hint
            differing.pop(stop.step, None)  # what ended the scenario is its error
            self.warnings += [f"in step {step + 1}, {shot.reason}" for step, shot in differing.items()]
        if stop and is_frozen:
            self.error = Broken(
                "the page stopped answering: one of its scripts has been running without a pause",
                "Look for an endless loop in the app, or raise actionTimeoutMs if it is only slow.",
                expected=stop.failure.expected,
            )
        self.warnings += await self.artifacts.save(execution, stop, is_frozen=is_frozen)
        if stop and is_last_try and (on_failure := self.resources.on_failure):
            await on_failure(self.resources, execution, stop)
