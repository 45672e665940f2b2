"""Whether what was read off a page bears a check out. Operands are resolved."""

import re
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from typing import assert_never

from saffron.deadline import Deadline
from saffron.describe.target import describe_target
from saffron.failure import Broken, Mismatch
from saffron.locators.element_state import Found, Reading
from saffron.locators.selector_parser import is_bare_role
from saffron.locators.text_match import denies, matches, plain, unlisted
from saffron.replay.assertions.sort_order import out_of_order
from saffron.replay.execution import Execution
from saffron.replay.find_element import too_many
from saffron.replay.widgets.dates import day_of, shows_day
from saffron.replay.widgets.select import is_chosen
from saffron.values.amounts import evaluate, the_amount
from saffron.wording.english.page_words import BROKEN_VALUE
from saffron_schema import actions as a
from saffron_schema.target import Match, Target

OnOne = a.ExpectContent | a.ExpectState | a.ExpectAttribute | a.ExpectDiffers | a.ExpectAmount | a.ExpectEach
OnElements = OnOne | a.ExpectPresence | a.ExpectCount | a.ExpectSorted

VERBS = {"contains": "contain", "words": "contain", "exact": "be", "regex": "match"}
_OPPOSITE = "the opposite: "
_ANY_OF = ("heading", "message", "error", "alert", "status")
"""Kinds of which a page may rightly show several at once, when the step gives no name."""
_SAME_LINE = 8


def judge(execution: Execution, check: OnElements, found: Found, deadline: Deadline) -> Mismatch | None:
    target, name = check.target, describe_target(check.target)
    if found.doubts:
        return Mismatch(name, f"that {found.doubts[0]}")
    if isinstance(check, a.ExpectPresence):
        if check.action == "expectVisible":
            seen = _denials(target, found) if found.count else "none"
            return Mismatch(f"{name} to be visible", seen) if seen else None
        return Mismatch(f"no {name}", ", ".join(map(str, found.readings[:3]))) if found.count else None
    if isinstance(check, a.ExpectCount):
        count = int(check.count)
        fits = {None: found.count == count, "atLeast": found.count >= count, "atMost": found.count <= count}
        bound = {None: "", "atLeast": "at least ", "atMost": "at most "}[check.bound]
        return None if fits[check.bound] else Mismatch(f"{bound}{count} of {name}", str(found.count))
    if not found.count:
        return Mismatch(name, "none")
    if isinstance(check, a.ExpectSorted):
        wrong = out_of_order(found.texts, descending=check.order == "descending")
        return Mismatch(f"{name} to be in {check.order} order", wrong) if wrong else None
    any_of = is_bare_role(target) or (target.kind in _ANY_OF and not target.name)
    if found.count > 1 and not (any_of and check.action == "expectText") and target.kind != "text":
        return Mismatch(f"one {name}", too_many(target, found))
    readings = list(found.readings)
    if found.count > len(readings) and check.action == "expectText":
        readings += (replace(readings[0], text=text) for text in found.texts)
    mismatches = [_judge_one(execution, check, reading, deadline) for reading in readings]
    wrong_ones = [mismatch for mismatch in mismatches if mismatch]
    # One of several may say a thing, but none of them may say what is ruled out.
    if not wrong_ones or (None in mismatches and any_of and not getattr(check, "negated", None)):
        return None
    seen = ", ".join(mismatch.seen for mismatch in wrong_ones[:5])
    return Mismatch(f"{name} to {wrong_ones[0].expected}", seen, wrong_ones[0].values)


def judge_order(check: a.ExpectBefore, first: Found, second: Found) -> Mismatch | None:
    expected = f"{describe_target(check.target)} before {describe_target(check.later)}"
    for target, found in ((check.target, first), (check.later, second)):
        if found.doubts:
            return Mismatch(expected, f"that {found.doubts[0]}")
        if not found.count:
            return Mismatch(expected, f"no {describe_target(target)}")
        if found.count > len(found.readings):
            return Mismatch(expected, f"{describe_target(target)} {found.count} times, which is too many to compare")
    pairs = [(one.place, other.place) for one in first.readings for other in second.readings]
    before = [up < down if abs(up - down) > _SAME_LINE else left < right for (up, left), (down, right) in pairs]
    if all(before):
        return None
    return Mismatch(expected, "each more than once, in both orders" if any(before) else "them the other way round")


def is_denied(target: Target, reading: Reading, words: str, *, warily: bool = False) -> bool:
    """A text is read in its whole line, so that a "Not" outside its element counts."""
    text = reading.line if target.text else reading.text
    return denies(text, words, alike=target.meaning is not None, warily=warily)


def _denials(target: Target, found: Found) -> str | None:
    """What the matches say, if each that was read has the target's words only to deny them."""
    words = target.text or target.has_text
    if not words or target.match != "words":
        return None
    if all(is_denied(target, reading, words) for reading in found.readings):
        return _OPPOSITE + ", ".join(f'"{plain(one.line if target.text else one.text)}"' for one in found.readings[:3])
    return None


