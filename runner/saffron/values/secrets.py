"""Replaces secrets with their `{env:}` tokens in whatever is written or shown."""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

from saffron.values.spellings import any_spelling

T = TypeVar("T")

SHORTEST = 3
"""Masking anything shorter would garble the text, and give the value away by where it does."""
HIDDEN = "********"
ADDRESS_PASSWORD = re.compile(
    r"(?P<before>://(?:\{env:[^{}]*\}|[^\s/:{])*:)(?!\{env:[^{}]*\}@)(?P<password>[^\s/]+)(?=@)"
)


class Masker:
    def __init__(self, secrets: Mapping[str, str], *, addresses: bool = False) -> None:
        """With `addresses`, the password of `https://user:password@host` is hidden too, though it has no token."""
        self._addresses = addresses
        self._hidden: re.Pattern[str] | None = None
        self.secrets = {name: value for name, value in secrets.items() if len(value.strip()) >= SHORTEST}
        # The longest goes first, in case one secret holds another.
        self._names = sorted(self.secrets, key=lambda name: (-len(self.secrets[name]), name))

    def hiding(self, texts: Iterable[str]) -> "Masker":
        """One that hides `texts` too, which have no token. Inside a longer word or number they stay."""
        long_enough = sorted({text.strip() for text in texts if len(text.strip()) >= SHORTEST}, key=len, reverse=True)
        if not long_enough:
            return self
        wider = copy.copy(self)
        wider._hidden = re.compile(rf"(?<!\w)(?<!{{env:)(?:{'|'.join(map(any_spelling, long_enough))})(?!\w)")
        return wider

    def mask(self, text: str) -> str:
        text = self._pattern.sub(self._token, text) if self.secrets else text
        text = self._hidden.sub(HIDDEN, text) if self._hidden else text
        return ADDRESS_PASSWORD.sub(rf"\g<before>{HIDDEN}", text) if self._addresses else text

    def mask_json(self, value: T) -> T:
        """Masks every string of a JSON value. Keys are structure, and stay."""
        return cast(T, self._mask_json(value)) if self.secrets or self._addresses or self._hidden else value

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and token of each secret in `text`."""
        for match in self._pattern.finditer(text) if self.secrets else ():
            if match.lastindex:
                yield match.start(), match.end(), self._token(match)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        # Tokens match as themselves, so that masking twice changes nothing even when a value is "env".
        tokens = [re.escape(f"{{env:{name}}}") for name in self._names]
        return re.compile(
            "|".join([*tokens, *(f"({any_spelling(self.secrets[name].strip())})" for name in self._names)])
        )

    def _token(self, match: re.Match[str]) -> str:
        return f"{{env:{self._names[match.lastindex - 1]}}}" if match.lastindex else match[0]

    def _mask_json(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._mask_json(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(self._mask_json(item) for item in value)
        return self.mask(value) if isinstance(value, str) else value
