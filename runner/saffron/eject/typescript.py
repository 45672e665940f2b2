"""Prints tests for @playwright/test."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType

from saffron.eject import syntax_tree as c
from saffron.eject.names import SETTINGS, camel, fixtures_of, sign_in_functions
from saffron.eject.printing import Brackets, Printer
from saffron.eject.support import async_typescript_functions, by_module, typescript_functions

_METHODS = ("first", "last", "visible", "content_frame", "context")
"""Properties in Python."""
_SPELLINGS = {"int": "Number", "to_have_url": "toHaveURL", "to_have_css": "toHaveCSS"}


class TypeScript(Printer):
    indent = "  "
    constants = MappingProxyType({True: "true", False: "false", None: "null"})
    lambda_start = "() => "
    long_escape = r"\u{{{:x}}}"

    def test_file(self, name: str) -> str:
        return f"tests/{name.replace('_', '-')}.spec.ts"

    def tests(self, module: c.Module) -> str:
        titles: set[str] = set()
        tests = "\n\n".join("\n".join(self._test(test, titles)) for test in module.tests)
        described = f"test.describe({self.string(module.title)}, () => {{\n{tests}\n}});"
        types = {kind for test in module.tests for kind in self._hoisted(test, fixtures_of(test)).values()}
        return self._file(module, "..", [described], types)

    def sign_ins(self, module: c.Module) -> str:
        functions, parts = sign_in_functions(module), []
        for test in module.tests:
            start = f"async function {self.flat(functions[test.title])}(page: Page) {{"
            parts.append("\n".join([start, *self._body(test, 1, ["page"]), "}"]))
        table = "export const SIGN_INS: Record<string, (page: Page) => Promise<void>> = "
        parts.append(self.line(0, table, c.entries(functions), ";"))
        types = {kind for test in module.tests for kind in self._hoisted(test, ["page"]).values()}
        return f"// {module.title}\n" + self._file(module, ".", parts, {"Page", *types}, signs_in=True)

    def settings(self, module: c.Module, notes: Mapping[str, str]) -> str:
        lines = [
            f"// {notes[name]}\n" + self.line(0, f'export const {name}: Settings["{name}"] = ', value, ";")
            for name, value in module.constants.items()
        ]
        start = f'// {module.title}\nimport {{ env, type Settings }} from "./support/environment";'
        return "\n\n".join([start, *lines]) + "\n"

    def _file(self, module: c.Module, up: str, parts: list[str], types: set[str], *, signs_in: bool = False) -> str:
        used, called = module.variables, set(map(camel, module.functions))
        theirs = [*called & {"expect"}, *["test"] * (signs_in and bool(module.tests))]
        imports = [
            self._import("@playwright/test", [*theirs, *(f"type {one}" for one in sorted(types) if one[0].isupper())]),
            self._import(f"{up}/fixtures", [] if signs_in else ["test"]),
            self._import(f"{up}/settings", [name for name in SETTINGS if name in used]),
        ]
        for home, names in by_module(called, typescript_functions()).items():
            imports.append(self._import(f"{up}/support/{home}", names))
        constants = [self.line(0, f"const {key} = ", one, ";") for key, one in module.constants.items() if key in used]
        return "\n\n".join(filter(None, ["\n".join(filter(None, imports)), "\n".join(constants), *parts])) + "\n"

    def _import(self, module: str, names: list[str]) -> str:
        listed = Brackets("{ ", [("", c.Name(name)) for name in names], " }")
        return self.line(0, "import ", listed, f' from "{module}";') if names else ""

    def _test(self, test: c.Test, titles: set[str]) -> Iterator[str]:
        depth, words, times = 1 + bool(test.examples), test.title or "Scenario", 1
        endings = [f" (example {number})" for number in test.examples] or [""]
        while any(words + ending in titles for ending in endings):  # Playwright refuses a file with two of one title
            words = f"{test.title or 'Scenario'} ({(times := times + 1)})"
        titles.update(words + ending for ending in endings)
        title: c.Expr = c.Value(words)
        if test.examples:
            title = c.Joined((c.Value(f"{words} (example "), c.Name("example"), c.Value(")")))
            yield f"  for (const {{ {', '.join(map(camel, ['example', *test.parameters]))} }} of ["
            for number, row in test.examples.items():
                cells = {"example": c.Value(number), **row}
                yield self.line(2, "", Brackets("{ ", [(f"{camel(k)}: ", v) for k, v in cells.items()], " }"), ",")
            yield "  ]) {"
        tags = f"{{ tag: {self.flat(c.Items(tuple(map(c.Value, dict.fromkeys(test.tags)))))} }}, " * bool(test.tags)
        fixtures = fixtures_of(test)
        asked = f"{{ {', '.join(map(camel, fixtures))} }}" if fixtures else ""
        if reason := test.skip or test.quarantine:
            yield f"{self.indent * depth}// {self.visible(reason)}"
        function = "test.skip" if test.skip else "test.fixme" if test.quarantine else "test"
        yield f"{self.indent * depth}{function}({self.flat(title)}, {tags}async ({asked}) => {{"
        yield from self._body(test, depth + 1, fixtures)
        yield f"{self.indent * depth}}});"
        if test.examples:
            yield "  }"

    def _hoisted(self, test: c.Test, given: list[str]) -> dict[str, str]:
        """The variables that cannot be constants of the one step that sets them."""
        lets = [node for node in c.walk(tuple(test.statements)) if isinstance(node, c.Let)]
        times = Counter(let.name for let in lets)
        local = {each.name for each in test.opening if isinstance(each, c.Let)}
        for block in test.blocks:
            elsewhere = c.names_in([one for other in test.blocks if other is not block for one in other.statements])
            local |= {each.name for each in block.statements if isinstance(each, c.Let)} - elsewhere
        return {
            let.name: let.type
            for let in lets
            if let.name not in given and (times[let.name] > 1 or let.name not in local)
        }

    def _body(self, test: c.Test, depth: int, given: list[str]) -> Iterator[str]:
        hoisted, margin = self._hoisted(test, given), self.indent * depth
        declared = {*hoisted, *given}
        yield from (f"{margin}let {camel(name)}: {kind};" for name, kind in hoisted.items())
        yield from self._statements(test.opening, depth, declared)
        for block in test.blocks:
            if not block.statements:
                yield f"{margin}// {self.visible(block.title)}"
                continue
            yield f"{margin}await test.step({self.string(block.title)}, async () => {{"
            yield from self._statements(block.statements, depth + 1, declared)
            yield f"{margin}}});"

    def _statements(self, statements: Iterable[c.Statement], depth: int, declared: set[str]) -> Iterator[str]:
        for each in statements:
            if isinstance(each, c.If):
                yield self.line(depth, "if (", each.condition, ") {")
                yield from self._statements(each.body, depth + 1, declared)
                yield f"{self.indent * depth}}}"
                continue
            value = each.value if isinstance(each, c.Let) else each
            start = f"{'const ' * (each.name not in declared)}{camel(each.name)} = " if isinstance(each, c.Let) else ""
            # Each method that stands alone acts or asserts. Those within an expression only build locators.
            waits = isinstance(value, c.Call) and (value.on is not None or value.name == "session")
            yield self.line(depth, start + "await " * waits, value, ";")

    def name(self, name: str) -> str:
        return camel(name)

    def member(self, name: str) -> str:
        return camel(name) + "()" * (name in _METHODS)

    def joined(self, text: c.Joined) -> str:
        pieces = (
            self.inside(str(part.value), "`").replace("${", "\\${")
            if isinstance(part, c.Value)
            else f"${{{self.flat(part)}}}"
            for part in text.parts
        )
        return f"`{''.join(pieces)}`"

    def entries(self, entries: c.Entries) -> Brackets:
        items = [(f"{self._key(key)}: ", value) for key, value in entries.entries]
        return Brackets("{ ", items, " }") if items else Brackets("{", [], "}")

    def _key(self, key: c.Expr) -> str:
        if not isinstance(key, c.Value) or key.value == "__proto__":
            return f"[{self.flat(key)}]"
        return str(key.value) if re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", str(key.value)) else self.flat(key)

    def call(self, call: c.Call) -> Brackets:
        items: list[tuple[str, c.Expr | Brackets]] = [("", one) for one in call.arguments]
        if call.options:
            items.append(("", Brackets("{ ", [(f"{camel(name)}: ", one) for name, one in call.options], " }")))
        plain = call.name.removeprefix("not_") if call.on else call.name
        name = "not." * (plain != call.name) + _SPELLINGS.get(plain, camel(plain))
        return Brackets(f"{'await ' * (call.on is None and name in async_typescript_functions())}{name}(", items, ")")
