"""history.jsonl: a line for each run. Only its end is ever read, so its size costs a run nothing."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from saffron_schema.report import Report, ScenarioResult

if TYPE_CHECKING:
    from saffron_schema.history import Ending

RUNS = 30
"""How many the trends cover."""

_BLOCK = 64 * 1024
_MOST_BYTES = 8 * 1024 * 1024
_COPIED = {"version", "started_at", "duration_ms", "browser", "commit", "shard", "interrupted", "totals", "usage"}

Entry = dict[str, Any]
"""A `HistoryEntry` as JSON. Every run handles these, and building the model would cost more than all the rest."""


def key_of(result: ScenarioResult) -> str:
    return result.cache_file.removeprefix(".saffron/cache/").removesuffix(".json")


def identity(result: ScenarioResult) -> str:
    marks = (("#", result.example), ("@", result.device), ("*", result.repeat))
    return key_of(result) + "".join(f"{mark}{part}" for mark, part in marks if part)


def entry_of(report: Report, replaces: Sequence[str] = ()) -> Entry:
    endings = defaultdict(list)
    for result in report.scenarios:
        endings[_ending(result)].append(identity(result))
    return {**report.model_dump(mode="json", include=_COPIED), "replaces": list(replaces), "endings": dict(endings)}


def _ending(result: ScenarioResult) -> "Ending":
    if result.status == "skipped":
        return "skipped"
    if result.status == "green" and result.flaky:
        return "flaky"
    if result.status == "red":
        return "unrecorded" if result.mode in ("none", "record") else "red"
    if result.status == "green":
        return "retried" if any(step.retries for step in result.steps) else "green"
    return "healed" if result.mode == "heal" else "recorded" if result.mode == "record" else "pending"


def append(path: Path, entry: Entry) -> None:
    """The caller holds the run lock."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        torn = file.read(1) not in (b"", b"\n")  # a crash, or an editor, left the last line open
        file.write(b"\n" * torn + json.dumps(entry, separators=(",", ":")).encode() + b"\n")


def recent(path: Path) -> list[Entry]:
    """Oldest first. A line that is damaged, or from a later release, is passed over and left as it is."""
    try:
        lines = _last_lines(path)
    except OSError:
        return []
    return [entry for line in lines if (entry := _parsed(line))]


def _last_lines(path: Path) -> list[bytes]:
    blocks: list[bytes] = []
    breaks = 0
    with path.open("rb") as file:
        position = end = file.seek(0, os.SEEK_END)
        while position and breaks <= RUNS and end - position < _MOST_BYTES:
            size = min(position, _BLOCK)
            position = file.seek(position - size)
            blocks.append(file.read(size))
            breaks += blocks[-1].count(b"\n")
    return [line for line in b"".join(reversed(blocks)).splitlines() if line.strip()][-RUNS:]


def _parsed(line: bytes) -> Entry | None:
    try:
        entry: Entry = json.loads(line)
        numbers = [entry["durationMs"], *(entry["totals"][name] for name in ("green", "yellow", "red", "aiCalls"))]
        lists = [entry["replaces"], [entry["startedAt"]], *entry["endings"].values()]
        sound = (
            entry["version"] == 1
            and all(type(number) is int for number in numbers)
            and all(isinstance(texts, list) and set(map(type, texts)) <= {str} for texts in lists)
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return entry if sound else None
