"""Text from pages, proposals and feature files stays text in Markdown, and secrets stay out of it."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from saffron.printable import printable
from saffron.values.secrets import Masker

# Besides markup, this breaks up what a renderer would turn into a link by itself.
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$#]|(?<=\w)@|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.I)
_LONGEST_PARAGRAPH = 2000
_LONGEST_BLOCK = 20_000


class Markdown:
    """Only a `label` is taken as it is, so labels are always our own words."""

    def __init__(self, masker: Masker) -> None:
        self.masker = masker
        self.parts: list[str] = []

    def say(self, text: str, label: str = "") -> None:
        self.parts.append(f"{f'**{label}**' if label else ''} {self._escaped(text)}".strip())

    def items(self, texts: Iterable[str]) -> None:
        if lines := [f"- {self._escaped(text)}" for text in texts]:
            self.parts.append("\n".join(lines))

    def block(self, lines: Iterable[str], language: str = "text") -> None:
        body = self._body(lines)
        fence = "`" * max(3, max(map(len, re.findall("`+", body)), default=0) + 1)
        self.parts.append(f"{fence}{language}\n{body}\n{fence}")

    def pictures(self, files: Mapping[str, Path]) -> None:
        """Side by side, each under its label, which opens it."""
        uris = {label: file.as_uri() for label, file in files.items()}
        heads, images = ([f"{mark}[{label}]({uri})" for label, uri in uris.items()] for mark in ("", "!"))
        if uris:
            self.parts.append("\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(uris), images)))

    def __str__(self) -> str:
        return "\n\n".join(self.parts)

    def _escaped(self, text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", self._paragraph(text))

    def _paragraph(self, text: str) -> str:
        return _cut(" ".join(printable(self.masker.mask(text)).split()), _LONGEST_PARAGRAPH)

    def _body(self, lines: Iterable[str]) -> str:
        return _cut(printable(self.masker.mask("\n".join(lines))), _LONGEST_BLOCK)


class PlainText(Markdown):
    """For a client that shows no Markdown."""

    def say(self, text: str, label: str = "") -> None:
        self.parts.append(f"{label} {self._escaped(text)}".strip())

    def block(self, lines: Iterable[str], language: str = "text") -> None:
        self.parts.append(self._body(lines))

    def pictures(self, files: Mapping[str, Path]) -> None:
        self.block(f"{label}: {file}" for label, file in files.items())

    def _escaped(self, text: str) -> str:
        return self._paragraph(text)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def without_links(message: str) -> str:
    """VS Code turns `[words](address)` in a notification into a link, which can run a command."""
    return printable(message).replace("](", "] (")
