import json

import pytest

from saffron.report import history
from saffron.report.saved import open_saved
from saffron.report.trends import trends
from saffron_schema.proposal import Usage
from saffron_schema.report import Shard
from tests.harness.project import ProjectFolder
from tests.report.made import PNG, command, finish, report, result

SHOT = ".saffron/artifacts/shop-feature/b/failure.png"


def shard(index, *results, count=3, suite="sha256:abc", **fields):
    return report(*results, shard=Shard(index=index, count=count, suite=suite), **{"minute": index, **fields})


def test_folders_bundles_and_files_from_three_machines_merge(folder, tmp_path):
    one, two, three = (ProjectFolder(tmp_path / name) for name in ("one", "two", "three"))
    finish(one, shard(1, result("C", line=9, usage=Usage(ai_calls=2, cost_usd=0.5)), duration_ms=9000))
    two.write(SHOT, PNG)
    finish(two, shard(2, result("B", "red", screenshot=SHOT, usage=Usage(ai_calls=1, cost_usd=0.25))))
    command(two, "export")
    finish(three, shard(3))

    paths = [three.root / ".saffron/reports/latest.json", one.root, two.root / "saffron-bundle-2-of-3.zip"]
    merged = command(folder, "report", "--merge", "--no-open", "--junit", "all.xml", *paths)
    assert (merged.exit_code, "1 red, 1 green" in merged.output) == (1, True)
    whole = folder.report
    assert {key: n for key, n in whole["totals"].items() if n} == {"scenarios": 2, "green": 1, "red": 1, "aiCalls": 3}
    assert [each["scenario"] for each in whole["scenarios"]] == ["B", "C"]
    assert (whole["durationMs"], whole["usage"]["costUsd"], whole["shard"]) == (9000, 0.75, None)
    assert 'id="picture-0">iVBOR' in folder.read(".saffron/reports/latest.html")
    assert 'tests="2" failures="1"' in folder.read("all.xml")


def test_shards_run_in_one_checkout_merge_with_no_paths_and_count_as_one_run(folder):
    finish(folder, shard(3, result("Of another split")))
    for index, name in enumerate("AB", 1):
        finish(folder, shard(index, result(name), count=2, minute=10 + index))
    for _ in range(2):
        assert command(folder, "report", "--merge", "--no-open").exit_code == 0
    assert folder.report["totals"]["green"] == 2
    later = report(result("A"), minute=20)
    runs = trends(later, history.recent(folder.root / ".saffron/history.jsonl"))["runs"]
    assert [run["totals"]["green"] for run in runs] == [1, 2, 1]


@pytest.mark.parametrize(
    ("third", "cause"),
    [
        (None, "shard 3/3 is missing"),
        (shard(3, count=4), "the number of shards is 3 in a.json, and 4 in c.json"),
        (shard(3, suite="sha256:other"), "the selection of scenarios"),
        (shard(3, commit="beef"), "the commit is none in a.json, and beef in c.json"),
        (shard(3, browser="firefox"), "the browser"),
        (shard(2, result("B", "red")), "Shard 2/3 was run twice"),
        (shard(3, result("A")), '"A" (shop-feature/a) is in two'),
        (shard(3, interrupted=True), "Shard 3/3 did not finish"),
        (shard(3, planned=5, errors=["setup failed"]), "has 0 of 5 scenarios.\nsetup failed"),
        (shard(4), "there is no shard 4/3"),
        (report(), "not of a shard"),
        (shard(3, result("C", "red")).replace(totals=report(result("C")).totals), "its totals are not"),
        (b'{"version": 2}', "Update Saffron"),
        (b'{"version": 1, "sta', "not valid JSON"),
    ],
)
def test_anything_but_one_whole_run_is_refused(folder, third, cause):
    folder.write("a.json", shard(1, result("A")).to_json())
    folder.write("b.json", shard(2, result("B")).to_json())
    if third:
        folder.write("c.json", third if isinstance(third, bytes) else third.to_json())
    refused = command(folder, "report", "--merge", *folder.files("?.json"))
    assert (refused.exit_code, cause in refused.output) == (2, True), refused.output
    assert folder.files(".saffron/reports/*") == []


def test_a_report_cannot_name_a_picture_outside_the_artifacts(folder):
    folder.write("private.png", PNG)
    name = ".saffron/artifacts/../../private.png"
    (folder.root / ".saffron/artifacts").mkdir(parents=True)
    path = folder.write(".saffron/reports/a.json", json.dumps(report(result("A", "red", screenshot=name)).to_json()))
    with open_saved(path) as saved:
        assert saved.pictures(name) is None
