"""Takes secrets out of text and files, in every encoding that a trace holds them in."""

import base64
import binascii
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import quote, quote_plus

from saffron.values.secrets import SHORTEST
from saffron.values.spellings import any_spelling

HIDDEN = "********"
"""For a value that has no `{env:}` token."""

_SHORTEST_PART = 4
_BASE64_DIGITS = {"+": r"(?:[+ -]|%2[bB]|\\u002[bB])", "/": r"(?:[/_]|%2[fF]|\\/)"}
_LINE_BREAK = r"(?:\r?\n|\\r\\n|\\n)?"
_BASIC = re.compile(r"(?<=Basic )[A-Za-z0-9+/]+=*")
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"wOFF", b"wOF2", b"OTTO", b"\0\1\0\0\0", b"\0\0\1\0")


class _Form(NamedTuple):
    """One way in which a secret can be written."""

    token: str
    pattern: str
    clues: tuple[str, ...]
    """Whatever matches holds one of these."""


class Redactor:
    def __init__(self, secrets: Mapping[str, str], passwords: Iterable[str] = ()) -> None:
        tokens = {value.strip(): HIDDEN for value in passwords}
        tokens |= {value.strip(): f"{{env:{name}}}" for name, value in secrets.items()}
        # The longest goes first, in case one secret holds another.
        self._tokens = {value: tokens[value] for value in sorted(tokens, key=len)[::-1] if len(value) >= SHORTEST}
        self._forms = [form for value, token in self._tokens.items() for form in _forms(value, token)]
        self._clues = {clue for form in self._forms for clue in form.clues}
        self._known: dict[str, str] = {}
        self.found = False
        """Whether anything has been taken out."""

    def text(self, text: str) -> str:
        if not self._tokens:
            return text
        if text not in self._known:  # a trace says most things many times
            self._known[text] = clean = self._redacted(text)
            self.found |= clean != text
        return self._known[text]

    def file(self, content: bytes) -> bytes:
        """What cannot be searched, such as an archive or a compressed request, is emptied. Pictures and fonts stay."""
        if not self._tokens:
            return content
        try:
            if b"\0" not in content:
                return self.text(content.decode()).encode()
        except UnicodeDecodeError:
            pass
        if not content.startswith(_MEDIA) and content[4:8] != b"ftyp":
            return b""
        text = content.decode(errors="replace")
        return content if self._redacted(text) == text else b""

    def _redacted(self, text: str) -> str:
        *cut, last = self._replaced(_BASIC.sub(self._basic, text)).split("…")
        return "…".join([*map(self._without_start, cut), last])

    def _replaced(self, text: str) -> str:
        # One pattern of every form would take minutes over an app's scripts, and a plain search rules out most.
        clues = {clue for clue in self._clues if clue in text}
        forms = [form for form in self._forms if not clues.isdisjoint(form.clues)] if clues else []
        if not forms:
            return text
        pattern = "|".join([*{re.escape(form.token) for form in forms}, *(f"({form.pattern})" for form in forms)])
        return re.sub(pattern, lambda match: forms[match.lastindex - 1].token if match.lastindex else match[0], text)

    def _basic(self, match: re.Match[str]) -> str:
        """A short password leaves too little of itself in Base64 to be found there."""
        try:
            plain = base64.b64decode(match[0] + "==").decode(errors="replace")
        except binascii.Error:
            return match[0]
        return HIDDEN if self._replaced(plain) != plain else match[0]

    def _without_start(self, text: str) -> str:
        """Playwright's log cuts long text short, and may do so in the middle of a secret."""
        for value, token in self._tokens.items():
            for size in range(min(len(value), len(text)), _SHORTEST_PART - 1, -1):
                if text[-size] == value[0] and text.endswith(value[:size]):
                    return text[:-size] + token
        return text


def _forms(value: str, token: str) -> Iterator[_Form]:
    yield _Form(token, any_spelling(value), (_longest_word(value),))
    data = value.encode("utf-8", "replace")
    if len(data) >= _SHORTEST_PART:
        yield from (_Form(token, digits, (digits,)) for digits in (data.hex(), data.hex().upper()))
    spellings = {value, json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1]}
    spellings |= {quote(data, safe=""), quote(data, safe="!*'()"), quote_plus(data)}
    encoded = {spelling.encode("utf-8", "replace") for spelling in spellings}
    for each in sorted(encoded | {value.encode("latin-1", "replace")}):  # btoa() takes Latin-1
        yield from _in_base64(each, token)


def _in_base64(data: bytes, token: str) -> Iterator[_Form]:
    """The digits that `data` alone decides, at each of the three places where it can start in a longer text."""
    for shift in range(3):
        digits = base64.b64encode(bytes(shift) + data).decode()[-(-shift * 8 // 6) : (shift + len(data)) * 8 // 6]
        if len(digits) >= _SHORTEST_PART:
            pattern = _LINE_BREAK.join(_BASE64_DIGITS.get(digit, digit) for digit in digits)
            half = min(len(digits) // 2, 16)  # a line break can spoil one of two such parts, but not both
            yield _Form(token, pattern, (_longest_word(digits[:half]), _longest_word(digits[half : 2 * half])))


def _longest_word(text: str) -> str:
    """No encoder escapes ASCII letters and digits."""
    return max(re.split("[^A-Za-z0-9]", text), key=len)
