"""Rules for moving between pages and tabs, answering dialogs, and waiting."""

from functools import partial

from saffron.wording.english.literals import one_of
from saffron.wording.english.rules import HOME_NAMES, rule
from saffron.wording.intents import Answer, Element, HaveBrowser, Open, Place, Ready, UseTab, Visit, WaitFor
from saffron_schema import actions
from saffron_schema.target import by_selector

_GO = "(go~|navigate~|browse~|head~|return~|go~ back|navigate~ back) to|visit~|open~ [up]|load~|launch~|access~|browse~"
_DIALOG = "($native|the dialog) [[$saying] {message:text}]"
_TAB = "[the] ({which} $browser_tab|{position} $browser_tab|$browser_tab [number] {number})"
_WAIT = "$i wait~ (for|until|till|on)"
_BROWSER = (
    "($i (open~|launch~|start~) [the|a|my] [web] browser|[$who (have|has)] (a|my|the) [web] browser [open]"
    "|[the|a] browser $be (open|opened|launched|started))"
)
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


def _visit(place: Place) -> Visit:
    return Visit(place)


def _start(place: Place | None = None) -> Visit | HaveBrowser:
    return Visit(place) if place else HaveBrowser()


def _open_named(element: Element) -> Open | None:
    """`I open My Loans` follows a link, unless the config has a page of that name."""
    is_page = element.said.lower().endswith(("page", "screen")) or element.said.split()[-1].lower() in HOME_NAMES
    return Open(element) if element.kind is None and element.name and not element.quoted and not is_page else None


def _open_address(place: Place) -> Visit | None:
    return None if place.named else Visit(place)


RULES = (
    rule(f"{_BROWSER} [(and ({_GO})|at|on|to|with) {{place}}]", _start),
    rule(
        "$i (go~|navigate~|move~) (back|backward|backwards) [to the previous page|one page|a page|in the browser]",
        lambda: _history("goBack"),
    ),
    rule("$i (go~|navigate~|return~) to the previous page", lambda: _history("goBack")),
    rule("$i (click~|press~|use~|hit~) [on] the (browser|browser's) back button", lambda: _history("goBack")),
    rule("$i (reload~|refresh~) [[the|this] [current] (page|browser)]", lambda: _history("reload")),
    rule(f"$i ({_GO}) {{place}} in (a new|another|a second) $browser_tab", lambda place: Visit(place, new_tab=True)),
    rule("$i open~ (a new|another) $browser_tab (at|with|on|to) {place}", lambda place: Visit(place, new_tab=True)),
    rule(f"$i (switch~|go~|return~|move~|change~) [back] to {_TAB}", partial(_tab, False), which=_WHICH),
    rule(f"$i close~ ({_TAB}|the $browser_tab)", partial(_tab, True), which=_WHICH),
    rule("$i open~ {place}", _open_address),
    rule("$i open~ {text}", lambda text: Open(Element(text, quoted=True, said=f'"{text}"'))),
    rule(
        "$i (open~|go~ to|switch~ to|navigate~ to) {element}",
        lambda element: Open(element) if _is_part(element) else None,
    ),
    rule("$i (open~|(go~|navigate~) to) {element}", _open_named),
    rule(f"$i ({_GO}) {{place}}", _visit),
    rule("$i go~ home", lambda: Visit(Place("home", named=True))),
    rule("$i ((go~|navigate~) to|visit~) {bare}", lambda bare: Visit(Place(bare, named=True))),
    rule("$i open~ {element}", _open),
    rule("$i will accept the next (alert|confirm|confirmation|prompt|dialog)", lambda: _arm(True)),
    rule("$i will (dismiss|cancel) the next (alert|confirm|confirmation|prompt|dialog)", lambda: _arm(False)),
    rule(
        f"$i (accept~|confirm~|(click~|press~) {{ok}} (on|in)) {_DIALOG}",
        lambda message=None, ok=None: Answer(True, None, message),
        ok=lambda words: words[0].text if len(words) == 1 and words[0].text.lower() == "ok" else None,
    ),
    rule(
        f"$i (dismiss~|cancel~|decline~|reject~) {_DIALOG}|$i close~ the alert",
        lambda message=None: Answer(False, None, message),
    ),
    rule("$i (answer~|accept~|reply~ to|respond~ to) the prompt [{message:text}] with {value}", partial(Answer, True)),
    rule("$i (answer~|enter~|type~) {value} (in|into|to|at) the prompt [and accept~ [it]]", partial(Answer, True)),
    rule(
        f"{_WAIT} [the] page ($does (load~ [completely|fully]|finish~ loading)|$be [fully] loaded|has loaded)", _loaded
    ),
    rule("$i (wait~|pause~|sleep~) [for] {ms}", lambda ms: Ready(actions.Wait(action="wait", ms=ms))),
    rule(
        f"{_WAIT} {{element}} ($does (disappear~|go~ away|vanish~|close~)|$be (hidden|gone|closed)|$be_not $shown)",
        lambda element: WaitFor(element, visible=False),
    ),
    rule(f"{_WAIT} [i see] {{element}} ($does (appear~|show~ [up]|open~|load~)|$be $shown) [$here]", WaitFor),
    rule(f"{_WAIT} [i see] {{element}}", lambda element: WaitFor(element) if element.quoted or element.kind else None),
)

# `Given I am on "/cart"` goes there, while `Then I am on "/cart"` checks.
ARRIVING = rule("[$who] (am|is|are|start~|land~) (on|at|in) {place}", _visit)


def _is_part(element: Element) -> bool:
    """`the "Billing" tab` is a part of the page, where `the billing page` is a place."""
    return element.kind is not None and element.kind.name not in ("link", "form", "list") and element.name is not None


def _history(action: str) -> Ready:
    return Ready(actions.action_from_json({"action": action}))


def _arm(accept: bool) -> Ready:
    return Ready(actions.Dialog(action="dialog", accept=accept))
