"""Actions and targets in words. For reading only: the diff compares fields."""

import json
import re
from collections.abc import Iterator

from saffron.review.paths_in_words import path_in_words
from saffron_schema import actions as a
from saffron_schema.target import Match, Target

_MATCHES = {"contains": "contains", "words": "has the words", "exact": "is", "regex": "matches"}
_ONE_PATH = re.compile(r"((?:[^\\^$.*+?()\[\]{}|]|\\\W|\{[a-z]+:[^{}]*\})+)/\?\(\\\?\|\$\)")
"""A pattern that only spells out how a path ends, whatever its query."""
_PLAIN = {"goto": "go to", "newTab": "open a new tab at", "goBack": "go back", "scrollTo": "scroll to"}


def describe_target(target: Target) -> str:
    """Its primary candidate with its scope, as in `button "Save" in row "Bob"`."""
    if row := _row_by_cells(target):
        return row
    primary = next(_candidates(target), "nothing")
    noun, relation = (path_in_words(primary) if target.within else None) or (primary, "in")
    words = [noun]
    if target.has_text:
        words.append(f"with {_pattern(target.has_text) if target.match == 'regex' else _text(target.has_text)}")
    if target.nth is not None:
        words.append("(last)" if target.nth == -1 else f"(number {target.nth + 1 if target.nth >= 0 else target.nth})")
    if target.within:
        words.append(f"{relation} {describe_target(target.within)}")
    frames = [target.frame] if isinstance(target.frame, str) else target.frame or []
    return " ".join([*words, *(f"in frame {frame}" for frame in reversed(frames))])


def _row_by_cells(cell: Target) -> str | None:
    """A check on a table leads from cell to cell along one row, which reads better as that row."""
    cells: list[str] = []
    while cell.within and cell.has_text is not None and cell.nth is None and cell.frame == cell.within.frame:
        column, relation = path_in_words(next(_candidates(cell), "")) or ("", "")
        is_empty = (cell.has_text, cell.match) == ("^$", "regex")
        if not column.startswith("column ") or not (is_empty or cell.match == "exact"):
            break
        cells.insert(0, f"{'nothing' if is_empty else _text(cell.has_text)} in {column}")
        if relation == "of":
            return f"{describe_target(cell.within)} with {', '.join(cells)}" if len(cells) > 1 else None
        cell = cell.within
    return None


def describe_action(action: a.Action) -> str:
    words = _check(action) if action.is_check else _action(action)
    return f"{words}, if it is there" if action.optional else words


def describe_alternatives(target: Target) -> list[str]:
    """The candidates after the primary one."""
    return list(_candidates(target))[1:]


def _candidates(target: Target) -> Iterator[str]:
    if target.role:
        name = _text(target.name) if target.name is not None else None
        yield " ".join(filter(None, [target.role, name, target.name_regex and _pattern(target.name_regex)]))
    if target.label:
        yield f"field {_text(target.label)}"
    if target.text:
        yield f"text {_pattern(target.text) if target.match == 'regex' else _text(target.text)}"
    if target.test_id:
        yield f"test id {_text(target.test_id)}"
    if target.placeholder:
        yield f"field with placeholder {_text(target.placeholder)}"
    yield from target.fallback_selectors or ()


