import base64
import re

import pytest

from tests.harness.guides import GUIDES, follow
from tests.harness.runs import accept_all, run_in

pytestmark = pytest.mark.slow

PAGE = """<!doctype html><html lang=en><title>Harbour</title><style>{style}</style><main><h1>Harbour</h1>
<dl><dt>Clock<dd>{clock}</dl><a href=/moorings>Moorings</a>
<section><h2>Tides</h2><p>High water at noon</section>
<section><h2>Tools</h2><button>{button}</button></section></main>"""


async def test_the_guide_from_first_picture_to_red_report(host, folder, site):
    follow("appearance.md", folder)
    folder.configure(baseURL=site.url, provider="builtin")
    site["/"] = lambda _: PAGE.format(style="", clock=len(site.asked) * 997, button="Print")
    assert [(each.status, each.error) for each in await run_in(host, folder)] == [("yellow", None)] * 3
    accept_all(folder)

    site["/"] = PAGE.format(style="a {color: #ddd}", clock=1, button="")
    folder.configure(actionTimeoutMs=1000, workers=3)
    done = folder.saffron("run", "--no-agent")
    assert [each["status"] for each in folder.report["scenarios"]] == ["red", "red", "green"], done.output
    shown = "".join(re.findall(r"```text\n(.*?)```", (GUIDES / "appearance.md").read_text("utf-8"), re.DOTALL))
    assert [line for line in shown.splitlines() if line not in done.output] == [], done.output

    context = await host.new_context(None)
    page = context.pages[0]
    await page.goto((folder.root / ".saffron/reports/latest.html").as_uri())
    await page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
    (picture,) = folder.report["scenarios"][0]["pictures"]
    for side in ("before", "after", "difference"):
        source = await page.get_by_alt_text(side.title(), exact=True).get_attribute("src")
        assert base64.b64decode(source.partition(",")[2]) == (folder.root / picture[side]).read_bytes()
    await context.close()
