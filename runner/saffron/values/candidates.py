"""The values that a literal in one step's recording might have come from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from saffron.values.parameters import table_keys, texts_of
from saffron.values.scope import Values, is_scalar
from saffron.values.tokens import Token, TokenError, find_tokens, only_token, split
from saffron.wording.english import cues

Origin = Literal["text", "cell", "date", "elsewhere", "other date", "generated", "secret"]
"""Closest first: the step's text, its table or doc string, a day that it speaks of, another step or the row,
any other day near today, `{unique:}`, `{env:}`."""

_QUOTED = re.compile(r'"([^"]*)"|“([^”]*)”|„([^“”]*)[“”]|«\s*(.*?)\s*»|(?<!\w)[\'‘](.*?)[\'’](?!\w)|`([^`]*)`')


@dataclass(frozen=True, slots=True)
class Source:
    template: str
    """A token, or a step's quoted text with tokens in it."""
    value: str
    origin: Origin
    whole_only: bool = False

    @property
    def key_words(self) -> set[str]:
        return {word for token in find_tokens(self.template) for word in words(token.name or "doc string")}

    @property
    def is_weak(self) -> bool:
        """Whether the value is so common that meeting it again proves nothing."""
        value = self.value.strip()
        if value.isdecimal():
            return len(value) < 4
        return (
            len(value) < 3
            or (len(value) < 8 and not any(map(str.isalpha, value)))
            or value.lower() in cues.COMMON_VALUES
        )


def words(text: str) -> set[str]:
    """`firstName`, `first_name` and `First name *` all give the same two."""
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()))


def quoted(text: str) -> list[str]:
    return [match[match.lastindex or 0] for match in _QUOTED.finditer(text)]


def own_words(values: Values, step: int) -> str:
    """What the step spells itself: its text without tokens, and its table's keys."""
    this = values.steps[step]
    plain = [part for part in split(this.text) if isinstance(part, str)]
    return "\n".join([*plain, *table_keys(this.table)])


def own_literals(values: Values, step: int) -> list[str]:
    """What the step quotes with no token in it, and its table's keys."""
    this = values.steps[step]
    texts = [text for text in quoted(this.text) if not _tokens(values, text)]
    return [text for text in [*texts, *table_keys(this.table)] if text.strip()]


def candidates(values: Values, step: int) -> list[Source]:
    """Closest first. A token with no value here, such as an ambiguous key, is left out."""
    found: dict[str, Source] = {}
    for template, origin in _templates(values, step):
        token = only_token(template)
        try:
            if template not in found and (not token or token.kind != "data" or is_scalar(values.lookup(token, step))):
                found[template] = Source(template, values.resolve(template, step), origin)
        except TokenError:
            continue
    return list(found.values())


def _templates(values: Values, step: int) -> Iterator[tuple[str, Origin]]:
    this = values.steps[step]
    for text in [*quoted(this.text), *(token.text for token in _tokens(values, this.text))]:
        if _tokens(values, text):
            yield text, "text"
    yield from ((cell, "cell") for cell in values.step_parameters[step] if only_token(cell))
    for text in texts_of(this):
        yield from ((token.text, "cell") for token in _tokens(values, text))
    # A step that repeats a cell follows the cell, whatever token the cell holds today.
    for others in values.step_parameters:
        yield from ((cell, "elsewhere") for cell in others if only_token(cell))
    yield from ((f"<{column}>", "elsewhere") for column in values.row if only_token(f"<{column}>"))
    yield from ((token.text, "elsewhere") for _, token in values.named if token.kind == "data")
    yield from ((f"{{unique:{name}}}", "generated") for name in list(values.unique))
    yield from ((f"{{captured:{name}}}", "elsewhere") for name in values.captured if only_token(f"{{captured:{name}}}"))


def _tokens(values: Values, text: str) -> list[Token]:
    return [
        token
        for token in find_tokens(text)
        if token.kind != "backslash" and (token.kind != "column" or token.name in values.row)
    ]
