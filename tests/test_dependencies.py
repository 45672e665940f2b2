"""What docs/dependencies.md lists. A failure here means that a new release has changed it."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.async_api import Error as PlaywrightError
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from saffron.browser.executables import NoBrowser, find_browser
from saffron.browser.watchdog import _newest_driver
from saffron.failure import Failure, NotSent, is_bad_selector, is_gone, translate
from saffron_lsp.server.protocol import Protocol
from saffron_schema.config import Config
from tests.harness.pages import Answer

WORDING = "Playwright words this differently now: mend the patterns in failure.py"
PAGE = """<button id=off disabled>Off</button><button id=hidden hidden>Hidden</button>
<p style="position:relative"><button id=covered>Under</button><i style="position:absolute;inset:0"></i></p>
<select><option>A</select><a id=slow href=/slow>Slow</a><input type=password id=pin>
<button id=busy onclick="const end = Date.now() + 2500; while (Date.now() < end);">Busy</button>
<iframe srcdoc="<button>Inner</button>"></iframe>"""


@pytest.fixture
async def page(host, site):
    site["/"], site["/slow"] = PAGE, Answer("late", delay=3)
    site["/file"] = Answer("a,b", headers={"Content-Disposition": "attachment"})
    context = await host.new_context(None)
    await context.pages[0].goto(site.url, timeout=30_000)
    context.set_default_timeout(1500)
    yield context.pages[0]
    await context.close()


async def error_of(call):
    with pytest.raises(PlaywrightError) as caught:
        await call
    return caught.value


async def test_a_call_log_says_that_an_action_was_not_sent_and_why(page):
    for call, cause in (
        (lambda: page.click("#off"), "element is not enabled"),
        (lambda: page.click("#hidden"), "element is not visible"),
        (lambda: page.click("#covered"), "a <i> covers it"),
        (lambda: page.select_option("select", label="B"), "did not find some options"),
    ):
        error = await error_of(call())
        failure = translate(error, "act")
        assert (type(failure), failure.message) == (NotSent, f"could not act: {cause}"), f"{WORDING}\n{error}"


@pytest.mark.parametrize(
    ("selector", "cause"), [("#slow", "the page did not load in time"), ("#busy", "no answer in 1.5 s")]
)
async def test_a_call_log_says_that_an_action_was_sent(page, selector, cause):
    error = await error_of(page.click(selector, timeout=1499.987))
    failure = translate(error, "act")
    assert (type(failure), failure.message) == (Failure, f"could not finish: act: {cause}"), f"{WORDING}\n{error}"


async def test_other_errors_are_recognised(page, site):
    for selector in ("a[", "nothing=here", "text=/(/", "role=button[colour=red]"):
        assert is_bad_selector(error := await error_of(page.locator(selector).count())), f"{WORDING}\n{error}"
    error = await error_of(page.goto(f"{site.url}/file", timeout=30_000))
    assert "Download is starting" in error.message, "mend `navigate` in replay/actions/navigation.py"
    await page.close()
    assert is_gone(error := await error_of(page.title())), f"{WORDING}\n{error}"


async def test_aria_ref_finds_a_snapshots_element_inside_a_frame(page):
    ref = re.search(r'"Inner" \[ref=(\w+)\]', await page.aria_snapshot(mode="ai", timeout=30_000))[1]
    frame = page.frame_locator("iframe")
    found = await frame.get_by_role("button").and_(frame.locator(f"aria-ref={ref}")).count()
    assert found == 1, "`aria-ref=` has changed: mend each use of it, starting in record/frames.py"


async def test_a_trace_keeps_what_was_typed_where_the_scrubber_looks(page, tmp_path):
    await page.context.tracing.start(snapshots=True)
    await page.fill("#pin", "typed-pin", timeout=30_000)
    await page.context.tracing.stop(path=tmp_path / "trace.zip")
    with zipfile.ZipFile(tmp_path / "trace.zip") as archive:
        holding = [name for name in archive.namelist() if b"typed-pin" in archive.read(name)]
        text = archive.read(holding[0]).decode()
    events = [json.loads(line) for line in text.splitlines()]
    advice = "the trace format has changed: mend browser/artifacts/trace_files.py"
    assert [Path(name).suffix for name in holding] == [".trace"], advice
    assert {"before", "after", "frame-snapshot"} <= {event["type"] for event in events}, advice
    assert ('"__playwright_value_":"typed-pin"' in text, "__playwright_target__" in text) == (True, True), advice


def test_playwrights_own_browser_is_found_where_playwright_would_put_it(tmp_path, monkeypatch):
    monkeypatch.delenv("SAFFRON_BROWSER_PATH", raising=False)
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with pytest.raises(NoBrowser):
        find_browser(Config(browser="firefox"), tmp_path)
    planned = subprocess.check_output(
        [sys.executable, "-m", "playwright", "install", "--dry-run", "chromium", "firefox"], text=True
    )
    for folder in map(Path, set(re.findall(r"Install location:\s+(.+)", planned))):
        folder.mkdir()
        (folder / "INSTALLATION_COMPLETE").touch()
    found = [find_browser(Config(browser=name), tmp_path) for name in ("chromium", "firefox")]
    assert found == [None, None], "browsers.json or the folders' names have changed: mend browser/executables.py"


async def test_the_drivers_process_is_found(host):
    await host.driver()
    assert _newest_driver(), "the driver is started in another way: mend browser/watchdog.py"


def test_pygls_has_what_the_protocol_overrides_and_calls():
    plain = LanguageServer("test", "0").protocol
    overridden = [name for name in vars(Protocol) if name.endswith("_message")]
    missing = [name for name in overridden if not callable(getattr(LanguageServerProtocol, name, None))]
    missing += [name for name in ("_send_response", "_shutdown", "fm") if not hasattr(plain, name)]
    missing += {"workspace/executeCommand", "textDocument/didChange"} - plain.fm.builtin_features.keys()
    assert missing == [], "pygls has changed: mend saffron_lsp/server/protocol.py and main.py"
