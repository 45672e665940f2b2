"""What tokens stand for during one execution of a scenario."""

import copy
import json
import secrets
import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Protocol

from pydantic import JsonValue

from saffron.errors import SaffronError
from saffron.language.model import Step
from saffron.values.dates import parse_date_token, write_date
from saffron.values.parameters import parameters, texts_of
from saffron.values.tokens import Token, TokenError, find_tokens, only_token, split

MAX_DEPTH = 10
MAX_LENGTH = 20_000_000
_Trail = tuple[str, ...]
"""The tokens that led to the one being resolved."""


class DataSource(Protocol):
    def lookup(self, reference: str) -> JsonValue: ...


class Values:
    """One execution: one clock, one row, one set of `{unique:}` values."""

    def __init__(
        self,
        steps: Sequence[Step],
        row: Mapping[str, str],
        data: DataSource,
        env: Mapping[str, str],
        *,
        now: datetime,
        locale: str,
    ) -> None:
        self.steps = steps
        self.row = row
        self.now = now
        self.locale = locale
        self.captured: dict[str, str] = {}
        self.unique: dict[str, str] = {}
        """The values made so far, by what follows `unique:`."""
        self.data = data
        self._env = env
        self._looked_up: dict[str, JsonValue] = {}

    def at(self, now: datetime) -> "Values":
        """The same execution on another clock."""
        moved = copy.copy(self)
        moved.now = now
        return moved

    def revise(self, steps: Sequence[Step]) -> None:
        """The same execution with other steps. What was made up or captured so far stays."""
        self.steps = steps
        for name, member in vars(Values).items():
            if isinstance(member, cached_property):
                vars(self).pop(name, None)

    def resolve(self, text: str, step: int) -> str:
        return self._expand(text, step, (), {}) if "{" in text or "<" in text else text

    def resolve_json(self, value: JsonValue, step: int) -> JsonValue:
        """Resolves every string. One that is just a `{data:}` token keeps the data's own type."""
        return self._expand_json(value, step, (), {})

    def resolve_list(self, token: str, step: int) -> list[str]:
        items = self.resolve_json(token.strip(), step)
        if not isinstance(items, list) or not all(map(is_scalar, items)):
            raise TokenError(f"{token} is not a list of texts or numbers")
        texts = [scalar_text(item) for item in items]
        if not texts or not all(text.strip() for text in texts):
            raise TokenError(f"{token} {'has an empty entry' if texts else 'is empty'}, which any page would satisfy")
        return texts

    def source(self, token: Token, step: int) -> str | None:
        """The cell, doc string or data text that `token` stands for, with its own tokens still in it."""
        if token.kind == "data":
            value = self.lookup(token, step)
            return value if isinstance(value, str) else None
        if token.text[0] == "<" and token.text[1:-1] in self.row:
            return self.row[token.text[1:-1]]
        return self._parameter(token, step) if token.kind in ("table", "docstring") else None

    def lookup(self, token: Token, step: int) -> JsonValue:
        """A `{data:}` token's value as its file has it."""
        return self._lookup(self.resolve(token.name, step))

    def data_used(self) -> dict[str, JsonValue]:
        """Each scalar that the steps name or that was resolved so far. Tokens inside a value stay tokens."""
        self.missing()
        used = {reference: value for reference, value in sorted(self._looked_up.items()) if is_scalar(value)}
        return {name: value.text if isinstance(value, WrittenNumber) else value for name, value in used.items()}

    def data_by_step(self) -> list[dict[str, JsonValue]]:
        """`data_used`, with each value at the steps that name it, or else at the first."""
        used = self.data_used()
        named = {(index, self._name(token, index)) for index, token in self.named if token.kind == "data"}
        named |= {(0, reference) for reference in used.keys() - {reference for _, reference in named}}
        return [{key: used[key] for key in used if (index, key) in named} for index in range(len(self.steps))]

    def missing(self) -> list[tuple[int, str, str]]:
        """The step, text and fault of each token that will have no value."""
        found = []
        for index, token in self.named:
            try:
                if token.kind != "captured":
                    self._value(token, index, (), {}, uncaptured="")
            except _FaultError as error:
                found.append((index, error.token, error.message))
        return list(dict.fromkeys(found))

    @cached_property
    def named(self) -> list[tuple[int, Token]]:
        """Each token that a step names, itself or through a cell or a data value, with the step's index."""
        found = []
        for index, step in enumerate(self.steps):
            waiting, done = [token for text in texts_of(step) for token in find_tokens(text)], set()
            for token in waiting:
                if token.text not in done and (token.kind != "column" or token.name in self.row):
                    done.add(token.text)
                    found.append((index, token))
                    waiting += [inner for text in self._texts_behind(token, index) for inner in find_tokens(text)]
        return found

    @cached_property
    def env_names(self) -> frozenset[str]:
        """The variables that this scenario names: the only ones that its recording may read."""
        tokens = [*self.named, *((0, token) for cell in self.row.values() for token in find_tokens(cell))]
        return frozenset(self._name(token, index) for index, token in tokens if token.kind == "env")

    def may_read(self, name: str) -> bool:
        named_by_data = getattr(self.data, "env_names", None)
        return name in self.env_names or (named_by_data is not None and name in named_by_data())

    def secrets(self) -> dict[str, str]:
        """The variables that this execution may have put into the page."""
        through_data = {
            token.name
            for text in _strings(list(self._looked_up.values()))
            for token in find_tokens(text)
            if token.kind == "env"
        }
        return {name: self._env[name] for name in sorted(self.env_names | through_data) if self._env.get(name)}

    @cached_property
    def step_parameters(self) -> list[dict[str, str]]:
        return [parameters(step) for step in self.steps]

    def _name(self, token: Token, step: int) -> str:
        try:
            return self.resolve(token.name, step)
        except TokenError:
            return token.name

    def _texts_behind(self, token: Token, step: int) -> list[str]:
        try:
            behind = self.lookup(token, step) if token.kind == "data" else self.source(token, step)
        except TokenError:
            behind = None  # `missing` reports it
        return [token.name, *_strings(behind)]

    def _expand(self, text: str, step: int, trail: _Trail, known: dict[str, str], uncaptured: str | None = None) -> str:
        pieces, length = [], 0
        for part in split(text):
            if isinstance(part, Token) and part.text not in known:
                known[part.text] = self._value(part, step, trail, known, uncaptured)
            pieces.append(part if isinstance(part, str) else known[part.text])
            length += len(pieces[-1])
            if length > MAX_LENGTH:
                raise TokenError(f"{trail[0] if trail else 'a value'} grows past the limit of 20 MB")
        return "".join(pieces)

    def _expand_json(self, value: JsonValue, step: int, trail: _Trail, known: dict[str, str]) -> JsonValue:
        def expand(text: str) -> JsonValue:
            token = only_token(text)
            if token and token.kind == "data":
                return self._expand_json(self.lookup(token, step), step, _follow(trail, token), known)
            return self._expand(text, step, trail, known)

        return map_strings(value, expand)

    def _value(
        self, token: Token, step: int, trail: _Trail, known: dict[str, str], uncaptured: str | None = None
    ) -> str:
        def expand(text: str) -> str:
            return self._expand(text, step, _follow(trail, token), known, uncaptured)

        try:
            if token.text[0] == "<":
                source = self.source(token, step)
                return token.text if source is None else expand(source)
            name = expand(token.name) if "<" in token.name else token.name
            if token.kind == "data":
                value = self._lookup(name)
                return expand(value) if isinstance(value, str) else scalar_text(map_strings(value, expand))
            if token.kind == "captured" and uncaptured is not None:
                return uncaptured
            return self._final(token, name)
        except _FaultError:
            raise
        except TokenError as error:
            raise _FaultError(token.text, error) from None

    def _final(self, token: Token, name: str) -> str:
        """Values that are never searched for more tokens: secrets, page text, and what Saffron makes up."""
        if token.kind == "env":
            if not self._env.get(name):
                state = "is empty" if name in self._env else "is not set"
                raise TokenError(f"the variable {name} {state}", f"Set it in the environment, or add {name}=… to .env.")
            return self._env[name]
        if token.kind == "captured":
            if name not in self.captured:
                so_far = f" (captured so far: {', '.join(self.captured)})" if self.captured else ""
                raise TokenError(f'no earlier step captured "{name}"{so_far}')
            return self.captured[name]
        if token.kind == "unique":
            return self.unique.get(name) or self.unique.setdefault(name, _make_unique(name))
        if token.kind == "date":
            return write_date(parse_date_token(name), self.now.date(), self.locale)
        return "\\"

    def _lookup(self, reference: str) -> JsonValue:
        if reference not in self._looked_up:
            try:
                self._looked_up[reference] = self.data.lookup(reference)
            except SaffronError as error:
                raise _FaultError(f"{{data:{reference}}}", error) from None
        return self._looked_up[reference]

    def _parameter(self, token: Token, step: int) -> str:
        if step < len(self.steps) and token.text in self.step_parameters[step]:
            return self.step_parameters[step][token.text]
        claims = {own[token.text] for own in self.step_parameters if token.text in own}
        if len(claims) == 1:
            return claims.pop()
        what = "a doc string" if token.kind == "docstring" else f'the table key "{token.name}"'
        if claims:
            raise TokenError(f"several steps have {what}, with different values, so only those steps can use it")
        raise TokenError(f"no step of this scenario has {what}")


