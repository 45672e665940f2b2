"""Refuses checks that hold now, but would hold just as well on a broken app."""

import re
from collections.abc import Iterable, Iterator, Sequence

from saffron.describe.target import describe_target
from saffron.language.wording import shape
from saffron.locators.resolver import locator_for, root_of
from saffron.locators.text_match import matches
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.values.amounts import parse_amounts, the_amount
from saffron.values.operands import operands, resolve_target
from saffron.values.tokens import TokenError
from saffron_schema import actions as a
from saffron_schema.target import Target


def unused_values(recorder: Recorder, actions: Sequence[a.Action]) -> list[str]:
    """What the current step quotes, and none of `actions` holds."""
    texts = [_resolved(recorder, text) for action in actions for text in _texts(action)]
    sums = [_resolved(recorder, action.equals) for action in actions if isinstance(action, a.ExpectAmount)]

    def is_used(value: str) -> bool:
        value = _resolved(recorder, value)
        amount = the_amount(value)
        return any(_holds(text, value) for text in texts) or any(amount in parse_amounts(each) for each in sums)

    return [value for value in quoted_by(recorder) if not is_used(value)]


def quoted_by(recorder: Recorder) -> list[str]:
    return [value for value in dict.fromkeys(shape(recorder.step.wording)[1]) if _resolved(recorder, value).strip()]


def refuse_if_ignoring(recorder: Recorder, check: a.Action) -> None:
    quoted = quoted_by(recorder)
    checks = [*(action for action in recorder.draft.actions if action.is_check), check]
    if recorder.draft.kind == "assertion" and quoted and unused_values(recorder, checks) == quoted:
        raise Refusal(
            f"this check ignores {listed(quoted)}, which the step quotes",
            "Check that value first; further checks may follow. If no check can use it, say why in `because`.",
        )


def listed(values: Iterable[str]) -> str:
    return " and ".join(f'"{value}"' for value in values)


async def refuse_if_vacuous(recorder: Recorder, check: a.Action) -> None:
    if _fits_anything(check) or (isinstance(check, a.ExpectCount) and check.bound == "atLeast" and check.count == 0):
        raise Refusal("this check holds on any page", "Check something that a broken app would get wrong.")
    target = a.target_of(check)
    if target is None:
        return
    absence = check.action == "expectHidden" or (
        isinstance(check, a.ExpectCount) and (check.count == 0 or check.bound == "atMost")
    )
    if not absence:
        return  # it fails by itself when nothing matches
    if target.within and not (await recorder.look(target.within.replace(frame=target.frame))).count:
        raise Refusal(
            f"{describe_target(target.within)} matches nothing, so nothing could ever be found in it",
            "Use a scope that is on the page, or check that the scope itself is gone.",
        )
    guessed = target.selector or target.test_id
    if guessed and guessed not in quoted_by(recorder) and not await _exists(recorder, target):
        raise Refusal(
            f"{describe_target(target)} matches nothing, not even a hidden element, so this check could never fail",
            "Describe what must be absent by its text, or by its role and name.",
        )


def _fits_anything(check: a.Action) -> bool:
    """Whether texts, or addresses, that have nothing in common would all meet it."""
    value, match = getattr(check, "value", None), getattr(check, "match", None)
    if value is None or match is None or (match != "regex" and not value.strip()):
        return False
    samples = ("http://127.0.0.1:3000/", "https://b.c/d") if check.action == "expectUrl" else ("", "a", "0 -")
    return all(matches(sample, value, match, 1) for sample in samples)


async def _exists(recorder: Recorder, target: Target) -> bool:
    resolved = resolve_target(recorder.values, target.replace(has_text=None, nth=None), recorder.index)
    return await locator_for(root_of(recorder.execution.page, resolved), resolved, hidden_too=True).count() > 0


def _texts(action: a.Action) -> Iterator[str]:
    yield from (text for text, _ in operands(action))
    for name in ("count", "status", "state", "compare_to", "equals", "each"):
        if (value := getattr(action, name, None)) is not None:
            yield str(value)
    if isinstance(action, a.ExpectAmount):  # the names of its captures
        yield re.sub("[{}]", " ", action.equals)
    if isinstance(action, a.ExpectJson):
        yield from (str(claim.to_json()) for claim in action.checks)


def _resolved(recorder: Recorder, text: str) -> str:
    try:
        return recorder.values.resolve(text, recorder.index)
    except TokenError:
        return text


def _holds(text: str, value: str) -> bool:
    """By words and numbers alone: a selector, a pattern or a test id spells the same value with other marks.

    A number is a word of its own, so "v2.0.0" and "5kg" hold "2.0.0" and "5", and "12.0.0" does not.
    """
    part = _words(value)
    if not part:
        return value.strip() in text
    readings = _words(text), _words(re.sub(r"\\[bs]", " ", text))  # as it is, and as a pattern
    return any(f" {part} " in f" {whole} " or (not part.isascii() and part in whole) for whole in readings)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text.casefold()))
