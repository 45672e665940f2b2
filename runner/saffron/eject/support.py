"""The files that every ejected suite gets, from templates/, and the functions that they offer."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["python", "typescript"]
TEMPLATES = Path(__file__).with_name("templates")


def files(language: Language) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in (TEMPLATES / "shared", TEMPLATES / language)
        for path in sorted(folder.rglob("*.*"))
        if path.suffix != ".pyc" and not path.parent.name.startswith(".")
    }


@cache
def python_functions() -> dict[str, str]:
    """Each with its module."""
    return _declared("python", r"^def ([a-z]\w*)")


@cache
def typescript_functions() -> dict[str, str]:
    return _declared("typescript", r"^export (?:async )?function (\w+)")


@cache
def async_typescript_functions() -> dict[str, str]:
    return _declared("typescript", r"^export async function (\w+)")


def by_module(called: Collection[str], functions: Mapping[str, str]) -> dict[str, list[str]]:
    """What to import from each support module."""
    used = sorted(name for name in called if name in functions)
    return {module: [name for name in used if functions[name] == module] for module in sorted({*functions.values()})}


def _declared(language: Language, pattern: str) -> dict[str, str]:
    paths = sorted((TEMPLATES / language / "support").glob("*.*"))
    return {name: path.stem for path in paths for name in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE)}
