import re

import pytest
from PIL import Image

from tests.harness.guides import GUIDES, follow

pytestmark = pytest.mark.slow

CART = """<button onclick=add()>Add to cart</button><p id=out></p><script>
async function add() {
  const answer = await fetch("/api/cart", {method: "POST"});
  setTimeout(() => console.error("the cart could not be saved"));
  out.textContent = answer.boats.length + " boat";
}
</script>"""


def test_a_failure_reads_as_in_the_guide_and_is_filmed(folder, site):
    site["/"] = CART
    follow("debugging.md", folder)
    folder.configure(baseURL=site.url, provider="builtin", actionTimeoutMs=1500, video="retain-on-failure")
    done = folder.saffron("run")
    shown = re.search(r"```text\n(.*?)```", (GUIDES / "debugging.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert [line for line in shown.splitlines() if line not in done.output] == [], done.output
    broken, noisy = folder.report["scenarios"]
    assert "expected no console errors, but saw console error: Failed to load resource" in noisy["error"]
    assert {each["kind"] for each in broken["pageProblems"]} == {"failed request", "uncaught error", "console error"}
    with Image.open(folder.root / broken["video"]) as video:
        video.seek(video.n_frames - 1)
        assert video.convert("L").getextrema()[0] < 128, "it shows the page's text"
