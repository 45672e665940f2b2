"""A recording's `requires`: what in it a release that does not know it must refuse, and not ignore."""

from collections.abc import Iterable, Iterator
from typing import get_args

from saffron_schema.actions import Action
from saffron_schema.base import Model

_FIRST_ACTIONS = frozenset(
    {"goto", "newTab", "goBack", "reload", "click", "hover", "check", "uncheck", "scrollTo", "fill", "type"}
    | {"selectOption", "press", "drag", "uploadFile", "dialog", "switchTab", "closeTab", "waitFor", "wait"}
    | {"waitForResponse", "captureText", "request", "expectVisible", "expectHidden", "expectText", "expectValue"}
    | {"expectUrl", "expectTitle", "expectState", "expectCount", "expectAttribute", "expectDiffers", "expectAmount"}
    | {"expectEach", "expectResponse", "expectStatus", "expectJson", "expectDownload", "expectDialog"}
)
"""Those of the first release. Any other action is required under its own name."""

_BY_FIELD = {
    "kind": "meanings",
    "reads": "meanings",
    "negated": "negation",
    "ignore_query": "ignoreQuery",
    "saves": "saving-checks",
}
"""For a field of an action or a target, by its Python name, the entry that a recording needs when the field is set."""

_ACTIONS = {name for model in get_args(get_args(Action)[0]) for name in get_args(model.__annotations__["action"])}
KNOWN_REQUIREMENTS = frozenset(_BY_FIELD.values()) | (_ACTIONS - _FIRST_ACTIONS)


def requirements_of(actions: Iterable[Action]) -> set[str]:
    return {entry for action in actions for entry in (*({action.action} - _FIRST_ACTIONS), *_by_fields(action))}


def _by_fields(model: Model) -> Iterator[str]:
    for name, value in model.__dict__.items():
        if value is not None and name in _BY_FIELD:
            yield _BY_FIELD[name]
        if isinstance(value, Model):
            yield from _by_fields(value)
