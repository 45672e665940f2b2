"""Prints tests for pytest-playwright."""

import re
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from saffron.eject import syntax_tree as c
from saffron.eject.names import SETTINGS, Names, fixtures_of, sign_in_functions, words_of
from saffron.eject.printing import Brackets, Printer
from saffron.eject.support import by_module, python_functions

_FIXTURE_TYPES = {"page": ": Page", "api": ": APIRequestContext"}
_PYTEST_MARKS = "anyio asyncio browser_context_args filterwarnings flaky only_browser parametrize skip skip_browser"
_MEANS_SOMETHING = {*_PYTEST_MARKS.split(), "skipif", "timeout", "tryfirst", "trylast", "usefixtures", "xfail"}


def marker(tag: str) -> str:
    name = words_of(tag)
    is_usable = name[:1].isalpha() and name not in _MEANS_SOMETHING and Names.for_variables().free(name) == name
    return name if is_usable or name == "api" else f"tag_{name or tag.lstrip('@').encode(errors='replace').hex()}"


class Python(Printer):
    indent = "    "
    constants = MappingProxyType({True: "True", False: "False", None: "None"})
    lambda_start = "lambda: "
    long_escape = r"\U{:08x}"

    def test_file(self, name: str) -> str:
        return f"test_{name}.py"

    def tests(self, module: c.Module) -> str:
        names = Names()
        tests = ["\n".join(self._test(test, names)) for test in module.tests]
        return self._file(module, tests, "import pytest" if any(one.startswith("@") for one in tests) else "")

    def sign_ins(self, module: c.Module) -> str:
        functions = sign_in_functions(module)
        parts = ["\n".join([f"def {functions[one.title].name}(page: Page):", *self._body(one)]) for one in module.tests]
        return self._file(module, [*parts, self.line(0, "SIGN_INS = ", c.entries(functions))])

    def settings(self, module: c.Module, notes: Mapping[str, str]) -> str:
        lines = [f"# {notes[name]}\n{self.line(0, f'{name} = ', value)}" for name, value in module.constants.items()]
        return "\n\n".join([self._docstring(module.title), "from support.environment import env", *lines]) + "\n"

    def pytest_ini(self, tags: Iterable[str], browser: str) -> str:
        markers = "".join(f"    {name}\n" for name in sorted(set(map(marker, tags))))
        return "[pytest]\npythonpath = .\n" + f"addopts = {browser}\n" * bool(browser) + f"markers =\n{markers}"

    def _file(self, module: c.Module, definitions: list[str], first_import: str = "") -> str:
        used, called = module.variables, module.functions
        signatures = re.findall(r"^def .*", "\n".join(definitions), re.MULTILINE)
        types = [kind[2:] for kind in _FIXTURE_TYPES.values() if any(kind in line for line in signatures)]
        theirs = [first_import, self._import("playwright.sync_api", [*sorted(types), *called & {"expect"}])]
        ours = [self._import("settings", [name for name in SETTINGS if name in used])]
        ours += [
            self._import(f"support.{home}", names) for home, names in by_module(called, python_functions()).items()
        ]
        constants = [self.line(0, f"{name} = ", value) for name, value in module.constants.items() if name in used]
        groups = [
            "\n".join(filter(None, group)) for group in ([self._docstring(module.title)], theirs, ours, constants)
        ]
        return "\n\n\n".join(["\n\n".join(filter(None, groups)), *definitions]) + "\n"

    def _import(self, module: str, names: list[str]) -> str:
        listed = self.line(0, f"from {module} import ", Brackets("(", [("", c.Name(name)) for name in names], ")"))
        return "" if not names else listed if "\n" in listed else re.sub("[()]", "", listed)

    def _docstring(self, text: str) -> str:
        inside = self.visible(text.replace("\\", "\\\\"))
        return '"""' + re.sub('"(?="|$)', lambda _: '\\"', inside) + '"""'

    def _test(self, test: c.Test, names: Names) -> Iterator[str]:
        yield from (f"@pytest.mark.{name}" for name in dict.fromkeys(map(marker, test.tags)))
        if test.skip or test.quarantine:
            reason = self.string(test.skip or test.quarantine or "")
            yield f"@pytest.mark.{'skip' if test.skip else 'xfail'}(reason={reason})"
        if test.examples:
            yield from self._parametrize(test)
        fixtures = [name + _FIXTURE_TYPES.get(name, "") for name in fixtures_of(test)]
        parameters = [*fixtures, *(test.parameters or ["example"] * bool(test.examples))]
        words = words_of(test.title)
        start = f"def {names.free(f'test_{words}' if words else 'test_scenario')}("
        yield self.line(0, "", Brackets(start, [("", c.Name(one)) for one in parameters], "):"))
        if words.replace("_", " ") != test.title.lower():
            yield self.indent + self._docstring(test.title)
        yield from self._body(test)

    def _parametrize(self, test: c.Test) -> Iterator[str]:
        yield "@pytest.mark.parametrize("
        yield f"    {self.string(', '.join(test.parameters) or 'example')},"
        yield "    ["
        for number, row in test.examples.items():
            cells = list(row.values()) or [c.Value(number)]
            yield self.line(2, "", c.call(c.Name("pytest"), "param", *cells, id=f"example {number}"), ",")
        yield "    ],"
        yield ")"

    def _body(self, test: c.Test) -> Iterator[str]:
        yield from self._statements(test.opening, 1)
        for number, block in enumerate(test.blocks):
            if number or test.opening:
                yield ""
            yield f"{self.indent}# {self.visible(block.title)}"
            yield from self._statements(block.statements, 1)
        if not test.statements:
            yield f"{self.indent}pass"

    def _statements(self, statements: Iterable[c.Statement], depth: int) -> Iterator[str]:
        for statement in statements:
            if isinstance(statement, c.If):
                yield self.line(depth, "if ", statement.condition, ":")
                yield from self._statements(statement.body, depth + 1)
            elif isinstance(statement, c.Let):
                yield self.line(depth, f"{statement.name} = ", statement.value)
            else:
                yield self.line(depth, "", statement)

    def string(self, text: str) -> str:
        is_raw = "\\" in text and text.isprintable() and '"' not in text and not text.endswith("\\")
        return f'r"{text}"' if is_raw else super().string(text)

    def joined(self, text: c.Joined) -> str:
        pieces = []
        for part in text.parts:
            if isinstance(part, c.Value):
                pieces.append(self.inside(str(part.value), '"').replace("{", "{{").replace("}", "}}"))
            elif re.search(r"['\\#{}]", code := self.flat(part)):  # before Python 3.12, no f-string can hold these
                return " + ".join(map(self.flat, text.parts))
            else:
                pieces.append("{" + code.replace('"', "'") + "}")
        return f'f"{"".join(pieces)}"'

    def entries(self, entries: c.Entries) -> Brackets:
        return Brackets("{", [(f"{self.flat(key)}: ", value) for key, value in entries.entries], "}")

    def call(self, call: c.Call) -> Brackets:
        items = [*(("", one) for one in call.arguments), *((f"{name}=", one) for name, one in call.options)]
        return Brackets(f"{call.name}{'_' * (call.name in ('and', 'or'))}(", items, ")")
