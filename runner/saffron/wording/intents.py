"""What a step asks for, before any page is looked at. Every string is a template: its tokens are kept."""

from dataclasses import dataclass
from typing import Literal

from saffron.wording.english.kinds import Kind
from saffron_schema.actions import Action, PointVerb, State
from saffron_schema.appearance import Impact
from saffron_schema.target import Match

Bound = Literal["atLeast", "atMost"]
Modifier = Literal["Alt", "Control", "ControlOrMeta", "Meta", "Shift"]


@dataclass(frozen=True, slots=True)
class Element:
    """An element as a step names it."""

    name: str | None = None
    kind: Kind | None = None
    quoted: bool = False
    by: Literal["name", "content", "selector", "testId", "placeholder", "neighbour", "description"] = "name"
    """What `name` is. A `neighbour` is a scope: the smallest part of the page that holds this text and the element.

    Only a guess can find a `description`.
    """
    position: int | None = None
    scope: "Element | None" = None
    tried_first: "tuple[Element, ...]" = ()
    """More literal readings of the same words ("Add row" may be a button's name), or other names for the thing."""
    said: str = ""
    containing: str | None = None
    """For a selector or a test id, words that the element says."""


@dataclass(frozen=True, slots=True)
class Place:
    """A URL, or the name of one in the config's `pages`."""

    text: str
    named: bool = False


@dataclass(frozen=True, slots=True)
class Day:
    offset: int
    """Days from today."""


@dataclass(frozen=True, slots=True)
class Ready:
    """An action or check that needs nothing from the page."""

    action: Action


# Actions


@dataclass(frozen=True, slots=True)
class HaveBrowser:
    """`I open the browser`. Every scenario has one already."""


@dataclass(frozen=True, slots=True)
class Visit:
    place: Place
    new_tab: bool = False


@dataclass(frozen=True, slots=True)
class Open:
    """A page of that name if the config has one, or else the element."""

    element: Element


@dataclass(frozen=True, slots=True)
class Click:
    element: Element
    button: Literal["right", "middle"] | None = None
    double: bool = False
    modifier: Modifier | None = None
    verb: Literal["click", "press", "follow"] = "click"
    """One presses a button and follows a link, which settles it when both have the name."""
    or_key: str | None = None
    """`I press "Enter"`: the key, unless a control has that name."""


@dataclass(frozen=True, slots=True)
class Handle:
    verb: Literal[PointVerb, "expand", "collapse", "close", "submit"]
    element: Element


@dataclass(frozen=True, slots=True)
class Put:
    """Give a field a value, in the way that suits the field."""

    element: Element
    value: str | Day
    key_by_key: bool = False


@dataclass(frozen=True, slots=True)
class Choose:
    option: str | Day
    element: Element | None = None


@dataclass(frozen=True, slots=True)
class ChooseAt:
    position: int
    """From 0, and -1 for the last option."""
    element: Element


@dataclass(frozen=True, slots=True)
class Deselect:
    option: str
    element: Element


@dataclass(frozen=True, slots=True)
class SelectText:
    text: str
    element: Element | None = None


@dataclass(frozen=True, slots=True)
class Press:
    key: str
    element: Element | None = None


@dataclass(frozen=True, slots=True)
class Drag:
    element: Element
    to: Element


@dataclass(frozen=True, slots=True)
class Upload:
    path: str
    element: Element | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """Answer the dialog that an earlier action opened."""

    accept: bool
    value: str | None = None
    message: str | None = None


@dataclass(frozen=True, slots=True)
class UseTab:
    close: bool
    which: int | Literal["current", "newest", "previous", "other"]


@dataclass(frozen=True, slots=True)
class WaitFor:
    element: Element
    visible: bool = True


@dataclass(frozen=True, slots=True)
class Capture:
    element: Element
    name: str


@dataclass(frozen=True, slots=True)
class Extract:
    """Keep a value of the latest API response. The request holds the extraction."""

    pointer: str
    name: str


