"""The end of live authoring: the scenario is proved and its proposal is filed, as a run would."""

from saffron.language.model import Row, Scenario
from saffron.live.session import LiveSession
from saffron.run.lifecycle import Lifecycle
from saffron.run.schedule import Turn
from saffron.status.diagnostics import note_text, sentence
from saffron_schema.live import LiveAnswer
from saffron_schema.report import ScenarioResult


async def finish(session: LiveSession, scenario: Scenario, row: Row | None) -> LiveAnswer:
    app, now = session.app, session.now
    async with app.turn():
        await app.make_ready()
        stage = app.renew_stage()
        result = await Lifecycle(stage, scenario).run(Turn(row), 0)
    if now and app.stage.resets:
        now.was_reset = True
    session.project.store.save_results([result])
    return LiveAnswer(
        ok=result.status != "red" and result.verified is not False, message=session.mask(_verdict(result))
    )


def _verdict(result: ScenarioResult) -> str:
    if result.status == "red":
        where = f" at `{result.failed_step}`" if result.failed_step else ""
        lines = [f'"{result.name}" failed{where}: {sentence(result.error or "", capital=False)}', result.hint]
        return "\n".join(filter(None, lines))
    if result.proposal is None:
        return f'"{result.name}" passed with its committed recording. There is nothing to review.'
    proof = {True: "is proved", False: "did not pass its proof", None: "is recorded, with no proof"}[result.verified]
    held = [f"It is held for {note_text(note)}" for note in result.notes if note.held]
    doubts = [sentence(warning.removeprefix("unverified: ")) for warning in result.warnings]
    return "\n".join(
        [f'"{result.name}" {proof}. Its proposal waits for your review: {result.proposal}', *doubts, *held]
    )
