"""The HTML report: a fixed page, and the run as JSON inside it. The page's script puts all of that in as text."""

import base64
import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from saffron.report.artifacts import shown_files
from saffron.report.history import Entry
from saffron.report.rows import all_with_values
from saffron.report.trends import trends
from saffron_schema.mutation import ScenarioMutation
from saffron_schema.report import Report

ReadPicture = Callable[[str], bytes | None]
"""The content of a screenshot, by the path that a report gives for it."""

_PARTS = Path(__file__).with_name("page")
_SCRIPTS = ("elements.js", "detail.js", "overview.js", "mutation.js", "list.js")
_PNG = b"\x89PNG\r\n\x1a\n"
_PICTURE_BYTES = 40 * 1024 * 1024
"""Past this, the page names a screenshot's file and does not hold it."""


def page(
    report: Report, history: Sequence[Entry], pictures: ReadPicture, mutations: Sequence[ScenarioMutation] = ()
) -> bytes:
    places, embedded = _embedded(report, pictures)
    # The page knows the defaults, and they are most of a green scenario.
    data = {
        "report": all_with_values(report).model_dump(mode="json", exclude_defaults=True),
        "trends": trends(report, history),
        "pictures": places,
        "mutations": [each.to_json() for each in mutations],
    }
    script = '"use strict";\n' + "".join(map(_part, _SCRIPTS))
    slots = {
        "digest": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "style": _part("page.css"),
        "data": _island(data),
        "pictures": "".join(
            f'<script type="text/plain" id="picture-{number}">{base64.b64encode(picture).decode()}</script>'
            for picture, number in embedded.items()
        ),
        "script": script,
    }
    return _part("page.html").format_map(slots).encode("utf-8", "backslashreplace")


def _part(name: str) -> str:
    return (_PARTS / name).read_text(encoding="utf-8")


def _island(data: Mapping[str, Any]) -> str:
    # Without a "<", nothing can end the script element or open a comment in it.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _embedded(report: Report, pictures: ReadPicture) -> tuple[dict[str, int], dict[bytes, int]]:
    """Equal pictures are held once: when the app is down, they all are."""
    places: dict[str, int] = {}
    embedded: dict[bytes, int] = {}
    room = _PICTURE_BYTES
    for path in shown_files(report):
        picture = pictures(path)
        if picture and picture.startswith(_PNG) and (picture in embedded or len(picture) <= room):
            room -= 0 if picture in embedded else len(picture)
            places[path] = embedded.setdefault(picture, len(embedded))
    return places, embedded
