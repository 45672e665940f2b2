"""Runs or dry-runs one step on the live page, with no model."""

import time

from saffron.deadline import Deadline
from saffron.failure import Failure
from saffron.live.app import AppUnderTest
from saffron.record.builtin.dry_run import Trial, try_step
from saffron.record.builtin.elements.view import Unclear
from saffron.record.guess.offers import add_offers
from saffron.record.recorder import Recorder
from saffron.record.seeding import Seed, kept_steps
from saffron.review.pending import pending
from saffron.review.staleness.staleness import recording_state
from saffron.run.planning.earlier_recordings import known_steps, seeds_for
from saffron.run.recording.record_step import record_without_agent
from saffron.wording import intents as i
from saffron.wording.parse import read
from saffron_schema.actions import ExpectPage, target_of

_LATE_SECONDS = 1
"""After an action, a page that looks settled gets this long to draw more. Someone who types has taken longer."""


async def run_step(app: AppUnderTest, recorder: Recorder, acted_at: float | None) -> bool:
    """Returns whether an agent once wrote its actions. With `acted_at`, a settled page is not waited on any longer."""
    for index, _, message in recorder.values.missing():
        if index == recorder.index:
            raise Failure(message, "Variables come from the environment or .env, and data from the data folder.")
    if acted_at is not None:
        await _refuse_unless_it_fits(app, recorder, acted_at)
    own = own_seed(recorder)
    recorded = await record_without_agent(recorder, own, app.resources.library)
    if recorded.gap:
        raise recorded.gap.failure
    return recorded.seed is not None and recorded.seed.source.recorded_by == "agent"


async def _refuse_unless_it_fits(app: AppUnderTest, recorder: Recorder, acted_at: float) -> None:
    await recorder.settle()
    moment = max(acted_at + _LATE_SECONDS - time.monotonic(), 0)
    async for _ in Deadline(moment * 1000).attempts():
        trial = await dry_run_step(app, recorder, suggesting=False)
        if trial is None or trial.problem is None:
            return
    if (trial := await dry_run_step(app, recorder)) and trial.problem:
        raise trial.problem


async def dry_run_step(app: AppUnderTest, recorder: Recorder, *, suggesting: bool = True) -> Trial | None:
    """How the current step fits the page as it is. None for a step that only running can judge."""
    intents = None if recorder.step.function else read(recorder.step)
    if not intents or not recorder.execution.has_browser or not _is_about_the_present(intents[0]):
        return None
    trial = await try_step(recorder)
    if trial.problem is None:
        return trial
    if (library := app.resources.library) and library.taught.readings(recorder.step.wording):
        return None
    # A heal or an agent may have found what the words do not say.
    seeds = [own_seed(recorder), *seeds_for(recorder.scenario, recorder.index, recorder.values, app.resources.library)]
    for seed in (each for each in seeds if each and not each.reworded):
        target = target_of(seed.actions[0])
        if target is None or (not seed.actions[0].is_check and (await recorder.look(target)).count == 1):
            return None
    if suggesting and isinstance(trial.problem, Unclear):
        trial.problem.is_misnamed = True
        await add_offers(recorder, trial.problem)
    return trial


def _is_about_the_present(intent: i.Intent) -> bool:
    """Not so for a step that waits, scrolls until it finds, or needs no element."""
    if isinstance(intent, i.Ready):
        return isinstance(intent.action, ExpectPage)
    if isinstance(intent, i.Handle):
        return intent.verb != "scrollTo"
    return isinstance(intent, i.PageCheck | i.Click | i.Put | i.Choose | i.Press | i.Drag | i.Upload | i.Capture)


def own_seed(recorder: Recorder) -> Seed | None:
    """What the scenario's recording has for the step. For words that only an agent knows, its proposal will do."""
    project, scenario, values = recorder.execution.project, recorder.scenario, recorder.values
    seed = known_steps(project, scenario, recording_state(project, scenario).recording, values).get(recorder.index)
    if seed is None and read(recorder.step) is None and (waiting := pending(project, scenario)) and waiting.proposal:
        seed = kept_steps(scenario, waiting.proposal.recording, values).get(recorder.index)
        return None if seed and seed.read_as else seed  # a copy of a guess would not be held
    return seed
