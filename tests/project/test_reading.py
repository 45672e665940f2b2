"""Config, .env, data and feature files, as people and their programs save them."""

import codecs

import pytest

from saffron.errors import SaffronError
from saffron.project.files import read_text
from saffron.project.project import Project

FEATURE = 'Feature: Café\n  Scenario: Pay\n    Given I see "é {env:PIN}"\n'
ROWS = [{"name": "Zoë", "price": "1,50"}, {"name": 'A "B"', "price": "2"}]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_any_unicode_encoding_reads_the_same_and_is_written_back(folder, encoding, newline):
    path = folder.write("features/a.feature", FEATURE.replace("\n", newline).encode(encoding))
    assert Project.open(folder.root).scenarios()[0].steps[0].text == 'I see "é {env:PIN}"'
    source = read_text(path)
    edited = FEATURE.replace("Pay", "Buy")
    assert source.encode(edited) == edited.replace("\n", newline).encode(encoding)


def test_a_code_page_is_not_guessed(folder):
    folder.write("features/a.feature", ("\n" + FEATURE).encode("cp1252"))
    error = Project.open(folder.root).features()[0].error
    assert str(error) == "features/a.feature:2: The file is not UTF-8 (byte 0xE9). Save it as UTF-8."


def test_the_root_is_found_from_a_subfolder_and_nested_projects_keep_to_themselves(folder):
    for name in ("a/x.feature", "a/._x.feature", "inner/features/y.feature", "node_modules/z.feature"):
        folder.write(f"features/{name}", FEATURE)
    folder.write("features/inner/saffron.config.json", {})
    assert Project.open(folder.root / "features/a").index.paths() == ["features/a/x.feature"]
    assert Project.open(folder.root / "features/inner/features").index.paths() == ["features/y.feature"]


def test_an_unknown_key_suggests_the_nearest(folder):
    folder.configure(**{"$schema": "x", "baseUrl": "http://a", "webServer": {"command": "x", "timeoutMS": 1}})
    assert Project.open(folder.root).warnings == [
        'saffron.config.json: unknown key "baseUrl". Did you mean "baseURL"?',
        'saffron.config.json: unknown key "webServer.timeoutMS". Did you mean "timeoutMs"?',
    ]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"retries": "2"}, 'retries: expected a whole number, but it is "2"'),
        ({"workers": "many"}, 'workers: expected a whole number or "auto"'),
        ({"baseURL": "localhost:3000"}, "baseURL: expected a URL that starts with http://"),
        ({"viewport": {"width": 1}}, "viewport.height: this field is missing"),
        ({"setup": ["a", 3]}, "setup[1]: expected text"),
        ({"timezone": "Europe/Berln"}, 'timezone: there is no time zone "Europe/Berln". Did you mean "Europe/Berlin"'),
        ({"timezone": "../x"}, "timezone: there is no time zone"),
        ({"dateLocale": "xx-YY"}, "dateLocale: there is no locale"),
        ('{\n"retries": 1,\n}', "saffron.config.json:3: The file is not valid JSON: remove the comma"),
        ("```json\n{}\n```", "remove the ``` lines"),
        ("{ // mine\n}", "JSON has no comments"),
        ('{"retries": 1, "retries": 2}', '"retries" stands twice'),
        ("[]", "expected an object"),
    ],
)
def test_a_wrong_value_names_its_key(folder, config, message):
    folder.write("saffron.config.json", config)
    with pytest.raises(SaffronError) as raised:
        Project.open(folder.root)
    assert message in raised.value.message


def test_overrides_win_and_are_checked(folder):
    folder.configure(baseURL="http://a", retries=3)
    config = Project.open(folder.root, {"baseURL": "http://b", "retries": None}).config
    assert (config.base_url, config.retries) == ("http://b", 3)
    with pytest.raises(SaffronError, match="on the command line: baseURL"):
        Project.open(folder.root, {"baseURL": "b"})


def test_env_file_fills_gaps_and_its_values_are_masked(folder, monkeypatch):
    lines = 'export PIN="12 ${x}#4"\r\nREAL=file\r\n\r\nhunter2 oops\r\nKEY = abcdef # note\r\nUNUSED=other\r\n'
    folder.write(".env", lines.encode("utf-16"))
    folder.write("features/a.feature", FEATURE)
    folder.write("data/a.json", {"key": "{env:KEY}"})
    monkeypatch.setenv("REAL", "real")
    project = Project.open(folder.root)
    assert project.env["REAL"] == "real"
    assert project.masker().mask("12 ${x}#4 abcdef other") == "{env:PIN} {env:KEY} other"
    (warning,) = project.warnings
    assert warning.startswith(".env:4:")
    assert "hunter2" not in warning


