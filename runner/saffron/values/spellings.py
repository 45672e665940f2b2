"""Patterns for a value: as it is, and however it is escaped (URL, JSON, HTML) or encoded (hex, Base64)."""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html.entities import codepoint2name
from typing import NamedTuple
from urllib.parse import quote, quote_plus

# Quotes, `/` and `>` would end the pattern once it is inside a Playwright selector.
_SPECIAL = re.compile(r"""[\\^$.*+?()\[\]{}|/"'`>]""")
_LINE_ENDS = str.maketrans({"\n": r"\n", "\r": r"\r", "\u2028": r"\u2028", "\u2029": r"\u2029"})
_SHORT_ESCAPES = {"\n": "n", "\r": "r", "\t": "t", "\f": "f", "\b": "b"}
_ENTITIES = {**codepoint2name, ord("'"): "apos"}
_SHORTEST_ENCODED = 4
_BASE64_DIGITS = {"+": r"(?:[+ -]|%2[bB]|\\u002[bB])", "/": r"(?:[/_]|%2[fF]|\\/)"}
_LINE_BREAK = r"(?:\r?\n|\\r\\n|\\n)?"


def escape_regex(text: str) -> str:
    """Python and JavaScript read the pattern alike."""
    return _SPECIAL.sub(r"\\\g<0>", text).translate(_LINE_ENDS)


def any_of(spellings: Iterable[str]) -> str:
    patterns = [escape_regex(text) for text in dict.fromkeys(spellings)]
    return patterns[0] if len(patterns) == 1 else f"(?:{'|'.join(patterns)})"


class Spelling(NamedTuple):
    pattern: str
    clues: tuple[str, ...]
    """Whatever matches holds one of these, in lower case. A plain search for them is far quicker than the pattern."""


def any_spelling(value: str) -> str:
    """Each character has its own alternatives, because no two encoders agree on which ones to escape."""
    return "".join(_run(run) for run in re.findall(r"[A-Za-z0-9]+|\s+|\\+|.", value, re.DOTALL))


def _run(run: str) -> str:
    if run.isascii() and run.isalnum():
        return run
    if run.isspace():
        # Browsers fold whitespace, and forms send a line feed as CR LF.
        kinds = "|".join(_character(space) for space in sorted({*run, " ", *("\r" if "\n" in run else "")}))
        return rf"(?:{kinds}|\\?\+|%2[bB]|\\s[+*]?){{1,{2 * len(run)}}}"
    if run[0] == "\\":
        return rf"(?:\\|%(?:25)?5[cC]|&#92;|\\u005[cC]){{{len(run)},{8 * len(run)}}}"
    return f"(?:{_character(run)})"


@lru_cache(maxsize=1024)
def _character(character: str) -> str:
    code = ord(character)
    data = character.encode("utf-8", "surrogatepass")
    units = character.encode("utf-16-be", "surrogatepass").hex()
    coded = [
        "".join(f"%(?:25)?{byte:02x}" for byte in data),
        "".join(rf"\\{{1,2}}u{units[start : start + 4]}" for start in range(0, len(units), 4)),
        "".join(rf"\\x{byte:02x}" for byte in data),
        rf"&(?:amp;)?#(?:0*{code}|x0*{code:x});",
        rf"\\0*{code:x} ?",
    ]
    if 0x7F < code < 0x100:
        coded += [f"%{code:02x}", rf"\\x{code:02x}"]
    named = [f"&(?:amp;)?{_ENTITIES[code]};"] if code in _ENTITIES else []
    if character in _SHORT_ESCAPES:
        named.append(rf"\\{{1,2}}{_SHORT_ESCAPES[character]}")
    return "|".join([f"(?i:{'|'.join(coded)})", *named, rf"\\{{0,7}}{re.escape(character)}"])


def clue(text: str) -> str:
    """The longest run of ASCII letters and digits, which no encoder escapes."""
    return max(re.split("[^A-Za-z0-9]", text), key=len).lower()


def encodings(value: str) -> Iterator[Spelling]:
    """In hex, and anywhere inside Base64, as in a Basic header or a JWT."""
    data = value.encode("utf-8", "replace")
    if len(data) >= _SHORTEST_ENCODED:
        yield Spelling(f"(?i:{data.hex()})", (data.hex(),))
    escaped = {value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1]}
    escaped |= {quote(data, safe=""), quote(data, safe="!*'()"), quote_plus(data)}
    encoded = {text.encode("utf-8", "replace") for text in escaped}
    for each in sorted(encoded | {value.encode("latin-1", "replace")}):  # btoa() takes Latin-1
        yield from _in_base64(each)


def _in_base64(data: bytes) -> Iterator[Spelling]:
    """The digits that `data` alone decides, at each of the three places where it can start in a longer text."""
    for shift in range(3):
        digits = base64.b64encode(bytes(shift) + data).decode()[-(-shift * 8 // 6) : (shift + len(data)) * 8 // 6]
        if len(digits) >= _SHORTEST_ENCODED:
            pattern = _LINE_BREAK.join(_BASE64_DIGITS.get(digit, digit) for digit in digits)
            half = min(len(digits) // 2, 16)  # a line break can spoil one of two such parts, but not both
            yield Spelling(pattern, (clue(digits[-half:]), clue(digits[-2 * half : -half])))
