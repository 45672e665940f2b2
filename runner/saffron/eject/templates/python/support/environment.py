"""What comes from outside the tests: variables, and the suite's files."""

import os
from pathlib import Path

import pytest

SECRETS: set[str] = set()


def env(name: str, default: str | None = None) -> str:
    value = os.environ.get(name) or default
    if value is None:
        raise LookupError(f"the environment variable {name} is not set")
    if default is None:
        SECRETS.add(value)
    return value


def suite_file(name: str) -> Path:
    return Path(__file__).parent.parent / name


def script(name: str) -> str:
    """The function that a JavaScript file of this folder exports."""
    source = suite_file(f"support/{name}.js").read_text(encoding="utf-8")
    return f"(given) => (() => {{ {source.replace('export default', 'return')} }})()(given)"


def not_ejected(reason: str) -> None:
    __tracebackhide__ = True
    pytest.fail(f"Still to be written by hand: {reason}")
