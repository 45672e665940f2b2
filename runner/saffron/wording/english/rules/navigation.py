"""Rules for moving between pages and tabs, answering dialogs, and waiting."""

from functools import partial

from saffron.wording.english.elements import named
from saffron.wording.english.literals import one_of
from saffron.wording.english.rules.shared import HOME_NAMES, Rules, ready
from saffron.wording.intents import Answer, Element, HaveBrowser, Open, Place, Ready, UseTab, Visit, WaitFor
from saffron.wording.pattern import Terms
from saffron_schema import actions
from saffron_schema.target import by_selector

_WHICH = one_of(
    dict.fromkeys(("new", "newest", "latest", "last", "newly opened", "opened", "popup", "pop-up"), "newest")
    | dict.fromkeys(("original", "main"), 0)
    | {"previous": "previous", "other": "other", "current": "current", "this": "current"}
)


def _tab(close: bool, which: object = "current", position: int | None = None, number: object = None) -> UseTab | None:
    if number is not None:
        return UseTab(close, number - 1) if isinstance(number, int) and number > 0 else None
    return UseTab(close, which if position is None else position)  # type: ignore[arg-type]


def _loaded() -> Ready:
    return Ready(actions.WaitFor(action="waitFor", target=by_selector("body")))


def _open(element: Element) -> Open | None:
    return Open(element) if element.name or element.kind else None


def _start(place: Place | None = None) -> Visit | HaveBrowser:
    return Visit(place) if place else HaveBrowser()


def _open_part(element: Element) -> Open | None:
    """`the "Billing" tab` is a part of the page, where `the billing page` is a place."""
    is_part = element.kind is not None and element.kind.name not in ("link", "form", "list")
    return Open(element) if is_part and element.name else None


def _open_named(element: Element) -> Open | None:
    """`I open My Loans` follows a link, unless the config has a page of that name."""
    is_page = element.said.lower().endswith(("page", "screen")) or element.said.split()[-1].lower() in HOME_NAMES
    return Open(element) if element.kind is None and element.name and not element.quoted and not is_page else None


def _open_address(place: Place) -> Visit | None:
    return None if place.named else Visit(place)


TERMS: Terms = {
    "$go": "(go~|navigate~|browse~|head~|return~|go~ back|navigate~ back) to|visit~|open~ [up]|load~|launch~|access~"
    "|browse~",
    "$start": "$i (open~|launch~|start~) [the|a|my] [web] browser|[$who (have|has)] (a|my|the) [web] browser [open]"
    "|[the|a] browser $be (open|opened|launched|started)",
    "$back": "back|backward|backwards",
    "$tab": "[the] ({which} $browser_tab|{position} $browser_tab|$browser_tab [number] {number})",
    "$dialog": "($native|the dialog) [[$saying] {message:text}]",
    "$next_dialog": "the next (alert|confirm|confirmation|prompt|dialog)",
    "$wait": "wait~ (for|until|till|on)",
    "$gone": "$does (disappear~|go~ away|vanish~|close~)|$be (hidden|gone|closed)|$be_not $shown",
    "{which}": _WHICH,
    "{ok}": lambda words: words[0].text if len(words) == 1 and words[0].text.lower() == "ok" else None,
}

RULES: Rules = {
    "$start [(and $go|at|on|to|with) {place}]": _start,
    "$i (go~|navigate~|move~) $back [to the previous page|one page|a page|in the browser]": ready("goBack"),
    "$i (go~|navigate~|return~) to the previous page": ready("goBack"),
    "$i (click~|press~|use~|hit~) [on] the (browser|browser's) back button": ready("goBack"),
    "$i (reload~|refresh~) [[the|this] [current] (page|browser)]": ready("reload"),
    # Tabs
    "$i $go {place} in (a new|another|a second) $browser_tab": partial(Visit, new_tab=True),
    "$i open~ (a new|another) $browser_tab (at|with|on|to) {place}": partial(Visit, new_tab=True),
    "$i (switch~|go~|return~|move~|change~) [back] to $tab": partial(_tab, False),
    "$i close~ ($tab|the $browser_tab)": partial(_tab, True),
    # Pages, and parts of one
    "$i open~ {place}": _open_address,
    "$i open~ {text}": lambda text: Open(named(text)),
    "$i (open~|go~ to|switch~ to|navigate~ to) {element}": _open_part,
    "$i (open~|(go~|navigate~) to) {element}": _open_named,
    "$i $go {place}": Visit,
    "$i go~ home": lambda: Visit(Place("home", named=True)),
    "$i ((go~|navigate~) to|visit~) {bare}": lambda bare: Visit(Place(bare, named=True)),
    "$i open~ {element}": _open,
    # Dialogs
    "$i will accept $next_dialog": ready("dialog", accept=True),
    "$i will (dismiss|cancel) $next_dialog": ready("dialog", accept=False),
    "$i (accept~|confirm~|(click~|press~) {_:ok} (on|in)) $dialog": partial(Answer, True),
    "$i ((dismiss~|cancel~|decline~|reject~) $dialog|close~ the alert)": partial(Answer, False),
    "$i (answer~|accept~|reply~ to|respond~ to) the prompt [{message:text}] with {value}": partial(Answer, True),
    "$i (answer~|enter~|type~) {value} (in|into|to|at) the prompt [and accept~ [it]]": partial(Answer, True),
    # Waits
    "$i $wait [the] page ($does (load~ [completely|fully]|finish~ loading)|$be [fully] loaded|has loaded)": _loaded,
    "$i (wait~|pause~|sleep~) [for] {ms}": ready("wait"),
    "$i $wait {element} $gone": partial(WaitFor, visible=False),
    "$i $wait [i see] {element} ($does (appear~|show~ [up]|open~|load~)|$be $shown) [$here]": WaitFor,
    "$i $wait [i see] {element}": lambda element: WaitFor(element) if element.quoted or element.kind else None,
}

ARRIVING: Rules = {"[$who] (am|is|are|start~|land~) (on|at|in) {place}": Visit}
"""`Given I am on "/cart"` goes there, while `Then I am on "/cart"` checks."""
