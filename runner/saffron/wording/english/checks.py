"""Rules for checks on the page."""

from dataclasses import replace
from functools import partial
from typing import Any

from saffron.language.model import Table
from saffron.wording.english import elements, literals
from saffron.wording.english.addresses import page
from saffron.wording.english.elements import within
from saffron.wording.english.kinds import BY_NAME, SUCCESS
from saffron.wording.english.rules import rule
from saffron.wording.english.tables import Pairs, records
from saffron.wording.intents import (
    Amount,
    At,
    Attribute,
    Chosen,
    Count,
    Day,
    Differs,
    Element,
    HasRows,
    Holds,
    InState,
    Intent,
    ListsEach,
    Place,
    Ready,
    See,
    SeeDialog,
)
from saffron.wording.words import TOKEN, Words
from saffron_schema import actions

_PAGE = "$that [the|this] [current] (page|screen)"
_TEXT = "[[the|a|an] (text|message|value|words|error|error message|option)]"
_CONTENT = "$that [the (text|value|content) (of|in)] {element} [value|text]"
_APPEARS = "($be $shown|$does (appear~|show~ up|exist~|pop~ up|open~)|$be open|$should (show|display))"
_GONE = (
    "($be_not ($shown|open)|$does_not (appear|exist|show)|$be (hidden|gone|absent|invisible|closed)"
    "|$does (disappear~|close~))"
)
_AFTERWARDS = "[$here|$in {scope}] [anymore|any more|any longer]"
_UNDER = "(under|below|beneath|underneath)"
_SUCCESS = "[a|the] success (message|notification|notice|toast)"
_AMOUNT = "[{bound}] {number}"
_REMEMBERED = "[the] [remembered|saved|stored|captured|noted] {name}"
_OPPOSITES = {"checked": "unchecked", "enabled": "disabled", "expanded": "collapsed", "selected": "unchecked"}
_OPPOSITES |= {"unchecked": "checked", "disabled": "enabled", "collapsed": "expanded"}
_BOUNDS = literals.one_of(
    {"exactly": (None, 0), "only": (None, 0), "just": (None, 0), "at least": ("atLeast", 0), "at most": ("atMost", 0)}
    | {"more than": ("atLeast", 1), "over": ("atLeast", 1), "no fewer than": ("atLeast", 0)}
    | {"fewer than": ("atMost", -1), "less than": ("atMost", -1), "no more than": ("atMost", 0)}
)


def _text(text: str) -> Element:
    return Element(text, quoted=True, said=f'"{text}"')


def _see(element: Element, scope: Element | None = None, present: bool = True) -> Intent | None:
    """Unquoted words must be a name: `the dashboard` is not proved by a link that says "Dashboard"."""
    wordy = element.kind is None or element.kind.name in ("text", "message", "element")
    if wordy and not element.quoted and not (element.name and element.said[0].isupper() and element.kind is None):
        return None
    if element.position is not None and not present:
        return None
    return See(within(element, scope), present)


def _see_all(texts: tuple[str, ...], scope: Element | None = None, present: bool = True) -> list[Intent]:
    return [See(within(_text(text), scope), present) for text in texts]


def _holds(element: Element, entry: str | Day, match: Any = None, negated: bool = False) -> Holds | None:
    return None if entry == "" and match else Holds(element, entry, match, negated)


def _see_in(element: Element, entry: str | Day, negated: bool = False) -> Holds | None:
    if negated and element.kind is BY_NAME["tab"]:  # its panel is meant as well as its label
        return _see_under(element, entry, negated)
    return _holds(element, entry, "words", negated)


def _see_under(element: Element, entry: str | Day, negated: bool = False) -> Holds | None:
    region = elements.below(element)
    return _holds(region, entry, "words", negated) if region else None


def _see_success(scope: Element | None = None) -> See:
    return See(within(Element(kind=SUCCESS, said="a success message"), scope))


def _state(element: Element, state: Any, negated: bool = False) -> InState | None:
    state = _OPPOSITES.get(state) if negated else state
    return InState(element, state) if state else None


