"""Runs one scenario: replays its recording or its pending proposal, or else records or heals it."""

import os

from saffron.baseline.rows import is_complete
from saffron.browser.executables import NoBrowser
from saffron.errors import SaffronError
from saffron.failure import Broken, Failure
from saffron.language.model import Row, Scenario
from saffron.project.store import unknown_fields
from saffron.replay.assertions.screenshots import NewPicture
from saffron.replay.baseline.verdict import BaselineChanged
from saffron.replay.player import Stop, play
from saffron.review.pending import is_suggestion
from saffron.review.staleness.stale_values import unserved
from saffron.run.hooks.shell_hooks import HookFailed
from saffron.run.isolation import may_reuse_page
from saffron.run.planning.starting_point import StartingPoint
from saffron.run.proposals import new_baseline
from saffron.run.proposals.new_pictures import file_pictures
from saffron.run.results.result_builder import ResultBuilder, SessionExpired
from saffron.run.scheduling.schedule import Variant
from saffron.run.shared_resources import SharedResources
from saffron_schema.proposal import Proposal
from saffron_schema.recording import Recording
from saffron_schema.report import ScenarioResult

_OTHER_ROW = (
    "One recording serves every row, and it stays as it is. A row that takes another path needs a scenario of its own."
)
_NOT_THE_APP = "This says nothing about the app. Run the scenario again, or let --scenario-retries do that."
_OTHER_DEVICE = (
    "One recording serves every device. Where the page differs, write a tagged scenario for each, and use --filter."
)


