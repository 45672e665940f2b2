"""Finds, with no browser, the defects that change what a scenario's steps name.

It reads {"visits": {scenario: [request, ...]}, "packages", "skip", "coverage"} from standard input, where a request
has the `words` of the steps that look at its page. It prints a JSON line for each line of source that it has tried,
with the `scenario` whose page changed, if any, and the words that are `gone` from that page.
"""

import copy
import gc
import json
import logging
import random
import signal
import sqlite3
import sys
import warnings
from functools import partial
from html.parser import HTMLParser
from pathlib import Path

import mutation
from django.db import connection
from django.db.backends.signals import connection_created
from django.template.base import Node
from django.test import Client
from operators import defects_of

SEED = 1
PAGES_A_DEFECT = 2


class Text(HTMLParser):
    """What a page shows, roughly."""

    def __init__(self, html):
        super().__init__()
        self.parts, self.hidden, self.depth = [], None, 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == self.hidden:
            self.depth += 1
        elif not self.hidden and (tag == "script" or attributes.get("style") in ("display:none", "visibility:hidden")):
            self.hidden, self.depth = (None, 0) if tag == "input" else (tag, 1)
        elif not self.hidden and attributes.get("type") != "hidden":
            marks = [f"<{mark}>" for mark in ("tr", "checked", "selected") if mark == tag or mark in attributes]
            self.parts.append(" ".join([*marks, (tag == "input" and attributes.get("value")) or ""]))

    def handle_endtag(self, tag):
        self.depth -= tag == self.hidden
        if not self.depth:
            self.hidden = None

    def handle_data(self, text):
        if not self.hidden:
            self.parts.append(text)


class Visit:
    """One request of a scenario, which can be made again from the database and the cookies that it first had."""

    def __init__(self, scenario, request, client):
        self.scenario, self.request, self.sound = scenario, request, None
        self.cookies, self.database = copy.deepcopy(client.cookies), sqlite3.connect(":memory:")
        connection.ensure_connection()
        connection.connection.backup(self.database)

    def send(self, client):
        connection.ensure_connection()
        self.database.backup(connection.connection)
        client.cookies = copy.deepcopy(self.cookies)
        request = self.request
        return client.generic(request["method"], request["path"], request["body"].encode("latin-1"), request["type"])

    def look(self, client):
        """How often the page has each of the words. None for an error page, which any tool would notice."""
        response = self.send(client)
        for _ in range(3):
            if response.status_code == 302:
                response = client.get(response.url if response.url.startswith("/") else self.request["path"])
        if response.status_code != 200:
            return None
        text = " ".join("".join(Text(response.content.decode()).parts).lower().split())
        return [text.count(word.lower()) for word in self.request["words"]]


def lines_run_by(work, packages):
    """The (file, line) of every line of these packages that runs, in Python and in templates."""
    found, render = set(), Node.render_annotated
    prefixes = tuple(str(mutation.PACKAGES / package) for package in packages)

    def trace(frame, event, _):
        if not frame.f_code.co_filename.startswith(prefixes):
            return None
        if event == "line":
            found.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    def traced_render(node, context):
        if getattr(node, "origin", None) and node.origin.name.startswith(prefixes):
            found.update((node.origin.name, node.token.lineno + near) for near in (-1, 0, 1))
        return render(node, context)

    Node.render_annotated = traced_render
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(None)
        Node.render_annotated = render
    return found


def visits_by_line(order, client):
    """Tracing is slow, so what it finds is kept in the file `coverage` for the next search."""
    start, visits = Visit("", None, client), []
    for scenario, requests in order["visits"].items():
        start.database.backup(connection.connection)
        client.cookies.clear()
        for request in requests:
            visit = Visit(scenario, request, client)
            visit.send(client)
            visits += [visit] * bool(request["words"])
    coverage, reached = Path(order["coverage"]), {}
    if not coverage.exists():
        lines = [sorted(lines_run_by(partial(visit.look, client), order["packages"])) for visit in visits]
        coverage.write_text(json.dumps(lines))
    for visit, places in zip(visits, json.loads(coverage.read_text()), strict=True):
        for path, number in places:
            reached.setdefault((path, number), []).append(visit)
    return reached


def main():
    logging.disable()
    warnings.simplefilter("ignore")
    order = json.load(sys.stdin)
    client = Client(raise_request_exception=False, HTTP_HOST="127.0.0.1")
    connection_created.connect(_never_wait_for_the_disk)
    reached = visits_by_line(order, client)
    gc.set_threshold(100_000)

    def rank(place):
        """Seeded. Lines that every page runs, such as a menu's, come later: few of them are looked at."""
        file = str(place[0]).removeprefix(f"{mutation.PACKAGES}/")
        return (
            random.Random(f"{SEED} {file} {place[1]}").random()
            * (4 + len(reached[place]))
            * (1 if "html" in file else 2)
        )

    for path, number in sorted(reached, key=rank):
        file = path.removeprefix(f"{mutation.PACKAGES}/")
        lines = (mutation.PACKAGES / file).read_text(encoding="utf-8").split("\n")
        if f"{file}:{number}" in order["skip"] or not 0 < number <= len(lines):
            continue
        chance = random.Random(f"{SEED} {file} {number}")
        if defects := list(defects_of(file, number, lines[number - 1])):
            defect, visits = chance.choice(defects), reached[path, number]
            scenario, gone = _noticed_by(defect, chance.sample(visits, min(len(visits), PAGES_A_DEFECT)), client)
            print(json.dumps({**defect, "scenario": scenario, "gone": gone}), flush=True)


def _never_wait_for_the_disk(connection, **_):
    connection.cursor().execute("PRAGMA synchronous = OFF")


class Endless(BaseException):
    """A defect made a loop that never ends. Django would turn an ordinary exception into a page."""


def _give_up(*_):
    raise Endless


def _noticed_by(defect, visits, client):
    for visit in visits:
        visit.sound = visit.sound or visit.look(client)
    signal.signal(signal.SIGVTALRM, _give_up)
    try:
        mutation.use(defect)
        signal.setitimer(signal.ITIMER_VIRTUAL, 1.5)
        for visit in visits:
            if visit.sound and (now := visit.look(client)) not in (None, visit.sound):
                counts = zip(visit.request["words"], visit.sound, now, strict=True)
                return visit.scenario, [word for word, before, after in counts if before and not after]
    except (SyntaxError, Endless):
        pass
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        mutation.use(None)
    return None, []
