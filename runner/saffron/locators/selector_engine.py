"""The selector engine that reads pages, put together from the modules in injected/."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import get_args

from saffron.targets import roles
from saffron.targets.kinds import search_for
from saffron.wording.english.page_words import IN_PAGE
from saffron_schema.target import TargetKind

_FOLDER = Path(__file__).with_name("injected")
_IMPORT = re.compile(r'^import\s[^;]*?"([^"]+)";\n', re.MULTILINE)
_ONLY_FOR_READERS = re.compile(r"^\s*//.*\n|^export |^ +", re.MULTILINE)


def engine_source(test_id_attribute: str) -> str:
    """Playwright takes an engine as one expression, so the modules share one scope, each after those it imports."""
    searches = {kind: search_for(kind) for kind in get_args(TargetKind)}
    given = {
        "roles": {
            "cells": roles.CELLS,
            "controls": roles.CONTROLS,
            "dialogs": roles.DIALOGS,
            "fields": roles.FIELDS,
            "menuItems": roles.MENU_ITEMS,
            "namedByContent": roles.NAMED_BY_CONTENT,
            "tables": roles.TABLES,
            "textInputs": roles.TEXT_INPUTS,
            "tickables": roles.TICKABLES,
        },
        "kinds": {kind: [search.roles, *search.lookalikes] for kind, search in searches.items()},
        "strategies": {kind: search.strategy for kind, search in searches.items()},
        "words": IN_PAGE,
        "testIdAttribute": test_id_attribute,
    }
    body = "".join(_modules(_FOLDER / "engine.js", set())).replace('JSON.parse("{}")', json.dumps(given), 1)
    # Each document parses this anew, and one character beyond ASCII makes the browser hold all of it in two bytes.
    body = re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], body)
    return f"(() => {{\n{body}\nreturn engine;\n}})()"


@cache
def script(name: str) -> str:
    """One of the functions in injected/scripts/, which Playwright evaluates in the page's own world."""
    return (
        _ONLY_FOR_READERS.sub("", (_FOLDER / "scripts" / f"{name}.js").read_text("utf-8"))
        .removeprefix("default ")
        .rstrip(";\n")
    )


def _modules(path: Path, seen: set[Path]) -> Iterator[str]:
    seen.add(path)
    source = path.read_text(encoding="utf-8")
    for name in _IMPORT.findall(source):
        if (imported := (path.parent / name).resolve()) not in seen:
            yield from _modules(imported, seen)
    yield _ONLY_FOR_READERS.sub("", _IMPORT.sub("", source))
