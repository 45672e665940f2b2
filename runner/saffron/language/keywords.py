"""The keywords of each dialect, and which of them a mistyped line was meant to start with."""

import re
from dataclasses import dataclass
from functools import cache

from gherkin.dialect import DIALECTS

from saffron.language.syntax import STEP_SET
from saffron.nearest import typos_between

# Real words that are one slip away from an English keyword, and that prose starts with.
_PROSE = frozenset(
    "the they them than thin ten hen when whet wren whey give gives giver liven riven driven role rules rude".split()  # noqa: SIM905
)
BULLET = re.compile(r"(?:[-•–]|\d+[.)])\s*")


@dataclass(frozen=True, slots=True)
class Keywords:
    steps: tuple[str, ...]
    """With the space after them, where the dialect has one."""
    conjunctions: tuple[str, ...]
    headers: tuple[str, ...]
    """Without their colon."""
    outlines: tuple[str, ...]

    def spelled(self, keyword: str) -> str | None:
        """A step's keyword as it stands in a file, with its space. None for any other word."""
        return next((word for word in (*self.steps, "* ") if word.strip() == keyword.strip()), None)


@dataclass(frozen=True, slots=True)
class KeywordTypo:
    written: str
    """The start of the line, up to the text after the keyword."""
    meant: str
    """What should stand there, with its space or colon."""

    @property
    def is_header(self) -> bool:
        return self.meant.rstrip().endswith(":")


@cache
def keywords(language: str) -> Keywords:
    spec = DIALECTS[language]
    conjunctions = (*spec["and"], *spec["but"])
    steps = (*spec["given"], *spec["when"], *spec["then"], *conjunctions)
    headers = (*spec["scenario"], *spec["scenarioOutline"], *spec["background"], *spec["examples"], *spec["rule"])
    return Keywords(
        tuple(word for word in dict.fromkeys(steps) if word != "* "),
        conjunctions,
        (*headers, *spec["feature"]),
        tuple(word for word in spec["scenarioOutline"] if word not in spec["scenario"]),
    )


def usual_keyword(language: str, kind: str) -> str:
    """For `given`, `when`, `then` or `and`. With the space after it, where the dialect has one."""
    return str(next(word for word in DIALECTS[language][kind] if word != "* "))  # type: ignore[literal-required]


def keyword_typo(text: str, language: str, *, sets: bool) -> KeywordTypo | None:
    """The keyword that `text`, a trimmed line, nearly starts with."""
    known = keywords(language)
    bullet = BULLET.match(text)
    start = bullet.end() if bullet else 0
    found: list[tuple[int, KeywordTypo]] = []
    for meant in (
        *known.steps,
        *(f"{header}: " for header in known.headers),
        *((f"{STEP_SET} ", f"{STEP_SET}: ") if sets else ()),
    ):
        if (fit := _fit(text[start : start + 200], meant)) and not (bullet and fit[0] > 1):
            found.append((fit[0] - 4 * len(meant.rstrip(": ")), KeywordTypo(text[: start + fit[1]], meant)))
    # The longest keyword wins, so that `Scenario Outlin:` is not read as `Scenario` without its colon.
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _fit(text: str, meant: str) -> tuple[int, int] | None:
    """How far the start of `text` is from a keyword, and how long that start is."""
    keyword = meant.rstrip(": ")
    header = meant.endswith(": ")
    words = re.match(rf"((?:[^\s:：]+\s+){{{keyword.count(' ')}}}[^\s:：]+)\s*([:：]?)\s*", text)
    if words is None:
        return None
    written, colon = words[1], bool(words[2])
    typos = typos_between(written.casefold(), keyword.casefold())
    if typos == 0:
        return int(colon != header), words.end()
    if text.startswith(keyword) and not header and re.match(r'[A-Z"]|\W?\s', text[len(keyword) :]):
        return 2, len(keyword) + len(re.findall(r"^[,;.]?\s*", text[len(keyword) :])[0])
    swapped = sorted(written.casefold()) == sorted(keyword.casefold())
    allowed = 2 if len(keyword) >= 8 else 1 if len(keyword) >= 4 or swapped else 0
    if typos > allowed or written.casefold() in _PROSE or (header and not colon):
        return None
    return 4 * typos + int(colon != header), words.end()
