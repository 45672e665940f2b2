import re

from saffron.agent.tools.page_view import PageView
from saffron.agent.tools.snapshot_text import PAGE_CHARS
from saffron.agent.tools.toolbox import recording_tools
from saffron.assistant.tools import assistant_tools
from saffron.values.secrets import Masker
from tests.bench.agent_cost import PLAYWRIGHT_MCP_CHARS, lost_from, measure, tool_chars


def test_the_tool_definitions_take_half_of_playwright_mcps():
    assert tool_chars(recording_tools()) < tool_chars(assistant_tools()) <= PLAYWRIGHT_MCP_CHARS / 2


async def test_a_huge_page_comes_in_parts_and_can_be_narrowed(pages):
    rows = "".join(f"<tr><th>Trip {n}<td><a href=/trips/{n}>Open</a><td><button>Drop</button>" for n in range(250))
    recorder = await pages.recorder(f"<h1>Log</h1><table>{rows}</table><nav aria-label=End>Last words</nav>", "When x")
    view = PageView(Masker({}))
    first = await view.outline(recorder)
    assert len(first) < PAGE_CHARS + 300
    assert "Last words" not in first
    assert (await measure(recorder)).lost == []
    assert "Last words" in await lost_from(first, recorder)

    found = await view.outline(recorder, search="trip  217")
    assert re.search(r'\n row e\d+ \(rowheader "Trip 217" e\d+ \| link "Open" e\d+ href=/trips/217 \| button', found)
    assert "Trip 216" not in found
    region = await view.outline(recorder, ref=re.search(r"row (e\d+)", found)[1])
    assert region.count("Trip") == 1


async def test_states_and_values_show_and_a_long_secret_is_not_cut_in_two(pages):
    html = f"""<label>Name <input value=Ada disabled></label><label><input type=checkbox checked> Oars</label>
      <select aria-label=Hull><option>Wood<option selected>Steel</select><div style="cursor:pointer">Menu</div>
      <p>{"x" * 995} open-sesame</p>"""
    outline = await PageView(Masker({"CODE": "open-sesame"})).outline(await pages.recorder(html, "When x"))
    outline = re.sub(r" e\d+", "", outline)
    for words in ('textbox "Name" disabled = "Ada"', 'checkbox "Oars" checked', '"Steel" selected', '"Menu" clickable'):
        assert words in outline
    assert not re.search("open|sesame", outline)


async def test_a_screenshot_covers_secrets(pages):
    async def picture(code, secret):
        html = f'<p style="width:200px">{code}</p><input value={code}>'
        return await PageView(Masker({"CODE": secret})).screenshot(
            (await pages.recorder(html, "When x")).execution.page
        )

    covered = await picture("alpha", "alpha")
    assert covered == await picture("omega", "omega")
    assert covered != await picture("alpha", "omega")
