"""What a step may do, by its verb and its prepositions alone."""

from collections.abc import Iterator
from dataclasses import replace

from saffron.wording import intents as i
from saffron.wording.english import literals
from saffron.wording.english.kinds import BY_NAME
from saffron.wording.english.terms import VERBS, terms
from saffron.wording.english.vocabulary import LOOKING_VERBS
from saffron.wording.loose.descriptions import Description, descriptions_in, nested
from saffron.wording.loose.entries import field_entries, form_entries
from saffron.wording.loose.glossary import ACTIONS
from saffron.wording.loose.reading import CLICK, LESS_LIKELY, OPEN, TICK, Reading
from saffron.wording.loose.tokens import Sentence, Token
from saffron.wording.words import Word
from saffron_schema import actions as a

_ON_AN_ELEMENT: dict[str, i.Intent] = {
    "click": CLICK,
    "double": i.Click(OPEN, double=True),
    "right": i.Click(OPEN, button="right"),
    "hover": i.Handle("hover", OPEN),
    "check": TICK,
    "uncheck": i.Handle("uncheck", OPEN),
    "clear": i.Put(OPEN, ""),
    "open": CLICK,
    "select": CLICK,
}
_LIGHT_VERBS = ("mark", "flag", "make", "turn")
"""In `I mark "Milk" as done`, the control is named after what follows."""


def actions_in(sentence: Sentence) -> Iterator[Reading]:
    """Each way to share a step's values and words out between the things that an action needs."""
    verb = _verb_of(sentence)
    if verb is None or sentence.denials or "should" in sentence.meanings:
        return
    parts = descriptions_in([replace(one, meaning="verb") if one is verb else one for one in _spoken(sentence, verb)])
    values = [part for part in parts if part.name is not None]
    action, said = verb.meaning if verb.meaning in ACTIONS else "", verb.text.lower()
    if whole := _without_element(action, sentence, parts):
        yield Reading(whole)
        return
    if action in _ON_AN_ELEMENT:
        yield from _on_an_element(action, parts, sentence.language)
    if action == "sort" and len(values) < 2 and (by := next((one for one in parts if one.link == "to"), None)):
        key = Description(by.name) if by.name else Description(words=by.all_words)
        yield Reading(CLICK, replace(key, noun="column"))
        yield Reading(CLICK, key, 2 * LESS_LIKELY, "" if by.name else "link")
    if said in ("confirm", "confirms") and not values:
        yield from _confirmations(parts)
    if len(parts) > 1 and (action == "drag" or (said in ("move", "moves", "drop") and parts[0].name is not None)):
        to = replace(OPEN, said=parts[-1].said)
        yield Reading(i.Drag(OPEN, to), nested(parts[:-1]), 4 * LESS_LIKELY * (not action))
    is_setting = action == "open" and len(parts) == 2 and parts[1].link == "to"  # `I switch the language to "Dutch"`
    if action in ("", "fill", "select", "search", "sort", "upload") or is_setting:
        for value in values if action or len(values) < 3 else ():
            yield from field_entries(
                "fill" if is_setting else action, said, value, [one for one in parts if one is not value]
            )
    if not action and said not in _LIGHT_VERBS:
        yield from form_entries(said, parts)
    if action not in ("click", "double", "right", "hover", "fill", "drag", "wait"):
        yield from _named_by_verb(said, parts)
    is_means = len(values) == 1 and values[0].link == "to"  # `I confirm with "Delete"`
    if not action and (is_means or (len(parts) == len(values) == 1 and not VERBS & set(terms(said)))):
        yield Reading(CLICK, values[0], LESS_LIKELY * (1 if is_means else 2), needs="button")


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
        yield Reading(CLICK, opener, weight + 3 * LESS_LIKELY, needs="opener", then=((item,),))


def ticks(tick: i.Intent, subject: Description, weight: float = 0) -> Iterator[Reading]:
    """A record is ticked by the box in it."""
    yield Reading(tick, subject, weight)
    if subject.is_specific:
        is_box = subject.kind is not None and not subject.kind.container
        record = replace(subject, noun="") if is_box else subject
        yield Reading(tick, Description(noun="checkbox").inside([record]), weight + LESS_LIKELY / 2)
        yield Reading(CLICK, subject, weight + 3 * LESS_LIKELY, "button")  # a box that is only drawn


