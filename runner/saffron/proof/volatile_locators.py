"""`volatile locator`: a target that leans on something that a later load of the page will not have."""

import re
from collections.abc import Iterator

from saffron.describe.action import describe_action
from saffron.proof.candidate import Candidate, literal
from saffron.wording.english import cues
from saffron.wording.english.written_dates import MONTH_AND_YEAR, WRITTEN_DATE
from saffron_schema import actions as a
from saffron_schema.proposal import Note
from saffron_schema.target import Target, with_scopes

KIND = "volatile locator"

_FRAMEWORK_ID = re.compile(
    r"""(?<![A-Za-z0-9])(?: :r[0-9a-z]{1,4}: | «r\w{1,4}» | _r_\w{1,4}_ | ember\d+ | (?:ext-gen|gwt-uid-|j_idt|yui_)\d+
      | (?:react|radix|mui|headlessui|mat|cdk|ng|rc|el|downshift|jss)(?:[-_][a-z]+)*[-_]?\d+
      | css-(?=[a-z]*\d)[a-z0-9]{5,8} | sc-(?=[a-z]*[A-Z])[A-Za-z0-9]{5,8} | svelte-[a-z0-9]{6,7}
      | [A-Za-z]+_[A-Za-z]+__(?=[a-z]*[A-Z0-9])[A-Za-z0-9]{5}
    )(?![A-Za-z0-9])""",
    re.VERBOSE,
)
_HASH = re.compile(
    r"(?<![a-z0-9])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{8,})(?![a-z0-9])",
    re.IGNORECASE,
)
# Letters and digits that take turns, as no word or model number has them.
_RANDOM = re.compile(r"(?<![a-z0-9])(?=[a-z0-9]{6})[a-z]*\d+[a-z]+\d+[a-z0-9]*", re.IGNORECASE)
_COUNTER = re.compile(r"(?<![\d.,])\d{4,}(?![\d.,])")
_REFERENCE = re.compile(r"#\d{4,}|\b[A-Z]{1,5}-\d{4,}|(?<![\d.,+])\d{6,}")
_CURRENCY = r"(?:[$€£¥₹₩₽]|\b(?:USD|EUR|GBP|CHF|SEK|NOK|DKK|kr|zł)\b)"
_AMOUNT = r"\d+(?:[.,]\d+)*"
_PRICE = re.compile(rf"{_CURRENCY}\s?{_AMOUNT}|(?<![\d.,]){_AMOUNT}\s?{_CURRENCY}")

_IN_TEXT = (
    ("a hash", _HASH),
    ("a date", WRITTEN_DATE),
    ("a month heading", MONTH_AND_YEAR),
    ("a time", cues.AGE),
    ("a price", _PRICE),
    ("a generated number", _REFERENCE),
)
_IN_MARKUP = (("a generated id", _FRAMEWORK_ID), *_IN_TEXT, ("a generated id", _RANDOM), ("a generated id", _COUNTER))
_REMEDIES = {
    "a date": "Write the day as a {date} token",
    "a month heading": "Pick the day by its whole date, with a {date} token",
}
_REMEDY = "Name the element in the step by words that stay, or give it a label or a test id"


def notes(candidate: Candidate) -> Iterator[Note]:
    for index, step in enumerate(candidate.recording.steps):
        for action in step.actions:
            for what, value, pattern in _volatile(action):
                # What the scenario spells out is the writer's test data, but nobody chooses a framework's counter.
                says = candidate.spells_out_date if pattern in (WRITTEN_DATE, MONTH_AND_YEAR) else candidate.spells_out
                if pattern is _FRAMEWORK_ID or not says(value):
                    yield candidate.hold(
                        KIND,
                        index,
                        f'`{describe_action(action)}` leans on {what}, "{value}", which a later load may not have. '
                        f"{_REMEDIES.get(what, _REMEDY)}; or accept it if that value never changes.",
                    )
                    break


def _volatile(action: a.Action) -> Iterator[tuple[str, str, re.Pattern[str]]]:
    if isinstance(action, a.Navigate):
        yield from (("a hash", found[0], _HASH) for found in _HASH.finditer(literal(action.url)))
    for outer in a.targets_of(action).values():
        for target in with_scopes(outer):
            # In `expect text "$60.00" is visible` the price is what is claimed, not how something is found.
            is_claim = target is outer and isinstance(action, a.ExpectPresence)
            for text, patterns in _relied_on(target):
                for what, pattern in patterns:
                    if not (is_claim and pattern is _PRICE):
                        yield from ((what, found[0], pattern) for found in pattern.finditer(_unescaped(text)))


def _relied_on(target: Target) -> Iterator[tuple[str, tuple[tuple[str, re.Pattern[str]], ...]]]:
    """The target and what narrows it. A fallback that has gone stale does no harm."""
    name = target.name or target.name_regex or target.text
    markup = [target.frame] if isinstance(target.frame, str) else list(target.frame or [])
    markup += filter(None, [target.test_id, target.selector])
    yield from ((text, _IN_TEXT) for text in (name, target.has_text) if text)
    for text in markup:
        yield from ((found[2], _IN_TEXT) for found in _WORDS_IN_SELECTOR.finditer(text))
        yield _WORDS_IN_SELECTOR.sub(" ", text), _IN_MARKUP


_WORDS_IN_SELECTOR = re.compile(r"""(?:role=\w+\[name=|text=|label=|title=|text(?:-is)?\()(["'/])(.*?)(?<!\\)\1""")


def _unescaped(template: str) -> str:
    """Patterns and selectors put backslashes before punctuation."""
    return re.sub(r"\\(?=\W)", "", re.sub(r"(?<!\\)\$(?=$|/)", "", literal(template)))[:2000]
