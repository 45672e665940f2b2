"""What a step may ask for: first by the grammar with its elements left open, then by its verb alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Literal

from saffron.wording import intents as i
from saffron.wording.english import literals
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.sentence import read_sentence
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.vocabulary import DESTRUCTIVE
from saffron.wording.loose.descriptions import Description, described, descriptions_in
from saffron.wording.loose.glossary import DEEDS, ENGLISH
from saffron.wording.loose.tokens import Sentence, Token, tokenized
from saffron.wording.words import Word, split
from saffron_schema import actions as a

OPEN = i.Element(kind=BY_NAME["element"], quoted=True, by="description")
"""Stands where the page has to say which element is meant."""
_ON_AN_ELEMENT: dict[str, i.Intent] = {
    "click": i.Click(OPEN),
    "double": i.Click(OPEN, double=True),
    "right": i.Click(OPEN, button="right"),
    "hover": i.Handle("hover", OPEN),
    "check": i.Handle("check", OPEN),
    "uncheck": i.Handle("uncheck", OPEN),
    "clear": i.Put(OPEN, ""),
    "open": i.Click(OPEN),
    "select": i.Click(OPEN),
}
_LESS_LIKELY = -0.1


@dataclass(frozen=True)
class Reading:
    intent: i.Intent
    subject: Description | None = None
    """What its element is to be. None when it needs none."""
    weight: float = 0
    """Added to the score of whatever fits the subject."""
    needs: Literal[
        "", "name", "deed", "link", "opener", "submitter", "selector", "option", "title", "kind", "no page"
    ] = ""
    """What the element must be besides.

    A control with the subject's first word in its `name`, one that does a `deed` by itself, a `link` to a page, the
    `opener` of a menu, a form's `submitter`, a row's `selector`, a list with the `option`, the page's `title`, or of
    the subject's `kind`. With `no page`, none may be open yet.
    """
    then: "tuple[Reading, ...]" = ()
    """What follows on the page that this leads to."""


def with_open_elements(wording: str, *, expecting: bool) -> tuple[i.Intent, ...]:
    """The grammar's reading, if any phrase may name an element. Empty when its verbs are not the grammar's."""
    words = tuple(replace(word, is_loose=True) for word in split(wording) or ())
    intents = read_sentence(words, expecting) or ()
    # `I save the page as "Plan"` is for the app to do.
    return () if any(isinstance(one, i.Capture) for one in intents) and "remember" not in wording else intents


def readings_of(intent: i.Intent) -> Iterator[Reading]:
    """For an intent that the grammar has read, and that the page does not bear out as it stands."""
    element = getattr(intent, "element", None)
    subject = described(element) if element else None
    if element and i.is_check(intent) and tokenized(element.said, ENGLISH).denials:
        return  # `I should see "Saw" hidden`
    match intent:
        case i.Visit(i.Place(name, True), False):
            by_link = Reading(i.Click(OPEN), Description(words=tuple(name.split())), -2 * _LESS_LIKELY, "link")
            yield by_link
            yield Reading(i.Visit(i.Place("/")), needs="no page", then=(by_link,))
        case i.At(i.Place(name, True), None, None, False):
            yield Reading(i.See(OPEN), Description(words=tuple(name.split()), noun="heading"), needs="title")
        case i.Handle("close") if subject:
            yield Reading(i.Click(OPEN), Description(words=("close",)).inside([subject]), needs="name")
        case i.Handle("submit") if subject:
            yield Reading(i.Click(OPEN), Description().inside([subject]), needs="submitter")
        case i.Handle("check" | "uncheck") if subject:
            yield from _ticks(intent, subject)
        case i.Choose(str(option)) if subject:
            yield Reading(intent, subject)
            if subject.kind is None or subject.kind.name not in ("dropdown", "option", "suggestion"):
                yield from _clicks(i.Click(OPEN), Description(option).inside([subject]), 2 * _LESS_LIKELY)
                if not subject.noun and subject.name is None and len(subject.words) == 1:  # `I select the run "x"`
                    yield from _ticks(i.Handle("check", OPEN), replace(subject, name=option))
        case i.Choose(str(option)):
            yield Reading(i.Click(OPEN), Description(option))
            yield Reading(i.Choose(option, OPEN), Description(), needs="option")
        case i.Open() if subject:
            yield Reading(i.Click(OPEN), subject, -_LESS_LIKELY, needs="link")
            yield from _clicks(i.Click(OPEN), subject)
        case i.Click() | i.Handle("expand" | "collapse") if subject:
            yield from _clicks(intent if isinstance(intent, i.Click) else i.Click(OPEN), subject)
        case i.See(i.Element(by="name", quoted=True, scope=None), True):
            yield Reading(intent, subject, needs="kind")
        case _ if subject:
            yield Reading(intent, subject)


def _clicks(click: i.Intent, subject: Description, weight: float = 0) -> Iterator[Reading]:
    """What is in a closed menu takes two clicks, and `"File > New"` one for each part."""
    path = [part.strip() for part in (subject.name or "").replace("→", " > ").split(" > ")]
    if len(path) > 1:
        first, *rest = (Reading(click, Description(part)) for part in path)
        yield replace(first, then=tuple(rest))
    yield Reading(click, subject, weight)
    if subject.scopes and subject.scopes[0].link == "path":
        first, *rest = (Reading(click, replace(part, scopes=())) for part in (subject, *subject.scopes))
        yield replace(first, then=tuple(rest))
    elif subject.scopes and (menu := subject.scopes[0]).kind in (BY_NAME["menu"], BY_NAME["dropdown"]):
        opener = replace(menu, noun="").inside(subject.scopes[1:]) if menu.name or menu.words else menu
        item = Reading(click, replace(subject, scopes=()))
        yield Reading(i.Click(OPEN), opener, weight + 3 * _LESS_LIKELY, needs="opener", then=(item,))


def _ticks(tick: i.Intent, subject: Description, weight: float = 0) -> Iterator[Reading]:
    """A record is ticked by the box in it."""
    yield Reading(tick, subject, weight)
    if subject.name is not None or subject.position is not None:
        is_box = subject.kind is not None and not subject.kind.container
        record = replace(subject, noun="") if is_box else subject
        yield Reading(tick, Description(noun="checkbox").inside([record]), weight + _LESS_LIKELY / 2)


def selections(element: i.Element) -> Iterator[Reading]:
    """`I select the "Otter" boat` ticks the box that selects its row, where there is one."""
    record = described(element)
    is_record = record.kind is None or record.kind.name in ("row", "item", "card")
    if is_record and (record.name is not None or record.position is not None):
        box = Description(noun="checkbox").inside([replace(record, scopes=()), *record.scopes])
        yield Reading(i.Handle("check", OPEN), box, -2 * _LESS_LIKELY, "selector")


def actions_in(sentence: Sentence) -> Iterator[Reading]:
    """Each way to share a step's values and words out between the things that an action needs."""
    if sentence.denials or any(token.meaning == "should" for token in sentence.tokens):
        return
    verb = _verb_of(sentence)
    if verb is None:
        return
    parts = descriptions_in([replace(one, meaning="verb") if one is verb else one for one in _spoken(sentence, verb)])
    values = [part for part in parts if part.name is not None]
    deed = verb.meaning if verb.meaning in DEEDS else ""
    if whole := _without_element(deed, sentence, parts):
        yield Reading(whole)
        return
    if deed in _ON_AN_ELEMENT:
        for at, head in enumerate(parts):
            subject, intent = head.inside(parts[:at] + parts[at + 1 :]), _ON_AN_ELEMENT[deed]
            weight = _LESS_LIKELY * (at != (len(parts) - 1 if sentence.language in ("zh", "ja") else 0))
            if isinstance(intent, i.Click):
                yield from _clicks(intent, subject, weight + 2 * _LESS_LIKELY * (deed == "select"))
            if deed in ("check", "uncheck", "select"):
                yield from _ticks(intent if deed != "select" else i.Handle("check", OPEN), subject, weight)
            elif not isinstance(intent, i.Click):
                yield Reading(intent, subject, weight)
    if deed == "sort" and len(values) == 1:
        yield Reading(i.Click(OPEN), Description(values[0].name, noun="column"))
    if verb.text.lower() in ("confirm", "confirms") and not values:
        yield from _confirmations(parts)
    if deed == "drag" and len(parts) > 1:
        yield Reading(i.Drag(OPEN, replace(OPEN, said=_said(parts[-1]))), parts[0].inside(parts[1:-1]))
    if deed in ("", "fill", "select", "search", "sort", "upload"):
        for value in values:
            yield from _entries(deed, verb, value, [part for part in parts if part is not value])
    if deed not in ("click", "double", "right", "hover", "fill", "drag", "wait"):
        yield from _deeds(verb, parts)
    if not deed and len(parts) == 1 and values and not VERBS & set(terms(verb.text)):
        yield Reading(i.Click(OPEN), parts[0], 2 * _LESS_LIKELY, needs="deed")


