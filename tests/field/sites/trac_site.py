"""Trac, with a few tickets. Visitors may do everything, since Trac leaves signing in to the web server.

trac_site.py fill FOLDER
trac_site.py serve FOLDER PORT
"""

import sys
from pathlib import Path

from trac.admin import console
from trac.env import Environment
from trac.ticket.model import Ticket
from trac.web import standalone

TICKETS = [
    ("Checkout crashes on an empty cart", "defect", "critical", "milestone1", "alice"),
    ("Add a dark theme", "enhancement", "minor", "milestone2", "bob"),
    ("Typo in the footer", "defect", "trivial", "milestone1", "bob"),
    ("Search is slow", "defect", "major", "milestone2", "alice"),
    ("Write the release notes", "task", "major", "milestone1", "carol"),
]


def fill(home):
    console.run([home, "initenv", "Webshop", "sqlite:../data.sqlite3"])
    console.run([home, "permission", "add", "anonymous", "TRAC_ADMIN"])
    environment = Environment(home)
    for row in TICKETS:
        ticket = Ticket(environment)
        ticket.populate(dict(zip(("summary", "type", "priority", "milestone", "reporter"), row, strict=True)))
        ticket.populate({"status": "new", "component": "component1"})
        ticket.insert()


if __name__ == "__main__":
    task, folder, *rest = sys.argv[1:]
    home = str(Path(folder, "files"))
    if task == "fill":
        fill(home)
    else:
        sys.argv[1:] = ["--single-env", "--hostname=127.0.0.1", f"--port={rest[0]}", home]
        standalone.main()
