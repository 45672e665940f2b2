"""Whether a new name says what the old one said."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from saffron.wording.english import vocabulary as v
from saffron.wording.english.terms import NOUNS, VERBS, essence, near_synonyms, spelled, synonyms, terms, words

_DIRECTIONS = ("↑▲⬆", "↓▼⬇", "→›»>▶➔", "←‹«<◀", "+＋", "−", "👍✓✔✅", "👎✗✘❌")


class Kinship(IntEnum):
    UNRELATED = 0
    OVERLAPPING = 1
    """One has words that the other lacks."""
    NEAR = 2
    SYNONYM = 3
    SAME = 4


@dataclass(frozen=True)
class Likeness:
    kinship: Kinship
    objection: str | None = None
    """Why the new name is another control's, whatever else matches."""
    added: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()

    @property
    def agrees(self) -> bool:
        return self.objection is None and self.kinship >= Kinship.SYNONYM


def compare(old: str, new: str) -> Likeness:
    objection = next(_objections(old, new), None)
    if "".join(spelled(old)) == "".join(spelled(new)) and _values(old) == _values(new):
        return Likeness(Kinship.SAME if spelled(old) or old == new != "" else Kinship.UNRELATED, _other_sign(old, new))
    before, after = _without_mild_verb(essence(old), essence(new)), _without_mild_verb(essence(new), essence(old))
    if not before or not after:
        return Likeness(Kinship.UNRELATED, objection)
    for kinship, alike in ((Kinship.SYNONYM, synonyms), (Kinship.NEAR, near_synonyms)):
        added, dropped = _left_over(before, after, alike), _left_over(after, before, alike)
        if _is_idle(added, before) or _is_idle(dropped, after):
            # "Order" is a deed and "Orders" a list.
            return Likeness(Kinship.NEAR if _other_number(old, new) else kinship, objection)
    # "View invoice" is not "Charge invoice": a word that we may not know has taken the verb's place.
    has_other_verb = before != essence(old) and after[0] in (added or ())
    if has_other_verb or (added is None and dropped is None):
        return Likeness(Kinship.UNRELATED, objection)
    has_same_verb = before[0] in VERBS and after[0] in near_synonyms(before[0])
    objection = objection or _other_purpose(added or (), dropped or (), after_a_verb=has_same_verb)
    return Likeness(Kinship.OVERLAPPING, objection, added or (), dropped or ())


def _without_mild_verb(said: tuple[str, ...], other: tuple[str, ...]) -> tuple[str, ...]:
    """So that "View basket" is "Basket". But "View all" is not "Select all", nor "View report" the deed "Report"."""
    if len(said) < 2 or said[0] not in v.MILD_VERBS or not other or other[0] in v.MILD_VERBS:
        return said
    return said if said[0] in v.LOOKING_VERBS - v.GOING_VERBS and other[0] in VERBS else said[1:]


def _is_idle(extra: tuple[str, ...] | None, shorter: tuple[str, ...]) -> bool:
    if extra is None or len(extra) > 1:
        return False
    if v.DESTRUCTIVE.intersection(shorter):
        return extra in ((), (v.ANY_THING,))
    return set(extra) <= v.VAGUE_NOUNS and (extra != (v.VAGUE_AFTER_A_VERB,) or shorter[0] in VERBS)


def is_destructive(name: str) -> bool:
    said = essence(name)
    return bool(v.DESTRUCTIVE.intersection(said) or (len(said) > 1 and said[0] in v.ENDING))


def is_known(name: str) -> bool:
    """Whether the vocabulary has any of its terms. If not, it may be in a language whose "not" we would miss."""
    return any(term in VERBS or term in NOUNS for term in essence(name))


def shares_a_word(old: str, new: str) -> bool:
    before, after = ({term for term in essence(name) if term not in v.LINKING} for name in (old, new))
    return any(near_synonyms(one) & after or (len(one) > 4 and one[:5] in {two[:5] for two in after}) for one in before)


def is_other_task(old: str, new: str, *, is_field: bool) -> bool:
    """Whether two names are known to be for different things, where a free rewording would only be unknown."""
    before, after = essence(old), essence(new)
    gone = {term for term in before if not near_synonyms(term) & {*after}}
    come = {term for term in after if not near_synonyms(term) & {*before}}
    if not before or not after:
        return False
    was, now = {*words(old)} & v.QUALIFIERS, {*words(new)} & v.QUALIFIERS
    if was - now and now - was:
        return True  # "First name" and "Middle name"
    if is_field or (before[0] in VERBS and before[0] not in gone):
        return bool(gone and come) and gone | come <= NOUNS  # "Add user" and "Add group"
    deeds = VERBS - v.MILD_VERBS - v.ANY_DEED
    return {before[0], after[0]} <= deeds and not shares_a_word(old, new)  # "Print" and "Share"


def _left_over(
    short: Sequence[str], long: Sequence[str], alike: Callable[[str], frozenset[str]]
) -> tuple[str, ...] | None:
    """The rest of `long`, if it has all of `short` in the same order: "A to B" is not "B to A"."""
    waiting, rest = list(short), []
    for term in long:
        if waiting and term in alike(waiting[0]):
            waiting.pop(0)
        else:
            rest.append(term)
    return None if waiting else tuple(rest)


def _objections(old: str, new: str) -> Iterator[str]:
    before, after = ({*terms(name)} for name in (old, new))
    gone = {term for term in before if not near_synonyms(term) & after}
    come = {term for term in after if not near_synonyms(term) & before}
    negated = any(
        prefix + one in others
        for ones, others in ((gone, come), (come, gone))
        for one in ones
        for prefix in v.NEGATING_PREFIXES
    )
    opposed = any(
        synonyms(one) & pair and synonyms(other) & (pair - synonyms(one))
        for pair in v.OPPOSITES
        for one in gone
        for other in come
    )
    if negated or opposed or (gone | come) & v.NEGATIONS:
        yield "it turns the meaning round"
    if sign := _other_sign(old, new):
        yield sign
    if is_destructive(new) and not is_destructive(old):
        yield "it is destructive, and the recorded one was not"
    if _values(old) != _values(new):
        yield "it differs in a number, date or value"
    if is_destructive(new) and _other_number(old, new):
        yield "it may destroy more than the recorded one did"
    if "?" in new and "?" not in old and not any(term.startswith(v.ASKING) for term in after):
        yield "it asks a question, and the recorded one did not"


def _other_sign(old: str, new: str) -> str | None:
    before, after = ({signs for signs in _DIRECTIONS if set(signs) & set(name)} for name in (old, new))
    return "it turns the meaning round" if before and after and before != after else None


def _other_number(old: str, new: str) -> bool:
    """Whether a word is singular in one and plural in the other."""
    before, after = (dict(zip(words(name), spelled(name), strict=True)) for name in (old, new))
    return any(after.get(word, written) != written for word, written in before.items())


def _values(name: str) -> list[str]:
    return [term for term in terms(name) if term in v.VALUES or not re.match(r"[^\W\d]", term)]


def _other_purpose(added: Sequence[str], dropped: Sequence[str], *, after_a_verb: bool) -> str | None:
    """After a verb, a word that could be another verb is what it acts on: "Apply filters"."""
    verbs = frozenset() if after_a_verb else (VERBS | v.MILD_VERBS) - NOUNS
    for change, changed in (("adds", added), ("drops", dropped)):
        for term in changed:
            # A lone letter is a label, as in "Plan B".
            if synonyms(term) & v.QUALIFIERS or term in verbs or len(term) == 1:
                return f'it {change} "{term}", which changes what it is for'
    return None
