import pytest

from saffron.project.project import Project
from saffron.record.seeding import Library, kept_steps
from saffron_schema.migrate import read_recording
from tests.harness.pages import recording_of
from tests.replay.shorthand import button, click, fill, see


def seeds(folder, recorded, wanted, *, place="cache"):
    """The seeds for the step `wanted`, in a project where each of `recorded` is a step and its actions."""
    scenarios = "".join(
        f"Scenario: S{n}\n  {step}\n" for n, step in enumerate([*(step for step, _ in recorded), wanted])
    )
    folder.write("features/a.feature", f"Feature: A\n{scenarios}")
    project = Project.open(folder.root)
    *sources, new = project.scenarios()
    for scenario, (_, actions) in zip(sources, recorded, strict=True):
        folder.write(f".saffron/{place}/{scenario.key}.json", recording_of(scenario, actions))
    found = Library(project).seeds(new, 0, project.values(new))
    return [[action.to_json() for action in seed.actions] for seed in found]


def selector(text):
    return click({"fallbackSelectors": [text]})


@pytest.mark.parametrize(
    ("actions", "seeded"),
    [
        ([fill("Boat", "Heron"), click("Hire")], [fill("Boat", 'Sea "Otter"'), click("Hire")]),
        ([click(button("Heron", fallbackSelectors=["#first"]))], [click('Sea "Otter"')]),
        ([selector('role=link[name="Heron"]')], [selector('role=link[name="Sea \\"Otter\\""]')]),
        ([fill("Boat", "Heron"), click("Hire Heron")], None),
        ([click(button("Heron", fallbackSelectors=["#boat-heron"]))], None),
        ([click("First boat")], None),
        ([fill("Boat", "Heron"), fill("Code", "{env:NOT_NAMED}")], None),
    ],
)
def test_other_quoted_values_are_put_in_unless_the_old_one_survives(folder, actions, seeded):
    assert seeds(folder, [('When I hire "Heron"', actions)], "When I hire 'Sea \"Otter\"'") == (
        [seeded] if seeded else []
    )


def test_never_from_a_proposal(folder):
    assert seeds(folder, [("When I pay", [click("Pay")])], "When I pay", place="proposals") == []


def test_never_from_another_persons_session(folder):
    recorded = [('When As "staff" I pay', [click("Pay")])]
    assert seeds(folder, recorded, 'When As "buyer" I pay') == []
    assert seeds(folder, recorded, 'When As "staff" I pay') == [[click("Pay")]]


def test_divergent_actions_are_all_offered_but_divergent_checks_are_not(folder):
    assert seeds(folder, [("When I pay", [click("Pay")]), ("When I pay", [click("Buy")])], "When I pay") == [
        [click("Pay")],
        [click("Buy")],
    ]
    assert seeds(folder, [("Then it worked", [see("Paid")]), ("Then it worked", [see("Sent")])], "Then it worked") == []


def test_a_check_is_kept_when_it_moves_and_its_neighbours_change(folder):
    folder.write("features/a.feature", "Feature: A\nScenario: S\nWhen I open\nThen it is open\nWhen I pay\nAnd I leave")
    (before,) = Project.open(folder.root).scenarios()
    stale = read_recording(recording_of(before, click("Open"), see("Open"), click("Pay"), click("Leave")))
    folder.write("features/a.feature", "Feature: A\nScenario: S\nWhen I enter\nAnd I pay\nAnd I leave\nThen it is open")
    project = Project.open(folder.root)
    (after,) = project.scenarios()
    kept = kept_steps(after, stale, project.values(after))
    assert {index: seed.actions[0].to_json() for index, seed in kept.items()} == {
        1: click("Pay"),
        2: click("Leave"),
        3: see("Open"),
    }
