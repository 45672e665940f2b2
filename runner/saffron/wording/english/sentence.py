"""A whole step: one clause, several joined by "and", or one with a scope or a condition around it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from saffron.wording import intents as i
from saffron.wording.english import cues
from saffron.wording.english.ambiguous import is_doubtful
from saffron.wording.english.elements import within
from saffron.wording.english.rules import (
    addresses,
    appearance,
    browser_state,
    checks,
    goals,
    http,
    interaction,
    navigation,
    widgets,
)
from saffron.wording.english.rules.shared import Reading, Rule, compiled, pattern
from saffron.wording.intents import Choose, Click, Element, Handle, Intent, Press, Put, See, is_check
from saffron.wording.pattern import Pattern
from saffron.wording.words import Word, Words

LONGEST = 60
_VERB = re.compile(r"[\w-]+~")
_GOALS = compiled(goals.RULES, goals.TERMS)
_FIRST = (*compiled(browser_state.CHECKS, browser_state.TERMS), *compiled(http.RULES, http.TERMS))
_REST = (
    *compiled(navigation.RULES, navigation.TERMS),
    *compiled(widgets.ACTIONS, widgets.TERMS),
    *compiled(interaction.RULES, interaction.TERMS),
    *_GOALS,
    *compiled(appearance.RULES, appearance.TERMS),
    *compiled(addresses.RULES, addresses.TERMS),
    *compiled(widgets.CHECKS, widgets.TERMS),
    *compiled(checks.RULES, checks.TERMS),
)
_UNDER_THEN = (*_FIRST, *_REST)
_UNDER_WHEN = (
    *compiled(browser_state.ARRANGING, browser_state.TERMS),
    *_FIRST,
    *compiled(navigation.ARRIVING, navigation.TERMS),
    *_REST,
)
_UNDER_GIVEN = (*compiled(browser_state.GIVEN, browser_state.TERMS), *_UNDER_WHEN)
_JOINTS = ("and", "then", ",")
_BARE_ANSWERS = dict.fromkeys(("confirm", "confirms", "confirm it", "accept", "accept it"), i.Answer(True))
_CONDITIONAL = pattern(
    "{words} [,] (if|when) (it $there|$shown|there is one|one $there)|if {subject:words} $there [,] [then] {words}",
    {"$there": "$be ($shown|there|open)|appears|exists|shows up|pops up"},
)
_SCOPED = pattern("(in|inside|within|on) {scope} [,] {words}", {})


def read_sentence(words: Words, expecting: bool, *, under_when: bool = False) -> Reading | None:
    """`expecting` is true under `Then`, where `I am on "/cart"` and `I wait for "Saved"` are checks."""
    if not 0 < len(words) <= LONGEST:
        return None
    rules = _UNDER_THEN if expecting else _UNDER_WHEN if under_when else _UNDER_GIVEN
    found = _Reader(rules, expecting).sentence(words)
    if not found or not expecting:
        return found
    found = tuple(_as_expectation(intent) for intent in found)
    # `Then I have selected "Large"` is a claim, so doing it would make it true.
    claims = words[0].key != "if" and any(word.key in ("have", "has", "am", "is", "are") for word in words[:3])
    return None if (claims and not all(map(is_check, found))) or i.HaveBrowser() in found else found


def opens_with_a_deed(words: Words) -> bool:
    bare = " ".join(word.key for word in words)
    return not cues.CLAIM.search(bare) and next(_deed().matches(words[:LONGEST]), None) is not None


@cache
def _deed() -> Pattern:
    actions = [one.pattern.expanded for one in _UNDER_THEN if one.pattern.source.startswith("$i ")]
    verbs = "|".join({verb for source in actions for verb in _VERB.findall(source)})
    return pattern(f"[(if|$in) {{before:words}}] $i ({verbs}|{{how}}) [{{words}}]", interaction.TERMS)


def _as_expectation(intent: Intent) -> Intent:
    if isinstance(intent, i.WaitFor):
        return See(intent.element, intent.visible)
    return replace(intent, check=True) if isinstance(intent, i.Exchange) else intent


class _Reader:
    def __init__(self, rules: tuple[Rule, ...], expecting: bool) -> None:
        self._rules = rules
        self._expecting = expecting
        self._known: dict[Words, Reading | None] = {}

    def sentence(self, words: Words) -> Reading | None:
        if words not in self._known:
            self._known[words] = (
                self._clause(words)
                or self._wrapped(words)
                or self._joined(words)
                or self._clause(_and_in_a_name(words))
            )
        return self._known[words]

    def _clause(self, words: Words) -> Reading | None:
        found = next((found for each in self._rules if (found := each.read(words))), ()) if words else ()
        return found if found and not any(is_doubtful(one, words, self._expecting) for one in found) else None

    def _wrapped(self, words: Words) -> Reading | None:
        for slots in _CONDITIONAL.matches(words):
            if found := self._if_shown(**slots):  # type: ignore[arg-type]
                return found
        for slots in _SCOPED.matches(words):
            if found := self._scoped(**slots):  # type: ignore[arg-type]
                return found
        return None

    def _if_shown(self, words: Words, subject: Words = ()) -> Reading | None:
        if subject:
            if words[-1].key != "it":
                return None
            words = (*words[:-1], *subject)
        match self._clause(words):
            case (Click(or_key=None) | Handle() as intent,):
                return (i.IfShown(intent),)
        return None

    def _scoped(self, scope: Element, words: Words) -> Reading | None:
        inner = self.sentence(words) or ()
        scoped = [
            replace(intent, element=within(element, scope))  # type: ignore[arg-type]
            for intent in inner
            if isinstance(element := getattr(intent, "element", None), Element)
        ]
        return tuple(scoped) if inner and len(scoped) == len(inner) else None

    def _joined(self, words: Words) -> Reading | None:
        for left, right in _halves(words):
            if (first := self._clause(left)) and (rest := self._continuation(left, first[-1], right)):
                return (*first, *rest)
        return None

    def _continuation(self, left: Words, last: Intent, right: Words) -> Reading | None:
        if isinstance(last, Click) and (answer := _BARE_ANSWERS.get(" ".join(word.key for word in right))):
            return (answer,)
        if isinstance(last, Click) and left[-1].sort == "bare" and any(one.read(right) for one in _GOALS):
            return None  # "Save and continue" is one button
        if found := self.sentence(right):
            match last, found:
                case Put(element=field), (Press(key, None) | Click(or_key=str(key)), *rest):
                    return (Press(key, field), *rest)
            return found
        # `I enter "a" in "A" and "b" in "B"` says its verb once.
        if isinstance(last, Put | Click | Handle | See | Choose):
            for length in range(1, min(len(left), 5)):
                found = self.sentence((*left[:length], *right))
                if found and _alike(last, found[0]):
                    return found
        return None


def _alike(first: Intent, second: Intent) -> bool:
    match first, second:
        case Put(), Put():
            return True
        case Click(), Click():
            return first.element.quoted and second.element.quoted and second.element.scope is None
        case Handle(), Handle():
            return first.verb == second.verb
        case See(), See():
            is_one_record = first.element.by == "content"  # `a row with "a" and "b"`
            return first.present == second.present and second.element.scope is None and not is_one_record
        case Choose(), Choose():
            return None not in (first.element, second.element)
    return False


def _halves(words: Words) -> Iterator[tuple[Words, Words]]:
    for start in range(1, len(words) - 1):
        end = start
        while end < len(words) - 1 and words[end].key in _JOINTS:
            end += 1
        if end > start and words[start - 1].key not in _JOINTS:
            yield words[:start], words[end:]


def _and_in_a_name(words: Words) -> Words:
    """The last resort: `I click Save and continue editing`."""
    plain = tuple(Word(word.text, "&") if word.key == "and" else word for word in words)
    return plain if plain != words and all(word.sort == "bare" for word in words) else ()
