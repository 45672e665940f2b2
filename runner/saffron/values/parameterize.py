"""Turns the literal values of a recorded action into the tokens that they came from."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from saffron.values.candidates import Source, candidates, own_literals, own_words, quoted, words
from saffron.values.credentials import is_plain
from saffron.values.escaping import REGEXES, Place
from saffron.values.occurrences import is_data, is_whole, meaning, occurrences, stands_apart
from saffron.values.operands import action_tokens, map_operands, resolve_operand
from saffron.values.relative_dates import date_candidates
from saffron.values.scope import Values
from saffron.values.secrets import Masker
from saffron.values.spellings import any_spelling
from saffron.values.tokens import Token, TokenError, find_tokens, join, only_token, split
from saffron_schema.actions import Action, Enter, target_of, targets_of
from saffron_schema.target import Seen, Target

_Parts = list[str | Token]
_RANK = {"text": 0, "cell": 0, "date": 1, "elsewhere": 2, "other date": 3, "generated": 3, "secret": 4}


def factor_action(values: Values, action: Action, step: int, earlier: Sequence[Action] = ()) -> Action:
    """`earlier` is what the step has recorded so far: of cells with equal values, the next unused one is meant."""
    factoring = _Factoring(values, action, step, earlier)
    numbers = {name: str(n) for name in ("count", "status", "ms") if isinstance(n := getattr(action, name, None), int)}
    factored = map_operands(action.replace(**numbers), factoring.operand)
    factored = factored.replace(**{name: int(n) for name, n in numbers.items() if getattr(factored, name) == n})
    return _narrow(with_masked_hints(factored, factoring.masker), factoring.narrower)


def factor_target(values: Values, target: Target, step: int) -> Target:
    factoring = _Factoring(values, None, step, ())
    return mask_hints(map_operands(target, factoring.operand), factoring.masker)


class _Factoring:
    def __init__(self, values: Values, action: Action | None, step: int, earlier: Sequence[Action]) -> None:
        self.values, self.step = values, step
        self.candidates = candidates(values, step)
        self.masker = Masker(values.secrets())
        self.candidates += [Source(f"{{env:{name}}}", value, "secret") for name, value in self.masker.secrets.items()]
        self.said = own_words(values, step)
        self.literals = own_literals(values, step)
        self.is_check = action is not None and action.is_check
        self.enters = isinstance(action, Enter) or (action is not None and action.action == "expectValue")
        target = target_of(action) if action else None
        self.label = words(f"{target.name or ''}") if target else set()
        self.uses = Counter(token.text for done in earlier for token in action_tokens(done))
        self.narrower: dict[str, str] = {}
        """For a factored operand, the placeholder that a check on it can be narrowed to."""

    def operand(self, text: str, place: Place) -> str:
        parts = self._split(text)
        if not parts:
            empty = [one for one in self._ordered(self.candidates) if not one.value and _RANK[one.origin] == 0]
            return empty[0].template if empty and place is not Place.NAME else text
        plain = " ".join(part for part in parts if isinstance(part, str))
        dates = list(date_candidates(self.values, self.step, plain))
        used = []
        for candidate in self._ordered([*self.candidates, *dates]):
            while candidate.value.strip() and (changed := self._replace_one(parts, candidate, place)):
                parts = changed
                used.append(candidate)
        if not used:
            return text
        factored = join(parts)
        if not find_tokens(text) and (placeholder := self._placeholder(used, plain, parts)):
            self.narrower[factored] = placeholder
        return factored

    def _split(self, text: str) -> _Parts:
        """What the step wrote with tokens in it is closed off: the `1` in `"<n> of 1"` is not the row's `n`."""
        written = (one.template for one in self.candidates if one.origin == "text" and not only_token(one.template))
        for template in sorted(written, key=len, reverse=True):
            before, found, after = text.partition(template)
            if found and not before.endswith("\\") and self.masker.mask(template) == template:
                return [*self._split(before), _closed(template), *self._split(after)]
        return split(text)

    def _ordered(self, found: list[Source]) -> list[Source]:
        def order(one: Source) -> tuple[int, int, float, int]:
            keys = one.key_words
            likeness = len(keys & self.label) / len(keys | self.label) if keys and _RANK[one.origin] in (0, 2) else 0
            return -len(one.value), _RANK[one.origin], -likeness, self.uses[one.template]

        return sorted(found, key=order)

    def _replace_one(self, parts: _Parts, candidate: Source, place: Place) -> _Parts | None:
        for index, part, start, end in _spans(parts, candidate):
            before, after = _flat(parts[:index]) + part[:start], part[end:] + _flat(parts[index + 1 :])
            unit = _closed(candidate.template)
            changed = [
                piece for piece in (*parts[:index], part[:start], unit, part[end:], *parts[index + 1 :]) if piece
            ]
            if candidate.origin == "secret":
                # A password such as "wrong" is no part of the "wrong@example.com" that the step spells out.
                is_spelled = is_plain(candidate.value) and any(candidate.value in text for text in self.literals)
                if place is not Place.KEYWORD and not (is_spelled and (before or after)):
                    return changed
            elif self._may_tie(candidate, before, part[start:end], after, place) and self._same(parts, changed, place):
                return changed
        return None

    def _may_tie(self, candidate: Source, before: str, found: str, after: str, place: Place) -> bool:
        if place in (Place.KEYWORD, Place.NUMBER, Place.STATUS, Place.POINTER):
            return candidate.origin == "text" and not before and not after and found not in self.literals
        if not is_data(before, found, after, place):
            return False
        if candidate.origin == "generated" or "{unique:" in candidate.template:
            return True
        whole = is_whole(before, after, place)
        names = place in (Place.NAME, Place.SELECTOR) or (place is Place.REGEX and not self.is_check)
        # ISO dates run on into times, as in 2026-07-04T10:00.
        timed = candidate.origin.endswith("date") and re.match(r"T\d", after)
        if not stands_apart(before, found, "" if timed else after, place) or (candidate.whole_only and not whole):
            return False
        if self._is_quoted(candidate, before, found, after, names):
            return False
        if candidate.origin.endswith("date"):
            return True
        if candidate.origin == "elsewhere":
            return not (names and self.enters and not whole) and self._is_meant(candidate, before, after, whole)
        return whole or not candidate.is_weak or not (self.enters and names)

    def _is_quoted(self, candidate: Source, before: str, found: str, after: str, names: bool) -> bool:
        """Whether the text is there because the step quotes it, or has it as a key."""
        start, end = len(before), len(before) + len(found)
        for literal in self.literals:
            for first, last in occurrences(literal, before + found + after):
                covers = first <= start and end <= last
                if candidate.origin == "elsewhere" and first < end and start < last:
                    return True
                if covers and (names or candidate.origin.endswith("date") or (first, last) != (start, end)):
                    return True
        return False

    def _is_meant(self, candidate: Source, before: str, after: str, whole: bool) -> bool:
        """Whether a value from another step is what this one means, rather than a look-alike."""
        if re.search(rf"(?<!\w){re.escape(candidate.value)}(?!\w)", self.said, re.IGNORECASE):
            return False
        if any(one.value == candidate.value and _RANK[one.origin] == 0 for one in self.candidates):
            return False
        if candidate.key_words & (words(self.said) | self.label):
            return True
        joined = before[-1:] in tuple("-_/.@=") or re.match(r"[-_/@]|\.\w", after)
        ordinary = candidate.value.isalpha() and candidate.value.islower()
        return not candidate.is_weak and not (joined and ordinary)

    def _same(self, old: _Parts, new: _Parts, place: Place) -> bool:
        try:
            if place is Place.JSON_VALUE:
                return self.values.resolve_json(join(old), self.step) == self.values.resolve_json(join(new), self.step)
            plain = Place.REGEX if place in REGEXES else place
            folded = self.is_check or place in (Place.NAME, Place.SELECTOR)
            texts = (resolve_operand(self.values, join(parts), plain, self.step) for parts in (old, new))
            return len({meaning(text, place, folded=folded) for text in texts}) == 1
        except TokenError:
            return False

    def _placeholder(self, used: list[Source], sentence: str, parts: _Parts) -> str | None:
        """The page's words around a row's value may differ on other rows. Words that the step asks for stay."""
        if len({one.template for one in used}) != 1 or used[0].is_weak:
            return None
        if not any(token.kind == "column" for token in find_tokens(used[0].template)):
            return None
        rest = words(" ".join(part for part in parts if isinstance(part, str)))
        asked = any(text in sentence for text in quoted(self.values.steps[self.step].text) if text in self.literals)
        return None if asked or (rest and rest <= words(self.said)) else used[0].template


