"""Faults in the page: an action that does nothing, a number that is off, rows that vanish."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from saffron.language.model import Scenario
from saffron.locators.selector_engine import script
from saffron.mutate.faults import Fault
from saffron.mutate.views import Place, Row, View, come_to_rest
from saffron.mutate.volatile_text import is_time_or_id, shape_of
from saffron.replay.execution import Execution
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.recording import Recording

_MOST_NUMBERS = 2
_LONGEST_LINE = 80
_DIGITS = re.compile(r"\d+")
_APPEARS_MS = 1000


def inert_actions(
    scenario: Scenario, recording: Recording, writing_steps: Collection[int], sent: Collection[int]
) -> Iterator[Fault]:
    """Not where a step sends a write, or enters what is `sent` in one: the baseline would see that it was left out."""
    for index, step in enumerate(recording.steps):
        is_in_baseline = step.baseline and (step.baseline.writes or step.baseline.values)
        action = next(filter(_can_be_inert, step.actions), None)
        if action and step.kind == "action" and not (is_in_baseline or index in writing_steps or index in sent):
            yield Fault("inertAction", index, f"nothing happens when {scenario.steps[index].wording}")


def without_effect(recording: Recording, index: int) -> Recording:
    step = recording.steps[index]
    actions = [a.Wait(action="wait", ms=0) if _can_be_inert(action) else action for action in step.actions]
    steps = [*recording.steps[:index], step.replace(actions=actions), *recording.steps[index + 1 :]]
    return recording.replace(steps=steps)


def wrong_results(
    recording: Recording, views: Mapping[Place, View], writing_steps: Collection[int], entered: Sequence[str]
) -> Iterator[Fault]:
    """`views` were taken before each step that acts, and at the end."""
    places = sorted(place for place in views if not place.detour)
    for at, place in enumerate(places[1:], 1):
        step, now = places[at - 1].before, views[place]
        wrote = step in writing_steps
        earlier = (views[each] for each in reversed(places[:at] if wrote else places[at - 1 : at]))
        before = next((view for view in earlier if view.path == now.path), None)
        if not any(
            does(action, Effect.CHANGES) and not does(action, Effect.LOADS) for action in recording.steps[step].actions
        ):
            continue
        if before:
            yield from _wrong_numbers(step, before, now, bare_too=wrote or before.address == now.address)
        if before and (kept := _survivors(before, now, entered, wrote=wrote)):
            yield Fault("extraRemoval", step, "the other rows go too", texts=tuple(map("\t".join, kept)))
        elif wrote and (rows := _list_with(now, entered)) and not (before and rows in before.lists):
            yield Fault("emptyList", step, "the list is empty afterwards", texts=tuple(map("\t".join, rows)))


async def make_wrong(execution: Execution, fault: Fault) -> bool:
    """Whether the page had what the fault is about."""
    await come_to_rest(execution)
    texts = [execution.values.resolve(text, fault.step) for text in fault.texts]
    verb = "changeNumber" if fault.kind == "wrongNumber" else "hideRows"
    async for _ in execution.deadline(_APPEARS_MS).attempts():
        for frame in (frame for frame in execution.page.frames if frame.url):
            if await frame.evaluate(script("mutation"), [verb, texts]):
                return True
    return False


def _can_be_inert(action: a.Action) -> bool:
    is_on_page = does(action, Effect.CHANGES) and not does(action, Effect.LOADS)
    return is_on_page and not action.optional and not isinstance(action, a.Call | a.Request)


def _wrong_numbers(step: int, before: View, now: View, *, bare_too: bool) -> Iterator[Fault]:
    was = {shape_of(line): line for line in before.lines if line not in now.lines}
    changed = [
        line
        for line in now.lines
        if line not in before.lines and shape_of(line) in was and len(line) <= _LONGEST_LINE
        if not is_time_or_id(line, now.address) and (bare_too or any(map(str.isalpha, line)))
    ]
    changed = [line for line in changed if not any(other != line and f" {other} " in f" {line} " for other in changed)]
    for line in sorted(changed, key=lambda line: not any(map(str.isalpha, line)))[:_MOST_NUMBERS]:
        pairs = zip(_DIGITS.findall(line), _DIGITS.findall(was[shape_of(line)]), strict=False)
        if number := next((new for new, old in pairs if new != old), None):
            wrong = str(int(number) + 1)
            shown = re.sub(rf"(?<!\d){number}(?!\d)", wrong, line, count=1)
            yield Fault("wrongNumber", step, f'the page says "{shown}" for "{line}"', texts=(line, number, wrong))


def _survivors(before: View, now: View, entered: Sequence[str], *, wrote: bool) -> list[Row]:
    """The rows that are left of a list that has lost some. A list in pages fills up again."""
    for old in sorted(before.lists, key=len, reverse=True):
        for new in now.lists:
            kept = [row for row in new if row in old]
            is_edit = any(value in cell for row in new if row not in old for cell in row for value in entered)
            has_lost = {row[0] for row in old} - {row[0] for row in new}
            if kept and has_lost and not is_edit and (wrote or len(new) < len(old)) and old not in now.lists:
                return kept
    return []


def _list_with(now: View, entered: Sequence[str]) -> tuple[Row, ...]:
    lists = (rows for rows in now.lists if len(rows) > 1 and any(value in row for row in rows for value in entered))
    return min(lists, key=lambda rows: max(map(len, rows)), default=())
