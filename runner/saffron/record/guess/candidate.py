"""One way to read a step on this page, and when one of them clearly leads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from saffron.locators.evidence import Node
from saffron.locators.matching import TIE, Match
from saffron.record.builtin.elements.targets import Use
from saffron.wording.loose.reading import Reading

_LEAST_SCORE = 0.55
_WELL = 0.8
"""An element that bears out every word so well goes before any that lacks one, however prominent."""


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    score: float = 1
    match: Match | None = None
    use: Use = "click"
    phrase: str = ""
    """What names the reading's element, up to the words that name `match`: `"Saw" in `."""
    is_doubtful: bool = False
    """It may be offered, and is never taken."""
    saying: str | None = None
    """A value of the step that tells `match` from its like."""
    is_there: bool = True
    """False for a region that lacks the expected text so far. Another may yet appear that has it."""

    def is_same(self, other: "Candidate") -> bool:
        one, two = self.reading.intent, other.reading.intent
        if type(one) is not type(two) or getattr(one, "value", None) != getattr(two, "value", None):
            return False
        if self.match is None or other.match is None:
            return self.phrase == other.phrase and self.match is other.match
        mine, theirs = self.match.node, other.match.node
        return mine.is_nested_with(theirs) or (mine.errand != "" and mine.errand == theirs.errand)


def distinct(candidates: Iterable[Candidate], most: int = 12) -> list[Candidate]:
    """The best first, and those that are doubtful last. A link and the text in it are one."""
    kept: list[Candidate] = []
    found = list(candidates)
    if any(one.match and one.match.is_whole and not one.is_doubtful and one.score > _WELL for one in found):
        found = [one if one.match is None or one.match.is_whole else replace(one, is_doubtful=True) for one in found]
    for one in sorted(found, key=lambda each: (each.is_doubtful, -round(each.score, 3))):
        if not any(one.is_same(other) for other in kept):
            kept.append(one)
        if len(kept) == most:
            break
    return kept


def tied(ranked: Sequence[Candidate]) -> list[Candidate]:
    """Those that share the lead."""
    sure = [one for one in ranked if not one.is_doubtful]
    return [one for one in sure if one.score > sure[0].score - TIE]


def clear_best(ranked: Sequence[Candidate]) -> Candidate | None:
    leading = tied(ranked)
    return leading[0] if len(leading) == 1 and leading[0].score >= _LEAST_SCORE else None


def prominence(node: Node) -> float:
    """Where a person looks first: at what has opened, at the form that they are in, and not at the margins."""
    flags = node.flags
    return 0.15 * ("front" in flags) + 0.08 * ("form" in flags) - 0.08 * ("margin" in flags and "front" not in flags)


def salience(node: Node) -> float:
    """Of two regions that are called alike: also the one with the focus, the table with headers, the main heading."""
    has_headers = node.role in ("table", "grid") and any(one.role == "columnheader" for one in node.descendants[:40])
    return prominence(node) + 0.08 * (has_headers or node.tag == "h1") + 0.07 * ("focus" in node.flags)
