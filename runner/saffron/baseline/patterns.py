"""Takes out of a path or a text all that is secret, or that would differ in the next execution."""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from saffron.printable import shortened
from saffron.values.secrets import Masker

ANY = "*"
_LONGEST_TEXT = 120
_FIXED_PART = re.compile(r"|v\d{1,2}|[A-Za-z_.$-]{1,40}")
_RANDOM_LETTERS = re.compile(
    r"[A-Z]{5}|[A-Z]{2}[a-z]|[a-z][A-Z]{2}|(?:[a-z][A-Z].*){4}|[A-Za-z]{20}|[^\W_aeiouyAEIOUY]{6}"
)
_VARYING_WORD = re.compile(r"\w+://\S+|[\w.-]*\d[\w.-]*")


class Patterns:
    def __init__(self, masker: Masker, varying: Iterable[str], entered: Iterable[str] = ()) -> None:
        """`varying` are the execution's own values. `entered` are what its steps typed, which an edit may change."""
        self._masker = masker
        self._varying = [value for value in (*masker.secrets.values(), *varying) if len(letters(value)) >= 3]
        self._entered = {_words(value) for value in entered if letters(value)}

    def path(self, url: str) -> str:
        path = urlsplit(url).path
        hidden = {  # a secret may span several parts
            at
            for start, end, _ in self._masker.find(path)
            for at in range(path.count("/", 0, start), path.count("/", 0, end) + 1)
        }
        parts = list(enumerate(path.split("/")))
        hidden |= {at for at, part in parts[2:] if _words(unquote(part)) in self._entered}  # `/admin` stays for "admin"
        return "/".join(part if at not in hidden and self.is_fixed_part(part) else ANY for at, part in parts)

    def text(self, text: str) -> str:
        text = " ".join(self._masker.mask(text).split())
        for value in self._varying:
            text = text.replace(value, ANY)
        return shortened(_VARYING_WORD.sub(ANY, text), _LONGEST_TEXT)

    def is_fixed_part(self, part: str) -> bool:
        return bool(_FIXED_PART.fullmatch(part)) and not _RANDOM_LETTERS.search(part) and self.is_fixed(unquote(part))

    def is_fixed(self, text: str) -> bool:
        return not any(letters(value) in letters(text) for value in self._varying) and self._masker.mask(text) == text

    def repeats_entry(self, text: str) -> bool:
        return any(value in _words(text) for value in self._entered)


def is_same_path(one: str, other: str) -> bool:
    ones, others = one.rstrip("/").split("/"), other.rstrip("/").split("/")
    return len(ones) == len(others) and all(
        ANY in pair or pair[0] == pair[1] for pair in zip(ones, others, strict=True)
    )


def letters(text: str) -> str:
    """`Blue Kayak` is in `blue-kayak` too."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", text)).casefold()


def _words(text: str) -> str:
    """With a space at each end, so that `in` finds whole words."""
    return re.sub(r"[\W_]+", " ", f" {text} ").casefold()
