"""Lays the tests out as files for pytest-playwright."""

import re
from collections.abc import Iterable, Iterator
from textwrap import indent

from saffron.eject import code as c
from saffron.eject.names import Names, fixtures_of, sign_in_functions, words_of
from saffron.eject.settings import NOTES
from saffron.eject.support import imports_for

_FIXTURE_TYPES = {"page": "Page", "api": "APIRequestContext"}
_PYTEST_MARKS = "anyio asyncio browser_context_args filterwarnings flaky only_browser parametrize skip skip_browser"
_MEANS_SOMETHING = {*_PYTEST_MARKS.split(), "skipif", "timeout", "tryfirst", "trylast", "usefixtures", "xfail"}


def test_file(name: str) -> str:
    return f"test_{name}.py"


def tests(module: c.Module) -> str:
    names = Names()
    return _file(module, ["\n".join(_test(test, names)) for test in module.tests])


def setup_files(settings: c.Module, sign_ins: c.Module) -> dict[str, str]:
    constants = [f"# {NOTES[name]}\n{name} = {value}" for name, value in settings.constants.items()]
    functions = sign_in_functions(sign_ins)
    definitions = [f"def {functions[test.title]}(page: Page):\n{_body(test)}" for test in sign_ins.tests]
    return {
        "settings.py": "\n\n".join([_docstring(settings.title), "from support.environment import env", *constants, ""]),
        "sign_ins.py": _file(sign_ins, [*definitions, f"SIGN_INS = {c.expr(functions)}"]),
    }


def pytest_ini(tags: Iterable[str], options: str) -> str:
    markers = "".join(f"    {name}\n" for name in sorted(set(map(_marker, tags))))
    return "[pytest]\npythonpath = .\n" + f"addopts = {options}\n" * bool(options) + f"markers =\n{markers}"


def _marker(tag: str) -> str:
    name = words_of(tag)
    is_usable = name[:1].isalpha() and name not in _MEANS_SOMETHING and Names.for_variables().free(name) == name
    return name if is_usable or name == "api" else f"tag_{name or tag.lstrip('@').encode(errors='replace').hex()}"


def _file(module: c.Module, definitions: list[str]) -> str:
    used = c.names_in(*module.constants.values(), *map(c.Code, definitions))
    theirs = ["import pytest"] * ("pytest" in used)
    theirs += _import("playwright.sync_api", sorted(used & {*_FIXTURE_TYPES.values(), "expect"}))
    ours = [line for home, names in imports_for(used).items() for line in _import(home.replace("/", "."), names)]
    constants = [f"{name} = {value}" for name, value in module.constants.items() if name in used]
    groups = ["\n".join(group) for group in ([_docstring(module.title)], theirs, ours, constants) if group]
    return "\n\n\n".join(["\n\n".join(groups), *definitions]) + "\n"


def _import(module: str, names: list[str]) -> list[str]:
    line = c.bracketed(f"from {module} import (", names, ")")
    return [line if "\n" in line else re.sub("[()]", "", line)] if names else []


def _docstring(text: str) -> str:
    return '"""' + re.sub('"(?="|$)', lambda _: '\\"', c.visible(text.replace("\\", "\\\\"))) + '"""'


def _test(test: c.Test, names: Names) -> Iterator[str]:
    yield from (f"@pytest.mark.{name}" for name in dict.fromkeys(map(_marker, test.tags)))
    if reason := test.skip or test.quarantine:
        yield c.helper(f"@pytest.mark.{'skip' if test.skip else 'xfail'}", reason=reason)
    parameters = test.parameters or ["example"] * bool(test.examples)
    if parameters:
        rows = [
            c.helper("pytest.param", *(row.values() or [number]), id=f"example {number}")
            for number, row in test.examples.items()
        ]
        yield c.helper("@pytest.mark.parametrize", ", ".join(parameters), rows)
    fixtures = [f"{name}: {_FIXTURE_TYPES[name]}" if name in _FIXTURE_TYPES else name for name in fixtures_of(test)]
    words = words_of(test.title)
    yield c.bracketed(f"def {names.free('test_' + (words or 'scenario'))}(", [*fixtures, *parameters], "):")
    if words.replace("_", " ") != test.title.lower():
        yield f"    {_docstring(test.title)}"
    yield _body(test)


def _body(test: c.Test) -> str:
    steps = ["\n".join([f"# {c.visible(block.title)}", *block.statements]) for block in test.blocks]
    parts = ["\n".join(test.opening), *steps, "" if test.statements else "pass"]
    return indent("\n\n".join(filter(None, parts)), "    ")
