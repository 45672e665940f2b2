"""The real processes: `saffron live`, and `saffron run` with --debug, --slow-mo and --watch."""

import json
import os
import pty
import signal
import subprocess

import psutil
import pytest

from tests.harness.processes import is_alive, wait_until
from tests.harness.project import SAFFRON
from tests.harness.runs import commit
from tests.live.shop import open_shop

pytestmark = pytest.mark.slow

FILE = "features/shop.feature"
OPEN = {"action": "goto", "url": "/"}


@pytest.fixture(autouse=True)
def shop(site, folder):
    open_shop(site)
    folder.configure(baseURL=site.url, retries=0)


def test_one_line_of_json_answers_each_line(folder):
    folder.write(FILE, 'Feature: Shop\n  Scenario: Start\n    Given I open "/"\n    When I click "Empty"\n')
    folder.write(".env", "NAME=Zebedee\n")
    lines = ['When I fill in "Name" with "{env:NAME}"', ":steps", ":pick", 'When I click "Nothing"', ":undo"]
    lines += ['When I click "Add"', 'Then I should see "Basket: 1"', f":save {FILE}:Buy"]
    done = folder.saffron("live", f"{FILE}:3", "--json", stdin="\ufeff" + "\r\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["ok"] for each in answers] == [True, True, False, False, True, True, True, True], done.output
    assert {tuple(each) for each in answers} == {("ok", "message", "suggestions")}
    assert 'When I select "Large" from "Size"' in answers[1]["suggestions"]
    assert "Zebedee" not in done.output
    assert (done.code, folder.read(".saffron/proposals/shop-feature/buy.json")["verified"]) == (0, True)
    assert "has 2 scenarios" in folder.saffron("live", FILE).stderr


def test_the_prompt_completes_from_the_page_and_leaves_nothing_behind(folder, site):
    folder.configure(teardown="echo done > teardown.txt")
    ours, theirs = pty.openpty()
    env = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    with subprocess.Popen([*SAFFRON, "live"], cwd=folder.root, stdin=theirs, stdout=theirs, env=env) as process:

        def send(keys, then):
            os.write(ours, keys.encode())
            shown = b""
            while then.encode() not in shown:
                shown += os.read(ours, 4096)

        try:
            send("", "live>")
            send('I open "/"\r', "Done")
            send("click ad", 'I click "Add"')
            send("\t\r", "Done")
            started = [each.pid for each in psutil.Process(process.pid).children(recursive=True)]
        finally:
            process.send_signal(signal.SIGHUP)
    assert (len(site.hits("/add")), process.returncode, folder.read("teardown.txt")) == (1, 130, "done\n")
    assert 'When I click "Add"' in folder.read(".saffron/local/live-history")
    wait_until(lambda: not any(map(is_alive, started)))


def test_debug_opens_the_prompt_on_the_page_that_failed(folder, site):
    steps = 'Given I open "/"\n When I click "Add"\n Then I should see "Basket: 2"'
    folder.write(FILE, f"Feature: Shop\n Scenario: Buy\n {steps}\n")
    folder.configure(actionTimeoutMs=1000)
    typed = 'Then I should see "Basket: 1"\nWhen I click "Add"\n:next\n:quit\n'
    done = folder.saffron("run", "--debug", "--slow-mo", "1", stdin=typed)
    assert f'"Buy" failed at {FILE}:5' in done.stdout
    assert done.stdout.count("✓ Done") == 2
    assert "Ran 1 step" in done.stdout
    assert 'When I click "Add"' in done.stdout.partition("not saved")[2]
    assert (done.code, len(site.hits("/")), folder.report["totals"]["red"]) == (1, 1, 1)


def test_watch_runs_again_only_what_was_edited(folder, site):
    text = 'Feature: Shop\n Scenario: One\n  Given I open "/"\n Scenario: Two\n  Given I open "/"\n'
    folder.write(FILE, text)
    commit(folder, "One", OPEN)
    commit(folder, "Two", OPEN)
    command = [*SAFFRON, "run", "--watch"]
    with subprocess.Popen(command, cwd=folder.root, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        try:
            for heard, then in [
                (b"Watching", text + " Senario: x\n"),
                (b"error", text + '  Then I should see "Boats"'),
            ]:
                assert any(heard in line for line in process.stderr)
                folder.write(FILE, then)
            assert any(b"Watching" in line for line in process.stderr)
        finally:
            process.send_signal(signal.SIGINT)
    assert [(each["name"], each["status"]) for each in folder.report["scenarios"]] == [("Two", "yellow")]
    assert process.returncode == 130
