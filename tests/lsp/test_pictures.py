import re
from pathlib import Path
from urllib.request import url2pathname

from PIL import Image

from saffron.project.project import Project
from saffron.review.accept.accept import accept_all
from tests.agent.client import scenario
from tests.harness.runs import run_in


async def test_a_hover_shows_before_after_and_difference(host, folder, site, editor):
    scenario(folder, site, "<h1>Boats</h1>", 'Then the "Boats" heading should look as before')
    await run_in(host, folder)
    accept_all(Project.open(folder.root))
    site["/"] = "<h1 style='color: blue'>Boats</h1>"
    folder.configure(actionTimeoutMs=500)
    await run_in(host, folder)
    page = await editor.open(folder.root / "features/a.feature")
    shown = dict(re.findall(r"!\[(\w+)\]\(file://(.*?)\)", await page.hover("should look")))
    colours = {
        side: Image.open(Path(url2pathname(file))).convert("RGB").getcolors(9999) for side, file in shown.items()
    }
    inks = {side: sorted(found)[-2][1] for side, found in colours.items()}
    assert inks == {"before": (0, 0, 0), "after": (0, 0, 255), "difference": (229, 35, 35)}
