import asyncio
import json
import sys

import psutil
from lsprotocol import types

from tests.harness.editor import until
from tests.harness.stored import commit

FEATURE = """
    Feature: Shop
      Scenario: Pay
        Given I open "/"
        When I click "Pay"
        Then I should see "Thanks"
"""
PAGE = "<button onclick=\"this.outerHTML = '<p>{}</p>'\">Pay</button>"
GREETING = """the page greets me with "<words>"
        Examples:
          | words  |
          | Thanks |
          | Pay    |"""


async def test_from_unrecorded_through_run_hover_and_accept_to_green(folder, site, editor):
    site["/"] = PAGE.format("Thanks")
    folder.write("noisy.py", "import sys; print('Content-Length: 2\\r\\n\\r\\n{}'); sys.stdin.read()")
    folder.configure(baseURL=site.url, setup=f'"{sys.executable}" noisy.py')
    page = await editor.open(folder.write("features/shop.feature", FEATURE))
    assert "○ Not recorded" in await page.lenses(1)

    recorded = await page.click(1, "Run")
    assert (recorded["ok"], recorded["totals"]["yellow"]) == (True, 1), recorded
    (reports,) = editor.client.progress_reports.values()
    assert [reports[0].kind, reports[1].kind, reports[-1].kind] == ["begin", "report", "end"]
    assert '+     click button "Pay"' in await page.hover("When")
    assert (await page.click(1, "Accept"))["ok"]

    await page.type("# unsaved, and above it\n" + page.text)
    assert (await page.click(2, "Replay only"))["scenarios"][0]["status"] == "green"
    assert ("✓ Recorded, passed" in await page.lenses(2), page.codes) == (True, [])

    site["/"] = PAGE.format("Declined")
    folder.configure(actionTimeoutMs=1000, retries=0)
    assert (await page.click(1, "Run feature"))["exitCode"] == 1
    assert page.codes == [("failed", 5)]
    assert "Thanks" in editor.client.messages[-1].message


async def test_a_guess_that_passes_waits_for_review_and_is_no_failure(folder, site, editor):
    site["/"] = PAGE.format("Thanks")
    folder.configure(baseURL=site.url, provider="builtin")
    outline = FEATURE.replace("Scenario", "Scenario Outline").replace('I should see "Thanks"', GREETING)
    page = await editor.open(folder.write("features/shop.feature", outline))
    assert (await page.click(0, "Run feature"))["exitCode"] == 1
    assert editor.client.messages[-1].message.endswith("A proposal waits for your review.")
    assert ("held", 4) in page.codes
    assert "failed" not in str([page.codes, await page.lenses(1), await page.hover("Then")]).lower()


async def test_a_run_blocks_nothing_and_can_be_cancelled(folder, site, editor):
    site["/"] = "<script>fetch('/arrived')</script>"
    folder.configure(baseURL=site.url, actionTimeoutMs=120_000)
    page = await editor.open(folder.write("features/shop.feature", FEATURE))
    recording = json.loads((path := commit(folder, "Pay")).read_bytes())
    recording["steps"][0]["actions"] = [{"action": "goto", "url": "/"}]
    path.write_text(json.dumps(recording))
    running = asyncio.ensure_future(page.click(1, "Replay only"))
    await until(lambda: site.hits("/arrived") or running.done(), 90)
    started = psutil.Process(editor.client._server.pid).children(recursive=True)
    assert list(await page.lenses(1)) == ["Running… Stop"]
    assert "already running" in (await editor.execute("saffron.run", {"uri": page.uri, "line": 1}))["message"]

    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    assert (await running)["cancelled"]
    assert len(started) > 2
    await until(lambda: not any(map(is_alive, started)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_a_run_that_cannot_start_says_why(folder, editor):
    page = await editor.open(folder.write("features/a.feature", FEATURE.replace("Pay", "{env:NOT_SET_HERE}")))
    answer = await page.click(1, "Run")
    assert (answer["ok"], answer["exitCode"], "NOT_SET_HERE" in answer["message"]) == (False, 2, True)
    await page.type(page.text.replace("Thanks", "Merci"))
    assert "unsaved" in (await page.click(1, "Run"))["message"]
