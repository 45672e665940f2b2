"""Two facts: that a value which a step entered reached the app, and in which field.

Each is stored with the step that enters the value, so that it outlives a renamed field, and two branches merge.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import PurePath
from unicodedata import normalize

from saffron.baseline.evidence import MESSAGE, Comparison, Entry, Observation, Write
from saffron.baseline.patterns import ANY, letters
from saffron.baseline.request_bodies import Body, Field
from saffron.baseline.routes import is_same_route, route_of
from saffron.baseline.writes import is_own, is_required, successors
from saffron.wording.english.page_words import NO, YES
from saffron_schema import actions as a

_NUMBER = re.compile(r"-?\d{1,12}(?:\.\d+)?")
_WORD = re.compile(r"\d+(?=T\d)|[^\W_]+")
_WORD_OR_SYMBOL = re.compile(r"[^\W_]+|[&+%#@]")
_SHORT_CODE = re.compile(r"\d{1,3}|\w{1,2}|true|false")
_TICKED = frozenset({"true", "on"})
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


def observe_routes(at: Observation) -> dict[str, list[str]]:
    found = {key: {route_of(write, at.patterns) for write in writes} for key, _, writes in _carriers(at)}
    return {key: sorted(routes) for key, routes in found.items() if routes}


def observe_fields(at: Observation) -> dict[str, list[str]]:
    """Only where the field matters: the value could change places with another, or several fields hold it."""
    found = {}
    for key, entry, writes in _carriers(at):
        others = [each for each in at.entries if _has_value(each) and not _is_same(each.value, entry.value)]
        names: set[str] = set()
        for write in writes:
            holders = {field.name for field in _open_fields(write.body, entry, others) if _holds(field, entry)}
            has_lookalikes = len(holders) > 1 and any(_is_own_field(name, entry.field_names) for name in holders)
            if has_lookalikes or (_has_value(entry) and any(carries(write, other) for other in others)):
                names.update(map(at.patterns.text, holders))
        found[key] = sorted(name for name in names if name and ANY not in name)
    return {key: names for key, names in found.items() if names}


def _carriers(at: Observation) -> Iterator[tuple[str, Entry, list[Write]]]:
    """Each entry of the step, with its key and its writes. One that cannot be read is taken to be as recorded."""
    entries = {id(entry.action): entry for entry in at.seen.entries}
    answers = (each.answers or {} for each in at.recorded[at.step :])
    copies = {route for each in answers for route, answer in each.items() if answer.is_copy}
    for key, action in keyed(entry.action for entry in entries.values()).items():
        entry, was_sent = entries[id(action)], key in (at.recorded[at.step].values or {})
        found: list[Write] = []
        for step in at.steps[at.step :]:
            carriers = [
                each
                for each in (*step.writes, *step.messages)
                if carries(each, entry, at.entries, _coincidences(at, key, entry, each))
                or (was_sent and _cannot_tell(each.body, entry))
            ]
            found += carriers
            is_saved = any(is_own(each) for each in carriers if route_of(each, at.patterns) not in copies)
            if is_saved and (not step.entries or any(each.is_form for each in carriers)):
                break  # it is saved, and later writes only repeat it
        yield key, entry, found


def _coincidences(at: Observation, key: str, entry: Entry, write: Write) -> set[str]:
    """The fields that would hold the value even if it were lost, as `public=1` does for `queue=1`."""
    recorded, route = at.recorded[at.step], route_of(write, at.patterns)
    holders, routes = (recorded.fields or {}).get(key, ()), (recorded.values or {}).get(key, ())
    had_own_field = any(_is_own_field(name, entry.field_names) for name in holders)
    is_known = any(is_same_route(was, route) for each in at.recorded for was in each.writes or ())
    is_other_write = bool(routes) and is_known and not any(is_same_route(was, route) for was in routes)
    goes_by_name = bool(entry.html_name and write.body.get(entry.html_name))
    return {
        name
        for name, value in write.body.fields
        if not _is_own_field(name, entry.field_names)
        if (had_own_field and name in holders) or ((is_other_write or goes_by_name) and _SHORT_CODE.fullmatch(value))
    }


def agreed(first: dict[str, list[str]], second: dict[str, list[str]]) -> dict[str, list[str]]:
    both = {key: [route for route in routes if route in second.get(key, ())] for key, routes in first.items()}
    return {key: routes for key, routes in both.items() if routes}


def compare_routes(sides: Comparison, step: int) -> Iterator[str]:
    was, now = sides.was[step].values or {}, sides.now[step].values or {}
    renamed = [route for key in now.keys() - was.keys() for route in now[key]]  # by a heal
    later = range(step, len(sides.was))
    for key, routes in was.items():
        carriers = now.get(key, renamed)
        if any(not any(is_same_route(route, carrier) for route in routes) for carrier in carriers):
            continue  # it goes to a new address
        for route in routes:
            # A write that is not sent at all is a change of its own.
            sent = [now for at in later if is_required(sides.was[at], route) for _, now in successors(sides, at, route)]
            # A new address may itself say that a box is ticked, as `DELETE /subscription` does.
            is_owed = any(is_same_route(route, now) or not key.startswith(tuple(_TICKS.values())) for now in sent)
            is_only_way = route.startswith(MESSAGE) and len(routes) == 1
            if (is_owed or is_only_way) and not any(is_same_route(route, carrier) for carrier in carriers):
                yield f"{route} no longer carries {field_name(key, sides.actions[step])} as it was entered"


def compare_fields(sides: Comparison, step: int) -> Iterator[str]:
    """A field may be renamed. It may not take the place of another value's field."""
    for key, names in (sides.now[step].fields or {}).items():
        was = (sides.was[step].fields or {}).get(key)
        if was is None or not set(was).isdisjoint(names):
            continue
        for baseline, actions in zip(sides.was, sides.actions, strict=False):
            for other, its_names in (baseline.fields or {}).items():
                for name in sorted(set(names).intersection(its_names)):
                    own = field_name(key, sides.actions[step])
                    yield f'{own} is sent as "{name}", which was the field of {field_name(other, actions)}'