def _judge_one(execution: Execution, check: OnOne, reading: Reading, deadline: Deadline) -> Mismatch | None:
    match check:
        case a.ExpectContent():
            wrong = _judge_content(check, reading, deadline)
            return Mismatch("hold the password", "another value") if wrong and reading.is_password else wrong
        case a.ExpectAttribute():
            attribute = reading.attributes.get(check.name, reading.attributes.get(check.name.lower()))
            if attribute is None:
                return Mismatch(f"have the attribute {check.name}", "no such attribute")
            match = check.match or "contains"
            fits = not (check.value or check.match) or _has([attribute], check.value, match, deadline)
            return None if fits else _differs(f'{VERBS[match]} "{check.value}"', check.value, attribute)
        case a.ExpectState():
            if (check.state in reading.states) != bool(check.negated):
                return None
            return Mismatch(f"{'not ' * bool(check.negated)}be {check.state}", f"it {' and '.join(reading.states)}")
        case a.ExpectDiffers():
            earlier = plain(execution.values.captured.get(check.compare_to, ""))
            if not earlier:
                raise Broken(f'nothing was captured as "{check.compare_to}"', "Capture it in an earlier step.")
            now = plain(reading.content)
            differs = now not in ("", earlier) and not _has_broken(now, earlier)
            return None if differs else Mismatch(f'differ from "{earlier}"', f'"{now}"')
        case a.ExpectAmount():
            wanted = evaluate(check.equals, execution.values, execution.step)
            return _compare_amount(wanted, reading.content, negated=bool(check.negated))
        case a.ExpectEach():
            items = execution.values.resolve_list(check.each, execution.step)
            if not items:
                raise Broken(f"{check.each} is an empty list, so this check could never fail")
            text = "\n".join(reading.choices or [reading.text])
            absent = ", ".join(f'"{item}"' for item in unlisted(text, items))
            return Mismatch(f"list {absent}", f'"{plain(text)}"') if absent else None
    assert_never(check)


def _judge_content(check: a.ExpectContent, reading: Reading, deadline: Deadline) -> Mismatch | None:
    target, value, is_text = check.target, check.value, check.action == "expectText"
    match = check.match or ("contains" if is_text else "exact")
    texts = [reading.text] if is_text else _values(reading, is_meaning=target.meaning is not None)
    expected = f'{"not " * bool(check.negated)}{VERBS[match]} "{value}"'
    if not is_text and reading.widget == "popup" and reading.chosen is None and target.meaning:
        return Mismatch(expected, "a menu that does not show what is chosen")
    if check.reads == "choice":
        expected, fits = f'{"not " * bool(check.negated)}have "{value}" chosen', is_chosen(reading, value)
    elif check.reads == "date":
        fits = shows_day(reading, day_of(value))
    else:
        # What is typed is compared to the letter.
        alike = target.meaning is not None and (is_text or reading.chosen is not None)
        fits = _has(texts, value, match, deadline, alike=alike)
    if check.negated:
        return Mismatch(expected, f'"{plain(texts[0])}"') if fits or _has_broken(texts[0], value) else None
    if fits and is_text and match == "words" and is_denied(target, reading, value):
        return Mismatch(expected, f'{_OPPOSITE}"{plain(reading.text)}"')
    return None if fits else _differs(expected, value, texts[0])


def _differs(expected: str, value: str, text: str) -> Mismatch:
    return Mismatch(expected, f'"{plain(text)}"', (value, plain(text)))


def _values(reading: Reading, *, is_meaning: bool) -> list[str]:
    """The spellings of what a field holds."""
    if reading.options is not None:
        return [reading.content, reading.value or ""]
    if reading.chosen is not None and is_meaning:
        return [reading.content or reading.value or ""]
    return [reading.text if reading.value is None else reading.value]


def _has(texts: list[str], value: str, match: Match, deadline: Deadline, *, alike: bool = False) -> bool:
    """`texts` are spellings of one thing. It has what any of them has, and lacks only what all of them lack."""
    return any(matches(text, value, match, deadline.ms / 1000, alike=alike) for text in texts)


def _has_broken(text: str, known: str) -> bool:
    """`$NaN` differs from every price, and is none."""
    return any(broken not in known for broken in re.findall(BROKEN_VALUE, plain(text)))


def _compare_amount(wanted: Decimal, text: str, *, negated: bool) -> Mismatch | None:
    def cents(amount: Decimal) -> Decimal:
        return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)

    amount = the_amount(text)
    if amount is not None and (cents(amount) == cents(wanted)) != negated:
        return None
    expected = f"show {'an amount other than' if negated else 'the amount'} {cents(wanted)}"
    return Mismatch(expected, f'"{text}"{", which is not one amount" * (amount is None)}')
