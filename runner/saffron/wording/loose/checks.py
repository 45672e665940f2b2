"""What a check in the user's own words claims. The words alone decide whether it denies, and what it expects.

Every word that the glossary does not know ends up in a description, which the page then has to bear out.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import cast

from saffron.wording import intents as i
from saffron.wording.english import literals
from saffron.wording.loose.descriptions import Description, descriptions_in, nested
from saffron.wording.loose.glossary import SHAPING, STATES
from saffron.wording.loose.reading import OPEN, SEE, Reading
from saffron.wording.loose.tokens import Sentence, Token
from saffron.wording.loose.verbs import is_unknown_verb, with_verbs_marked
from saffron_schema.actions import State

_OPPOSITES = {"checked": "unchecked", "unchecked": "checked", "enabled": "disabled", "disabled": "enabled"}
_CONTAINING = ("contain", "includ", "mention", "see", "appear")
_ORDERS = {"before": 1, "above": 1, "after": -1}
_MORE_THAN_A_PLACE = STATES | {"relation", "gone", "url"}
_ENDS: dict[tuple[str, ...], int] = {("top",): 0, ("bottom",): -1, ("end",): -1}


def checks_in(sentence: Sentence) -> Iterator[Reading]:
    tokens = with_verbs_marked(sentence)
    meanings = sentence.meanings
    denials = sentence.denials + meanings.count("gone")
    if denials > 1 or "and" in meanings or not any(one.meaning == "verb" for one in tokens):
        return
    if any(one.meaning == "relation" for one in tokens):
        yield from () if denials else _order(tokens)
        return
    numbers = [token for token in tokens if token.meaning == "number"]
    state = next((one for one in reversed(tokens) if one.meaning in STATES), None)
    if state and not any(one.meaning == "verb" for one in tokens[: tokens.index(state)]) and sentence.language == "en":
        state = None  # `the selected tab`
    parts = descriptions_in([token for token in tokens if token not in numbers and token is not state])
    parts = _with_ends_placed([part for part in parts if not part.is_the_page])
    values = [part for part in parts if part.name is not None]
    is_equal = "be" in meanings and not {"show", "gone"} & set(meanings) and Token("show", "verb") not in tokens
    is_equal |= Token("become", "verb") in tokens
    if not parts or len(numbers) > 1 or (numbers and (denials or state)):
        return
    if numbers:
        yield from _count(tokens, numbers[0], parts)
    elif len(parts) > 1 and _is_predicate(parts[-1]):
        yield from () if denials else shown_as(parts[-1].words, parts[:-1])
    elif any(map(_is_predicate, parts[1:])):
        return
    elif state:
        yield from _state(state.meaning, nested(parts), bool(denials))
    elif values:
        yield _about_a_value(parts, values, bool(denials), is_equal=is_equal)
    else:
        yield Reading(i.See(OPEN, not denials), nested(parts))
    last = sentence.tokens[-1]
    if not sentence.denials and not numbers and last.meaning in ("gone", "selected") and "be" in meanings:
        yield from shown_as((last.text,), parts)  # `the issue is closed`


def _is_predicate(part: Description) -> bool:
    """The "urgent" of `"Crash" should be urgent` is the claim itself, and no place to look in."""
    return part.link == "verb" and not part.is_specific and not part.has_article


def shown_as(words: tuple[str, ...], subject: list[Description]) -> Iterator[Reading]:
    if words:
        yield Reading(SEE, Description(words=words).inside([nested(subject)]), needs="state")


def _with_ends_placed(parts: list[Description]) -> list[Description]:
    """`first in the list` and `at the top of the list` are its first item."""
    for at, (end, whole) in enumerate(pairwise(parts)):
        position = _ENDS.get(end.words) if end.words else end.position
        if position is not None and end.name is None and not end.noun and whole.noun in ("list", "table", "results"):
            item = Description(noun="item", position=position, link="in", has_article=True)
            return [*parts[:at], item.inside([whole]), *parts[at + 2 :]]
    return parts


def together(sentence: Sentence) -> Iterator[Reading]:
    """Whatever its grammar, an affirming check says at least that its values stand with its words."""
    tokens = with_verbs_marked(sentence)
    if tokens and tokens[-1].meaning == "number":  # `the badge of "Inbox" shows 3`
        tokens[-1] = replace(tokens[-1], meaning="value")
    if any(one.meaning == "number" for one in tokens):
        return
    values = [at for at, one in enumerate(tokens) if one.meaning == "value"]
    if sentence.denials or not 0 < len(values) < 4 or _MORE_THAN_A_PLACE.intersection(sentence.meanings):
        return
    if [one.meaning for one in tokens[-2:]] == ["verb", ""]:
        return  # `"Milk" is archived`
    # A value after "in" or "for" names the place.
    placing = [
        at
        for at in values
        if any(one.meaning in ("in", "near") or one.text == "for" for one in tokens[max(at - 2, 0) : at])
    ]
    expected = ([at for at in values if at not in placing] or values)[-1]
    verbs = [three[1] for three in zip(tokens, tokens[1:], tokens[2:], strict=False) if is_unknown_verb(*three)]
    words = [one.text for one in tokens if one.meaning not in (*SHAPING, "verb", "value", "path")]
    places = tuple(Description(tokens[at].text) for at in values if at != expected)
    text = tokens[expected].text
    is_part = any(one.text.startswith(_CONTAINING) for one in sentence.tokens if one.meaning == "show")
    subject, verb = Description(text, tuple(words), scopes=places), verbs[0].text if verbs else ""
    yield Reading(SEE if is_part else i.Holds(OPEN, text), subject, needs="together", verb=verb)


def _order(tokens: list[Token]) -> Iterator[Reading]:
    """`"Milk" is listed above "Tea"`."""
    match [one for one in tokens if one.meaning not in ("verb", "filler", "the")]:
        case [Token(first, "value"), Token(relation, "relation"), Token(second, "value")] if relation in _ORDERS:
            yield Reading(i.InOrder((first, second)[:: _ORDERS[relation]]))


def _count(tokens: list[Token], number: Token, parts: list[Description]) -> Iterator[Reading]:
    following = descriptions_in(tokens[tokens.index(number) + 1 :])
    for counted in [part for part in parts if following and part.said == following[0].said][:1]:
        others = [part for part in parts if part is not counted and not _only_speaks(part)]
        # `two boats are booked` counts the booked boats.
        said = (word for part in others if _is_predicate(part) for word in part.words)
        things = replace(counted, words=(*said, *counted.words))
        yield Reading(i.Count(OPEN, int(number.text)), things.inside([one for one in others if not _is_predicate(one)]))


def _state(state: str, subject: Description, is_denial: bool) -> Iterator[Reading]:
    if state == "empty":
        yield Reading(i.Holds(OPEN, "", negated=is_denial), subject)
    elif not is_denial or state in _OPPOSITES:
        yield Reading(i.InState(OPEN, cast(State, _OPPOSITES[state] if is_denial else state)), subject)


def _about_a_value(parts: list[Description], values: list[Description], is_denial: bool, *, is_equal: bool) -> Reading:
    # The expected value is the verb's object, or else its subject. Any other one names a place.
    objects = [one for one in values if one.link == "verb"] or [one for one in values if one.link != "in"] or values
    value = objects[-1 if len(objects) == 1 or objects[0].noun else 0]
    others, text = [part for part in parts if part is not value], value.name or ""
    words = {word.lower() for part in parts for word in (*part.words, part.noun)} - {"", "page", "current"}
    if literals.is_address(text) and len(parts) == 1 and not words:
        return Reading(i.At(i.Place(text), negated=is_denial))
    if words == {"url"} and len(values) == 1:
        return Reading(i.At(i.Place(text), None if is_equal else "contains", negated=is_denial))
    if is_equal and others and value is parts[-1] and value.link == "verb" and not value.words:
        return Reading(i.Holds(OPEN, text, negated=is_denial), nested(others))
    return Reading(i.See(OPEN, not is_denial), value.inside([one for one in others if not _only_speaks(one)]))


def _only_speaks(part: Description) -> bool:
    """`a notification says "Saved"` and `the search finds "Saw"` name no place."""
    is_speaker = part.all_words in (("message",), ("notification",), ("notice",), ("toast",), ("search",))
    return is_speaker and part.name is None and part.link != "in"