def _count(
    several: Element, number: int | str = 0, bound: tuple[Any, int] = (None, 0), scope: Element | None = None
) -> Count | None:
    limit, step = bound
    if not (several.kind or several.quoted) or several.position is not None or (step and isinstance(number, str)):
        return None
    count = number + step if isinstance(number, int) else number
    if count == -1 or (count == 0 and limit == "atLeast"):
        return None
    return Count(within(replace(several, tried_first=()), scope), count, limit)


def _download(filename: str | None = None, value: str | None = None) -> Ready:
    return Ready(actions.ExpectDownload(action="expectDownload", filename=filename, value=value))


def _rows(table: Table, scope: Element | None = None, ordered: bool = False) -> HasRows | None:
    element = scope or Element(kind=BY_NAME["table"], said="the table")
    is_table = len(table) > 1 and element.kind is BY_NAME["table"]
    return HasRows(element, table[0], records(table), ordered) if is_table else None


def _records(table: Table, scope: Element | None = None, ordered: bool = False) -> HasRows | None:
    """One column has no header that says so, and is a list of texts."""
    return _rows(table, scope, ordered) if len(table[0]) > 1 else None


def _values(pairs: Pairs, scope: Element | None = None) -> list[Intent]:
    around = scope if scope and (scope.name or scope.kind is not BY_NAME["form"]) else None
    return [Holds(within(_text(name), around), value) for name, value in pairs]


def _each(text: str, element: Element) -> ListsEach | None:
    return ListsEach(element, text) if text.startswith("{data:") and TOKEN.fullmatch(text) else None


def _each_on_page(text: str, page: Place | None = None) -> list[Intent] | None:
    listed = _each(text, Element("body", BY_NAME["element"], quoted=True, by="selector", said="the page"))
    if listed is None:
        return None
    return [At(page), listed] if page else [listed]


def _amount(element: Element, **terms: str) -> Amount | None:
    return (
        Amount(element, terms["sum"])
        if any(f" {word} " in terms["sum"] for word in ("plus", "minus", "times"))
        else None
    )


def _has_part(element: Element, inner: Element, present: bool = True) -> See | None:
    return See(within(inner, element), present) if inner.kind and inner.kind.roles else None


def _owner(words: Words) -> Element | None:
    """What can be said to have parts. `"alice" has a photo` is about a person."""
    found = elements.scope(words)
    return found if found and (found.kind or words[0].key == "the") else None