class _FaultError(TokenError):
    """Names the innermost token, which is the one to mend."""

    def __init__(self, token: str, cause: SaffronError) -> None:
        super().__init__(cause.message if token in cause.message else f"{token}: {cause.message}", cause.hint)
        self.token = token


class WrittenNumber(float):
    """A data file's number that a float would spell another way, such as 19.90. It is typed as it is written."""

    text: str


def as_written(text: str) -> float:
    if repr(float(text)) == text:
        return float(text)
    number = WrittenNumber(text)
    number.text = text
    return number


def is_scalar(value: JsonValue) -> bool:
    return isinstance(value, str | int | float)


def scalar_text(value: JsonValue) -> str:
    if isinstance(value, WrittenNumber):
        return value.text
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def map_strings(value: JsonValue, change: Callable[[str], JsonValue]) -> JsonValue:
    if isinstance(value, dict):
        return {key: map_strings(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [map_strings(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def leaves(value: JsonValue) -> Iterator[JsonValue]:
    """The texts, numbers and booleans in a JSON value."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif value is not None:
        yield value


def _strings(value: JsonValue) -> list[str]:
    return [leaf for leaf in leaves(value) if isinstance(leaf, str)]


def _follow(trail: _Trail, token: Token) -> _Trail:
    if token.text in trail:
        cycle = " -> ".join([*trail[trail.index(token.text) :], token.text])
        raise TokenError(f"these tokens form a cycle: {cycle}")
    if len(trail) >= MAX_DEPTH:
        raise TokenError(f"tokens are nested past the limit of {MAX_DEPTH} deep, starting at {trail[0]}")
    return (*trail, token.text)


def _make_unique(name: str) -> str:
    # The first character is a letter, or a digit other than 0, so that the value survives a name or number field.
    _, colon, style = name.partition(":")
    if colon and style != "digits":
        raise TokenError(f'"{style}" is not a kind of unique value', "Write {unique:name} or {unique:name:digits}.")
    if colon:
        return str(10**8 + secrets.randbelow(9 * 10**8))
    rest = (secrets.choice(string.ascii_lowercase + string.digits) for _ in range(8))
    # A baseline leaves out words that have a digit.
    return secrets.choice(string.ascii_lowercase) + secrets.choice(string.digits) + "".join(rest)
