"""What the sites share whose server is a program of its own."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

fetch = build_opener(ProxyHandler({})).open


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def started(command, url, **options):
    """Enters once the URL answers."""
    with subprocess.Popen(command, **options) as process:
        try:
            deadline = time.monotonic() + 60
            while not _answers(url):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start")
                time.sleep(0.05)
            yield process
        finally:
            process.kill()


def _answers(url):
    try:
        fetch(url, timeout=30).close()
    except OSError:
        return False
    return True


def restart_at_each_reset(folder, command, url, **options):
    """For a server that keeps its data in memory. It runs in FOLDER/run, a fresh copy of FOLDER/files."""
    with socket.create_server(str(folder / "restart.sock"), family=socket.AF_UNIX) as resets:
        waiting = None
        while True:
            shutil.rmtree(folder / "run", ignore_errors=True)
            shutil.copytree(folder / "files", folder / "run")
            with started(command, url, cwd=folder / "run", **options):
                if waiting:
                    with waiting:
                        waiting.sendall(b".")
                waiting, _ = resets.accept()


def serve_php(port, root, router, *settings):
    """PHP's own server, which may not open URLs."""
    os.environ["PHP_CLI_SERVER_WORKERS"] = "4"
    options = [f"-d{setting}" for setting in ["allow_url_fopen=0", "disable_functions=curl_init", *settings]]
    os.execvp("php", ["php", *options, "-S", f"127.0.0.1:{port}", "-t", root, router])
