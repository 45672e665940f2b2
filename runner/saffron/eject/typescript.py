"""Translates the tests' Python into TypeScript, and lays it out as files for @playwright/test."""

import ast
import json
import re
from collections.abc import Iterator, Sequence
from textwrap import indent

from saffron.eject import code as c
from saffron.eject.names import camel, fixtures_of, sign_in_functions
from saffron.eject.settings import NOTES
from saffron.eject.support import async_functions, imports_for

_PROPERTIES = ("first", "last", "visible", "content_frame", "context")
"""In Python. They are methods in TypeScript."""
_SPELLINGS = {"int": "Number", "and_": "and"}
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
_RESULT_TYPES = {
    **dict.fromkeys(("session", "new_page", "switch_to_tab", "close_tab"), "Page"),
    **dict.fromkeys(("text_of", "text_at"), "string"),
    "next_download": "Download",
    "traffic_so_far": "number",
}
"""Of the calls whose results are kept. The others send a request."""


def test_file(name: str) -> str:
    return f"tests/{name.replace('_', '-')}.spec.ts"


def tests(module: c.Module) -> str:
    titles: set[str] = set()
    definitions = "\n\n".join(_test(test, titles) for test in module.tests)
    described = _block(f"test.describe({c.quoted(module.title)}, () => {{", [definitions], "});")
    return _file(module, [described], "..", [], ['import { test } from "../fixtures";'])


def setup_files(settings: c.Module, sign_ins: c.Module) -> dict[str, str]:
    constants = [
        f'// {NOTES[name]}\nexport const {name}: Settings["{name}"] = {translate(value)};'
        for name, value in settings.constants.items()
    ]
    start = f'// {settings.title}\nimport {{ env, type Settings }} from "./support/environment";'
    functions = sign_in_functions(sign_ins)
    definitions = [
        _block(f"async function {camel(functions[test.title])}(page: Page) {{", _body(test), "}")
        for test in sign_ins.tests
    ]
    table = f"export const SIGN_INS: Record<string, (page: Page) => Promise<void>> = {translate(c.expr(functions))};"
    theirs = ["test", "type Page"] if definitions else ["type Page"]
    return {
        "settings.ts": "\n\n".join([start, *constants, ""]),
        "sign-ins.ts": f"// {sign_ins.title}\n" + _file(sign_ins, [*definitions, table], ".", theirs, []),
    }


def _file(module: c.Module, definitions: list[str], root: str, theirs: list[str], fixtures: list[str]) -> str:
    used = c.names_in(*module.code)
    types = {f"type {kind}" for test in module.tests for kind in _hoisted(test).values() if kind[0].isupper()}
    imports = {"@playwright/test": sorted({*used & {"expect"}, *theirs, *types})}
    imports |= {f"{root}/{home}": [*map(camel, names)] for home, names in imports_for(used).items()}
    lines = [_listed("import { ", names, f' }} from "{home}";') for home, names in imports.items() if names]
    constants = [f"const {name} = {translate(value)};" for name, value in module.constants.items() if name in used]
    return "\n\n".join(filter(None, ["\n".join([*fixtures, *lines]), "\n".join(constants), *definitions])) + "\n"


def _test(test: c.Test, titles: set[str]) -> str:
    words, times = test.title or "Scenario", 1
    endings = [f" (example {number})" for number in test.examples] or [""]
    while any(words + ending in titles for ending in endings):  # Playwright refuses a file with two of one title
        words = f"{test.title or 'Scenario'} ({(times := times + 1)})"
    titles.update(words + ending for ending in endings)
    title = c.joined([c.expr(f"{words} (example "), c.Code("example"), c.expr(")")]) if test.examples else c.expr(words)
    tags = f"{translate(c.expr({'tag': list(dict.fromkeys(test.tags))}))}, " * bool(test.tags)
    fixtures = ", ".join(map(camel, fixtures_of(test)))
    function = "test.skip" if test.skip else "test.fixme" if test.quarantine else "test"
    opening = f"{function}({translate(title)}, {tags}async ({fixtures and f'{{ {fixtures} }}'}) => {{"
    if reason := test.skip or test.quarantine:
        opening = f"// {c.visible(reason)}\n{opening}"
    definition = _block(opening, _body(test), "});")
    if not test.examples:
        return definition
    names = ["example", *map(camel, test.parameters)]
    rows = [dict(zip(names, [number, *row.values()], strict=True)) for number, row in test.examples.items()]
    return _block(f"for (const {{ {', '.join(names)} }} of {translate(c.expr(rows))}) {{", [definition], "}")


