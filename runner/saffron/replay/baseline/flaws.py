"""A check can find its words on a page that is plainly broken around them.

Each such flaw may also be meant, so only one that was not there at recording makes the check false.
"""

import re
from collections.abc import Callable

from saffron.baseline.flaws import DENIAL, new_flaws
from saffron.locators.element_state import Found, Reading
from saffron.locators.text_match import matches, plain
from saffron.replay.assertions.matchers import is_denied
from saffron.wording.english.error_pages import NOTHING_FOUND, STACK_TRACE
from saffron.wording.english.page_words import BROKEN_VALUE
from saffron_schema import actions as a
from saffron_schema.baseline import Baseline

_OF_ANYTHING = {"faint", "covered"}
_NEAR = 30


def flaws_of(check: a.Action, reading: Reading) -> set[str]:
    """Those that bear on what `check` claims."""
    flaws = set(reading.flaws)
    match check:
        case a.ExpectPresence(action="expectVisible", target=target) if target.text:
            as_text = flaws & {*_OF_ANYTHING, "struck", "in menu", "in editor"}
            return as_text | _around(target.text, plain(reading.line))
        case a.ExpectPresence(action="expectVisible", target=target):
            return flaws & {*_OF_ANYTHING, *["dead link"] * (target.kind == "link")}
        case a.ExpectContent(action="expectText", negated=None):
            if any(_overlap(check.value, faint) for faint in reading.faint_texts):
                flaws.add("faint")
            return flaws & {*_OF_ANYTHING, "struck", "unheaded"} | _around(check.value, plain(reading.text))
        case a.ExpectState(state="enabled", negated=None):
            return flaws & {"inert"}
        case a.ExpectCount(bound=None | "atLeast"):
            return flaws & {"empty"}
    return set()


def _overlap(one: str, other: str) -> bool:
    return matches(one, other, "words", alike=True) or matches(other, one, "words", alike=True)


def _around(words: str, line: str) -> set[str]:
    """What is wrong wherever `words` stand in `line`."""
    words = plain(words)
    places = [
        (line[max(found.start() - _NEAR, 0) : found.start()], line[found.end() : found.end() + _NEAR])
        for found in re.finditer(re.escape(words), line, re.IGNORECASE)
    ]
    tests: dict[str, Callable[[str, str], object]] = {
        "broken value": lambda before, after: re.search(BROKEN_VALUE, after) or re.search(BROKEN_VALUE, before),
        "markup": lambda before, after: re.search(r"<\w[^<>]*>\W*$", before) or re.match(r"\W*</\w+>", after),
        "stack trace": lambda *_: STACK_TRACE.search(line),
        "not found": lambda before, _: NOTHING_FOUND.search(before),
        "other number": lambda before, after: (
            (re.match(r"[^\w\s]?\d", words) and re.search(r"(?<!\w)[-−]$", before))
            or (words[-1:].isdigit() and re.match(r"[.,]\d", after))
        ),
    }
    return {name for name, test in tests.items() if places and all(test(*place) for place in places)}


def shared_flaws(check: a.Action, found: Found, was: Baseline | None) -> set[str]:
    """Empty while one match is sound. While one has only flaws that it `was` recorded with, the others do not count."""
    each = [flaws_of(check, reading) | _denial(check, reading) for reading in found.readings]
    flaws = set().union(*each) if all(each) else set()
    return flaws if was is None or all(new_flaws(was, one) for one in each) else flaws - new_flaws(was, flaws)


def _denial(check: a.Action, reading: Reading) -> set[str]:
    """A "no" or a "failed" a few words off is often harmless. An error is a denial by nature."""
    match check:
        case a.ExpectPresence(action="expectVisible", target=target) if target.match == "words":
            words = target.text or target.has_text
        case a.ExpectContent(action="expectText", negated=None, match="words", target=target):
            words = check.value
        case _:
            return set()
    is_wary = words and target.meaning and target.kind != "error"
    return {DENIAL} if is_wary and words and is_denied(target, reading, words, warily=True) else set()