def describe_fields(sides: Comparison, step: int) -> Iterator[str]:
    """It goes without saying that "First name" is sent as `first_name`."""
    for key, names in (sides.now[step].fields or {}).items():
        label = field_name(key, sides.actions[step])
        if not any(_is_own_field(name, [label]) for name in names):
            yield f"sends {label} as " + " or ".join(f'"{name}"' for name in names)


def field_name(key: str, actions: Sequence[a.Action]) -> str:
    """In words. The value itself may be a password."""
    action = keyed(actions).get(key)
    target = action and a.target_of(action)
    if isinstance(action, a.UploadFile):
        return f'the file "{action.value}"'
    return f'"{target.name}"' if target and target.name else "what was entered"


def carries(write: Write, entry: Entry, others: Collection[Entry] = (), ignored: Collection[str] = ()) -> bool:
    """`ignored` are the names of fields."""
    body = replace(write.body, fields=[field for field in write.body.fields if field.name not in ignored])
    values = [field.value for field in body.fields]
    if entry.action.action == "uploadFile":
        return not body.is_readable or _has_text(values, PurePath(entry.value).stem)
    if any(option in values for option in entry.option_values) and entry.action.action != "uncheck":
        return True
    if entry.action.action not in _TICKS:
        return _has_text([field.value for field in _open_fields(body, entry, others)], entry.value)
    is_ticked = entry.action.action == "check"
    if own := [field.value.lower() for field in body.fields if _is_named(field.name, entry.field_names)]:
        return any(_says_ticked(value, entry) for value in own) if is_ticked else all(value in NO for value in own)
    return not _TICKED.isdisjoint(values) if is_ticked else "false" in values


def _says_ticked(value: str, entry: Entry) -> bool:
    """Where the radio button is `2` or `no`, a `1` or a `yes` is another one of its group."""
    codes = [each.lower() for each in entry.option_values]
    return value in YES and not any(code in NO or (code.isdecimal() and value.isdecimal()) for code in codes)


def _holds(field: Field, entry: Entry) -> bool:
    if entry.action.action == "uncheck":
        return field.value == "false"
    if field.value in entry.option_values:
        return True
    return _has_text([field.value], entry.value) if _has_value(entry) else field.value in _TICKED


def _open_fields(body: Body, entry: Entry, others: Collection[Entry]) -> list[Field]:
    """Without those that hold another entry: the name "Ada" is not sent just because "ada@example.com" is."""
    taken = [each.value for each in others if not _is_same(each.value, entry.value)]
    return [field for field in body.fields if not any(_is_same(field.value, value) for value in taken)]


def _is_same(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def _has_value(entry: Entry) -> bool:
    """As against a tick or a file."""
    return isinstance(entry.action, a.Enter)


def _cannot_tell(body: Body, entry: Entry) -> bool:
    is_left_out = body.is_form and not any(_is_named(field.name, entry.field_names) for field in body.fields)
    return not body.is_readable or (entry.action.action == "uncheck" and is_left_out)


def _is_named(key: str, names: Sequence[str]) -> bool:
    key = letters(key)
    return len(key) > 1 and any(key == name or (len(key) > 3 and key in name) for name in map(letters, names))


def _is_own_field(key: str, names: Sequence[str]) -> bool:
    """`teamId` and `ticket[team]` are those of "Team"."""
    return _is_named(key, names) or any(len(name) > 2 and name in letters(key) for name in map(letters, names))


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
