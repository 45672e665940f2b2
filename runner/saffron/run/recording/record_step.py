"""Records one step with no model: from an earlier recording of its wording, with the grammar, or else by a guess."""

import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from saffron.failure import Broken, Failure, NotSent
from saffron.record.builtin.author import arm_dialog, record_step
from saffron.record.builtin.declined import Declined
from saffron.record.guess.guesser import cannot_wait, guess_step
from saffron.record.guess.offers import add_offers, add_sightings
from saffron.record.guess.taught import record_as_taught
from saffron.record.job import Gap
from saffron.record.recorder import Recorder
from saffron.record.seeding import Library, Seed
from saffron.run.planning.earlier_recordings import goes_first, seeds_for
from saffron.run.recording.heal_step import refuse_unless_drift, repair
from saffron.values.parameters import texts_of
from saffron.wording.loose.partial_text import may_mean_less
from saffron.wording.parse import read
from saffron_schema.actions import Action, Request, target_of

_SEED_MS = 1000
_SEEDED_CHECK = "If it does not fit here, run with `--rerecord`."
_KEPT_CHECK = "This check is the committed one, as its step did not change. If it should change, run with `--rerecord`."


@dataclass(frozen=True)
class Recorded:
    gap: Gap | None = None
    seed: Seed | None = None
    """The one that it took actions from."""


MayGuess = Callable[[], Awaitable[bool]]
"""Asked only once a step is declined, as the answer may start an agent."""


async def record_without_agent(
    recorder: Recorder, own: Seed | None, library: Library | None, may_guess: MayGuess | None = None
) -> Recorded:
    """`own` is what the scenario's committed recording has for the step, if its words did not change."""
    if not recorder.step.wording:
        return Recorded()  # it only says whose turn it is
    await arm_dialog(recorder)
    if own:
        recorder.read_as(own.read_as)
        return await _record_again(recorder, own)
    seeds = seeds_for(recorder.scenario, recorder.index, recorder.values, library)
    early = [seed for seed in seeds if goes_first(seed, recorder.step)]
    is_plain = read(recorder.step) is not None
    if seeded := await _seed(recorder, early, is_last_author=not is_plain):
        return seeded
    is_fleeting = may_guess and recorder.execution.has_browser and await cannot_wait(recorder)
    if is_fleeting and await _reworded(recorder, _unfound(), library, may_guess):
        return Recorded()
    try:
        await record_step(recorder)
    except Declined as declined:
        # An accepted heal, or an agent, may have found what the step's words do not say.
        late = [] if declined.done else [seed for seed in seeds if seed not in early]
        if seeded := await _seed(recorder, late, is_last_author=False):
            return seeded
        if not await _reworded(recorder, declined, library, may_guess):
            return await _declined(recorder, declined)
    except Broken:
        raise
    except Failure as failure:
        if not may_mean_less(recorder.step) or not await _reworded(recorder, _unfound(), library, may_guess):
            await add_sightings(recorder, failure)
            raise
    return Recorded()


def _unfound() -> Declined:
    declined = Declined("nothing on the page fits the step")
    declined.has_waited = True
    return declined


async def _reworded(
    recorder: Recorder, declined: Declined, library: Library | None, may_guess: MayGuess | None
) -> bool:
    """Whether it was recorded by a wording that an accepted guess has taught, or else by a new guess."""
    if library and not declined.done and await record_as_taught(recorder, library.taught):
        return True
    if may_guess and await may_guess():
        with contextlib.suppress(Declined):
            await guess_step(recorder, declined)
            return True
    return False


async def _record_again(recorder: Recorder, own: Seed) -> Recorded:
    before = len(recorder.draft.actions)
    gap = await _take_over(recorder, own, is_own=True, is_brief=not own.has_check)
    if gap is None or own.has_check or not _left_untouched(recorder, gap, before):
        return Recorded(gap and await _mend(recorder, gap), own)
    try:
        await record_step(recorder, own.read_as)
    except Declined as declined:
        if declined.done:
            return await _declined(recorder, declined)
        # One step was edited while another's element drifted.
        rest = await _mend(recorder, gap)
        return Recorded(rest, own) if len(recorder.draft.actions) > before else await _declined(recorder, declined)
    return Recorded()


