"""What a step may do, by its verb and its prepositions alone."""

from collections.abc import Iterator
from dataclasses import replace

from saffron.wording import intents as i
from saffron.wording.english import literals
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.vocabulary import LOOKING_VERBS
from saffron.wording.loose.descriptions import Description, descriptions_in
from saffron.wording.loose.entries import entries, goals
from saffron.wording.loose.glossary import DEEDS
from saffron.wording.loose.reading import LESS_LIKELY, OPEN, Reading
from saffron.wording.loose.tokens import Sentence, Token
from saffron.wording.words import Word
from saffron_schema import actions as a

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
_LIGHT_VERBS = ("mark", "flag", "make", "turn")
"""In `I mark "Milk" as done`, the control is named after what follows."""


def actions_in(sentence: Sentence) -> Iterator[Reading]:
    """Each way to share a step's values and words out between the things that an action needs."""
    verb = _verb_of(sentence)
    if verb is None or sentence.denials or any(token.meaning == "should" for token in sentence.tokens):
        return
    parts = descriptions_in([replace(one, meaning="verb") if one is verb else one for one in _spoken(sentence, verb)])
    values = [part for part in parts if part.name is not None]
    deed, said = verb.meaning if verb.meaning in DEEDS else "", verb.text.lower()
    if whole := _without_element(deed, sentence, parts):
        yield Reading(whole)
        return
    if deed in _ON_AN_ELEMENT:
        yield from _on_an_element(deed, parts, sentence.language)
    if deed == "sort" and len(values) < 2 and (by := next((one for one in parts if one.link == "to"), None)):
        key = Description(by.name) if by.name else Description(words=(*by.words, *by.noun.split()))
        yield Reading(i.Click(OPEN), replace(key, noun="column"))
        yield Reading(i.Click(OPEN), key, 2 * LESS_LIKELY, "" if by.name else "link")
    if said in ("confirm", "confirms") and not values:
        yield from _confirmations(parts)
    if len(parts) > 1 and (deed == "drag" or (said in ("move", "moves", "drop") and parts[0].name is not None)):
        to = replace(OPEN, said=parts[-1].said)
        yield Reading(i.Drag(OPEN, to), parts[0].inside(parts[1:-1]), 4 * LESS_LIKELY * (not deed))
    is_setting = deed == "open" and len(parts) == 2 and parts[1].link == "to"  # `I switch the language to "Dutch"`
    if deed in ("", "fill", "select", "search", "sort", "upload") or is_setting:
        for value in values if deed or len(values) < 3 else ():
            yield from entries("fill" if is_setting else deed, said, value, [one for one in parts if one is not value])
    if not deed and said not in _LIGHT_VERBS:
        yield from goals(said, parts)
    if deed not in ("click", "double", "right", "hover", "fill", "drag", "wait"):
        yield from _deeds(said, parts)
    is_means = len(values) == 1 and values[0].link == "to"  # `I confirm with "Delete"`
    if not deed and (is_means or (len(parts) == len(values) == 1 and not VERBS & set(terms(said)))):
        yield Reading(i.Click(OPEN), values[0], LESS_LIKELY * (1 if is_means else 2), needs="deed")


def clicks(click: i.Intent, subject: Description, weight: float = 0) -> Iterator[Reading]:
    """What is in a closed menu takes two clicks, and `"File > New"` one for each part."""
    path = [Description(part.strip()) for part in (subject.name or "").replace("→", " > ").split(" > ")]
    if subject.scopes and subject.scopes[0].link == "path":
        path = [replace(part, scopes=()) for part in (subject, *subject.scopes)]
    if len(path) > 1:
        yield Reading(click, path[0], then=tuple((Reading(click, part),) for part in path[1:]))
    yield Reading(click, subject, weight)
    if subject.scopes and (menu := subject.scopes[0]).kind in (BY_NAME["menu"], BY_NAME["dropdown"]):
        opener = replace(menu, noun="").inside(subject.scopes[1:]) if menu.name or menu.words else menu
        item = Reading(click, replace(subject, scopes=()))
        yield Reading(i.Click(OPEN), opener, weight + 3 * LESS_LIKELY, needs="opener", then=((item,),))


def ticks(tick: i.Intent, subject: Description, weight: float = 0) -> Iterator[Reading]:
    """A record is ticked by the box in it."""
    yield Reading(tick, subject, weight)
    if subject.name is not None or subject.position is not None:
        is_box = subject.kind is not None and not subject.kind.container
        record = replace(subject, noun="") if is_box else subject
        yield Reading(tick, Description(noun="checkbox").inside([record]), weight + LESS_LIKELY / 2)
        yield Reading(i.Click(OPEN), subject, weight + 3 * LESS_LIKELY, "deed")  # a box that is only drawn


def _on_an_element(deed: str, parts: list[Description], language: str) -> Iterator[Reading]:
    for at, head in enumerate(parts):
        if at and language == "en" and head.link != "to":
            continue  # only what a thing is done "with" may be the element instead
        subject, intent = head.inside(parts[:at] + parts[at + 1 :]), _ON_AN_ELEMENT[deed]
        weight = LESS_LIKELY * (at != (len(parts) - 1 if language in ("zh", "ja") else 0))
        if isinstance(intent, i.Click):
            yield from clicks(intent, subject, weight + 2 * LESS_LIKELY * (deed == "select"))
        if deed in ("check", "uncheck", "select"):
            yield from ticks(intent if deed != "select" else i.Handle("check", OPEN), subject, weight)
        elif not isinstance(intent, i.Click):
            yield Reading(intent, subject, weight)


def _confirmations(parts: list[Description]) -> Iterator[Reading]:
    """`I confirm the deletion` clicks "Delete" in the dialog, or else its "OK"."""
    dialog = [Description(noun="dialog")]
    for words in filter(None, (*(part.words for part in parts[:1]), ("ok",), ("yes",))):
        yield Reading(i.Click(OPEN), Description(words=words, noun="button").inside(dialog), needs="name")


def _deeds(verb: str, parts: list[Description]) -> Iterator[Reading]:
    """The verb is the control's name: `I archive "Ines"` clicks "Archive" in her row."""
    records = [part for part in parts if part.name is not None or part.position is not None]
    words = tuple(word for part in parts if part not in records for word in (*part.words, *part.noun.split()))
    subject = Description(words=(verb, *words))
    yield Reading(i.Click(OPEN), subject.inside(records), needs="name")
    if len(records) == 1 and records[0].name is not None:
        yield Reading(i.Click(OPEN), replace(subject, name=records[0].name), LESS_LIKELY, needs="name")
    is_light = verb in _LIGHT_VERBS or (VERBS - LOOKING_VERBS).isdisjoint(terms(verb))
    if is_light and words:
        yield Reading(i.Click(OPEN), Description(words=words).inside(records), 2 * LESS_LIKELY, needs="link")
        if records and words in (("done",), ("complete",), ("completed",)):
            yield Reading(i.Handle("check", OPEN), Description(noun="checkbox").inside(records), 3 * LESS_LIKELY)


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
    return tokens[0] if tokens and tokens[0].meaning not in ("value", "the", "be", "in", "relation") else None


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
