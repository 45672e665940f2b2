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
from saffron.run.attempt import AwaitsReview, ScenarioAttempt
from saffron.run.auth.sign_ins import SessionExpired
from saffron.run.hooks.shell_hooks import HookFailed
from saffron.run.isolation import may_reuse_page
from saffron.run.planning.starting_point import StartingPoint
from saffron.run.proposals import new_baseline
from saffron.run.proposals.new_pictures import file_pictures
from saffron.run.results.scenario_result import result_of
from saffron.run.scheduling.schedule import Variant
from saffron.run.shared_resources import SharedResources
from saffron_schema.proposal import Proposal
from saffron_schema.recording import Recording
from saffron_schema.report import Attempt, ScenarioResult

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
        self._first: ScenarioAttempt | None = None
        self._changed_rows: set[Row | None] = set()
        """Those whose baseline changed on some device. A green replay on another must not take their proposal back."""

    async def run(self, variant: Variant, worker: int) -> ScenarioResult:
        attempt = ScenarioAttempt(self._resources.of(worker, variant.device), self._scenario, variant)
        attempt.artifacts.clear()
        attempt = await self._try(attempt)
        for _ in range(self._resources.project.config.scenario_retries):
            # An author that declined would decline again, and an agent would be paid again.
            has_failed = attempt.error and not isinstance(attempt.error, AwaitsReview)
            if has_failed and attempt.mode in ("replay", "proposal", "heal"):
                failed = result_of(attempt).model_dump(include=set(Attempt.model_fields))
                attempt.failed_attempts.append(Attempt.from_json(failed))
                attempt = await self._try(attempt.again())
        self._first = self._first or attempt
        proposed = offered.recording if (offered := _replayable(attempt)) else None
        passed = attempt.error is None or (isinstance(attempt.error, BaselineChanged) and not attempt.error.is_decisive)
        self._resources.sign_ins.note_result(self._scenario, variant.row, passed=passed, proposed=proposed)
        return result_of(attempt)

    async def _try(self, attempt: ScenarioAttempt) -> ScenarioAttempt:
        host = self._resources.host
        before = len(host.mishaps)
        attempt = await self._try_once(attempt)
        if attempt.error:
            await host.recover()
            await self._resources.page_pool.clear()
        if mishap := next(iter(host.mishaps[before:]), None):
            if attempt.error:
                attempt.error = Broken(f"{mishap}, and was started again", _NOT_THE_APP)
            else:
                attempt.warnings.append(f"{mishap}, and was started again")
        return attempt

    async def _try_once(self, attempt: ScenarioAttempt) -> ScenarioAttempt:
        try:
            if refusal := self._start.cannot_start:
                attempt.fail(refusal.error, refusal.step)
                return attempt
            self._resources.sign_ins.refuse_after_failure(self._scenario, attempt.row)
            async with attempt.cleanup:
                await (self._later_variant(attempt, self._first) if self._first else self._first_variant(attempt))
        except SessionExpired as lapse:
            attempt = attempt.again()
            attempt.may_start_over = False
            attempt.warnings.append(f"{lapse}. The scenario started over with a new sign-in.")
            return await self._try_once(attempt)
        except NoBrowser:
            raise
        except HookFailed as error:
            if attempt.error:  # an after hook, and the step's own failure says more
                attempt.warnings.append(error.message)
            else:
                attempt.fail(error)
        except SaffronError as error:
            attempt.fail(error)
        except Exception as error:  # whatever happens to one scenario, the others still run
            if os.environ.get("SAFFRON_DEBUG") == "1":
                raise
            attempt.fail(
                SaffronError(f"{type(error).__name__}: {error}", "Run with SAFFRON_DEBUG=1 for the traceback.")
            )
        return attempt

    async def _first_variant(self, attempt: ScenarioAttempt) -> None:
        if unproved := self._start.unproved:
            from saffron.run.proposals.second_proof import prove_again  # a plain replay loads no proof

            await prove_again(attempt, unproved, has_recording=self._start.committed is not None)
            if attempt.error:
                return
        options, valid, waiting = self._resources.options, self._start.committed, self._start.waiting
        proposal = waiting.proposal if waiting else None
        if valid:
            attempt.warnings += unknown_fields(valid)
            stop = await self._replay(
                attempt, valid, heal=not options.no_agent and proposal is None, has_successor=proposal is not None
            )
            if proposal is None or stop is None or not self._may_be_drift(stop, valid):
                return
        if proposal:
            stop = await self._replay(attempt, proposal.recording, proposal, has_successor=True)
            if stop is None:
                return
            if not self._may_be_drift(stop, proposal.recording):
                if not isinstance(stop.failure, NewPicture):
                    stop.failure.hint = "This ran the pending proposal. If that is what is wrong, `saffron reject` it."
                return
            attempt.proposal = None
        if valid:
            await self._replay(attempt, valid, heal=True)
        else:
            from saffron.run.recording.authoring import Authoring  # a plain replay loads no author

            await Authoring(attempt, "record", self._start.state.recording).record()

    async def _later_variant(self, attempt: ScenarioAttempt, first: ScenarioAttempt) -> None:
        valid = self._start.committed
        proposal = _replayable(first)
        recording = proposal.recording if proposal else valid
        if recording is None:
            if first.proposal and first.proposal.mode == "record":
                kind = AwaitsReview if isinstance(first.error, AwaitsReview) else SaffronError
                raise kind("not run: the scenario has a guessed step, and its proposal is not accepted yet")
            if first.row is None or first.row == attempt.row:
                raise SaffronError("not run: the scenario is recorded once, and that failed")
            which = f"example {first.row.number}"
            raise SaffronError(f"not run: an Outline is recorded on one row, and {which} could not be recorded")
        stop = await self._replay(attempt, recording, proposal)
        if (
            stop
            and not isinstance(stop.failure, NewPicture | BaselineChanged)
            and not first.error
            and (proposal or self._may_be_drift(stop, recording))
        ):
            if attempt.row != first.row:
                stop.failure.message = f"this row does not fit the recording: {stop.failure.message}"
                stop.failure.hint = _OTHER_ROW
            elif attempt.variant.device != first.variant.device:
                stop.failure.message = f"this device does not fit the recording: {stop.failure.message}"
                stop.failure.hint = _OTHER_DEVICE

    async def _replay(
        self,
        attempt: ScenarioAttempt,
        recording: Recording,
        proposal: Proposal | None = None,
        *,
        heal: bool = False,
        has_successor: bool = False,
    ) -> Stop | None:
        attempt.mode, attempt.proposal = "proposal" if proposal else "replay", proposal
        attempt.recording = recording
        if reason := unserved(recording, attempt.row):
            raise Failure(f"this row does not fit the recording: {reason}", _OTHER_ROW)
        attempt.busy("replaying")
        resources, healer = self._resources, None
        may_propose = proposal is None and not resources.options.no_agent
        async with attempt.resources.execution(self._scenario, attempt.row, traced=True) as execution:
            if may_propose and (heal or has_successor):
                execution.rename_watch = resources.early_heal
            execution.screenshots.defers = True
            execution.observes_all = may_propose and not is_complete(recording, self._scenario, attempt.row)
            if not attempt.failed_attempts and not resources.options.headed and may_reuse_page(execution, recording):
                execution.page_pool = resources.page_pool
            stop = await play(execution, recording)
            stop = stop and await attempt.judge_sign_in(execution, stop)
            may_be_drift = stop is not None and self._may_be_drift(stop, recording)
            if stop and heal and may_be_drift:
                from saffron.run.recording.authoring import Authoring

                healer = Authoring(attempt, "heal", recording)
                healed = await healer.heal(execution, stop)
            else:
                await attempt.observe(execution, stop, is_last_try=not (has_successor and may_be_drift))
                execution.has_passed = attempt.error is None
                stop = stop or file_pictures(attempt, recording)
        if healer:
            await healer.propose(healed)
        elif proposal:
            new_baseline.judge(attempt)
        elif may_propose and stop and isinstance(stop.failure, BaselineChanged):
            self._changed_rows.add(attempt.row)
            await new_baseline.propose_change(attempt, recording, stop.failure, execution.observed)
        elif may_propose and not stop and attempt.row not in self._changed_rows:
            new_baseline.after_green_replay(attempt, recording, execution.observed if execution.observes_all else None)
        return stop

    def _may_be_drift(self, stop: Stop, recording: Recording) -> bool:
        if stop.action is None or isinstance(stop.failure, Broken):
            return False
        is_check = recording.steps[stop.step].actions[stop.action].is_check
        return not is_check or self._resources.project.config.assertion_policy == "adaptable-mid"


def _replayable(attempt: ScenarioAttempt) -> Proposal | None:
    """No run leans on a suggested heal, or on a replay's new pictures, before a person has accepted them."""
    proposal = None if attempt.mode == "replay" else attempt.proposal
    return proposal if proposal and not is_suggestion(proposal) else None
