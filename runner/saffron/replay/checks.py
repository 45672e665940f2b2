"""The checks on a page. Each is tried until it holds or its deadline passes. Operands are resolved."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import reduce
from typing import assert_never

from playwright.async_api import Locator

from saffron.replay.acting import whole_number
from saffron.replay.deadline import Deadline
from saffron.replay.diagnosis import explain_missing
from saffron.replay.error_pages import claims_absence
from saffron.replay.execution import Execution
from saffron.replay.failure import Broken, Failure
from saffron.replay.finding import frame_is_absent, too_many
from saffron.replay.locators import candidates, has_unread_words, is_bare_role, role_and_name, root_of
from saffron.replay.matching import affirms, matches, plain, unlisted
from saffron.replay.reading import Found, Reading, read
from saffron.replay.waiting import is_negation, until
from saffron.review.describe import describe_target
from saffron.values.amounts import evaluate, the_amount
from saffron_schema import actions as a
from saffron_schema.target import Match, Target

OnOne = a.ExpectContent | a.ExpectState | a.ExpectAttribute | a.ExpectDiffers | a.ExpectAmount | a.ExpectEach
OnElements = OnOne | a.ExpectPresence | a.ExpectCount

_VERBS = {"contains": "contain", "words": "contain", "exact": "be", "regex": "match"}
_OPPOSITE = "the opposite: "


@dataclass(frozen=True)
class Mismatch:
    expected: str
    seen: str


async def check_elements(execution: Execution, check: OnElements, deadline: Deadline) -> None:
    target, found, mismatch = check.target, Found(), None

    # A test id or a selector claims nothing, so another candidate may stand in for it. A name is part of the claim.
    has_stand_ins = role_and_name(target)[1] is None and target.role is None and not has_unread_words(target)

    async def holds(candidate: int = 0) -> bool:
        nonlocal found, mismatch
        root = root_of(execution.page, target)
        locators = [each.locator for each in candidates(root, target, seen_by_eye=True)]
        # What has only lost its test id is not absent.
        locator = reduce(Locator.or_, locators) if has_stand_ins and claims_absence(check) else locators[candidate]
        found = Found() if await frame_is_absent(execution, target) else await read(root, locator, deadline)
        if not found.answered and not await frame_is_absent(execution, target):
            mismatch = Mismatch(describe_target(target), "a page that is loading or does not answer")
        else:
            mismatch = judge(execution, check, found, deadline)
        return mismatch is None

    if await until(execution, check, holds, deadline):
        return
    assert mismatch is not None
    failed, missing = mismatch, found.answered and found.count == 0
    if missing and has_stand_ins:
        for number, candidate in enumerate(candidates(execution.page, target)[1:], 1):
            if await holds(number):
                execution.remarks[execution.step].fallbacks.append(
                    f"{candidate.label} stood in for {describe_target(target)}"
                )
                return
    if missing and not isinstance(check, a.ExpectCount):
        failed = Mismatch(failed.expected, await explain_missing(execution, target))
    raise Failure(f"expected {failed.expected}, but saw {failed.seen}", expected=failed.expected, seen=failed.seen)


def judge(execution: Execution, check: OnElements, found: Found, deadline: Deadline) -> Mismatch | None:
    name = describe_target(check.target)
    if isinstance(check, a.ExpectPresence):
        if check.action == "expectVisible":
            seen = _denials(check.target, found) if found.count else "none"
            return Mismatch(f"{name} to be visible", seen) if seen else None
        return Mismatch(f"no {name}", ", ".join(map(str, found.readings[:3]))) if found.count else None
    if isinstance(check, a.ExpectCount):
        count = whole_number(check.count, "a count")
        fits = {None: found.count == count, "atLeast": found.count >= count, "atMost": found.count <= count}
        bound = {None: "", "atLeast": "at least ", "atMost": "at most "}[check.bound]
        return None if fits[check.bound] else Mismatch(f"{bound}{count} of {name}", str(found.count))
    if not found.count:
        return Mismatch(name, "none")
    if found.count > 1 and not (check.action == "expectText" and is_bare_role(check.target)):
        return Mismatch(f"one {name}", too_many(check.target, found))
    mismatches = [_judge_one(execution, check, reading, deadline) for reading in found.readings]
    if None in mismatches:
        return None
    seen = ", ".join(mismatch.seen for mismatch in mismatches[:5] if mismatch)
    return Mismatch(f"{name} to {next(mismatch.expected for mismatch in mismatches if mismatch)}", seen)


def _denials(target: Target, found: Found) -> str | None:
    """What the matches say, if each that was read has the target's words only to deny them."""
    words = target.text or target.has_text
    if not words or target.match != "words":
        return None
    if all(_denies(reading.text, words) for reading in found.readings):
        return _OPPOSITE + ", ".join(f'"{plain(reading.text)}"' for reading in found.readings[:3])
    return None


