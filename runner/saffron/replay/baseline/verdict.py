"""Compares what an execution did with its baselines."""

from dataclasses import replace

from saffron.baseline import facts
from saffron.baseline.background_writes import set_aside
from saffron.baseline.evidence import Change, Comparison, StepEvidence
from saffron.browser.request_patterns import is_on_any
from saffron.failure import Broken
from saffron.replay.baseline import network_evidence
from saffron.replay.baseline.page_evidence import note_alerts, patterns_for
from saffron.replay.execution import Execution
from saffron.replay.waiting.scenario_end import await_writes
from saffron_schema.baseline import Baseline
from saffron_schema.recording import Recording

_MOST_SHOWN = 5
_HINT = "If that is meant, `saffron run` without --no-agent files a proposal to accept."


class BaselineChanged(Broken):
    """Every check passed, and a step no longer does what it did."""

    def __init__(self, changes: list[Change], details: list[str]) -> None:
        first, *others = changes
        lines = [first.message, *(f"step {each.step + 1}: {each.message}" for each in others[:_MOST_SHOWN])]
        seen = "; ".join(dict.fromkeys(details)) or None
        super().__init__("\n".join(lines), _HINT, expected=seen and "what was recorded", seen=seen)
        self.changes = changes

    @property
    def is_decisive(self) -> bool:
        return any(each.fact in facts.DECISIVE for each in self.changes)


def evidence_of(execution: Execution) -> list[StepEvidence]:
    return set_aside([_with_network(execution, step) for step in range(len(execution.scenario.steps))])


def observed_baselines(execution: Execution) -> list[Baseline]:
    """What each step has done so far."""
    recorded = [execution.baseline_at(step) for step in range(len(execution.scenario.steps))]
    return facts.observe(evidence_of(execution), recorded, patterns_for(execution))


def changes_so_far(execution: Execution, recording: Recording) -> list[Change]:
    execution.observed = now = observed_baselines(execution)[: len(recording.steps)]
    was = [each or facts.UNKNOWN for each in execution.baselines]
    sides = Comparison([step.actions for step in recording.steps], was, now)
    return [each for each in facts.changes(sides) if each.fact != "answers" or execution.config.fail_on_server_error]


async def judge(execution: Execution, recording: Recording) -> tuple[int, BaselineChanged] | None:
    """After the last step. A write that is missing or failed gets an action's time to come, or to be tried again."""
    await note_alerts(execution)
    async for _ in execution.deadline(execution.config.action_timeout_ms).attempts():
        for session in execution.sessions.values():
            await await_writes(execution, session)
        changes = changes_so_far(execution, recording)
        if not any(each.fact in ("writes", "values", "answers") for each in changes) and not _awaits_answer(execution):
            break
    if changes or execution.observes_all:
        # What was observed may be stored now, and an exception or an alert may quote a token that the browser holds.
        await execution.collect_secrets()
        changes = changes_so_far(execution, recording)
    if not changes:
        return None
    failure = BaselineChanged(changes, execution.evidence[changes[0].step].details)
    failure.tidy(execution.masker)
    return changes[0].step, failure


def _awaits_answer(execution: Execution) -> bool:
    """To a write of the baseline. `await_writes` leaves out one whose address looks like telemetry."""
    routes = [" ".join(route.split()[:2]) for each in execution.baselines if each for route in each.writes or ()]
    loading = (each for session in execution.sessions.values() for each in session.network.loading())
    return any(not each.response and is_on_any(routes, each, execution.config.base_url) for each in loading)


def _with_network(execution: Execution, step: int) -> StepEvidence:
    api_reads = list(network_evidence.api_reads(execution, step))
    evidence = replace(execution.evidence[step], writes=api_reads, messages=[], exceptions=[], failed_files=[])
    is_optional = any(done.step == step and done.action.optional for done in execution.performed)
    for session in execution.sessions.values():
        for effects in (each for each in session.side_effects if each.step == step):
            evidence.writes += () if is_optional else network_evidence.writes(execution, session, effects)
            evidence.messages += network_evidence.messages(execution, effects)
            evidence.exceptions += network_evidence.exceptions(execution, session, effects)
            evidence.failed_files += network_evidence.failed_files(execution, session, effects)
    return evidence
