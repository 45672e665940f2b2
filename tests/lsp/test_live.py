import asyncio

import psutil
import pytest
from lsprotocol import types

from tests.harness.editor import Editor, edited, until
from tests.harness.processes import is_alive
from tests.harness.project import SAFFRON
from tests.live.shop import open_shop

pytestmark = pytest.mark.slow

TEXT = 'Feature: Shop\n  Background:\n    Given I open "/"\n\n  Scenario: Buy\n'
OTHER = '\n  Scenario: Look\n    Then I should see "Boats"\n'
ADD = '    When I click "Add"\n'
HEADER = 4


@pytest.fixture
def shop(folder, site):
    open_shop(site)
    folder.configure(baseURL=site.url, retries=0)
    return folder.write("features/shop.feature", TEXT + OTHER)


async def marks(page):
    whole = types.Range(types.Position(0, 0), types.Position(99, 0))
    hints = await page.client.text_document_inlay_hint_async(types.InlayHintParams(page.id, whole))
    return {hint.position.line: hint.label for hint in hints}


def processes(editor):
    return [each.pid for each in psutil.Process(editor.client._server.pid).children(recursive=True)]


async def test_a_scenario_is_written_against_the_page_from_unsaved_text(editor, folder, site, shop):
    page = await editor.open(shop)
    assert (await page.click(HEADER, "Live"))["ok"]
    assert await marks(page) == {2: "✓"}
    offered = await page.completions(TEXT + '    When I click "‸"\n' + OTHER)
    assert {'I click "Add"', 'I click "Empty"'} <= set(offered)
    assert not {'I click "Pay"', 'I click "Save"'} & set(offered)
    # LSP4IJ resolves only an item that has no detail, and resolving is what highlights its element.
    resolved = await editor.client.completion_item_resolve_async(item := offered['I click "Add"'])
    assert (item.detail, resolved.detail) == (None, "button")
    await page.type(edited(page.text, [offered['I click "Add"'].text_edit]))
    assert page.text == TEXT + ADD + OTHER
    assert 'I select "Large" from "Size"' in await page.completions(TEXT + ADD + '    And I select "‸\n' + OTHER)
    for typed, meant in [('I click "Ad"', 'I click "Add"'), ('I click "Delete"', 'I click "Delete" in the "Ines" row')]:
        await page.type(f"{TEXT}    When {typed}\n{OTHER}")
        await until(lambda: page.codes == [("not-on-page", 5)])
        fix = (await page.fixes(typed))[f"Change to: When {meant}"]
        await page.type(edited(page.text, fix.edit.changes[page.uri]))
        assert (page.text, page.codes) == (f"{TEXT}    When {meant}\n{OTHER}", [])
    await page.type(TEXT + ADD + OTHER)
    assert site.hits("/add") == []

    await page.click(HEADER, "Next step")
    checks = await page.completions(TEXT + ADD + "    Then ‸\n" + OTHER)
    assert list(checks)[:2] == ['I should see "Basket: 1"', 'I should not see "Basket: 0"']
    text = TEXT + ADD + '    Then I should see "Basket: 1"\n' + OTHER
    await page.type(text)
    run_to_here = (await page.fixes("Basket"))["Run to here"]
    await editor.execute(run_to_here.command, *run_to_here.arguments)
    assert (await marks(page), len(site.hits("/add"))) == ({2: "✓", 5: "✓", 6: "✓"}, 1)

    await page.type(text := text.replace(ADD, '    When I check "Gift wrap"\n' + ADD))
    assert (page.codes, await marks(page)) == ([("live", 5)], {2: "✓"})
    assert "Run again from the top" in await page.fixes("Gift wrap")
    assert (await page.click(HEADER, "Run again from the top"))["ok"]
    assert (page.codes, len(await marks(page))) == ([], 4)

    started = processes(editor)
    assert "is proved" in (await page.click(HEADER, "Finish"))["message"]
    assert not any(map(is_alive, started))
    assert "unsaved changes" in (await page.click(HEADER, "Accept"))["message"]
    assert folder.files(".saffron/cache/*/*") == []
    shop.write_text(text)
    assert (await page.click(HEADER, "Accept"))["ok"]


async def test_a_failed_step_is_debugged_and_one_scenario_is_live_at_a_time(editor, folder, shop):
    folder.configure(actionTimeoutMs=1000)
    shop.write_text(TEXT + ADD + '    And I click "Kep"\n' + OTHER)
    page = await editor.open(shop)
    await page.click(HEADER, "Run")
    assert 'Change to: And I click "Keep"' in await page.fixes("Kep")
    assert (await page.click(6, "Debug here"))["ok"]
    assert "● Live: 2 of 3" in await page.lenses(HEADER)
    assert not (await page.click(HEADER, "Run the rest"))["ok"]
    assert (await marks(page))[6] == "✗"
    assert ("not-on-page", 6) in page.codes

    first = processes(editor)
    await page.click(8, "Live")
    assert not any(map(is_alive, first))
    assert any('"Buy" is no longer live' in each.message for each in editor.client.messages)
    assert "no screen" in (await page.click(8, "Pick"))["message"]

    engine, *below = processes(editor)
    psutil.Process(engine).kill()
    await until(lambda: any("Live authoring ended" in each.message for each in editor.client.messages))
    assert "Live" in await page.lenses(8)
    assert not any(map(is_alive, below))


