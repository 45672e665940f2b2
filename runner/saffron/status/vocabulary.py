"""The project's step wordings, and whether each has one recorded meaning."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from saffron.language.model import Location
from saffron.language.wording import BLANK, in_quotes, shape
from saffron.status.state import ScenarioState
from saffron.wording.english import cues
from saffron_schema.status import Use, Wording, WordingState

_ADVISORY = ("seen", "sets_off")
_NEARLY = 75


@dataclass(slots=True)
class Tally:
    first: Location
    uses: int = 0
    meanings: tuple[int, ...] = ()
    """Hashes of what its recordings do. Two are enough to know that they differ."""

    def add_meaning(self, meaning: int) -> None:
        if len(self.meanings) < 2 and meaning not in self.meanings:
            self.meanings += (meaning,)

    @property
    def status(self) -> WordingState:
        return "unrecorded" if not self.meanings else "recorded" if len(self.meanings) == 1 else "divergent"


def count(tallies: dict[str, Tally], state: ScenarioState) -> None:
    recording = state.committed.recording if state.committed.state == "valid" else None
    for index, step in enumerate(state.scenario.steps):
        if step.wording:
            tally = tallies.get(step.wording) or tallies.setdefault(step.wording, Tally(step.location))
            tally.uses += 1
            if recording and len(tally.meanings) < 2:
                tally.add_meaning(hash(_meaning(recording.steps[index].actions)))


def merged(parts: Iterable[dict[str, Tally]]) -> dict[str, Tally]:
    total: dict[str, Tally] = {}
    for part in parts:
        for text, tally in part.items():
            if known := total.get(text):
                known.uses += tally.uses
                for meaning in tally.meanings:
                    known.add_meaning(meaning)
            else:
                total[text] = replace(tally)
    return total


def wordings(tallies: dict[str, Tally]) -> list[Wording]:
    """The most used first."""
    return [
        Wording(
            text=text, status=tally.status, uses=tally.uses, first_use=Use(file=tally.first.file, line=tally.first.line)
        )
        for text, tally in sorted(tallies.items(), key=lambda entry: (-entry[1].uses, entry[0]))
    ]


def existing_wording(wording: str, tallies: dict[str, Tally]) -> str | None:
    """`wording`'s own values in the words of a recorded step that is nearly the same, unless its words are recorded."""
    from rapidfuzz import fuzz, process

    blanked, values = shape(wording)
    recorded = {shape(text)[0] for text, tally in tallies.items() if tally.meanings}
    alike = sorted(other for other in recorded if other.count(BLANK) == len(values))
    best = process.extractOne(blanked, alike, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=_NEARLY)
    if best is None or blanked in recorded or cues.NEGATION.findall(best[0]) != cues.NEGATION.findall(blanked):
        return None
    first, *rest = best[0].split(BLANK)
    return first + "".join(in_quotes(value) + words for value, words in zip(values, rest, strict=True))


def _meaning(value: Any) -> Hashable:
    # Much quicker than dumping the model, which matters with a hundred thousand steps.
    if type(value) is list:
        return tuple([_meaning(item) for item in value])
    if not hasattr(value, "__pydantic_extra__"):
        return repr(value)
    return tuple(
        [
            (key, item if type(item) is str else _meaning(item))
            for key, item in value.__dict__.items()
            if item is not None and key not in _ADVISORY
        ]
    )
