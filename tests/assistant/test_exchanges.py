"""Calls that a model chose one by one from what `saffron mcp` answered, with each ref written as its element."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from saffron.demo.project import copy_suite
from tests.agent.client import assistant
from tests.harness.demo_app import Edit, demo_app, edited_site
from tests.harness.django_admin import PASSWORD, django_admin
from tests.harness.runs import run_in

EXCHANGES = Path(__file__).with_name("exchanges")


async def record_all(host, folder, name):
    """Returns the proposals, by scenario."""
    day = date.today() + timedelta(9)
    text = (
        (EXCHANGES / f"{name}.json")
        .read_text(encoding="utf-8")
        .replace("NINE_DAYS_ON", f"{day:%B} {day.day}, {day:%Y}")
    )
    folder.write(f"features/{name}.feature", (EXCHANGES / f"{name}.feature").read_bytes())
    async with assistant(host, folder) as agent:
        for scenario, calls in json.loads(text).items():
            assert "is yours" in await agent.does("record_scenario", scenario=f"features/{name}.feature:{scenario}")
            for tool, arguments, *refused in calls:
                await (agent.is_refused if refused else agent.does)(tool, **arguments)
            assert "YELLOW" in agent.seen[-1]
        assert PASSWORD not in "".join(agent.seen)
    proposals = [folder.read(file) for file in folder.files(".saffron/proposals/*/*.json")]
    assert all(each["verified"] for each in proposals)
    return {each["recording"]["scenario"]: each for each in proposals}


def held(proposals):
    return [(name, note["kind"]) for name, each in proposals.items() for note in each["notes"] if note["held"]]


@pytest.mark.slow
async def test_the_demo_app(host, folder):
    with demo_app() as app:
        copy_suite(folder.root, app.port)
        proposals = await record_all(host, folder, "demo")
        assert (len(proposals), held(proposals)) == (4, [])
        assert "{date+9:MMMM D, YYYY}" in json.dumps(proposals["Book for next week"])

        app.site = edited_site(Edit("templates/basket.html", "basket.total|money", "(basket.total + 100)|money"))
        folder.write("saffron.config.json", folder.read("saffron.config.json") | {"actionTimeoutMs": 1500})
        (result,) = await run_in(host, folder, "features/demo.feature:The cheapest boat")
        assert (result.status, result.failed_step) == ("red", "the total is three times its daily price")


@pytest.mark.slow
async def test_django_admin(host, folder):
    with django_admin() as admin:
        folder.configure(baseURL=admin.url, reset=admin.reset_command)
        folder.write(".env", f"ADMIN_PASSWORD={PASSWORD}\n")
        proposals = await record_all(host, folder, "admin")
    assert (len(proposals), held(proposals)) == (2, [("Make an editor", "check changed the page")])
    signed_in = [note["kind"] for note in proposals["Remove the inactive"]["notes"] if note["step"] == 0]
    assert "seeded from another recording" in signed_in
