"""The notes on what a proof's replay showed. They may explain a proof that failed."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from saffron.describe.target import describe_target
from saffron.language.wording import shape
from saffron.proof.candidate import Candidate
from saffron.proof.check_groups import does_something
from saffron.proof.step_observer import StepObserver
from saffron.review.staleness.stale_values import spells
from saffron.values.operands import operands
from saffron.wording.english import cues
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.proposal import Note

_PIECES = 4


def notes(candidate: Candidate, observer: StepObserver) -> list[Note]:
    checks = (_unfinished_writes, _broad_checks, _differing_captures)
    return [note for check in checks for note in check(candidate, observer)]


def _unfinished_writes(candidate: Candidate, observer: StepObserver) -> Iterator[Note]:
    """`write not finished`: the page moved on before the app had answered a write."""
    said = set()
    for step, write in observer.writes:
        if write.left_at is None:
            continue
        # One that was answered in the nick of time is the same race, won.
        sender, mover, cut_off = _sender(candidate, step), write.left_at, write.status is None
        path = urlsplit(write.url).path
        if (sender, path, cut_off) in said or candidate.new_steps.isdisjoint(range(sender, mover + 1)):
            continue
        said.add((sender, path, cut_off))
        if mover > sender:
            cause = f"line {candidate.scenario.steps[mover].location.line} left the page"
            remedy = f'After this step, check what the write shows, or add `And I wait for the response from "{path}"`'
        else:
            cause = "its page went away"
            remedy = "Have the app wait for the answer before it moves on"
        yield (candidate.hold if cut_off else candidate.advise)(
            "write not finished",
            sender,
            f"{write.method} {path} had no answer yet when {cause}, so what follows may not find it saved. "
            f"{remedy}. If nothing reads what it saves, list it under backgroundRequests.",
        )


def _sender(candidate: Candidate, step: int) -> int:
    """The browser may report a request only once the next step has begun."""
    steps = candidate.recording.steps
    leaves = all(does(action, Effect.LOADS | Effect.SWITCHES) for action in steps[step].actions)
    earlier = (index for index in reversed(range(step)) if any(map(does_something, steps[index].actions)))
    return next(earlier, step) if leaves else step


def _broad_checks(candidate: Candidate, observer: StepObserver) -> Iterator[Note]:
    """`broad check`: a text check that any part of a whole card can satisfy."""
    for (index, position), result in observer.after.items():
        check = candidate.recording.steps[index].actions[position]
        if not isinstance(check, a.ExpectContent) or check.action != "expectText" or check.match in ("exact", "regex"):
            continue
        if index not in candidate.new_steps or cues.ASKS_FOR_AN_AREA.search(
            shape(candidate.scenario.steps[index].wording)[0]
        ):
            continue
        if len(result.placements) != 1 or result.readings[0].tag in ("body", "main", "html"):
            continue
        pieces, text = result.placements[0].pieces, result.readings[0].content
        if pieces >= _PIECES and len(text) > 3 * len(candidate.resolved(check.value, index)):
            yield candidate.advise(
                "broad check",
                index,
                f'"{check.value}" may stand anywhere in {describe_target(check.target)}, which holds {pieces} '
                "pieces of text. Name the field or line that should show it.",
            )


def _differing_captures(candidate: Candidate, observer: StepObserver) -> Iterator[Note]:
    """`capture differs`: in the proof, a capture read other text than the one that the recording was made with."""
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
            yield candidate.advise("capture differs", index, message)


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
