"""Starting the app, and the shell commands around the tests."""

import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from playwright.sync_api import APIRequestContext, Error, Playwright

import settings
from support.environment import suite_file


def shell(command: str) -> None:
    subprocess.run(command, shell=True, check=True, cwd=suite_file(settings.APP_FOLDER))


@contextmanager
def running(playwright: Playwright) -> Iterator[None]:
    with ExitStack() as stack:
        if server := settings.WEB_SERVER:
            _start(server, playwright.request.new_context(ignore_https_errors=True, timeout=5000), stack)
        for command in reversed(settings.COMMANDS["teardown"]):
            stack.callback(shell, command)
        for command in settings.COMMANDS["setup"]:
            shell(command)
        yield


def _start(server: dict, client: APIRequestContext, stack: ExitStack) -> None:
    address = server["url"] or settings.BASE_URL
    if _answers(client, address):
        if server["reuse"] or (server["reuse"] is None and not os.environ.get("CI")):
            return
        raise RuntimeError(f"something already answers at {address}")
    process = subprocess.Popen(
        server["command"], shell=True, cwd=suite_file(settings.APP_FOLDER), start_new_session=True
    )
    stack.callback(_stop, process)
    deadline = time.monotonic() + server["timeout"] / 1000
    while not _answers(client, address):
        if process.poll() or time.monotonic() > deadline:
            raise RuntimeError(f"`{server['command']}` did not bring up {address}")
        time.sleep(0.1)


def _stop(process: subprocess.Popen) -> None:
    if os.name == "nt":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], check=False)
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
    process.wait(30)


def _answers(client: APIRequestContext, address: str) -> bool:
    try:
        return client.get(address, max_redirects=0).status < 500
    except Error:
        return False
