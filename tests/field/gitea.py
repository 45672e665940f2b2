"""Gitea's settings and first data."""

import base64
import configparser
import http.client
import json
import os
import pwd
import shutil
import subprocess

from tests.field.restore import DATABASE

ISSUES = [
    {"title": "Checkout crashes on empty cart", "body": "Steps inside", "labels": [1]},
    {"title": "Add dark mode", "labels": [3]},
    {"title": "Typo in footer"},
    {"title": "Slow search results"},
]


def prepare(app, installed, public_url):
    """Make the database and the accounts. Returns the server's command, and the options of its process."""
    folder, live = app.folder, app.folder / "live"
    # Gitea refuses to run as root, and another user may not be able to read root's cache folder.
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    try:
        os.link(installed / "bin/gitea", folder / "gitea")
    except OSError:
        shutil.copy(installed / "bin/gitea", folder / "gitea")
    settings = configparser.ConfigParser()
    settings.optionxform = str
    settings.read_dict(
        {
            "DEFAULT": {"RUN_USER": user.pw_name},
            "server": {
                "HTTP_ADDR": "127.0.0.1",
                "HTTP_PORT": app.port,
                "ROOT_URL": f"{public_url}/",
                "LOCAL_ROOT_URL": f"{app.url}/",
                "OFFLINE_MODE": True,
                "DISABLE_SSH": True,
            },
            "database": {"DB_TYPE": "sqlite3", "PATH": live / DATABASE, "SQLITE_TIMEOUT": 20000},
            "repository": {"ROOT": live / "files"},
            "security": {"INSTALL_LOCK": True, "PASSWORD_HASH_ALGO": "pbkdf2$1000$32"},
            "indexer": {"ISSUE_INDEXER_TYPE": "db"},
            "queue": {"TYPE": "immediate"},  # or work that one scenario queued would be done after the reset
            "cron.update_checker": {"ENABLED": False},
            "log": {"LEVEL": "Warn"},
        }
    )
    with (folder / "app.ini").open("w") as file:
        settings.write(file)
    (live / "files").mkdir(parents=True)
    options = {
        "cwd": folder,
        "env": {"HOME": str(folder), "USER": user.pw_name, "GITEA_WORK_DIR": str(folder), "PATH": os.defpath},
    }
    if os.geteuid() == 0:
        options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
        for path in (folder, folder / "app.ini", live, live / "files"):
            os.chown(path, user.pw_uid, user.pw_gid)
    gitea = [folder / "gitea", "--config", folder / "app.ini"]
    alice = ["--username=alice", "--password=alice-pass-123", "--email=alice@example.test", "--admin"]
    for task in (["migrate"], ["admin", "user", "create", *alice, "--must-change-password=false"]):
        subprocess.run([*gitea, *task], check=True, stdout=subprocess.DEVNULL, **options)
    return [*gitea, "web"], options


def fill(app):
    def send(method, path, **body):
        headers = {
            "Authorization": "Basic " + base64.b64encode(b"alice:alice-pass-123").decode(),
            "Content-Type": "application/json",
        }
        connection = http.client.HTTPConnection("127.0.0.1", app.port)
        connection.request(method, f"/api/v1{path}", json.dumps(body), headers)
        answer = connection.getresponse()
        assert answer.status < 300, f"{path}: {answer.read()}"
        connection.close()

    bob = {"username": "bob", "password": "bob-pass-123", "email": "bob@example.test"}
    send("POST", "/admin/users", **bob, must_change_password=False)
    send("POST", "/user/repos", name="webshop", auto_init=True, readme="Default", issue_labels="Default")
    send("POST", "/user/repos", name="scratch", auto_init=True, readme="Default")
    send("PUT", "/repos/alice/webshop/collaborators/bob", permission="write")
    for issue in ISSUES:
        send("POST", "/repos/alice/webshop/issues", **issue)
