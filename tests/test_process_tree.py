import subprocess
import sys

import psutil

from saffron.process_tree import OWN_GROUP, ProcessTree
from tests.harness.processes import is_alive

DEAF = "import signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); print(flush=True); time.sleep(60)"
PARENT = f"""
import subprocess, sys
for own_group in (False, True):
    child = subprocess.Popen([sys.executable, "-c", {DEAF!r}], stdout=subprocess.PIPE, start_new_session=own_group)
    child.stdout.readline()
    print(child.pid, flush=True)
sys.stdin.read()
"""


def test_children_end_though_they_are_deaf_in_another_group_or_without_their_parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes, **OWN_GROUP) as parent:
        tree = ProcessTree(parent.pid)
        children = [int(parent.stdout.readline()) for _ in range(2)]
        seen = tree.identities()
    assert {pid for pid, _ in seen} >= {parent.pid, *children}
    assert len(ProcessTree.surviving(seen)) == 2
    tree.end(0.05)
    assert not any(map(is_alive, children))


def test_a_number_that_another_process_has_taken_is_not_a_survivor():
    me = psutil.Process()
    assert ProcessTree.surviving([(me.pid, me.create_time() - 60)]) == []
