"""Heals one action whose target is no longer found."""

from playwright.async_api import Error as PlaywrightError

from saffron.builtin.declined import Declined
from saffron.builtin.healing.judging import choose
from saffron.builtin.healing.lost import what_was_lost
from saffron.builtin.healing.rewriting import healed_target, suggest_edit
from saffron.builtin.healing.search import search
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.replay.failure import NotSent, translate
from saffron.targets.words import describe_target
from saffron_schema import actions as a
from saffron_schema.target import Target


async def heal(recorder: Recorder, action: a.Action, *, guessing: bool = False) -> None:
    """Perform and keep `action` on the element that its target has become.

    Raises `Declined`, with the page untouched, unless one element is certain. Raises `Failure` as the action does.
    """
    if action.is_check:
        raise Declined("a check is never healed")
    await recorder.settle()
    field, recorded = await _missing(recorder, action)
    try:
        lost = what_was_lost(recorder, action, recorded)
        found = await search(recorder, lost)
        best = choose(lost, found, recorder.masker.mask)
        target = await healed_target(recorder, lost, best.candidate, found.scope)
    except Refusal as refusal:
        raise Declined(refusal.message) from None
    except PlaywrightError as error:
        raise Declined(translate(error, "read the page").message) from None
    try:
        await recorder.adopt(action.replace(**{field: target}))
    except NotSent as failure:
        raise Declined(f"{best.candidate} fits, but {failure.message}") from None
    recorder.adaptations.append(
        f"locator change at {recorder.step.location}: {describe_target(recorded)} is now {describe_target(target)}."
        f" What matched: {'; '.join(best.matched)}."
    )
    suggest_edit(recorder, lost, best.candidate, target)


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
