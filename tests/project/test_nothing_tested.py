"""Testing nothing is not a pass."""

import pytest

from saffron.errors import SaffronError
from saffron.project.project import Project
from saffron.project.selection import select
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
async def test_an_outline_with_no_rows_is_a_warning_and_red_when_strict(host, folder, name, content):
    folder.write("features/a.feature", FEATURE)
    folder.write(f"data/{name}", content)
    project = Project.open(folder.root)
    assert [each.scenario.name for each in select(project, [], None)] == ["Plain"]
    assert project.warnings == ['features/a.feature:4: The Examples of "Rows" have no rows, so it tests nothing.']
    folder.configure(strict=True)
    (result,) = await run_in(host, folder, "features/a.feature:Rows")
    assert (result.status, "tests nothing" in result.error) == ("red", True)


def test_at_a_monorepos_root_the_commands_fail_and_name_the_projects(tmp_path):
    root = ProjectFolder(tmp_path)
    (tmp_path / "saffron.config.json").unlink()
    ProjectFolder(tmp_path / "apps/shop").write("features/a.feature", FEATURE)
    checked, ran = root.saffron("check"), root.saffron("run")
    assert (checked.code, ran.code, root.saffron("prune", "--check").code) == (1, 2, 1)
    assert all("Run Saffron inside a project: apps/shop." in each.output for each in (checked, ran))
