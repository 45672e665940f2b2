"""Of a page with thousands of elements only a part is read, which must not change a verdict."""

from tests.cases.harness import fault_of

ROWS = "".join(f"<tr><td>Order {number}<td><button>Open</button>" for number in range(1400))


async def test_a_long_page_is_recorded_and_a_denial_beside_the_words_is_red(host, site, folder):
    top = "<label>Search <input></label><br>{}<b id=said></b>"
    page = f"""{top}<table onclick="said.append('Saved')">{ROWS}</table>"""
    case = {
        "expect": "red",
        "says": "Not Saved",
        "config": {"actionTimeoutMs": 5000},
        "page": page.format(""),
        "steps": 'When I fill "Search" with "x"\nAnd I click "Open" in the "Order 139" row\nThen I should see "Saved"',
        "then_page": page.format("Not "),
    }
    fault = await fault_of(case, host, site, folder)
    assert fault is None, fault


async def test_a_control_is_found_by_more_than_its_text(pages):
    controls = """<style>#add::before { content: "Add " } .glyph { font-family: Icons }</style>
    <button id=add>order</button> <button><i class=glyph title=Remove>bin</i></button>
    <label for=go>Send</label> <button id=go>Go</button>"""
    clicks = [{"action": "click", "target": {"kind": "button", "name": one}} for one in ("Add order", "Remove", "Send")]

    assert await pages.replay(f"{controls}<table>{ROWS}</table>", *clicks) is None
