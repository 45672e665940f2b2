"""What earlier releases stored, and what another tool did, opens whole and keeps its meaning."""

import json
import shutil

import jsonschema
import pytest

from saffron.demo.app.shop import PASSWORD
from saffron.project.config import load_config
from saffron.project.project import Project
from saffron.project.store import Store, unknown_fields
from saffron.review.pending import all_pending
from saffron_schema.catalog import json_schema
from saffron_schema.history import HistoryEntry
from tests.harness.demo_app import demo_app
from tests.harness.pages import Answer
from tests.harness.runs import run_in
from tests.released.write import HERE, renamed_button, serve


def copy(name, folder, **settings):
    shutil.copytree(HERE / name, folder.root, dirs_exist_ok=True)
    folder.configure(**folder.read("saffron.config.json") | settings)


def failures(results):
    return {result.name: result.error for result in results if result.status != "green"}


def stored_files(folder):
    return {name: (folder.root / name).read_bytes() for name in folder.files(".saffron/cache/**/*")}


@pytest.mark.parametrize(("name", "pattern", "count"), [("recording", "cache", 35), ("proposal", "proposals", 3)])
def test_a_file_fits_both_the_schema_of_its_version_and_the_one_that_editors_get(name, pattern, count):
    stored = [json.loads(path.read_bytes()) for path in HERE.glob(f"*/.saffron/{pattern}/*/*.json")]
    assert [value["version"] for value in stored] == [1] * count
    for validator in (jsonschema.Draft202012Validator(json_schema(each)) for each in (name, f"{name}-v1")):
        assert all(map(validator.is_valid, stored))
        assert not validator.is_valid(json.loads(json.dumps(stored[0]).replace('"goto"', '"teleport"')))


@pytest.mark.parametrize("name", ["demo", "pages", "learned"])
def test_no_field_is_left_unread(name):
    store = Store(HERE / name)
    assert [warning for key in store.recording_keys() for warning in unknown_fields(store.read_recording(key))] == []


def test_config_and_history_lose_nothing():
    for name in ("demo", "pages"):
        config, warnings = load_config(HERE / name, {})
        stored = json.loads((HERE / name / "saffron.config.json").read_bytes())
        assert (config.base_url, config.pages | stored["pages"], warnings) == (stored["baseURL"], config.pages, [])
    lines = [json.loads(line) for line in (HERE / "pages/.saffron/history.jsonl").read_bytes().splitlines()]
    assert len(lines) == 2
    for line in lines:
        assert HistoryEntry.from_json(line).model_dump(mode="json", exclude_unset=True) == line


@pytest.mark.slow
async def test_the_demo_suite_replays(host, folder):
    with demo_app() as app:
        copy("demo", folder, baseURL=app.url, api={"services": {"tides": f"{app.url}/tides"}}, workers=2)
        folder.write(".env", f"SHOP_PASSWORD={PASSWORD}\n")
        results = await run_in(host, folder, no_agent=True)
    assert (len(results), failures(results)) == (26, {})


async def test_targets_by_position_class_and_pattern_replay_and_can_still_fail(host, folder, site):
    stored = "".join(path.read_text(encoding="utf-8") for path in HERE.glob("pages/.saffron/cache/*/*.json"))
    assert all(route in stored for route in ("xpath=*[2]", "following-sibling", "div.plan", "^(?!"))
    copy("pages", folder, baseURL=site.url)
    serve(site)
    before = stored_files(folder)
    results = await run_in(host, folder, no_agent=True)
    assert (len(results), failures(results)) == (8, {})
    assert stored_files(folder) == before

    serve(site, lambda html: html.replace("<dd>Pia", "<dd>Uwe").replace("/plans.html", "/contact.html"))
    folder.configure(actionTimeoutMs=1000, retries=0)
    broken = ("features/pages.feature:Cells and terms", "features/pages.feature:Negations")
    wrong_term, wrong_page = await run_in(host, folder, *broken, no_agent=True)
    assert "Uwe" in wrong_term.error
    assert "contact" in wrong_page.error


