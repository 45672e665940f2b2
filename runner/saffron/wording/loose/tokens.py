"""Splits a step in any language into its values and its words, each word with its meaning in the glossary."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from saffron.language.wording import quoted_values
from saffron.wording.denials import denials_in
from saffron.wording.english.terms import is_known_phrase
from saffron.wording.loose.glossary import ACTIONS, CHECKS, Glossary, glossary_for
from saffron.wording.words import TOKEN

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['+.-][\p{L}\p{N}]+)*|[,>→»▸+×]")
_ENDING = regex.compile(r"\p{Script=Hiragana}+")
"""What Japanese adds to a word."""
_MARKS = {",": "and", ">": "path", "→": "path", "»": "path", "▸": "path"}


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    meaning: str = ""
    """From the glossary, or else `value`, `number`, `path` or `not`. Empty for any other word."""
    start: int = 0


@dataclass(frozen=True)
class Sentence:
    tokens: tuple[Token, ...]
    language: str
    denials: int

    @property
    def meanings(self) -> list[str]:
        return [token.meaning for token in self.tokens]

    @property
    def without_fillers(self) -> list[Token]:
        return [token for token in self.tokens if token.meaning not in ("filler", "me")]

    def has_word(self, *words: str) -> bool:
        return any(token.text.lower() in words for token in self.tokens)


def tokenized(wording: str, glossary: Glossary | None = None) -> Sentence:
    values = [(one.start, one.end, one.value) for one in quoted_values(wording)]
    bare = wording.replace("’", "'")
    for start, end, _ in values:
        bare = _blanked(bare, start, end)
    for token in TOKEN.finditer(bare):
        values.append((*token.span(), token[0]))
        bare = _blanked(bare, *token.span())
    glossary = glossary or glossary_for(bare)
    denials = [word for word in denials_in(bare, glossary.code) if word.lower() not in ("ne", "n")]
    tokens = [Token(value, "value", start) for start, _, value in values] + list(_words(bare, glossary, denials))
    tokens.sort(key=lambda token: token.start)
    if glossary.code == "en":
        tokens = list(_with_adjectives_settled(tokens))
    if glossary.code in ("es", "pt"):
        tokens = list(_with_no_settled(tokens))
        denials = [token.text for token in tokens if token.meaning == "not"]
    return Sentence(tuple(_with_phrases_joined(tokens)), glossary.code, len(denials))


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "\0" * (end - start) + text[end:]


def _words(bare: str, glossary: Glossary, denials: list[str]) -> Iterator[Token]:
    for found in glossary.pattern.finditer(bare):
        yield Token(found[0], glossary.meaning_of(found), found.start())
        bare = _blanked(bare, *found.span())
    for word in _WORD.finditer(bare):
        text = word[0]
        if text in denials or (not glossary.has_spaces and any(denial in text for denial in denials)):
            yield Token(text, "not", word.start())
        elif not _ENDING.fullmatch(text):
            yield Token(text, "number" if text.isdecimal() else _MARKS.get(text, ""), word.start())


def _with_adjectives_settled(tokens: list[Token]) -> Iterator[Token]:
    """`the closed tickets` and `in deleted items` name a place, and do not say that anything has gone."""
    for before, token in pairwise([Token(""), *tokens]):
        is_adjective = token.meaning == "gone" and before.meaning in ("the", "in", "to", "near", "number")
        yield replace(token, meaning="") if is_adjective else token


def _with_no_settled(tokens: list[Token]) -> Iterator[Token]:
    """Spanish and Portuguese share so many words that only a verb after "no" tells "not" from "in the"."""
    for token, following in zip(tokens, [*tokens[1:], Token("")], strict=True):
        is_no = token.text.lower() == "no" and token.meaning != "value"
        is_denial = following.meaning in (*CHECKS, *ACTIONS, "filler", "me")
        yield replace(token, meaning="not" if is_denial else "in") if is_no else token


def _with_phrases_joined(tokens: list[Token]) -> Iterator[Token]:
    """The "in" of "sign in" leads to no scope."""
    at = 0
    while at < len(tokens):
        first, *rest = tokens[at : at + 2]
        phrase = " ".join(token.text for token in (first, *rest))
        is_phrase = (
            not first.meaning and any(one.meaning in ("in", "filler") for one in rest) and is_known_phrase(phrase)
        )
        yield Token(phrase, "", first.start) if is_phrase else first
        at += 1 + is_phrase
