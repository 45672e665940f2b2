"""The tools that an agent records with. Every word here is sent with each turn, so keep it short."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field, JsonValue
from pydantic.alias_generators import to_camel, to_snake

from saffron.agent.tools.tool import Arguments, Call, one_of
from saffron_schema import actions as a
from saffron_schema.appearance import Impact
from saffron_schema.browser_state import Arrangement
from saffron_schema.target import Match, TargetKind

Change = Literal["locator", "page removed", "page added", "flow reordered", "timing", "request"]
# Only a step's own words may call the project's Python.
_CHECKS = [
    to_camel(to_snake(name).removeprefix("expect_"))
    for name in a.action_names(get_args(a.Action)[0])
    if name.startswith("expect") and name != "expectCall"
]


class Description(Arguments):
    """An element in words. Only `saffron_assert` spells these fields out for the model."""

    kind: TargetKind | None = None
    role: str | None = None
    name: str | None = None
    name_regex: str | None = None
    label: str | None = None
    text: str | None = None
    placeholder: str | None = None
    test_id: str | None = None
    css: str | None = None
    has_text: str | None = None
    match: Match | None = None
    nth: int | None = None
    within: str | dict[str, Any] | None = None


class OnElement(Call):
    ref: str | None = None
    target: dict[str, Any] | None = None


class Step(Call):
    """Announce a `step`. Without one: finish the current one, and be told your next."""

    tool = "saffron_step"
    step: int | None = None
    change: Change | None = None
    """Healing: what broke it"""
    diagnosis: str | None = None
    """Healing: what changed, and why it is no defect"""
    reword: str | None = None
    """New words for it, if its own no longer fit the app"""
    reopen: bool = False
    """Change a finished `step`"""


class Assert(OnElement):
    """Record a check; refused unless it holds now. Give a snapshot's `ref`, or a `target` for what is absent or
    repeated: best a kind (button, field, row, item, cell, value, error, text…) with name or text; else role, name,
    nameRegex, label, placeholder, testId, css. Also hasText, match, nth (0 first, -1 last), within (ref or target).
    `value` is the expected text. For sorted (target {kind: cell, name}): ascending or descending; before: a later
    text; differs: a capture's name; amount: a sum like {captured:rate} * 2; each: a {data:} list; response: a body
    regex. `name` is the attribute, key, downloaded file or response's URL regex. status, json: of the last
    api_request. picture: looks as before."""

    tool = "saffron_assert"
    check: Annotated[str, one_of(_CHECKS)]
    value: str | None = None
    match: Match | None = None
    """Default: whole words"""
    name: str | None = None
    state: a.State | None = None
    negated: bool | None = None
    reads: Literal["choice", "date"] | None = None
    """For value; a date is YYYY-MM-DD"""
    count: str | None = None
    bound: Literal["atLeast", "atMost"] | None = None
    method: str | None = None
    status: str | None = None
    checks: list[dict[str, JsonValue]] | None = None
    """Each has path (a JSON Pointer), and equals, exists or item"""
    absent: bool | None = None
    ignoring: list[str | dict[str, Any]] | None = None
    """Refs or targets"""
    impact: Impact | None = None
    skip_rules: list[str] | None = None
    because: str | None = None
    """Why no check can use what the step quotes. Holds the proposal"""


class Capture(OnElement):
    """Save an element's text or value as {captured:name}."""

    tool = "saffron_capture"
    name: str


class Undo(Call):
    """Unrecord this step's last `count` actions (default: all yours). First go back to where they began."""

    tool = "saffron_undo"
    count: Annotated[int, Field(ge=1)] | None = None


class Keep(Call):
    """Redo and keep earlier actions of the step, by number."""

    tool = "saffron_keep"
    actions: Annotated[list[int], Field(min_length=1)]


class Done(Call):
    """Finish. success=false, for a defect or an impossible step, makes it red."""

    tool = "saffron_done"
    success: bool
    narrative: str
    """What you did, or what is wrong"""


class Snapshot(Call):
    """The page's outline, with refs (e12). Narrowed to a `ref` or a text `search`, it shows link addresses."""

    tool = "browser_snapshot"
    read_only = True
    ref: str | None = None
    search: str | None = None
    offset: Annotated[int, Field(ge=0)] = 0


class Screenshot(Call):
    """For what an outline cannot show."""

    tool = "browser_screenshot"
    read_only = True


class Navigate(Call):
    """Open a `url` of the app, or a tab by `index`."""

    tool = "browser_navigate"
    action: Literal["goto", "newTab", "goBack", "reload", "switchTab", "closeTab"] = "goto"
    url: str | None = None
    index: int | None = None


class Click(OnElement):
    """Click a `ref`, or a `target` as in saffron_assert."""

    tool = "browser_click"
    button: Literal["left", "right", "middle"] | None = None
    click_count: int | None = None
    modifiers: list[Literal["Alt", "ControlOrMeta", "Shift"]] | None = None
    advance: str | None = None
    """Ref of a calendar's next button: clicked until the target shows"""
    optional: bool | None = None
    """Skip when absent. Only for a step that says "if" """


class Act(OnElement):
    """Act on a `ref` or `target`, also any select, slider, editor or date picker. `value`: text, option label, day
    (YYYY-MM-DD), key (Control+a) or project file. press and uploadFile need no element. scrollTo finds an undrawn row
    of a long list."""

    tool = "browser_act"
    action: Annotated[str, one_of(a.action_names(a.Enter | a.Point | a.Press | a.Drag | a.UploadFile))]
    value: str | None = None
    to: str | None = None
    """Ref to drag to"""
    optional: bool | None = None


class Dialog(Call):
    """Answer the next alert, confirm or prompt. Call before it opens."""

    tool = "browser_dialog"
    accept: bool
    value: str | None = None
    message: str | None = None
    """Text that it must contain"""


class Wait(OnElement):
    """Seldom needed: wait for an element or a response. `ms` only if the step asks for a pause."""

    tool = "browser_wait"
    state: Literal["visible", "hidden"] | None = None
    url_pattern: str | None = None
    method: str | None = None
    status: str | None = None
    body_pattern: str | None = None
    ms: str | None = None


class Request(Call):
    """Send an HTTP request with the browser's cookies. `url` is relative to the API or a named `service`."""

    tool = "api_request"
    method: str
    url: str
    service: str | None = None
    headers: dict[str, str] | None = None
    body: Annotated[Any, Field(description="JSON, or text")] = None
    status: str | None = None
    """Required status: 201, 2xx"""
    extract: dict[str, str] | None = None
    """Capture names, each with a JSON Pointer"""


class Arrange(Call):
    """Only if the step asks for it. mock: the page's requests to `url` (* is any text) get `status`, `body` or
    `file`, or `fail`, after `ms`. setClock: an ISO `value`. advanceClock: `ms`.
    setCookie, setStorage: `name`, `value`. resize: `width`, `height`."""

    tool = "browser_arrange"
    action: Annotated[str, one_of(a.action_names(Arrangement))]
    url: str | None = None
    method: str | None = None
    status: str | None = None
    body: str | None = None
    file: str | None = None
    fail: bool | None = None
    ms: str | None = None
    width: str | None = None
    height: str | None = None
    name: str | None = None
    value: str | None = None


Recordable = Assert | Capture | Navigate | Click | Act | Dialog | Wait | Request | Arrange
CALLS: tuple[type[Call], ...] = (
    Step, Assert, Capture, Undo, Keep, Done, Snapshot, Screenshot, Navigate, Click, Act, Dialog, Wait, Request,
    Arrange,
)  # fmt: skip
