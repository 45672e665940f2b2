"""Rules for pointing at elements and giving fields their values."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from saffron.language.model import Table
from saffron.wording.english import literals
from saffron.wording.english.elements import PAGE, in_form, named, the, within
from saffron.wording.english.kinds import BY_NAME, BY_NOUN
from saffron.wording.english.rules.shared import Rules
from saffron.wording.english.tables import Pairs, records
from saffron.wording.intents import Capture, Choose, Click, Day, Drag, Element, Handle, Intent, Press, Put, Upload
from saffron.wording.pattern import Terms
from saffron.wording.words import Words

_THINGS = ("form", "card", "image", "table", "list", "dialog", "section")
_SLOWLY = ("slowly", "key by key", "character by character", "one key at a time")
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


def _press_key(key: str, element: Element | None = None, times: int = 1) -> list[Intent]:
    return [Press(key, element)] * times


def _press(words: Words, element: Element | None = None, times: int = 1) -> list[Intent] | None:
    if (key := _certain_key(words)) is None:
        return None
    if element and element.kind and element.kind.container:
        return None
    may_be_name = words[0].sort == "quoted" or (len(words) == 1 and words[0].key in _LIKELY_KEYS)
    if element is None and may_be_name and "+" not in key:
        return [Click(named(words[0].text), or_key=key)] * times
    return _press_key(key, element, times)


def _click(element: Element, times: int = 1, how: dict[str, Any] | None = None) -> list[Intent]:
    return [Click(element, **(how or {}))] * times


def _tick(verb: Any, element: Element) -> Handle | None:
    """`I check the results` is no order to tick something."""
    tickable = element.kind is not None and element.kind.name in ("checkbox", "radio", "switch", "option", "field")
    is_named = element.kind is None and (element.quoted or (element.name or "")[:1].isupper())
    return Handle(verb, element) if tickable or is_named else None


def _choose_element(element: Element) -> Intent | None:
    if element.kind and element.kind.name in ("checkbox", "radio", "switch", "row"):
        return Handle("check", element)
    if element.kind is None and element.scope is None and element.name and element.position is None:
        return Choose(element.name) if element.quoted or element.name[0].isupper() else None
    return Click(element) if element.kind else None


def _choose(element: Element | None = None, entry: str | Day = "", bare: str = "") -> Choose | None:
    return Choose(entry or bare, element) if entry or bare[:1].isupper() else None


def _choose_unquoted(element: Element, entry: str | Day) -> Choose | None:
    """`I select size "Large"`, but not `I pick up "Parcel"`."""
    return None if element.quoted or element.said in ("up", "out") else Choose(entry, element)


def _fill_all(pairs: Pairs, scope: Element | None = None) -> list[Intent]:
    return [Put(in_form(name, scope), value) for name, value in pairs]


def _fill_records(table: Table, scope: Element | None = None) -> list[Intent] | None:
    if len(table[0]) < 3 or len(table) < 3:
        return None
    return [
        Put(replace(named(name, scope=scope), position=position), value)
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


def _put(element: Element, entry: str | Day, slowly: bool = False, scope: Element | None = None) -> Put:
    if element.kind is BY_NAME["heading"] and element.name is None:
        # A heading takes no value, so `the title` is a field's name.
        name = next(word for word in element.said.split() if word.lower() not in ("the", "a"))
        element = replace(element, kind=None, name=name) if name.lower() in BY_NOUN else element
    return Put(within(element, scope), entry, key_by_key=slowly)


def _put_in_field(element: Element, entry: str | Day) -> Put | None:
    return _put(element, entry) if element.kind is BY_NAME["field"] else None


def _put_unquoted(element: Element, entry: str | Day, scope: Element | None = None) -> Put | None:
    """`I enter my password "x"`. With two quoted values, nothing says which is the field."""
    return None if element.quoted or not element.name else _put(element, entry, scope=scope)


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


def _scroll_to_edge(edge: Any, scope: Element = PAGE) -> Handle:
    return Handle(edge, scope)


def _search(value: str, element: Element | None = None) -> list[Intent]:
    field = element or Element("search", BY_NAME["field"], said="the search field")
    return [Put(field, value), Press("Enter", field)]


def _scroll_to(element: Element) -> Handle | None:
    is_edge = not element.quoted and (element.name or "").partition(" ")[0] in ("top", "bottom", "end")
    return None if is_edge else Handle("scrollTo", element)


def _submit(element: Element) -> Handle | None:
    return Handle("submit", replace(element, tried_first=())) if element.kind is BY_NAME["form"] else None


TERMS: Terms = {
    "$click": "(click~|tap~|press~|hit~|push~) [on]",
    "$enter": "enter~|type~ [in]|input~|write~|put~|insert~|provide~|paste~|fill~ [in|out]|key~ in",
    "$pointer": "mouse|cursor|pointer",
    "$value": "[[the|a] (text|value|number|date)]",
    "$details": "$following [[{_:bare}] (details|information|info|data|values|fields|credentials)]",
    "$remember": "remember~|capture~|note~ [down]",
    "$keep": "save~|store~|record~|keep~|read~",
    "{how}": special_click,
    "{edge}": literals.one_of({"top": "scrollToTop", "bottom": "scrollToBottom", "end": "scrollToBottom"}),
    "{slowly}": literals.one_of(dict.fromkeys(_SLOWLY, True)),
}

RULES: Rules = {
    # Keys and clicks
    "$i (press~|hit~|type~|tap~) ([the] {key} key|[the] key {key}|{key} on the keyboard)"
    " [$in {element}] [{times}]": _press_key,
    "$i (press~|hit~) {words} [$in {element}] [{times}]": _press,
    "$i {how} [on] {element}": _click,
    "$i $click {element} {times}": _click,
    "$i follow~ {element}": partial(Click, verb="follow"),
    "$i (press~|push~) [on] {element}": partial(Click, verb="press"),
    "$i ($click|activate~|toggle~) {element} [$here]": _click,
    # Other things that are done to an element
    "$i (hover~ [over|on]|mouse~ over|mouseover|move~ [the] $pointer (over|to|onto)|hover~ the $pointer (over|on))"
    " {element}": partial(Handle, "hover"),
    "$i scroll~ [back] [down|up] to [the] {edge} [of [the] page|of {scope}]": _scroll_to_edge,
    "$i scroll~ [down|up] to {element}": _scroll_to,
    "$i scroll~ {element} into view": partial(Handle, "scrollTo"),
    "$i (check~|mark~|enable~) {element}": partial(_tick, "check"),
    "$i disable~ {element}": partial(_tick, "uncheck"),
    "$i (tick~|(turn~|switch~) on) {element}": partial(Handle, "check"),
    "$i (uncheck~|untick~|un-check~|deselect~|unselect~|(turn~|switch~) off) {element}": partial(Handle, "uncheck"),
    "$i (turn~|switch~) {element} on": partial(Handle, "check"),
    "$i (turn~|switch~) {element} off": partial(Handle, "uncheck"),
    "$i expand~ {element}": partial(Handle, "expand"),
    "$i collapse~ {element}": partial(Handle, "collapse"),
    "$i (close~|dismiss~) {element}": partial(Handle, "close"),
    "$i submit~": lambda: Handle("submit", the("form")),
    "$i submit~ {element}": _submit,
    "$i drag~ [and drop~] {element} (to|onto|into|on|over|and drop~ it (on|onto|in|into)) {to:element}": Drag,
    # Fields
    "$i append~ $value {value} to [the end of] {element}": _append,
    "$i (attach~|upload~) [the|a] [file|image|photo|picture|document] {path:text} [file]"
    " [(to|in|into|as|for|using|with|via|through|on) {element}]": Upload,
    "$i (select~|choose~) [the] file {path:text} [(in|for) {element}]": Upload,
    "$i (clear~|empty~) [out] [the (text|value|content|contents) (of|in|from)] {element}": partial(Put, value=""),
    "$i leave~ {element} (empty|blank)": partial(Put, value=""),
    "$i (fill~ [in|out]|complete~) {scope} (with|using|as follows) $details {pairs}": _fill_all,
    "$i ($enter|complete~) $details [$in {scope}] {pairs}": _fill_all,
    "$i (fill~ [in|out]|complete~) {scope} $details {pairs}": _fill_all,
    "$i $enter $following [{_:bare}] [$in {scope}] {table}": _fill_records,
    "$i ($enter|add~) each of $following [[,] and|,] $click {element} {table}": _fill_each,
    "$i $enter $following [text] $in {element} [with|as] {entry}": _put,
    "$i $enter $value {entry} [{slowly}] ($in|for|as|to|at) {element} [{slowly}]": _put,
    "$i ($enter|populate~) {element} (with|as) ($value|$following [text]) {entry} [$in {scope}]": _put,
    "$i (set~|change~|update~|edit~) [the value of] {element} (to|as|with) $value {entry} [$in {scope}]": _put,
    "$i (replace~|overwrite~) the (text|value|content) (of|in) {element} (with|by) {entry}": _put,
    "$i (replace~|overwrite~) {element} (with|by) {entry} [$in {scope}]": _replace,
    "$i set~ {entry} (to|in|into) {element}": _put_in_field,
    "$i (enter~|type~|input~|provide~) [my] {element} [of] {entry} [$in {scope}]": _put_unquoted,
    "$i search~ [for] {value} [($in|using|with) {element}]": _search,
    # Choices
    "$i $choose [the] [option|value|date] {entry} [option] (from|in|for|as|on|under) {element}": _choose,
    "$i $choose the option with [the] (text|label|name) {entry} (from|in|for|of) {element}": _choose,
    "$i $choose {bare} [option] (from|in|for|as) {element}": _choose,
    "$i $choose ([the] option {entry}|[the] {entry} option|{entry})": _choose,
    "$i $choose {element}": _choose_element,
    "$i $choose {element} [as] {entry}": _choose_unquoted,
    # Captures
    "$i ($remember|$keep) the (text|value) (of|in|from) {element} as {name}": Capture,
    "$i $remember {element} as {name}": Capture,
    "$i $keep {element} as {name}": _keep,
}
