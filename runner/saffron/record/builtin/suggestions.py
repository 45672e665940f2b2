"""Whole steps that work on this page, for a step that names nothing on it, or too much."""

import re
from collections.abc import AsyncIterator, Iterable

from rapidfuzz import fuzz

from saffron.language.wording import in_quotes
from saffron.locators.inventory import Entry, inventory, pointed_at
from saffron.locators.query import Purpose
from saffron.locators.resolver import by_ref, locator_for, root_of
from saffron.record.builtin.dry_run import try_step
from saffron.record.builtin.elements.view import Several, Unclear
from saffron.record.recorder import Recorder
from saffron.values.operands import resolve_target
from saffron.values.tokens import quote
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.phrases import phrase_for
from saffron.wording.intents import Element
from saffron_schema.target import Target
from saffron_schema.target_kinds import search_for

_MOST = 3
_MOST_TRIED = 12
_ALIKE = 60
_QUOTES = "[\"'“”‘’„«»`]"


async def suggestions(recorder: Recorder, problem: Unclear) -> list[str]:
    """The step's text, reworded in up to three ways, the closest first. Each has been tried against the page."""
    step, element = recorder.step, problem.element
    said = element and re.search(_as_typed(element.said), step.wording, re.IGNORECASE)
    if not element or not said:
        return []
    working: list[str] = []
    tried = {step.wording}
    async for phrase in _phrases(recorder, problem, element):
        wording = step.wording[: said.start()] + phrase + step.wording[said.end() :]
        if wording in tried or recorder.masker.mask(wording) != wording:
            continue
        tried.add(wording)
        if (await try_step(recorder, wording)).problem is None:
            working.append(step.text.removesuffix(step.wording) + wording)
        if len(working) == _MOST or len(tried) > _MOST_TRIED:
            break
    return working


def _as_typed(said: str) -> str:
    return r"\s+".join(re.escape(word).replace('"', _QUOTES) for word in said.split())


async def _phrases(recorder: Recorder, problem: Unclear, element: Element) -> AsyncIterator[str]:
    execution = recorder.execution
    name = recorder.values.resolve(element.name or "", recorder.index)
    if isinstance(problem, Several):
        for spot in problem.found[:_MOST_TRIED]:
            root = root_of(execution.page, resolve_target(recorder.values, spot.target, recorder.index))
            pointed = await pointed_at(by_ref(root, spot.reading.ref), execution.deadline())
            if pointed and pointed.is_control_itself and pointed.control.target:
                yield _phrase(pointed.control, element)
        for nth in range(len(problem.found) if element.kind and element.kind.target else 0):
            yield phrase_for(problem.found[0].target.replace(nth=nth))
    elif problem.found:  # the field is there, and lacks the option
        for label in _closest(name, problem.found[0].reading.choices):
            yield in_quotes(quote(label))
    elif element.kind and element.kind.container:
        async for phrase in _boxes(recorder, element, name):
            yield phrase
    else:
        for entry in await _controls(recorder, element, name):
            yield _phrase(entry, element)


def _phrase(entry: Entry, instead_of: Element) -> str:
    assert entry.target is not None
    return phrase_for(entry.target, with_noun=entry.needs_noun or instead_of.kind is not None)


async def _controls(recorder: Recorder, element: Element, name: str) -> list[Entry]:
    """Those with a like name, and then the rest of those in the step's scope, such as a dialog's other buttons."""
    execution = recorder.execution
    everything = [one for one in (await inventory(execution.page, execution.deadline(5000))).controls if one.target]
    likeness = {one.ref: _likeness(name, (one.target and one.target.name) or "") for one in everything}
    wanted = search_for(element.kind.target).roles if element.kind and element.kind.target else ()
    everything.sort(
        key=lambda one: (-likeness[one.ref] - 10 * (one.role in wanted), "close" in str(one.target).lower())
    )
    is_few = len(everything) <= _MOST_TRIED or not name
    return [one for one in everything if is_few or likeness[one.ref] >= _ALIKE]


async def _boxes(recorder: Recorder, element: Element, name: str) -> AsyncIterator[str]:
    assert element.kind is not None
    kind, execution = element.kind.target, recorder.execution
    page = await inventory(execution.page, execution.deadline(5000))
    scopes = [one.target.within for one in page.controls if one.target and one.target.within]
    names = [*(scope.name or "" for scope in scopes), *map(quote, page.headings)]
    if kind and element.kind in (BY_NAME["row"], BY_NAME["item"]):
        rows = locator_for(execution.page, Target(kind="cell"), Purpose.ALL)
        names += [quote(" ".join(cell.split())) for cell in (await rows.all_inner_texts())[:500]]
    for near in _closest(name, names):
        yield phrase_for(Target(kind=kind or "text", name=near), with_noun=True)
    if kind and name and search_for(kind).strategy == "box":
        yield phrase_for(Target(kind=kind))


def _closest(name: str, names: Iterable[str]) -> list[str]:
    scored = {one: _likeness(name, one) for one in names if one}
    return sorted(
        (one for one, score in scored.items() if score >= _ALIKE or len(scored) <= _MOST), key=lambda one: -scored[one]
    )


def _likeness(said: str, name: str) -> float:
    scores = (scorer(said, name, processor=str.casefold) for scorer in (fuzz.ratio, fuzz.token_set_ratio))
    return max(scores) + fuzz.ratio(said, name) / 100
