"""Does one step on the live page, with no model, and says why when it cannot."""

from typing import TYPE_CHECKING

from saffron.errors import SaffronError
from saffron.language.model import Step
from saffron.live.app import App
from saffron.live.progress import signature
from saffron.record.recorder import Recorder
from saffron.record.seeding import Seed, kept_steps
from saffron.replay.failure import Failure
from saffron.review.pending import pending
from saffron.review.staleness import recording_state
from saffron.run.authors import known_steps
from saffron.run.first_recording import record_first
from saffron.status.diagnostics import sentence
from saffron.wording.reading import read
from saffron_schema.live import Misfit

if TYPE_CHECKING:
    from saffron.live.session import LiveSession


async def run_step(app: App, recorder: Recorder, acted_at: float | None) -> bool:
    """Returns whether an agent once wrote its actions. With `acted_at`, a settled page is not waited on any longer."""
    for index, _, message in recorder.values.missing():
        if index == recorder.index:
            raise Failure(message, "Variables come from the environment or .env, and data from the data folder.")
    own = own_seed(recorder)
    recorded = await record_first(recorder, own, app.stage.library)
    if recorded.gap:
        raise recorded.gap.failure
    return recorded.seed is not None and recorded.seed.source.recorded_by == "agent"


def own_seed(recorder: Recorder) -> Seed | None:
    """What the scenario's recording has for the step. For words that only an agent knows, its proposal will do."""
    project, scenario, values = recorder.execution.project, recorder.scenario, recorder.values
    seed = known_steps(project, scenario, recording_state(project, scenario).recording, values).get(recorder.index)
    if seed is None and read(recorder.step) is None and (waiting := pending(project, scenario)) and waiting.proposal:
        return kept_steps(scenario, waiting.proposal.recording, values).get(recorder.index)
    return seed


async def explain(session: "LiveSession", index: int, step: Step, error: SaffronError) -> Misfit:
    dialog = session.now.dialogs.unanswered if session.now else None
    lines = [sentence(error.message), error.hint]
    if session.is_closed:
        lines = ["The browser was closed during this step."]
    elif url := await session.app.down_at():
        lines = [f"The app does not answer at {url}.", lines[0]]
    return Misfit(
        index=index,
        signature=signature(step),
        message=session.mask("\n".join(filter(None, lines))),
        suggestions=[session.mask(each) for each in (dialog.answers if dialog else [])],
    )