def _on_an_element(action: str, parts: list[Description], language: str) -> Iterator[Reading]:
    for at, head in enumerate(parts):
        if at and language == "en" and head.link != "to":
            continue  # only what a thing is done "with" may be the element instead
        subject, intent = head.inside(parts[:at] + parts[at + 1 :]), _ON_AN_ELEMENT[action]
        weight = LESS_LIKELY * (at != (len(parts) - 1 if language in ("zh", "ja") else 0))
        if isinstance(intent, i.Click):
            yield from clicks(intent, subject, weight + 2 * LESS_LIKELY * (action == "select"))
        if action in ("check", "uncheck", "select"):
            yield from ticks(intent if action != "select" else TICK, subject, weight)
        elif not isinstance(intent, i.Click):
            yield Reading(intent, subject, weight)


def _confirmations(parts: list[Description]) -> Iterator[Reading]:
    """`I confirm the deletion` clicks "Delete" in the dialog, or else its "OK"."""
    dialog = [Description(noun="dialog")]
    for words in filter(None, (*(part.words for part in parts[:1]), ("ok",), ("yes",))):
        yield Reading(CLICK, Description(words=words, noun="button").inside(dialog), needs="name")


def _named_by_verb(verb: str, parts: list[Description]) -> Iterator[Reading]:
    """The verb is the control's name: `I archive "Ines"` clicks "Archive" in her row."""
    records = [part for part in parts if part.is_specific]
    words = tuple(word for part in parts if part not in records for word in part.all_words)
    subject = Description(words=(verb, *words))
    yield Reading(CLICK, subject.inside(records), needs="name")
    if len(records) == 1 and records[0].name is not None:
        yield Reading(CLICK, replace(subject, name=records[0].name), LESS_LIKELY, needs="name")
    is_light = verb in _LIGHT_VERBS or (VERBS - LOOKING_VERBS).isdisjoint(terms(verb))
    if is_light and words:
        yield Reading(CLICK, Description(words=words).inside(records), 2 * LESS_LIKELY, needs="link")
        if records and words in (("done",), ("complete",), ("completed",)):
            yield Reading(TICK, Description(noun="checkbox").inside(records), 3 * LESS_LIKELY)


def _verb_of(sentence: Sentence) -> Token | None:
    tokens = [token for token in sentence.without_fillers if token.meaning != "not"]
    actions = [token for token in tokens if token.meaning in ACTIONS]
    if sentence.language != "en":
        return min(actions, key=lambda one: one.meaning in ("search", "open"), default=None) or _first_word(tokens)
    # `I give "Join" a push`
    if actions and actions[-1] is tokens[-1] and actions[-1].meaning == "click" and tokens[0].meaning not in ACTIONS:
        return actions[-1]
    return _first_word(tokens)


def _first_word(tokens: list[Token]) -> Token | None:
    return tokens[0] if tokens and tokens[0].meaning not in ("value", "the", "be", "in", "relation") else None


def _spoken(sentence: Sentence, verb: Token) -> list[Token]:
    """Without the "give" of `I give "Join" a push`."""
    opening = sentence.without_fillers[0]
    is_light = sentence.language == "en" and opening is not verb and not opening.meaning
    return [token for token in sentence.tokens if not (is_light and token is opening)]


def _without_element(action: str, sentence: Sentence, parts: list[Description]) -> i.Intent | None:
    last = sentence.tokens[-1]
    names = [part.name for part in parts if part.name is not None]
    if action == "open" and len(names) == 1 and literals.is_address(names[0]):
        return i.Visit(i.Place(names[0]))
    if action in ("reload", "back") and not names:
        return i.Ready(a.History(action="reload" if action == "reload" else "goBack"))
    # `I run the cell with Shift+Enter`
    key = literals.key((Word(last.text, last.text.lower()),)) if len(names) <= (last.meaning == "value") else None
    return i.Press(key) if key and ("+" in key or key in ("Enter", "Escape")) else None