RULES = (
    rule("$that ($see|there $be) $native [[$saying] {message:text}]", SeeDialog),
    rule(f"$that $native [[$saying] {{message:text}}] {_APPEARS} [$saying {{message:text}}]", SeeDialog),
    rule("$that $native [text|message] ($equal|$does ($contain|ask~)) {message:text}", SeeDialog),
    rule("$that [a|the] (file [named|called] [{filename:text}]|{filename:text} [file]) $be downloaded", _download),
    rule("$that [a|the] download $does (start~|begin~)", _download),
    rule("$that the (download|downloaded file) $be (named|called) {filename:text}", _download),
    rule("$that the (download|downloaded file) [{filename:text}] $does contain~ [the text] {value:text}", _download),
    rule(
        f"$that (({_PAGE}|{{page}}) $does (list~|$contain|offer~)|$see) (every|each|all) [of] [the] {{text}} [$here]",
        _each_on_page,
        page=page,
    ),
    rule("$that {element} $does (list~|$contain|offer~|have~) (every|each|all) [of] [the] {text}", _each),
    rule("$that $see (every|each|all) [of] [the] {text} $in {element}", _each),
    rule("$that {scope} $does ($contain|have~|list~) $following [row|rows|data] {table}", _rows),
    rule("$that $see $following [row|rows|data] $in {scope} {table}", _rows),
    rule("$that $see $following (row|rows|table) {table}", _rows),
    rule(
        "$that ({scope} $does ($contain|have~|list~) $following [rows|{_:things}] [,] [{ordered}]"
        "|$see $following [rows|{_:things}] ($in {scope} [,] [{ordered}]|{ordered} [$in {scope}])) {table}",
        _records,
        ordered=literals.one_of(dict.fromkeys(("in order", "in this order", "in that order"), True)),
    ),
    rule(
        f"$that ($see|{_PAGE} $does $contain) $following [texts|messages|errors|items|{{_:things}}] [$in {{scope}}]"
        f" {{texts:column}}",
        _see_all,
    ),
    rule(
        "$that $see_not $following [texts|messages|errors|items|{_:things}] [$in {scope}] {texts:column}",
        partial(_see_all, present=False),
    ),
    rule(
        "$that {scope} $does ($contain|list~) $following [texts|messages|errors|items|{_:things}] {texts:column}",
        _see_all,
    ),
    rule(
        "$that ($see|the fields $does ($contain|have~)) $following [values|details|fields] [$in {scope}] {pairs}",
        _values,
    ),
    rule("$that {scope} $does ($contain|have~) $following [values|details|fields] {pairs}", _values),
    rule(f"$that ($see|there $be) {_AMOUNT} {{several}} [$shown] [$here]", _count, bound=_BOUNDS),
    rule(f"$that {_AMOUNT} {{several}} $be $shown [$here|$in {{scope}}]", _count, bound=_BOUNDS),
    rule(
        f"$that (({_PAGE}|{{scope}}) ($does ($contain|list~)|$should have)|({_PAGE}|{{scope:owner}}) $does have~)"
        f" ({_AMOUNT}|no) {{several}}",
        _count,
        bound=_BOUNDS,
        owner=_owner,
    ),
    rule(f"$that the number of {{several}} $equal {_AMOUNT}", _count, bound=_BOUNDS),
    rule(
        f"$that (($see|{_PAGE} $does $contain) {{several}}|{{several}} ($be $shown|$does appear~))"
        " [{bound}] ({number} times|{number:repeats}) [$here|$in {scope}]",
        _count,
        bound=_BOUNDS,
        repeats=literals.one_of({"once": 1, "twice": 2}),
    ),
    rule("$that {element} $be {state}", _state),
    rule("$that {element} $be_not {state}", partial(_state, negated=True)),
    rule("$that $see {element} [as] {state}", _state),
    rule("$that {element} $does have~ [the] focus", partial(_state, state="focused")),
    rule("$that [the] [option] {option:text} [option] $be (selected|chosen) (in|from|for) {element}", Chosen),
    rule("$that {element} $does have~ [the option] {option:text} selected", Chosen),
    rule("$that the selected (option|value) (in|of|for) {element} $equal {option:text}", Chosen),
    rule("$that {element} $be (empty|blank|cleared)", partial(_holds, entry="")),
    rule("$that {element} $be_not (empty|blank)", partial(_holds, entry="", negated=True)),
    rule(
        "$that {element} $does have~ [the|a|an] (attribute {name}|{name} attribute) (of|set to|equal to|with"
        " [the] value)"
        " {value}",
        partial(Attribute, match="exact"),
    ),
    rule("$that the {name} attribute of {element} $equal {value}", partial(Attribute, match="exact")),
    rule("$that the {name} attribute of {element} $does $contain {value:text}", partial(Attribute, match="words")),
    rule("$that {element} $does (link~|point~|lead~) to {value:url}", partial(Attribute, name="href", match="exact")),
    rule(
        "$that {element} $does have~ [the|a] placeholder {value}", partial(Attribute, name="placeholder", match="exact")
    ),
    rule(
        "$that {element} $does have~ [the|a] [css] class {value:text}", partial(Attribute, name="class", match="words")
    ),
    rule(
        f"{_CONTENT} ($does (differ~|[have~] change~) from|$be different (from|to|than)|$be_not the same as)"
        f" {_REMEMBERED}",
        lambda element, name: Differs(element, name),
    ),
    rule(
        f"{_CONTENT} ($be the same as {_REMEMBERED}|($equal|$does match~) [the] (remembered|saved|stored"
        f"|captured) {{name}})",
        lambda element, name: Holds(element, f"{{captured:{name}}}"),
    ),
    rule(f"{_CONTENT} $equal {{sum}}", _amount),
    rule(f"{_CONTENT} ($does (amount~|come~|add~ up) to|$equal the amount) {{equals:sum}}", Amount),
    rule(
        f"{_CONTENT} $does ([have~] increase~|[have~] go~ up) by {{sum}} from {_REMEMBERED}",
        lambda element, name, **by: (
            Amount(element, f"{{captured:{name}}} plus {by['sum']}") if " " not in by["sum"] else None
        ),
    ),
    rule(
        "$that $see {text} [,] but not {other:text} [$here]",
        lambda text, other: [See(_text(text)), See(_text(other), present=False)],
    ),
    rule("$that $see {texts} [$here|$in {scope}]", _see_all, texts=literals.all_of),
    rule(f"$that $see_not {{texts}} {_AFTERWARDS}", partial(_see_all, present=False)),
    rule("$that {texts} $be $shown [$here|$in {scope}]", _see_all, texts=literals.all_of),
    rule(f"$that ({_PAGE}|{{scope}}) $does ($contain|list~) {{texts}}", _see_all, texts=literals.all_of),
    rule(
        f"$that $see {_TEXT} {{entry}} [$shown] $here",
        lambda entry: See(_text(entry)) if isinstance(entry, str) and entry else None,
    ),
    rule(f"$that $see {_TEXT} {{entry}} [$shown] ($in|as) {{element}}", _see_in),
    rule(f"$that $see {_TEXT} {{entry}} [$shown] {_UNDER} {{element}}", _see_under),
    rule(f"$that $see_not {_TEXT} {{entry}} $in {{element}} [anymore|any more]", partial(_see_in, negated=True)),
    rule(f"$that $see_not {_TEXT} {{entry}} {_UNDER} {{element}} [anymore]", partial(_see_under, negated=True)),
    rule(f"$that (($see|there $be) {_SUCCESS}|{_SUCCESS} {_APPEARS}) [$here|$in {{scope}}]", _see_success),
    rule(f"$that ($see|there $be|{_PAGE} $does ($contain|have~|say~)) {{element}} [$shown] [$here]", _see),
    rule(
        f"$that ($see_not [any]|$see no|there ($be no|$be_not [any])) {{element}} {_AFTERWARDS}",
        partial(_see, present=False),
    ),
    rule(f"{_PAGE} $does_not ($contain|have|say) {{element}}", partial(_see, present=False)),
    rule(
        f"$that ($see|{_PAGE} $does $contain) $following [text|message] {{doc}}", lambda doc: See(_text("<docstring>"))
    ),
    rule(
        "$that [$who] $does (get~|receive~) {element}",
        lambda element: _see(element) if element.kind and element.kind.name == "message" else None,
    ),
    rule(
        f"$that {_TEXT} {{entry}} ($be $shown|$does appear~) $in {{element}}",
        lambda element, entry: None if element.said.endswith(("page", "screen")) else _see_in(element, entry),
    ),
    rule(
        f"$that {_TEXT} {{entry}} ($be_not $shown|$does_not appear) $in {{element}}",
        lambda element, entry: None if element.said.endswith(("page", "screen")) else _see_in(element, entry, True),
    ),
    rule(f"$that {{element}} {_APPEARS} [$here|$in {{scope}}]", _see),
    rule("$verify {element} not $shown [$here]", partial(_see, present=False)),
    rule(f"$that {{element}} {_GONE} {_AFTERWARDS}", partial(_see, present=False)),
    rule(f"$that no {{element}} {_APPEARS} [$here|$in {{scope}}]", partial(_see, present=False)),
    rule("$verify {element} [$here]", lambda element: _see(element) if element.quoted else None),
    rule(f"{_CONTENT} ($equal|$does (show~|display~)) exactly {{entry}}", partial(_holds, match="exact")),
    rule(f"{_CONTENT} ($equal|$does have~ [the|a] (value|text) [of]|$be filled [in] with) {{entry}}", _holds),
    rule(
        f"{_CONTENT} ($be_not [equal to]|$does_not (equal|have [the] (value|text))) {{entry}}",
        partial(_holds, negated=True),
    ),
    rule(f"{_CONTENT} $does ($contain|list~) ({_TEXT}|$following [text]) {{entry}}", _see_in),
    rule(f"{_CONTENT} $does_not ($contain|list|say) {_TEXT} {{entry}}", partial(_see_in, negated=True)),
    rule(f"{_CONTENT} $does match~ the (pattern|regex) {{entry:text}}", partial(_holds, match="regex")),
    rule(
        "$that ({element:scope} ($does $contain|$should have)|{element:owner} $does have~) {inner:element}",
        _has_part,
        owner=_owner,
    ),
    rule(
        "$that ({element:scope} ($does_not $contain|$should $not have)|{element:owner} $does_not have) {inner:element}",
        partial(_has_part, present=False),
        owner=_owner,
    ),
)
