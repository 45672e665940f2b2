import pytest

from saffron.project.project import Project
from saffron.project.set_calls import scenarios_running


def scenario_calling(folder, sets, *steps):
    folder.write("features/b.saffron", sets)
    folder.write("features/a.saffron", "Feature: F\n Scenario: S\n" + "".join(f"  {step}\n" for step in steps))
    return Project.open(folder.root).feature("features/a.saffron").scenarios[0]


def test_a_set_calls_another_and_hands_on_its_values(folder):
    sets = """
        StepSet: I order as "<who>"
          Given I greet "<who>"
          When I pay
        StepSet: I greet "<name>"
          * I say "<name>"
        """
    scenario = scenario_calling(folder, sets, 'Given I order as "Ann"', "And I leave")
    taken = [(step.text, step.under_when) for step in scenario.steps]
    assert taken == [('I say "Ann"', False), ("I pay", True), ("I leave", False)]
    said = scenario.steps[0]
    places = [str(place) for place in (said.call, *said.inner_calls, said.location)]
    assert places == ["features/a.saffron:3", "features/b.saffron:2", "features/b.saffron:5"]
    assert [(each.name, at) for each, at in scenarios_running(Project.open(folder.root).index, said.location)] == [
        ("S", [0])
    ]


@pytest.mark.parametrize(
    ("sets", "says"),
    [
        ("StepSet: Go\n StepSet Other\nStepSet: Other\n Given Go\n", 'a cycle: "Go" -> "Other" -> "Go"'),
        ("StepSet: Go\n Given Go\n", 'a cycle: "Go" -> "Go"'),
        ("StepSet: Go\n Given Other\nStepSet: Other\n StepSet Othre\n", 'b.saffron:4: No StepSet is named "Othre"'),
        (
            "StepSet: Go\n * S0\n" + "".join(f"StepSet: S{n}\n * S{n + 1}\n * S{n + 1}\n" for n in range(40)),
            "over 10000 steps",
        ),
    ],
    ids=["two", "itself", "unknown", "doubling"],
)
def test_calls_that_cannot_work_are_one_error_on_the_scenarios_own_line(folder, sets, says):
    (problem,) = scenario_calling(folder, sets, "StepSet Go").problems
    assert str(problem.location) == "features/a.saffron:3"
    assert says in problem.message
