"""`duplicate wording`: new words for what an accepted step already does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from saffron.language.model import Step
from saffron.language.wording import shape
from saffron.project.project import Project
from saffron.proof.candidate import Candidate
from saffron.review.diff.pairing import identity
from saffron.review.staleness.staleness import recording_state
from saffron.values.tokens import find_tokens
from saffron.wording.english import cues
from saffron_schema.proposal import FeatureEdit, Note
from saffron_schema.recording import RecordedStep

KIND = "duplicate wording"


@dataclass
class _Accepted:
    by_effect: dict[str, dict[str, Step]] = field(default_factory=lambda: defaultdict(dict))
    uses: Counter[str] = field(default_factory=Counter)
    """By the shape of the wording."""


_accepted: WeakKeyDictionary[Project, _Accepted] = WeakKeyDictionary()


def notes(candidate: Candidate) -> Iterator[Note]:
    for index, known in _duplicates(candidate):
        shared = ", ".join(f'"{word}"' for word in _shared(candidate.scenario.steps[index], known))
        yield candidate.advise(
            KIND,
            index,
            f"This step does exactly what `{known.wording}` does at {known.location}; they share {shared}. "
            "Use that wording, so that one recording seeds both.",
        )


def edits(candidate: Candidate) -> Iterator[FeatureEdit]:
    for index, known in _duplicates(candidate):
        step = candidate.scenario.steps[index]
        text = step.text.removesuffix(step.wording) + known.wording
        yield FeatureEdit(step=index, original=step.text, text=text, reason=f"{known.location} has this wording")


def _duplicates(candidate: Candidate) -> Iterator[tuple[int, Step]]:
    if candidate.mode == "heal":
        return
    accepted = _read(candidate.project)

    def rank(step: Step) -> tuple[int, str]:
        form = shape(step.wording)[0]
        return -accepted.uses[form], form

    # A proposal's wording is new when nothing accepted has it. Among accepted ones, the rarer gives way.
    is_accepted = candidate.recording is candidate.committed
    for index, (step, recorded) in enumerate(zip(candidate.scenario.steps, candidate.recording.steps, strict=True)):
        if recorded.read_as:
            continue  # the team's own wording, perhaps in another language
        if recorded.actions and (is_accepted or not accepted.uses[shape(step.wording)[0]]):
            same = accepted.by_effect.get(_effect(step, recorded), {}).values()
            if better := [known for known in same if rank(known) < rank(step) and _shared(step, known)]:
                yield index, min(better, key=rank)


def _read(project: Project) -> _Accepted:
    """Once for a project, as no run changes a committed recording."""
    if project not in _accepted:
        _accepted[project] = accepted = _Accepted()
        for scenario in project.scenarios():
            state = recording_state(project, scenario)
            if state.state == "valid" and state.recording:
                for step, recorded in zip(scenario.steps, state.recording.steps, strict=True):
                    accepted.uses[shape(step.wording)[0]] += 1
                    accepted.by_effect[_effect(step, recorded)].setdefault(step.wording, step)
    return _accepted[project]


def _effect(step: Step, recorded: RecordedStep) -> str:
    """Equal for steps whose words can be swapped: the same actions, from the same tokens and arguments."""
    tokens = sorted(token.text for token in find_tokens(step.wording))
    arguments = step.table is None, step.doc_string is None
    return repr((step.kind, recorded.kind, tokens, arguments, [*map(identity, recorded.actions)]))


def _shared(one: Step, other: Step) -> list[str]:
    """With no word in common, two steps mean different things that both happen to be a click on "OK"."""
    ours, theirs = (re.findall(r"\w+", step.wording.casefold()) for step in (one, other))
    return [word for word in dict.fromkeys(ours) if word in theirs and word not in cues.FILLERS]
