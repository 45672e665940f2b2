import pytest

from saffron.project.project import Project
from saffron.review.prune import find_orphans
from saffron.review.staleness import renames
from tests.review.desk import OPEN

ORPHANS = {
    ".saffron/cache/gone-feature/x.json": "its feature file is gone",
    ".saffron/cache/shop-feature/old.json": "the scenario is gone from features/shop.feature",
    ".saffron/proposals/shop-feature/old.json": "the scenario is gone from features/shop.feature",
    ".saffron/artifacts/shop-feature/old": "the scenario is gone from features/shop.feature",
}
KEPT = [".saffron/artifacts/shop-feature/stale/failure.png", ".saffron/cache/shop-feature/broken.json"]


@pytest.fixture
def littered(desk):
    desk.write(Stale=["Given I open it"], Broken=["Given I open it"])
    desk.commit("Stale", OPEN)
    desk.edit("I open it", "I open that")
    for path in [*ORPHANS, *KEPT]:
        desk.folder.write(path if "." in path[1:] else f"{path}/failure.png", "?")
    return desk


def stored(desk):
    return desk.folder.files(".saffron/[acp]*/**/*")


def test_prune_deletes_only_orphans_and_only_when_told(littered):
    before = stored(littered)
    assert {each["path"]: each["reason"] for each in littered.saffron("prune", "--json").json["orphans"]} == ORPHANS
    assert [littered.saffron("prune", *flags).code for flags in ([], ["--check"], ["--check", "--yes"])] == [0, 1, 2]
    assert stored(littered) == before
    assert "4 orphans deleted" in littered.saffron("prune", "--yes").stdout
    assert stored(littered) == [*KEPT, ".saffron/cache/shop-feature/stale.json"]
    assert littered.saffron("prune", "--check").code == 0


@pytest.mark.parametrize("fault", ["syntax", "folder"])
def test_nothing_is_judged_while_scenarios_may_be_hidden(littered, fault):
    if fault == "syntax":
        littered.folder.write("features/bad.feature", "Feature: Bad\n  Scenario: X\n    Given a\n    oops\n")
    else:
        littered.folder.configure(features="faetures")
    before = stored(littered)
    refused = littered.saffron("prune", "--yes")
    assert (refused.code, stored(littered)) == (1, before)
    assert ("features/bad.feature:4" if fault == "syntax" else "faetures") in refused.stderr


def test_a_link_is_not_followed(littered, tmp_path):
    (tmp_path / "outside/photos").mkdir(parents=True)
    (littered.folder.root / ".saffron/artifacts/linked").symlink_to(tmp_path / "outside")
    (littered.folder.root / ".saffron/artifacts/shop-feature/linked").symlink_to(tmp_path / "outside")
    assert littered.saffron("prune", "--yes").code == 0
    assert (tmp_path / "outside/photos").is_dir()


def test_after_a_move_each_scenario_is_compared_with_its_own_recording_only(desk, monkeypatch):
    desk.write(**{f"S{n}": ["Given I open it", f"And I open {n}"] for n in range(12)})
    for n in range(12):
        desk.commit(f"S{n}", OPEN, OPEN)
    (desk.folder.root / "features/shop.feature").rename(desk.folder.root / "features/moved.feature")
    monkeypatch.setattr(renames, "SequenceMatcher", None)
    assert len([each for each in find_orphans(Project.open(desk.folder.root)).orphans if each.matches]) == 12
