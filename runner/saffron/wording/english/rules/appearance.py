"""Rules for visual and accessibility checks."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, product
from typing import TypeVar, get_args

from saffron.wording.english import elements, literals
from saffron.wording.english.rules.shared import Rules, pattern
from saffron.wording.intents import Accessible, Element, LooksAsBefore
from saffron.wording.pattern import Terms
from saffron.wording.words import Words
from saffron_schema.appearance import Impact

T = TypeVar("T")
_LeftOut = tuple[str, ...] | Element
"""The ids of some rules, or a part of the page."""

_IMPACTS: tuple[Impact, ...] = get_args(Impact)
_RULE_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)+|region|label|list|listitem|bypass|tabindex|dlitem|blink|marquee")
_RULES = pattern("[the] [rule|rules] ({text}|{texts}) [rule|rules]", {})
_MOST_PARTS = 8


def _impact(words: Words) -> Impact | None:
    """`serious`, `serious or worse`, `critical or serious`. The least stands for all above it."""
    said = re.sub(r"^at least | (or|and) (worse|higher|above)$", "", literals.phrase(words) or "")
    named = set(re.split(r" (?:or|and) ", said))
    least = next((impact for impact in _IMPACTS if impact in named), None)
    return least if named <= set(_IMPACTS) else None


def _lists(words: Words) -> list[list[Words]]:
    """Each way to cut `a, b and c` into items, the finest first: "and" may also stand in a name."""
    joints = [at for at, word in enumerate(words) if word.key in (",", "and")]
    ways = []
    for chosen in product((True, False), repeat=len(joints)) if len(joints) < _MOST_PARTS else [[True] * len(joints)]:
        cuts = [-1, *(at for at, is_cut in zip(joints, chosen, strict=True) if is_cut), len(words)]
        ways.append([item for start, end in pairwise(cuts) if (item := words[start + 1 : end])])
    return ways


def _listed(words: Words, read: Callable[[Words], T | None]) -> tuple[T, ...] | None:
    for items in _lists(words):
        found = tuple(one for item in items if (one := read(item)))
        if items and len(found) == len(items):
            return found
    return None


def _part(words: Words) -> Element | None:
    """`the images` are all of a kind, unless something has that name."""
    one, several = elements.element(words), elements.several(words)
    return replace(several, tried_first=(one,)) if one and several and several.kind and not one.kind else one or several


def _rules(words: Words) -> tuple[str, ...] | None:
    """A quoted text is a rule when the step calls it one, or when it is spelled as axe-core spells its ids."""
    for slots in _RULES.matches(words):
        named = tuple(word.text for word in words if word.sort == "quoted")
        is_said = any(word.key in ("rule", "rules") for word in words)
        if slots and named and (is_said or all(map(_RULE_ID.fullmatch, named))):
            return named
    return None


def _left_out(words: Words) -> tuple[_LeftOut, ...] | None:
    """Rules and elements, in any order."""
    return (rules,) if (rules := _rules(words)) else _listed(words, lambda item: _rules(item) or _part(item))


def _accessible(
    element: Element | None = None, impact: Impact | None = None, left_out: tuple[_LeftOut, ...] = ()
) -> Accessible:
    ignoring = tuple(each for each in left_out if isinstance(each, Element))
    rules = tuple(rule for each in left_out if isinstance(each, tuple) for rule in each)
    return Accessible(element, ignoring, impact, rules)


TERMS: Terms = {
    "$it": "[the|this] [whole|entire|full|current] (page|screen)|{element}",
    "$except": "[,] (ignoring|except [for]|excluding|apart from|other than|leaving out)",
    "$earlier": "before|last time|it did [before|last time]|recorded",
    "$picture": "(its|the) [stored|recorded|saved|approved|reference] (picture|screenshot|snapshot|baseline [image])",
    "$faults": "[{impact}] (accessibility|a11y|axe) (violations|issues|problems|errors)",
    "$limits": "[(of|with) [impact] {impact} [impact]] [$except {left_out}]",
    "{impact}": _impact,
    "{ignoring}": lambda words: _listed(words, _part),
    "{left_out}": _left_out,
}

RULES: Rules = {
    "$that $it ($does [still] look~ ([the same] as $earlier|like ($earlier|$picture)|the same|unchanged)"
    "|$does [visually] match~ $picture|$be visually unchanged) [$except {ignoring}]": LooksAsBefore,
    "$that $it ($does have~ no|$does_not have [any]) $faults $limits": _accessible,
    "$that (there $be no|there $be_not any|$see no|$see_not [any]) $faults"
    " [$here|(in|inside|within|on) {element:scope}] $limits": _accessible,
    "$that $it $does pass~ [the|an] (accessibility|a11y|axe) (check|checks|audit|scan)"
    " [$except {left_out}]": _accessible,
}
