"""Slots for the values in a step: texts, numbers, days, addresses, keys and amounts."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from saffron.wording.english.numbers import NUMBERS, ORDINALS, WAITING_UNITS, milliseconds_in
from saffron.wording.intents import Day
from saffron.wording.words import TOKEN, Word, Words

T = TypeVar("T")

_POSITIONS = {word: index for index, word in enumerate(ORDINALS)} | {"last": -1}
_DAYS = {"today": 0, "today's date": 0, "tomorrow": 1, "tomorrow's date": 1, "yesterday": -1, "yesterday's date": -1}
_DAYS |= {"the day after tomorrow": 2, "the current date": 0}
_DISTANCE = re.compile(
    r"(?:(?:the|a) (?:date|day) )?(?P<in>in )?(?P<count>\w{1,9}) (?P<unit>day|week)s?"
    r"(?: (?P<after>from today|from now|after today|ahead|in the future)|(?P<before> ago| before today|in the past))?"
)
_ADDRESS = re.compile(
    r"(https?://|about:|/|\./|\?|#/).*|(localhost|127\.0\.0\.1|www\.)\S*|[\w./-]+\.(html?|php|aspx?|jsp)([?#]\S*)?",
    re.IGNORECASE,
)
_NAMED_KEYS = "Enter Tab Escape Backspace Delete Space Home End PageUp PageDown Insert"
_KEYS = {key.lower(): key for key in (*_NAMED_KEYS.split(), *(f"F{n}" for n in range(1, 13)))}
_KEYS |= {"return": "Enter", "esc": "Escape", "del": "Delete", "spacebar": "Space"}
_KEYS |= {
    form.format(way.lower()): f"Arrow{way}"
    for way in ("Up", "Down", "Left", "Right")
    for form in ("{}", "arrow{}", "{}arrow")
}
MODIFIERS = {"ctrl": "Control", "control": "Control", "shift": "Shift", "alt": "Alt", "option": "Alt"}
MODIFIERS |= {"cmd": "Meta", "command": "Meta", "meta": "Meta", "controlormeta": "ControlOrMeta"}
_OPERATORS = {"plus": "plus", "+": "plus", "minus": "minus", "-": "minus", "times": "times", "*": "times"}
_OPERATORS |= {"x": "times", "×": "times"}
_MONEY = re.compile(r"[$€£¥]?-?\d[\d.,]*[$€£¥]?")


def phrase(words: Words) -> str:
    """The words in lower case; empty when one of them is quoted."""
    return " ".join(word.key for word in words) if all(word.key for word in words) else ""


def one_of(meanings: Mapping[str, T]) -> Callable[[Words], T | None]:
    return lambda words: meanings.get(phrase(words)) if len(words) <= 4 else None


def _only(words: Words) -> Word | None:
    return words[0] if len(words) == 1 and words[0].sort in ("bare", "quoted") else None


def quoted(words: Words) -> str | None:
    """Something in quotes, or a token."""
    word = _only(words)
    return word.text if word and (word.sort == "quoted" or TOKEN.search(word.text)) else None


def text(words: Words) -> str | None:
    return found if (found := quoted(words)) and found.strip() else None


def texts(words: Words) -> tuple[str, ...] | None:
    """`"a", "b" and "c"`."""
    shape = "".join("T" if text((word,)) else "," if word.key in (",", "and", "or") else "?" for word in words)
    return tuple(word.text for word in words if text((word,))) if re.fullmatch(r"T(,{1,2}T)+", shape) else None


def all_of(words: Words) -> tuple[str, ...] | None:
    """`"a" and "b"`. With "or", seeing one of them would do, which no check can say."""
    return None if any(word.key == "or" for word in words) else texts(words)


def value(words: Words) -> str | None:
    """Without quotes, only what cannot be a description: in `I enter password`, the word is not the value."""
    if len(words) == 1 and words[0].sort == "doc":
        return "<docstring>"
    word = _only(words)
    if word and word.sort == "bare" and re.search(r"[\d@]", word.text) and position(words) is None:
        return word.text
    return quoted(words)


def number(words: Words) -> int | str | None:
    """A whole number, or a token that will be one."""
    if (word := _only(words)) is None:
        return None
    if re.fullmatch(r"[0-9]{1,9}", word.text):
        return int(word.text)
    return word.text if TOKEN.fullmatch(word.text) else NUMBERS.get(word.key)


def position(words: Words) -> int | None:
    ordinal = re.fullmatch(r"([1-9][0-9]{0,5})(st|nd|rd|th)", phrase(words))
    return int(ordinal[1]) - 1 if ordinal else _POSITIONS.get(phrase(words))


def duration(words: Words, units: dict[str, int] = WAITING_UNITS) -> int | None:
    """`2 seconds`, `a minute`, `500ms`, in milliseconds."""
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?|[a-z]+(?= )) ?([a-z]+)", " ".join(word.text.lower() for word in words))
    if not found or not (unit := milliseconds_in(found[2], units)):
        return None
    amount = float(found[1]) if found[1][0].isdigit() else {"a": 1, "an": 1, **NUMBERS}.get(found[1])
    return None if amount is None else round(amount * unit)


def day(words: Words) -> Day | None:
    return day_named(phrase(words))


def day_named(spelled: str) -> Day | None:
    if spelled in _DAYS:
        return Day(_DAYS[spelled])
    found = _DISTANCE.fullmatch(spelled)
    if not found or bool(found["in"]) == bool(found["after"] or found["before"]):
        return None
    count = int(found["count"]) if found["count"].isdecimal() else {"a": 1, **NUMBERS}.get(found["count"])
    if count is None:
        return None
    return Day(count * (7 if found["unit"] == "week" else 1) * (-1 if found["before"] else 1))


def is_address(spelled: str) -> bool:
    return bool(_ADDRESS.fullmatch(spelled))


def address(words: Words) -> str | None:
    """Whatever is quoted, and what looks like a URL without quotes."""
    word = _only(words)
    return word.text if word and is_address(word.text) else text(words)


def key(words: Words) -> str | None:
    """Playwright's name for a key or a chord."""
    if len(words) > 5 or any(word.sort not in ("bare", "quoted") for word in words):
        return None
    *held, last = re.split(r"[+-](?=.)", "".join(word.text for word in words).replace(" ", "") or " ")
    name = _KEYS.get(last.lower()) or (last if len(last) == 1 else None)
    if name is None or any(modifier.lower() not in MODIFIERS for modifier in held):
        return None
    modifiers = [MODIFIERS[modifier.lower()] for modifier in held]
    # "Ctrl+A" is how people write it, but a capital letter would also hold Shift.
    return "+".join([*modifiers, name.lower() if len(name) == 1 and held and "Shift" not in modifiers else name])


def capture_name(words: Words) -> str | None:
    word = _only(words)
    found = word and re.fullmatch(r"\{captured:([^{}]+)\}|([\w -]+)", word.text)
    return (found[1] or found[2]) if found else None


def status(words: Words) -> str | None:
    word = _only(words)
    return word.text if word and (re.fullmatch(r"[1-5](\d\d|xx)", word.text) or TOKEN.fullmatch(word.text)) else None


def arithmetic(words: Words) -> str | None:
    """`"subtotal" plus 2 times "fee"`, as `expectAmount` reads it. A quoted name is a capture."""
    terms = [_term(word) for word in words[::2]]
    operators = [_OPERATORS.get(word.key) for word in words[1::2]]
    if len(words) % 2 == 0 or None in terms or None in operators:
        return None
    return " ".join(f"{term} {operator}" for term, operator in zip(terms, [*operators, ""], strict=True)).strip()


def _term(word: Word) -> str | None:
    if TOKEN.fullmatch(word.text):
        return word.text
    if _MONEY.fullmatch(word.text):
        return word.text.strip("$€£¥")
    name = capture_name((word,)) if word.sort == "quoted" else None
    return name and f"{{captured:{name}}}"
