"""Finds a browser on this machine."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from saffron.errors import SaffronError
from saffron_schema.config import Config

_SHELLS = ("chromium-headless-shell", "chrome-headless-shell", "headless_shell")
_PROGRAMS = {
    "chromium": ("chromium", "chromium-browser"),
    "chrome": ("google-chrome", "google-chrome-stable", "chrome"),
    "msedge": ("microsoft-edge", "microsoft-edge-stable", "msedge"),
}
_MAC_APPS = {"chromium": "Chromium", "chrome": "Google Chrome", "msedge": "Microsoft Edge"}
_WINDOWS_PROGRAMS = {
    "chromium": "Chromium/Application/chrome.exe",
    "chrome": "Google/Chrome/Application/chrome.exe",
    "msedge": "Microsoft/Edge/Application/msedge.exe",
}
OWN_BUILD_ONLY = {
    "firefox": "Playwright drives only its own build of Firefox, and not one that you installed.",
    "webkit": "Playwright drives only its own build of WebKit, and not Safari.",
}


class NoBrowser(SaffronError):
    pass


def find_browser(config: Config, root: Path, *, headed: bool = False) -> Path | None:
    """The program to start, or None for Playwright's own build. Raises `NoBrowser`."""
    if named := os.environ.get("SAFFRON_BROWSER_PATH"):
        return _named(named, "SAFFRON_BROWSER_PATH", Path.cwd())
    if config.browser_path:
        return _named(config.browser_path, "browserPath", root)
    name = config.browser
    if name in ("chromium", "firefox", "webkit") and _playwright_has(name, headed):
        return None
    if name == "chromium":
        shells = [] if headed else [Path(found) for shell in _SHELLS if (found := shutil.which(shell))]
        found_programs = shells or [path for brand in _PROGRAMS for path in _installed(brand)]
    else:
        found_programs = list(_installed(name)) if name in _PROGRAMS else []
    if found_programs:
        return found_programs[0]
    install = f"{Path(sys.executable).stem} -m playwright install {name}"
    first = "Run `saffron doctor --install-browser`" if name == "chromium" and not headed else f"Run `{install}`"
    otherwise = ", or name an installed one with browserPath in saffron.config.json or SAFFRON_BROWSER_PATH."
    raise NoBrowser(
        f"no {name} browser{' with a window' if headed else ''} was found",
        f"{first}. {OWN_BUILD_ONLY[name]}" if name in OWN_BUILD_ONLY else first + otherwise,
    )


def _named(name: str, setting: str, folder: Path) -> Path:
    path = folder / Path(name).expanduser()
    if path.is_file():
        return path
    if found := shutil.which(name):
        return Path(found)
    raise NoBrowser(
        f"{setting} names the browser {name}, which does not exist",
        "Correct it, or remove it and run `saffron doctor` to find a browser.",
    )


def _installed(brand: str) -> Iterator[Path]:
    yield from (Path(found) for program in _PROGRAMS[brand] if (found := shutil.which(program)))
    app = _MAC_APPS[brand]
    places = [
        folder / f"{app}.app/Contents/MacOS/{app}" for folder in (Path("/Applications"), Path.home() / "Applications")
    ]
    for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        if variable in os.environ:
            places.append(Path(os.environ[variable]) / _WINDOWS_PROGRAMS[brand])
    yield from (place for place in places if place.is_file())


def _playwright_has(name: str, headed: bool) -> bool:
    """Read from disk, because asking Playwright means starting its driver."""
    spec = find_spec("playwright")
    if spec is None or spec.origin is None:
        return False
    package = Path(spec.origin).parent / "driver" / "package"
    if name == "chromium" and not headed:
        name = "chromium-headless-shell"
    builds = json.loads((package / "browsers.json").read_text(encoding="utf-8"))["browsers"]
    build = next(build for build in builds if build["name"] == name)
    revisions = [build["revision"], *build.get("revisionOverrides", {}).values()]
    downloads = _downloads(package)
    folders = [f"{name.replace('-', '_')}{system}-{each}" for each in revisions for system in ("", "_*_special")]
    return any(any(downloads.glob(f"{folder}/INSTALLATION_COMPLETE")) for folder in folders)


def _downloads(package: Path) -> Path:
    if chosen := os.environ.get("PLAYWRIGHT_BROWSERS_PATH"):
        return package / ".local-browsers" if chosen == "0" else Path(chosen)
    return platformdirs.user_cache_path() / "ms-playwright"
