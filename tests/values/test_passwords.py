from saffron.project.project import Project
from saffron.values.passwords import storable_data
from saffron.values.secrets import Masker


def test_a_recording_notes_ordinary_data_and_no_secret(folder):
    secret = {"pin": 12, "word": "opensesame", "link": "/in?k=Zq7xKv9Wd", "reminder": "It is opensesame"}
    ordinary = {"name": "Ada", "seats": 2, "password": "{env:WORD}"}
    named = " ".join(f"{{data:user.{key}}}" for key in secret | ordinary if key != "word")
    folder.configure()
    folder.write(".env", "WORD=another-one")
    folder.write("data/user.json", secret | ordinary)
    outline = f"Scenario Outline: A\nWhen I enter <password> {named}\nExamples:\n|password|\n|{{data:user.word}}|"
    folder.write("features/a.feature", f"Feature: A\n{outline}\n")
    project = Project.open(folder.root)
    (scenario,) = project.scenarios()
    stored = storable_data(project.values(scenario, scenario.rows[0]), Masker({"KEY": "Zq7xKv9Wd"}))
    assert stored == [{f"user.{key}": value for key, value in ordinary.items()}]
