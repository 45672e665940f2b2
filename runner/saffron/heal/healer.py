"""Heals one action whose target is no longer found."""

from dataclasses import dataclass

from playwright.async_api import Error as PlaywrightError

from saffron.describe.target import describe_target
from saffron.failure import NotSent, translate
from saffron.heal.candidates import find_candidates, surviving_scope
from saffron.heal.confidence import Verdict, choose
from saffron.heal.dependent_checks import Rename, rename_of
from saffron.heal.healed_target import healed_target, suggest_edit
from saffron.heal.lost_element import Lost, what_was_lost
from saffron.heal.outcomes import Unsure
from saffron.heal.shielding import shielded
from saffron.heal.side_effects import same_consequences
from saffron.record.builtin.declined import Declined
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.review.pending import SUGGESTED_HEAL
from saffron_schema import actions as a
from saffron_schema.target import Target


@dataclass(frozen=True)
class _Plan:
    field: str
    recorded: Target
    target: Target
    lost: Lost
    verdict: Verdict


async def heal(recorder: Recorder, action: a.Action, *, guessing: bool = False) -> Rename | None:
    """Perform and keep `action` on the element that its target has become.

    Raises `Declined`, with the page untouched, unless one element is certain. With `guessing` a likely one will do,
    and gets a held note. Raises `Failure` as the action does.
    """
    plan = await _plan(recorder, action)
    candidate, is_guess = plan.verdict.candidate, not plan.verdict.is_certain
    if is_guess and not guessing:
        raise Unsure(plan.verdict.why_not_certain(plan.lost))
    rename = await rename_of(recorder, plan.recorded, plan.target)
    try:
        async with shielded(recorder.execution, plan.lost, plan.verdict):
            await recorder.adopt(action.replace(**{plan.field: plan.target}))
    except NotSent as failure:
        raise Declined(f"{candidate} fits, but {failure.message}") from None
    what = recorder.masker.mask(str(candidate))
    matched = [point.what for point in plan.verdict.evidence if point.weight > 0]
    matched += same_consequences(recorder, action, what, is_guess=is_guess)
    old, new = describe_target(plan.recorded), describe_target(plan.target)
    recorder.adaptations.append(
        f"locator change at {recorder.step.location}: {old} {'may now be' if is_guess else 'is now'} {new}."
        f" What matched: {'; '.join(matched)}."
    )
    if is_guess:
        message = f"{old} is gone, and {new} is likely the same control. Accept only if it is."
        recorder.note(SUGGESTED_HEAL, message, held=True)
    suggest_edit(recorder, plan.lost, candidate, plan.target)
    return rename


async def is_certain(recorder: Recorder, action: a.Action) -> bool:
    """Whether `heal` would succeed now. It only looks."""
    try:
        plan = await _plan(recorder, action)
        # An element that was only late may have arrived during the search, and been taken for its own heir.
        return plan.verdict.is_certain and not (await recorder.look(plan.recorded)).count
    except Declined:
        return False


async def _plan(recorder: Recorder, action: a.Action) -> _Plan:
    if action.is_check:
        raise Declined("a check is never healed")
    await recorder.settle()
    field, recorded = await _missing(recorder, action)
    try:
        lost = what_was_lost(recorder, action, recorded)
        scope = await surviving_scope(recorder, lost.target)
        best = choose(lost, await find_candidates(recorder, lost, scope))
        return _Plan(field, recorded, await healed_target(recorder, lost, best.candidate, scope), lost, best)
    except Refusal as refusal:
        raise Declined(refusal.message) from None
    except PlaywrightError as error:
        raise Declined(translate(error, "read the page").message) from None


async def _missing(recorder: Recorder, action: a.Action) -> tuple[str, Target]:
    """The action's one target that matches nothing."""
    targets = {field: value for field, value in action.__dict__.items() if isinstance(value, Target)}
    counts = {field: (await recorder.look(target)).count for field, target in targets.items()}
    missing = [field for field, count in counts.items() if count == 0]
    if "advance" in targets:  # its target is rightly absent until the page has been turned
        missing = [field for field in missing if field == "advance"]
    if any(count > 1 for count in counts.values()):
        raise Declined("several elements have the recorded name, and to pick one would be a guess")
    if len(missing) != 1:
        raise Declined("both of its elements are gone" if missing else "no element was renamed")
    return missing[0], targets[missing[0]]
