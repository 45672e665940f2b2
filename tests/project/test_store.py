import json
import subprocess
import sys

import pytest

from saffron.project.files import json_bytes, write_atomic
from saffron.project.store import Store, Unreadable, unknown_fields
from saffron_schema.report import ScenarioResult


def recording(action=None, **fields):
    actions = [{"action": "reload"}, action or {"action": "goBack"}]
    steps = [{"gherkin": "x", "keyword": "Given", "kind": "action", "actions": [each]} for each in actions]
    base = {"version": 1, "feature": "f", "scenario": "s", "recordedAt": "t", "recordedBy": "manual", "steps": steps}
    return base | fields


def read(folder, content):
    folder.write(".saffron/cache/f/s.json", content)
    return Store(folder.root).read_recording("f/s")


@pytest.mark.parametrize(
    ("content", "path", "words"),
    [
        (recording({"action": "teleport"}), "steps[1].actions[0].action", '"teleport"'),
        (recording({"url": "/"}), "steps[1].actions[0].action", "missing"),
        (recording({"action": "fill", "target": {"label": "A"}}), "steps[1].actions[0].value", "missing"),
        (recording({"action": "click", "target": {}}), "steps[1].actions[0].target", "needs one of"),
        (
            recording({"action": "click", "target": {"text": "a", "frame": [1]}}),
            "steps[1].actions[0].target.frame[0]",
            "text",
        ),
        (recording({"action": "wait", "ms": -1}), "steps[1].actions[0].ms", "-1"),
        (recording(steps="x"), "steps", "a list"),
        (recording(version=3, steps="new"), "version", "Update Saffron"),
        (recording(requires=["warp"]), "requires[0]", "Update Saffron"),
        ('{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> theirs\n}', None, "merge conflict"),
        (json.dumps(recording())[:-9], None, "not valid JSON"),
        ("", None, "empty"),
        ("[" * 100_000, None, "100 deep"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_first_fault_is_named_by_its_path(folder, content, path, words):
    with pytest.raises(Unreadable) as raised:
        read(folder, content)
    assert (raised.value.path, raised.value.json_path) == (".saffron/cache/f/s.json", path)
    assert words in raised.value.message


def test_unknown_fields_are_kept_with_a_warning(folder):
    written = recording(
        {"action": "click", "target": {"kind": "text", "within": {"kind": "row", "hastext": "b"}}}, z=1, version=2
    )
    kept = read(folder, written)
    assert kept.to_json() == written
    (warning,) = unknown_fields(kept)
    assert warning.startswith("steps[1].actions[0].target.within.hastext")
    assert 'Did you mean "hasText"?' in warning


def result(key, status, example=None):
    file = f".saffron/cache/{key}.json"
    return ScenarioResult(feature="f", scenario="s", name="s", line=1, cache_file=file, status=status, example=example)


def test_a_result_outlives_runs_of_other_scenarios_and_rows(folder):
    store = Store(folder.root)
    store.save_results([result("f/a", "red"), result("f/b", "red", 1), result("f/b", "red", 2)])
    store.save_results([result("g/a", "yellow"), result("f/b", "green", 2)])
    colours = {file: [each.status for each in kept] for file, kept in Store(folder.root).last_results().items()}
    assert colours == {
        ".saffron/cache/f/a.json": ["red"],
        ".saffron/cache/f/b.json": ["red", "green"],
        ".saffron/cache/g/a.json": ["yellow"],
    }


def test_git_sees_only_recordings_proposals_and_history(folder):
    Store(folder.root).save_results([result("f/a", "red")])
    shared = [".saffron/cache/f/a.json", ".saffron/history.jsonl", ".saffron/proposals/f/a.json"]
    for name in [*shared, ".saffron/reports/latest.json", ".saffron/artifacts/f/a/failure.png"]:
        folder.write(name, "x")
    subprocess.run(["git", "init", "-q"], cwd=folder.root, check=True)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", ".saffron"], cwd=folder.root)
    assert listed.decode().split() == shared


def test_the_lock_is_reentrant_and_keeps_other_processes_out(folder):
    probe = "import filelock, sys; filelock.FileLock(sys.argv[1]).acquire(timeout=0)"
    command = [sys.executable, "-c", probe, folder.root / ".saffron/local/write.lock"]
    with Store(folder.root).lock(), Store(folder.root).lock():
        assert b"Timeout" in subprocess.run(command, capture_output=True).stderr
    assert subprocess.run(command).returncode == 0


def test_a_project_that_cannot_be_written_can_still_be_locked(folder):
    folder.write(".saffron", "a file in the folder's place")
    with Store(folder.root).run_lock() as lock:
        assert lock.is_locked


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "a.json"
    write_atomic(path, json_bytes({"é": [1]}))

    def full(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomic(path, b"new")
    assert path.read_bytes() == '{\n  "é": [\n    1\n  ]\n}\n'.encode()
    assert list(tmp_path.iterdir()) == [path]
