"""Looks at the page, ranks the readings of one clause on it, and puts the best of them in plain words."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from saffron.errors import SaffronError
from saffron.locators.evidence import Node, evidence_of
from saffron.locators.ranking import Ranking
from saffron.record.builtin.elements.view import View
from saffron.record.guess.actions import action_candidates
from saffron.record.guess.candidate import Candidate, clear_best, distinct
from saffron.record.guess.checks import check_candidates, title_candidates
from saffron.record.guess.forms import free_field, nearest_to, of_twins
from saffron.record.guess.guards import guarded
from saffron.record.guess.in_context import acted_on, seen_together
from saffron.record.guess.phrases import element_for, phrase_of
from saffron.record.recorder import Recorder
from saffron.wording import intents as i
from saffron.wording.english.plain import plain_wording
from saffron.wording.loose.clauses import step_clauses
from saffron.wording.loose.descriptions import PLACES, described
from saffron.wording.loose.reading import Reading

_MOST_TIED = 60
_LOOSE = ("", "name", "link", "entry")
"""The needs that an element found by its context can meet."""


@dataclass(frozen=True)
class Choice:
    """A candidate with its element in plain words."""

    intent: i.Intent
    then: tuple[tuple[Reading, ...], ...] = ()

    @property
    def wording(self) -> str | None:
        return plain_wording(self.intent)


@dataclass(frozen=True)
class Ranked:
    view: View
    page: Ranking
    candidates: list[Candidate]
    last: Node | None
    """What the latest action or check was about."""

    async def choice(self, candidate: Candidate) -> Choice | None:
        """None when no plain words say it."""
        intent, then = candidate.reading.intent, candidate.reading.then
        if candidate.reading.subject is None or not hasattr(intent, "element"):
            return Choice(intent, then)
        phrase = await phrase_of(self.view, self.page, candidate)
        element = element_for(phrase, plural=isinstance(intent, i.Count)) if phrase else None
        if element is None or _is_circular(candidate, phrase or ""):
            return None
        if isinstance(intent, i.Drag) and (to := await self._destination(intent.to)):
            intent = replace(intent, to=to)
        return Choice(replace(intent, element=element), then)  # type: ignore[arg-type]

    async def choices(self, besides: Candidate | None = None) -> AsyncIterator[Choice]:
        for candidate in self.candidates:
            is_dead = candidate.match and "disabled" in candidate.match.node.flags and candidate.use != "state"
            is_far_behind = besides and candidate.match and candidate.match.missing
            if candidate is not besides and not (is_dead or is_far_behind) and (choice := await self.choice(candidate)):
                yield choice

    async def _destination(self, element: i.Element) -> i.Element | None:
        place = described(element)
        regions = [] if PLACES.issuperset(place.words or {""}) or place.says_nothing else self.page.regions(place)
        candidate = Candidate(Reading(i.See(element)), match=regions[0], use="scope") if regions else None
        phrase = candidate and await phrase_of(self.view, self.page, candidate)
        return element_for(phrase) if phrase else None


def _is_circular(candidate: Candidate, phrase: str) -> bool:
    """`"Saw" in the "Saw" row` cannot fail, and has lost the name by which the step placed it."""
    expected, subject = candidate.phrase.removesuffix(" in "), candidate.reading.subject
    has_lost_its_place = subject is not None and subject.name is not None and subject.name not in phrase
    return has_lost_its_place and expected.startswith(('"', "'")) and phrase.count(expected) > 1


async def ranked(recorder: Recorder, readings: Sequence[Reading]) -> Ranked:
    view, execution = View(recorder, late=True), recorder.execution
    parts = (part for one in readings if one.subject for part in (one.subject, *one.subject.all_scopes))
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


def _second_looks(
    recorder: Recorder, page: Ranking, readings: Sequence[Reading], best: list[Candidate], last: Node | None
) -> Iterator[Iterable[Candidate]]:
    """Where the markup singles none out, the screen may, or the steps before and after, or the words around it."""
    acting = [one for one in readings if one.subject and _acts(one) and one.needs not in ("title", "free")]
    if acting:
        yield (one for reading in acting for one in action_candidates(page, reading, by_layout=True))
        neighbours = [last] if last and "margin" not in last.flags else []
        yield nearest_to([*neighbours, *next_elements(recorder, page)[:1]], best)
        yield of_twins(best)
        tied = [one.match.node for one in best if one.match and one.match.is_whole and not one.is_doubtful]
        loosely = (one for reading in acting if reading.needs in _LOOSE for one in acted_on(page, reading))
        placed = (one for one in loosely if len(tied) < 2 or (one.reading.subject and one.reading.subject.scopes))
        yield (one for one in placed if len(tied) < 2 or (one.match and one.match.node in tied))
    yield (one for reading in readings if reading.needs == "together" for one in seen_together(page, reading))


def _candidates(recorder: Recorder, page: Ranking, reading: Reading, last: Node | None) -> Iterable[Candidate]:
    if reading.subject is None:
        has_page = recorder.execution.page.url != "about:blank" or not recorder.config.base_url
        return [] if reading.needs == "no page" and has_page else [Candidate(reading, 1 + reading.weight)]
    match reading.needs:
        case "title":
            return title_candidates(page, reading)
        case "free":
            return free_field(page, reading, last)
        case "together":
            return ()
    if _acts(reading):
        return action_candidates(page, reading)
    return (replace(one, score=one.score + reading.weight) for one in check_candidates(page, reading))


def _acts(reading: Reading) -> bool:
    return not i.is_check(reading.intent) and not isinstance(reading.intent, i.WaitFor | i.Capture)


def next_elements(recorder: Recorder, page: Ranking) -> list[Node]:
    """What the following step would act on, if it were taken on this page."""
    steps, index = recorder.scenario.steps, recorder.index + 1
    readings = (
        one for clause in (step_clauses(steps, index)[:1] if index < len(steps) else ()) for one in clause.readings
    )
    acting = (one for one in readings if one.subject and one.needs not in ("free", "title"))
    acting = (one for one in acting if not i.is_check(one.intent))
    try:
        best = clear_best(distinct(found for one in acting for found in action_candidates(page, one)))
    except SaffronError:  # it has a value that is not known yet
        return []
    return [best.match.node] if best and best.match else []