async def test_a_proposal_is_still_accepted(host, folder, site):
    copy("pages", folder, baseURL=site.url)
    (waiting,) = all_pending(Project.open(folder.root))
    assert (waiting.proposal.mode, waiting.proposal.verified, bool(waiting.stale)) == ("heal", True, False)
    assert folder.saffron("accept", "--all").code == 0
    serve(site, renamed_button)
    assert failures(await run_in(host, folder, "features/pages.feature:A form", no_agent=True)) == {}


def test_check_points_out_what_leans_on_a_position(folder):
    copy("pages", folder)
    found = folder.saffron("check", "--recordings", "--json").json["diagnostics"]
    messages = [each["message"] for each in found if each["message"].startswith("leans on a position")]
    assert any("xpath=*[2]" in message for message in messages)
    assert all("saffron run --rerecord features/pages.feature:" in message for message in messages)


async def test_what_a_recording_learned_still_holds_it_to_account(host, folder, site):
    copy("learned", folder, baseURL=site.url)
    shutil.rmtree(folder.root / ".saffron/proposals")
    serve(site, name="learned")
    assert failures(await run_in(host, folder, "features/desk.feature", no_agent=True)) == {}

    site["/booked.html"] = Answer("Refused", 409)
    folder.configure(actionTimeoutMs=500, retries=0)
    (refused,) = await run_in(host, folder, "features/desk.feature:Book again", no_agent=True)
    assert "409" in refused.error


@pytest.mark.parametrize("name", ["pages", "learned"])
def test_a_diff_shows_only_the_heal(folder, name):
    copy(name, folder)
    (heal,) = (each for each in folder.saffron("diff", "--json").json["proposals"] if each["mode"] == "heal")
    changed = [field["path"] for step in heal["steps"] for action in step["actions"] for field in action["fields"]]
    assert (changed, heal["fields"], heal["stale"]) == (["target.name"], [], None)


@pytest.mark.parametrize("edited", ["cache", "proposals"])
def test_a_proposal_is_stale_once_either_file_has_been_edited(folder, edited):
    copy("learned", folder)
    file = folder.root / f".saffron/{edited}/desk-feature/book-a-berth.json"
    file.write_bytes(file.read_bytes().replace(b'"value": "Petrel"', b'"value": "Auk"'))
    assert "changed since" in all_pending(Project.open(folder.root))[0].stale


def test_accept_rewrites_only_what_it_promotes_or_propagates_to(folder):
    copy("learned", folder)
    assert folder.saffron("accept", "--all", "--propagate").code == 0
    versions = {name.rpartition("/")[2]: json.loads(text)["version"] for name, text in stored_files(folder).items()}
    assert versions.pop("read-the-terms.json") == 1
    assert list(versions.values()) == [2] * 4
    assert b"Save changes" in stored_files(folder)[".saffron/cache/desk-feature/book-a-third.json"]


def test_a_proposal_from_elsewhere_stays_acceptable_once_it_is_stored(folder):
    copy("learned", folder)
    store, key = Store(folder.root), "desk-feature/book-a-berth"
    store.write_proposal(key, store.proposal_from(key, json.loads(store.proposal_path(key).read_bytes()), "bundle"))
    assert folder.read(f".saffron/proposals/{key}.json")["version"] == 2
    assert all_pending(Project.open(folder.root))[0].stale is None


async def test_a_heal_that_was_rejected_is_still_held(host, folder, site):
    copy("learned", folder, baseURL=site.url, actionTimeoutMs=1000, retries=0, provider="builtin")
    serve(site, renamed_button, "learned")
    await run_in(host, folder, "features/desk.feature:Book again")
    notes = folder.read(".saffron/proposals/desk-feature/book-again.json")["notes"]
    assert [note["kind"] for note in notes if note["held"]] == ["rejected before"]
