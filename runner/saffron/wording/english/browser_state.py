"""Rules for what is around the page: mocked requests, the connection, the clock, cookies, storage and the console."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from saffron.wording.english import literals
from saffron.wording.english.rules import rule
from saffron.wording.intents import Ready
from saffron.wording.words import TOKEN, Words
from saffron_schema import browser_state as s

_UNITS = {"millisecond": 1, "ms": 1, "second": 1000, "sec": 1000, "s": 1000, "minute": 60_000, "min": 60_000}
_UNITS |= {"hour": 3_600_000, "day": 86_400_000, "week": 604_800_000}

_REQUEST = "[a|an|the|every|all] [{method}] (request|requests|call|calls) (to|for) {url}"
_REPLY = (
    "[with] [a|an|the] [[http] [status] [code] {status}] [error|response] [with|and]"
    " [[the|a|this] [following] [json] [body|response] ({doc}|{body:text})|[the] file {file:text}] [after {ms:span}]"
)
_ANSWER = "(answer~|respond~|return~|reply~)"
_CLOCK = "[the] [current|browser|browser's|system] (time|date|clock|date and time)"
_COOKIE = "[a|the] (cookie [named] {key:text}|{key:text} cookie)"
_STORAGE = "(local storage|localstorage)"
_ITEM = (
    f"[a|the] ({_STORAGE} [item|key|entry|value] {{key:text}}|{{key:text}} {_STORAGE} (item|key|entry)"
    f"|[item|key] {{key:text}} in [the] {_STORAGE})"
)
_WINDOW = "[the|my|a] (browser|[browser] window|screen|viewport) [size]"
_SIZE = "({size}|[width] {width:number} (by|x|×|and height) {height:number}) [pixels|px]"
_ERRORS = "([browser] console|javascript|js) errors|errors in the [browser] console"

ASKS_FOR = {
    "mock": r"mock|stub|fake|simulat|intercept|answer|respond|return|repl(y|ies)|fail|error"
    r"|delay|slow|take|block|abort|time[sd]? ?out|\bdown\b|unavailable|unreachable",
    "unmock": r"mock|stub|again|recover|\bback\b|restor",
    "goOffline": r"off-?line|disconnect|connection|network",
    "goOnline": r"on-?line|connect|network",
    "resize": r"size|window|screen|viewport|wid(e|th)|narrow|phone|mobile|tablet|desktop|\d ?[x×] ?\d",
    "setClock": r"\b(time|date|clock|today|now|it is|it's)\b",
    "advanceClock": r"\b(clock|time|pass(es|ed)?|later|elapsed?|go(es)? by)\b",
    "setCookie": r"cookie",
    "setStorage": r"storage",
}
"""For each action that arranges something, words of which a step must have one before any author may record it."""


def _span(words: Words) -> int | None:
    """`2 seconds`, `an hour`, `500 ms`, in milliseconds."""
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?|[a-z]+(?= )) ?([a-z]+)", literals.phrase(words))
    unit = found and (_UNITS.get(found[2]) or _UNITS.get(found[2].removesuffix("s")))
    if not found or not unit:
        return None
    amount = float(found[1]) if found[1][0].isdigit() else 1 if found[1] in ("a", "an") else literals.number(words[:1])
    return round(amount * unit) if isinstance(amount, int | float) else None


def _answer(
    url: str,
    method: str | None = None,
    status: str | None = None,
    doc: str | None = None,
    body: str | None = None,
    file: str | None = None,
    ms: int | None = None,
) -> Ready | None:
    body = "<docstring>" if doc is not None else body
    if (status, body, file) == (None, None, None) or "x" in (status or "")[:3]:
        return None
    return Ready(s.Mock(action="mock", method=method, url=url, status=status, body=body, file=file, ms=ms))


def _fail(url: str, method: str | None = None, ms: int | None = None) -> Ready:
    return Ready(s.Mock(action="mock", method=method, url=url, fail=True, ms=ms))


def _delay(url: str, ms: int, method: str | None = None) -> Ready:
    return Ready(s.Mock(action="mock", method=method, url=url, ms=ms))


def _clock(text: str, frozen: bool | None = None) -> Ready | None:
    """`the date is "Friday"` is about something else."""
    is_time = re.match(r"\d{4}-\d\d-\d\d|\d\d?:\d\d$|[{<]", text)
    return Ready(s.SetClock(action="setClock", value=text, frozen=frozen)) if is_time else None


def _store(action: Literal["setCookie", "setStorage"]) -> Callable[..., Ready]:
    return lambda key, value=None: Ready(s.Store(action=action, name=key, value=value))


def _stored(action: Literal["expectCookie", "expectStorage"], **claim: object) -> Callable[..., Ready]:
    return lambda key, value=None: Ready(
        s.ExpectStored.from_json({"action": action, "name": key, "value": value} | claim)
    )


def _size(words: Words) -> tuple[int | str, ...] | None:
    """`1024x768`, or `<width>x<height>`."""
    side = rf"(\d{{1,5}}|{TOKEN.pattern})"
    found = re.fullmatch(f"{side}[x×]{side}", words[0].text) if len(words) == 1 else None
    return tuple(int(part) if part.isdecimal() else part for part in found.groups()) if found else None


def _resize(size: tuple[int | str, ...] = (), width: int | str = 0, height: int | str = 0) -> Ready:
    width, height = size or (width, height)
    return Ready(s.Resize(action="resize", width=width, height=height))


_rule = partial(rule, span=_span, size=_size)

GIVEN = (
    _rule(f"{_REQUEST} {_ANSWER} {_REPLY}", _answer),
    _rule(f"{_REQUEST} (takes|take) {{ms:span}}", _delay),
)
"""Under `When` or `Then`, these words are about what the app really answered."""

ARRANGING = (
    _rule(f"{_REQUEST} ((will|now) {_ANSWER}|(is|are) (mocked|stubbed) [to {_ANSWER}]|fail~ with) {_REPLY}", _answer),
    _rule(f"$i (mock~|stub~) ({_REQUEST}|[{{method}}] {{url}}) [to {_ANSWER}] {_REPLY}", _answer),
    _rule(
        f"{_REQUEST} ([will|now] fail~ [with a network error]|(is|are) (blocked|aborted)) [after {{ms:span}}]", _fail
    ),
    _rule(f"{_REQUEST} (is|are|will be) (delayed|slowed [down]) (by|for) {{ms:span}}", _delay),
    _rule(
        f"{_REQUEST} ((is|are) no longer (mocked|stubbed|delayed|blocked)|(works|work) again)",
        lambda url, method=None: Ready(s.Unmock(action="unmock", method=method, url=url)),
    ),
    _rule(f"$i (resize~|set~) {_WINDOW} to {_SIZE}|({_WINDOW} is|$who have~ {_WINDOW} (of|that is)) {_SIZE}", _resize),
    _rule(
        "($i|the (browser|network|device|connection)) (go~|is|am|are) offline|$i offline"
        "|the (network|connection) (is|go~) down",
        lambda: Ready(s.Connection(action="goOffline")),
    ),
    _rule(
        "($i|the (browser|network|device|connection)) (go~|is|am|are|come~) [back] online [again]"
        "|the (network|connection) (is|come~) back",
        lambda: Ready(s.Connection(action="goOnline")),
    ),
    _rule(
        f"{_CLOCK} is [now|set to] {{text}}|(today|it) is {{text}}|$i set~ the (clock|browser time) to {{text}}", _clock
    ),
    _rule(
        f"{_CLOCK} is (frozen|fixed|stopped) at {{text}}|$i (freeze~|fix~) {_CLOCK} at {{text}}",
        partial(_clock, frozen=True),
    ),
    _rule(
        f"{{ms:span}} [have|has] (pass~|go~ by|elapse~)|$i (advance~|fast-forward~) {_CLOCK} [by] {{ms:span}}"
        f"|{_CLOCK} (advances|is advanced|moves (on|forward)) [by] {{ms:span}}",
        lambda ms: Ready(s.AdvanceClock(action="advanceClock", ms=ms)),
    ),
    *(
        each
        for thing, build in ((_COOKIE, _store("setCookie")), (_ITEM, _store("setStorage")))
        for each in (
            _rule(f"{thing} (is [set to]|has the value) {{value}}|$i set~ {thing} to {{value}}", build),
            _rule(f"{thing} is (deleted|removed|cleared)|$i (delete~|remove~|clear~) {thing}", build),
        )
    ),
)
"""Not under `Then`, where the same words are a claim."""

CHECKS = (
    *(
        each
        for thing, stored in ((_COOKIE, partial(_stored, "expectCookie")), (_ITEM, partial(_stored, "expectStorage")))
        for each in (
            _rule(f"$that {thing} ($equal|$does have~ the value) {{value}}", stored()),
            _rule(f"$that {thing} $does (contain~|include~) {{value:text}}", stored(match="contains")),
            _rule(f"$that ({thing} ($does exist~|$be (set|present))|there $be {thing})", stored()),
            _rule(
                f"$that ({thing} ($does_not exist|$be_not (set|present)|$be (absent|gone|deleted|removed|cleared))"
                f"|there $be no {thing})",
                stored(absent=True),
            ),
        )
    ),
    _rule(
        f"$that ((there $be|the page $does have~|$see) no ({_ERRORS})|no ({_ERRORS}) $be (logged|shown|thrown)"
        f"|$see_not [any] ({_ERRORS})|the [browser] console $does (have~|show~) no errors)",
        lambda: Ready(s.ExpectNoErrors(action="expectNoConsoleErrors")),
    ),
)
