import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from saffron.project.files import json_bytes
from saffron_schema.catalog import FORMATS, json_schema
from tests.harness.stored import commit, fail, note, propose

SCHEMAS = Path(__file__).parents[2] / "schema" / "json"


def validator(name):
    return jsonschema.Draft202012Validator(json.loads((SCHEMAS / f"{name}.schema.json").read_bytes()))


@pytest.mark.parametrize("name", FORMATS)
def test_the_committed_schema_is_the_models(name):
    committed = (SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8")
    assert committed == json_bytes(json_schema(name)).decode(), "run `make schemas`"
    assert json.loads(committed)["$id"] == f"urn:saffron:schema:{name.removesuffix('-v1')}:{FORMATS[name].version}"


def test_no_schema_is_left_over():
    assert {path.name for path in SCHEMAS.glob("*.json")} == {f"{name}.schema.json" for name in FORMATS}


def test_the_command_prints_the_committed_file(folder):
    assert folder.saffron("schema", "recording").stdout == (SCHEMAS / "recording.schema.json").read_text("utf-8")


def test_stored_files_validate_and_a_wrong_action_does_not(folder):
    folder.write("features/a.feature", 'Feature: A\n Scenario: S\n  When I click "Go"\n  Then I see "Done"\n')
    recording = commit(folder, "S").read_text()
    fail(folder, "S", 0, "gone")
    validator("recording").validate(json.loads(recording))
    validator("proposal").validate(json.loads(propose(folder, "S", notes=[note("broad check", 1)]).read_bytes()))
    validator("results").validate(folder.read(".saffron/local/results/a-feature.json"))
    assert not validator("recording").is_valid(json.loads(recording.replace('"click"', '"teleport"')))
    assert not validator("config").is_valid({"retries": "many"})


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "saffron", "--help"]
    imported = {
        line.rpartition("|")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.split("\n")
    }
    assert "click" in imported
    assert not imported & {"playwright", "pygls", "mcp", "anthropic", "pydantic"}
