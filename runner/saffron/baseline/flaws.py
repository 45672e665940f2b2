"""The fact of what was wrong with the elements that a step's checks found. `replay/baseline/flaws.py` finds them."""

from collections.abc import Iterable

from saffron_schema.baseline import Baseline

DENIAL = "near a denial"
IN_WORDS = {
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
    "empty file": "as an empty file",
    "HTML page": "as an HTML page",
    "in a frame": "in a frame, though it should be absent",
    DENIAL: "in a sentence that may say the opposite",
}
SELDOM_MEANT = frozenset({"faint", "covered", "broken value", "markup", "stack trace", "empty file", "in a frame"})
"""These hold a first recording."""
OF_THE_ROW = frozenset({"struck", "in menu", "not found", "markup", "broken value"})
"""Another row of an Outline may rightly have these."""


def new_flaws(was: Baseline, flaws: Iterable[str]) -> set[str]:
    """A denial counts even where flaws were not observed."""
    new = set(flaws).difference(was.flaws or ())
    return new & {DENIAL} if "flaws" in (was.unobserved or ()) else new


def describe(flaw: str) -> str:
    return f"finds it {IN_WORDS.get(flaw, flaw)}"
