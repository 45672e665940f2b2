"""What `saffron eject` writes, says and refuses. Nothing here starts a browser."""

import ast
import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saffron.eject import code as c
from saffron.eject import python
from saffron.eject.names import Names, camel
from saffron.project.project import Project
from tests.harness.pages import recording_of

EJECT = ("eject", "--to", "python", "--out", "out")


def record(folder, url="/a"):
    folder.configure(baseURL="http://127.0.0.1:1")
    folder.write("features/a.feature", 'Feature: A\nScenario: One\nGiven I open "/a"')
    (scenario,) = Project.open(folder.root).scenarios()
    folder.write(f".saffron/cache/{scenario.key}.json", recording_of(scenario, {"action": "goto", "url": url}))


def test_an_edit_is_kept_until_it_is_forced_out(folder):
    record(folder)
    assert folder.saffron(*EJECT).code == 0
    folder.write("out/settings.py", folder.read("out/settings.py").replace("\n", "\r\n").encode())
    edited = folder.read("out/test_a.py") + "# mine\n"
    folder.write("out/test_a.py", edited)
    assert "kept your edits to test_a.py\nWrote" in folder.saffron(*EJECT).output

    record(folder, "/b")
    refused = folder.saffron(*EJECT)
    assert (refused.code, folder.read("out/test_a.py")) == (2, edited)
    assert "test_a.py" in refused.stderr
    assert "overwrote test_a.py" in folder.saffron(*EJECT, "--force").output
    assert 'page.goto("/b")' in folder.read("out/test_a.py")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_only_its_owner_can_read_the_copy_of_a_session_file(folder):
    record(folder)
    folder.configure(storageState="state.json")
    folder.write("state.json", {"cookies": [], "origins": []}).chmod(0o600)
    assert folder.saffron(*EJECT).code == 0
    assert (folder.root / "out/sessions/state.json").stat().st_mode & 0o777 == 0o600


def test_a_folder_with_files_of_its_own_is_left_alone(folder):
    record(folder)
    folder.write("out/conftest.py", "# mine\n")
    assert (folder.saffron(*EJECT).code, folder.files("out/**/*")) == (2, ["out/conftest.py"])


def test_a_stale_scenario_fails_with_the_reason(folder):
    record(folder)
    folder.write("features/a.feature", 'Feature: A\nScenario: One\nGiven I open "/other"')
    ejected = folder.saffron(*EJECT)
    assert (ejected.code, "will fail: features/a.feature:2 One" in ejected.output) == (1, True)
    code = folder.read("out/test_a.py")
    assert ("not_ejected(" in code, "the recording is stale" in code, "goto" in code) == (True, True, False)


def test_ejecting_one_scenario_keeps_the_other_tests_of_its_file(folder):
    folder.write("features/a.feature", "Feature: A\n" + "".join(f"Scenario: {n}\n* x\n" for n in ("One", "Two", "Six")))
    for name in ("One", "Two"):
        folder.saffron(*EJECT, f"features/a.feature:{name}")
    assert re.findall(r"def test_(\w+)", folder.read("out/test_a.py")) == ["one", "two"]


@given(st.text(), st.text())
def test_any_text_stays_text_in_python(one, other):
    printed = c.joined([c.expr(one), c.helper("str", other)])
    assert eval(printed) == one + other
    module = ast.parse(python.tests(c.Module(one, {}, [c.Test(other, (f"@{one}",), blocks=[c.Block(one)])])))
    assert ast.get_docstring(module, clean=False) == one
    assert [type(node) for node in module.body] == [ast.Expr, ast.Import, ast.FunctionDef]


@given(st.lists(st.text() | st.sampled_from(["a b", "a-b", "a 1", "a1", "class", "page", "find", "await"])))
def test_names_are_identifiers_and_differ(texts):
    names = Names.for_variables()
    made = [names.variable(text) for text in texts]
    assert all(isinstance(ast.parse(name, mode="eval").body, ast.Name) for name in made)
    assert len(set(map(camel, made)) - {"page", "find"}) == len(texts)
