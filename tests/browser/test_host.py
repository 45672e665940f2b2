import asyncio
import contextlib

import psutil

from saffron.browser.host import BrowserHost, open_page
from saffron.failure import is_gone
from saffron_schema.config import Config


async def test_opening_a_page_ends_when_the_browser_dies_meanwhile(tmp_path):
    host, others = BrowserHost(Config(), tmp_path), psutil.Process().children()
    errors = []
    try:
        for seconds in (0, 0.01, 0.02, 0.04, 0.06):
            browser = await host.browser()
            (driver,) = set(psutil.Process().children()) - set(others)
            processes, context = driver.children(recursive=True), await browser.new_context()
            gone = asyncio.Event()
            browser.on("disconnected", lambda _, gone=gone: gone.set())
            opening = asyncio.create_task(open_page(context))
            await asyncio.sleep(seconds)
            for process in processes:
                with contextlib.suppress(psutil.Error):
                    process.kill()
            await asyncio.wait_for(gone.wait(), 20)
            assert (await asyncio.wait([opening], timeout=20))[0], f"still waiting after a death at {seconds} s"
            errors += filter(None, [opening.exception()])
    finally:
        await host.close()
    assert errors
    assert all(map(is_gone, errors))
