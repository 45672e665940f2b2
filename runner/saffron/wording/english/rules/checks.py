"""Rules for checks on the page."""

from dataclasses import replace
from functools import partial
from typing import Any

from saffron.language.model import Table
from saffron.wording import intents as i
from saffron.wording.english import elements, literals
from saffron.wording.english.elements import PAGE, in_form, named, the, within
from saffron.wording.english.kinds import BY_NAME, SUCCESS
from saffron.wording.english.numbers import continues_a_number
from saffron.wording.english.rules.shared import Rules, ready
from saffron.wording.english.tables import Pairs, records
from saffron.wording.intents import Day, Element, Holds, Intent, See
from saffron.wording.pattern import Terms
from saffron.wording.words import TOKEN, Words

_OPPOSITES = {"checked": "unchecked", "enabled": "disabled", "expanded": "collapsed", "selected": "unchecked"}
_OPPOSITES |= {"unchecked": "checked", "disabled": "enabled", "collapsed": "expanded"}
_BOUNDS = literals.one_of(
    {"exactly": (None, 0), "only": (None, 0), "just": (None, 0), "at least": ("atLeast", 0), "at most": ("atMost", 0)}
    | {"more than": ("atLeast", 1), "over": ("atLeast", 1), "no fewer than": ("atLeast", 0)}
    | {"fewer than": ("atMost", -1), "less than": ("atMost", -1), "no more than": ("atMost", 0)}
)


def _see(element: Element, scope: Element | None = None, present: bool = True) -> See | None:
    """Unquoted words must be a name: `the dashboard` is not proved by a link that says "Dashboard"."""
    wordy = element.kind is None or element.kind.name in ("text", "message", "element")
    if wordy and not element.quoted and not (element.name and element.said[0].isupper() and element.kind is None):
        return None
    if element.position is not None and not present:
        return None
    return See(within(element, scope), present)


def _see_open(element: Element, scope: Element | None = None) -> See | None:
    seen = _see(element, scope)
    return seen and replace(seen, is_open=True)


def _receive(element: Element) -> Intent | None:
    return _see(element) if element.kind and element.kind.name == "message" else None


def _see_text(entry: str | Day) -> See | None:
    return See(named(entry)) if isinstance(entry, str) and entry else None


def _see_all(texts: tuple[str, ...], scope: Element | None = None, present: bool = True) -> list[Intent]:
    return [See(named(text, scope=scope), present) for text in texts]


def _see_only(text: str, other: str) -> list[Intent]:
    return [See(named(text)), See(named(other), present=False)]


def _holds(element: Element, entry: str | Day, match: Any = None, negated: bool = False) -> Holds | None:
    return None if entry == "" and match else Holds(element, entry, match, negated)


def _see_in(element: Element, entry: str | Day, negated: bool = False) -> Holds | None:
    if negated and element.kind is BY_NAME["tab"]:  # its panel is meant as well as its label
        return _see_under(element, entry, negated)
    return _holds(element, entry, "words", negated)


def _appears_in(element: Element, entry: str | Day, negated: bool = False) -> Holds | None:
    return None if element.said.endswith(("page", "screen")) else _see_in(element, entry, negated)


def _see_under(element: Element, entry: str | Day, negated: bool = False) -> Holds | None:
    region = elements.below(element)
    return _holds(region, entry, "words", negated) if region else None


def _see_success(scope: Element | None = None) -> See:
    return See(within(Element(kind=SUCCESS, said="a success message"), scope))


def _state(element: Element, state: Any, negated: bool = False) -> i.InState | None:
    state = _OPPOSITES.get(state) if negated else state
    return i.InState(element, state) if state else None


def _count(
    several: Element, number: int | str = 0, bound: tuple[Any, int] = (None, 0), scope: Element | None = None
) -> i.Count | None:
    limit, step = bound
    if not (several.kind or several.quoted) or several.position is not None or (step and isinstance(number, str)):
        return None
    if not several.quoted and continues_a_number((several.name or "").partition(" ")[0]):
        return None
    count = number + step if isinstance(number, int) else number
    if count == -1 or (count == 0 and limit == "atLeast"):
        return None
    return i.Count(within(replace(several, tried_first=()), scope), count, limit)


def _rows(table: Table, scope: Element | None = None, ordered: bool = False) -> i.HasRows | None:
    element = scope or the("table")
    is_table = len(table) > 1 and element.kind is BY_NAME["table"]
    return i.HasRows(element, table[0], records(table), ordered) if is_table else None


def _records(table: Table, scope: Element | None = None, ordered: bool = False) -> i.HasRows | None:
    """One column has no header that says so, and is a list of texts."""
    return _rows(table, scope, ordered) if len(table[0]) > 1 else None


def _values(pairs: Pairs, scope: Element | None = None) -> list[Intent]:
    return [Holds(in_form(name, scope), value) for name, value in pairs]


