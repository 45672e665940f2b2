"""A changed field of a recording in a tester's words, for a change that its action's own words do not show."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from saffron.describe.action import describe_action
from saffron.describe.target import describe_target, noun_for
from saffron_schema.actions import Action, action_from_json, target_of
from saffron_schema.diff import FieldChange
from saffron_schema.target import Target, with_scopes

_LABELS = {
    "checksOnly": "a server error fails it only through a check",
    "docString": "doc string",
    "fallbacks": "if it is not found, try",
    "fromStepSet": "from the StepSet",
    "gherkin": "wording",
    "hasText": "its text",
    "kind": "found as",
    "match": "compared as",
    "passes": "values given to the function",
    "session": "done by",
    "shown": "the field must show the choice",
}
_OWNERS = {
    "target": "",
    "within": "what it is in",
    "to": "where it is dropped",
    "later": "what comes after it",
    "advance": "what turns the page",
    "data": "data when recorded",
    "row": "for the Examples row with",
}
_KINDS = {
    "action": "an action",
    "assertion": "a check",
    "control": "any control with that name",
    "label": "its exact label",
    "literalText": "its exact text",
    "placeholder": "its exact placeholder",
    "role": "its exact role and name",
    "selector": "a selector",
    "testId": "a test id",
}
_MATCHES = {"contains": "a part of the text", "words": "whole words", "exact": "the whole text", "regex": "a pattern"}
_USERS_KEYS = ("arguments", "body", "data", "extract", "headers", "pictures", "row")
"""The keys inside these are the user's own."""
_VALUES: dict[str, Callable[[Any], str]] = {
    "fallbacks": lambda targets: ", then ".join(describe_target(Target.from_json(each)) for each in targets),
    "kind": lambda kind: _KINDS.get(kind) or f"the {noun_for(kind)}",
    "match": _MATCHES.__getitem__,
}


class FieldWords(NamedTuple):
    label: str
    before: str
    after: str


def describe_field(field: FieldChange) -> FieldWords:
    root, _, rest = field.path.partition(".")
    *owners, key = field.path.split(".")
    if root in _USERS_KEYS and rest:
        label, key = f"{_OWNERS.get(root, root)} {rest}", ""
    elif row := re.fullmatch(r"table\[(\d+)\]", key):
        label = f"row {int(row[1]) + 1} of the table"
    else:
        own = "counts as" if field.path == "kind" else _LABELS.get(key) or _in_lower_case(key)
        label = ", ".join(filter(None, [*(_OWNERS.get(each, _in_lower_case(each)) for each in owners), own]))
    before, after = (_value(key, value) for value in (field.before, field.after))
    return FieldWords(_spelled(label), before, after)


def shows_in_words(field: FieldChange, old: Action, new: Action) -> bool:
    """Whether the new action would read differently without this change."""
    words, stored = describe_action(new), new.to_json()
    if field.path.endswith(".role") and field.change != "changed" and _kinds(old) != _kinds(new):
        return True  # it came or went with the kind, which is told
    *owners, key = [int(part) if part.isdigit() else part for part in re.findall(r"[^.\[\]]+", field.path)] or [""]
    try:
        holder: Any = stored
        for owner in owners:
            holder = holder[owner]
        holder[key] = field.before
        if field.change == "added":
            del holder[key]
        without = describe_action(action_from_json(stored))
    except (LookupError, TypeError):
        return False
    except ValueError:  # it goes with other changes, such as another kind of action
        without = describe_action(old)
    return (words + without).isprintable() and words.split() != without.split()


def _kinds(action: Action) -> list[str]:
    return [target.kind for target in with_scopes(target_of(action))]


def _in_lower_case(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).lower()


def _value(key: str, value: object) -> str:
    if value is None or value == []:
        return "(none)"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _spelled(_VALUES[key](value) if key in _VALUES else json.dumps(value, ensure_ascii=False))


def _spelled(text: str) -> str:
    """Characters that do not show are spelled out, so that no change looks like none."""
    return "".join(each if each.isprintable() else json.dumps(each)[1:-1] for each in text)
