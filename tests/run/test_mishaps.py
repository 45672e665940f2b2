"""Runs in which something hangs, freezes or is killed."""

import asyncio
import json
import signal
import subprocess
import sys

import psutil
import pytest

from saffron.browser.host import BrowserHost
from saffron.project.project import Project
from saffron.run.hooks.web_server import answers, web_server
from saffron_schema.config import Config
from tests.harness.pages import Answer
from tests.harness.processes import is_alive, wait_until
from tests.harness.runs import commit, run_in
from tests.replay.shorthand import click, fill, see
from tests.run.test_command import PYTHON, free_port, start, visits

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")]

SERVE = """
import asyncio
from saffron.project.project import Project
from saffron.run.hooks.web_server import web_server

async def main():
    async with web_server(Project.open()):
        print(flush=True)
        await asyncio.sleep(60)

asyncio.run(main())
"""


def pings(folder, site):
    site["/ping"] = {}
    folder.write("features/a.feature", "Feature: A\n@api\nScenario: S\nWhen I ping")
    commit(folder, "S", {"action": "request", "method": "GET", "url": "/ping", "status": 200})


def test_a_second_ctrl_c_stops_a_teardown_that_hangs(folder, site):
    pings(folder, site)
    hang = f"{PYTHON} -c \"import time; open('started', 'w'); time.sleep(200)\""
    folder.configure(baseURL=site.url, teardown=hang)
    process = start(folder)
    wait_until(lambda: folder.files("started"))
    children = process.children(recursive=True)
    process.send_signal(signal.SIGINT)
    assert any("press Ctrl-C again" in line for line in process.stdout)
    assert any(is_alive(child.pid) for child in children)
    wait_until(lambda: process.send_signal(signal.SIGINT) or not any(is_alive(child.pid) for child in children))
    process.communicate(timeout=60)
    assert (folder.report["interrupted"], folder.report["errors"][0].startswith("teardown was stopped")) == (True, True)


async def test_the_server_of_a_killed_run_is_replaced_and_that_of_a_living_one_is_not(folder):
    url = f"http://127.0.0.1:{free_port()}"
    command = f"{PYTHON} -m http.server {url[17:]} --bind 127.0.0.1"
    folder.configure(baseURL=url, webServer={"command": command, "reuseExisting": True})
    warnings = []
    with subprocess.Popen([sys.executable, "-c", SERVE], cwd=folder.root, stdout=subprocess.PIPE) as earlier:  # noqa: ASYNC220
        earlier.stdout.readline()
        async with web_server(Project.open(folder.root), warnings.append):
            assert warnings == []
        (note,) = folder.files(".saffron/local/servers/*")
        old = [pid for pid, _ in folder.read(note)["server"]]
        earlier.kill()
    assert await answers(url)
    async with web_server(Project.open(folder.root), warnings.append):
        assert (len(warnings), any(map(is_alive, old)), await answers(url)) == (1, False, True)
    assert (await answers(url), folder.files(".saffron/local/servers/*")) == (False, [])


def test_a_password_in_an_address_is_in_no_file_and_no_output(folder, site):
    pings(folder, site)
    del site.routes["/ping"]
    folder.configure(baseURL=site.url.replace("://", "://ann:op%40en-sesame@"))
    ran, status = folder.saffron("run", "--junit", ".saffron/junit.xml"), folder.saffron("status", "--json")
    assert (ran.code, "ann:********@" in ran.stdout) == (1, True), ran.output
    written = [json.dumps(folder.read(name)) for name in folder.files(".saffron/**/*")]
    assert [text for text in (ran.output, status.output, *written) if "sesame" in text] == []


@pytest.mark.parametrize("length", [4, 12])
async def test_a_secret_that_a_field_cut_short_is_covered_in_the_screenshot(host, site, folder, length):
    echo = "oninput='out.textContent = this.value'" * (length > 8)
    site["/"] = f"<label>Key <input maxlength={length} {echo}></label><p id=out>"
    folder.write("features/a.feature", 'Feature: A\nScenario: S\nGiven I am there\nWhen I type "{env:KEY}"')
    commit(folder, "S", {"action": "goto", "url": "/"}, fill("Key", "{env:KEY}"))
    folder.configure(baseURL=site.url, retries=0)
    pictures = set()
    for secret in ("abcdefgh-1234-long", "ZYXWVUTS-9876-long"):
        folder.write(".env", f"KEY={secret}")
        (result,) = await run_in(host, folder, no_agent=True)
        pictures.add((folder.root / result.screenshot).read_bytes())
    assert len(pictures) == 1


@pytest.mark.parametrize("script", ["while (true);", "setTimeout(() => { while (true); })"])
async def test_an_endless_script_is_named_and_stops_no_other_scenario(host, site, folder, script):
    site["/"] = f'<button onclick="{script}">Go</button>'
    steps = "Given I am there\nWhen I go\nThen it is done\nScenario: Next\nGiven I am there"
    folder.write("features/a.feature", f"Feature: A\nScenario: S\n{steps}")
    commit(folder, "S", {"action": "goto", "url": "/"}, click("Go"), see("Done"), producer="saffron-runner")
    commit(folder, "Next", {"action": "goto", "url": "/"})
    folder.configure(baseURL=site.url, retries=0, actionTimeoutMs=1500)
    frozen, after = await run_in(host, folder)
    assert (frozen.error.startswith("the page stopped answering"), after.status) == (True, "green"), frozen.error


@pytest.mark.parametrize(
    ("victim", "fate", "cause"),
    [
        ("browser", psutil.Process.suspend, "the browser did not answer"),
        ("driver", psutil.Process.suspend, "the browser did not answer"),
        ("driver", psutil.Process.kill, "Playwright's driver process died"),
    ],
)
async def test_a_frozen_browser_or_a_dead_driver_costs_only_the_scenario_in_flight(
    folder, site, monkeypatch, victim, fate, cause
):
    monkeypatch.setattr("saffron.browser.host.PATIENCE_SECONDS", 3)
    site["/"], site["/slow"] = "<p>Ready", Answer("", delay=60)
    visits(folder, During="/slow", After="/")
    folder.configure(baseURL=site.url)
    own, others = BrowserHost(Config(action_timeout_ms=1000), folder.root), psutil.Process().children()
    try:
        running = asyncio.create_task(run_in(own, folder))
        await asyncio.to_thread(wait_until, lambda: site.hits("/slow"))
        (driver,) = set(psutil.Process().children()) - set(others)
        old = driver.children(recursive=True)
        for process in old if victim == "browser" else [driver]:
            fate(process)
        during, after = await asyncio.wait_for(running, 90)
    finally:
        await own.close()
    assert (during.status, during.error.startswith(cause), after.status) == ("red", True, "green"), during.error
    await asyncio.to_thread(wait_until, lambda: not any(is_alive(process.pid) for process in (driver, *old)))
