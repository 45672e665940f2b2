"""Runs in which something hangs, freezes or is killed."""

import signal
import subprocess
import sys

import pytest

from saffron.project.project import Project
from saffron.run.hooks import answers, web_server
from tests.harness.processes import is_alive, wait_until
from tests.harness.runs import commit
from tests.run.test_command import PYTHON, free_port, start

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

SERVE = """
import asyncio
from saffron.project.project import Project
from saffron.run.hooks import web_server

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
    folder.configure(baseURL=url, webServer={"command": f"{PYTHON} -m http.server {url[17:]} --bind 127.0.0.1"})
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
