"""Actions in words. For reading only: the diff compares fields."""

import json
import re
from typing import assert_never

from saffron.describe.appearance import describe_appearance
from saffron.describe.target import describe_target, in_marks, in_slashes
from saffron_schema import actions as a
from saffron_schema import browser_state as s
from saffron_schema.appearance import ExpectAccessible, ExpectPicture
from saffron_schema.target import Match

_MATCHES = {"contains": "contains", "words": "has the words", "exact": "is", "regex": "matches"}
_NEGATED = {"contains": "does not contain", "words": "lacks the words", "exact": "is not", "regex": "does not match"}
_ONE_PATH = re.compile(r"((?:[^\\^$.*+?()\[\]{}|]|\\\W|\{[a-z]+:[^{}]*\})+)/\?\(\\\?\|\$\)")
"""A pattern that only spells out how a path ends, whatever its query."""
_PLAIN = {
    "goto": "go to",
    "newTab": "open a new tab at",
    "goBack": "go back",
    "goOffline": "go offline",
    "goOnline": "go online",
    "scrollTo": "scroll to",
    "scrollToTop": "scroll to the top of",
    "scrollToBottom": "scroll to the bottom of",
    "selectText": "select",
}


def describe_action(action: a.Action) -> str:
    words = _words(action)
    if action.is_check:
        words = f"expect {words}"
    return f"{words}, if it is there" if action.optional else words


def _words(action: a.Action) -> str:
    """mypy fails here for a kind of action that has no words."""
    target = a.target_of(action)
    it = describe_target(target) if target else ""
    verb = _PLAIN.get(action.action, action.action)
    match action:
        case a.Navigate():
            return f"{verb} {action.url}"
        case a.History() | a.Point():
            return f"{verb} {it}".strip()
        case a.Click():
            count = {None: "", 1: "", 2: "double"}.get(action.click_count, f"{action.click_count}x")
            how = [*(action.modifiers or ()), count, "" if action.button == "left" else action.button, "click"]
            turning = f", turning pages with {describe_target(action.advance)}" if action.advance else ""
            return f"{'-'.join(filter(None, how))} {it}{turning}"
        case a.Enter(action="fill"):
            return f"fill {it} with {in_marks(action.value)}"
        case a.Enter(action="setDate"):
            return f"set {it} to the day {action.value}"
        case a.Enter():
            return f"{action.action.removesuffix('Option')} {in_marks(action.value)} in {it}"
        case a.Press():
            return f"press {action.key}" + (it and f" in {it}")
        case a.Drag():
            return f"drag {it} to {describe_target(action.to)}"
        case a.UploadFile():
            return f"upload {in_marks(action.value)} to {it or 'the next file chooser'}"
        case a.Dialog():
            saying = f" that says {in_marks(action.message)}" if action.message else ""
            answer = f" with {in_marks(action.value)}" if action.value is not None else ""
            return f"{'accept' if action.accept else 'dismiss'} the next dialog{saying}{answer}"
        case a.Tab():
            return f"{'switch to' if action.action == 'switchTab' else 'close'} tab {action.index}"
        case a.WaitFor():
            return f"wait until {it} is {action.state}"
        case a.Wait():
            return f"wait {action.ms} ms"
        case a.Response():
            return describe_response(action) if action.is_check else f"wait for {describe_response(action)}"
        case a.CaptureText():
            return f"capture {it} as {action.save_as}"
        case a.Request():
            return _request(action)
        case a.Call():
            return f"{_call(action)} to pass" if action.is_check else f"call {_call(action)}"
        case s.Mock():
            return _mock(action)
        case s.Unmock():
            return f"stop mocking {_requests(action)}"
        case s.Connection():
            return verb
        case s.Resize():
            return f"resize the window to {action.width} by {action.height}"
        case s.SetClock():
            return f"{'freeze the clock at' if action.frozen else 'set the clock to'} {action.value}"
        case s.AdvanceClock():
            return f"advance the clock by {action.ms} ms"
        case s.Store(value=None):
            return f"remove {_stored(action)}"
        case s.Store():
            return f"set {_stored(action)} to {in_marks(action.value or '')}"
        case a.ExpectPresence():
            return f"{it} is {'visible' if action.action == 'expectVisible' else 'not visible'}"
        case a.ExpectContent(reads="choice"):
            return f"{it} {'does not have' if action.negated else 'has'} {in_marks(action.value)} chosen"
        case a.ExpectContent(reads="date"):
            return f"{it} {'is not' if action.negated else 'is'} the day {action.value}"
        case a.ExpectContent(action="expectValue"):
            return f"the value of {it} {_compared(action.value, action.match or 'exact', action.negated)}"
        case a.ExpectContent():
            return f"{it} {_compared(action.value, action.match, action.negated)}"
        case a.ExpectSorted():
            return f"{it} is in {action.order} order"
        case a.ExpectBefore():
            return f"{it} before {describe_target(action.later)}"
        case a.ExpectPage():
            subject = (
                "title" if action.action == "expectTitle" else "URL" + " without its query" * bool(action.ignore_query)
            )
            return f"the {subject} {_compared(action.value, action.match, action.negated)}"
        case a.ExpectState():
            return f"{it} is {'not ' * bool(action.negated)}{action.state}"
        case a.ExpectCount():
            bound = {"atLeast": "at least ", "atMost": "at most ", None: ""}[action.bound]
            return f"{bound}{action.count} of {it}"
        case a.ExpectAttribute():
            return f"attribute {action.name} of {it} {_compared(action.value, action.match)}"
        case a.ExpectDiffers():
            return f"{it} differs from the captured {action.compare_to}"
        case a.ExpectAmount():
            return f"the amount in {it} is {'not ' * bool(action.negated)}{action.equals}"
        case a.ExpectEach():
            return f"{it} lists each of {action.each}"
        case a.ExpectStatus():
            return f"status {action.status}"
        case a.ExpectJson():
            saving = f", capturing it as {action.saves}" if action.saves else ""
            return "JSON " + ", ".join(map(_json_claim, action.checks)) + saving
        case a.ExpectDownload():
            named = f" named {in_marks(action.filename)}" if action.filename else ""
            return f"a download{named}" + (f" that contains {in_marks(action.value)}" if action.value else "")
        case s.ExpectStored(value=None):
            return f"{_stored(action)} is {'absent' if action.absent else 'set'}"
        case s.ExpectStored():
            return f"{_stored(action)} {_compared(action.value or '', action.match or 'exact', action.absent)}"
        case ExpectPicture() | ExpectAccessible():
            return describe_appearance(action)
        case s.ExpectNoErrors():
            return "no console errors"
        case a.ExpectDialog():
            return "a dialog" + (f" whose message {_compared(action.value, action.match)}" if action.value else "")
        case _:
            assert_never(action)


