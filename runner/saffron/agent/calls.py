"""The tools that an agent records with. Every word here is sent with each turn, so keep it short."""

from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from saffron.agent.tool import Arguments, Call
from saffron_schema.actions import State
from saffron_schema.appearance import Impact
from saffron_schema.target import Match, TargetKind

Change = Literal["locator", "page removed", "page added", "flow reordered", "timing", "request"]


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
    """Announce the step you work on. With no `step`: finish the current one. Saffron then records what it can
    itself, and answers with your next step."""

    tool = "saffron_step"
    step: int | None = None
    change: Change | None = None
    """Healing: what kind of change broke the step"""
    diagnosis: str | None = None
    """Healing: what changed, and why it is no defect"""
    reword: str | None = None
    """Suggest new words for the announced step, if its own no longer fit the app"""
    reopen: bool = False
    """Go back to `step`, which you finished, to change it"""


class Assert(OnElement):
    """Record a check. It runs now, and is refused unless it holds. Give a snapshot's `ref`, or a `target` for what
    is absent, repeated or picked by position. A target is best a kind (button, field, row, item, cell, value, error,
    text…) and a name or text. Or: role, name (whole), nameRegex, label, placeholder, testId, css. Both take hasText,
    match, nth (from 0; -1 is last), within (a ref or a target). Each check takes: sorted (the cells of a column, as
    {kind: cell, name}): `value`, ascending or descending; before: `value`, a later text;
    text, value, url, title, dialog: `value`; attribute: `name`, `value`; differs: `value`, a capture's name;
    amount: `value`, a sum such as {captured:rate} * 2; each: `value`, a {data:} list; status (of the last
    api_request): `status`; json: `checks`; response (the page's own): `name`, a URL regex, with method, status, and
    `value`, a body regex; download: `name`, the file's, and `value`, text in it;
    cookie, storage: `name`, `value`, `absent`; picture (looks as before), accessible (axe): the page or an
    element, `ignoring`."""

    tool = "saffron_assert"
    check: Literal[
        "visible", "hidden", "text", "value", "state", "count", "attribute", "url", "title", "differs", "amount",
        "each", "status", "json", "response", "download", "dialog", "sorted", "before",
        "cookie", "storage", "noConsoleErrors", "picture", "accessible",
    ]  # fmt: skip
    value: str | None = None
    match: Match | None = None
    """Default: words, which contains whole words"""
    name: str | None = None
    state: State | None = None
    negated: bool | None = None
    reads: Literal["choice", "date"] | None = None
    """For value: one chosen option, or a day as YYYY-MM-DD"""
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
    """Save an element's text or value, for later use as {captured:name}."""

    tool = "saffron_capture"
    name: str


class Undo(Call):
    """Take the current step's last `count` actions (default: all of yours) out of the recording, after a wrong turn.
    The page stays as it is: first go back to where those actions began."""

    tool = "saffron_undo"
    count: Annotated[int, Field(ge=1)] | None = None


class Keep(Call):
    """Perform and keep some of the step's earlier actions unchanged, by their listed numbers."""

    tool = "saffron_keep"
    actions: Annotated[list[int], Field(min_length=1)]


class Done(Call):
    """Finish. success=false if the app is defective or the step cannot be done: the scenario is then red."""

    tool = "saffron_done"
    success: bool
    narrative: str
    """For the reviewer: what you did, or what is wrong"""


class Snapshot(Call):
    """The page as an outline, with a ref (e12) for each element. Narrow it to one `ref` or a text `search`, which
    also shows link addresses. An element without a ref needs a `target`."""

    tool = "browser_snapshot"
    read_only = True
    ref: str | None = None
    search: str | None = None
    offset: Annotated[int, Field(ge=0)] = 0


class Screenshot(Call):
    """A picture of the viewport, for what an outline cannot show."""

    tool = "browser_screenshot"
    read_only = True


class Navigate(Call):
    """Open a `url` (relative to the app), or move between pages and tabs (by `index`)."""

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
    """Act on a `ref` or a `target`. `value` is the text (fill replaces it, type sends keys), the option's label, the
    day (YYYY-MM-DD), the key (Enter, Control+a) or a project file's path. These work any select, slider, editor or
    date picker. press needs no element; uploadFile without one answers the next file chooser. scrollTo also finds a
    target that a long list has not drawn yet."""

    tool = "browser_act"
    action: Literal[
        "fill", "type", "selectOption", "check", "uncheck", "press", "hover", "scrollTo", "drag", "uploadFile",
        "deselectOption", "setDate", "selectText",
    ]  # fmt: skip
    value: str | None = None
    to: str | None = None
    """Ref to drag to"""
    optional: bool | None = None


class Dialog(Call):
    """Set the answer to the next alert, confirm or prompt, before the action that opens it."""

    tool = "browser_dialog"
    accept: bool
    value: str | None = None
    message: str | None = None
    """Text that it must contain"""


class Wait(OnElement):
    """Wait for an element, or for a response to the last action. Actions and checks wait by themselves, so this is
    seldom needed. `ms` only if the step asks for a pause."""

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
    action: Literal[
        "mock", "unmock", "goOffline", "goOnline", "resize", "setClock", "advanceClock", "setCookie", "setStorage"
    ]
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
