"""A check can find its words on a page that is plainly broken around them.

Each such flaw may also be meant, so only one that was not there at recording makes the check false.
"""

import re
from collections.abc import Callable

from saffron.locators.element_state import Found, Reading
from saffron.locators.text_match import matches, plain
from saffron.wording.english.error_pages import NOTHING_FOUND, STACK_TRACE
from saffron.wording.english.page_words import BROKEN_VALUE
from saffron_schema import actions as a

_IN_WORDS = {
    "faint": "in the colour of its background",
    "covered": "under something that covers it",
    "struck": "struck through",
    "unheaded": "in a column whose header is hidden",
    "in menu": "only as a link of the menu",
    "in editor": "only in an editor",
    "dead link": "as a link that leads nowhere",
    "inert": "out of the pointer's reach",
    "empty": "with nothing in it",
    "broken value": "beside a value that the app failed to fill in",
    "markup": "inside markup that is shown as text",
    "stack trace": "in a stack trace",
    "not found": "in a message that nothing was found",
    "other number": "as part of another number",
}
_OF_ANYTHING = {"faint", "covered"}
_OF_THE_ROW = {"struck", "in menu", "not found", "markup", "broken value"}
"""Another row of an Outline may rightly have these."""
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


def shared_flaws(check: a.Action, found: Found) -> list[str]:
    """Empty while one match is sound."""
    each = [flaws_of(check, reading) for reading in found.readings]
    return sorted(set().union(*each)) if all(each) else []


def new_flaw(check: a.Action, found: Found, *, same_row: bool) -> str | None:
    """In words, when every match has a flaw that the recording did not. An older recording knows of none."""
    if check.on_error_page is None or not found.readings:
        return None
    known = {*(check.despite or ()), *(() if same_row else _OF_THE_ROW)}
    each = [flaws_of(check, reading) - known for reading in found.readings]
    if not all(each):
        return None
    first = found.readings[0]
    return f'it {_IN_WORDS[min(each[0])]}: "{plain(first.line or first.text)}"'
