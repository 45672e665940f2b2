"""Roundup's classic tracker, with a few issues that visitors may edit too. Its mail goes to a file.

roundup_site.py fill FOLDER
roundup_site.py serve FOLDER PORT
"""

import sys
from pathlib import Path
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server

from roundup import configuration, init, instance
from roundup.cgi.wsgi_handler import RequestDispatcher
from roundup.password import Password

ISSUES = [
    ("Printer on floor 2 jams", "bug", "unread", "bob", "hardware"),
    ("VPN drops every hour", "urgent", "in-progress", "admin", "network"),
    ("Mail server is down", "critical", "chatting", "admin", "network"),
    ("Standing desks for support", "wish", "deferred", None, "hardware"),
    ("Guest wifi for visitors", "feature", "unread", "bob", "network"),
    ("Replace the lobby screen", "bug", "resolved", "bob", "hardware"),
]


class ThreadingServer(ThreadingMixIn, WSGIServer):
    pass


def configure(home, port):
    config = configuration.CoreConfig(home)
    config["TRACKER_WEB"] = f"http://127.0.0.1:{port}/"
    config.save()


def fill(folder):
    home = str(folder / "files")
    settings = {
        "RDBMS_BACKEND": "sqlite",
        "TRACKER_NAME": "Helpdesk",
        "TRACKER_WEB": "http://127.0.0.1/",
        "MAIL_DOMAIN": "example.test",
        "MAIL_HOST": "127.0.0.1",
        "MAIL_DEBUG": "mail.log",
        "PASSWORD_PBKDF2_DEFAULT_ROUNDS": "1000",
        "WEB_LOGIN_ATTEMPTS_MIN": "0",
    }
    init.install(home, str(Path(sys.prefix, "share/roundup/templates/classic")), settings)
    tracker = instance.open(home)
    tracker.init(Password("admin-pass-123", config=tracker.config))
    db = tracker.open("admin")
    password = Password("bob-pass-123", config=tracker.config)
    db.user.create(username="bob", realname="Bob Baker", address="bob@example.test", roles="User", password=password)
    db.user.set(db.user.lookup("anonymous"), roles="Anonymous,User")
    for name in ("hardware", "network"):
        db.keyword.create(name=name)
    for title, priority, status, assignee, keyword in ISSUES:
        db.issue.create(title=title, priority=priority, status=status, assignedto=assignee, keyword=[keyword])
    db.commit()
    db.close()
    (folder / "files/db/db").rename(folder / "data.sqlite3")


def serve(folder, port):
    # A reset replaces all that is in "files", so the tracker runs from a home of its own.
    home = (folder / "files").rename(folder / "home")
    (home / "db/db").symlink_to(folder / "data.sqlite3")
    (home / "db/files").symlink_to(folder / "files")
    (folder / "files").mkdir()
    configure(str(home), port)
    application = RequestDispatcher(str(home))
    make_server("127.0.0.1", int(port), application, ThreadingServer).serve_forever()


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    if task == "fill":
        fill(Path(folder))
    else:
        serve(Path(folder), rest[0])
