"""Assertions on the answer to an API request. A path is a JSON Pointer, such as /items/0/name."""

import json
import re
from typing import Any

from playwright.sync_api import APIResponse

_MISSING = object()


def has_status(status: int, wanted: int | str) -> bool:
    """`wanted` is a code, or a class such as "2xx"."""
    return bool(re.fullmatch(str(wanted).strip().lower().replace("x", "."), str(status)))


def expect_status(response: APIResponse, wanted: int | str) -> None:
    if not has_status(response.status, wanted):
        raise AssertionError(f"expected status {wanted}, but saw {response.status}: {response.text()[:500]}")


def expect_json(response: APIResponse, path: str, wanted: Any) -> None:
    if not _same(wanted, _at(response, path), partly=False):
        raise _failure(response, f"{path} to be {wanted!r}")


def expect_json_has(response: APIResponse, path: str) -> None:
    if _at(response, path) is _MISSING:
        raise _failure(response, f"{path} to exist")


def expect_json_lacks(response: APIResponse, path: str) -> None:
    if _at(response, path) is not _MISSING:
        raise _failure(response, f"{path} not to exist")


def expect_json_item(response: APIResponse, path: str, wanted: Any) -> None:
    """The item may have more keys than `wanted`."""
    found = _at(response, path)
    if not isinstance(found, list) or not any(_same(wanted, item, partly=True) for item in found):
        raise _failure(response, f"{path} to have an item like {wanted!r}")


def text_at(response: APIResponse, path: str) -> str:
    found = _at(response, path)
    if found is _MISSING or found is None:
        raise _failure(response, f"a value at {path}")
    return found if isinstance(found, str) else json.dumps(found)


def _failure(response: APIResponse, wanted: str) -> AssertionError:
    return AssertionError(f"expected {wanted}, but the body is {response.text()[:500]}")


def _at(response: APIResponse, path: str) -> Any:
    found = response.json()
    for part in path.split("/")[1:]:
        entries = {str(at): item for at, item in enumerate(found)} if isinstance(found, list) else found
        found = (
            entries.get(part.replace("~1", "/").replace("~0", "~"), _MISSING) if isinstance(entries, dict) else _MISSING
        )
    return found


def _same(wanted: Any, found: Any, *, partly: bool) -> bool:
    """A text equals the number or boolean that it spells, since a table's cells are all text."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        keys_fit = wanted.keys() <= found.keys() if partly else wanted.keys() == found.keys()
        return keys_fit and all(_same(item, found[key], partly=partly) for key, item in wanted.items())
    if isinstance(wanted, list) and isinstance(found, list):
        return len(wanted) == len(found) and all(
            _same(*pair, partly=partly) for pair in zip(wanted, found, strict=True)
        )
    if (
        isinstance(wanted, str)
        and isinstance(found, int | float)
        and re.fullmatch(r"true|false|-?(0|[1-9]\d*)(\.\d+)?", wanted)
    ):
        wanted = json.loads(wanted)
    return wanted == found and isinstance(wanted, bool) == isinstance(found, bool)
