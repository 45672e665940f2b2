"""One look at the page, and looking again until what a step names is there."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from saffron.locators.element_state import Found, Reading
from saffron.locators.query import Purpose
from saffron.record.builtin.declined import Declined
from saffron.record.builtin.elements.targets import inside
from saffron.record.frames import frames_in
from saffron.record.recorder import Recorder
from saffron.record.refusal import Refusal
from saffron.wording.intents import Element
from saffron_schema.target import Target

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_GRACE_MS = 400
_MOMENT_MS = 1000


class Unclear(Declined):
    """The step's words do not single out an element of this page."""

    def __init__(
        self, message: str, hint: str | None = None, element: Element | None = None, found: Sequence["Located"] = ()
    ) -> None:
        super().__init__(message, hint)
        self.element = element
        """The part of the step that other words might mend."""
        self.found = found


class Missing(Unclear):
    """Nothing fits, so far."""


class Several(Unclear):
    """More than one element fits."""


@dataclass(frozen=True)
class Located:
    """An element, with the target that found it."""

    target: Target
    reading: Reading


@dataclass(frozen=True)
class View:
    recorder: Recorder
    late: bool
    """The page has had a moment to render a better fit, so a looser one will do."""

    def resolved(self, template: str | None) -> str:
        return self.recorder.resolve(template)

    async def look(self, target: Target, purpose: Purpose) -> Found:
        found = await self.recorder.look(target, purpose)
        if found.doubts:
            raise Declined(found.doubts[0], 'Name a text in it instead, or count by selector: `3 ".result" elements`.')
        return found

    async def everywhere(self, target: Target, scope: Target | None) -> list[Target]:
        """`target` in the scope, or else on the page and in each of its frames."""
        if scope is None:
            return [target, *(target.replace(frame=frame) for frame in await frames_in(self.recorder.execution))]
        frame = inside(Target(kind="frame"), scope)
        holds_one = len(self.recorder.execution.page.frames) > 1 and (await self.recorder.look(frame)).count == 1
        return [inside(target, around) for around in ([scope, frame] if holds_one else [scope])]

    async def matches(self, target: Target, scope: Target | None, purpose: Purpose) -> list[Located]:
        """Each match, with the target for its document. One on the page itself comes before any in a frame."""
        placed = inside(target, scope)
        if readings := (await self.look(placed, purpose)).readings:
            return [Located(placed, reading) for reading in readings]
        framed = (await self.everywhere(target, scope))[1:]
        return [Located(one, reading) for one in framed for reading in (await self.look(one, purpose)).readings]

    def only(self, found: Sequence[Located], element: Element) -> Located:
        """The one match of `element`. Raises `Missing` or `Several`."""
        if not found:
            raise missing(element)
        if len(found) == 1:
            return found[0]
        listed = "; ".join(self._described(spot.reading) for spot in found[:5])
        hint = 'Say which one: give its kind (`the "Save" button`), its scope (`in the "Bob" row`) or its position.'
        raise Several(f"{len(found)} elements fit {element.said}: {listed}", hint, element, found)

    def _described(self, reading: Reading) -> str:
        words = self.recorder.masker.mask(reading.name or reading.content).split()  # half of a secret would pass
        return f'{reading.role} "{" ".join(words[:8])}{" …" * (len(words) > 8)}"'


def missing(element: Element) -> Missing:
    return Missing(f"nothing on the page fits {element.said}", element=element)


def moment(recorder: Recorder) -> float:
    """How long to look for what may rightly be absent."""
    return min(_MOMENT_MS, recorder.config.action_timeout_ms)


async def ground(
    recorder: Recorder,
    find: Callable[[View, *Arguments], Awaitable[T]],
    *arguments: *Arguments,
    timeout_ms: float | None = None,
) -> T:
    """Tries `find` until it stops raising `Missing`. Ambiguity and other doubts get only a moment to go away."""
    deadline = recorder.execution.deadline(timeout_ms)
    grace = recorder.execution.deadline(min(_GRACE_MS, deadline.timeout_ms / 2))
    problem: Declined | None = None
    async for _ in deadline.attempts():
        recorder.execution.session.raise_surprise()
        view = View(recorder, late=not grace.seconds)
        try:
            return await find(view, *arguments)
        except Missing as missing:
            problem = missing
        except (Declined, Refusal) as doubt:
            problem = doubt if isinstance(doubt, Declined) else Declined(doubt.message, doubt.hint)
            if view.late:
                break
    assert problem is not None
    raise problem
