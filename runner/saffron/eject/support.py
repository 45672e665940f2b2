"""The files that every ejected suite gets, from templates/, and the functions that they offer."""

import re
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
    return {name: module for module, name in _declared("python", r"^def ([a-z]\w*)")}


@cache
def typescript_functions() -> dict[str, str]:
    return {name: module for module, name in _declared("typescript", r"^export (?:async )?function (\w+)")}


@cache
def asynchronous() -> frozenset[str]:
    return frozenset(name for _, name in _declared("typescript", r"^export async function (\w+)"))


def _declared(language: Language, pattern: str) -> list[tuple[str, str]]:
    return [
        (path.stem, name)
        for path in sorted((TEMPLATES / language / "support").glob("*.*"))
        for name in re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
