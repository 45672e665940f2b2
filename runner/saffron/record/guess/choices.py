"""Looks at the page, ranks the readings of one clause on it, and puts the best of them in plain words."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from saffron.errors import SaffronError
from saffron.locators.evidence import Node, evidence_of
from saffron.locators.ranking import Ranking
from saffron.record.builtin.elements.view import View
from saffron.record.guess.actions import by_layout, by_markup, by_words_near
from saffron.record.guess.candidate import Candidate, clear_best, distinct
from saffron.record.guess.checks import check_candidates
from saffron.record.guess.forms import break_tie, free_field
from saffron.record.guess.guards import guarded
from saffron.record.guess.phrases import element_for, phrase_of, region_phrase
from saffron.record.guess.relations import seen_together
from saffron.record.recorder import Recorder
from saffron.wording import intents as i
from saffron.wording.loose.clauses import first_readings
from saffron.wording.loose.descriptions import described
from saffron.wording.loose.reading import SEE, Reading

_MOST_TIED = 60
_LOOSE = ("", "name", "link", "entry")
"""The needs that an element found by the words near it can meet."""


@dataclass(frozen=True)
class Ranked:
    view: View
    page: Ranking
    candidates: list[Candidate]
    last: Node | None
    """What the latest action or check was about."""

    async def choice(self, candidate: Candidate) -> Reading | None:
        """Its reading, with the element in plain words. None when no plain words say it."""
        reading, intent = candidate.reading, candidate.reading.intent
        if not reading.has_element:
            return reading
        phrase = await phrase_of(self.view, self.page, candidate)
        element = element_for(phrase, plural=isinstance(intent, i.Count)) if phrase else None
        if element is None or _is_circular(candidate, phrase or ""):
            return None
        if isinstance(intent, i.Drag) and (to := await self._destination(intent.to)):
            intent = replace(intent, to=to)
        return replace(reading, intent=replace(intent, element=element))  # type: ignore[arg-type]

    async def choices(self, besides: Candidate | None = None) -> AsyncIterator[Reading]:
        for candidate in self.candidates:
            is_dead = candidate.match and "disabled" in candidate.match.node.flags and candidate.use != "state"
            is_far_behind = besides and candidate.match and candidate.match.missing
            if candidate is not besides and not (is_dead or is_far_behind) and (choice := await self.choice(candidate)):
                yield choice

    async def _destination(self, element: i.Element) -> i.Element | None:
        place = described(element)
        regions = [] if place.says_nothing else self.page.regions(place)
        phrase = await region_phrase(self.view, self.page, Reading(SEE), regions[0]) if regions else None
        return element_for(phrase) if phrase else None


def _is_circular(candidate: Candidate, phrase: str) -> bool:
    """`"Saw" in the "Saw" row` cannot fail, and has lost the name by which the step placed it."""
    expected, name = candidate.phrase.removesuffix(" in "), candidate.reading.subject.name or ""
    return name not in phrase and expected.startswith(('"', "'")) and phrase.count(expected) > 1


async def ranked(recorder: Recorder, readings: Sequence[Reading]) -> Ranked:
    view, execution = View(recorder, late=True), recorder.execution
    parts = (part for one in readings for part in (one.subject, *one.subject.all_scopes))
    values = {view.resolved(part.name) for part in parts if part.name}
    nodes = await evidence_of(execution.page, sorted(values), execution.deadline(10_000))
    page = Ranking(nodes, view.resolved, await execution.page.title())
    last = page.node_at(execution.last_action.reading.ref) if execution.last_action.reading else None
    found = [one for reading in readings for one in _candidates(recorder, page, reading, last)]
    best = distinct((guarded(page, one) for one in found), _MOST_TIED)
    for others in () if clear_best(best) else _second_looks(recorder, page, readings, best, last):
        if chosen := clear_best(distinct(guarded(page, one) for one in others)):
            best = [chosen, *(replace(one, is_doubtful=True) for one in best)]
            break
    return Ranked(view, page, distinct(best), last)


def _candidates(recorder: Recorder, page: Ranking, reading: Reading, last: Node | None) -> Iterable[Candidate]:
    if reading.needs == "free":
        return free_field(page, reading, last)
    if reading.is_action:
        return by_markup(page, reading)
    if reading.has_element or reading.needs == "title":
        return (replace(one, score=one.score + reading.weight) for one in check_candidates(page, reading))
    has_page = recorder.execution.page.url != "about:blank" or not recorder.config.base_url
    return [] if reading.needs == "no page" and has_page else [Candidate(reading, 1 + reading.weight)]


def _second_looks(
    recorder: Recorder, page: Ranking, readings: Sequence[Reading], best: list[Candidate], last: Node | None
) -> Iterator[Iterable[Candidate]]:
    """Where the markup singles none out, the screen may, or the steps before and after, or the words near it."""
    if acting := [one for one in readings if one.is_action]:
        yield (one for reading in acting for one in by_layout(page, reading))
        neighbours = [last] if last and "margin" not in last.flags else []
        yield break_tie(best, [*neighbours, *next_elements(recorder, page)])
        whole = [one.match.node for one in best if one.match and one.match.is_whole and not one.is_doubtful]
        near = (one for reading in acting if reading.needs in _LOOSE for one in by_words_near(page, reading))
        # Of several that fit every word, only the step's scope may single one out.
        placed = (one for one in near if one.reading.subject.scopes and one.match and one.match.node in whole)
        yield placed if len(whole) > 1 else near
    yield (one for reading in readings if reading.needs == "together" for one in seen_together(page, reading))


def next_elements(recorder: Recorder, page: Ranking) -> list[Node]:
    """What the following step would act on, if it were taken on this page."""
    steps, index = recorder.scenario.steps, recorder.index + 1
    acting = [one for one in (first_readings(steps, index) if index < len(steps) else ()) if one.is_action]
    try:
        best = clear_best(distinct(found for one in acting for found in by_markup(page, one)))
    except SaffronError:  # it has a value that is not known yet
        return []
    return [best.match.node] if best and best.match else []
