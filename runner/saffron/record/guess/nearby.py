"""What a page has of the sort that a step is after, for when nothing shares the step's words."""

from collections.abc import Iterable, Iterator, Sequence

from saffron.language.model import Step
from saffron.language.wording import in_quotes, quoted_values
from saffron.locators.evidence import Node
from saffron.locators.labels import icon_name
from saffron.locators.matching import Match, says
from saffron.locators.ranking import Ranking
from saffron.record.guess.actions import suited, use_of
from saffron.record.guess.candidate import Candidate, prominence
from saffron.record.guess.counts import lists_of_that_length
from saffron.wording import intents as i
from saffron.wording.denials import denials_in
from saffron.wording.english.terms import as_words
from saffron.wording.loose.reading import CLICK, SEE, Reading

_MOST_TRIED = 5
_MOST_LISTED = 8
_FEW = 12
_LONGEST = 40


def stand_ins(page: Ranking, readings: Sequence[Reading], step: Step) -> Iterator[Candidate]:
    """The same deed on the other elements at hand, or a look at the step's value where the page has it."""
    reading = next((one for one in readings if one.has_element), None)
    if reading and not i.is_check(reading.intent):
        # A closed menu does not say what it has, so nothing speaks for a choice in it.
        nodes = [node for node in _at_hand(page, reading) if node.is_field or use_of(reading.intent) != "choose"]
        if len(nodes) <= _FEW or any("front" in node.flags for node in nodes):
            for node in nodes[:_MOST_TRIED]:
                yield Candidate(reading, 0, Match(node, 0), use_of(reading.intent), is_doubtful=True)
    elif step.kind == "assertion" and not denials_in(step.wording) and not (reading and _denies(reading.intent)):
        if reading and isinstance(reading.intent, i.Count):
            yield from lists_of_that_length(page, reading)
        expected = [one.subject.name for one in readings if one.needs == "together"]
        for value in expected or [one.value for one in quoted_values(step.wording)[-1:]]:
            yield from _sightings(page, value or "")


def _sightings(page: Ranking, value: str) -> Iterator[Candidate]:
    seeing = Reading(SEE)
    holder = next((node for node in reversed(page.nodes) if says(node, page.resolve(value))), None)
    regions = [node for node in (holder, *holder.ancestors[:-1]) if _is_region(node)] if holder else []
    for region in regions[:2]:
        yield Candidate(seeing, 0, Match(region, 0), "scope", f"{in_quotes(value)} in ", is_doubtful=True)
    yield Candidate(seeing, 0, phrase=in_quotes(value), is_doubtful=True)


def nearby(page: Ranking, readings: Sequence[Reading], step: Step) -> str | None:
    reading = next((one for one in readings if one.has_element), None)
    if step.kind == "assertion" and (reading is None or i.is_check(reading.intent)):
        boxes = sorted((node for node in page.nodes if _is_region(node)), key=lambda node: -prominence(node))
        lines = [
            _listed("Regions here", (in_quotes(_title(node)) for node in boxes if _title(node))),
            _listed("With no name", (as_words(_id(node)).lower() for node in boxes if not _title(node))),
        ]
    else:
        nodes = _at_hand(page, reading or Reading(CLICK))
        lines = [
            _listed("Fields here", (in_quotes(node.name) for node in nodes if node.name and node.is_field)),
            _listed("Controls here", (in_quotes(node.name) for node in nodes if node.name and not node.is_field)),
            _listed("With no name", (icon_name(node) for node in nodes if not node.name)),
        ]
    return "\n".join(filter(None, lines)) or None


def _denies(intent: i.Intent) -> bool:
    return getattr(intent, "negated", False) or not getattr(intent, "present", True)


def _at_hand(page: Ranking, reading: Reading) -> list[Node]:
    """Those in the step's scope, if the page has that, and the most prominent first."""
    is_click = isinstance(reading.intent, i.Click)
    nodes = [node for node in suited(page, reading) if node.is_clickable and not (is_click and node.is_field)]
    for scope in reading.subject.scopes:
        nodes = [node for node in nodes if any(box.holds(node) for box in page.regions(scope)[:1])] or nodes
    return sorted(nodes, key=lambda node: (-prominence(node), node.role == "link", "close" in node.name.lower()))


def _is_region(node: Node) -> bool:
    return not node.control and bool(node.text or node.children) and bool(_title(node) or _id(node))


def _title(node: Node) -> str:
    return next(iter(node.titles or node.names), "")


def _id(node: Node) -> str:
    return next((name for name, target in node.targets if target.test_id or name == node.attributes.get("id")), "")


def _listed(lead: str, names: Iterable[str | None]) -> str | None:
    # One that is too long is left out whole: half of a secret would not be masked.
    shown = list(dict.fromkeys(name for name in names if name and len(name) <= _LONGEST))
    return f"{lead}: {', '.join(shown[:_MOST_LISTED])}{', …' * (len(shown) > _MOST_LISTED)}" if shown else None
