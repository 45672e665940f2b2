import pytest
from hypothesis import given
from hypothesis import strategies as st

from saffron.language.parser import parse
from saffron.language.scenarios import expand
from saffron.language.step_sets import StepSets
from saffron.project.project import Project

SETS = """
    StepSet: I sign in as "<user>"
      When I fill in "User" with "<user>"
        | note | for <user> |
      Then I should see "Hello <user>"

    StepSet: I sign in as "root"
      When I use the master key
"""


@pytest.fixture
def read(folder):
    def read(text, name="a.saffron"):
        folder.write(f"features/{name}", text)
        return Project.open(folder.root).feature(f"features/{name}")

    return read


def found(feature):
    return [(problem.code, problem.severity, problem.location.line) for problem in feature.problems]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Then: it works", "Then "),
        ('given I open "/"', "Given "),
        ("Gvien x", "Given "),
        ("WHEN I pay", "When "),
        ("Wehn I pay", "When "),
        ("Adn I pay", "And "),
        ("GivenI pay", "Given "),
        ("Given\u00a0I pay", "Given "),
        ("Given\tI pay", "Given "),
        ("Given, I pay", "Given "),
        ("- Given I pay", "Given "),
        ("1. When I pay", "When "),
        ("Given", "Given "),
        ("Stepset Sign in", "StepSet "),
    ],
)
def test_a_mistyped_first_step_keeps_its_scenario_from_running(read, line, meant):
    feature = read(f"Feature: F\n  Scenario: S\n    {line}\n    Then I see it\n  Scenario: T\n    Given x\n")
    broken, sound = feature.scenarios
    assert found(feature) == [("not-a-step", "error", 3)]
    assert broken.problems[0].replacement == meant
    assert (sound.problems, feature.error) == ((), None)


def test_prose_is_description(read):
    feature = read("""
        Feature: F
          When stock runs out we lose sales.
          Rule of thumb: keep it short.

          Scenario: S
            The buyer has an account,
            and signs in
            when the shop opens.
            They pay by card. Any card will do.
            1) given that stock is low,
            2) when the user pays.
            - and nothing else
            Given x
    """)
    assert feature.problems == ()


def test_a_mistyped_background_step_stops_every_scenario_under_it(read):
    feature = read("Feature: F\n Background:\n  given x\n Scenario: S\n  Given y\n")
    assert [problem.code for problem in feature.scenarios[0].problems] == ["not-a-step"]


@pytest.mark.parametrize("header", ["Scenaro: S", "scenario: S", "Scenario S", "Backgound:", "Scenario outline: S"])
def test_a_mistyped_first_header_does_not_swallow_its_steps(read, header):
    feature = read(f"Feature: F\n  {header}\n    Given x\n  Scenario: T\n    Given y\n", "a.feature")
    assert feature.error.location.line == 2
    assert feature.error.replacement in ("Scenario: ", "Background: ", "Scenario Outline: ")


def test_no_steps_is_an_error_and_no_rows_a_warning(read):
    feature = read("Feature: F\n Scenario: Empty\n Scenario Outline: O\n  Given <a>\n  Examples:\n   | a |\n")
    assert found(feature) == [("syntax", "error", 2), ("syntax", "warning", 5)]
    assert [bool(scenario.problems) for scenario in feature.scenarios] == [True, False]


def test_the_rest_of_a_broken_file_is_still_read(read):
    feature = read("Feature: F\n Scenario: A\n  Given x\n  Wehn y\n Scenario: B\n  Given z\n")
    assert str(feature.error) == 'features/a.saffron:4: "Wehn" is not a keyword. Did you mean "When"?'
    assert [bool(scenario.problems) for scenario in feature.scenarios] == [True, False]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("StepSet: S\n Given a\nFeature: F\n", "Move the StepSets below it"),
        ("Feature: F\n Scenario: A\n  Given a\nFeature: G\n", "holds one Feature"),
        ("Feature: F\n Scenario: A\n  Given a\n  \x1b[1mWhen\x1b[0m b\n", "invisible character, U+001B"),
    ],
)
def test_a_line_that_looks_right_is_told_what_is_wrong(read, text, says):
    assert says in read(text).error.message


def test_kind_follows_the_dialect(read):
    text = "# language: fr\nFonctionnalité: F\n Scénario: S\n  Quand a\n  * b\n  Alors c\n  Et d\n  * e\n"
    assert [step.kind for step in read(text).scenarios[0].steps] == ["action"] * 2 + ["assertion"] * 3


def test_a_missing_language_header_is_suggested(read):
    assert "# language: de" in read("Funktionalität: F\n Szenario: S\n  Wenn a\n").error.message


