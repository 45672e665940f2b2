"""What the first release stored, and what another producer did, opens whole and keeps its meaning."""

import json
import shutil

import pytest

from saffron.demo.app.shop import PASSWORD
from saffron.project.config import load_config
from saffron.project.project import Project
from saffron.review.pending import all_pending
from saffron_schema.history import HistoryEntry
from saffron_schema.proposal import Proposal
from saffron_schema.recording import Recording
from tests.harness.demo_app import demo_app
from tests.harness.runs import run_in
from tests.released.write import HERE, renamed_button, serve


def copy(name, folder, **settings):
    shutil.copytree(HERE / name, folder.root, dirs_exist_ok=True)
    folder.configure(**folder.read("saffron.config.json") | settings)


def failures(results):
    return {result.name: result.error for result in results if result.status != "green"}


@pytest.mark.parametrize(("model", "pattern", "count"), [(Recording, "cache", 31), (Proposal, "proposals", 1)])
def test_a_file_is_written_back_as_it_was(model, pattern, count):
    stored = [json.loads(path.read_bytes()) for path in HERE.glob(f"*/.saffron/{pattern}/*/*.json")]
    assert len(stored) == count
    assert [model.from_json(value).to_json() for value in stored] == stored


def test_config_and_history_lose_nothing():
    for name in ("demo", "pages"):
        config, warnings = load_config(HERE / name, {})
        stored = json.loads((HERE / name / "saffron.config.json").read_bytes())
        assert (config.base_url, config.pages | stored["pages"], warnings) == (stored["baseURL"], config.pages, [])
    lines = [json.loads(line) for line in (HERE / "pages/.saffron/history.jsonl").read_bytes().splitlines()]
    assert len(lines) == 2
    for line in lines:
        assert HistoryEntry.from_json(line).model_dump(mode="json", exclude_unset=True) == line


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
    results = await run_in(host, folder, no_agent=True)
    assert (len(results), failures(results)) == (8, {})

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
    assert any("column 2" in message for message in messages)
    assert all("saffron run --rerecord features/pages.feature:" in message for message in messages)
