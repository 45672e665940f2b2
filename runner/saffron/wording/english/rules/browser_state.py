"""Rules for what is around the page: mocked requests, the connection, the clock, cookies, storage and the console."""

import re
from functools import partial
from typing import Any

from saffron.wording.english import literals
from saffron.wording.english.numbers import CLOCK_UNITS
from saffron.wording.english.rules.shared import Rules, ready
from saffron.wording.intents import Ready
from saffron.wording.pattern import Terms
from saffron.wording.words import TOKEN, Words
from saffron_schema import browser_state as s


def _answer(doc: str | None = None, **how: Any) -> Ready | None:
    if doc is not None:
        how["body"] = "<docstring>"
    is_given = how.keys() & {"status", "body", "file"} and "x" not in how.get("status", "")[:3]
    return Ready(s.Mock(action="mock", **how)) if is_given else None


def _clock(text: str, frozen: bool | None = None) -> Ready | None:
    """`the date is "Friday"` is about something else."""
    is_time = re.match(r"\d{4}-\d\d-\d\d|\d\d?:\d\d$|[{<]", text)
    return Ready(s.SetClock(action="setClock", value=text, frozen=frozen)) if is_time else None


def _store(cookie: str = "", item: str = "", value: str | None = None) -> Ready:
    return Ready(s.Store(action="setCookie" if cookie else "setStorage", name=cookie or item, value=value))


def _stored(cookie: str = "", item: str = "", **claim: Any) -> Ready:
    return Ready(s.ExpectStored(action="expectCookie" if cookie else "expectStorage", name=cookie or item, **claim))


def _size(words: Words) -> tuple[int | str, ...] | None:
    """`1024x768`, or `<width>x<height>`."""
    side = rf"(\d{{1,5}}|{TOKEN.pattern})"
    found = re.fullmatch(f"{side}[x×]{side}", words[0].text) if len(words) == 1 else None
    return tuple(int(part) if part.isdecimal() else part for part in found.groups()) if found else None


def _resize(size: tuple[int | str, ...] = (), width: int | str = 0, height: int | str = 0) -> Ready:
    width, height = size or (width, height)
    return Ready(s.Resize(action="resize", width=width, height=height))


TERMS: Terms = {
    "$request": "[a|an|the|every|all] [{method}] (request|requests|call|calls) (to|for) {url}",
    "$answer": "answer~|respond~|return~|reply~",
    "$reply": "[with] [a|an|the] [[http] [status] [code] {status}] [error|response] [with|and]"
    " [[the|a|this] [following] [json] [body|response] ({doc}|{body:text})|[the] file {file:text}] [after {ms}]",
    "$device": "$i|the (browser|network|device|connection)",
    "$clock": "[the] [current|browser|browser's|system] (time|date|clock|date and time)",
    "$storage": "local storage|localstorage",
    "$stored": "[a|the] (cookie [named] {cookie:text}|{cookie:text} cookie|$storage [item|key|entry|value] {item:text}"
    "|{item:text} $storage (item|key|entry)|[item|key] {item:text} in [the] $storage)",
    "$window": "[the|my|a] (browser|[browser] window|screen|viewport) [size]",
    "$size": "({size}|[width] {width:number} (by|x|×|and height) {height:number}) [pixels|px]",
    "$errors": "([browser] console|javascript|js) errors|errors in the [browser] console",
    "{ms}": partial(literals.duration, units=CLOCK_UNITS),
    "{size}": _size,
}

GIVEN: Rules = {"$request $answer $reply": _answer, "$request (takes|take) {ms}": ready("mock")}
"""Under `When` or `Then`, these words are about what the app really answered."""

ARRANGING: Rules = {
    "$request ((will|now) $answer|(is|are) (mocked|stubbed) [to $answer]|fail~ with) $reply": _answer,
    "$i (mock~|stub~) ($request|[{method}] {url}) [to $answer] $reply": _answer,
    "$request [will|now] fail~ [with a network error] [after {ms}]": ready("mock", fail=True),
    "$request (is|are) (blocked|aborted) [after {ms}]": ready("mock", fail=True),
    "$request (is|are|will be) (delayed|slowed [down]) (by|for) {ms}": ready("mock"),
    "$request ((is|are) no longer (mocked|stubbed|delayed|blocked)|(works|work) again)": ready("unmock"),
    "$i (resize~|set~) $window to $size|($window is|$who have~ $window (of|that is)) $size": _resize,
    "$device (go~|is|am|are) offline|$i offline|the (network|connection) (is|go~) down": ready("goOffline"),
    "$device (go~|is|am|are|come~) [back] online [again]|the (network|connection) (is|come~) back": ready("goOnline"),
    "$clock is [now|set to] {text}|(today|it) is {text}|$i set~ the (clock|browser time) to {text}": _clock,
    "$clock is (frozen|fixed|stopped) at {text}|$i (freeze~|fix~) $clock at {text}": partial(_clock, frozen=True),
    "{ms} [have|has] (pass~|go~ by|elapse~)|$i (advance~|fast-forward~) $clock [by] {ms}"
    "|$clock (advances|is advanced|moves (on|forward)) [by] {ms}": ready("advanceClock"),
    "$stored (is [set to]|has the value) {value}|$i set~ $stored to {value}": _store,
    "$stored is (deleted|removed|cleared)|$i (delete~|remove~|clear~) $stored": _store,
}
"""Not under `Then`, where the same words are a claim."""

CHECKS: Rules = {
    "$that $stored ($equal|$does have~ the value) {value}": _stored,
    "$that $stored $does (contain~|include~) {value:text}": partial(_stored, match="contains"),
    "$that ($stored ($does exist~|$be (set|present))|there $be $stored)": _stored,
    "$that ($stored ($does_not exist|$be_not (set|present)|$be (absent|gone|deleted|removed|cleared))"
    "|there $be no $stored)": partial(_stored, absent=True),
    "$that ((there $be|the page $does have~|$see) no $errors|no $errors $be (logged|shown|thrown)"
    "|$see_not [any] $errors|the [browser] console $does (have~|show~) no errors)": ready("expectNoConsoleErrors"),
}
