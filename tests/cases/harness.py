"""Runs a small page and its steps through recording, accepting and replay, inside the test's process.

A case is a table in a TOML file:

    [[case]]
    name = "a count that gains a digit"
    expect = "red"
    page = "<p>Cart: 1</p>"                 # served at "/", which the scenario opens first
    steps = 'Then I should see "Cart: 1"'
    then_page = "<p>Cart: 10</p>"           # replaces it once the recording is accepted

`pages` and `then_pages` serve other paths, each a text or `{html, type, status, delay_ms, headers}`. `config` and
`files` set up the project, `examples` makes it an Outline, and `says` is a part of the message that a red, refused or
unproved case must give.

    expect      The case holds when
    records     it records with no model, is not held, and replays green
    red         the same, and on the changed pages it is red, with healing on
    green       ... it is green with no heal
    healed      ... it is healed
    survives    ... it is green or healed
    asks        ... it is green, healed, or red with a verified proposal that makes it green
    guessed     one run files a verified proposal, held or not; accepted, it replays green, and is red on changed pages
    unproved    no verified proposal comes of it, held or not
    refused     nothing comes of it that `accept --all` takes
"""

import tomllib

from saffron.project.project import Project
from saffron.review.accept.accept import Choice, accept_all, accept_chosen
from saffron.review.pending import all_pending
from tests.harness.pages import Answer
from tests.harness.runs import run_in

_PATIENT_MS = 5000
_HASTY_MS = 700
"""For a run that is meant to fail, which would otherwise spend its time waiting."""
_AFTER_THE_CHANGE = {
    "red": (_HASTY_MS, ("red",)),
    "guessed": (_HASTY_MS, ("red",)),
    "green": (_PATIENT_MS, ("green",)),
    "healed": (1500, ("yellow",)),
    "survives": (2500, ("green", "yellow")),
    "asks": (2500, ("green", "yellow")),
}
"""The time-out of the run on the changed pages, and the colours that it may have."""


def cases_in(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["case"]


async def fault_of(case, host, site, folder):
    """None when the case holds, or else what happened."""
    expect = case["expect"]
    folder.write("features/case.feature", _feature_of(case))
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
    colour, why = await run(_HASTY_MS if expect in ("refused", "unproved") else _PATIENT_MS)
    if expect == "unproved":
        return f"a verified proposal was filed ({colour})" if _verified(folder) else unsaid(why)
    outcome = _accept_verified(folder) if expect == "guessed" else accept_all(Project.open(folder.root))
    if expect == "refused":
        return f"recorded and accepted ({colour})" if outcome.accepted else unsaid(why)
    if not outcome.accepted:
        return f"recording was {colour} and was not accepted: {why} {[left.reasons for left in outcome.left]}"
    changed = case.get("then_pages", {}) | ({"/": case["then_page"]} if "then_page" in case else {})
    if expect in ("records", "guessed"):  # otherwise the proof has replayed it, and the changed pages will again
        colour, why = await run(_PATIENT_MS, no_agent=True)
        if colour != "green":
            return f"replay on the same pages was {colour}: {why}"
        if expect == "records" or not changed:
            return None
    _serve(site, changed)
    timeout_ms, colours = _AFTER_THE_CHANGE[expect]
    colour, why = await run(timeout_ms)
    if expect == "asks" and colour == "red":
        _accept_verified(folder)
        colour, _ = await run(_PATIENT_MS, no_agent=True)
        return unsaid(why) if colour == "green" else f"red, and no proposal makes it green: {why}"
    return unsaid(why) if colour in colours else f"on the changed pages it was {colour}: {why}"


def _feature_of(case):
    lines = ['Given I open "/"', *case["steps"].strip().splitlines()]
    if "examples" in case:
        lines += ["Examples:", *case["examples"].strip().splitlines()]
    keyword = "Scenario Outline" if "examples" in case else "Scenario"
    return f"Feature: Case\n  {keyword}: Case\n" + "".join(f"    {line}\n" for line in lines)


def _verified(folder):
    return [each for each in all_pending(Project.open(folder.root)) if each.proposal and each.proposal.verified]


def _accept_verified(folder):
    """As a person does who names their files, which takes held ones too."""
    return accept_chosen(Project.open(folder.root), [Choice(each.key) for each in _verified(folder)])


def _serve(site, pages):
    for path, given in pages.items():
        page = {"html": given} if isinstance(given, str) else given
        kind = page.get("type", "text/html; charset=utf-8")
        body = "<!doctype html>" * kind.startswith("text/html") + page.get("html", "")
        headers = {"Content-Type": kind, **page.get("headers", {})}
        site[path] = Answer(body, page.get("status", 200), page.get("delay_ms", 0) / 1000, headers)
