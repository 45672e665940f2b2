"""Rules for visual and accessibility checks."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from typing import get_args

from saffron.wording.english import elements, literals
from saffron.wording.english.rules import pattern, rule
from saffron.wording.intents import Accessible, Element, LooksAsBefore
from saffron.wording.words import Words
from saffron_schema.appearance import Impact

_IMPACTS: tuple[Impact, ...] = get_args(Impact)
_PAGE = "([the|this] [whole|entire|full|current] (page|screen))"
_IT = f"({_PAGE}|{{element}})"
_LEAVING_OUT = "[,] (ignoring|except [for]|excluding|apart from|other than|leaving out)"
_EARLIER = "(before|last time|it did [before|last time]|recorded)"
_PICTURE = "(its|the) [stored|recorded|saved|approved|reference] (picture|screenshot|snapshot|baseline [image])"
_LOOKS = (
    f"($does [still] look~ ([the same] as {_EARLIER}|like ({_EARLIER}|{_PICTURE})|the same|unchanged)"
    f"|$does [visually] match~ {_PICTURE}|$be visually unchanged)"
)
_FAULTS = "[{least:impact}] (accessibility|a11y|axe) (violations|issues|problems|errors)"
_OF_IMPACT = "[(of|with) [impact] {least:impact} [impact]]"
_AREA = f"[$here|(in|inside|within|on) {{element:scope}}] {_OF_IMPACT} [{_LEAVING_OUT} {{left_out}}]"
_RULE_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)+|region|label|list|listitem|bypass|tabindex|dlitem|blink|marquee")
_RULES = pattern("[the] [rule|rules] ({text}|{texts}) [rule|rules]")
_MOST_PARTS = 8

LEAVES_OUT = re.compile(
    r"ignor|except|exclu|apart|other than|leav|without|mask|cover|hid|sauf|außer|salvo|behalve", re.IGNORECASE
)
"""A step must say so before any author may leave something out of its check."""
ASKS_FOR_A_PICTURE = re.compile(
    r"look|visual|screenshot|snapshot|picture|baseline|pixel|appearance|layout|design|auss[ie]|sieht|apparence|aspect",
    re.IGNORECASE,
)
"""A first picture always passes, so it must not stand in for a check that the step asks for."""
NAMES_AN_IMPACT = re.compile("|".join((*_IMPACTS, "severe", "major", "grave", "blocking")), re.IGNORECASE)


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


def _parts(words: Words) -> tuple[Element, ...] | None:
    for items in _lists(words):
        found = tuple(part for item in items if (part := _part(item)))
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


def _left_out(words: Words) -> tuple[tuple[str, ...], tuple[Element, ...]] | None:
    """Rules and elements, in any order."""
    if rules := _rules(words):
        return rules, ()
    for items in _lists(words):
        read = [_rules(item) or _part(item) for item in items]
        if read and all(read):
            ids = tuple(one for each in read if isinstance(each, tuple) for one in each)
            return ids, tuple(each for each in read if isinstance(each, Element))
    return None


def _accessible(
    element: Element | None = None,
    least: Impact | None = None,
    left_out: tuple[tuple[str, ...], tuple[Element, ...]] = ((), ()),
) -> Accessible:
    return Accessible(element, ignoring=left_out[1], impact=least, skip_rules=left_out[0])


_rule = partial(rule, impact=_impact, ignoring=_parts, left_out=_left_out)

CHECKS = (
    _rule(f"$that {_IT} {_LOOKS} [{_LEAVING_OUT} {{ignoring}}]", LooksAsBefore),
    _rule(
        f"$that {_IT} ($does have~ no|$does_not have [any]) {_FAULTS} {_OF_IMPACT} [{_LEAVING_OUT} {{left_out}}]",
        _accessible,
    ),
    _rule(f"$that (there $be no|there $be_not any|$see no|$see_not [any]) {_FAULTS} {_AREA}", _accessible),
    _rule(
        f"$that {_IT} $does pass~ [the|an] (accessibility|a11y|axe) (check|checks|audit|scan)"
        f" [{_LEAVING_OUT} {{left_out}}]",
        _accessible,
    ),
)
