"""The `match` modes, as patterns that mean the same in Python and in the page."""

import re
import unicodedata

import regex

from saffron.failure import Broken
from saffron.wording import denials
from saffron_schema.target import Match

EDGE = "\u2063"
"""Marks an element's edge in text read from a page: a word boundary that takes no room."""

_UNSPACED = "".join(
    rf"\p{{Script={script}}}" for script in ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
)
_WORD = rf"(?![{_UNSPACED}])[\p{{L}}\p{{N}}\p{{M}}]"
_IS_WORD = regex.compile(_WORD)
_GAP = rf"[\s{EDGE}]*"
# Non-breaking spaces and apostrophes group digits; a colon joins the parts of a time.
_JOINS_DIGITS = "[.,:'\u00a0\u202f]"
_ALIKE = ("'’‘", '"“”„', "-‐‑–—−")
_UNSEEN = re.compile(f"[{EDGE}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_IN_LINE = rf"(?:[^\S\n]|{EDGE})*"
_DENIAL_BEFORE = (
    rf"(?i:{denials.BEFORE}(?:{_IN_LINE}{denials.FILLERS}){{0,4}}{_IN_LINE}|{denials.PREFIXES}[-‐‑]{EDGE}*)"
)
_DENIAL_AFTER = f"{EDGE}*{denials.AFTER}"
_DOUBT_BEFORE = rf"(?i:{denials.BEFORE}|{denials.DOUBTS_BEFORE})(?:{_IN_LINE}\b[\w'’-]+\b){{0,4}}{_IN_LINE}"
_DOUBT_AFTER = rf"{_IN_LINE}[:–—-]?{_IN_LINE}(?i:{denials.DOUBTS_AFTER})"


def plain(text: str) -> str:
    """Text as a person reads it: no edge marks, whitespace normalised."""
    return " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", text)).split())


def pattern_for(value: str, match: Match, *, alike: bool = False) -> str:
    """The pattern for a mode other than `regex`. With `alike`, the styles of quotes and dashes count as one."""
    value = plain(value)
    if not value and match != "exact":
        raise Broken(
            "the text to look for is empty, and every page contains that",
            "Give the step a value, or check that the element is empty.",
        )
    body = f"{EDGE}*".join(_character(character, alike) for character in value)
    if match == "exact":
        return f"^{_GAP}{body}{_GAP}$"
    return f"{_opening(value)}{body}{_closing(value)}" if match == "words" else body


def _character(character: str, alike: bool) -> str:
    if alike and (forms := next((group for group in _ALIKE if character in group), None)):
        return f"[{forms}]"
    if alike and character == "…":
        return r"(?:…|\.\.\.)"
    if character == " ":
        return rf"\s{_GAP}"
    return f"\\{character}" if character in r"\^$.*+?()[]{}|/" else character


def _opening(value: str) -> str:
    guards = f"(?<!{_WORD})" if _IS_WORD.match(value[0]) else ""
    if value[0].isdigit():
        guards += rf"(?<!\d{_JOINS_DIGITS})(?<!(?<!{_WORD}|\.)\.)"
    if regex.match(r"\p{Sc}?\d", value):
        guards += rf"(?<!(?<!{_WORD})[\-−]\p{{Sc}}?)"  # 5 is not in -5, but it is in A-5
    return guards


def _closing(value: str) -> str:
    guards = f"(?!{_WORD})" if _IS_WORD.match(value[-1]) else ""
    if value[-1].isdigit():
        guards += rf"(?!{_JOINS_DIGITS}\d)"
    return guards


def matches(text: str, value: str, match: Match, seconds: float = 5, *, alike: bool = False) -> bool:
    """`alike` is how a meaning compares: in any letter case, and with any style of quotes and dashes."""
    if match == "regex":
        return search(value, plain(text), seconds)
    return search("(?i)" * alike + pattern_for(value, match, alike=alike), unicodedata.normalize("NFC", text), seconds)


def denies(text: str, value: str, *, alike: bool = False, warily: bool = False) -> bool:
    """Whether `text` has the words of `value` only to deny them: `Not Paid` does not say `Paid`.

    `warily`, a "no" or a "failed" a few words off counts too. That is often harmless, so a recording can allow it.
    """
    text, flags = unicodedata.normalize("NFC", text), "(?i)" * alike
    # These are slow to compile, so they are kept apart from the value, and the module's cache serves every check.
    before = f"{flags}(?<={_DENIAL_BEFORE}|{_DOUBT_BEFORE})" if warily else f"{flags}(?<={_DENIAL_BEFORE})"
    after = f"{flags}{_DENIAL_AFTER}|{_DOUBT_AFTER}" if warily else f"{flags}{_DENIAL_AFTER}"
    places = list(regex.finditer(flags + pattern_for(value, "words", alike=alike), text, overlapped=True))
    return bool(places) and all(
        regex.match(before, text, pos=each.start()) or regex.match(after, text, pos=each.end()) for each in places
    )


def unlisted(text: str, items: list[str]) -> list[str]:
    """The items that `text` lacks. `Paid` is not listed by `Not Paid`, nor by another item, `Partly Paid`."""
    absent = []
    for item in items:
        rest = unicodedata.normalize("NFC", text)
        for other in items:
            if item in other and plain(other) != plain(item):
                rest = regex.sub(pattern_for(other, "words"), "\ufffc", rest, count=1)
        if not matches(rest, item, "words") or denies(rest, item):
            absent.append(item)
    return absent


def search(pattern: str, text: str, seconds: float) -> bool:
    """A recording is untrusted, so its pattern gets a time limit."""
    try:
        return regex.search(pattern, text, timeout=max(seconds, 0.05)) is not None
    except TimeoutError:
        raise Broken(f"the pattern /{pattern}/ did not finish in time", "Write a simpler pattern.") from None
    except (regex.error, RecursionError) as error:
        raise Broken(f"/{pattern}/ is not a regular expression: {error}") from None


def status_matches(status: int, wanted: str | int) -> bool:
    """`wanted` is a code, or a class such as `2xx`."""
    wanted = str(wanted).lower()
    return len(wanted) == 3 and all(want in ("x", digit) for want, digit in zip(wanted, str(status), strict=False))
