"""Our reading of plain Gherkin, against the format's own test files."""

import json
from pathlib import Path

import pytest

from saffron.language.parser import parse
from saffron.language.scenarios import expand
from saffron.language.step_sets import StepSets

TESTDATA = Path(__file__).parents[3] / "shared" / "gherkin-testdata"
pytestmark = pytest.mark.skipif(not TESTDATA.is_dir(), reason="the Gherkin test files are not beside this checkout")


def files(folder):
    return pytest.mark.parametrize("path", sorted(TESTDATA.glob(f"{folder}/*.feature")), ids=lambda path: path.name)


def read(path):
    return expand(parse(path.name, path.read_bytes().decode()), "slug", StepSets([]), rows_from_data)


def rows_from_data(reference, columns):
    raise AssertionError(f"plain Gherkin asked for {reference}")


def expected(path, suffix):
    return [json.loads(line) for line in Path(f"{path}.{suffix}.ndjson").read_bytes().splitlines()]


def filled(text, row):
    for column, value in row.values.items() if row and text else ():
        text = text.replace(f"<{column}>", value)
    return text


def ours(scenario, row):
    steps = [
        (
            filled(step.text, row),
            step.kind,
            step.table and [[filled(cell, row) for cell in cells] for cells in step.table],
            filled(step.doc_string, row),
        )
        for step in scenario.steps
    ]
    return filled(scenario.name, row), (row or scenario).line, [*scenario.tags, *(row.tags if row else ())], steps


def theirs(pickle):
    steps, kind = [], "action"
    for step in pickle["steps"]:
        argument = step.get("argument", {})
        kind = {"Outcome": "assertion", "Unknown": kind}.get(step["type"], "action")
        rows = argument.get("dataTable", {}).get("rows")
        table = rows and [[cell["value"] for cell in row["cells"]] for row in rows]
        steps.append((step["text"], kind, table, argument.get("docString", {}).get("content")))
    return pickle["name"], pickle["location"]["line"], [tag["name"] for tag in pickle["tags"]], steps


@files("good")
def test_scenarios_equal_the_pickles(path):
    feature = read(path)
    assert feature.error is None
    assert not [problem for problem in feature.problems if problem.code == "not-a-step"]
    found = [ours(each, row) for each in feature.scenarios for row in (each.rows if each.outline else [None])]
    assert found == [theirs(entry["pickle"]) for entry in expected(path, "pickles")]


@files("bad")
def test_a_bad_file_gives_located_errors_in_plain_words(path):
    document = parse(path.name, path.read_bytes().decode())
    first = expected(path, "errors")[0]["parseError"]
    line = document.errors[0].location.line
    if "end of file" in first["message"]:  # we point at what was left open
        assert document.lines[line - 1].strip().startswith(("@", '"""', "```"))
    else:
        assert line == first["source"]["location"]["line"]
    assert not any(jargon in error.message for error in document.errors for jargon in ("#EOF", "#TagLine", "#Other"))
    assert read(path).error == document.errors[0]