async def test_an_editor_that_dies_takes_the_browser_with_it(folder, shop):
    editor = Editor()
    await editor.client.start_io(*SAFFRON, "lsp")
    await editor.client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    await editor.execute("saffron.live", {"uri": shop.as_uri(), "line": 7})
    started = processes(editor)
    assert len(started) >= 3
    editor.client._server.kill()
    await until(lambda: not any(map(is_alive, started)))
    await editor.client.stop()


ROW = "position: fixed; left: 0; width: 200px; height: 40px; top"
FORM = f"""
    <input aria-label="Name" style="{ROW}: 0">
    <button style="{ROW}: 50px" onclick="said.textContent = 'Saved'">Save</button>
    <button style="{ROW}: 100px">Print</button><p id="said" style="{ROW}: 150px; margin: 0">Draft</p>
    <button style="{ROW}: 200px" onclick="fetch('/wipe?' + confirm('Sure?'))">Wipe</button>
"""
PLACES = {"Name": 20, "Save": 70, "Print": 120, "Draft": 160, "Wipe": 220}


async def send(page, **given):
    await page.client.protocol.send_request_async("saffron/liveInput", given)


async def click(page, name):
    for kind in ("down", "up"):
        await send(page, kind=kind, x=15, y=PLACES[name], button="left", count=1)


async def state_becomes(page, line, start):
    async with asyncio.timeout(30):
        while not any(title.startswith(start) for title in await page.lenses(line)):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_recording_follows_its_scenario_through_edits(editor, site, shop):
    site["/"] = FORM
    later = '    Then I should see "Saved"\n'
    page = await editor.open(shop, TEXT + later + OTHER)
    await editor.execute("saffron.live", {"uri": page.uri, "line": 5, "before": True, "panel": True})
    await page.click(HEADER, "Record")
    for name in ("Print", "Save"):
        await click(page, name)
    await until(lambda: page.text == TEXT + '    When I click "Print"\n    And I click "Save"\n' + later + OTHER)
    moved = TEXT.replace("  Scenario: Buy", "  # A note\n  Scenario: Buy a boat")
    await page.type(moved + later + OTHER)
    await click(page, "Name")
    for letter in "Al":
        await send(page, kind="text", text=letter)
    filled = moved + '    When I fill in "Name" with "Al"\n'
    await until(lambda: page.text == filled + later + OTHER)
    await page.type(filled.replace('"Al"', '"Bo"') + OTHER)
    await send(page, kind="text", text="f")
    await until(lambda: page.text.endswith('"Bo"\n    And I fill in "Name" with "Alf"\n' + OTHER))
    await page.click(HEADER + 1, "Stop recording")

    whole = page.text
    await page.type(TEXT.replace("\n  Scenario: Buy\n", "") + OTHER)
    assert ("Live" in await page.lenses(HEADER), await marks(page)) == (True, {})
    assert '△ Live: "Buy a boat" is no longer in this file' in await page.lenses(0)
    assert "no longer in its file" in (await editor.execute("saffron.live.next"))["message"]
    await page.type(whole)
    assert "Run again from the top" in await page.lenses(HEADER + 1)


async def test_debugging_an_outline_picking_in_place_of_the_failure_and_going_on(editor, folder, site, shop):
    site["/"] = FORM
    folder.configure(actionTimeoutMs=700)
    save, check = '    When I click "Save"\n', '    Then I should see "<word>"\n'
    rows = "    Examples:\n      | word  |\n      | Saved |\n      | Gone  |\n"
    shop.write_text(TEXT + save + check + rows)
    page = await editor.open(shop)
    await page.click(HEADER, "Run")
    (debug,) = (await page.lenses(6))["Debug here"].arguments
    await editor.execute("saffron.live", {**debug, "panel": True})
    assert "● Live: 2 of 3, example 2" in await page.lenses(HEADER)
    assert await marks(page) == {2: "✓", 5: "✓", 10: "◀ live"}

    await editor.execute("saffron.live.insert", {"step": 'When I click "Print"'})
    assert page.text == TEXT + save + '    And I click "Print"\n' + check + rows, "an action takes no check's place"
    await editor.execute("saffron.live.next", {"uri": page.uri, "cursor": 2})
    assert ("● Live: 3 of 4, example 2" in await page.lenses(HEADER), len(await marks(page))) == (True, 4)
    editor.answer = 'Then I should see "Saved"'
    picking = asyncio.create_task(page.click(HEADER, "Pick"))
    await state_becomes(page, HEADER, "● Live: click an element")
    await click(page, "Draft")
    await picking
    assert page.text == TEXT + save + f'    And I click "Print"\n    {editor.answer}\n' + rows

    for answer in ("Cancel", "OK"):
        editor.answer = answer
        await click(page, "Wipe")
    await until(lambda: [asked.path for asked in site.hits("/wipe")] == ["/wipe?false", "/wipe?true"])
    assert editor.questions[-1] == "The page says: Sure?"
    await state_becomes(page, HEADER, "△ Live: 3 of 4, example 2, page used by hand")
    assert "✓" not in (await marks(page)).values()
    await editor.execute("saffron.live", {"uri": page.uri, "line": 5})
    assert "ran again from the top" in editor.client.messages[-1].message
    await editor.execute("saffron.live.next", {"uri": page.uri, "cursor": 7})
    assert list((await marks(page)).values()) == ["✓"] * 4 + ["◀ live"]
