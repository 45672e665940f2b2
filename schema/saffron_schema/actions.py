"""The actions and checks of a recording. Every string operand may hold tokens."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, JsonValue, SerializerFunctionWrapHandler, model_serializer, model_validator

from saffron_schema.action_base import BaseAction, Count, Status
from saffron_schema.appearance import Appearance
from saffron_schema.base import Model
from saffron_schema.browser_state import Arrangement, ExpectNoErrors, ExpectStored
from saffron_schema.target import Match, Target, Text

State = Literal[
    "checked", "unchecked", "enabled", "disabled", "focused", "expanded", "collapsed", "selected",
    "bold", "italic", "underlined", "struck",
]  # fmt: skip


class Navigate(BaseAction):
    action: Literal["goto", "newTab"]
    url: Text


class History(BaseAction):
    action: Literal["goBack", "reload"]


class Click(BaseAction):
    action: Literal["click"]
    target: Target
    button: Literal["left", "right", "middle"] | None = None
    click_count: Annotated[int, Field(ge=1, le=10)] | None = None
    modifiers: list[Literal["Alt", "Control", "ControlOrMeta", "Meta", "Shift"]] | None = None
    advance: Target | None = None
    """Clicked while `target` is absent, 24 times at most: a calendar's "Next month" button."""


PointVerb = Literal["hover", "check", "uncheck", "scrollTo", "scrollToTop", "scrollToBottom", "selectText"]
"""The actions that need nothing but their element."""


class Point(BaseAction):
    action: PointVerb
    target: Target


class Enter(BaseAction):
    action: Literal["fill", "type", "selectOption", "deselectOption", "setDate"]
    target: Target
    value: str
    """An option by its visible label. A day as YYYY-MM-DD, however the field writes it."""
    shown: bool | None = None
    """A custom select showed the option once it was chosen, so it must again. Some never show what they have.
    False for a select that goes back to its prompt, and puts the option's words on the page instead."""


class Press(BaseAction):
    action: Literal["press"]
    key: Text
    target: Target | None = None


class Drag(BaseAction):
    action: Literal["drag"]
    target: Target
    to: Target


class UploadFile(BaseAction):
    """Without a target, it arms the next file chooser."""

    action: Literal["uploadFile"]
    value: Text
    """A path from the project root."""
    target: Target | None = None


class Dialog(BaseAction):
    """Arms the answer to the next alert, confirm or prompt."""

    action: Literal["dialog"]
    accept: bool
    value: str | None = None
    message: str | None = None


class Tab(BaseAction):
    action: Literal["switchTab", "closeTab"]
    index: Annotated[int, Field(ge=0)]
    """From 0, in the order in which the tabs were opened. Closed tabs keep their number."""


class WaitFor(BaseAction):
    action: Literal["waitFor"]
    target: Target
    state: Literal["visible", "hidden"] = "visible"


class Wait(BaseAction):
    action: Literal["wait"]
    ms: Count


class Response(BaseAction):
    action: Literal["waitForResponse", "expectResponse"]
    url_pattern: Text
    method: Text | None = None
    status: Status | None = None
    body_pattern: Text | None = None


class CaptureText(BaseAction):
    action: Literal["captureText"]
    target: Target
    save_as: Text


class Request(BaseAction):
    action: Literal["request"]
    method: Text
    url: Text
    service: Text | None = None
    headers: dict[str, str] | None = None
    body: JsonValue = None
    """A string is sent as it is; anything else as JSON."""
    status: Status | None = None
    extract: dict[str, str] | None = None
    """Capture names, each with a JSON Pointer into the response."""


class ExpectPresence(BaseAction):
    action: Literal["expectVisible", "expectHidden"]
    target: Target


class ExpectContent(BaseAction):
    action: Literal["expectText", "expectValue"]
    target: Target
    value: str
    match: Match | None = None
    negated: bool | None = None
    """The element is there, and its text or value does not fit."""
    reads: Literal["choice", "date"] | None = None
    """`value` is one of the options that are chosen, or a day as YYYY-MM-DD that the field may write in its own way."""


class ExpectPage(BaseAction):
    action: Literal["expectUrl", "expectTitle"]
    value: Text
    match: Match | None = None
    negated: bool | None = None
    ignore_query: bool | None = None
    """For a URL: what stands in its query neither meets the check nor spoils an exact one."""


class ExpectState(BaseAction):
    action: Literal["expectState"]
    target: Target
    state: State
    negated: bool | None = None


class ExpectCount(BaseAction):
    action: Literal["expectCount"]
    target: Target
    count: Count
    bound: Literal["atLeast", "atMost"] | None = None


