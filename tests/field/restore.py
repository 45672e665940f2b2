"""`python restore.py FOLDER` puts a running application's data back: FOLDER/seed replaces FOLDER/live."""

import fcntl
import os
import shutil
import socket
import sqlite3
import sys
from pathlib import Path

DATABASE = "data.sqlite3"


def copy_data(source, target):
    """The database goes through SQLite's own backup, which is safe under a server that has it open."""
    target.mkdir(exist_ok=True)
    old, new = sqlite3.connect(source / DATABASE), sqlite3.connect(target / DATABASE, timeout=30)
    old.backup(new)
    old.close()
    new.close()
    shutil.rmtree(target / "files", ignore_errors=True)
    shutil.copytree(source / "files", target / "files", dirs_exist_ok=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    owner = folder.stat()
    if os.geteuid() == 0:  # Gitea runs as another user then, and has to own its files
        os.setgid(owner.st_gid)
        os.setuid(owner.st_uid)
    # A request that the last scenario left behind, such as an autosave, must not write after the reset.
    with (folder / "live/requests.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        copy_data(folder / "seed", folder / "live")
    if (folder / "live/restart.sock").exists():  # see sites/programs.py
        with socket.socket(socket.AF_UNIX) as supervisor:
            supervisor.connect(str(folder / "live/restart.sock"))
            if not supervisor.recv(1):
                sys.exit(f"The application did not start again. See {folder}/server.log.")
