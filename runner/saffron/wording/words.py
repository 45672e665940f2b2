"""Split a step into words, quoted values and its table or doc string."""

import re
from dataclasses import dataclass
from typing import Literal

from saffron.language.model import Table
from saffron.language.wording import in_quotes
from saffron.wording.english.forms import spelled_out

_CLOSERS = {'"': '"”', "'": "'’", "“": '”"“', "”": "”", "„": "“”", "‘": "’'", "«": "»", "`": "`"}
_TOKEN = r"(?<!\\)(?:\{(?:env:|data:|unique:|captured:|date)[^{}]*\}|<[^<>\s][^<>]*>)"
TOKEN = re.compile(_TOKEN)
_BARE = re.compile(rf"(?:{_TOKEN}|\S)+")
_AFTER_QUOTE = re.compile(r"[,.:;!]?(\s|$)")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    key: str = ""
    """What patterns compare: the word in lower case. Quoted values and arguments have none."""
    sort: Literal["bare", "quoted", "table", "doc"] = "bare"
    table: Table = ()
    is_loose: bool = False
    """For a guess: any phrase may name an element, and the page says which."""


Words = tuple[Word, ...]


def split(wording: str) -> Words | None:
    """None when a quote is never closed."""
    words: list[Word] = []
    at = 0
    while bare := _BARE.search(wording, at):
        if bare[0][0] not in _CLOSERS:
            words += _bare_words(bare[0])
            at = bare.end()
            continue
        opener = bare[0][0]
        end = _closing_quote(wording, bare.start())
        if end is None:
            return None
        text = wording[bare.start() + 1 : end].replace("\\" + opener, opener)
        words.append(Word(text.strip() if opener == "«" else text, sort="quoted"))
        at = end + 1
    return _without_final_stop(words)


def said(words: Words) -> str:
    spelled = (in_quotes(word.text) if word.sort == "quoted" else word.text for word in words)
    return " ".join(spelled).replace(" ,", ",")


def _closing_quote(wording: str, start: int) -> int | None:
    """A quote closes only at the end of a word, so that `"input[name="q"]"` and `'O'Brien'` are one value each."""
    for closer in _CLOSERS[wording[start]]:  # its own partner first, so that quotes of another kind can stand inside
        ends = [
            at for at in range(start + 1, len(wording)) if wording[at] == closer and _AFTER_QUOTE.match(wording, at + 1)
        ]
        if ends:
            if closer == '"' and (end := _balancing_quote(wording, start, ends)):
                return end
            return next((at for at in ends if wording[at - 1] != "\\"), ends[0])
    return None


def _balancing_quote(wording: str, start: int, ends: list[int]) -> int | None:
    """Where `"The name "Otter" is taken."` ends. None when the quotes that open inside do not all close."""
    depth = 1
    for at in range(start + 1, len(wording)):
        if wording[at] == '"' and wording[at - 1] != "\\":
            depth += -1 if at in ends else 1 if wording[at - 1].isspace() else 0
            if depth == 0:
                return at
    return None


def _bare_words(text: str) -> list[Word]:
    if text.endswith(",") and text != ",":
        return [*_bare_words(text[:-1]), Word(",", ",")]
    key = text.lower().replace("’", "'")
    spelled = spelled_out(key)
    return [Word(text, key)] if spelled == key else [Word(part, part) for part in spelled.split()]


def _without_final_stop(words: list[Word]) -> Words:
    if words and words[-1].sort == "bare":
        last = words.pop().text
        words += _bare_words(text) if (text := re.sub(r"[.:;!]$", "", last)) else []
    return tuple(word for word in words if word.key != ":")