@dataclass(frozen=True, slots=True)
class Exchange:
    """A response to one of the page's own requests."""

    url: str
    method: str | None = None
    status: str | None = None
    body: str | None = None
    check: bool = True


@dataclass(frozen=True, slots=True)
class IfShown:
    intent: Click | Handle


# Checks


@dataclass(frozen=True, slots=True)
class See:
    element: Element
    present: bool = True
    is_open: bool = False
    """The step says "open", and what is collapsed can be seen too."""


@dataclass(frozen=True, slots=True)
class Holds:
    """An element's text, or a field's value. With no `match`, the step says that it *is* the value."""

    element: Element
    value: str | Day
    match: Match | None = None
    negated: bool = False


@dataclass(frozen=True, slots=True)
class InState:
    element: Element
    state: State


@dataclass(frozen=True, slots=True)
class Chosen:
    option: str
    element: Element


@dataclass(frozen=True, slots=True)
class Count:
    element: Element
    count: int | str
    bound: Bound | None = None


@dataclass(frozen=True, slots=True)
class At:
    place: Place
    match: Match | None = None
    """Without it, the whole address is meant."""
    edge: Literal["start", "end"] | None = None
    negated: bool = False
    to_the_letter: bool = False
    """The step speaks of the URL and not of the page, so a query that it gains later is a difference."""


@dataclass(frozen=True, slots=True)
class Attribute:
    element: Element
    name: str
    value: str
    match: Literal["exact", "words", "item"]
    """An `item` stands between spaces: "overflow-hidden" has the word "hidden", and is another class."""


@dataclass(frozen=True, slots=True)
class Differs:
    element: Element
    capture: str


@dataclass(frozen=True, slots=True)
class Amount:
    element: Element
    equals: str


@dataclass(frozen=True, slots=True)
class ListsEach:
    element: Element
    each: str


@dataclass(frozen=True, slots=True)
class HasRows:
    element: Element
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    ordered: bool = False


@dataclass(frozen=True, slots=True)
class HasError:
    """The error that belongs to a field. With no `message`, any error."""

    element: Element
    message: str | None = None
    present: bool = True


@dataclass(frozen=True, slots=True)
class Sorted:
    element: Element | None
    """The table or list. None for the page's only one."""
    by: str | None
    """A column or a caption. None for the items' own text."""
    descending: bool | None
    """None when the step does not say."""


@dataclass(frozen=True, slots=True)
class InOrder:
    texts: tuple[str, ...]
    element: Element | None = None


@dataclass(frozen=True, slots=True)
class Formatted:
    text: str
    style: State
    element: Element | None = None
    negated: bool = False


@dataclass(frozen=True, slots=True)
class LooksAsBefore:
    element: Element | None = None
    """None for the whole page."""
    ignoring: tuple[Element, ...] = ()


@dataclass(frozen=True, slots=True)
class Accessible:
    element: Element | None = None
    """None for the whole page."""
    ignoring: tuple[Element, ...] = ()
    impact: Impact | None = None
    skip_rules: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SeeDialog:
    """A native dialog, or else an alert or dialog in the page."""

    message: str | None = None


PageCheck = See | Holds | InState | Chosen | Count | At | Attribute | Differs | Amount | ListsEach | HasRows
WidgetCheck = HasError | Sorted | InOrder | Formatted | LooksAsBefore | Accessible
WidgetAction = ChooseAt | Deselect | SelectText
Interaction = Open | Click | Handle | Put | Choose | Press | Drag | Upload | IfShown | WaitFor | Capture
Plain = Ready | HaveBrowser | Visit | UseTab | Extract | Exchange | Interaction | PageCheck | WidgetAction | WidgetCheck
"""All but the intents about native dialogs, which are recorded together."""
Intent = Plain | Answer | SeeDialog


def is_check(intent: Intent) -> bool:
    if isinstance(intent, Ready):
        return intent.action.is_check
    return intent.check if isinstance(intent, Exchange) else isinstance(intent, PageCheck | WidgetCheck | SeeDialog)
