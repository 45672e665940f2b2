"""Where a value stands in an operand as itself, rather than as part of a word, a number or some syntax."""

import re
from collections.abc import Iterator
from urllib.parse import unquote, unquote_plus

from saffron.values.escaping import REGEXES, Place
from saffron.values.selectors import slot_between
from saffron.values.spellings import any_spelling

_LONGEST_RESPELLED = 2000
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_LETTER = re.compile(rf"[^\W_{_UNSPACED}]")
_ENCODED = frozenset({Place.URL, Place.ADDRESS, Place.URL_REGEX, Place.FORM})


def occurrences(value: str, text: str) -> Iterator[tuple[int, int]]:
    first_word = re.search(r"[A-Za-z0-9]+", value)
    if not first_word or first_word[0] in text:
        pattern = re.escape(value) if len(value) > _LONGEST_RESPELLED else f"{re.escape(value)}|{any_spelling(value)}"
        yield from (match.span() for match in re.finditer(pattern, text))


def stands_apart(before: str, found: str, after: str, place: Place) -> bool:
    """`5` is not in `$5.99`, nor `Ann` in `Anna`, nor `d` in `\\d`."""
    if place in _ENCODED:
        if re.search(r"%[0-9A-Fa-f]?$", before):
            return False
        before = unquote(before[-12:])
    if place in REGEXES or place is Place.SELECTOR:
        if (len(before) - len(before.rstrip("\\"))) % 2:
            return False
        before, after = re.sub(r"\\[bs]$", " ", before).replace("\\", ""), re.sub(r"^\\(?=\W)", "", after)
    if (_LETTER.match(found[0]) and _LETTER.match(before[-1:])) or (_LETTER.match(found[-1]) and _LETTER.match(after)):
        return False
    continues = (found[0].isdigit() and re.search(r"\d[.,:]$", before[-2:])) or (
        found[-1].isdigit() and re.match(r"[.,:]\d", after)
    )
    return not continues


def is_whole(before: str, after: str, place: Place) -> bool:
    """Whether a value is all of the operand, or all of one of its quoted strings, segments or parameters."""
    if place is Place.SELECTOR:
        return bool(re.search(r"""(?:["'=]|/\^?)$""", before) and re.match(r"""["'\]]|\$?/|\s*(?:>>|$)""", after))
    if place in _ENCODED:
        return before[-1:] in ("", "/", "=", "^") and bool(re.match(r"$|\\?[/&?#$]", after))
    if place in REGEXES and before in ("", "^") and after in ("", "$"):
        return True
    if place in (Place.BODY, Place.BODY_REGEX, Place.XML) and before and after:
        return before.rstrip()[-1:] in '":>' and after.lstrip()[:1] in '",}<'
    return not before.strip() and not after.strip()


def is_data(before: str, found: str, after: str, place: Place) -> bool:
    """False for a selector's own syntax, and for a stretch of a pattern that is more than plain text."""
    slot = slot_between(before, after) if place is Place.SELECTOR else None
    if slot == "syntax":
        return not before and not after
    if slot == "identifier":
        return before[-1] in "-_"
    if slot == "pattern" or place in REGEXES:
        counts = re.search(r"\{[\d,]*$|(?<!\\)\[[^\]]*$", before if slot is None else before[before.rfind("=/") :])
        return not counts and not re.search(r"[\^$*+?()\[\]{}|\\]", re.sub(r"\\(?:\W|[_nrt])", "", found))
    return True


def meaning(text: str, place: Place, *, folded: bool) -> str:
    """`text` without the choices of spelling that make no difference in `place`."""
    if place in REGEXES or place is Place.SELECTOR:
        text = text.replace("\\n", "\n").replace("\\", "").replace('"', "").replace("'", "")
    if place is Place.URL:
        path, mark, query = text.partition("?")
        text = unquote(path) + mark + unquote_plus(query)
    elif place in _ENCODED:
        text = unquote(text).replace("+", " ")
    return " ".join(text.split()) if folded else text
