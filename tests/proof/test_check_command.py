"""`saffron check --recordings`."""

from tests.harness.runs import commit
from tests.proof.cases import button, css, do

FEATURE = """
    Feature: Booking
      Background:
        Given I start
      Scenario: Pick a day
        When I pick 4 days from today
      Scenario: Save
        When I click "Save"
      Scenario: Store
        When I press "Save"
    """
START, SAVE = do("click", css("#ember412")), do("click", button("Save"))


def test_committed_recordings_are_read_only_when_asked_and_without_playwright(folder):
    folder.write("features/booking.feature", FEATURE)
    day = do("click", button("{date+4:MMMM D}, 2019"))
    commit(folder, "Pick a day", START, day, recordedAt="2019-03-10T12:00:00.000Z")
    commit(folder, "Save", START, SAVE)
    commit(folder, "Store", START, SAVE)
    assert folder.saffron("check", "--json").json["diagnostics"] == []

    outcome = folder.saffron("check", "--recordings", "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    found = [(each["line"], each["code"], each["message"].split(":")[0]) for each in outcome.json["diagnostics"]]
    assert found == [
        (3, "held", "volatile locator"),
        (5, "held", "date not following the clock"),
        (9, "advice", "duplicate wording"),
    ]
    assert outcome.code == 0
    assert "saffron.proof.static_checks" in outcome.stderr
    assert "playwright" not in outcome.stderr


def test_a_recording_that_cannot_be_right_is_an_error(folder):
    folder.write("features/a.feature", 'Feature: A\nScenario: Name\nWhen I enter "Ada" as "Name"')
    commit(folder, "Name", do("fill", {"label": "Name"}, value=""))
    outcome = folder.saffron("check", "--recordings")
    assert outcome.code == 1
    assert (
        'features/a.feature:3:1: error [invalid] The recording cannot be right: the step passes "Ada"' in outcome.stdout
    )
