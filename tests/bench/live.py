"""How quick is live authoring on Wagtail's page editor?

    python -m tests.bench.live [--rounds 15]

Each figure is a median, and is also given as a ratio to one bare accessibility snapshot of the same page, taken in the
same round. Completion is timed as an editor sees it: from its request to the language server to the answer.
"""

import argparse
import asyncio
import contextlib
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types

from saffron.browser.host import BrowserHost
from saffron_schema.config import Config
from tests.field.apps import running
from tests.field.build import ENVIRONMENT
from tests.harness.editor import Editor
from tests.harness.project import ProjectFolder

EDITOR = "/admin/pages/4/edit/"
START = f"""Feature: Pages
  Scenario: Edit a page
    Given I open "{EDITOR}"
    When I fill in "Username" with "admin"
    And I fill in "Password" with "admin-pass-123"
    And I click the "Sign in" button
"""
ACTION_TIMEOUT_MS = 30_000
PAUSE_S = 3
"""A writer's pause between two steps. Wagtail saves by itself meanwhile, which changes its page."""
KEY_S = 0.2
"""Between two keys. It is long enough for the half-typed step to be tried against the page meanwhile."""
SNAPSHOT, CHANGED, UNCHANGED, MISFIT = (
    "one bare accessibility snapshot",
    "completion after the page has changed",
    "completion when it has not",
    "refusing a step that does not fit",
)
MOST_SNAPSHOTS = {CHANGED: 3, UNCHANGED: 1}


async def timed(work):
    start = time.perf_counter()
    result = await work
    return (time.perf_counter() - start) * 1000, result


async def bare_page(host, app):
    """The same page in a browser that Saffron has put nothing into."""
    page = await (await host.browser()).new_page()
    await page.goto(app.url + EDITOR)
    await page.get_by_label("Username").fill("admin")
    await page.get_by_label("Password").fill("admin-pass-123")
    await page.get_by_role("button", name="Sign in").click()
    await page.get_by_role("button", name="Save draft").wait_for()
    return page


async def one_round(editor, file, bare, text, number):
    """Returns the scenario's text with one more step, and the times."""

    async def run_all(steps):
        await file.type(steps)
        return await timed(editor.execute("saffron.live.rest", {"quiet": True}))

    async def complete(typed):
        lines = f'{text}    And {typed}"'.splitlines()  # the editor has closed the quote
        await file.type("\n".join(lines))
        asking = types.CompletionParams(file.id, types.Position(len(lines) - 1, len(lines[-1]) - 1))
        took, answer = await timed(editor.client.text_document_completion_async(asking))
        assert 'I click "Save draft"' in [item.label for item in answer.items]
        return took

    times = {}
    text += f'    And I fill in "Title" with "Sale {number}"\n'
    assert (await run_all(text))[1]["ok"]
    times[CHANGED] = await complete('I click "')
    await asyncio.sleep(PAUSE_S)
    await complete('I click "S')
    await asyncio.sleep(KEY_S)
    times[UNCHANGED] = await complete('I click "Sa')
    await asyncio.sleep(PAUSE_S)
    await bare.locator("#id_title").fill(f"Sale {number}")
    await asyncio.sleep(PAUSE_S)
    times[SNAPSHOT], _ = await timed(bare.locator("body").aria_snapshot())
    times[MISFIT], answer = await run_all(f'{text}    And I click "Send to the printer"\n')
    assert not answer["ok"]
    return text, times


async def measure(app, folder, rounds):
    folder.configure(baseURL=app.url, actionTimeoutMs=ACTION_TIMEOUT_MS)
    path, text = folder.write("features/pages.feature", START), START
    host, measured = BrowserHost(Config(), folder.root), []
    async with contextlib.AsyncExitStack() as opened:
        opened.push_async_callback(host.close)
        editor = await opened.enter_async_context(Editor.started())
        bare, file = await bare_page(host, app), await editor.open(path)
        assert (await editor.execute("saffron.live", {"uri": path.as_uri(), "line": 1, "headed": False}))["ok"]
        for number in range(rounds + 1):
            text, times = await one_round(editor, file, bare, text, number)
            measured.append(times)
    return measured[1:]  # the first warms both browsers up


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    os.environ["SAFFRON_BROWSER_ARGS"] = ENVIRONMENT["SAFFRON_BROWSER_ARGS"]
    with running("wagtail") as app, tempfile.TemporaryDirectory() as root:
        measured = asyncio.run(measure(app, ProjectFolder(Path(root) / "project"), rounds))
    met = True
    for name in (SNAPSHOT, CHANGED, UNCHANGED, MISFIT):
        ms = statistics.median(times[name] for times in measured)
        ratio = statistics.median(times[name] / times[SNAPSHOT] for times in measured)
        target = f"at most {MOST_SNAPSHOTS[name]}" if name in MOST_SNAPSHOTS else ""
        met &= ratio <= MOST_SNAPSHOTS.get(name, ratio)
        if name == MISFIT:
            target = f"under a tenth of actionTimeoutMs, which is {ACTION_TIMEOUT_MS} ms"
            met &= ms < ACTION_TIMEOUT_MS / 10
        print(f"{name:40}{ms:7.0f} ms{ratio:7.2f} snapshots  {target and f'(target: {target})'}".rstrip())
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