async def _seed(recorder: Recorder, seeds: list[Seed], *, is_last_author: bool) -> Recorded | None:
    """None when no seed fits, and the page is as it was."""
    before = len(recorder.draft.actions)
    for seed in seeds:
        checkpoint = recorder.checkpoint()
        try:
            gap = await _take_over(recorder, seed, is_own=False, is_brief=not is_last_author or seed is not seeds[-1])
        except Failure as failure:
            if is_last_author or isinstance(failure, Broken) or not all(action.is_check for action in seed.actions):
                raise
            recorder.rollback(checkpoint)
            continue
        if gap is None or not _left_untouched(recorder, gap, before):
            return Recorded(gap, seed)
    return None


def _left_untouched(recorder: Recorder, gap: Gap, before: int) -> bool:
    """A request that failed has been sent all the same, so the next author must not start the step again."""
    return isinstance(gap.failure, NotSent) and len(recorder.draft.actions) == before


async def _declined(recorder: Recorder, reason: Declined) -> Recorded:
    if reason.done:  # no other author can start the step again
        raise Failure(reason.message, reason.hint)
    await add_offers(recorder, reason)
    failure = Failure(reason.message, reason.hint)
    failure.suggestions, failure.is_misnamed = reason.suggestions, reason.is_misnamed
    return Recorded(Gap(failure))


def _for_this_scenario(recorder: Recorder, action: Action) -> Action:
    """Other steps have led here, so the app may rightly answer otherwise, and another capture may be wanted."""
    action = action.replace(sets_off=None)
    if isinstance(action, Request) and action.extract and read(recorder.step) is not None:
        said = " ".join(text for step in recorder.scenario.steps for text in texts_of(step))
        return action.replace(extract={name: at for name, at in action.extract.items() if name in said} or None)
    return action


async def _take_over(recorder: Recorder, seed: Seed, *, is_own: bool, is_brief: bool) -> Gap | None:
    """With `is_brief`, a seed whose first target is not on the settled page is soon given up for the next author."""
    seed = replace(seed, actions=tuple(_for_this_scenario(recorder, each) for each in seed.actions))
    for position, action in enumerate(seed.actions):
        try:
            target = target_of(action) if is_brief and position == 0 and not action.is_check else None
            is_missing = target is not None and not (await recorder.look(target)).count
            await recorder.adopt(
                action, timeout_ms=min(_SEED_MS, recorder.config.action_timeout_ms) if is_missing else None
            )
        except Failure as failure:
            if seed.origin != "accepted" and not isinstance(failure, Broken):
                # Nobody has vouched for these checks, so the agent may write others.
                return Gap(NotSent(failure.message) if action.is_check else failure)
            if action.is_check:
                source = f'This check was seeded from "{seed.source.scenario}". {_SEEDED_CHECK}'
                failure.hint = _KEPT_CHECK if is_own else source
            refuse_unless_drift(recorder, action, failure)
            return Gap(failure, seed.actions[position:])
    # A plain step that names no element can only mean one thing, so there is nothing to review.
    if not is_own and (read(recorder.step) is None or any(map(target_of, seed.actions))):
        source = f'"{seed.source.scenario}" in {seed.source.feature}'
        if seed.origin == "pending":
            source = f"the pending proposal of {source}, which nobody has accepted yet"
        elif seed.origin == "unfinished":
            source = "the agent's work in the last run, which a failure of its service cut short"
        recorder.note(
            "seeded from another recording", f"Its actions come from {source}. Check that they mean the same here."
        )
    return None


async def _mend(recorder: Recorder, gap: Gap) -> Gap | None:
    """An element is first given its full time to appear. A request is not sent again."""
    return await repair(recorder, gap.remaining) if isinstance(gap.failure, NotSent) else gap