def _hoisted(test: c.Test) -> dict[str, str]:
    """The variables that a step sets, with their types. Each step is a function, and later ones may read them."""
    given = {*fixtures_of(test), *c.assigned_in(*test.opening)}
    hoisted = {}
    for node in c.nodes_in(*test.statements):
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(call) | ast.Attribute(attr=call))) if name not in given:
                hoisted[name] = _RESULT_TYPES.get(call, "APIResponse")
    return hoisted


def _body(test: c.Test) -> Iterator[str]:
    yield from (f"let {camel(name)}: {kind};" for name, kind in _hoisted(test).items())
    yield from ("let " * bool(c.assigned_in(each)) + _statement(ast.parse(each).body[0]) for each in test.opening)
    for block in test.blocks:
        if statements := [_statement(ast.parse(each).body[0]) for each in block.statements]:
            yield _block(f"await test.step({c.quoted(block.title)}, async () => {{", statements, "});")
        else:
            yield f"// {c.visible(block.title)}"


def _block(opening: str, lines: Iterator[str] | Sequence[str], closing: str) -> str:
    return "\n".join([opening, *(indent(line, "  ") for line in lines), closing])


def _listed(opening: str, items: Sequence[str], closing: str) -> str:
    return c.bracketed(opening, items, closing, "  ")


def _statement(node: ast.stmt) -> str:
    match node:
        case ast.If(condition, body):
            return _block(f"if ({_expression(condition)}) {{", map(_statement, body), "}")
        case ast.Assign([ast.Name(name)], value):
            return f"{camel(name)} = {_statement(ast.Expr(value))}"
        case ast.Expr(ast.Call(ast.Attribute() | ast.Name("session")) as call):
            # Each method that stands alone acts or asserts. Those within an expression only build locators.
            return f"await {_expression(call)};"
        case ast.Expr(value):
            return f"{_expression(value)};"
    raise NotImplementedError(ast.dump(node))


def translate(expression: c.Code) -> str:
    return _expression(ast.parse(expression, mode="eval").body)


def _expression(node: ast.expr | None) -> str:
    match node:
        case ast.Constant(value):
            return c.quoted(value) if isinstance(value, str) else json.dumps(value)
        case ast.Name(name):
            return _SPELLINGS.get(name, camel(name))
        case ast.Attribute(on, name):
            plain = name.removeprefix("not_")
            spelled = "not." * (plain != name) + _SPELLINGS.get(plain, camel(plain))
            return f"{_expression(on)}.{spelled}" + "()" * (name in _PROPERTIES)
        case ast.Call(function, arguments, keywords):
            name = _expression(function)
            options = [f"{camel(keyword.arg or '')}: {_expression(keyword.value)}" for keyword in keywords]
            items = [*map(_expression, arguments), *([_listed("{ ", options, " }")] if options else [])]
            return "await " * (name in async_functions()) + _listed(f"{name}(", items, ")")
        case ast.JoinedStr(parts):
            return "`" + "".join(map(_template_part, parts)) + "`"
        case ast.List(elements):
            return _listed("[", [*map(_expression, elements)], "]")
        case ast.Dict(keys, values):
            entries = [f"{_key(key)}: {_expression(value)}" for key, value in zip(keys, values, strict=True)]
            return _listed("{ ", entries, " }") if entries else "{}"
        case ast.Subscript(on, key):
            return f"{_expression(on)}[{_expression(key)}]"
        case ast.Lambda(body=body):
            return f"() => {_operand(body, ast.Dict)}"
        case ast.UnaryOp(sign, operand):
            return ("-" if isinstance(sign, ast.USub) else "+") + _operand(operand, ast.BinOp, ast.UnaryOp)
        case ast.BinOp(left, operator, right):
            first = _operand(left, ast.BinOp) if isinstance(operator, ast.Mult) else _expression(left)
            return f"{first} {_OPERATORS[type(operator)]} {_operand(right, ast.BinOp)}"
    raise NotImplementedError(node and ast.dump(node))


def _operand(node: ast.expr, *needing_brackets: type[ast.expr]) -> str:
    return f"({_expression(node)})" if isinstance(node, needing_brackets) else _expression(node)


def _template_part(part: ast.expr) -> str:
    if isinstance(part, ast.FormattedValue):
        return f"${{{_expression(part.value)}}}"
    return c.escaped(ast.literal_eval(part), "`").replace("${", "\\${")


def _key(key: ast.expr | None) -> str:
    if not isinstance(key, ast.Constant) or key.value == "__proto__":
        return f"[{_expression(key)}]"
    return str(key.value) if re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", str(key.value)) else _expression(key)