def _confirmations(parts: list[Description]) -> Iterator[Reading]:
    """`I confirm the deletion` clicks "Delete" in the dialog, or else its "OK"."""
    dialog = [Description(noun="dialog")]
    for words in filter(None, (*(part.words for part in parts[:1]), ("ok",), ("yes",))):
        yield Reading(i.Click(OPEN), Description(words=words, noun="button").inside(dialog), needs="name")


def _verb_of(sentence: Sentence) -> Token | None:
    tokens = [token for token in sentence.tokens if token.meaning not in ("filler", "me", "not")]
    deeds = [token for token in tokens if token.meaning in DEEDS]
    if sentence.language != "en":
        return min(deeds, key=lambda one: one.meaning in ("search", "open"), default=None) or _first_word(tokens)
    # `I give "Join" a push`
    if deeds and deeds[-1] is tokens[-1] and deeds[-1].meaning == "click" and tokens[0].meaning not in DEEDS:
        return deeds[-1]
    return _first_word(tokens)


def _first_word(tokens: list[Token]) -> Token | None:
    return tokens[0] if tokens and tokens[0].meaning not in ("value", "the", "be", "show", "in", "relation") else None


def _spoken(sentence: Sentence, verb: Token) -> list[Token]:
    """Without the "give" of `I give "Join" a push`."""
    opening = next(token for token in sentence.tokens if token.meaning not in ("filler", "me"))
    is_light = sentence.language == "en" and opening is not verb and not opening.meaning
    return [token for token in sentence.tokens if not (is_light and token is opening)]


