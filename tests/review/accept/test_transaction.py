"""An accept that edits a StepSet, promotes a heal, propagates it and deletes the proposal."""

import errno
import itertools
import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.harness.project import SAFFRON
from tests.review.desk import click

ACCEPT = ("accept", "--all", "--with-feature-edit", "--propagate")

# Forks once for each write, so that Saffron is imported only once. Each child has its own copy of the project.
KILLER = f"""
import itertools, os, shutil, signal, sys
import filelock, saffron.cli.accept
from saffron.cli.main import saffron

def die_at(count, calls=itertools.count()):
    def watch(event, arguments):
        if event in ("os.rename", "os.remove") and os.path.exists(arguments[0]) and next(calls) == count:
            os.kill(os.getpid(), signal.SIGKILL)
    sys.addaudithook(watch)

for count in itertools.count():
    copy = shutil.copytree(sys.argv[1], f"{{sys.argv[1]}}-{{count}}")
    if os.fork() == 0:
        os.chdir(copy)
        die_at(count)
        saffron({ACCEPT})
    if os.waitstatus_to_exitcode(os.wait()[1]) != -signal.SIGKILL:
        break
"""


@pytest.fixture
def healed(desk):
    desk.folder.write("features/sets.saffron", 'Feature: Sets\n  StepSet: I enter\n    When I click "Log in"\n')
    desk.write(A=["When I enter"], B=["When I enter"])
    for name in "AB":
        desk.commit(name, click("Log in"))
    desk.propose("A", click("Sign in"), edits=[{"step": 0, "text": 'I click "Sign in"'}])
    return desk


def restore(desk, contents):
    for name, content in contents.items():
        desk.folder.write(name, content)


@pytest.fixture
def ends(healed):
    """The files before the accept and after it."""
    before = healed.contents()
    assert healed.saffron(*ACCEPT).code == 0
    after = healed.contents()
    assert sum(before[name] != after.get(name) for name in before) == 4
    restore(healed, before)
    return before, after


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs fork")
def test_killed_at_any_write_it_is_whole_after_the_next_command(healed, ends, monkeypatch):
    root = healed.folder.root
    subprocess.run([sys.executable, "-c", KILLER, root], check=True, capture_output=True, timeout=300)
    outcomes, torn = [], []
    for copy, command in zip(sorted(root.parent.glob("project-*")), itertools.cycle(["status", "diff", "prune"])):
        healed.folder.root = copy
        monkeypatch.chdir(copy)
        if healed.contents() not in ends:
            torn.append(shutil.copytree(copy, copy.with_name(f"torn-{len(torn)}")))
        had_journal, next_command = healed.folder.files(".saffron/local/accept/journal.json"), healed.saffron(command)
        assert (next_command.code, "was cut short" in next_command.stderr) == (0, bool(had_journal))
        outcomes.append(ends.index(healed.contents()))
    assert set(outcomes) == {0, 1}
    assert len(torn) >= 3

    # What the owner has put back since is not done again.
    healed.folder.root = shutil.copytree(torn[-1], root.with_name("reverted"))
    monkeypatch.chdir(healed.folder.root)
    restore(healed, ends[0])
    assert "was cut short. Nothing is accepted" in healed.saffron("check").stdout
    assert healed.contents() == ends[0]

    # A file that was edited after the crash is never written over.
    for copy in torn:
        healed.folder.root = copy
        monkeypatch.chdir(copy)
        healed.folder.write("features/sets.saffron", "Feature: Mine\n")
        healed.saffron("diff")
        assert healed.contents() == ends[0] | {"features/sets.saffron": b"Feature: Mine\n"}


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()], ids=repr)
def test_a_write_that_fails_or_is_interrupted_changes_nothing(healed, ends, monkeypatch, fault):
    replace = os.replace
    for failing in itertools.count():
        calls = itertools.count()

        def full_disk(source, target, failing=failing, calls=calls):
            if next(calls) == failing:
                raise fault
            replace(source, target)

        monkeypatch.setattr(os, "replace", full_disk)
        done = healed.saffron(*ACCEPT)
        if done.code == 0:
            break
        code, cause = (1, "No space left on device") if isinstance(fault, OSError) else (130, "interrupted")
        assert (done.code, f"{cause}. Nothing was changed." in done.stderr) == (code, True)
        assert healed.folder.files(".saffron/local/accept/*") == []
        assert healed.contents() == ends[0]
    assert (failing > 8, healed.contents()) == (True, ends[1])


def test_a_planted_journal_cannot_write_elsewhere(healed):
    healed.folder.write(".saffron/local/accept/journal.json", [".saffron/cache/../../planted.json"])
    healed.folder.write(".saffron/local/accept/0.new", "x")
    assert "is not a journal" in healed.saffron("diff").stderr
    assert healed.folder.files("planted.json") == []


def test_two_accepts_and_a_run_at_once(healed, ends, site):
    site["/"] = "<h1>Done</h1>"
    healed.folder.configure(baseURL=site.url)
    healed.folder.write(
        "features/new.feature", 'Feature: New\n Scenario: C\n  Given I open "/"\n  Then I should see "Done"\n'
    )
    one = ("accept", healed.pending("A").file, *ACCEPT[2:])
    started = [
        subprocess.Popen([*SAFFRON, *arguments], stdout=subprocess.DEVNULL)
        for arguments in (("run", "features/new.feature"), one, one)
    ]
    ran, *accepted = (process.wait(300) for process in started)
    assert (ran, sorted(accepted)) == (0, [0, 1])
    assert healed.contents().items() >= ends[1].items()
    assert healed.pending("A") is None
    assert healed.pending("C").stale is None
