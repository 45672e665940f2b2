"""Starting the app, and the shell commands around the tests."""

import os
import signal
import ssl
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import settings
from support.environment import suite_file


def shell(command: str) -> None:
    subprocess.run(command, shell=True, check=True, cwd=suite_file(settings.APP_FOLDER))


@contextmanager
def running() -> Iterator[None]:
    with ExitStack() as stack:
        if server := settings.WEB_SERVER:
            _start(server, stack)
        for command in reversed(settings.COMMANDS["teardown"]):
            stack.callback(shell, command)
        for command in settings.COMMANDS["setup"]:
            shell(command)
        yield


def _start(server: dict, stack: ExitStack) -> None:
    address = server["url"] or settings.BASE_URL
    if _answers(address):
        if server["reuse"] or (server["reuse"] is None and not os.environ.get("CI")):
            return
        raise RuntimeError(f"something already answers at {address}")
    process = subprocess.Popen(
        server["command"], shell=True, cwd=suite_file(settings.APP_FOLDER), start_new_session=True
    )
    stack.callback(_stop, process)
    deadline = time.monotonic() + server["timeout"] / 1000
    while not _answers(address):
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


def _answers(address: str) -> bool:
    any_certificate = ssl.create_default_context()
    any_certificate.check_hostname, any_certificate.verify_mode = False, ssl.CERT_NONE
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=any_certificate)
    )
    try:
        opener.open(address, timeout=5).close()
    except urllib.error.HTTPError as error:
        return error.code < 500
    except OSError:
        return False
    return True
