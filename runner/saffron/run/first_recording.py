"""Records one step with no model: from an earlier recording of its wording, or else with the grammar."""

from dataclasses import dataclass

from saffron.builtin.author import arm_dialog, record_step
from saffron.builtin.declined import Declined
from saffron.record.job import Gap
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.record.seeding import Library, Seed
from saffron.replay.failure import Broken, Failure, NotSent
from saffron.run.authors import seeds_for
from saffron.run.repair import refuse_unless_drift, repair
from saffron_schema.actions import target_of

_SEED_MS = 1000
_SEEDED_CHECK = "If it does not fit here, run with `--rerecord`."
_KEPT_CHECK = "This check is the committed one, as its step did not change. If it should change, run with `--rerecord`."


@dataclass(frozen=True)
class Recorded:
    gap: Gap | None = None
    seed: Seed | None = None
    """The one that it took actions from."""


async def record_first(recorder: Recorder, own: Seed | None, library: Library | None) -> Recorded:
    """`own` is what the scenario's committed recording has for the step, if its words did not change."""
    if not recorder.step.wording:
        return Recorded()  # it only says whose turn it is
    await arm_dialog(recorder)
    before, gap = len(recorder.draft.actions), None
    for seed in [own] if own else seeds_for(recorder.scenario, recorder.index, recorder.values, library):
        gap = await _take_over(recorder, seed, is_own=seed is own)
        # A request that failed has been sent all the same, so the next author must not start the step again.
        untouched = gap and isinstance(gap.failure, NotSent) and len(recorder.draft.actions) == before
        if not untouched or (seed is own and seed.has_check):
            return Recorded(await _mend(recorder, gap) if gap and seed is own else gap, seed)
    try:
        await record_step(recorder)
    except (Declined, Refusal) as declined:
        # One step was edited while another's element drifted.
        if own and gap and len(recorder.draft.actions) == before:
            rest = await _mend(recorder, gap)
            if len(recorder.draft.actions) > before:
                return Recorded(rest, own)
        return Recorded(Gap(Failure(declined.message, declined.hint)))
    return Recorded()


async def _take_over(recorder: Recorder, seed: Seed, *, is_own: bool) -> Gap | None:
    for position, action in enumerate(seed.actions):
        # The page has settled, so a seed whose first target is not there is soon given up for the next author.
        brief = position == 0 and not action.is_check and not (is_own and seed.has_check) and target_of(action)
        try:
            await recorder.adopt(action, timeout_ms=min(_SEED_MS, recorder.config.action_timeout_ms) if brief else None)
        except Failure as failure:
            if seed.origin != "accepted" and not isinstance(failure, Broken):
                # Nobody has vouched for these checks, so the agent may write others.
                return Gap(NotSent(failure.message) if action.is_check else failure)
            if action.is_check:
                source = f'This check was seeded from "{seed.source.scenario}". {_SEEDED_CHECK}'
                failure.hint = _KEPT_CHECK if is_own else source
            refuse_unless_drift(recorder, action, failure)
            return Gap(failure, seed.actions[position:])
    if not is_own:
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
