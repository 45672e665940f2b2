"""What a step that the grammar has read may also ask for, when the page does not bear it out as it stands."""

from collections.abc import Iterator
from dataclasses import replace

from saffron.wording import intents as i
from saffron.wording.loose.actions import clicks, ticks
from saffron.wording.loose.descriptions import ANYTHING, Description, described, descriptions_in, nested
from saffron.wording.loose.glossary import ENGLISH
from saffron.wording.loose.reading import CLICK, LESS_LIKELY, OPEN, SEE, TICK, Reading
from saffron.wording.loose.tokens import tokenized

_HOME = i.Visit(i.Place("/"))
_STARTS = frozenset({"home", "start", "main", "front", "landing", "index", "welcome", "dashboard"})
"""What people call the page that an application opens with."""


def readings_of(intent: i.Intent) -> Iterator[Reading]:
    element = getattr(intent, "element", None)
    subject = described(element) if element else None
    if element and i.is_check(intent) and tokenized(element.said, ENGLISH).denials:
        return  # `I should see "Saw" hidden`
    match intent:
        case i.Visit(i.Place(name, True), False):
            record = nested(descriptions_in(tokenized(f"the {name}", ENGLISH).tokens))  # `I open the first result`
            yield from _visits(tuple(name.split())) if record.position is None else clicks(CLICK, record)
        case i.At(i.Place(name, True), None, None, False):
            yield Reading(SEE, Description(words=tuple(name.split()), noun="heading"), needs="title")
        case i.Handle("close") if subject:
            yield Reading(CLICK, Description(words=("close",)).inside([subject]), needs="name")
            yield Reading(CLICK, Description(words=("cancel",)).inside([subject]), 2 * LESS_LIKELY, "name")
            if subject.kind is not None and subject.kind.name in ("dialog", "menu", "dropdown"):
                yield Reading(i.Press("Escape"), weight=4.4 * LESS_LIKELY)
        case i.Handle("submit") if subject:
            yield Reading(CLICK, ANYTHING.inside([subject]), needs="submitter")
        case i.Handle("check" | "uncheck") if subject:
            yield from ticks(intent, subject)
        case i.Choose(str(option)):
            yield from _choices(option, subject)
        case i.Put(_, str(value), False) if subject and value and subject.name is None and subject.words:
            yield Reading(intent, subject)
            yield Reading(i.Choose(value, OPEN), ANYTHING.inside(subject.scopes), LESS_LIKELY, "option")
        case i.Open() if subject:
            yield Reading(CLICK, subject, -LESS_LIKELY, needs="link")
            yield from clicks(CLICK, subject)
            if subject.name is None and not subject.scopes:
                yield from (one for one in _visits(subject.all_words) if one.needs == "no page")
        case i.Click() | i.Handle("expand" | "collapse") if subject:
            yield from clicks(intent if isinstance(intent, i.Click) else CLICK, subject)
        case i.See(i.Element(by="name", quoted=True, scope=None), True) if subject:
            yield Reading(intent, subject, needs="kind")
        case _ if subject:
            yield Reading(intent, subject)


def selections(element: i.Element) -> Iterator[Reading]:
    """`I select the "Otter" boat` ticks the box that selects its row, where there is one."""
    record = described(element)
    is_record = record.kind is None or record.kind.name in ("row", "item", "card")
    if is_record and record.is_specific:
        box = Description(noun="checkbox").inside([replace(record, scopes=()), *record.scopes])
        yield Reading(TICK, box, -2 * LESS_LIKELY, "selector")


def from_the_start(readings: tuple[Reading, ...]) -> Reading:
    """For a scenario's first step, which has no page yet."""
    return Reading(_HOME, needs="no page", then=(readings,))


def _visits(name: tuple[str, ...]) -> Iterator[Reading]:
    """A page with no address is where its link leads, or the one that is open if that bears its name."""
    by_link = Reading(CLICK, Description(words=name), -2 * LESS_LIKELY, "link")
    is_start = _STARTS.issuperset(word.lower() for word in name)
    here = Reading(i.HaveBrowser(), Description(words=name), 3 * LESS_LIKELY, "" if is_start else "title")
    yield by_link
    yield replace(from_the_start((by_link, here)), weight=-2 * LESS_LIKELY)
    yield replace(here, intent=_HOME) if is_start else here


def _choices(option: str, among: Description | None) -> Iterator[Reading]:
    choose = i.Choose(option, OPEN)
    if among is None:
        yield Reading(CLICK, Description(option))
        yield Reading(choose, ANYTHING, needs="option")
        return
    yield Reading(choose, among)
    if among.name is None:
        yield Reading(choose, ANYTHING.inside(among.scopes), LESS_LIKELY, "option")
    is_list = among.kind is not None and among.kind.name in ("dropdown", "option", "suggestion")
    if not is_list or (among.name is None and not among.words):
        yield from clicks(CLICK, Description(option).inside([among]), 2 * LESS_LIKELY)
    if not among.noun and among.name is None and len(among.words) == 1:  # `I select the run "x"`
        yield from ticks(TICK, replace(among, name=option))
