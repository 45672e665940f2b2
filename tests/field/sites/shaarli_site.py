"""Shaarli as Debian packages it, with a few bookmarks. It fetches no titles or thumbnails.

shaarli_site.py fill FOLDER
shaarli_site.py serve FOLDER PORT
"""

import hashlib
import json
import os
import re
import sqlite3
import subprocess
import sys
from pathlib import Path

from programs import serve_php

ROOT = Path(sys.prefix, "usr/share/shaarli")
ROUTER = Path(__file__).with_name("shaarli_router.php")
LIBRARIES = f"include_path=.:{sys.prefix}/usr/share/php"
BOOKMARKS = [
    ("Sourdough for beginners", "Feed the starter the night before.", "cooking bread", False),
    ("Night trains of Europe", "Routes and timetables for sleepers.", "travel trains", False),
    ("Lentil soup", "Ready in half an hour.", "cooking", False),
    ("Birthday present ideas", "A telescope for Ben.", "family", True),
    ("Walking in the Dolomites", "Hut to hut in six days.", "travel hiking", False),
    ("Fixing a puncture", "Patch kit, levers and patience.", "cycling", False),
]
CONFIG = {
    "credentials": {"login": "admin", "salt": "salt", "hash": hashlib.sha1(b"admin-pass-123adminsalt").hexdigest()},
    "general": {"title": "Reading list", "timezone": "UTC", "enable_async_metadata": False},
    "api": {"enabled": False, "secret": "made-up-for-the-field-tests"},
    "updates": {"check_updates": False},
    "thumbnails": {"mode": "none"},
}


def relocate():
    """Debian's build has absolute paths, and this copy is unpacked elsewhere."""
    for name in ["index.php", "init.php", "application/config/ConfigManager.php"]:
        code = (ROOT / name).read_text().replace("'/usr/share/shaarli/", "__DIR__ . '/")
        (ROOT / name).write_text(re.sub(r"'/var/(lib/shaarli/data|cache/shaarli)", "SITE_DATA . '/files", code))


def fill(folder):
    relocate()
    sqlite3.connect(folder / "data.sqlite3").close()  # restore.py expects one
    for name in ["tmp", "cache", "pagecache"]:
        (folder / "files" / name).mkdir()
    (folder / "files/config.json.php").write_text(json.dumps(CONFIG))
    subprocess.run(["php", f"-d{LIBRARIES}", ROUTER, json.dumps(BOOKMARKS)], cwd=ROOT, check=True)


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    os.environ["SITE_DATA"] = folder
    if task == "fill":
        fill(Path(folder))
    else:
        os.chdir(ROOT)
        serve_php(rest[0], ROOT, ROUTER, LIBRARIES, f"session.save_path={folder}", "opcache.revalidate_freq=0")