class ExpectAttribute(BaseAction):
    action: Literal["expectAttribute"]
    target: Target
    name: Text
    value: str
    match: Match | None = None


class ExpectDiffers(BaseAction):
    action: Literal["expectDiffers"]
    target: Target
    compare_to: Text
    """The name of a capture."""


class ExpectAmount(BaseAction):
    action: Literal["expectAmount"]
    target: Target
    equals: Text
    """Captures and numbers, joined by plus, minus and times."""
    negated: bool | None = None
    """The element shows one amount, and it is another."""


class ExpectEach(BaseAction):
    action: Literal["expectEach"]
    target: Target
    each: Text
    """A `{data:}` token that names a list."""


class ExpectSorted(BaseAction):
    action: Literal["expectSorted"]
    target: Target
    """The cells of a column, or the items of a list."""
    order: Literal["ascending", "descending"]


class ExpectBefore(BaseAction):
    """The target stands above `later`, or on its line and to the left of it."""

    action: Literal["expectBefore"]
    target: Target
    later: Target


class ExpectStatus(BaseAction):
    action: Literal["expectStatus"]
    status: Status


class JsonCheck(Model):
    """A claim about the value at a JSON Pointer: it `equals` a value, `exists`, or is a list that has an `item`."""

    path: str
    equals: JsonValue = None
    exists: bool | None = None
    item: JsonValue = None

    @property
    def claims_equal(self) -> bool:
        return self.equals is not None or ("equals" in self.model_fields_set)

    @model_validator(mode="after")
    def _claims_something(self) -> Self:
        if not self.claims_equal and self.exists is None and self.item is None:
            raise ValueError("a JSON check needs equals, exists or item")
        return self

    @model_serializer(mode="wrap")
    def _keep_null(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # `"equals": null` is a claim, not an absent field.
        fields = {key: value for key, value in dump(self).items() if value is not None}
        return {**fields, "equals": None} if self.claims_equal and self.equals is None else fields


class ExpectJson(BaseAction):
    action: Literal["expectJson"]
    checks: Annotated[list[JsonCheck], Field(min_length=1)]
    saves: Text | None = None
    """The name of a capture that takes the value of the first check."""


class ExpectDownload(BaseAction):
    action: Literal["expectDownload"]
    filename: Text | None = None
    value: Text | None = None
    """Text that the file must contain."""


class ExpectDialog(BaseAction):
    """An armed dialog has opened; with `value`, its message is compared too."""

    action: Literal["expectDialog"]
    value: Text | None = None
    match: Match | None = None


class Call(BaseAction):
    """Calls the function in steps/*.py that the step's words choose."""

    action: Literal["call", "expectCall"]
    definition: Text
    """The function's pattern."""
    arguments: dict[str, str] | None = None
    passes: list[str] | None = None
    """The tokens of the step's table cells and doc string, which the function gets as they are written now."""


_Interaction = Navigate | History | Click | Point | Enter | Press | Drag | UploadFile | Dialog | Tab
_Waiting = WaitFor | Wait | Response
_StateCheck = ExpectPresence | ExpectContent | ExpectPage | ExpectState | ExpectCount | ExpectAttribute
_Comparison = ExpectDiffers | ExpectAmount | ExpectEach | ExpectSorted | ExpectBefore
_AnswerCheck = ExpectStatus | ExpectJson | ExpectDownload | ExpectDialog
_Check = _StateCheck | _Comparison | _AnswerCheck | ExpectStored | ExpectNoErrors | Appearance

Action = Annotated[
    _Interaction | _Waiting | CaptureText | Request | Call | Arrangement | _Check, Field(discriminator="action")
]


class _Holder(Model):
    action: Action


def action_from_json(value: object) -> Action:
    """Validate one action. Raises pydantic's `ValidationError`."""
    return _Holder.from_json({"action": value}).action


def action_names(models: Any) -> list[str]:
    """The values of `action` in a model, or in a union of models."""
    return [name for model in get_args(models) or [models] for name in get_args(model.__annotations__["action"])]


def target_of(action: Action) -> Target | None:
    target = getattr(action, "target", None)
    return target if isinstance(target, Target) else None


def targets_of(action: Action) -> dict[str, Target]:
    """By field, such as `target` and `to` of a drag."""
    return {name: value for name, value in action.__dict__.items() if isinstance(value, Target)}


def with_target(action: Action, target: Target) -> Action:
    """Raises `TypeError` for an action that takes none."""
    return action.replace(**{"target": target})  # noqa: PIE804 (only some kinds have the field)
