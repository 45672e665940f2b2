import json
import re
from pathlib import Path

from saffron.project.project import Project
from saffron.status.diagnostics import diagnose_project
from saffron_schema.catalog import FORMATS
from saffron_schema.config import Config

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_examples_make_a_project_without_problems(folder):
    for number, example in enumerate(
        re.findall(r"```gherkin\n(.*?)```", page("reference/feature-files.md"), re.DOTALL)
    ):
        folder.write(f"features/{number}.saffron", example)
    folder.write("data/staff.csv", "user,menu\nbo,Orders\n")
    folder.configure(**json.loads(re.findall(r"```json\n(.*?)```", page("configuration.md"), re.DOTALL)[0]))
    project = Project.open(folder.root)
    assert (diagnose_project(project), len(project.scenarios())) == ([], 3)


def test_every_setting_and_format_is_documented():
    keys = [field.alias for field in Config.model_fields.values()]
    assert [key for key in keys if f"`{key}`" not in page("configuration.md")] == []
    assert [name for name in FORMATS if f"`{name}`" not in page("formats.md")] == []
