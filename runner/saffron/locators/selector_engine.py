"""Loads the JavaScript that runs in pages. Its source is in injected/, and `make bundle` builds bundles/ from it."""

import json
from functools import cache
from pathlib import Path
from typing import get_args

from saffron.wording.english.page_words import IN_PAGE
from saffron_schema import roles
from saffron_schema.target import TargetKind
from saffron_schema.target_kinds import BY_ROLE, search_for

_BUNDLES = Path(__file__).with_name("bundles")
ENGINE_LICENSES = _BUNDLES / "LICENSES.txt"


def engine_source(test_id_attribute: str) -> str:
    """The `saffron=` selector engine, configured as injected/config.ts expects."""
    searches = {kind: search_for(kind) for kind in get_args(TargetKind)}
    config = {
        "roles": {
            "cells": roles.CELLS,
            "checkboxes": roles.CHECKBOXES,
            "controls": roles.CONTROLS,
            "dialogs": roles.DIALOGS,
            "fields": roles.FIELDS,
            "items": roles.ITEMS,
            "margins": roles.MARGINS,
            "menuItems": roles.MENU_ITEMS,
            "pressed": roles.PRESSED,
            "radios": roles.RADIOS,
            "tables": roles.TABLES,
            "textInputs": roles.TEXT_INPUTS,
            "tickables": roles.TICKABLES,
            "valueFields": roles.VALUE_FIELDS,
        },
        "kinds": {kind: [search.roles, *search.lookalikes] for kind, search in searches.items()},
        "byRole": BY_ROLE,
        "strategies": {kind: search.strategy for kind, search in searches.items()},
        "words": IN_PAGE,
        "testIdAttribute": test_id_attribute,
    }
    return f"{_bundle('engine')}({json.dumps(config)})"


def script(name: str) -> str:
    """One of injected/scripts/, which Playwright evaluates in the page's own world."""
    return f"{_bundle(name)}()"


@cache
def _bundle(name: str) -> str:
    return (_BUNDLES / f"{name}.bundle.js").read_text(encoding="utf-8").rstrip()
