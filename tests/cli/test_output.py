import json

from tests.report.made import command


def test_json_holds_no_character_that_a_terminal_would_obey(folder):
    name = "Pay \x9b2J \u202e é"
    folder.write("features/a.feature", f"Feature: A\nScenario: {name}\n* x\n".encode())
    printed = command(folder, "status", "--json").stdout
    assert printed.isascii()
    assert json.loads(printed)["features"][0]["scenarios"][0]["name"] == name
