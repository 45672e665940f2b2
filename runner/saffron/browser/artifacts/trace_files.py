"""Rewrites Playwright's trace files: without secrets and passwords, and without the noise of Saffron's own polling."""

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from saffron.browser.artifacts.redaction import Redactor
from saffron.locators.selector_engine import script
from saffron.values.credentials import credentials_in
from saffron.values.secrets import HIDDEN, Masker

Event = dict[str, Any]

_LOGS = (".trace", ".network")
_VALUE = "__playwright_value_"
_DIGEST = re.compile(r"\b[0-9a-f]{40}\b")
_SHORTEST_START = 4
# The viewer's own words and ids. A secret that happens to be `before` or `1234` must not break them.
_IDS = {"callId", "parentId", "pageId", "frameId", "pageref", "_frameref", "file", "_file", "sha1", "_sha1"}
_STRUCTURE = _IDS | {"type", "class", "method", "phase", "messageType", "startedDateTime", "browserName", "sdkLanguage"}
_STORAGE_READS = ("cookies", "storageState", "webStorageItems")
_FROM_THE_PAGE = ("args", "result", "arg")


def redacted(files: Sequence[Path], masker: Masker, sources: Mapping[str, str], failure: str | None) -> list[bytes]:
    """The traces of one execution together, as one person's password may show on another's page."""
    try:
        logs = [_read_logs(file) for file in files]
        events = [event for each in logs for log in each.values() for event in log]
        if failure:
            _fail_last_step(events, failure)
        passwords = _take_passwords(events)
        starts = _starts(events, [*masker.secrets.values(), *passwords])
        issued = [found for file, each in zip(files, logs, strict=True) for found in _issued(file, each)]
        redactor = Redactor(masker.hiding([*passwords, *starts, *issued]))
        return [
            _rewritten(file, each, sources, redactor, bool(passwords)) for file, each in zip(files, logs, strict=True)
        ]
    except (zipfile.BadZipFile, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise OSError(f"the trace could not be redacted, and was not kept ({type(error).__name__})") from None


def _read_logs(file: Path) -> dict[str, list[Event]]:
    with zipfile.ZipFile(file) as archive:
        names = [name for name in archive.namelist() if name.endswith(_LOGS) and "/" not in name]
        return {name: [json.loads(line) for line in archive.read(name).split(b"\n") if line] for name in names}


def _issued(file: Path, logs: Mapping[str, list[Event]]) -> Iterator[str]:
    """The credentials in requests and their answers, such as a refresh token that the page keeps in memory only."""
    yield from credentials_in([log for name, log in logs.items() if name.endswith(".network")])
    with zipfile.ZipFile(file) as archive:
        for name in archive.namelist():
            if name.endswith((".json", ".dat")):
                yield from credentials_in(archive.read(name).decode(errors="replace"))


def _fail_last_step(events: Sequence[Event], failure: str) -> None:
    """Saffron judges a check itself, so Playwright saw nothing go wrong."""
    steps = [event for event in events if event.get("method") == "tracingGroup"]
    last = max(steps, key=lambda step: step["startTime"])["callId"] if steps else None
    for event in events:
        if event["type"] == "after" and event["callId"] == last:
            event["error"] = {"name": "Error", "message": failure}


def _fields(events: Sequence[Event]) -> Iterator[tuple[str, dict[str, str]]]:
    """The attributes of each input in each DOM snapshot, with the call that the snapshot is of."""
    for snapshot in (event["snapshot"] for event in events if event["type"] == "frame-snapshot"):
        nodes = [snapshot["html"]]
        while nodes:
            node = nodes.pop()
            if isinstance(node, list) and len(node) > 1 and isinstance(node[1], dict):
                nodes += node[2:]
                if node[0].upper() in ("INPUT", "TEXTAREA"):
                    yield snapshot.get("callId", ""), node[1]


def _take_passwords(events: Sequence[Event]) -> set[str]:
    """What password fields held or were given. It is blanked there now, as a short one is not searched for."""
    calls = {event["callId"]: event for event in events if event["type"] == "before"}
    passwords = set()
    for call, attributes in _fields(events):
        if attributes.get("type", "").lower() == "password" or attributes.get("autocomplete", "").endswith("-password"):
            # The page may have emptied the field, or left, before the next snapshot.
            given = calls.get(call, {}).get("params", {}) if "__playwright_target__" in attributes else {}
            for holder, key in ((attributes, _VALUE), (attributes, "value"), (given, "value"), (given, "text")):
                if isinstance(value := holder.get(key), str) and value not in ("", HIDDEN):
                    passwords.add(value)
                    holder[key] = HIDDEN
                    if key == "text":
                        passwords.update(_typed(value))
    for event in events:
        if event["type"] == "log" and event["message"].strip() in {f'fill("{each}")' for each in passwords}:
            event["message"] = f'  fill("{HIDDEN}")'
    return passwords


def _starts(events: Sequence[Event], secrets: Sequence[str]) -> set[str]:
    """The first part of a secret: left in a field that cut it short, or seen by the page while it was being typed."""
    held = {attributes.get(_VALUE, "") for _, attributes in _fields(events)}
    starts = {value for value in held if len(value) >= _SHORTEST_START and any(s.startswith(value) for s in secrets)}
    typed = [event["params"].get("text", "") for event in events if event.get("method") == "type"]
    return starts.union(*(_typed(secret) for secret in secrets if any(secret in text for text in typed)))


def _typed(secret: str) -> list[str]:
    return [secret[:size] for size in range(_SHORTEST_START, min(len(secret), 64))]


def _rewritten(
    file: Path, logs: Mapping[str, list[Event]], sources: Mapping[str, str], redactor: Redactor, had_passwords: bool
) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        # The stacks are Saffron's own Python, and would hide each step's place in its feature file.
        names = [name for name in source.namelist() if name not in logs and not name.endswith(".stacks")]
        film = {event.get("file") for log in logs.values() for event in log if event["type"] == "screencast-frame"}
        renamed: dict[str, str] = {}
        for name in (name for name in names if name not in film):
            content = redactor.file(original := source.read(name))
            if content != original and (digest := _DIGEST.search(name)):
                # A file is named by its digest, against which guesses at the secret could be tried.
                renamed[digest[0]] = hashlib.sha256(content + str(len(renamed)).encode()).hexdigest()[:40]
                name = name.replace(digest[0], renamed[digest[0]])
            target.writestr(name, content)
        clean = {name: [_clean(event, redactor) for event in _without_polls(log)] for name, log in logs.items()}
        keep_film = not had_passwords and all(_documents(logs[name]) == _documents(clean[name]) for name in logs)
        for name, events in clean.items():
            kept = (event for event in events if keep_film or event["type"] != "screencast-frame")
            text = "".join(json.dumps(event, separators=(",", ":")) + "\n" for event in kept)
            target.writestr(name, _DIGEST.sub(lambda digest: renamed.get(digest[0], digest[0]), text))
        for name in (name for name in names if name in film and keep_film):
            target.writestr(name, source.read(name), zipfile.ZIP_STORED)
        for name, text in sources.items():
            place = hashlib.sha1(name.encode(), usedforsecurity=False).hexdigest()  # where the viewer looks
            target.writestr(f"resources/src@{place}.txt", redactor.text(text))
    return packed.getvalue()


def _documents(events: Sequence[Event]) -> list[object]:
    return [event["snapshot"]["html"] for event in events if event["type"] == "frame-snapshot"]


def _is_search_for_secrets(call: Event) -> bool:
    return call.get("method") in _STORAGE_READS or call.get("params", {}).get("expression") == script("shown_text")


def _without_polls(events: list[Event]) -> Iterator[Event]:
    """Saffron reads the page before and after each action. Only a step's last reading is of use to a person."""
    searches = {event["callId"] for event in events if event["type"] == "before" and _is_search_for_secrets(event)}
    events = [event for event in events if event.get("callId") not in searches]
    calls = [event for event in events if event["type"] == "before"]
    polls = {call["callId"] for call in calls if "saffron=report" in str(call.get("params", {}).get("selector"))}
    # A call without a snapshot, such as the reading of a response, must not take the place of that reading.
    with_page = polls | {event["snapshot"].get("callId") for event in events if event["type"] == "frame-snapshot"}
    last_of_step = {call.get("parentId"): call["callId"] for call in calls if call["callId"] in with_page}
    dropped = polls - set(last_of_step.values())
    # Their DOM snapshots stay, because later ones refer to them.
    for event in events:
        if event["type"] == "context-options":
            yield {**event, "options": {key: value for key, value in event["options"].items() if key != "storageState"}}
        elif event.get("callId") not in polls:
            yield event
        elif event["callId"] not in dropped and event["type"] == "before":
            yield {**event, "title": "Read the page", "params": {}}
        elif event["callId"] not in dropped and event["type"] == "after":
            yield {key: value for key, value in event.items() if key != "result"}


def _clean(value: Any, redactor: Redactor, *, data: bool = False) -> Any:
    """In `data`, which a page made, keys and numbers can be secrets too."""
    if isinstance(value, str):
        return redactor.text(value)
    if isinstance(value, list):
        return [_clean(item, redactor, data=data) for item in value]
    if isinstance(value, dict) and data:
        return {redactor.text(key): _clean(item, redactor, data=True) for key, item in value.items()}
    if isinstance(value, dict):
        return {
            key: item
            if key in _STRUCTURE and isinstance(item, str)
            else _clean_node(item, redactor)
            if key == "html"
            else _clean(item, redactor, data=key in _FROM_THE_PAGE)
            for key, item in value.items()
        }
    if data and type(value) is int and (text := redactor.text(str(value))) != str(value):
        return text
    return value


def _clean_node(node: Any, redactor: Redactor) -> Any:
    """A node is text, a reference to an earlier snapshot, or a tag with its attributes and children."""
    if not isinstance(node, list) or len(node) < 2 or not isinstance(node[1], dict):
        return redactor.text(node) if isinstance(node, str) else node
    attributes = {
        name: value if (name, value) == ("type", "password") else _clean(value, redactor)
        for name, value in node[1].items()
    }
    return [node[0], attributes, *[_clean_node(child, redactor) for child in node[2:]]]
