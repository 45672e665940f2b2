"""What a check in the user's own words claims. The words alone decide, so there is one reading or none.

Every word that the glossary does not know ends up in a description, which the page then has to bear out.
"""

from dataclasses import replace
from typing import cast

from saffron.wording import intents as i
from saffron.wording.english import literals
from saffron.wording.loose.descriptions import Description, descriptions_in
from saffron.wording.loose.glossary import CLAIMS, STATES
from saffron.wording.loose.readings import OPEN, Reading
from saffron.wording.loose.tokens import Sentence, Token
from saffron_schema.actions import State

_MESSAGES = ("message", "notification", "notice", "toast")
_OPPOSITES = {"checked": "unchecked", "unchecked": "checked", "enabled": "disabled", "disabled": "enabled"}


def claim_in(sentence: Sentence) -> Reading | None:
    tokens = _with_verbs_marked(sentence)
    meanings = [token.meaning for token in sentence.tokens]
    denials = sentence.denials + meanings.count("gone")
    if denials > 1 or {"relation", "and"} & set(meanings) or not any(one.meaning == "verb" for one in tokens):
        return None
    is_denial = denials == 1
    numbers = [token for token in tokens if token.meaning == "number"]
    state = next((one for one in reversed(tokens) if one.meaning in STATES), None)
    if state and not any(one.meaning == "verb" for one in tokens[: tokens.index(state)]) and sentence.language == "en":
        state = None  # `the selected tab`
    parts = descriptions_in([token for token in tokens if token not in numbers and token is not state])
    parts = [part for part in parts if not part.is_the_page]
    values = [part for part in parts if part.name is not None]
    if not parts or len(numbers) > 1 or (numbers and (is_denial or state)):
        return None
    if any(_is_predicate(part) for part in parts[1:]) and not numbers:
        return None
    if numbers:
        return _count(tokens, numbers[0], parts)
    if state:
        return _state(state.meaning, parts[0].inside(parts[1:]), is_denial)
    if not values:
        return Reading(i.See(OPEN, not is_denial), parts[0].inside(parts[1:]))
    is_equal = "be" in meanings and not {"show", "gone"} & set(meanings)
    return _about_a_value(parts, values, is_denial, is_equal=is_equal)


def _with_verbs_marked(sentence: Sentence) -> list[Token]:
    """An unknown verb counts if it addresses the user with a text. Who speaks is then no place to look in."""
    tokens, is_english = list(sentence.tokens), sentence.language == "en"
    for at, token in enumerate(sentence.tokens):
        before, after = ([one.text.lower() for one in part] for part in (tokens[:at], tokens[at + 1 :]))
        is_passive = before[:1] == ["i"] and before[-1] in ("am", "be") and after[:1] == ["with"]
        if not token.meaning and (is_passive or after[:2] in (["me", "with"], ["us", "with"])):
            return [replace(token, meaning="verb"), *tokens[at + 1 :]]
    for at, token in enumerate(sentence.tokens):
        is_noun = is_english and at > 0 and sentence.tokens[at - 1].meaning == "the"
        is_gone = is_english and token.meaning == "not" and len(token.text) > 3  # "disappears"
        if (token.meaning in CLAIMS and not is_noun) or is_gone or token.text.lower() == "am":
            tokens[at] = replace(token, meaning="verb")
    return tokens


def _is_predicate(part: Description) -> bool:
    """The "urgent" of `"Crash" should be urgent` is the claim itself, and no place to look in."""
    return part.link == "verb" and part.name is None and not part.has_article and part.position is None


def _count(tokens: list[Token], number: Token, parts: list[Description]) -> Reading | None:
    following = descriptions_in(tokens[tokens.index(number) + 1 :])
    counted = next((part for part in parts if following and _same_words(part, following[0])), None)
    if counted is None:
        return None
    return Reading(i.Count(OPEN, int(number.text)), counted.inside([part for part in parts if part is not counted]))


def _same_words(one: Description, other: Description) -> bool:
    return (one.name, one.words, one.noun) == (other.name, other.words, other.noun)


def _state(state: str, subject: Description, is_denial: bool) -> Reading | None:
    if state == "empty":
        return Reading(i.Holds(OPEN, "", negated=is_denial), subject)
    if is_denial and state not in _OPPOSITES:
        return None
    return Reading(i.InState(OPEN, cast(State, _OPPOSITES[state] if is_denial else state)), subject)


def _about_a_value(
    parts: list[Description], values: list[Description], is_denial: bool, *, is_equal: bool
) -> Reading | None:
    # The expected value is the verb's object, or else its subject. Any other one names a place.
    candidates = [one for one in values if one.link == "verb"] or [one for one in values if one.link != "in"] or values
    value = candidates[-1 if len(candidates) == 1 or candidates[0].noun else 0]
    others, text = [part for part in parts if part is not value], value.name or ""
    words = {word.lower() for part in parts for word in (*part.words, part.noun)} - {"", "page", "current"}
    if literals.is_address(text) and len(parts) == 1 and not words:
        return Reading(i.At(i.Place(text), negated=is_denial))
    if words == {"url"} and len(values) == 1:
        return Reading(i.At(i.Place(text), None if is_equal else "contains", negated=is_denial))
    if is_equal and others and value is parts[-1] and value.link == "verb" and not value.words:
        return Reading(i.Holds(OPEN, text, negated=is_denial), others[0].inside(others[1:]))
    if any(one.name is None and one.link == "" and one.noun in _MESSAGES and not one.words for one in others):
        others = others[1:]  # `a notification should say "Saved"`
    return Reading(i.See(OPEN, not is_denial), value.inside(others))
