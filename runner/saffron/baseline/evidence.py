"""What was seen during one step of an execution, and the two sides of a comparison."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from saffron.baseline.patterns import Patterns
from saffron.baseline.request_bodies import Body, decode
from saffron_schema.actions import Action
from saffron_schema.baseline import Baseline, FactName, Landmarks

MESSAGE = "SEND"
"""In place of a method, for a WebSocket."""


@dataclass(frozen=True)
class Write:
    """A request to the app that is no GET, as the page sent it, and the answer as the page received it."""

    method: str
    url: str
    """Relative to `baseURL`."""
    content: bytes | None = None
    content_type: str = ""
    sent_at: float = 0
    answered_at: float | None = None
    status: int | None = None
    response_type: str = ""
    response_text: str | None = None
    content_length: int | None = None
    """Where `content` is not shown."""
    redirect: str = ""
    """Where a script's request was redirected to."""
    failure: str | None = None
    """Why it has no answer, unless the page itself called it off."""
    unprompted: bool = False
    """The page sent it as it loaded, or to keep its own state, and not in answer to an action."""
    timer_ms: float | None = None
    """The length of the timer that sent it. Known only where the execution has heard of timers."""
    is_poll: bool = False
    """That timer repeats."""
    is_form: bool = False
    """The browser submitted it, as against a script."""
    is_copy: bool = False
    """It only repeats what another write saves."""
    raced_form: bool = False
    """A script sent it while a form was being submitted to the same address, as an autosave may."""
    left_at: int | None = None
    """The step during which its page moved on or closed, if that came before its answer."""

    @cached_property
    def body(self) -> Body:
        body = decode(self.url, self.content, self.content_type)
        may_have_body = bool(self.content_type if self.content_length is None else self.content_length)
        return replace(body, is_readable=False) if may_have_body and not self.content else body


@dataclass(frozen=True)
class Entry:
    """A value that a step gave to a field."""

    action: Action
    """As it is stored, with its tokens."""
    value: str
    field_names: Sequence[str] = ()
    """Its label, its HTML name and its id."""
    option_values: Sequence[str] = ()
    """The `value` attributes of what was chosen or ticked."""
    html_name: str = ""
    """A form sends it under this name."""


@dataclass(frozen=True)
class Thrown:
    """An exception that a page did not catch."""

    text: str
    """With its type, as in `TypeError: x is null`."""
    script: str
    """The path of the app's script that threw it. Empty when that is not known."""
    missing_scripts: Sequence[str] = ()
    """The addresses of third parties' scripts that had failed to load."""


@dataclass(frozen=True)
class Alert:
    text: str
    is_alert: bool
    """It has the role, as against a status or a toast."""
    looks_like_error: bool
    """By its colour or its class."""


@dataclass(frozen=True)
class PageText:
    text: str
    sort: Literal["heading", "label", "text"]
    content: bool
    """It is not part of the site's header, menus or footer."""
    notice: bool
    entry: bool
    """It is in a row, a list item or an article."""


@dataclass
class StepEvidence:
    writes: list[Write] = field(default_factory=list)
    messages: list[Write] = field(default_factory=list)
    """What it sent over WebSockets."""
    entries: list[Entry] = field(default_factory=list)
    acted_at: float = math.inf
    """When its last action had been done."""
    exceptions: list[Thrown] = field(default_factory=list)
    failed_files: list[str] = field(default_factory=list)
    alerts: list[Alert] = field(default_factory=list)
    expected_texts: list[str] = field(default_factory=list)
    """What its checks looked for."""
    expects_error: bool = False
    error_page: str | None = None
    flaws: set[str] = field(default_factory=set)
    pages: list[Landmarks] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    """What helps to explain a change, and is too particular to store."""


@dataclass(frozen=True)
class Observation:
    """One step of an execution."""

    steps: Sequence[StepEvidence]
    step: int
    recorded: Sequence[Baseline]
    patterns: Patterns

    @property
    def seen(self) -> StepEvidence:
        return self.steps[self.step]

    @cached_property
    def entries(self) -> list[Entry]:
        """Those of all steps."""
        return [entry for step in self.steps for entry in step.entries]


@dataclass(frozen=True)
class Change:
    """Something that a step no longer does as it did. The same change to the app has the same message everywhere."""

    step: int
    fact: FactName
    message: str


@dataclass(frozen=True)
class Comparison:
    """Each has an item for every step of the scenario."""

    actions: Sequence[Sequence[Action]]
    was: Sequence[Baseline]
    now: Sequence[Baseline]
