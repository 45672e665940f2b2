"""`capture differs`: in the proof, a capture read other text than the one that the recording was made with."""

import re
from collections.abc import Iterator, Mapping

from saffron.proof.candidate import Candidate
from saffron.proof.step_observer import StepObserver
from saffron.review.staleness.stale_values import spells
from saffron.values.operands import operands
from saffron_schema import actions as a
from saffron_schema.proposal import Note

KIND = "capture differs"


def notes(candidate: Candidate, observer: StepObserver) -> Iterator[Note]:
    steps = candidate.recording.steps
    for index in sorted(candidate.new_steps):
        for name in (action.save_as for action in steps[index].actions if isinstance(action, a.CaptureText)):
            first, second = candidate.values.captured.get(name), observer.captured.get(name)
            if not first or not second or _without(candidate.values.unique, first) == _without(observer.unique, second):
                continue
            later = [(at, action) for at in range(index, len(steps)) for action in steps[at].actions]
            typed = next((at for at, action in later if spells(action, first)), None)
            if typed is not None:
                line = candidate.scenario.steps[typed].location.line
                remedy = f"Line {line} holds the first as text: write {{captured:{name}}} there."
            elif _form(first) == _form(second) and any(_uses(action, name) for _, action in later):
                continue  # a new order number each time is what captures are for
            else:
                remedy = "If it should not vary, name the element more closely, or wait for it to be filled in."
            first, second = candidate.excerpt(first), candidate.excerpt(second)
            message = f'"{name}" read "{first}" while recording, and "{second}" in the proof. {remedy}'
            yield candidate.advise(KIND, index, message)


def _without(unique: Mapping[str, str], text: str) -> str:
    for name, value in unique.items():
        text = text.replace(value, name)
    return text


def _form(text: str) -> str:
    return re.sub(r"\S*\d\S*|\b[A-Z]{4,}\b", "#", text)


def _uses(action: a.Action, name: str) -> bool:
    if isinstance(action, a.ExpectDiffers | a.ExpectAmount):
        return name in (action.compare_to if isinstance(action, a.ExpectDiffers) else action.equals)
    return any(f"{{captured:{name}}}" in text for text, _ in operands(action))