def _denies(text: str, words: str) -> bool:
    return matches(text, words, "words") and not affirms(text, words)


def _judge_one(execution: Execution, check: OnOne, reading: Reading, deadline: Deadline) -> Mismatch | None:
    match check:
        case a.ExpectContent(action="expectText", match="words") if _denies(reading.text, check.value):
            return Mismatch(f'contain "{check.value}"', f'{_OPPOSITE}"{plain(reading.text)}"')
        case a.ExpectContent(action="expectText"):
            return _compare([reading.text], check.value, check.match or "contains", deadline)
        case a.ExpectContent():
            # A custom combobox shows its value as text.
            values = (
                [reading.content, reading.value or ""]
                if reading.options is not None
                else [reading.text if reading.value is None else reading.value]
            )
            wrong = _compare(values, check.value, check.match or "exact", deadline)
            return Mismatch("hold the password", "another value") if wrong and reading.is_password else wrong
        case a.ExpectAttribute():
            attribute = reading.attributes.get(check.name, reading.attributes.get(check.name.lower()))
            if attribute is None:
                return Mismatch(f"have the attribute {check.name}", "no such attribute")
            return (
                _compare([attribute], check.value, check.match or "contains", deadline)
                if check.value or check.match
                else None
            )
        case a.ExpectState():
            return (
                None
                if check.state in reading.states
                else Mismatch(f"be {check.state}", f"it {' and '.join(reading.states)}")
            )
        case a.ExpectDiffers():
            earlier = plain(execution.values.captured.get(check.compare_to, ""))
            if not earlier:
                raise Broken(f'nothing was captured as "{check.compare_to}"', "Capture it in an earlier step.")
            differs = plain(reading.content) not in ("", earlier)
            return None if differs else Mismatch(f'differ from "{earlier}"', f'"{plain(reading.content)}"')
        case a.ExpectAmount():
            return _compare_amount(evaluate(check.equals, execution.values, execution.step), reading.content)
        case a.ExpectEach():
            items = execution.values.resolve_list(check.each, execution.step)
            if not items:
                raise Broken(f"{check.each} is an empty list, so this check could never fail")
            text = " ".join(reading.choices or [reading.text])
            absent = ", ".join(f'"{item}"' for item in unlisted(text, items))
            return Mismatch(f"list {absent}", f'"{plain(text)}"') if absent else None
    assert_never(check)


def _compare(texts: list[str], value: str, match: Match, deadline: Deadline) -> Mismatch | None:
    """`texts` are spellings of one thing. It has what any of them has, and lacks only what all of them lack."""
    fits = [matches(text, value, match, deadline.ms / 1000) for text in texts]
    if all(fits) if is_negation(value, match) else any(fits):
        return None
    return Mismatch(f'{_VERBS[match]} "{value}"', f'"{plain(texts[0])}"')


def _compare_amount(wanted: Decimal, text: str) -> Mismatch | None:
    def cents(amount: Decimal) -> Decimal:
        return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)

    amount = the_amount(text)
    if amount is not None and cents(amount) == cents(wanted):
        return None
    return Mismatch(f"show the amount {cents(wanted)}", f'"{text}"{", which is not one amount" * (amount is None)}')