def _action(action: a.Action) -> str:
    target = a.target_of(action)
    it = describe_target(target) if target else ""
    verb = _PLAIN.get(action.action, action.action)
    match action:
        case a.Navigate():
            return f"{verb} {action.url}"
        case a.Click():
            count = {None: "", 1: "", 2: "double"}.get(action.click_count, f"{action.click_count}x")
            how = [*(action.modifiers or ()), count, "" if action.button == "left" else action.button, "click"]
            turning = f", turning pages with {describe_target(action.advance)}" if action.advance else ""
            return f"{'-'.join(filter(None, how))} {it}{turning}"
        case a.Enter(action="fill"):
            return f"fill {it} with {_text(action.value)}"
        case a.Enter():
            return f"{'type' if action.action == 'type' else 'select'} {_text(action.value)} in {it}"
        case a.Press():
            return f"press {action.key}" + (it and f" in {it}")
        case a.Drag():
            return f"drag {it} to {describe_target(action.to)}"
        case a.UploadFile():
            return f"upload {_text(action.value)} to {it or 'the next file chooser'}"
        case a.Dialog():
            saying = f" that says {_text(action.message)}" if action.message else ""
            answer = f" with {_text(action.value)}" if action.value is not None else ""
            return f"{'accept' if action.accept else 'dismiss'} the next dialog{saying}{answer}"
        case a.Tab():
            return f"{'switch to' if action.action == 'switchTab' else 'close'} tab {action.index}"
        case a.WaitFor():
            return f"wait until {it} is {action.state}"
        case a.Wait():
            return f"wait {action.ms} ms"
        case a.Response():
            return f"wait for {describe_response(action)}"
        case a.CaptureText():
            return f"capture {it} as {action.save_as}"
        case a.Request():
            return _request(action)
    return f"{verb} {it}".strip()


def _check(action: a.Action) -> str:
    target = a.target_of(action)
    it = describe_target(target) if target else ""
    match action:
        case a.ExpectPresence():
            claim = f"{it} is {'visible' if action.action == 'expectVisible' else 'not visible'}"
        case a.ExpectContent(action="expectValue"):
            claim = f"the value of {it} {_compared(action.value, action.match or 'exact')}"
        case a.ExpectContent():
            claim = f"{it} {_compared(action.value, action.match)}"
        case a.ExpectPage():
            subject = (
                "title" if action.action == "expectTitle" else "URL" + " without its query" * bool(action.ignore_query)
            )
            claim = (
                f"{'it is not so that ' * bool(action.negated)}the {subject} {_compared(action.value, action.match)}"
            )
        case a.ExpectState():
            claim = f"{it} is {action.state}"
        case a.ExpectCount():
            bound = {"atLeast": "at least ", "atMost": "at most ", None: ""}[action.bound]
            claim = f"{bound}{action.count} of {it}"
        case a.ExpectAttribute():
            claim = f"attribute {action.name} of {it} {_compared(action.value, action.match)}"
        case a.ExpectDiffers():
            claim = f"{it} differs from the captured {action.compare_to}"
        case a.ExpectAmount():
            claim = f"the amount in {it} is {action.equals}"
        case a.ExpectEach():
            claim = f"{it} lists each of {action.each}"
        case a.Response():
            claim = describe_response(action)
        case a.ExpectStatus():
            claim = f"status {action.status}"
        case a.ExpectJson():
            claim = "JSON " + ", ".join(map(_json_claim, action.checks))
            claim += f", capturing it as {action.saves}" if action.saves else ""
        case a.ExpectDownload():
            named = f" named {_text(action.filename)}" if action.filename else ""
            claim = f"a download{named}" + (f" that contains {_text(action.value)}" if action.value else "")
        case a.ExpectDialog():
            claim = "a dialog" + (f" whose message {_compared(action.value, action.match)}" if action.value else "")
        case _:
            return f"{action.action} {it}".strip()
    return f"expect {claim}" + (", on an error page" if action.on_error_page else "")


def describe_response(action: a.Response) -> str:
    status = f" with status {action.status}" if action.status else ""
    body = f" whose body matches {_pattern(action.body_pattern)}" if action.body_pattern else ""
    path = _ONE_PATH.fullmatch(action.url_pattern)
    url = _text(re.sub(r"\\(.)", r"\1", path[1])) if path else _pattern(action.url_pattern)
    return f"a response to {f'{action.method} ' if action.method else ''}{url}{status}{body}"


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


def _compared(value: str, match: Match | None) -> str:
    return f"{_MATCHES[match or 'contains']} {_pattern(value) if match == 'regex' else _text(value)}"


def _text(value: str) -> str:
    return '"' + value.replace("\n", "\\n") + '"'


def _pattern(value: str) -> str:
    return "/" + value.replace("\n", "\\n") + "/"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
