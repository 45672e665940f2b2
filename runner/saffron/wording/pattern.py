"""The notation that the grammar is written in, and its matcher.

    click~ [on] {element}        `~` allows any form of the verb; brackets are optional
    (log|sign) in                alternatives
    {to:element}                 a slot: its name, and its type when that differs. The name `_` keeps no value
    $should                      a phrase that is defined once

A pattern matches all of the words or none: that is how no word of a step is ever skipped.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from saffron.wording.english.forms import verb_forms
from saffron.wording.words import Words

Slots = dict[str, object]
SlotReader = Callable[[Words], object | None]
Terms = Mapping[str, str | SlotReader]
"""What patterns may use, written as they write it: the source of each `$phrase`, and the reader of each `{slot}`."""
_Matcher = Callable[[Words, int, Slots], Iterator[tuple[int, Slots]]]


@dataclass(frozen=True)
class Pattern:
    source: str
    terms: Terms

    def matches(self, words: Words) -> Iterator[Slots]:
        """Every way in which the pattern covers `words`. Optional parts are greedy, and slots are not."""
        return (slots for end, slots in self._matcher(words, 0, {}) if end == len(words))

    @property
    def expanded(self) -> str:
        """The source, with its phrases written out."""
        source = self.source
        while "$" in source:
            source = re.sub(r"\$\w+", lambda name: f"({self.terms[name[0]]})", source)
        return source

    @cached_property
    def _matcher(self) -> _Matcher:
        return self._alternatives(iter(re.findall(r"[()\[\]|]|[^\s()\[\]|]+", self.expanded)))

    def _alternatives(self, parts: Iterator[str]) -> _Matcher:
        options: list[list[_Matcher]] = [[]]
        for part in parts:
            if part in ")]":
                break
            if part == "|":
                options.append([])
            elif part in "([":
                group = self._alternatives(parts)
                options[-1].append(group if part == "(" else _any_of([group, _sequence([])]))
            elif part.startswith("{"):
                name, _, sort = part.strip("{}").partition(":")
                options[-1].append(_slot(name, cast(SlotReader, self.terms[f"{{{sort or name}}}"])))
            else:
                options[-1].append(_word(verb_forms(part[:-1]) if part.endswith("~") else {part}))
        return _any_of([_sequence(option) for option in options])


def _word(forms: set[str]) -> _Matcher:
    def match(words: Words, at: int, slots: Slots) -> Iterator[tuple[int, Slots]]:
        if at < len(words) and words[at].key in forms:
            yield at + 1, slots

    return match


def _slot(name: str, read: SlotReader) -> _Matcher:
    def match(words: Words, at: int, slots: Slots) -> Iterator[tuple[int, Slots]]:
        if name in slots:  # a second value would push out the first, which is a word lost
            return
        for end in range(at + 1, len(words) + 1):
            if (value := read(words[at:end])) is not None:
                yield end, slots if name == "_" else {**slots, name: value}

    return match


def _any_of(options: list[_Matcher]) -> _Matcher:
    def match(words: Words, at: int, slots: Slots) -> Iterator[tuple[int, Slots]]:
        for option in options:
            yield from option(words, at, slots)

    return options[0] if len(options) == 1 else match


def _sequence(parts: list[_Matcher]) -> _Matcher:
    if not parts:
        return lambda words, at, slots: iter([(at, slots)])
    if len(parts) == 1:
        return parts[0]
    first, rest = parts[0], _sequence(parts[1:])

    def match(words: Words, at: int, slots: Slots) -> Iterator[tuple[int, Slots]]:
        for after, filled in first(words, at, slots):
            yield from rest(words, after, filled)

    return match
