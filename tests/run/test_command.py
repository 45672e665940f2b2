"""`saffron run` as a real process."""

import json
import os
import signal
import socket
import subprocess
import sys
from urllib.parse import quote

import psutil
import pytest

from saffron.browser.executables import find_browser
from saffron.project.project import Project
from saffron_schema.config import Config
from tests.harness.pages import Answer
from tests.harness.processes import is_alive, wait_until
from tests.harness.project import SAFFRON
from tests.harness.runs import commit
from tests.replay.shorthand import see

PYTHON = f'"{sys.executable}"'


def visits(folder, **paths):
    """A committed scenario for each name, that opens its path and sees "Ready"."""
    scenarios = "".join(f"Scenario: {name}\nGiven I am there\nThen it is ready\n" for name in paths)
    folder.write("features/a.feature", f"Feature: A\n{scenarios}")
    for name, path in paths.items():
        commit(folder, name, {"action": "goto", "url": path}, see("Ready"))


def statuses(folder):
    return {result["scenario"]: result["status"] for result in folder.report["scenarios"]}


def logs(word):
    return f"{PYTHON} -c \"open('log', 'a').write('{word} ')\""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def start(folder, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return psutil.Popen([*SAFFRON, "run", *arguments], cwd=folder.root, text=True, start_new_session=True, **pipes)


def test_hooks_and_the_web_server_wrap_a_run_and_its_proof(folder):
    port = free_port()
    folder.write("index.html", "<p>Ready")
    folder.write("features/a.feature", 'Feature: A\nScenario: S\nGiven I open "/"\nThen I should see "Ready"')
    server = {"command": f"{PYTHON} -m http.server {port} --bind 127.0.0.1"}
    folder.configure(
        baseURL=f"http://127.0.0.1:{port}",
        webServer=server,
        setup=logs("setup"),
        reset=logs("reset"),
        teardown=logs("teardown"),
    )
    outcome = folder.saffron("run", "--strict")
    assert (outcome.code, statuses(folder)) == (1, {"S": "yellow"}), outcome.output
    first, *resets, last = folder.read("log").split()
    assert (first, set(resets), len(resets) >= 2, last) == ("setup", {"reset"}, True, "teardown")
    with pytest.raises(ConnectionError):
        socket.create_connection(("127.0.0.1", port))


def test_a_failing_setup_shows_its_output_and_teardown_still_runs(folder):
    visits(folder, S="/")
    folder.configure(setup=f"{PYTHON} -c \"import sys; sys.exit('no' + ' database')\"", teardown=logs("teardown"))
    outcome = folder.saffron("run")
    assert (outcome.code, "| no database" in outcome.output, folder.read("log")) == (2, True, "teardown ")


def test_failures_are_short_and_stop_no_other_scenario_even_when_nothing_can_be_written(folder, site):
    site["/"], site["/wrong"] = "<p>Ready", "<p>Readying \x1b[2J"
    visits(folder, Down=f"http://127.0.0.1:{free_port()}/", Wrong="/wrong", Fine="/")
    folder.configure(baseURL=site.url, actionTimeoutMs=1500)
    for place in ("reports", "artifacts", "proposals"):
        folder.write(f".saffron/{place}", "a file, where a folder should be")
    outcome = folder.saffron("run", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert outcome.code == 1
    for words in (
        "ERR_CONNECTION_REFUSED",
        "Is the app running?",
        "features/a.feature:7",
        "1 green, 2 red",
        "could not write",
    ):
        assert words in outcome.stdout
    assert "\x1b" not in outcome.stdout
    assert not {"anthropic", "mcp", "pygls"} & {line.rpartition("|")[2].strip() for line in outcome.stderr.splitlines()}


@pytest.mark.parametrize(
    ("step", "arguments", "words"),
    [
        ('I open "/"', [], "no-such-browser"),
        ('I open "/{env:NOT_SET}"', [], "NOT_SET"),
        ('I open "/{data:shop.path}"', [], "shop"),
        ('I open "/"', ["--shard", "3/2"], "i/n"),
        ('I open "/"', ["--filter", "@none"], "@none"),
    ],
)
def test_what_is_missing_stops_the_run_by_name(folder, step, arguments, words):
    folder.write("features/a.feature", f"Feature: A\nScenario: S\nGiven {step}")
    outcome = folder.saffron("run", *arguments, env={"SAFFRON_BROWSER_PATH": "no-such-browser"})
    assert (outcome.code, words in outcome.stderr) == (2, True), outcome.output


def test_an_api_scenario_needs_no_browser(folder, site):
    site["/ping"] = {}
    folder.write("features/a.feature", "Feature: A\n@api\nScenario: S\nWhen I ping")
    commit(folder, "S", {"action": "request", "method": "GET", "url": "/ping", "status": 200})
    assert folder.saffron("run", "--base-url", site.url, env={"SAFFRON_BROWSER_PATH": "no-such-browser"}).code == 0


def test_a_secret_is_in_no_file_and_no_output(folder, site):
    secret = 'tok en/"9+x'
    site["/"] = "<form action=/echo><input aria-label=Token name=t><button>Send</button></form>"
    site["/echo"] = """<h1 id=out></h1><button>Back</button>
    <script>out.textContent = 'Got ' + new URLSearchParams(location.search).get('t')</script>"""
    steps = 'Given I open "/"\nWhen I fill in the following:\n| Token | {env:TOKEN} |\nAnd I click "Send"\n'
    folder.write(
        "features/a.feature",
        f'Feature: A\nScenario: Passes\n{steps}Then I should see "Got {{env:TOKEN}}"\n'
        f'Scenario: Fails\n{steps}Then the URL should contain "/done"',
    )
    folder.configure(baseURL=site.url, actionTimeoutMs=1500, trace="on")
    outcome = folder.saffron("run", env={"TOKEN": secret})
    assert statuses(folder) == {"Passes": "yellow", "Fails": "red"}, outcome.output
    assert "/echo?t={env:TOKEN}" in outcome.stdout
    written = outcome.output + "".join(
        (folder.root / name).read_text(errors="replace") for name in folder.files(".saffron/**/*")
    )
    for spelling in (secret, quote(secret, safe=""), "tok+en", json.dumps(secret)[1:-1]):
        assert spelling not in written


@pytest.mark.parametrize("how", ["Ctrl-C", "stdin"])
def test_an_interrupted_run_tears_down_reports_and_leaves_no_process(folder, site, how):
    site["/"], site["/slow"] = "<p>Ready", Answer("", delay=60)
    visits(folder, Fine="/", Slow="/slow", Never="/")
    folder.configure(baseURL=site.url, teardown=logs("teardown"))
    process = start(folder, *(["--events"] if how == "stdin" else []))
    wait_until(lambda: site.hits("/slow"))
    children = process.children(recursive=True)
    if how == "Ctrl-C":
        os.killpg(process.pid, signal.SIGINT)
    output, _ = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in output, folder.read("log")) == (130, False, "teardown "), output
    assert (folder.report["interrupted"], statuses(folder)) == (True, {"Fine": "green"})
    wait_until(lambda: not any(is_alive(child.pid) for child in children))


def test_a_browser_that_dies_costs_only_the_scenario_in_flight(folder, site):
    site["/"], site["/slow"] = "<p>Ready", Answer("", delay=60)
    visits(folder, Before="/", During="/slow", After="/")
    folder.configure(baseURL=site.url)
    process = start(folder)
    wait_until(lambda: site.hits("/slow"))
    (driver,) = process.children()
    for child in driver.children(recursive=True):
        child.kill()
    output, _ = process.communicate(timeout=60)
    assert statuses(folder) == {"Before": "green", "During": "red", "After": "green"}, output
    assert "Traceback" not in output


def test_connect_uses_a_playwright_server(folder, site):
    site["/"] = "<p>Ready"
    visits(folder, S="/")
    folder.configure(baseURL=site.url)
    if program := find_browser(Config(), folder.root):
        folder.configure(browserPath=str(program))
    port = free_port()
    address = f"ws://127.0.0.1:{port}/"
    serve = [sys.executable, "-m", "playwright", "run-server", "--unsafe", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, start_new_session=True) as server:
        try:
            assert b"Listening" in server.stdout.readline()
            outcome = folder.saffron("run", "--connect", address)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
    assert (outcome.code, statuses(folder)) == (0, {"S": "green"}), outcome.output
    refused = folder.saffron("run", "--connect", address)
    assert (refused.code, "could not connect" in refused.output) == (2, True)


def test_runs_take_turns_and_one_that_gives_up_waiting_writes_nothing(folder):
    visits(folder, S="/")
    with Project.open(folder.root).store.run_lock():
        process = start(folder)
        assert "another run is using this project" in process.stdout.readline()
        process.terminate()
        assert (process.wait(60), folder.files(".saffron/reports/*")) == (130, [])


def test_a_driver_that_does_not_start_is_named(folder):
    visits(folder, S="/")
    outcome = folder.saffron("run", env={"NODE_OPTIONS": "--no-such-option"})
    assert (outcome.code, "driver did not start" in outcome.stdout) == (2, True)
