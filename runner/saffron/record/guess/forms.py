"""What the steps around a step say about it: which form it is in, and whether it has to submit that form."""

from collections.abc import Iterator, Sequence

from saffron.locators.context import are_apart
from saffron.locators.evidence import Node
from saffron.locators.matching import TIE, Match
from saffron.locators.ranking import Ranking
from saffron.record.guess.candidate import Candidate
from saffron.wording import intents as i
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.vocabulary import ANY_DEED, DESTRUCTIVE
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import terms_of_identifier, terms_of_name
from saffron.wording.loose.reading import OPEN, Reading
from saffron_schema import roles

_FREE = 0.92
"""Less than a field that is called just so, and more than one that has other words besides."""
_NARROWING = ("search", "filter")
_SUBMITTING = ANY_DEED | {"add", "create", "update"}


def form_of(node: Node) -> Node:
    """Its form or dialog, or else the smallest box that also has a button."""
    marked = next((one for one in node.ancestors if one.role in ("form", "search", *roles.DIALOGS)), None)
    return marked or next((one for one in node.ancestors if any(map(_is_button, one.descendants))), node)


def buttons_for(page: Ranking, field: Node, verb: str) -> list[Node]:
    """Those of its form that have the verb in their name."""
    buttons = [one for one in form_of(field).descendants if _is_button(one) and _is_safe(one)]
    return [one.node for one in page.matches(Description(words=(verb,)), buttons) if one.own and not one.missing]


def is_search_box(node: Node) -> bool:
    said = [*map(terms_of_name, node.names), *map(terms_of_identifier, node.identifiers)]
    return node.role == "searchbox" or any(term in _NARROWING for each in said for term in each)


def free_field(page: Ranking, reading: Reading, last: Node | None) -> Iterator[Candidate]:
    """The next empty field of the form that is being filled in, or else the first of the one that has opened."""
    fields = [one for one in page.nodes if one.widget in ("text", "editor") and "disabled" not in one.flags]
    if last and last.is_field:
        fields = [one for one in fields if form_of(last).holds(one) and one is not last and not one.value]
    else:
        fields = [one for one in fields if "front" in one.flags or not ("margin" in one.flags or is_search_box(one))]
        for flag in ("front", "focus"):
            fields = [one for one in fields if flag in one.flags] or fields
    if fields and all(form_of(fields[0]).holds(one) for one in fields):
        yield Candidate(reading, _FREE, Match(fields[0], _FREE), "enter")


def nearest_to(neighbours: Sequence[Node], candidates: list[Candidate]) -> list[Candidate]:
    """Of those that tie, the one that shares the smallest box with what the step before or after is about."""
    tied = _tied(candidates)
    for neighbour in neighbours:
        for box in neighbour.ancestors[:-1]:
            inside = [one for one, node in tied if box.holds(node) and node is not neighbour]
            if len(inside) == 1:
                return inside
            if inside:
                break
    return []


def of_twins(candidates: list[Candidate]) -> list[Candidate]:
    """Two buttons with one name in one form or dialog, at its head and its foot, do the same."""
    tied = _tied(candidates)
    is_one_button = (
        len({(node.role, _said(node), form_of(node)) for _, node in tied}) == 1 and tied[0][1].role == "button"
    )
    if (
        not is_one_button
        or form_of(tied[0][1]).role == "generic"
        or any(are_apart(tied[0][1], node) for _, node in tied[1:])
    ):
        return []
    return [max(tied, key=lambda pair: bool(pair[1].text))[0]] if len(tied) == 2 else []


def submission(page: Ranking, field: Node, verb: str, following: Sequence[Node], *, is_whole: bool) -> Candidate | None:
    """What ends `I add the tag "x"`. None when the next step goes on with that form, or nothing says that it ends.

    `following` is what the next step may act on. `is_whole` says that the step has opened or filled in the form.
    """
    form = form_of(field)
    if any(form.holds(node) or ("front" in node.flags and "front" not in field.flags) for node in following):
        return None
    enter = Candidate(Reading(i.Press("Enter"))) if field.tag == "input" and field.widget != "tick" else None
    if verb in _NARROWING and enter:
        return enter
    buttons, called = [one for one in form.descendants if _is_button(one)], buttons_for(page, field, verb)
    if not called and not is_whole and VERBS.isdisjoint(terms(verb)):
        return None
    submitting = [one for one in buttons if _is_safe(one) and not _SUBMITTING.isdisjoint(_said(one))]
    submitters = [one for one in buttons if _is_safe(one) and "submits" in one.flags]
    button = next(iter(called or submitting or submitters), None)
    if button is None:
        return enter
    return Candidate(Reading(i.Click(OPEN), Description(words=(verb,))), match=Match(button, 1))


def _tied(candidates: list[Candidate]) -> list[tuple[Candidate, Node]]:
    sure = [one for one in candidates if not one.is_doubtful]
    return [(one, one.match.node) for one in sure if one.match and one.score > sure[0].score - TIE]


def _is_button(node: Node) -> bool:
    return node.role == "button" and "disabled" not in node.flags


def _is_safe(node: Node) -> bool:
    return DESTRUCTIVE.isdisjoint(_said(node))


def _said(node: Node) -> tuple[str, ...]:
    return terms_of_name(next(iter(node.names), node.text))
