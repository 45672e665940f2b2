"""Testing nothing is not a pass."""

import contextlib

import pytest

from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.project.selection import select
from saffron.run.hooks.web_server import web_server
from saffron.run.planning.preflight import require_values
from saffron.values.operands import resolve_action
from saffron_schema.actions import action_from_json
from tests.harness.project import ProjectFolder
from tests.harness.runs import run_in

FEATURE = """
Feature: F
  Scenario: Plain
    When I wave
  Scenario Outline: Rows
    When I type "<name>"
    Examples: {data:people}
"""


@pytest.mark.parametrize("name", ["people.csv", "people.json"])
def test_an_empty_data_file_stops_the_run(folder, name):
    folder.write("features/a.feature", FEATURE)
    folder.write(f"data/{name}", "")
    with pytest.raises(SaffronError, match=f"data/{name}.* is empty"):
        select(Project.open(folder.root), [], None)


@pytest.mark.parametrize(("name", "content"), [("people.csv", "name\n"), ("people.json", "[]")])
def test_a_data_file_with_no_rows_stops_the_run(folder, name, content):
    folder.write("features/a.feature", FEATURE)
    folder.write(f"data/{name}", content)
    with pytest.raises(SaffronError, match=r"a.feature:6: \{data:people\} has no rows"):
        select(Project.open(folder.root), [], None)


async def test_an_outline_whose_table_has_no_rows_is_red(host, folder):
    folder.write("features/a.feature", FEATURE.replace("{data:people}", "\n      | name |"))
    (result,) = await run_in(host, folder, "features/a.feature:Rows")
    assert (result.status, "tests nothing" in result.error) == ("red", True)


def checked_rows(folder, name, content, text="<name>"):
    folder.write("features/a.feature", FEATURE.replace("<name>", text))
    folder.write(f"data/{name}", content)
    project = Project.open(folder.root)
    require_values(project, selection := select(project, [], None))
    return [project.values(selection[1].scenario, row).resolve(text, 0) for row in selection[1].rows]


def test_a_column_is_matched_in_any_case_and_markup_stays_text(folder):
    assert checked_rows(folder, "people.csv", "Name\nSmith, Ann\n") == ["Smith, Ann"]
    markup = r"<b><name> <br/> <order>1</order> <ann@example.test> \<none>"
    assert checked_rows(folder, "people.csv", "NAME,age\nBo,4\n", markup) == [
        "<b>Bo <br/> <order>1</order> <ann@example.test> <none>"
    ]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("people.json", [{"name": "Ann"}, {"age": 4}], 'Example 2 has no column "name"'),
        ("people.csv", "Name,NAME\nAnn,Bo\n", 'Example 1 has no column "name"'),
        ("people.csv", "who,age\nAnn,4\n", "it has who, age"),
        ("people.csv", "name,age\nAnn,4\nBo,5\nTotal,9\n", 'people.csv:4: This row, "Total", sums up'),
        ("people.csv", "name,weight\n,kg\nAnn,61\n", "people.csv:2: This row only names units"),
        ("people.csv", "name\n" + "a\n" * 100_100 + '"never read', "more than 100,000 rows"),
    ],
    ids=["missing key", "two fit", "no column", "totals", "units", "too many"],
)
def test_a_row_that_cannot_fill_its_steps_stops_the_run(folder, name, content, said):
    with pytest.raises(SaffronError, match=said):
        checked_rows(folder, name, content)


def test_rows_that_only_resemble_totals_or_units_are_examples(folder):
    assert checked_rows(folder, "people.CSV", "name,age\n,abc\nAnn,4\nTotal,7\n") == ["", "Ann", "Total"]


def test_an_environment_that_nothing_uses_is_an_error(folder):
    with pytest.raises(SaffronError, match='there is no environment "stgae"'):
        Project.open(folder.root, {"env": "stgae"})


@pytest.mark.parametrize(("ci", "reuse", "is_used"), [("", None, True), ("true", None, False), ("true", True, True)])
async def test_in_ci_a_server_that_already_answers_is_not_taken_for_the_app(
    folder, site, monkeypatch, ci, reuse, is_used
):
    monkeypatch.setenv("CI", ci)
    folder.configure(baseURL=site.url, webServer={"command": "exit 1", "reuseExisting": reuse})
    with contextlib.nullcontext() if is_used else pytest.raises(SaffronError, match="something already answers"):
        async with web_server(Project.open(folder.root)):
            assert site.asked


def test_at_a_monorepos_root_the_commands_fail_and_name_the_projects(tmp_path):
    root = ProjectFolder(tmp_path)
    (tmp_path / "saffron.config.json").unlink()
    ProjectFolder(tmp_path / "apps/shop").write("features/a.feature", FEATURE)
    checked, ran = root.saffron("check"), root.saffron("run")
    assert (checked.code, ran.code, root.saffron("prune", "--check").code) == (1, 2, 1)
    assert all("Run Saffron inside a project: apps/shop." in each.output for each in (checked, ran))


def test_a_null_behind_a_cell_is_never_typed_as_the_word(folder):
    folder.write("features/a.feature", FEATURE)
    folder.write("data/people.json", [{"name": "{data:ann.middle}"}])
    folder.write("data/ann.json", {"middle": None})
    project = Project.open(folder.root)
    outline = project.scenarios()[1]
    fill = action_from_json({"action": "fill", "target": {"kind": "field", "name": "Name"}, "value": "<name>"})
    with pytest.raises(SaffronError, match="is null, but a text"):
        resolve_action(project.values(outline, outline.rows[0]), fill, 0)
