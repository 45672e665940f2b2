"""Readings of a step that enters its values: into a field that it describes, or into the form that its verb names."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, permutations

from saffron.wording import intents as i
from saffron.wording.english.terms import synonyms, terms
from saffron.wording.english.vocabulary import DESTRUCTIVE
from saffron.wording.loose.descriptions import ANYTHING, Description
from saffron.wording.loose.reading import CLICK, LESS_LIKELY, OPEN, Need, Reading


def field_entries(action: str, verb: str, value: Description, others: list[Description]) -> Iterator[Reading]:
    """`value` goes into a field, which another part describes, or else its own words and the verb do."""
    text = value.name or ""
    intent: i.Intent = i.Upload(text, OPEN) if action == "upload" else i.Put(OPEN, text)
    if action == "select":
        intent = i.Choose(text, OPEN)
    if not action and not DESTRUCTIVE.isdisjoint(terms(verb)) and verb != "replace":
        return
    entry = Reading(intent, verb=action if action in ("search", "sort") else "" if action else verb)
    entry = replace(entry, needs="entry") if not action and verb != "filter" else entry
    others = [part for part in others if not part.is_the_page]
    # In `I fill the "Name" field with "Ada"`, the value is the one that has no noun and follows "with".
    weight = LESS_LIKELY * bool(value.noun and value.noun != "text")
    verbs = (entry.verb,) if entry.verb else ()
    for field, *scopes in permutations(others[:3]) if others else ():
        yield replace(entry, subject=field.inside(scopes), weight=weight)
    own = Description(words=(*verbs, *value.words), noun=value.noun if value.noun != "text" else "")
    if not action and value.link == "to" and all(part.name is None for part in others):  # `I mark it as "urgent"`
        yield replace(entry, intent=i.Choose(text, OPEN), subject=ANYTHING, weight=LESS_LIKELY, needs="option")
    if action or not own.says_nothing:
        is_by_option = action == "select" and own.says_nothing
        needs: Need = "option" if is_by_option else entry.needs
        weight = -LESS_LIKELY if verbs and value.words else LESS_LIKELY / 2
        yield replace(entry, subject=own.inside(others), weight=weight, needs=needs)
    if entry.verb in ("search", "filter") and others:  # `I search the wiki for "x"` does not say where the field is
        yield replace(entry, subject=own, weight=2 * LESS_LIKELY)


def form_entries(verb: str, parts: list[Description]) -> Iterator[Reading]:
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
    fields = [_field_for(one) for one in sorted(entered, key=lambda one: not one.all_words)]
    things = [word for part in parts if part.link == "verb" for word in part.all_words]
    for words in dict.fromkeys(((verb, *things), (verb,) if records else (verb, *things))):
        opener = Description(words=words).inside(records)
        yield Reading(CLICK, opener, 2 * LESS_LIKELY, "name", tuple(fields), verb)
    if not records:
        yield from (replace(one, then=tuple(fields[1:]), verb=verb) for one in fields[0] if one.needs != "free")


def _with_labels_joined(parts: list[Description]) -> list[Description]:
    """`"Ada" as the name` is one part."""
    joined = parts[:1]
    for before, part in pairwise(parts):
        is_bare = before.name is not None and not before.all_words
        if is_bare and part.name is None and part.link == "to":
            joined[-1] = replace(part, name=before.name)
        else:
            joined.append(part)
    return joined


def _field_for(value: Description) -> tuple[Reading, ...]:
    """The name of a new thing goes into its form's first field, unless another is called just so."""
    put, called = i.Put(OPEN, value.name or ""), Description(words=value.words, noun=value.noun)
    by_words = () if called.says_nothing else (Reading(put, called, needs="entry"),)
    return (*by_words, Reading(put, ANYTHING, needs="free")) if value.link == "verb" or not by_words else by_words
