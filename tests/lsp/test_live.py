import psutil
import pytest
from lsprotocol import types

from tests.harness.editor import Editor, edited, until
from tests.harness.processes import is_alive
from tests.harness.project import SAFFRON
from tests.live.shop import open_shop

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
