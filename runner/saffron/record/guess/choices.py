"""Looks at the page, ranks the readings of one clause on it, and puts the best of them in plain words."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace

from saffron.locators.evidence import evidence_of
from saffron.locators.ranking import Ranking
from saffron.record.builtin.elements.view import View
from saffron.record.guess.actions import action_candidates
from saffron.record.guess.candidate import Candidate, clear_best, distinct
from saffron.record.guess.checks import check_candidates
from saffron.record.guess.phrases import element_for, phrase_of
from saffron.record.recorder import Recorder
from saffron.wording import intents as i
from saffron.wording.english.plain import plain_wording
from saffron.wording.loose.descriptions import Description, described
from saffron.wording.loose.readings import Reading


@dataclass(frozen=True)
class Choice:
    """A candidate with its element in plain words."""

    intent: i.Intent
    then: tuple[Reading, ...] = ()

    @property
    def wording(self) -> str | None:
        return plain_wording(self.intent)


@dataclass(frozen=True)
class Ranked:
    view: View
    page: Ranking
    candidates: list[Candidate]

    async def choice(self, candidate: Candidate) -> Choice | None:
        """None when no plain words say it."""
        intent, then = candidate.reading.intent, candidate.reading.then
        if candidate.reading.subject is None:
            return Choice(intent, then)
        phrase = await phrase_of(self.view, self.page, candidate)
        element = element_for(phrase, plural=isinstance(intent, i.Count)) if phrase else None
        if element is None:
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
        regions = self.page.regions(described(element))
        candidate = Candidate(Reading(i.See(element)), match=regions[0], use="scope") if regions else None
        phrase = candidate and await phrase_of(self.view, self.page, candidate)
        return element_for(phrase) if phrase else None


async def ranked(recorder: Recorder, readings: Sequence[Reading]) -> Ranked:
    view, execution = View(recorder, late=True), recorder.execution
    values = {view.resolved(name) for one in readings if one.subject for name in _names_in(one.subject)}
    nodes = await evidence_of(execution.page, sorted(values), execution.deadline(10_000))
    page = Ranking(nodes, view.resolved)
    candidates, by_layout = list[Candidate](), list[Candidate]()
    for reading in readings:
        if reading.subject is None:
            is_moot = reading.needs == "no page" and (
                execution.page.url != "about:blank" or not recorder.config.base_url
            )
            candidates += [] if is_moot else [Candidate(reading)]
        elif i.is_check(reading.intent) or isinstance(reading.intent, i.WaitFor | i.Capture):
            candidates += check_candidates(page, reading)
        else:
            candidates += action_candidates(page, reading)
            by_layout += action_candidates(page, reading, by_layout=True)
    # Where the markup does not single one out, the screen may.
    if not clear_best(distinct(candidates)) and (closest := clear_best(distinct(by_layout))):
        candidates = [closest, *(replace(one, is_doubtful=True) for one in candidates)]
    return Ranked(view, page, distinct(candidates))


def _names_in(description: Description) -> list[str]:
    return [*filter(None, [description.name]), *(name for scope in description.scopes for name in _names_in(scope))]
