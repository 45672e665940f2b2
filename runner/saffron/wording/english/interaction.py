"""Rules for pointing at elements and giving fields their values."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from saffron.language.model import Table
from saffron.wording.english import literals
from saffron.wording.english.elements import within
from saffron.wording.english.kinds import BY_NAME, BY_NOUN
from saffron.wording.english.rules import Rule, rule
from saffron.wording.english.tables import Pairs, records
from saffron.wording.intents import Capture, Choose, Click, Day, Drag, Element, Handle, Intent, Press, Put, Upload
from saffron.wording.words import Words

_CLICK = "(click~|tap~|press~|hit~|push~) [on]"
_ENTER = "enter~|type~ [in]|input~|write~|put~|insert~|provide~|paste~|fill~ [in|out]|key~ in"
_CHOOSE = "select~|choose~|pick~"
_THE_VALUE = "[[the|a] (text|value|number|date)]"
_DETAILS = "$following [[{topic:bare}] (details|information|info|data|values|fields|credentials)]"
_FILE = "[the|a] [file|image|photo|picture|document] {path:text} [file]"
_KEEP = "save~|store~|record~|keep~|read~"
_THINGS = ("form", "card", "image", "table", "list", "dialog", "section")
_MOUSE: dict[str, dict[str, Any]] = {
    "right": {"button": "right"},
    "middle": {"button": "middle"},
    "double": {"double": True},
}
_MOUSE |= {name: {"modifier": modifier} for name, modifier in literals.MODIFIERS.items()}
# Names that are just as likely to be a button's. They are keys only in `the Delete key`.
_AMBIGUOUS_KEYS = ("delete", "del", "insert", "return", "home")
# These are keys unless a control has that name.
_LIKELY_KEYS = ("end", "up", "down", "left", "right")


def special_click(words: Words) -> dict[str, Any] | None:
    """`double-click`, `right clicks`, `shift-click`."""
    found = re.fullmatch(r"(\w+?)[-+ ]?(click|clicks|clicked|tap|taps)", literals.phrase(words))
    return _MOUSE.get(found[1]) if found else None


def _certain_key(words: Words) -> str | None:
    key = literals.key(words)
    return key if key and len(key) > 1 and words[0].text.lower() not in _AMBIGUOUS_KEYS else None


def _press(words: Words, element: Element | None = None, times: int = 1) -> list[Intent] | None:
    if (key := _certain_key(words)) is None:
        return None
    if element and element.kind and element.kind.container:
        return None
    may_be_name = words[0].sort == "quoted" or (len(words) == 1 and words[0].key in _LIKELY_KEYS)
    if element is None and may_be_name and "+" not in key:
        return [Click(Element(words[0].text, quoted=True, said=f'"{words[0].text}"'), or_key=key)] * times
    return [Press(key, element)] * times


def _click(element: Element, times: int = 1, how: dict[str, Any] | None = None) -> list[Intent]:
    return [Click(element, **(how or {}))] * times


def _tick(verb: Any, element: Element) -> Handle | None:
    """`I check the results` is no order to tick something."""
    tickable = element.kind is not None and element.kind.name in ("checkbox", "radio", "switch", "option", "field")
    named = element.kind is None and (element.quoted or (element.name or "")[:1].isupper())
    return Handle(verb, element) if tickable or named else None


def _choose_element(element: Element) -> Intent | None:
    if element.kind and element.kind.name in ("checkbox", "radio", "switch", "row"):
        return Handle("check", element)
    if element.kind is None and element.scope is None and element.name and element.position is None:
        return Choose(element.name) if element.quoted or element.name[0].isupper() else None
    return Click(element) if element.kind else None


def _choose(element: Element | None = None, entry: str | Day = "", bare: str = "") -> Choose | None:
    return Choose(entry or bare, element) if entry or bare[:1].isupper() else None


def _field(name: str, scope: Element | None = None, position: int | None = None) -> Element:
    return Element(name, quoted=True, scope=scope, position=position, said=f'"{name}"')


def _fill_all(pairs: Pairs, scope: Element | None = None, topic: str = "") -> list[Intent]:
    # A form that has no name of its own is the page's only one, so it narrows nothing.
    around = scope if scope and (scope.name or scope.kind is not BY_NAME["form"]) else None
    return [Put(_field(name, around), value) for name, value in pairs]


def _fill_records(table: Table, scope: Element | None = None, topic: str = "") -> list[Intent] | None:
    if len(table[0]) < 3 or len(table) < 3:
        return None
    return [
        Put(_field(name, scope, position), value)
        for position, record in enumerate(records(table))
        for name, value in zip(table[0], record, strict=True)
    ]


def _fill_each(table: Table, element: Element) -> list[Intent] | None:
    """One record after another into the same fields, with a click after each."""
    if len(table[0]) < 3:
        return None
    return [
        intent
        for record in records(table)
        for intent in (*_fill_all(tuple(zip(table[0], record, strict=True))), Click(element))
    ]


def _put(element: Element, entry: str | Day, slowly: object = None, scope: Element | None = None) -> Put:
    if element.kind is BY_NAME["heading"] and element.name is None:
        # A heading takes no value, so `the title` is a field's name.
        name = next(word for word in element.said.split() if word.lower() not in ("the", "a"))
        element = replace(element, kind=None, name=name) if name.lower() in BY_NOUN else element
    return Put(within(element, scope), entry, key_by_key=slowly is not None)


def _is_field(element: Element) -> bool:
    return element.kind is BY_NAME["field"]


def _replace(element: Element, entry: str | Day, scope: Element | None = None) -> Put | None:
    """In `I replace "teh" with "the"`, the first value may be a word in a field and not its name."""
    if element.quoted and element.kind is None and not element.said.lower().startswith("the "):
        return None
    return _put(element, entry, scope=scope)


def _keep(element: Element, name: str) -> Capture | None:
    """`I save the form as "draft"` and `I save "Report" as "copy"` are for the app to do."""
    is_thing = element.kind.name in _THINGS if element.kind else element.said.startswith('"')
    return None if is_thing else Capture(element, name)


def _append(element: Element, value: str) -> list[Intent]:
    """Selecting all and then moving right puts the caret at the very end, on every system."""
    return [Press("ControlOrMeta+a", element), Press("ArrowRight", element), Put(element, value, key_by_key=True)]


def _scroll_to_edge(edge: Any, scope: Element | None = None) -> Handle:
    return Handle(edge, scope or Element("body", BY_NAME["element"], quoted=True, by="selector", said="the page"))


def _search(value: str, element: Element | None = None) -> list[Intent]:
    field = element or Element("search", BY_NAME["field"], said="the search field")
    return [Put(field, value), Press("Enter", field)]


def _handle(verbs: str, verb: Any) -> Rule:
    return rule(f"$i ({verbs}) {{element}}", partial(Handle, verb))


def _scroll_to(element: Element) -> Handle | None:
    is_edge = not element.quoted and (element.name or "").partition(" ")[0] in ("top", "bottom", "end")
    return None if is_edge else Handle("scrollTo", element)


def _submit(element: Element) -> Handle | None:
    return Handle("submit", replace(element, tried_first=())) if element.kind is BY_NAME["form"] else None


_SLOWLY = literals.one_of(dict.fromkeys(("slowly", "key by key", "character by character", "one key at a time"), True))

RULES = (
    rule(
        "$i (press~|hit~|type~|tap~) ([the] {key} key|[the] key {key}|{key} on the keyboard) [$in {element}] [{times}]",
        lambda key, element=None, times=1: [Press(key, element)] * times,
    ),
    rule("$i (press~|hit~) {words} [$in {element}] [{times}]", _press),
    rule("$i {how} [on] {element}", _click, how=special_click),
    rule(f"$i {_CLICK} {{element}} {{times}}", _click),
    rule("$i follow~ {element}", partial(Click, verb="follow")),
    rule("$i (press~|push~) [on] {element}", partial(Click, verb="press")),
    rule(f"$i ({_CLICK}|activate~|toggle~) {{element}} [$here]", _click),
    _handle(
        "hover~ [over|on]|mouse~ over|mouseover|move~ [the] (mouse|cursor|pointer) (over|to|onto)"
        "|hover~ the (mouse|cursor|pointer) (over|on)",
        "hover",
    ),
    rule(
        "$i scroll~ [back] [down|up] to [the] {edge} [of [the] page|of {scope}]",
        _scroll_to_edge,
        edge=literals.one_of({"top": "scrollToTop", "bottom": "scrollToBottom", "end": "scrollToBottom"}),
    ),
    rule("$i scroll~ [down|up] to {element}", _scroll_to),
    rule("$i scroll~ {element} into view", partial(Handle, "scrollTo")),
    rule("$i (check~|mark~) {element}", partial(_tick, "check")),
    _handle("tick~|(turn~|switch~) on", "check"),
    _handle("uncheck~|untick~|un-check~|deselect~|unselect~|(turn~|switch~) off", "uncheck"),
    rule("$i enable~ {element}", partial(_tick, "check")),
    rule("$i disable~ {element}", partial(_tick, "uncheck")),
    rule("$i (turn~|switch~) {element} on", partial(Handle, "check")),
    rule("$i (turn~|switch~) {element} off", partial(Handle, "uncheck")),
    _handle("expand~", "expand"),
    _handle("collapse~", "collapse"),
    _handle("close~|dismiss~", "close"),
    rule("$i submit~", lambda: Handle("submit", Element(kind=BY_NAME["form"], said="the form"))),
    rule("$i submit~ {element}", _submit),
    rule(f"$i append~ {_THE_VALUE} {{value}} to [the end of] {{element}}", _append),
    rule("$i drag~ [and drop~] {element} (to|onto|into|on|over|and drop~ it (on|onto|in|into)) {to:element}", Drag),
    rule(f"$i (attach~|upload~) {_FILE} [(to|in|into|as|for|using|with|via|through|on) {{element}}]", Upload),
    rule("$i (select~|choose~) [the] file {path:text} [(in|for) {element}]", Upload),
    rule(
        "$i (clear~|empty~) [out] [the (text|value|content|contents) (of|in|from)] {element}",
        lambda element: Put(element, ""),
    ),
    rule("$i leave~ {element} (empty|blank)", lambda element: Put(element, "")),
    rule(f"$i (fill~ [in|out]|complete~) {{scope}} (with|using|as follows) {_DETAILS} {{pairs}}", _fill_all),
    rule(f"$i ({_ENTER}|complete~) {_DETAILS} [$in {{scope}}] {{pairs}}", _fill_all),
    rule(f"$i (fill~ [in|out]|complete~) {{scope}} {_DETAILS} {{pairs}}", _fill_all),
    rule(f"$i ({_ENTER}) $following [{{topic:bare}}] [$in {{scope}}] {{table}}", _fill_records),
    rule(f"$i ({_ENTER}|add~) each of $following [[,] and|,] {_CLICK} {{element}} {{table}}", _fill_each),
    rule(f"$i ({_ENTER}) $following [text] $in {{element}} [with|as] {{entry}}", _put),
    rule(
        f"$i ({_ENTER}) {_THE_VALUE} {{entry}} [{{slowly}}] ($in|for|as|to|at) {{element}} [{{slowly}}]",
        _put,
        slowly=_SLOWLY,
    ),
    rule(
        f"$i ({_ENTER}|populate~) {{element}} (with|as) ({_THE_VALUE}|$following [text]) {{entry}} [$in {{scope}}]",
        _put,
    ),
    rule(
        f"$i (set~|change~|update~|edit~) [the value of] {{element}} (to|as|with) {_THE_VALUE} {{entry}}"
        " [$in {scope}]",
        _put,
    ),
    rule("$i (replace~|overwrite~) the (text|value|content) (of|in) {element} (with|by) {entry}", _put),
    rule("$i (replace~|overwrite~) {element} (with|by) {entry} [$in {scope}]", _replace),
    rule(
        "$i set~ {entry} (to|in|into) {element}",
        lambda element, entry: _put(element, entry) if _is_field(element) else None,
    ),
    rule(
        "$i (enter~|type~|input~|provide~) [my] {element} [of] {entry} [$in {scope}]",
        lambda element, **rest: None if element.quoted or not element.name else _put(element, **rest),
    ),
    rule("$i search~ [for] {value} [($in|using|with) {element}]", _search),
    rule(f"$i ({_CHOOSE}) [the] [option|value|date] {{entry}} [option] (from|in|for|as|on|under) {{element}}", _choose),
    rule(f"$i ({_CHOOSE}) the option with [the] (text|label|name) {{entry}} (from|in|for|of) {{element}}", _choose),
    rule(f"$i ({_CHOOSE}) {{bare}} [option] (from|in|for|as) {{element}}", _choose),
    rule(f"$i ({_CHOOSE}) {{entry:day}}", _choose),
    rule(f"$i ({_CHOOSE}) ([the] option {{entry}}|[the] {{entry}} option|{{entry}})", _choose),
    rule(f"$i ({_CHOOSE}) {{element}}", _choose_element),
    rule(
        f"$i ({_CHOOSE}) {{element}} [as] {{entry}}",
        lambda element, entry: None if element.quoted or element.said in ("up", "out") else Choose(entry, element),
    ),
    rule(
        f"$i (remember~|capture~|note~ [down]|{_KEEP}) the (text|value) (of|in|from) {{element}} as {{name}}", Capture
    ),
    rule("$i (remember~|capture~|note~ [down]) {element} as {name}", Capture),
    rule(f"$i ({_KEEP}) {{element}} as {{name}}", _keep),
)
