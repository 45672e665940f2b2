"""Faults in the page: an action that does nothing, a number that is off, rows that vanish."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from saffron.language.model import Scenario
from saffron.locators.selector_engine import script
from saffron.mutate.faults import Fault
from saffron.mutate.views import Place, Row, View, come_to_rest, name_of
from saffron.mutate.volatile_text import has_letters, is_time_or_id, shape_of
from saffron.replay.execution import Execution
from saffron_schema import actions as a
from saffron_schema.effects import Effect, does
from saffron_schema.recording import Recording

_MOST_NUMBERS = 2
_LONGEST_LINE = 80
_DIGITS = re.compile(r"\d+")
_APPEARS_MS = 1000


def inert_actions(scenario: Scenario, recording: Recording, busy_steps: Collection[int]) -> Iterator[Fault]:
    """Not where a step sends a write, or enters what is sent in one: the baseline would see that it was left out."""
    for index, step in enumerate(recording.steps):
        is_in_baseline = index in busy_steps or (step.baseline and (step.baseline.writes or step.baseline.values))
        if step.kind == "action" and any(map(_can_be_inert, step.actions)) and not is_in_baseline:
            yield Fault("inertAction", index, index, f"nothing happens when {scenario.steps[index].wording}")


def without_effect(recording: Recording, index: int) -> Recording:
    step = recording.steps[index]
    actions = [a.Wait(action="wait", ms=0) if _can_be_inert(action) else action for action in step.actions]
    steps = [*recording.steps[:index], step.replace(actions=actions), *recording.steps[index + 1 :]]
    return recording.replace(steps=steps)


def wrong_results(
    recording: Recording, views: Mapping[Place, View], writing_steps: Collection[int], entered: Sequence[str]
) -> Iterator[Fault]:
    """`views` were taken before each step that acts, and at the end. A counter is made wrong where it last changes."""
    places, counters = sorted(views), dict[str, Fault]()
    for at, place in enumerate(places[1:], 1):
        step, now = places[at - 1].before, views[place]
        wrote = step in writing_steps
        earlier = (views[each] for each in reversed(places[:at] if wrote else places[at - 1 : at]))
        same_path = [view for view in earlier if view.path == now.path]
        # A page that asks "Are you sure?" may have the address of its list.
        before = max(same_path, key=lambda view: not {*view.rows}.isdisjoint(now.rows), default=None)
        if not any(map(_changes_page, recording.steps[step].actions)):
            continue
        if before:
            counters |= {shape_of(fault.texts[0]): fault for fault in _wrong_numbers(step, before, now, wrote=wrote)}
        if before and (kept := _survivors(before, now, entered, wrote=wrote)):
            condition = "the other rows go too" if wrote else "the rows that should stay go too"
            yield Fault("extraRemoval", step, step, condition, texts=tuple(map("\t".join, kept)))
        elif wrote and (rows := _list_with(now, entered)) and not (before and rows in before.lists):
            yield Fault("emptyList", step, step, "the list comes back empty", texts=tuple(map("\t".join, rows)))
    yield from counters.values()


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


async def show_messages(execution: Execution, fault: Fault) -> None:
    """An app may keep them in its session, which a write that never arrived has not touched."""
    await come_to_rest(execution)
    if all((each.status or 0) < 400 for each in execution.session.network.since_load(execution.page)[:1]):
        texts = [execution.values.resolve(text, fault.step) for text in fault.messages]
        await execution.page.evaluate(script("mutation"), ["showMessages", texts])


def _changes_page(action: a.Action) -> bool:
    return does(action, Effect.CHANGES) and not does(action, Effect.LOADS)


def _can_be_inert(action: a.Action) -> bool:
    return _changes_page(action) and not action.optional and not isinstance(action, a.Call | a.Request)


def _wrong_numbers(step: int, before: View, now: View, *, wrote: bool) -> list[Fault]:
    """Of the lines that repeat one count, the shortest that has words. A row that is new has changed no number."""
    was = {shape_of(line): line for line in before.lines if line not in now.lines}
    in_new_rows = {cell for row in now.rows if not before.shows(name_of(row)) for cell in row}
    faults: dict[str, Fault] = {}
    changed = {*now.lines} - {*before.lines, *in_new_rows}
    for line in sorted(changed, key=lambda line: (not has_letters(line), len(line), line)):
        if shape_of(line) not in was or len(line) > _LONGEST_LINE or is_time_or_id(line, now.address):
            continue
        pairs = list(zip(_DIGITS.findall(line), _DIGITS.findall(was[shape_of(line)]), strict=True))
        if not wrote and before.address != now.address:  # on another page, much differs that the action is not about
            pairs = pairs[:1] if has_letters(line) else []
        if number := next((new for new, old in pairs if new != old), None):
            wrong = str(int(number) + 1)
            shown = re.sub(rf"(?<!\d){number}(?!\d)", wrong, line, count=1)
            where = next((f'the "{name_of(row)}" row' for row in now.rows if line in row[1:]), "the page")
            fault = Fault(
                "wrongNumber", step, step, f'{where} says "{shown}" for "{line}"', texts=(line, number, wrong)
            )
            faults.setdefault(number if has_letters(line) else "", fault)
    return list(faults.values())[:_MOST_NUMBERS]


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
    """The innermost one whose row has most of the values."""
    most = {rows: max(len({*entered} & {*row}) for row in rows) for rows in now.lists}
    return min(filter(most.get, most), key=lambda rows: (-most[rows], max(map(len, rows))), default=())
