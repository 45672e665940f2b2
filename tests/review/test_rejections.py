"""A rejected heal is known again, however a release worded the rest of its step."""

from saffron.project.project import Project
from saffron.review import rejections
from saffron_schema.migrate import read_recording

ROW = {"role": "row", "name": "Bob"}
CELL = {"fallbackSelectors": ["xpath=*[2]"], "within": ROW}


def clicking(name):
    click = {"action": "click", "target": {"role": "button", "name": name, "within": CELL}}
    step = {"gherkin": 'I click "Edit"', "keyword": "When", "kind": "action", "actions": [click]}
    about = {"feature": "features/a.feature", "scenario": "A", "recordedAt": "2026-01-01T00:00:00Z"}
    return read_recording({"version": 1, **about, "recordedBy": "builtin", "steps": [step]})


def test_a_rejection_in_the_words_of_an_earlier_release_still_holds(folder):
    folder.write("features/a.feature", b'Feature: F\nScenario: A\nWhen I click "Edit"')
    project = Project.open(folder.root)
    (scenario,) = project.scenarios()
    scope = 'in column 2 of row "Bob"'
    stored = {"sha256:0": f'click button "Edit" {scope} -> click button "Change" {scope}'}
    folder.write(f".saffron/rejected/{scenario.key}.json", stored)

    def notes(name):
        return [note.kind for note in rejections.notes(project, scenario, clicking("Edit"), clicking(name))]

    assert (notes("Change"), notes("Modify")) == (["rejected before"], [])
