"""The example suite, copied out as a project of the user's own."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from saffron.demo.app.shop import PASSWORD
from saffron.project.config import CONFIG_FILE, ENV_FILE
from saffron.project.files import json_bytes
from saffron.project.scaffold import ignore_local_files

SUITE = Path(__file__).with_name("suite")


def shell_line(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def app_command(port: int) -> str:
    return shell_line(sys.executable, "-m", "saffron.demo.app", "--port", str(port))


def settings(port: int) -> dict[str, object]:
    """The suite's saffron.config.json, for an app on this port."""
    url = f"http://127.0.0.1:{port}"
    return {
        "baseURL": url,
        "webServer": {"command": app_command(port), "reuseExisting": True},  # the tour starts the app, in CI too
        "pages": {name: f"/{name}" for name in ("login", "boats", "basket", "checkout", "bookings", "crew", "profile")}
        | {"desk": "/staff", "fleet": "/staff/fleet", "logbook": "/staff/logbook"},
        "sessions": {name: {"storageState": f"sessions/{name}.json"} for name in ("customer", "staff")},
        "api": {"services": {"tides": f"{url}/tides"}},
        "provider": "builtin",
        "workers": "auto",
    }


def copy_suite(folder: Path, port: int) -> None:
    # File by file, because the installed package may be read-only and the copy must not be.
    for source in SUITE.glob("*/*"):
        (folder / source.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / source.relative_to(SUITE))
    (folder / CONFIG_FILE).write_bytes(json_bytes(settings(port)))
    (folder / ENV_FILE).write_text(f"SHOP_PASSWORD={PASSWORD}\n", encoding="utf-8")
    ignore_local_files(folder)