def _closed(template: str) -> Token:
    """A template as one token, so that its own words are not factored in turn."""
    return Token("column", "", 0, 0, template)


def _spans(parts: _Parts, candidate: Source) -> Iterator[tuple[int, str, int, int]]:
    for index, part in enumerate(parts):
        if isinstance(part, str) and candidate.origin == "secret":
            pattern = f"{re.escape(candidate.value)}|{any_spelling(candidate.value.strip())}"
            yield from ((index, part, *match.span()) for match in re.finditer(pattern, part))
        elif isinstance(part, str):
            yield from ((index, part, *span) for span in occurrences(candidate.value, part))


def _flat(parts: _Parts) -> str:
    """The operand's plain text, with a mark that is neither a letter nor syntax for each token."""
    return "".join(part if isinstance(part, str) else "\ufffc" for part in parts)


def _narrow(action: Action, narrower: dict[str, str]) -> Action:
    # Only where more text is allowed around the match, and never for an absence, which it would make stricter.
    if not narrower or action.action not in ("expectVisible", "expectText", "expectTitle"):
        return action
    changes: dict[str, Any] = {}
    if getattr(action, "match", None) in (None, "contains", "words") and getattr(action, "value", "") in narrower:
        changes["value"] = narrower[getattr(action, "value", "")]
    target = target_of(action)
    if target and target.match in (None, "contains", "words") and target.text in narrower:
        changes["target"] = target.replace(text=narrower[target.text])
    return action.replace(**changes)


def with_masked_hints(action: Action, masker: Masker) -> Action:
    """A page can show a secret, even one that only other scenarios name. No recording may keep it."""
    return action.replace(**{name: mask_hints(target, masker) for name, target in targets_of(action).items()})


def mask_hints(target: Target, masker: Masker) -> Target:
    if not masker.labels:
        return target
    seen = Seen.from_json(masker.mask_json(target.seen.to_json())) if target.seen else None
    return target.replace(seen=seen, within=mask_hints(target.within, masker) if target.within else None)
