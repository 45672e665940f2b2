"""Every file of an ejected suite."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path, PurePosixPath

from saffron.eject import code as c
from saffron.eject import python, support, typescript
from saffron.eject.folder import was_ejected
from saffron.eject.names import Names, words_of
from saffron.eject.scenarios import Translator
from saffron.eject.settings import pytest_options, settings
from saffron.language.model import Feature
from saffron.locators.selector_engine import ENGINE_LICENSES, engine_source
from saffron.project.project import Project
from saffron.project.selection import Selected
from saffron.project.sessions import Sessions

_IGNORED = "# These hold cookies.\nsessions/\n.env\n\ntest-results/\nplaywright-report/\nnode_modules/\n__pycache__/\n"


@dataclass
class Suite:
    files: dict[str, bytes]
    tests: int = 0
    """Each row of an Outline counts."""
    gaps: list[tuple[str, str]] = field(default_factory=list)
    """Each test that fails whatever the app does, with the reason."""
    variables: set[str] = field(default_factory=set)
    """Those that it needs in its environment."""
    remarks: list[str] = field(default_factory=list)
    scenarios: dict[str, list[str]] = field(default_factory=dict)
    """The titles of those in each test file."""


def build(project: Project, selection: Sequence[Selected], language: support.Language, out: Path) -> Suite:
    printer = python if language == "python" else typescript
    suite, sessions = Suite(support.files(language)), Sessions(project)
    texts, file_names = {".gitignore": _IGNORED}, _file_names(project)
    modules = [settings(project, language, out, suite.files)]
    suite.files["support/LICENSES.txt"] = ENGINE_LICENSES.read_bytes()
    texts["support/finder.js"] = engine_source(project.config.test_id_attribute)

    for path, chosen in groupby(selection, key=lambda each: each.scenario.feature):
        file, tests = Translator(project, sessions, suite.files), []
        test_file = printer.test_file(file_names[path])
        wanted = _with_earlier(project.feature(path), [*chosen], was_ejected(out, test_file))
        suite.scenarios[test_file] = [each.scenario.title(row) for each in wanted for row in each.rows or (None,)]
        for each in wanted:
            own = file.tests(each.scenario, each.rows)
            for one in own:
                where = f"{path}:{each.scenario.line} {one.title}" + " (once it is no longer skipped)" * bool(one.skip)
                suite.gaps += [(where, gap) for gap in one.gaps]
            tests += own
        suite.tests += sum(len(test.examples) or 1 for test in tests)
        modules.append(c.Module(project.feature(path).name or path, file.constants.values, tests))
        texts[test_file] = printer.tests(modules[-1])

    file = Translator(project, sessions, suite.files)
    sign_ins = [file.sign_in(name, one.scenario, one.row) for name, one in sessions.sign_ins.items()]
    suite.gaps += [(f'the sign-in of "{one.title}"', gap) for one in sign_ins for gap in one.gaps]
    modules.append(c.Module("How each named session signs in.", file.constants.values, sign_ins))
    texts |= printer.setup_files(modules[0], modules[-1])
    if language == "python":
        tags = (tag for one in project.scenarios() for row in (None, *one.rows) for tag in one.tags_of(row))
        texts["pytest.ini"] = python.pytest_ini(tags, pytest_options(project))

    suite.files |= {name: text.encode() for name, text in texts.items()}
    suite.variables = {name for module in modules for name in _required_variables(module)}
    suite.remarks = _remarks(project, language, suite.files)
    return suite


def _with_earlier(feature: Feature, chosen: list[Selected], is_in_file: Callable[[str], bool]) -> list[Selected]:
    """A feature has one test file, so writing it for one scenario must not drop the others that it holds."""
    by_line = {each.scenario.line: each for each in chosen}
    wanted = []
    for scenario in feature.scenarios:
        own = by_line.get(scenario.line, Selected(scenario, ()))
        numbers = {row.number for row in own.rows}
        rows = tuple(row for row in scenario.rows if row.number in numbers or is_in_file(scenario.title(row)))
        if rows or scenario.line in by_line or (not scenario.outline and is_in_file(scenario.title(None))):
            wanted.append(Selected(own.scenario, rows))
    return wanted


def _file_names(project: Project) -> dict[str, str]:
    """From all features, so that a file has the same name whatever is selected."""
    names, folder = Names(), project.relative(project.features_dir)
    stems = {
        path: str(PurePosixPath(path.removeprefix(f"{folder}/")).with_suffix("")) for path in project.index.paths()
    }
    return {path: names.free(words_of(stem) or "feature") for path, stem in stems.items()}


def _required_variables(module: c.Module) -> Iterator[str]:
    for node in c.nodes_in(*module.code):
        match node:
            case ast.Call(ast.Name("env"), [ast.Constant(str(name))]):
                yield name


def _remarks(project: Project, language: support.Language, files: dict[str, bytes]) -> list[str]:
    config, remarks = project.written, []
    if any(name.startswith("sessions/") for name in files):
        remarks.append("sessions/ has copies of your storage state files. They hold cookies, so git ignores them.")
    if language == "python" and len(config.devices) > 1:
        remarks.append(f'pytest takes one device at a time: "{config.devices[0]}", or the one given with --device.')
    if config.connect:
        remarks.append("`connect` is not carried over: the tests start a browser of their own.")
    return remarks