def test_a_step_calls_a_set_from_a_feature_file(folder, read):
    folder.write("features/shared/sets.saffron", SETS)
    text = """
        Feature: F
          Scenario: S
            Given As "buyer" I sign in as 'A "B"'
            And I pay
            And I sign in as "root"
    """
    fill, see, pay, key = read(text, "a.feature").scenarios[0].steps
    assert fill.text == 'I fill in "User" with \'A "B"\''
    assert fill.table == (("note", 'for A "B"'),)
    assert (fill.from_step_set, str(fill.location)) == ('I sign in as "<user>"', "features/shared/sets.saffron:2")
    assert str(fill.call) == "features/a.feature:3"
    assert [step.kind for step in (see, pay)] == ["assertion", "action"]
    assert {step.session for step in (fill, see, pay)} == {"buyer"}
    assert key.text == "I use the master key"


def test_a_set_may_stand_before_the_background_and_never_runs_alone(read):
    feature = read("""
        Feature: F
          StepSet: Open
            Given I open "/"
          Background:
            StepSet Open
          Scenario: S
            Then I see it
    """)
    (scenario,) = feature.scenarios
    assert [(step.text, step.background) for step in scenario.steps] == [('I open "/"', True), ("I see it", False)]
    assert feature.problems == ()


@pytest.mark.parametrize(
    ("other", "code", "words"),
    [
        ("StepSet: Sign on\n Given x\n", "unknown-step-set", 'Did you mean "Sign on"?'),
        ("StepSet: Sign in\n Given x\nStepSet: Sign in\n Given y\n", "duplicate-name", "features/b.saffron:3"),
        ("StepSet: Sign in\n gvien x\n Given y\n", "not-a-step", "features/b.saffron:2"),
    ],
)
def test_a_call_that_cannot_work_is_an_error_on_the_call(folder, read, other, code, words):
    folder.write("features/b.saffron", other)
    (problem,) = read("Feature: F\n Scenario: S\n  StepSet Sign in\n").scenarios[0].problems
    assert (problem.code, str(problem.location)) == (code, "features/a.saffron:3")
    assert words in problem.message


def test_the_stepset_keyword_is_refused_in_a_feature_file(read):
    feature = read("Feature: F\n Scenario: S\n  StepSet Sign in\n  Then x\n", "a.feature")
    assert "only in .saffron files" in feature.scenarios[0].problems[0].message


def test_rows_come_from_tables_and_data_files(folder, read):
    folder.write("data/roles.csv", "role,age\nadmin,3\n")
    folder.write("data/more.json", {"staff": [{"role": "clerk", "age": 4}]})
    feature = read("""
        Feature: F
          Scenario Outline: S
            Given I am <role>
            Examples: {data:roles}
            @late
            Examples: {data:more.staff}
            Examples:
              | role   | age |
              | a \\| b | 5   |
    """)
    assert [(row.number, dict(row.values), row.tags) for row in feature.scenarios[0].rows] == [
        (1, {"role": "admin", "age": "3"}, ()),
        (2, {"role": "clerk", "age": "4"}, ("@late",)),
        (3, {"role": "a | b", "age": "5"}, ()),
    ]


def test_limits_are_named(folder, read):
    folder.write("data/rows.csv", "a\n" + "1\n" * 100_001)
    outline = read("Feature: F\n Scenario Outline: S\n  Given <a>\n  Examples: {data:rows}\n").scenarios[0]
    assert "100,000" in outline.problems[0].message
    assert "5 MB limit" in read(b"#" * (5 * 2**20 + 1)).error.message


def test_namesakes_never_share_a_recording(folder, read):
    feature = read("Feature: F\n Scenario: Pay\n  Given x\n Scenario: pay!\n  Given y\n", "a b.feature")
    assert [scenario.key for scenario in feature.scenarios] == ["a-b-feature/pay", "a-b-feature/pay-2"]
    assert found(feature) == [("duplicate-name", "warning", 4)]
    clash = read("Feature: G\n", "a-b.feature").error
    assert "features/a-b.feature and features/a b.feature" in clash.message


FRAGMENTS = [
    *("Feature: F", "Rule: R", "Background:", "Scenario: S", "Scenario Outline: O", "Examples:", "StepSet: A"),
    *("StepSet:", "StepSet A", "StepSet ", "Given A", "Given ", "And x", "| a |", "| a | b |", "|", '"""', "```"),
    *("@t", "@a b", "@", "# c", "# language: fr", "# language: xx", "", "text", "Gvien", "<<<<<<< HEAD", "\u2028"),
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14), st.booleans())
def test_no_half_typed_file_raises(lines, with_header):
    document = parse("a.saffron", "\n".join(["Feature: F", "Scenario: S", "Given x"] * with_header + lines))
    feature = expand(document, "a", StepSets(document.blocks("set")), lambda reference, columns: [])
    assert all(1 <= problem.location.line <= len(document.lines) for problem in feature.problems)
    assert all(scenario.steps or scenario.problems for scenario in feature.scenarios)


def test_a_sound_step_with_no_header_above_it_is_not_called_mistyped():
    (error,) = parse("a.saffron", 'When I click "Pay"\n').errors
    assert error.message.startswith("A step belongs under a Scenario")
