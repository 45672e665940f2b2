"""Reads the steps and hooks that steps/*.py declare. It only parses: nothing here runs a project's code."""

import ast
import os
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from saffron.errors import SaffronError
from saffron.language.functions import PLACEHOLDER
from saffron.language.model import Function, Location, Problem
from saffron.project.files import BadFile, read_text
from saffron.project.tags import tag_filter

FOLDER = "steps"
GIVEN_TO_HOOKS = ("page", "request", "world")
GIVEN_TO_STEPS = (*GIVEN_TO_HOOKS, "table", "doc_string")

_DECORATORS = ("step", "before", "after")
_IMPORTS_SAFFRON = re.compile(r"^\s*(from saffron import|import .*\bsaffron\b)", re.MULTILINE)
_READS_VARIABLE = re.compile(r"""(?:\.env\(|\bgetenv\(|\benviron\.get\(|\benviron\[)\s*["']([^"'\n]+)["']""")
_DEFAULT_TIMEOUT_MS = 30_000

_Definition = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class StepFiles:
    functions: tuple[Function, ...] = ()
    problems: tuple[Problem, ...] = ()
    """While there is one, a step could lose its function unnoticed, so nothing runs."""
    env_names: frozenset[str] = frozenset()
    """The variables that the files read by name."""

    def of_kind(self, kind: str) -> list[Function]:
        return [function for function in self.functions if function.kind == kind]


def step_paths(root: Path) -> list[Path]:
    found = []
    for folder, folders, names in os.walk(root / FOLDER):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        found += [Path(folder, name) for name in names if name.endswith(".py") and not name.startswith(".")]
    return sorted(found)


def read_step_files(root: Path) -> StepFiles:
    """A file that does not import saffron is another tool's, or a helper, and is left alone."""
    functions: list[Function] = []
    problems: list[Problem] = []
    names: set[str] = set()
    for path in step_paths(root):
        name = path.relative_to(root).as_posix()
        try:
            text = read_text(path).text
            if not _IMPORTS_SAFFRON.search(text):
                continue
            with warnings.catch_warnings(action="ignore"):
                module = ast.parse(text, name)
        except FileNotFoundError:
            continue
        except BadFile as error:
            problems.append(Problem("syntax", "error", error.reason, Location(name, error.line or 1)))
        except (SyntaxError, ValueError, RecursionError) as error:
            message = f"This is not valid Python: {getattr(error, 'msg', error)}."
            problems.append(Problem("syntax", "error", message, Location(name, getattr(error, "lineno", None) or 1)))
        else:
            functions += _declared(module, name)
            names.update(_READS_VARIABLE.findall(text))
    problems += [Problem("syntax", "error", each.fault, each.location) for each in functions if each.fault]
    return StepFiles(tuple(functions), tuple(problems), frozenset(names))


def _declared(module: ast.Module, file: str) -> Iterator[Function]:
    spellings = dict(_decorator_spellings(module))
    for node in ast.walk(module):
        for decorator in node.decorator_list if isinstance(node, _Definition) else ():
            assert isinstance(node, _Definition)
            if kind := spellings.get(ast.unparse(decorator.func if isinstance(decorator, ast.Call) else decorator)):
                function = _function(kind, node, decorator, file)
                fault = function.fault or _misfit(function, node)
                if node not in module.body:
                    fault = "Write this function at the top level of its file."
                yield replace(function, fault=fault)


def _decorator_spellings(module: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(module):
        if isinstance(node, ast.ImportFrom) and node.module == "saffron":
            for alias in node.names:
                yield from ((alias.asname or kind, kind) for kind in _DECORATORS if alias.name in (kind, "*"))
        elif isinstance(node, ast.Import):
            for alias in (alias for alias in node.names if alias.name == "saffron"):
                yield from ((f"{alias.asname or alias.name}.{kind}", kind) for kind in _DECORATORS)


def _function(kind: str, node: _Definition, decorator: ast.expr, file: str) -> Function:
    arguments = node.args
    defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + [*arguments.defaults, *arguments.kw_defaults]
    names = [argument.arg for argument in (*arguments.args, *arguments.kwonlyargs)]
    function = Function(
        kind=kind,
        pattern="",
        name=node.name,
        location=Location(file, decorator.lineno, decorator.col_offset + 1),
        first_line=node.decorator_list[0].lineno,
        parameters=tuple(names),
        required=tuple(name for name, default in zip(names, defaults, strict=True) if default is None),
        timeout_ms=_DEFAULT_TIMEOUT_MS,
        summary=ast.get_docstring(node),
    )
    example = "'I sign with \"{name}\"'" if kind == "step" else '"@database"'
    if not isinstance(decorator, ast.Call):
        return replace(function, fault=f"Call the decorator, as in @{kind}({example}).")
    try:
        named = {keyword.arg: ast.literal_eval(keyword.value) for keyword in decorator.keywords}
        text = ast.literal_eval(decorator.args[0]) if decorator.args else named.get("pattern", named.get("tags", ""))
    except (ValueError, TypeError):
        named, text = {}, None
    timeout_ms = named.get("timeout_ms", _DEFAULT_TIMEOUT_MS)
    if not isinstance(text, str) or not isinstance(timeout_ms, int) or (kind == "step" and not text.strip()):
        return replace(function, fault=f"Give the decorator plain values, as in @{kind}({example}, timeout_ms=60000).")
    if kind == "step" and (fault := _bad_pattern(text)):
        return replace(function, fault=fault)
    return replace(function, pattern=text.strip(), timeout_ms=timeout_ms)


def _bad_pattern(pattern: str) -> str | None:
    names = PLACEHOLDER.findall(pattern)
    if typed := re.search(r"\{(\w+):\w+\}", pattern):
        return f"Write {{{typed[1]}}}, and give its type on the parameter, as in `{typed[1]}: int`."
    for name in names:
        if name in GIVEN_TO_STEPS or not name.isidentifier() or names.count(name) > 1:
            return f"{{{name}}} cannot name a value here. Give it another name."
    return None


def _misfit(function: Function, node: _Definition) -> str | None:
    values = PLACEHOLDER.findall(function.pattern) if function.kind == "step" else []
    available = [*values, *(GIVEN_TO_STEPS if function.kind == "step" else GIVEN_TO_HOOKS)]
    if unknown := [name for name in function.required if name not in available]:
        return f"Nothing gives {node.name}() its parameter `{unknown[0]}`. It can take: {', '.join(available)}."
    if unused := [name for name in values if name not in function.parameters]:
        return f"{node.name}() has no parameter for {{{unused[0]}}}."
    if isinstance(node, ast.FunctionDef) and (needs := {"page", "request"} & {*function.parameters}):
        return f"Write `async def {node.name}`, as each call on `{min(needs)}` has to be awaited."
    try:
        tag_filter(function.pattern if function.kind != "step" else None)
    except SaffronError as error:
        return error.message
    return None
