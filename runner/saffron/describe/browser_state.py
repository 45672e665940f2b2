"""The actions and checks on what is around a page, in words."""

from typing import assert_never

from saffron_schema import browser_state as s

_STORES = {"Cookie": "the cookie", "Storage": "the local storage item"}


def describe_arrangement(action: s.Arrangement) -> str:
    match action:
        case s.Mock():
            return _mock(action)
        case s.Unmock():
            return f"stop mocking {_requests(action)}"
        case s.Connection():
            return "go offline" if action.action == "goOffline" else "go online"
        case s.Resize():
            return f"resize the window to {action.width} by {action.height}"
        case s.SetClock():
            return f"{'freeze the clock at' if action.frozen else 'set the clock to'} {action.value}"
        case s.AdvanceClock():
            return f"advance the clock by {action.ms} ms"
        case s.Store():
            it = f'{_STORES[action.action.removeprefix("set")]} "{action.name}"'
            return f"remove {it}" if action.value is None else f'set {it} to "{action.value}"'
        case _:
            assert_never(action)


def describe_stored(check: s.ExpectStored) -> str:
    it = f'{_STORES[check.action.removeprefix("expect")]} "{check.name}"'
    if check.value is None:
        return f"{it} is {'absent' if check.absent else 'set'}"
    verbs = ("is", "is not") if check.match in (None, "exact") else ("contains", "does not contain")
    return f'{it} {verbs[bool(check.absent)]} "{check.value}"'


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
