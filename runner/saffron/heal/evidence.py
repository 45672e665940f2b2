"""What speaks for a candidate being the lost element: its name, and above all its markup and its place."""

from collections.abc import Iterator
from typing import NamedTuple

from saffron.heal import attributes, name_conflicts
from saffron.heal.candidates import Candidate
from saffron.heal.lost_element import Lost
from saffron.heal.name_similarity import Kinship, Likeness, shares_a_word
from saffron.heal.position import is_same_place, place_in_words, submits_same_form, took_its_place
from saffron_schema.roles import VALUE_FIELDS

_BY_NAME = {
    Kinship.SAME: (80, "the name has the same words"),
    Kinship.SYNONYM: (70, "the name means the same"),
    Kinship.NEAR: (50, "the name is close in meaning"),
}


class Point(NamedTuple):
    weight: int
    what: str
    identifies: bool = False
    """It is about this one element, and would not hold for another of its kind."""


def evidence_for(lost: Lost, candidate: Candidate, likeness: Likeness) -> list[Point]:
    return [_by_name(lost, candidate, likeness), *_by_markup(lost, candidate), *_by_place(lost, candidate)]


def _by_name(lost: Lost, candidate: Candidate, likeness: Likeness) -> Point:
    if likeness.kinship is Kinship.UNRELATED:
        if name_conflicts.is_menu_link(lost, candidate):
            return Point(20, "it is a menu's link")
        if name_conflicts.is_beside_old_label(lost, candidate):
            return Point(20, "its old label is still beside it")
        return Point(15 * shares_a_word(lost.name, candidate.name), "the names share a word")
    if not lost.name:
        return Point(70 if likeness.agrees else 35, "its attributes say the same")
    if likeness.kinship is not Kinship.OVERLAPPING:
        return Point(*_BY_NAME[likeness.kinship])
    if name_conflicts.is_explained(lost, candidate, likeness):
        return Point(50, "the words that differ are those of its surroundings")
    return Point(35, "one name holds the other")


def _by_markup(lost: Lost, candidate: Candidate) -> Iterator[Point]:
    role = candidate.role
    # A field that the form calls "a" could be for anything.
    is_telling = role not in VALUE_FIELDS or candidate.handles != ["name"] or len(lost.handles["name"]) > 1
    if candidate.handles and is_telling:
        yield Point(30, f"it has {candidate.same_handles}", identifies=True)
    elif attributes.has_same_address(lost, candidate):
        yield Point(30, "it leads to the same address", identifies=True)
    elif lost.seen.type == "submit" and candidate.reading.submits:
        yield Point(10, "it submits the form too")
    if lost.role and lost.role != role:
        yield Point(-10, "its role changed")


def _by_place(lost: Lost, candidate: Candidate) -> Iterator[Point]:
    is_there = is_same_place(lost, candidate.around)
    if is_there:
        yield Point(15, f"it is still {place_in_words(lost.container_role, lost.container_label)}")
    elif submits_same_form(lost, candidate.around):
        yield Point(30, "it has moved, but is the only button that submits the same form", identifies=True)
    if lost.seen.rivals is not None:
        yield Point(10, "it was not there as another control")
    if is_there and took_its_place(lost, candidate.around):
        yield Point(15, "one control is gone, and this one is new in its place", identifies=True)
