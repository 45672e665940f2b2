import sys

import psutil

from saffron.browser.chromium_flags import chromium_flags


async def test_the_features_that_playwright_enables_stay_enabled(host):
    devtools = await (await host.browser()).new_browser_cdp_session()
    processes = (await devtools.send("SystemInfo.getProcessInfo"))["processInfo"]
    await devtools.detach()
    (browser,) = (psutil.Process(each["id"]) for each in processes if each["type"] == "browser")

    *_, playwrights, ours = (flag for flag in " ".join(browser.cmdline()).split() if "--enable-features=" in flag)

    assert ours == chromium_flags()[0]
    assert ours.rpartition(",")[0] == playwrights, "Playwright's list has changed: bring chromium_flags.py up to date"


def test_on_windows_a_flag_keeps_its_backslashes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("SAFFRON_BROWSER_ARGS", r'--log-file=C:\temp\a#1.log "--disk-cache-dir=C:\My Cache\"')

    assert chromium_flags()[1:] == [r"--log-file=C:\temp\a#1.log", "--disk-cache-dir=C:\\My Cache\\"]
