"""The fact that a value which a step entered reached the app.

It is stored with the step that enters the value, so that it outlives a renamed field, and two branches merge.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import PurePath
from unicodedata import normalize

from saffron.baseline.evidence import MESSAGE, Comparison, Entry, StepEvidence, Write
from saffron.baseline.patterns import Patterns, letters
from saffron.baseline.request_bodies import Body
from saffron.baseline.routes import is_same_route, route_of
from saffron.baseline.writes import is_own, is_required, successors
from saffron.wording.english.page_words import NO, YES
from saffron_schema import actions as a
from saffron_schema.baseline import Baseline

_NUMBER = re.compile(r"-?\d{1,12}(?:\.\d+)?")
_WORD = re.compile(r"\d+(?=T\d)|[^\W_]+")
_WORD_OR_SYMBOL = re.compile(r"[^\W_]+|[&+%#@]")
_TICKS = {"check": "checked", "uncheck": "unchecked"}


def keyed(actions: Iterable[a.Action]) -> dict[str, a.Action]:
    """The actions that enter something, by their key in `Baseline.values`."""
    found: dict[str, a.Action] = {}
    for action in actions:
        if tick := _TICKS.get(action.action):
            found[f"{tick} {len(found) + 1}" if tick in found else tick] = action
        elif isinstance(action, a.Enter | a.UploadFile) and action.value and action.action != "deselectOption":
            found[action.value] = action
    return {key: action for key, action in found.items() if not action.optional}


def observe(steps: Sequence[StepEvidence], was: Sequence[Baseline], patterns: Patterns) -> dict[str, list[str]]:
    """Both start with the step that entered the values. A write that cannot be read is taken to be as it `was`."""
    entries = {id(entry.action): entry for entry in steps[0].entries}
    copies = {route for each in was for route, answer in (each.answers or {}).items() if answer.is_copy}
    found = {}
    for key, action in keyed(entry.action for entry in entries.values()).items():
        entry, recorded = entries[id(action)], (was[0].values or {}).get(key, [])
        routes: set[str] = set()
        for step in steps:
            sent = (*step.writes, *step.messages)
            carriers = [each for each in sent if carries(each, entry) or (recorded and _cannot_tell(each.body, entry))]
            routes.update(route_of(each, patterns) for each in carriers)
            is_saved = any(is_own(each) for each in carriers if route_of(each, patterns) not in copies)
            if is_saved and (not step.entries or any(each.is_form for each in carriers)):
                break  # it is saved, and later writes only repeat it
        if routes:
            found[key] = sorted(routes)
    return found


def agreed(first: dict[str, list[str]], second: dict[str, list[str]]) -> dict[str, list[str]]:
    both = {key: [route for route in routes if route in second.get(key, ())] for key, routes in first.items()}
    return {key: routes for key, routes in both.items() if routes}


def compare(sides: Comparison, step: int) -> Iterator[str]:
    was, now = sides.was[step].values or {}, sides.now[step].values or {}
    renamed = [route for key in now.keys() - was.keys() for route in now[key]]  # by a heal
    later = range(step, len(sides.was))
    for key, routes in was.items():
        carriers = now.get(key, renamed)
        if any(not any(is_same_route(route, carrier) for route in routes) for carrier in carriers):
            continue  # it goes to a new address
        for route in routes:
            # A write that is not sent at all is a change of its own.
            is_owed = any(is_required(sides.was[at], route) and successors(sides, at, route) for at in later)
            is_only_way = route.startswith(MESSAGE) and len(routes) == 1
            if (is_owed or is_only_way) and not any(is_same_route(route, carrier) for carrier in carriers):
                yield f"{route} no longer carries all of {field_name(key, sides.actions[step])}"


def field_name(key: str, actions: Sequence[a.Action]) -> str:
    """In words. The value itself may be a password."""
    action = keyed(actions).get(key)
    target = action and a.target_of(action)
    if isinstance(action, a.UploadFile):
        return f'the file "{action.value}"'
    return f'"{target.name}"' if target and target.name else "what was entered"


def carries(write: Write, entry: Entry) -> bool:
    body = write.body
    values = [field.value for field in body.fields]
    if entry.action.action == "uploadFile":
        return not body.is_readable or _has_text(values, PurePath(entry.value).stem)
    if any(option in values for option in entry.option_values) and entry.action.action != "uncheck":
        return True
    if entry.action.action not in _TICKS:
        return _has_text(values, entry.value)
    is_ticked = entry.action.action == "check"
    if own := [field.value.lower() for field in body.fields if _is_named(field.name, entry.field_names)]:
        return any(value in YES for value in own) if is_ticked else all(value in NO for value in own)
    return not {"true", "on"}.isdisjoint(values) if is_ticked else "false" in values


def _cannot_tell(body: Body, entry: Entry) -> bool:
    is_left_out = body.is_form and not any(_is_named(field.name, entry.field_names) for field in body.fields)
    return not body.is_readable or (entry.action.action == "uncheck" and is_left_out)


def _is_named(key: str, names: Sequence[str]) -> bool:
    key = letters(key)
    return len(key) > 1 and any(key == name or (len(key) > 3 and key in name) for name in map(letters, names))


def _has_text(values: Sequence[str], entered: str) -> bool:
    """An app may trim a value, change its case, reformat a code, a number or a date, or split a name in two."""
    if _is_prose(entered):
        return _has_prose(values, entered)
    if _NUMBER.fullmatch(number := entered.strip()):
        in_units = (Decimal(number), Decimal(number) * 100)
        is_sent = any(_NUMBER.fullmatch(value) and Decimal(value) in in_units for value in values)
        if is_sent or len(number) < 4 or number.startswith("-"):
            return is_sent
    whole = letters(entered).lstrip("0")
    if len(whole) >= 4 and any(whole in letters(value) for value in values):
        return True
    words = _words(entered)
    if whole.isdecimal():
        return any(all(_words(value).count(word) >= words.count(word) for word in words) for value in values)
    return bool(words) and set(words) <= {word for value in values for word in _words(value)}


def _is_prose(text: str) -> bool:
    """It has a word, as against a code such as `SW1A 1AA`."""
    return any(len(word) > 2 and not word.isupper() for word in re.findall(r"[^\W\d_]+", text))


def _has_prose(values: Sequence[str], entered: str) -> bool:
    """Its words may not run together, as in a slug without its hyphens, or lose the `&` or `+` between them."""
    words, *sent = (_WORD_OR_SYMBOL.findall(normalize("NFC", text).casefold()) for text in (entered, *values))
    is_inside = len(whole := " ".join(words)) >= 4 and any(whole in " ".join(each) for each in sent)
    return is_inside or set(words) <= {word for each in sent for word in each}


def _words(text: str) -> list[str]:
    return [word.lstrip("0").casefold() for word in _WORD.findall(text)]
