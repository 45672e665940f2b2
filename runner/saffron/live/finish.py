"""The end of live authoring: the scenario is proved and its proposal is filed, as a run would."""

from saffron.errors import SaffronError
from saffron.language.model import Row, Scenario
from saffron.live.session import LiveExecution, LiveSession
from saffron.replay.baseline.final_checks import run_final_checks
from saffron.review.staleness.staleness import recording_state
from saffron.run.attempt import ScenarioAttempt
from saffron.run.lifecycle import Lifecycle
from saffron.run.recording.authoring import Authoring
from saffron.run.recording.scenario_recorder import ScenarioRecorder
from saffron.run.results.scenario_result import result_of
from saffron.run.scheduling.schedule import Variant
from saffron.status.diagnostics import hold_reason, sentence
from saffron_schema.live import LiveAnswer
from saffron_schema.report import ScenarioResult


async def prove_and_propose(session: LiveSession, scenario: Scenario, row: Row | None) -> LiveAnswer:
    app, now = session.app, session.now
    committed = recording_state(session.project, scenario)
    is_whole = session.can_continue(scenario.steps, row) and len(session.steps) == len(scenario.steps)
    is_new = committed.state in ("missing", "stale")
    async with app.turn():
        await app.make_ready()
        resources = app.renew_resources()
        if now and is_whole and is_new and now.is_recorded and not now.dialogs.unanswered:
            attempt = ScenarioAttempt(resources, scenario, Variant(row))
            try:
                await _file(now, attempt, Authoring(attempt, "record", committed.recording))
            except SaffronError as error:
                attempt.fail(error)
            finally:
                await session.rest()
            result = result_of(attempt)
        else:
            result = await Lifecycle(resources, scenario).run(Variant(row), 0)
    if now and app.resources.resets:
        now.was_reset = True
    session.project.store.save_results([result])
    is_ok = result.status != "red" and result.verified is not False
    return LiveAnswer(ok=is_ok, message=session.mask(_verdict(result)))


async def _file(now: LiveExecution, attempt: ScenarioAttempt, authoring: Authoring) -> None:
    scenario, recorder, execution = attempt.scenario, now.recorder, now.recorder.execution
    recorder.revise(scenario, len(scenario.steps))
    execution.step = len(scenario.steps) - 1
    if loose := await run_final_checks(execution, server_errors=execution.config.fail_on_server_error):
        raise loose[1]
    places = {index: step.location for index, step in enumerate(scenario.steps)}
    recorder.notes = [
        note.replace(file=places[note.step].file, line=places[note.step].line) if note.step in places else note
        for note in recorder.notes
    ]
    job = ScenarioRecorder(recorder, "record", {}, None)
    job.by_agent = now.by_agent
    await attempt.observe(execution, None)
    await authoring.propose(job)


def _verdict(result: ScenarioResult) -> str:
    if result.status == "red" and not result.awaits_review:
        where = f" at `{result.failed_step}`" if result.failed_step else ""
        lines = [f'"{result.name}" failed{where}: {sentence(result.error or "", capital=False)}', result.hint]
        return "\n".join(filter(None, lines))
    if result.proposal is None:
        return f'"{result.name}" passed with its committed recording. There is nothing to review.'
    proof = {True: "is proved", False: "did not pass its proof", None: "is recorded, with no proof"}[result.verified]
    held = [hold_reason(note) for note in result.notes if note.held]
    doubts = [sentence(warning.removeprefix("unverified: ")) for warning in result.warnings]
    return "\n".join(
        [f'"{result.name}" {proof}. Its proposal waits for your review: {result.proposal}', *doubts, *held]
    )
