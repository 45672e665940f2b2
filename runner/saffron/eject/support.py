"""The files that every ejected suite gets, from templates/, and the functions that they offer."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["python", "typescript"]
TEMPLATES = Path(__file__).with_name("templates")
SETTINGS = ("API_URL", "SERVICES")
"""Those that a test may read."""


def files(language: Language) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in (TEMPLATES / "shared", TEMPLATES / language)
        for path in sorted(folder.rglob("*.*"))
        if path.suffix != ".pyc" and not path.parent.name.startswith(".")
    }


@cache
def functions() -> dict[str, str]:
    """Each with its module. TypeScript has the same, in camel case."""
    return declared("python", r"^def ([a-z]\w*)")


@cache
def async_functions() -> Collection[str]:
    return declared("typescript", r"^export async function (\w+)")


def imports_for(used: Collection[str]) -> dict[str, list[str]]:
    """What to import from each of the suite's modules."""
    imports: dict[str, list[str]] = {}
    for name, module in (dict.fromkeys(SETTINGS, "settings") | functions()).items():
        if name in used:
            imports[module] = sorted([*imports.get(module, ()), name])
    return imports


def declared(language: Language, pattern: str) -> dict[str, str]:
    return {
        name: f"support/{path.stem}"
        for path in sorted((TEMPLATES / language / "support").glob("*.*"))
        for name in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE)
    }
