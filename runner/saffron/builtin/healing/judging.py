"""Scores each candidate, or rules it out, and picks one only with a high score and a clear lead."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from saffron.builtin.declined import Declined
from saffron.builtin.healing import markup
from saffron.builtin.healing.lost import CHOICE_ROLES, Lost
from saffron.builtin.healing.meaning import Kinship, Likeness, compare, is_destructive, is_known
from saffron.builtin.healing.search import Contender, Search
from saffron.builtin.healing.surroundings import Mask, context, is_same_place, misplaced, place_in_words, rival
from saffron.record.hints import MARGIN_ROLES, container_of
from saffron.replay.matching import matches
from saffron.wording.english.terms import NOUNS, VERBS, essence, terms
from saffron.wording.english.vocabulary import LOGGING_OUT, PREPOSITIONS
from saffron_schema.actions import CaptureText

ENOUGH = 70
LEAD = 25
_BY_NAME = {
    Kinship.SAME: (80, "the name has the same words"),
    Kinship.SYNONYM: (70, "the name means the same"),
    Kinship.NEAR: (50, "the name is close in meaning"),
}
_COUNTER = re.compile(r"\s*\(\d+\)$")


@dataclass(frozen=True)
class Verdict:
    candidate: Contender
    score: int
    matched: tuple[str, ...]
    objection: str | None


def choose(lost: Lost, found: Search, mask: Mask) -> Verdict:
    """Raises `Declined`, with what speaks against the likeliest candidate."""
    verdicts = sorted((_judge(lost, one, found, mask) for one in found.candidates), key=lambda one: -one.score)
    allowed = [verdict for verdict in verdicts if verdict.objection is None]
    heirs = [verdict for verdict in verdicts if verdict.candidate.handles]
    if not verdicts:
        raise Declined("nothing there is like it")
    if heirs and heirs[0].objection:  # the recorded element is still there, so no other one can be it
        raise Declined(f"{heirs[0].candidate} has {_same_handles(heirs[0].candidate)}, but {heirs[0].objection}")
    if not allowed:
        raise Declined(f"the nearest is {verdicts[0].candidate}, but {verdicts[0].objection}")
    best, *others = allowed
    for other in (*others, *heirs):
        if other is not best and (best.score - other.score < LEAD or other.candidate.handles):
            raise Declined(f"{best.candidate} and {other.candidate} both fit")
    if best.score < ENOUGH:
        hintless = ", and the recording has no `seen` hints" if lost.target.seen is None else ""
        raise Declined(f"the nearest is {best.candidate}, but too little says that it is the same one{hintless}")
    return best


def _judge(lost: Lost, candidate: Contender, found: Search, mask: Mask) -> Verdict:
    likeness = _likeness(lost, candidate)
    evidence = [_by_name(lost, candidate, likeness), *_by_circumstance(lost, candidate, mask)]
    objections = (
        likeness.objection,
        rival(lost, candidate, found.names, mask),
        _other_name(lost, candidate, likeness),
        markup.contradiction(lost, candidate),
        misplaced(lost, candidate, found.names, mask),
    )
    matched = tuple(what for points, what in evidence if points > 0)
    return Verdict(candidate, sum(points for points, _ in evidence), matched, next(filter(None, objections), None))


def _likeness(lost: Lost, candidate: Contender) -> Likeness:
    if not lost.name:
        return markup.likeness_of_handles(lost, candidate)
    old, new = lost.name, candidate.name
    # The count in "Inbox (3)" is no part of the link's name, unless the step spells it out.
    if candidate.node.role in ("link", "tab") and not (_COUNTER.search(old) and re.search(r"\d", lost.said)):
        old, new = _COUNTER.sub("", old), _COUNTER.sub("", new)
    return compare(old, new)


def _by_name(lost: Lost, candidate: Contender, likeness: Likeness) -> tuple[int, str]:
    if likeness.kinship is Kinship.UNRELATED:
        return (20, "it is a menu's link") if _is_menu_link(lost, candidate) else (0, "")
    if not lost.name:
        return (70 if likeness.agrees else 35), "its attributes say the same"
    if likeness.kinship is not Kinship.OVERLAPPING:
        return _BY_NAME[likeness.kinship]
    if _is_explained(lost, candidate, likeness):
        return 50, "the words that differ are those of its surroundings"
    return 35, "one name holds the other"


def _by_circumstance(lost: Lost, candidate: Contender, mask: Mask) -> Iterator[tuple[int, str]]:
    if candidate.handles:
        yield 30, f"it has {_same_handles(candidate)}"
    elif markup.has_same_address(lost, candidate):
        yield 30, "it leads to the same address"
    elif lost.seen.type == "submit" and candidate.reading.submits and _starts_with_verb(lost.name, candidate.name):
        yield 10, "it submits the form too"
    if lost.seen.container and is_same_place(lost, candidate.node, mask):
        yield 15, f"it is still {place_in_words(lost.seen.container)}"
    if lost.seen.rivals is not None:
        yield 10, "it was not there as another control"
    if lost.role and lost.role != candidate.node.role:
        yield -10, "its role changed"


def _same_handles(candidate: Contender) -> str:
    return "the same " + " and ".join("HTML name" if key == "name" else key for key in candidate.handles)


def _other_name(lost: Lost, candidate: Contender, likeness: Likeness) -> str | None:
    """Why its name is not close enough for this kind of element."""
    if not all(matches(candidate.name, value, "words") for value in lost.values):
        return "it differs in a value that the step names"
    if likeness.kinship is Kinship.UNRELATED:
        return None if _is_menu_link(lost, candidate) else "its name says something else"
    if not lost.name or likeness.kinship is Kinship.SAME:
        return None
    if isinstance(lost.action, CaptureText):
        if candidate.name == candidate.reading.content:
            return "its name is the very text to be captured"
        # A wrong click usually fails a later check, but a wrong capture can make one pass.
        if lost.target.seen is None and not candidate.handles:
            return "the recording has no `seen` hints to confirm that it holds the same value"
    is_value = candidate.node.role in CHOICE_ROLES or lost.name in lost.tokens.values()
    if is_value and not likeness.agrees:
        return "it may be another value"
    if is_destructive(candidate.name):
        loses_nothing = compare(LOGGING_OUT, candidate.name).agrees
        if lost.target.seen is None and not candidate.handles and not loses_nothing:
            return "it is destructive, and the recording has no `seen` hints to confirm it"
        widened = likeness.kinship is Kinship.OVERLAPPING and not _is_explained(lost, candidate, likeness)
        if widened and not markup.has_same_address(lost, candidate):
            return "it may destroy something else than the recorded one did"
    if likeness.kinship is Kinship.OVERLAPPING and not _is_explained(lost, candidate, likeness):
        # After a verb, a noun says what it acts on. Beside another noun, it makes another thing: "Total tax".
        changed = {*likeness.added, *likeness.dropped}
        if not _starts_with_verb(lost.name, candidate.name) and (changed & NOUNS or not is_known(lost.name)):
            return "its name may say something else"
        if not candidate.handles and ({*terms(lost.name)} ^ {*terms(candidate.name)}) & PREPOSITIONS:
            return "it may go about it another way"  # "Pay by invoice", "Save to Dropbox"
    return None


def _is_explained(lost: Lost, candidate: Contender, likeness: Likeness) -> bool:
    """Whether the words that came or went only repeat what is around it, as in "Remove Otter" in Otter's row."""
    if isinstance(lost.action, CaptureText):
        return False
    return {*likeness.added, *likeness.dropped} <= context(
        lost, candidate.node, item_only=is_destructive(candidate.name)
    )


def _starts_with_verb(*names: str) -> bool:
    return all(set(essence(name)[:1]) & VERBS for name in names)


def _is_menu_link(lost: Lost, candidate: Contender) -> bool:
    """A menu's link means its address, so it may be called anything that is not known to mean something else."""
    return (
        markup.has_same_address(lost, candidate)
        and container_of(candidate.node).role in MARGIN_ROLES
        and not re.search(r"\d", lost.seen.href or "")
        and not is_known(candidate.name)
    )