class Lifecycle:
    """The first variant may record or heal. The others start after it, and only replay what it left."""

    def __init__(self, resources: SharedResources, scenario: Scenario) -> None:
        self._resources = resources
        self._scenario = scenario
        self._start = StartingPoint(resources.project, scenario, resources.options, resources.renames)
        self._first: ResultBuilder | None = None
        self._changed_rows: set[Row | None] = set()
        """Those whose baseline changed on some device. A green replay on another must not take their proposal back."""

    async def run(self, variant: Variant, worker: int) -> ScenarioResult:
        outcome = ResultBuilder(self._resources.of(worker, variant.device), self._scenario, variant)
        outcome.clear_artifacts()
        outcome = await self._attempt(outcome)
        for _ in range(self._resources.project.config.scenario_retries):
            # An author that declined would decline again, and an agent would be paid again.
            if outcome.error and outcome.mode in ("replay", "proposal", "heal"):
                outcome = await self._attempt(outcome.retried())
        self._first = self._first or outcome
        proposed = offered.recording if (offered := _replayable(outcome)) else None
        passed = outcome.error is None or (isinstance(outcome.error, BaselineChanged) and not outcome.error.is_decisive)
        self._resources.sign_ins.note_result(self._scenario, variant.row, passed=passed, proposed=proposed)
        return outcome.result()

    def skip(self, variant: Variant) -> ScenarioResult:
        outcome = ResultBuilder(self._resources, self._scenario, variant)
        outcome.skipped = True
        return outcome.result()

    async def _attempt(self, outcome: ResultBuilder) -> ResultBuilder:
        host = self._resources.host
        before = len(host.mishaps)
        outcome = await self._attempt_once(outcome)
        if outcome.error:
            await host.recover()
            await self._resources.page_pool.clear()
        if mishap := next(iter(host.mishaps[before:]), None):
            if outcome.error:
                outcome.error = Broken(f"{mishap}, and was started again", _NOT_THE_APP)
            else:
                outcome.warnings.append(f"{mishap}, and was started again")
        return outcome

    async def _attempt_once(self, outcome: ResultBuilder) -> ResultBuilder:
        try:
            if refusal := self._start.cannot_start:
                outcome.fail(refusal.error, refusal.step)
            if outcome.error is None:
                self._resources.sign_ins.refuse_after_failure(self._scenario, outcome.row)
                await (self._later_variant(outcome, self._first) if self._first else self._first_variant(outcome))
        except SessionExpired as lapse:
            outcome = outcome.again()
            outcome.may_start_over = False
            outcome.warnings.append(f"{lapse}. The scenario started over with a new sign-in.")
            return await self._attempt_once(outcome)
        except NoBrowser:
            raise
        except HookFailed as error:
            if outcome.error:  # an after hook, and the step's own failure says more
                outcome.warnings.append(error.message)
            else:
                outcome.fail(error)
        except SaffronError as error:
            outcome.fail(error)
        except Exception as error:  # whatever happens to one scenario, the others still run
            if os.environ.get("SAFFRON_DEBUG") == "1":
                raise
            outcome.fail(
                SaffronError(f"{type(error).__name__}: {error}", "Run with SAFFRON_DEBUG=1 for the traceback.")
            )
        return outcome

    async def _first_variant(self, outcome: ResultBuilder) -> None:
        if unproved := self._start.unproved:
            from saffron.run.proposals.second_proof import prove_again  # a plain replay loads no proof

            await prove_again(outcome, unproved, has_recording=self._start.committed is not None)
            if outcome.error:
                return
        options, valid, waiting = self._resources.options, self._start.committed, self._start.waiting
        proposal = waiting.proposal if waiting else None
        if valid:
            outcome.warnings += unknown_fields(valid)
            stop = await self._replay(
                outcome, valid, heal=not options.no_agent and proposal is None, has_successor=proposal is not None
            )
            if proposal is None or stop is None or not self._may_be_drift(stop, valid):
                return
        if proposal:
            stop = await self._replay(outcome, proposal.recording, proposal, has_successor=True)
            if stop is None:
                return
            if not self._may_be_drift(stop, proposal.recording):
                if not isinstance(stop.failure, NewPicture):
                    stop.failure.hint = "This ran the pending proposal. If that is what is wrong, `saffron reject` it."
                return
            outcome.proposal = None
        if valid:
            await self._replay(outcome, valid, heal=True)
        else:
            from saffron.run.proposals.proposal_builder import record  # a plain replay loads no author

            await record(outcome, self._start.state.recording)

    async def _later_variant(self, outcome: ResultBuilder, first: ResultBuilder) -> None:
        valid = self._start.committed
        proposal = _replayable(first)
        recording = proposal.recording if proposal else valid
        if recording is None:
            if first.proposal and first.proposal.mode == "record":
                raise SaffronError("not run: the scenario has a guessed step, and its proposal is not accepted yet")
            if first.row is None or first.row == outcome.row:
                raise SaffronError("not run: the scenario is recorded once, and that failed")
            which = f"example {first.row.number}"
            raise SaffronError(f"not run: an Outline is recorded on one row, and {which} could not be recorded")
        stop = await self._replay(outcome, recording, proposal)
        if (
            stop
            and not isinstance(stop.failure, NewPicture | BaselineChanged)
            and not first.error
            and (proposal or self._may_be_drift(stop, recording))
        ):
            if outcome.row != first.row:
                stop.failure.message = f"this row does not fit the recording: {stop.failure.message}"
                stop.failure.hint = _OTHER_ROW
            elif outcome.variant.device != first.variant.device:
                stop.failure.message = f"this device does not fit the recording: {stop.failure.message}"
                stop.failure.hint = _OTHER_DEVICE

    async def _replay(
        self,
        outcome: ResultBuilder,
        recording: Recording,
        proposal: Proposal | None = None,
        *,
        heal: bool = False,
        has_successor: bool = False,
    ) -> Stop | None:
        outcome.mode, outcome.proposal = "proposal" if proposal else "replay", proposal
        outcome.recording = recording
        if reason := unserved(recording, outcome.row):
            raise Failure(f"this row does not fit the recording: {reason}", _OTHER_ROW)
        outcome.busy("replaying")
        async with outcome.resources.execution(self._scenario, outcome.row, traced=True) as execution:
            if (heal or has_successor) and proposal is None and not self._resources.options.no_agent:
                execution.rename_watch = self._resources.early_heal
            execution.screenshots.defers = True
            may_propose = proposal is None and not self._resources.options.no_agent
            execution.observes_all = may_propose and not is_complete(recording, self._scenario, outcome.row)
            if (
                not outcome.failed_attempts
                and not self._resources.options.headed
                and may_reuse_page(execution, recording)
            ):
                execution.page_pool = self._resources.page_pool
            stop = await play(execution, recording)
            stop = stop and await outcome.judge_sign_in(execution, stop)
            if stop and heal and self._may_be_drift(stop, recording):
                from saffron.run.proposals.proposal_builder import ProposalBuilder

                proposing = ProposalBuilder(outcome, "heal", recording)
                await proposing.heal(execution, stop)
            else:
                proposing = None
                outcome.may_yet_pass = has_successor and stop is not None and self._may_be_drift(stop, recording)
                await outcome.observe(execution, stop)
                outcome.may_yet_pass = False
                execution.has_passed = outcome.error is None
                stop = stop or file_pictures(outcome, execution.screenshots, recording)
        if proposing:
            await proposing.finish()
        elif proposal:
            new_baseline.judge(outcome, self._start.state.recording, recording)
        elif may_propose and stop and isinstance(stop.failure, BaselineChanged):
            self._changed_rows.add(outcome.row)
            await new_baseline.propose_change(outcome, recording, stop.failure, execution.observed)
        elif may_propose and not stop and outcome.row not in self._changed_rows:
            new_baseline.after_green_replay(outcome, recording, execution.observed if execution.observes_all else None)
        return stop

    def _may_be_drift(self, stop: Stop, recording: Recording) -> bool:
        if stop.action is None or isinstance(stop.failure, Broken):
            return False
        is_check = recording.steps[stop.step].actions[stop.action].is_check
        return not is_check or self._resources.project.config.assertion_policy == "adaptable-mid"


def _replayable(outcome: ResultBuilder) -> Proposal | None:
    """No run leans on a suggested heal, or on a replay's new pictures, before a person has accepted them."""
    proposal = None if outcome.mode == "replay" else outcome.proposal
    return proposal if proposal and not is_suggestion(proposal) else None