@pytest.mark.parametrize(
    "content",
    [
        'name,price\nZoë,"1,50"\n"A ""B""",2'.encode(),
        codecs.BOM_UTF8 + 'name;price\r\nZoë;1,50\r\n"A ""B""";2\r\n;\r\n\r\n'.encode(),
        'name\tprice\r\nZoë\t1,50\r\n"A ""B"""\t2\r\n'.encode("utf-16"),
        'sep=;\nname;price;;\nZoë;1,50;;\n"A ""B""";2;;\n'.encode(),
        'Prices, 2026;\n\n name ; price\n Zoë ; 1,50\n\n "A ""B"""; 2\n'.encode(),
    ],
)
def test_csv_as_spreadsheets_save_it(folder, content):
    folder.write("data/prices.csv", content)
    assert Project.open(folder.root).data.rows("prices") == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,2\n1,2,3\n", "data/x.csv:3: The header on line 1 has 2 cells; this row has 3"),
        ("name\nSmith, Ann\nLee, Bo\n", "in double quotes"),
        ("Unit price\n1,50\n2,75\n", 'x.csv:2: "Unit price" may be a title, or the header of one column'),
        ("Full name\nSmith, John\nLee, Bo\n", "may be a title"),
        ("Send to\na@x.test;b@x.test\nc@x.test;d@x.test\n", "may be a title"),
        ("", "The file is empty"),
        (b"\xef\xbb\xbf\r\n,,\r\n", "The file is empty"),
        ("a,b\n1\n", "data/x.csv:2"),
        ('a,b\n1,"2\n3,4\n', "data/x.csv:2: A quoted cell is not closed"),
        ("a,a\n1,2\n", 'Two columns are named "a"'),
        (b"PK\x03\x04...", "Office document"),
    ],
)
def test_a_csv_that_is_not_a_table_is_refused(folder, content, message):
    folder.write("data/x.csv", content)
    with pytest.raises(SaffronError, match=message):
        Project.open(folder.root).data.rows("x")


def test_one_column_keeps_its_commas(folder):
    folder.write("data/x.csv", 'name\n"Smith, Ann"\nLee; Bo\n')
    assert Project.open(folder.root).data.rows("x") == [{"name": "Smith, Ann"}, {"name": "Lee; Bo"}]


@pytest.mark.parametrize(
    ("content", "column", "cells"),
    [
        ("Unit price\n1,50\n2,75\n", "Unit price", ["1,50", "2,75"]),
        ('Full name\r\nSmith,John\r\n"Lee, Bo"\r\nCher\r\n', "Full name", ["Smith,John", "Lee, Bo", "Cher"]),
        ("Prices, 2026\n\nUnit price\n1,50\n", "Unit price", ["1,50"]),
        ("Staff list\nname, 2026\nAnn, 3\n", "name", ["Ann"]),
        ("Role\n\nname,Role\nAnn,admin\n", "Role", ["admin"]),
    ],
)
def test_an_outlines_columns_tell_a_header_from_a_title(folder, content, column, cells):
    folder.write("data/x.csv", content)
    steps = f'When I type "<{column}>"'
    folder.write("features/a.feature", f"Feature: F\nScenario Outline: O\n{steps}\nExamples: {{data:x}}")
    (outline,) = Project.open(folder.root).scenarios()
    assert [row.values[column] for row in outline.rows] == cells


def test_a_number_is_spelled_as_its_file_has_it_and_stays_a_number(folder):
    folder.write("data/x.json", '{"lamp": 19.90, "rows": [{"price": 5.00}, {"price": 0.00000010}, {"price": 1.5}]}')
    steps = 'When I pay "{data:x.lamp}" and "<price>"'
    folder.write("features/a.feature", f"Feature: F\nScenario Outline: O\n{steps}\nExamples: {{data:x.rows}}")
    folder.write("saffron.config.json", '{"actionTimeoutMs": 4000.0, "viewport": {"width": 8e2, "height": 600}}')
    project = Project.open(folder.root)
    (outline,) = project.scenarios()
    values = project.values(outline)
    assert [row.values["price"] for row in outline.rows] == ["5.00", "0.00000010", "1.5"]
    assert values.resolve("{data:x.lamp} EUR", 0) == "19.90 EUR"
    assert (values.resolve_json(["{data:x.lamp}"], 0), values.data_used()) == ([19.9], {"x.lamp": "19.90"})
    assert (repr(project.config.action_timeout_ms), project.config.viewport.width) == ("4000", 800)


def test_an_overlay_changes_only_the_keys_that_it_has(folder):
    folder.write("data/cards.json", {"valid": {"number": "1", "cvc": "2"}, "all": [1, 2], "a.b": 3})
    folder.write("data/cards.stage.json", {"valid": {"number": "9"}, "all": [7]})
    data = Project.open(folder.root, {"env": "stage"}).data
    assert data.lookup("cards.valid") == {"number": "9", "cvc": "2"}
    assert (data.lookup("cards.all"), data.lookup("cards.all.0"), data.lookup("cards.a.b")) == ([7], 7, 3)
    assert Project.open(folder.root).data.lookup("cards.valid.number") == "1"


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("card.valid", 'no data file data/card.json or data/card.csv. Did you mean "cards"'),
        ("cards.vaild", 'data/cards.json has no key "vaild". Did you mean "valid"'),
        ("../saffron.config", "no data file"),
        ("deep", "nested more than 100 deep"),
        ("huge", "20 MB limit"),
    ],
)
def test_missing_data_is_named(folder, reference, message):
    folder.write("data/cards.json", {"valid": "1"})
    folder.write("data/deep.json", "[" * 101 + "]" * 101)
    with folder.write("data/huge.json", "").open("wb") as file:
        file.truncate(21 * 2**20)
    with pytest.raises(SaffronError, match=message):
        Project.open(folder.root).data.lookup(reference)


def test_a_variable_that_a_column_or_a_parameter_names_is_masked(folder):
    folder.write(".env", "ANN_PW=first-secret\nBO_PW=second-secret\n")
    folder.write("features/sets.saffron", 'StepSet: I am "<who>"\n  Given I type "{env:<who>_PW}"\n')
    outline = ' Scenario Outline: O\n  Given I am "<u>"\n  Examples:\n   | u |\n   | BO |\n'
    folder.write("features/a.feature", f'Feature: F\n Scenario: S\n  Given I am "ANN"\n{outline}')
    assert Project.open(folder.root).masker().mask("first-secret second-secret") == "{env:ANN_PW} {env:BO_PW}"
