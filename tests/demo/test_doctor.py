import os
import socket
import sys

import pytest

from saffron.browser import install
from saffron.browser.executables import find_browser
from saffron.run import doctor
from saffron_schema.config import Config
from tests.harness.demo_app import demo_app
from tests.harness.processes import is_alive, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are shell scripts")
FEATURE = 'Feature: F\n  Scenario: S\n    Given I open "/{}"\n'


def closed_url():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"http://127.0.0.1:{probe.getsockname()[1]}"


def levels(outcome):
    return [tuple(line.split()[:2]) for line in outcome.stdout.splitlines() if line.startswith(("ok", "warn", "prob"))]


def script(folder, name, body):
    path = folder.write(f"bin/{name}", f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_a_sound_project_passes(folder):
    folder.write("features/a.feature", FEATURE.format(""))
    with demo_app() as app:
        folder.configure(baseURL=app.url)
        outcome = folder.saffron("doctor")
    assert outcome.code == 0
    assert {("ok", topic) for topic in ("config", "features", "browser", "app")} <= set(levels(outcome))


def test_everything_that_is_missing_is_named_at_once(folder):
    url = closed_url()
    folder.configure(baseURL=url, browserPath="no-such-browser", storageState="state.json", retrys=2)
    folder.write("features/a.feature", FEATURE.format("{env:NOT_SET_ANYWHERE}"))
    folder.write("features/b.feature", "Scenario without a feature\n")
    outcome = folder.saffron("doctor")
    assert outcome.code == 1
    for cause in (url, "no-such-browser", "state.json", '"retries"', "NOT_SET_ANYWHERE", "features/b.feature:1"):
        assert cause in outcome.stdout


def test_an_app_that_a_run_would_start_is_no_problem(folder):
    folder.configure(baseURL=closed_url(), browserPath="none", webServer={"command": "echo started > proof"})
    assert ("ok", "app") in levels(folder.saffron("doctor"))
    assert folder.files("proof") == []


@posix_only
def test_a_browser_that_exists_but_does_not_start_is_a_problem_even_with_a_broken_config(folder):
    folder.write("saffron.config.json", '{"retries": "many"}')
    outcome = folder.saffron("doctor", env={"SAFFRON_BROWSER_PATH": str(script(folder, "browser", "exit 3"))})
    assert (outcome.code, levels(outcome)) == (1, [("problem", "config"), ("problem", "browser")])
    assert "playwright install" in outcome.stdout


@pytest.fixture
def bare_machine(folder):
    """No browser on PATH or in Playwright's folder, and a download host on loopback that has nothing."""
    with demo_app() as app:
        yield {
            "PATH": str(folder.root / "bin"),
            "SAFFRON_BROWSER_PATH": "",
            "PLAYWRIGHT_BROWSERS_PATH": str(folder.root / "downloads"),
            "PLAYWRIGHT_DOWNLOAD_HOST": app.url,
            "no_proxy": "127.0.0.1",
        }


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a browser is found off PATH")
def test_with_no_way_to_install_it_says_what_to_install(folder, bare_machine):
    outcome = folder.saffron("doctor", "--install-browser", env=bare_machine)
    assert outcome.code == 2
    assert "Trying Playwright's download" in outcome.stdout
    assert "sudo apt-get install chromium-headless-shell" in outcome.stderr


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="only root uses apt-get")
def test_after_a_failed_download_root_installs_debians_browser(folder, bare_machine):
    real = find_browser(Config(), folder.root)
    if real is None:
        pytest.skip("needs a browser outside Playwright's folder")
    packaged = script(folder, "packaged", f'PATH="{os.environ["PATH"]}" exec "{real}" "$@"')
    install = f'/bin/cp "{packaged}" "{packaged.parent}/chromium-headless-shell"'
    script(folder, "apt-get", f'echo "$@" >> apt.log\nif [ "$1" = install ]; then {install}; fi')

    outcome = folder.saffron("doctor", "--install-browser", env=bare_machine)

    assert outcome.code == 0, outcome.output
    assert [line.split()[0] for line in folder.read("apt.log").splitlines()] == ["update", "install"]
    assert f"{packaged.parent}/chromium-headless-shell" in outcome.stdout.splitlines()[-1]


@posix_only
def test_an_installer_that_hangs_is_ended_with_its_children(tmp_path):
    failure = install._run(["sh", "-c", f"sleep 300 & echo $! > '{tmp_path}/pid'; wait"], 1)
    assert failure == "it did not finish in 1 seconds"
    child = int((tmp_path / "pid").read_text())
    wait_until(lambda: not is_alive(child))


def test_it_shows_no_password_and_names_all_that_would_stop_a_run(folder, site, monkeypatch):
    monkeypatch.setattr(doctor, "try_browser", lambda *_: "a browser")
    folder.write(".env", "GATE=open-sesame-7\n")
    folder.write("steps/db.py", "from saffron import step\ndef (")
    folder.configure(baseURL=site.url.replace("//", "//ann:{env:GATE}@"), api={"headers": {"Key": "{env:NO_SUCH_KEY}"}})
    found = {(each.topic, each.level): each.message for each in doctor.diagnose(folder.root)}
    assert "ann:{env:GATE}@" in found["app", "ok"]
    assert "NO_SUCH_KEY is not set" in found["config", "problem"]
    assert found["features", "problem"].startswith("steps/db.py:2: This is not valid Python")
