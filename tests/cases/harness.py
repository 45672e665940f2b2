"""Runs a small page and its steps through recording, accepting and replay, inside the test's process.

A case is a table in a TOML file:

    [[case]]
    name = "a count that gains a digit"
    expect = "red"
    page = "<p>Cart: 1</p>"                 # served at "/", which the scenario opens first
    steps = 'Then I should see "Cart: 1"'
    then_page = "<p>Cart: 10</p>"           # replaces it once the recording is accepted

`pages` and `then_pages` serve other paths, each a text or `{html, type, status, delay_ms, headers}`. `config` and
`files` set up the project, and `says` is a part of the message that a red or refused case must give.
"""

import tomllib

from saffron.project.project import Project
from saffron.review.accept.accept import accept_all
from tests.harness.pages import Answer
from tests.harness.runs import run_in

_PATIENT_MS = 5000
_HASTY_MS = 700
"""For a run that is meant to fail, which would otherwise spend its time waiting."""
_AFTER_THE_CHANGE = {"red": ("red",), "survives": ("green", "yellow"), "green": ("green",), "healed": ("yellow",)}


def cases_in(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["case"]


async def fault_of(case, host, site, folder):
    """None when the case holds, or else what happened."""
    expect = case["expect"]
    lines = ['Given I open "/"', *case["steps"].strip().splitlines()]
    folder.write(
        "features/case.feature", "".join(["Feature: Case\n  Scenario: Case\n", *(f"    {one}\n" for one in lines)])
    )
    for name, text in case.get("files", {}).items():
        folder.write(name, text.encode())

    async def run(timeout_ms, **options):
        settings = {"baseURL": site.url, "provider": "builtin", "actionTimeoutMs": timeout_ms}
        folder.configure(**settings | {"screenshot": "off"} | case.get("config", {}))
        results = await run_in(host, folder, "features/case.feature", **options)
        worst = min(results, key=lambda result: ("red", "yellow", "green").index(result.status))
        return worst.status, f"{worst.failed_step}: {worst.error} {worst.seen or ''} {worst.hint or ''}"

    def unsaid(why):
        return None if case.get("says", "") in why else f"the message lacks {case['says']!r}: {why}"

    _serve(site, {"/": case.get("page", ""), **case.get("pages", {})})
    colour, why = await run(_HASTY_MS if expect == "refused" else _PATIENT_MS)
    outcome = accept_all(Project.open(folder.root))
    if expect == "refused":
        return f"recorded and accepted ({colour})" if outcome.accepted else unsaid(why)
    if not outcome.accepted:
        return f"recording was {colour} and was not accepted: {why} {[left.reasons for left in outcome.left]}"
    if expect == "records":  # otherwise the proof has replayed it, and the changed pages will again
        colour, why = await run(_PATIENT_MS, no_agent=True)
        return None if colour == "green" else f"replay on the same pages was {colour}: {why}"
    _serve(site, case.get("then_pages", {}) | ({"/": case["then_page"]} if "then_page" in case else {}))
    colour, why = await run({"red": _HASTY_MS, "healed": 1500, "survives": 2500}.get(expect, _PATIENT_MS))
    return unsaid(why) if colour in _AFTER_THE_CHANGE[expect] else f"on the changed pages it was {colour}: {why}"


def _serve(site, pages):
    for path, given in pages.items():
        page = {"html": given} if isinstance(given, str) else given
        kind = page.get("type", "text/html; charset=utf-8")
        body = "<!doctype html>" * kind.startswith("text/html") + page.get("html", "")
        headers = {"Content-Type": kind, **page.get("headers", {})}
        site[path] = Answer(body, page.get("status", 200), page.get("delay_ms", 0) / 1000, headers)
