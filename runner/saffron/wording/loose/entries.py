"""Readings of a step that enters its values: into a field that it describes, or into the form that its verb names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, permutations

from saffron.wording import intents as i
from saffron.wording.english.terms import synonyms, terms
from saffron.wording.english.vocabulary import DESTRUCTIVE
from saffron.wording.loose.descriptions import Description
from saffron.wording.loose.reading import LESS_LIKELY, OPEN, Need, Reading


def entries(deed: str, verb: str, value: Description, others: list[Description]) -> Iterator[Reading]:
    """`value` goes into a field, which another part describes, or else its own words and the verb do."""
    text = value.name or ""
    intent: i.Intent = i.Upload(text, OPEN) if deed == "upload" else i.Put(OPEN, text)
    if deed == "select":
        intent = i.Choose(text, OPEN)
    if not deed and not DESTRUCTIVE.isdisjoint(terms(verb)) and verb != "replace":
        return
    entry = Reading(intent, goal=deed if deed in ("search", "sort") else "" if deed else verb)
    entry = replace(entry, needs="entry") if not deed and verb != "filter" else entry
    others = [part for part in others if not part.is_the_page]
    # In `I fill the "Name" field with "Ada"`, the value is the one that has no noun and follows "with".
    weight = LESS_LIKELY * bool(value.noun and value.noun != "text")
    verbs = (entry.goal,) if entry.goal else ()
    for field, *scopes in permutations(others[:3]) if others else ():
        yield replace(entry, subject=field.inside(scopes), weight=weight)
        if verbs and field.name is None:
            yield replace(
                entry, subject=replace(field, words=(*verbs, *field.words)).inside(scopes), weight=weight + 0.1
            )
    own = Description(words=(*verbs, *value.words), noun=value.noun if value.noun != "text" else "")
    if not deed and value.link == "to" and all(part.name is None for part in others):  # `I mark it as "urgent"`
        yield replace(entry, intent=i.Choose(text, OPEN), subject=Description(), weight=LESS_LIKELY, needs="option")
    if deed or not own.says_nothing:
        is_by_option = deed == "select" and own.says_nothing
        needs: Need = "option" if is_by_option else entry.needs
        yield replace(
            entry, subject=own.inside(others), weight=LESS_LIKELY / 2 + 0.15 * bool(verbs and value.words), needs=needs
        )
    if (
        entry.goal in ("search", "filter") and others
    ):  # `I search the wiki for "x"` says what is searched, and not where the field is
        yield replace(entry, subject=own, weight=2 * LESS_LIKELY)


def goals(verb: str, parts: list[Description]) -> Iterator[Reading]:
    """`I log in with the code "x" and the PIN "y"`, `I create a board called "Plan"`, `I rename "a" to "b"`.

    The values go into a form, which is open already or which the control with the verb's name opens.
    """
    parts = _with_labels_joined([part for part in parts if not part.is_the_page])
    values = [part for part in parts if part.name is not None]
    said = set(terms(verb))
    is_making = bool(said & synonyms("add")) or any(one.is_name_last and one.words for one in values[:1])
    # What the verb acts on is on the page already, unless the verb makes it.
    records = [one for one in values if one.link in ("in", "near") or (one.link == "verb" and not is_making)]
    entered = [one for one in values if one not in records]
    if not entered or not DESTRUCTIVE.isdisjoint(said):
        return
    fields = [_field_for(one) for one in sorted(entered, key=lambda one: not (one.words or one.noun))]
    things = [word for part in parts if part.link == "verb" for word in (*part.words, *part.noun.split())]
    for words in dict.fromkeys(((verb, *things), (verb,) if records else (verb, *things))):
        opener = Description(words=words).inside(records)
        yield Reading(i.Click(OPEN), opener, 2 * LESS_LIKELY, "name", tuple(fields), verb)
    if not records:
        yield from (replace(one, then=tuple(fields[1:]), goal=verb) for one in fields[0] if one.needs != "free")


def _with_labels_joined(parts: list[Description]) -> list[Description]:
    """`"Ada" as the name` is one part."""
    joined = parts[:1]
    for before, part in pairwise(parts):
        is_bare = before.name is not None and not before.words and not before.noun
        if is_bare and part.name is None and part.link == "to":
            joined[-1] = replace(part, name=before.name)
        else:
            joined.append(part)
    return joined


def _field_for(value: Description) -> tuple[Reading, ...]:
    """The name of a new thing goes into its form's first field, unless another is called just so."""
    put, called = i.Put(OPEN, value.name or ""), Description(words=value.words, noun=value.noun)
    by_words = () if called.says_nothing else (Reading(put, called, needs="entry"),)
    return (*by_words, Reading(put, Description(), needs="free")) if value.link == "verb" or not by_words else by_words
