import json
import shutil

import pytest

from tests.demo.toured import toured
from tests.harness.project import ProjectFolder


@pytest.mark.slow
def test_the_demo_gives_every_stage_and_leaves_a_project_that_runs(tmp_path_factory, tmp_path):
    printed, left = toured(tmp_path_factory)
    for shown in (
        "[1/8] Record",
        "this scenario stays green",
        '"Sign in"',
        "$40.50",
        "$45.00",
        "Every stage gave what it should",
    ):
        assert shown in printed
    assert printed.index("1 green in") < printed.index("The whole suite")
    root = shutil.copytree(left, tmp_path / "my demo")
    recordings = [path.read_text(encoding="utf-8") for path in root.glob(".saffron/cache/*/*.json")]
    assert len(recordings) >= 20
    assert {json.loads(recording)["recordedBy"] for recording in recordings} == {"builtin"}
    for token in (
        "<email>",
        "<table:",
        "<table:1:",
        "<docstring>",
        "{env:",
        "{data:",
        "{date+",
        "{unique:",
        "{captured:",
    ):
        assert any(token in json.dumps(step["actions"]) for each in recordings for step in json.loads(each)["steps"])
    assert not [
        path for path in root.glob(".saffron/**/*.*") if path.is_file() and b"high-tide-42" in path.read_bytes()
    ]

    # The demo's app has stopped, so this needs webServer.
    settings = json.loads((root / "saffron.config.json").read_text(encoding="utf-8"))
    project = ProjectFolder(root)
    project.configure(**settings)
    assert project.saffron("run", "--strict", "features/account.saffron").code == 0
    assert project.files(".saffron/proposals/*/*") == []


def test_a_folder_with_files_in_it_is_refused(folder):
    folder.write("mine/notes.txt", "keep me")
    outcome = folder.saffron("demo", "mine")
    assert (outcome.code, folder.files("mine/**/*")) == (2, ["mine/notes.txt"])
    assert "mine is not empty" in outcome.stderr


def test_without_a_browser_nothing_is_written(folder):
    outcome = folder.saffron("demo", "new", env={"SAFFRON_BROWSER_PATH": "no-such-browser"})
    assert (outcome.code, (folder.root / "new").exists()) == (2, False)
    assert "no-such-browser" in outcome.stderr
