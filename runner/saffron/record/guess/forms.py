"""What the steps around a step say about it: which form it is in, and whether it has to submit that form."""

from collections.abc import Iterator, Sequence

from saffron.locators.evidence import Node
from saffron.locators.matching import Match
from saffron.locators.proximity import are_apart
from saffron.locators.ranking import Ranking
from saffron.record.guess.candidate import Candidate, tied
from saffron.record.guess.guards import harms_of
from saffron.wording import intents as i
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.vocabulary import ANY_DEED
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.likeness import terms_of_name
from saffron.wording.loose.reading import CLICK, Reading
from saffron_schema import roles

_FREE = 0.92
"""Less than a field that is called just so, and more than one that has other words besides."""
_SUBMITTING = ANY_DEED | {"add", "create", "update"}


def form_of(node: Node) -> Node:
    """Its form or dialog, or else the smallest box that also has a button."""
    marked = next((one for one in node.ancestors if one.role in ("form", "search", *roles.DIALOGS)), None)
    return marked or next((one for one in node.ancestors if any(map(_is_button, one.descendants))), node)


def buttons_for(page: Ranking, field: Node, verb: str) -> list[Node]:
    """Those of its form that have the verb in their name."""
    found = page.matches(Description(words=(verb,)), _safe_buttons(form_of(field)))
    return [one.node for one in found if one.own and not one.missing]


def free_field(page: Ranking, reading: Reading, last: Node | None) -> Iterator[Candidate]:
    """The next empty field of the form that is being filled in, or else the first of the one that has opened."""
    fields = [one for one in page.nodes if one.widget in ("text", "editor") and "disabled" not in one.flags]
    if last and last.is_field:
        fields = [one for one in fields if form_of(last).holds(one) and one is not last and not one.value]
    else:
        fields = [one for one in fields if "front" in one.flags or not ("margin" in one.flags or one.is_search_box)]
        for flag in ("front", "focus"):
            fields = [one for one in fields if flag in one.flags] or fields
    if fields and all(form_of(fields[0]).holds(one) for one in fields):
        yield Candidate(reading, _FREE, Match(fields[0], _FREE), "enter")


def break_tie(best: list[Candidate], neighbours: Sequence[Node]) -> list[Candidate]:
    """The one that shares the smallest box with a neighbour: what the step before or after is about."""
    rivals = {one.match.node: one for one in reversed(tied(best)) if one.match}
    for neighbour in neighbours:
        others = [node for node in rivals if node is not neighbour]
        boxes = ([node for node in others if box.holds(node)] for box in neighbour.ancestors[:-1])
        if len(inside := next(filter(None, boxes), [])) == 1:
            return [rivals[inside[0]]]
    if len(rivals) == 2 and _are_twins(*rivals):
        return [rivals[max(reversed(rivals), key=lambda node: bool(node.text))]]
    return []


def _are_twins(one: Node, other: Node) -> bool:
    """Two buttons with one name in one form or dialog, at its head and its foot, do the same."""
    is_one_button = one.role == other.role == "button" and terms_of_name(one.name) == terms_of_name(other.name)
    return (
        is_one_button
        and form_of(one) is form_of(other)
        and form_of(one).role != "generic"
        and not are_apart(one, other)
    )


def submission(page: Ranking, field: Node, verb: str, following: Sequence[Node], *, is_whole: bool) -> Candidate | None:
    """What ends `I add the tag "x"`. None when the next step goes on with that form, or nothing says that it ends.

    `following` is what the next step may act on. `is_whole` says that the step has opened or filled in the form.
    """
    form = form_of(field)
    if any(form.holds(node) or ("front" in node.flags and "front" not in field.flags) for node in following):
        return None
    enter = Candidate(Reading(i.Press("Enter"))) if field.tag == "input" and field.widget != "tick" else None
    if verb in ("search", "filter") and enter:
        return enter
    buttons, called = _safe_buttons(form), buttons_for(page, field, verb)
    if not called and not is_whole and VERBS.isdisjoint(terms(verb)):
        return None
    submitting = [one for one in buttons if not _SUBMITTING.isdisjoint(terms_of_name(one.name))]
    submitters = [one for one in buttons if "submits" in one.flags]
    button = next(iter(called or submitting or submitters), None)
    if button is None:
        return enter
    return Candidate(Reading(CLICK, Description(words=(verb,))), match=Match(button, 1))


def _safe_buttons(form: Node) -> list[Node]:
    return [one for one in form.descendants if _is_button(one) and not harms_of(one)]


def _is_button(node: Node) -> bool:
    return node.role == "button" and "disabled" not in node.flags