def _each(text: str, element: Element) -> i.ListsEach | None:
    return i.ListsEach(element, text) if text.startswith("{data:") and TOKEN.fullmatch(text) else None


def _each_on_page(text: str, page: i.Place | None = None) -> list[Intent] | None:
    listed = _each(text, PAGE)
    if listed is None:
        return None
    return [i.At(page), listed] if page else [listed]


def _worked_out(element: Element, equals: str) -> i.Amount | None:
    return i.Amount(element, equals) if any(f" {word} " in equals for word in ("plus", "minus", "times")) else None


def _increased(element: Element, by: str, capture: str) -> i.Amount | None:
    return i.Amount(element, f"{{captured:{capture}}} plus {by}") if " " not in by else None


def _as_captured(element: Element, capture: str) -> Holds:
    return Holds(element, f"{{captured:{capture}}}")


def _has_part(element: Element, inner: Element, present: bool = True) -> See | None:
    return See(within(inner, element), present) if inner.kind and inner.kind.roles else None


def _owner(words: Words) -> Element | None:
    """What can be said to have parts. `"alice" has a photo` is about a person."""
    found = elements.scope(words)
    return found if found and (found.kind or words[0].key == "the") else None


TERMS: Terms = {
    "$text": "[[the|a|an] (text|message|value|words|error|error message|option)]",
    "$texts": "$following [texts|messages|errors|items|{_:things}]",
    "$values": "$following [values|details|fields]",
    "$content": "[the (text|value|content) (of|in)] {element} [value|text]",
    "$every": "(every|each|all) [of] [the] {text}",
    "$appears": "$be $shown|$does (appear~|show~ up|exist~|pop~ up|open~)|$be open|$should (show|display)",
    "$gone": "$be_not ($shown|open)|$does_not (appear|exist|show)|$be (hidden|gone|absent|invisible|closed)"
    "|$does (disappear~|close~)",
    "$afterwards": "$where [anymore|any more|any longer]",
    "$under": "under|below|beneath|underneath",
    "$success": "[a|the] success (message|notification|notice|toast)",
    "$amount": "[{bound}] {number}",
    "$remembered": "[the] [remembered|saved|stored|captured|noted] {capture:name}",
    "{bound}": _BOUNDS,
    "{ordered}": literals.one_of(dict.fromkeys(("in order", "in this order", "in that order"), True)),
    "{owner}": _owner,
    "{repeats}": literals.one_of({"once": 1, "twice": 2}),
}

_see_none = partial(_see, present=False)
_download = ready("expectDownload")
_attribute = partial(i.Attribute, match="exact")

