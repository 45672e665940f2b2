"""All that a recording and its step say about an element that is no longer found."""

import re
from dataclasses import dataclass

from saffron.language.wording import quoted_values
from saffron.locators.selector_parser import spelled_out
from saffron.locators.text_match import plain
from saffron.record.builtin.declined import Declined
from saffron.record.recorder import Recorder
from saffron.values.operands import resolve_target
from saffron.values.parameterize import mask_hints
from saffron.values.tokens import find_tokens
from saffron.wording.english import cues
from saffron.wording.english.terms import words
from saffron_schema import actions as a
from saffron_schema.roles import CHECKBOXES, CONTROLS, PRESSED, RADIOS, VALUE_FIELDS
from saffron_schema.target import Seen, Target, with_fallbacks

CHOICE_ROLES = (*RADIOS, "option")
_FAMILIES = (PRESSED, CHECKBOXES, VALUE_FIELDS, RADIOS)
"""Roles that can do the same job."""
_ROLES_FOR = {
    "fill": VALUE_FIELDS,
    "type": VALUE_FIELDS,
    "selectOption": VALUE_FIELDS,
    "check": (*CHECKBOXES, *CHOICE_ROLES),
    "uncheck": CHECKBOXES,
    "uploadFile": PRESSED,
}
_GLYPHS = re.compile("[\ue000-\uf8ff]")
_ROLE_OF_TAG = {"a": "link", "button": "button", "select": "combobox", "textarea": "textbox"}


@dataclass(frozen=True)
class Lost:
    action: a.Action
    target: Target
    """With its tokens, and with what its selector said as fields."""
    scope_key: str
    """What its row or card is called in this execution. Unlike `seen`, that follows the tokens. Masked."""
    name: str
    """Resolved. Empty for an element that was known only by an id or the like."""
    role: str | None
    seen: Seen
    handles: dict[str, str]
    """The attributes that identified it: id, name and test id."""
    tokens: dict[str, str]
    """The tokens in its name, with their values."""
    said: str
    """The step's words, resolved."""

    @property
    def roles(self) -> tuple[str, ...] | None:
        """Those that could do its job. None when that is not known."""
        if self.role:
            return next((family for family in _FAMILIES if self.role in family), (self.role,))
        return _ROLES_FOR.get(self.action.action, VALUE_FIELDS if self.target.kind == "placeholder" else None)

    @property
    def container_role(self) -> str:
        """Empty if the recording has no hints."""
        return (self.seen.container or "").partition(" ")[0]

    @property
    def container_label(self) -> str:
        return (self.seen.container or "").partition(" ")[2]

    @property
    def identifiers(self) -> list[str]:
        """What its markup called it."""
        return [*self.handles.values(), *filter(None, [self.seen.icon])]

    @property
    def values(self) -> list[str]:
        """The parts of its name that the step supplies."""
        quoted = [one.value for one in quoted_values(self.said) if words(one.value) != words(self.name)]
        return [*self.tokens.values(), *(value for value in quoted if value.strip() and value in self.name)]


def what_was_lost(recorder: Recorder, action: a.Action, recorded: Target) -> Lost:
    """Raises `Declined` when the recording says too little to know the element again."""
    values, index = recorder.values, recorder.index
    has_icon = bool(recorded.seen and recorded.seen.icon)
    if (spelled := spelled_out(recorded) or ((recorded, {}) if has_icon else None)) is None:
        raise Declined(f"the selector {recorded.selector} gives no name to compare")
    target, attributes = spelled
    if target.name_regex or (target.match == "regex" and target.text):
        raise Declined("the target is a pattern, which gives no name to compare")
    resolved, seen = resolve_target(values, target, index), mask_hints(target, recorder.masker).seen or Seen()
    if seen.rivals:  # older recordings have the letters of icon fonts in them
        seen = seen.replace(rivals=[bare for name in seen.rivals if (bare := plain(_GLYPHS.sub("", name)))])
    role = target.role or seen.role or _ROLE_OF_TAG.get(seen.tag or attributes.get("tag", ""))
    if isinstance(action, a.WaitFor) and role not in (*CONTROLS, *VALUE_FIELDS):
        raise Declined("waiting for a text to appear is as good as checking it")
    test_id = recorder.config.test_id_attribute
    found = {key: values.resolve(attributes[key], index) for key in ("id", "name", test_id) if key in attributes}
    given_id = next((one.test_id for one in with_fallbacks(resolved) if one.test_id), None)
    hinted = {"id": seen.id, "name": seen.html_name, test_id: given_id or seen.test_id}
    handles = {key: value for key, value in hinted.items() if value} | found
    template = next(filter(None, (one.name or one.text for one in with_fallbacks(target))), "")
    name = plain(values.resolve(template, index))
    said = values.resolve(recorder.step.wording, index)
    if not name:
        pins = [target.test_id or "", *attributes.values()]
        if target.has_text or target.nth is not None or any(map(find_tokens, pins)):
            raise Declined("the target picks one of several by a value or a position, and has no name to compare")
        if not isinstance(action, a.CaptureText) and not has_icon:
            name = seen.text or _named_by_step(recorder, action, said)
    if not name and not handles and not has_icon:
        raise Declined("the recording has no name, id, test id or icon for it")
    tokens = {token.text: plain(values.resolve(token.text, index)) for token in find_tokens(template)}
    tokens = {text: value for text, value in tokens.items() if value and value != text}
    return Lost(action, target, recorder.masker.mask(_key_of(resolved.within)), name, role, seen, handles, tokens, said)


def _key_of(scope: Target | None) -> str:
    is_record = scope and scope.kind in ("row", "item", "card", "around")
    return (scope.has_text or (scope.name if is_record else "") or "") if scope else ""


def _named_by_step(recorder: Recorder, action: a.Action, said: str) -> str:
    """The name in a step such as `I click "Save"`. In `I delete "Bob"` the quoted word is no control's name."""
    entered = recorder.values.resolve(action.value, recorder.index) if isinstance(action, a.Enter) else None
    names = [one.value for one in quoted_values(said) if one.value != entered]
    verbs = cues.NAMES_A_FIELD if entered is not None else cues.NAMES_A_CONTROL
    is_plain = len(names) == 1 and not recorder.draft.actions and verbs.search(said)
    return names[0] if is_plain and not find_tokens(recorder.step.wording.replace(str(entered), "")) else ""
