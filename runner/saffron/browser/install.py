"""Gets a browser onto this machine, and proves that it starts."""

import asyncio
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from playwright.async_api import Error as PlaywrightError

from saffron.browser.executables import OWN_BUILD_ONLY, NoBrowser, find_browser
from saffron.browser.host import BrowserHost
from saffron.failure import first_line
from saffron.process_tree import OWN_GROUP, ProcessTree
from saffron_schema.config import Config

_DOWNLOAD_LIMIT_S = 240
_APT_LIMIT_S = 600
_QUIET_SETTINGS = {"DEBIAN_FRONTEND": "noninteractive", "PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT": "10000"}


def try_browser(config: Config, root: Path) -> str:
    """Starts the browser as a run would and opens a page. Says which browser that was, or raises `NoBrowser`."""
    place = config.connect or find_browser(config, root) or "Playwright's own build"

    async def version() -> str:
        host = BrowserHost(config, root)
        try:
            await host.new_context(None)
            return (await host.browser()).version
        except PlaywrightError as error:
            raise NoBrowser(f"the browser {place} could not open a page: {first_line(error)}") from None
        finally:
            await host.close()

    return f"{config.browser} {asyncio.run(version())} ({place})"


def install_browser(config: Config, root: Path, say: Callable[[str], None]) -> str:
    """As `try_browser`, but while there is none that starts, it tries each way to get one."""
    ways = _ways(config)
    while True:
        try:
            return try_browser(config, root)
        except NoBrowser as error:
            if config.connect or config.browser_path or os.environ.get("SAFFRON_BROWSER_PATH"):
                raise  # a new browser would not be the one that is named
            for name, commands, limit_s in ways:
                say(f"Trying {name} ...")
                failure = next(filter(None, (_run(command, limit_s) for command in commands)), None)
                if failure is None:
                    break
                say(f"That failed: {failure}")
            else:
                raise NoBrowser(error.message, what_to_install(config)) from None


def _ways(config: Config) -> Iterator[tuple[str, list[list[str]], int]]:
    if config.browser in ("chromium", "firefox", "webkit"):
        only_shell = ["--only-shell"] if config.browser == "chromium" else []
        download = [sys.executable, "-m", "playwright", "install", *only_shell, config.browser]
        yield f"Playwright's download of {config.browser}", [download], _DOWNLOAD_LIMIT_S
    if sys.platform == "linux" and config.browser == "chromium" and os.geteuid() == 0 and shutil.which("apt-get"):
        install = ["apt-get", "install", "--yes", "--no-install-recommends", "chromium-headless-shell"]
        yield "Debian's chromium-headless-shell", [["apt-get", "update"], install], _APT_LIMIT_S


def what_to_install(config: Config) -> str:
    ways = [f"{sys.executable} -m playwright install --with-deps {config.browser}"]
    if config.browser == "chromium":
        ways += {
            "darwin": ["brew install --cask google-chrome"],
            "win32": ["winget install Google.Chrome"],
        }.get(
            sys.platform,
            ["sudo apt-get install chromium-headless-shell   (Debian)", "sudo dnf install chromium   (Fedora)"],
        )
    closing = "Or name a browser that you have, with browserPath in saffron.config.json or SAFFRON_BROWSER_PATH."
    return "\n".join(["Install one with:", *(f"  {way}" for way in ways), OWN_BUILD_ONLY.get(config.browser, closing)])


def _run(command: Sequence[str], limit_s: int) -> str | None:
    """Why the command failed, or None when it worked."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=_QUIET_SETTINGS | dict(os.environ),
        text=True,
        errors="replace",
        **OWN_GROUP,
    ) as process:
        try:
            output: str = process.communicate(timeout=limit_s)[0]
        except subprocess.TimeoutExpired:
            return f"it did not finish in {limit_s} seconds"
        finally:
            if process.poll() is None:
                ProcessTree(process.pid).end()
    if process.returncode == 0:
        return None
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [line for line in lines if line.startswith(("Error", "E:"))]
    return (errors[:1] or lines[-1:] or [f"exit code {process.returncode}"])[0][:200]