RULES: Rules = {
    # Dialogs and downloads
    "$that ($see|there $be) $native [[$saying] {message:text}]": i.SeeDialog,
    "$that $native [[$saying] {message:text}] $appears [$saying {message:text}]": i.SeeDialog,
    "$that $native [text|message] ($equal|$does ($contain|ask~)) {message:text}": i.SeeDialog,
    "$that [a|the] (file [named|called] [{filename:text}]|{filename:text} [file]) $be downloaded": _download,
    "$that [a|the] download $does (start~|begin~)": _download,
    "$that the (download|downloaded file) $be (named|called) {filename:text}": _download,
    "$that the (download|downloaded file) [{filename:text}] $does contain~ [the text] {value:text}": _download,
    # Lists in data files, and the step's own table
    "$that (($page|{page}) $does (list~|$contain|offer~)|$see) $every [$here]": _each_on_page,
    "$that {element} $does (list~|$contain|offer~|have~) $every": _each,
    "$that $see $every $in {element}": _each,
    "$that {scope} ($have|$list) $following [row|rows|data] {table}": _rows,
    "$that $see $following ([row|rows|data] $in {scope}|row|rows|table) {table}": _rows,
    "$that ({scope} ($have|$list) $following [rows|{_:things}] [,] [{ordered}]"
    "|$see $following [rows|{_:things}] ($in {scope} [,] [{ordered}]|{ordered} [$in {scope}])) {table}": _records,
    "$that ($see|$page $does $contain) $texts [$in {scope}] {texts:column}": _see_all,
    "$that $see_not $texts [$in {scope}] {texts:column}": partial(_see_all, present=False),
    "$that {scope} $list $texts {texts:column}": _see_all,
    "$that ($see|the fields $have) $values [$in {scope}] {pairs}": _values,
    "$that {scope} $have $values {pairs}": _values,
    # Counts
    "$that ($see|there $be) $amount {several} [$shown] [$here]": _count,
    "$that $amount {several} $be $shown $where": _count,
    "$that (($page|{scope}) ($list|$should have)|($page|{scope:owner}) $does have~) ($amount|no) {several}": _count,
    "$that the number of {several} $equal $amount": _count,
    "$that (($see|$page $does $contain) {several}|{several} ($be $shown|$does appear~))"
    " [{bound}] ({number} times|{number:repeats}) $where": _count,
    # States and attributes
    "$that {element} $be {state}": _state,
    "$that {element} $be_not {state}": partial(_state, negated=True),
    "$that $see {element} [as] {state}": _state,
    "$that {element} $does have~ [the] focus": partial(_state, state="focused"),
    "$that [the] [option] {option:text} [option] $be (selected|chosen) (in|from|for) {element}": i.Chosen,
    "$that {element} $does have~ [the option] {option:text} selected": i.Chosen,
    "$that the selected (option|value) (in|of|for) {element} $equal {option:text}": i.Chosen,
    "$that {element} $be (empty|blank|cleared)": partial(_holds, entry=""),
    "$that {element} $be_not (empty|blank)": partial(_holds, entry="", negated=True),
    "$that {element} $does have~ [the|a|an] (attribute {name}|{name} attribute)"
    " (of|set to|equal to|with [the] value) {value}": _attribute,
    "$that the {name} attribute of {element} $equal {value}": _attribute,
    "$that the {name} attribute of {element} $does $contain {value:text}": partial(_attribute, match="words"),
    "$that {element} $does (link~|point~|lead~) to {value:url}": partial(_attribute, name="href"),
    "$that {element} $does have~ [the|a] placeholder {value}": partial(_attribute, name="placeholder"),
    "$that {element} $does have~ [the|a] [css] class {value:text}": partial(_attribute, name="class", match="item"),
    # Captures and sums
    "$that $content ($does (differ~|[have~] change~) from|$be different (from|to|than)|$be_not the same as)"
    " $remembered": i.Differs,
    "$that $content ($be the same as $remembered"
    "|($equal|$does match~) [the] (remembered|saved|stored|captured) {capture:name})": _as_captured,
    "$that $content $equal {equals:sum}": _worked_out,
    "$that $content ($does (amount~|come~|add~ up) to|$equal the amount) {equals:sum}": i.Amount,
    "$that $content $does [have~] (increase~|go~ up) by {by:sum} from $remembered": _increased,
    # What is there, and what is not
    "$that $see {text} [,] but not {other:text} [$here]": _see_only,
    "$that $see {texts:all_of} $where": _see_all,
    "$that $see_not {texts} $afterwards": partial(_see_all, present=False),
    "$that {texts:all_of} $be $shown $where": _see_all,
    "$that ($page|{scope}) $list {texts:all_of}": _see_all,
    "$that $see $text {entry} [$shown] $here": _see_text,
    "$that $see $text {entry} [$shown] ($in|as) {element}": _see_in,
    "$that $see $text {entry} [$shown] $under {element}": _see_under,
    "$that $see_not $text {entry} $in {element} [anymore|any more]": partial(_see_in, negated=True),
    "$that $see_not $text {entry} $under {element} [anymore]": partial(_see_under, negated=True),
    "$that (($see|there $be) $success|$success $appears) $where": _see_success,
    "$that ($see|there $be|$page ($have|$does say~)) {element} [$shown] [$here]": _see,
    "$that ($see_not [any]|$see no|there ($be no|$be_not [any])) {element} $afterwards": _see_none,
    "$that $page $does_not ($contain|have|say) {element}": _see_none,
    "$that ($see|$page $does $contain) $following [text|message] {_:doc}": lambda: See(named("<docstring>")),
    "$that [$who] $does (get~|receive~) {element}": _receive,
    "$that $text {entry} ($be $shown|$does appear~) $in {element}": _appears_in,
    "$that $text {entry} ($be_not $shown|$does_not appear) $in {element}": partial(_appears_in, negated=True),
    "$that {element} ($be open|$does open~) $where": _see_open,
    "$that {element} $appears $where": _see,
    "$verify {element} not $shown [$here]": _see_none,
    "$that {element} $gone $afterwards": _see_none,
    "$that no {element} $appears $where": _see_none,
    "$verify {element} [$here]": lambda element: _see(element) if element.quoted else None,
    # What an element says, and what it has in it
    "$that $content ($equal|$does (show~|display~)) exactly {entry}": partial(_holds, match="exact"),
    "$that $content ($equal|$does have~ [the|a] (value|text) [of]|$be filled [in] with) {entry}": _holds,
    "$that $content $be_not [equal to] {entry}": partial(_holds, negated=True),
    "$that $content $does_not (equal|have [the] (value|text)) {entry}": partial(_holds, negated=True),
    "$that $content $list ($text|$following [text]) {entry}": _see_in,
    "$that $content $does_not ($contain|list|say) $text {entry}": partial(_see_in, negated=True),
    "$that $content $does match~ the (pattern|regex) {entry:text}": partial(_holds, match="regex"),
    "$that ({element:scope} ($does $contain|$should have)|{element:owner} $does have~) {inner:element}": _has_part,
    "$that ({element:scope} ($does_not $contain|$should $not have)|{element:owner} $does_not have)"
    " {inner:element}": partial(_has_part, present=False),
}