def describe_response(action: a.Response) -> str:
    status = f" with status {action.status}" if action.status else ""
    body = f" whose body matches {in_slashes(action.body_pattern)}" if action.body_pattern else ""
    path = _ONE_PATH.fullmatch(action.url_pattern)
    url = in_marks(re.sub(r"\\(.)", r"\1", path[1])) if path else in_slashes(action.url_pattern)
    return f"a response to {f'{action.method} ' if action.method else ''}{url}{status}{body}"


def _stored(action: s.Store | s.ExpectStored) -> str:
    return f"the {'cookie' if action.action.endswith('Cookie') else 'local storage item'} {in_marks(action.name)}"


def _mock(mock: s.Mock) -> str:
    answer = [
        mock.status is not None and f"status {mock.status}",
        mock.body is not None and "body " + " ".join(mock.body.split()),
        mock.file is not None and f"the file {mock.file}",
    ]
    given = " and ".join(part for part in answer if part)
    if not given and not mock.fail:
        return f"delay {_requests(mock)} by {mock.ms or 0} ms"
    late = "" if mock.ms is None else f", after {mock.ms} ms"
    return f"mock {_requests(mock)} with {'a network error' if mock.fail else given}{late}"


def _requests(action: s.Mock | s.Unmock) -> str:
    return f"{action.method} {action.url}" if action.method else action.url


def _call(action: a.Call) -> str:
    given = ", ".join(f"{name} = {in_marks(value)}" for name, value in (action.arguments or {}).items())
    return f"the Python step `{action.definition}`" + (given and f" with {given}")


def _request(action: a.Request) -> str:
    words = [f"send {action.method} {action.url}" + (f" to {action.service}" if action.service else "")]
    if action.headers:
        words.append(f"headers {_json(action.headers)}")
    if action.body is not None:
        words.append(f"body {_json(action.body)}")
    if action.status:
        words.append(f"needing status {action.status}")
    words += [f"capturing {path} as {name}" for name, path in (action.extract or {}).items()]
    return ", ".join(words)


def _json_claim(check: a.JsonCheck) -> str:
    claims = [f"is {_json(check.equals)}"] if check.claims_equal else []
    if check.exists is not None:
        claims.append("exists" if check.exists else "is absent")
    if check.item is not None:
        claims.append(f"has the item {_json(check.item)}")
    return f"{check.path or 'body'} {' and '.join(claims)}"


def _compared(value: str, match: Match | None, negated: bool | None = None) -> str:
    verb = (_NEGATED if negated else _MATCHES)[match or "contains"]
    return f"{verb} {in_slashes(value) if match == 'regex' else in_marks(value)}"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