def _without_element(deed: str, sentence: Sentence, parts: list[Description]) -> i.Intent | None:
    last = sentence.tokens[-1]
    names = [part.name for part in parts if part.name is not None]
    if deed == "open" and len(names) == 1 and literals.is_address(names[0]):
        return i.Visit(i.Place(names[0]))
    if deed in ("reload", "back") and not names:
        return i.Ready(a.History(action="reload" if deed == "reload" else "goBack"))
    # `I run the cell with Shift+Enter`
    key = literals.key((Word(last.text, last.text.lower()),)) if len(names) <= (last.meaning == "value") else None
    return i.Press(key) if key and ("+" in key or key in ("Enter", "Escape")) else None


def _entries(deed: str, verb: Token, value: Description, others: list[Description]) -> Iterator[Reading]:
    """`value` goes into a field, which another part describes, or else its own words and the verb do."""
    text = value.name or ""
    intent: i.Intent = i.Upload(text, OPEN) if deed == "upload" else i.Put(OPEN, text)
    if deed == "select":
        intent = i.Choose(text, OPEN)
    then = (Reading(i.Press("Enter")),) if deed == "search" else ()
    others = [part for part in others if not part.is_the_page]
    # In `I fill the "Name" field with "Ada"`, the value is the one that has no noun and follows "with".
    weight = _LESS_LIKELY * bool(value.noun and value.noun != "text")
    verbs = (deed,) if deed in ("search", "sort") else () if deed else (verb.text,)
    for field, *scopes in permutations(others[:3]) if others else ():
        yield Reading(intent, field.inside(scopes), weight, then=then)
        if verbs and field.name is None:
            yield Reading(intent, replace(field, words=(*field.words, *verbs)).inside(scopes), weight, then=then)
    own = Description(words=(*value.words, *verbs), noun=value.noun if value.noun != "text" else "")
    if value.words and value.is_name_last and verbs and DESTRUCTIVE.isdisjoint(verbs):  # `I leave a note saying "Hi"`
        yield Reading(intent, replace(own, words=value.words).inside(others), _LESS_LIKELY, then=then)
    if not deed and value.link == "to" and all(part.name is None for part in others):  # `I mark it as "urgent"`
        yield Reading(i.Choose(text, OPEN), Description(), _LESS_LIKELY, "option")
    if deed or not own.says_nothing:
        is_by_option = deed == "select" and own.says_nothing
        yield Reading(intent, own.inside(others), _LESS_LIKELY / 2, "option" if is_by_option else "", then)


def _deeds(verb: Token, parts: list[Description]) -> Iterator[Reading]:
    """The verb is the control's name: `I archive "Ines"` clicks "Archive" in her row."""
    records = [part for part in parts if part.name is not None or part.position is not None]
    words = [word for part in parts if part not in records for word in (*part.words, *part.noun.split())]
    subject = Description(words=(verb.text, *words))
    yield Reading(i.Click(OPEN), subject.inside(records), needs="name")
    if len(records) == 1 and records[0].name is not None:
        yield Reading(i.Click(OPEN), replace(subject, name=records[0].name), _LESS_LIKELY, needs="name")


def _said(part: Description) -> str:
    return " ".join(["the", *([f'"{part.name}"'] if part.name is not None else []), *part.words, part.noun]).strip()
