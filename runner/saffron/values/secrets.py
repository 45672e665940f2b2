"""The registry of secrets. Every source adds to it, and whatever is written or shown passes through it."""

import base64
import binascii
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from saffron.values.credentials import Suspicion, credentials_in, is_plain
from saffron.values.spellings import Spelling, any_spelling, clue, encodings

T = TypeVar("T")

SHORTEST = 3
"""Masking anything shorter would garble the text, and give the value away by where it does."""
HIDDEN = "********"
"""Stands for a secret that has no token."""

_SHORTEST_INSIDE_WORDS = 8
_SHORTEST_IN_ANY_CASE = 9
_WORD_START = r"(?:(?<!\w)|(?<=%[0-9A-Fa-f]{2})|(?<=\\[nrt]))"
_OWN_TOKEN = r"\{(?:env|captured):\w+\}"
_BASIC = re.compile(r"(?<=Basic )[A-Za-z0-9+/]+=*")


class Masker:
    """A project has one, and each execution has its own, whose `parent` hears of all that it is told."""

    def __init__(self, variables: Mapping[str, str] | None = None, parent: "Masker | None" = None) -> None:
        self.secrets: dict[str, str] = parent.secrets if parent else {}
        """The `{env:}` variables, by name. They are the whole project's, as a page can show another scenario's."""
        self.hidden: dict[str, str] = {}
        """Every other secret, with its label. A trace is searched for its own execution's, and not the whole run's."""
        self._parent = parent
        self.add_variables(variables or {})

    def add_variables(self, variables: Mapping[str, str]) -> None:
        """The password in a variable's URL, or the token in its header, is a secret by itself too."""
        self.secrets |= {name: value for name, value in variables.items() if len(value.strip()) >= SHORTEST}

    def add(self, values: Iterable[str], label: str = HIDDEN) -> None:
        """A token takes the place of `HIDDEN` as a value's label, but not the reverse."""
        values = [value.strip() for value in values if len(value.strip()) >= SHORTEST]
        self.hidden |= {value: label for value in values if self.hidden.get(value, HIDDEN) == HIDDEN}
        if self._parent:
            self._parent.add(values, label)

    def hiding(self, texts: Iterable[str]) -> "Masker":
        """A copy that hides `texts` too. It is for common words, such as a wrong password, and for one output."""
        wider = Masker(self.secrets)
        wider.hidden = dict(self.hidden)
        wider.add(texts)
        return wider

    @property
    def labels(self) -> dict[str, str]:
        """Every secret, with the text that stands for it."""
        parts = {part: HIDDEN for value in self.secrets.values() for part in _parts(value)}
        tokens = {value.strip(): f"{{env:{name}}}" for name, value in sorted(self.secrets.items(), reverse=True)}
        return parts | self.hidden | tokens

    def mask(self, text: str) -> str:
        text = _BASIC.sub(self._mask_basic, text)
        pieces, position = [], 0
        for start, end, label in self.find(text):
            pieces += [text[position:start], label]
            position = end
        return "".join([*pieces, text[position:]])

    def mask_json(self, value: T) -> T:
        """Masks every string of a JSON value. Keys are structure, and stay."""
        return cast(T, self._mask_json(value)) if self.secrets or self.hidden else value

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and label of each secret in `text`."""
        if not self.secrets and not self.hidden:
            return
        lowered, variables = text.lower(), {value.strip() for value in self.secrets.values()}
        likely = [
            (value, label, spelling.pattern)
            for value, label in self.labels.items()
            for spelling in _spellings(value, is_variable=value in variables)
            if any(each in lowered for each in spelling.clues)
        ]
        if not likely:
            return
        likely.sort(key=lambda each: -len(each[0]))  # one secret may hold another
        # Tokens match as themselves, so that masking twice changes nothing even when a value is "env".
        labels = sorted({re.escape(label) for _, label, _ in likely})
        for match in re.finditer("|".join([_OWN_TOKEN, *labels, *(f"({each[2]})" for each in likely)]), text):
            if match.lastindex:
                yield match.start(), match.end(), likely[match.lastindex - 1][1]

    def _mask_basic(self, header: re.Match[str]) -> str:
        """A short password leaves too little of itself in Base64 to be found there."""
        try:
            decoded = base64.b64decode(header[0] + "==").decode(errors="replace")
        except binascii.Error:
            return header[0]
        return HIDDEN if any(self.find(decoded)) else header[0]

    def _mask_json(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._mask_json(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(self._mask_json(item) for item in value)
        return self.mask(value) if isinstance(value, str) else value


@lru_cache(maxsize=1024)
def _parts(variable: str) -> tuple[str, ...]:
    return tuple(part for part in credentials_in(variable, suspicion=Suspicion.SIGN_IN) if len(part) >= SHORTEST)


@lru_cache(maxsize=16384)
def _spellings(value: str, *, is_variable: bool) -> tuple[Spelling, ...]:
    """CSS can put a value in capitals. The password "password" must leave the label "Password" alone, though."""
    is_word = is_plain(value) and value in (value.lower(), value.upper(), value.title())
    flags = "" if is_word and len(value) < _SHORTEST_IN_ANY_CASE else "i"
    pattern = f"(?{flags}:{'|'.join(map(any_spelling, dict.fromkeys([value, value.upper()])))})"
    if not is_variable and (is_plain(value) or len(value) < _SHORTEST_INSIDE_WORDS):
        pattern = rf"{_WORD_START}{pattern}(?!\w)"
    return Spelling(pattern, (clue(value),)), *encodings(value)
