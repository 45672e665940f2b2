"""Each test leaves screenshots in build/screenshots/."""

import asyncio
import re
import shutil
import threading

from playwright.async_api import expect

from tests.editors.real.shop import FILE, HELD, PROPOSAL, RECORDING, SAFFRON, give_venv
from tests.editors.real.workbench import PATIENCE_MS, Workbench, code_server
from tests.harness.runs import accept_all
from tests.harness.stored import propose


async def test_from_a_drifted_page_to_an_accepted_heal(browser, address, shop):
    async with Workbench.opened(browser, address, shop.root) as code:
        page = code.page
        await code.open(FILE)
        await expect(code.status_bar).to_contain_text("1 proposal (1 held)")
        await expect(code.status_bar.locator('[id="status.editor.mode"]')).to_have_text("Saffron")
        await code.hover("Redeem voucher", "When", "saffron(stale)")
        await code.hover('should see "Delivery"', "Then", "saffron(held)")
        await expect(code.hover_box).to_contain_text("Proposed recording")
        assert (await code.hover_box.inner_text()).count("insensitive check") == 1
        await code.screenshot("held")

        await code.click_lens("✓ Recorded", "Run")
        await expect(code.status_bar).to_contain_text("2 proposals")
        await expect(code.lenses("● Heal proposed")).to_contain_text("Diff (1 change)")
        await code.hover('click "Place order"', "And", 'click button "Place your order"')
        await expect(code.hover_box).to_contain_text(re.compile(r'-\s+click\sbutton\s"Place\sorder"'))
        await code.screenshot("hover")

        await code.click_lens("● Heal proposed", r"Diff \(1 change\)")
        await expect(page.locator(".monaco-diff-editor .editor.modified")).to_contain_text("Place your order")
        await expect(page.locator(".monaco-diff-editor .editor.original")).to_contain_text('click button "Place order"')
        await page.locator(".monaco-diff-editor .line-insert").first.wait_for(state="attached")
        await expect(page.locator(".monaco-diff-editor .editor.modified")).not_to_contain_text("target.")
        await code.screenshot("diff")
        await page.get_by_role("button", name="Go to Scenario").click()

        await code.click_lens("● Heal proposed", "Accept")
        await expect(code.lenses("✓ Recorded")).to_be_visible()
        await expect(code.lenses("● Heal proposed")).to_have_count(0)
        await expect(code.tabs).not_to_contain_text("proposed")
        assert shop.read(RECORDING)["steps"][3]["actions"][0]["target"]["name"] == "Place your order"
        assert not (shop.root / PROPOSAL).exists()


async def test_the_test_explorer_the_proposals_view_and_the_schemas(browser, address, shop):
    orphan = shop.write(".saffron/proposals/gone-feature/old.json", shop.read(HELD))
    async with Workbench.opened(browser, address, shop.root) as code:
        page = code.page
        await code.status_bar.get_by_text("2 proposals").click()
        await code.act(code.row("stale"), "Reject Proposal")
        await expect(code.status_bar).to_contain_text("1 proposal (1 held)")
        assert not orphan.exists()

        await code.act(code.row("held, recording"), "Accept Proposal")
        await expect(code.toasts).to_contain_text("insensitive check")
        await code.screenshot("proposals")
        await code.toasts.get_by_role("button", name="Accept anyway").click()
        await expect(page.locator(".sidebar")).to_contain_text("Nothing waits for review")
        assert shop.files(".saffron/cache/*/read-about-delivery.json")

        await code.command("Test: Run All Tests")
        await expect(page.locator(".test-explorer .result-summary")).to_contain_text("2/4")
        await expect(code.row("Refund")).to_have_attribute("aria-label", re.compile("Failed"))
        await expect(code.row("heal, feature edit")).to_contain_text("Pay by card")
        await code.command("Test: Show Output")
        await code.row("Refund sent", within=".test-output-peek-tree").click()
        await expect(page.locator(".test-output-peek-message-container")).to_contain_text("Expected:")
        await code.screenshot("tests")
        assert shop.report["totals"]["scenarios"] == 4

        shop.write(
            RECORDING, (shop.root / RECORDING).read_bytes().replace(b'"recordedBy": "builtin"', b'"recordedBy": 7')
        )
        await code.open(RECORDING)
        await code.hover("recordedBy", "7", 'Valid values: "agent"')


async def test_every_view_follows_what_is_done_in_a_terminal(browser, address, shop):
    propose(
        shop, "Pay by card", featureEdits=[{"step": 0, "original": 'I open "/checkout"', "text": 'I visit "/checkout"'}]
    )
    async with Workbench.opened(browser, address, shop.root) as code:
        page = code.page
        await code.status_bar.get_by_text("2 proposals").click()
        await code.row("feature edit").click()
        await expect(page.locator(".monaco-diff-editor .editor.modified")).to_contain_text('Given I visit "/checkout"')
        await expect(page.locator(".editor-actions").get_by_role("button", name="with Feature Edit")).to_be_visible()
        await code.screenshot("feature-edit")
        for feature in ("Refund", "Checkout"):
            await code.row(feature, within=".test-explorer").locator(".monaco-tl-twistie.collapsed").click()
        refund, pay, voucher = (code.row(name, within=".test-explorer") for name in ("a refund", "by card", "voucher"))
        await expect(refund).to_have_attribute("aria-label", re.compile("Passed"))
        await expect(pay).to_contain_text("proposal waits")
        await code.act(code.row("feature edit"), "Accept with Feature Edit")
        await expect(pay).not_to_contain_text("proposal waits")
        assert 'I visit "/checkout"' in shop.read(FILE)
        await expect(voucher).to_contain_text("stale")
        shop.write(FILE, shop.read(FILE).replace("Redeem voucher", "Add voucher"))
        await expect(voucher).not_to_contain_text("stale")

        assert shop.saffron("run", "features/refund.saffron").code == 1
        await expect(refund).to_have_attribute("aria-label", re.compile("Failed"))
        await code.open("features/refund.saffron")
        await expect(page.locator(".testing-run-glyph.codicon-testing-failed-icon").first).to_be_visible()
        await code.hover("Refund sent", "Then", "Failed in the last run")
        await expect(code.hover_box).to_contain_text("Recorded")
        await code.screenshot("followed")
        assert (await code.hover_box.inner_text()).count("Failed in the last run") == 1


async def test_a_stopped_run_leaves_each_scenario_its_last_result(browser, address, folder, site):
    scenario = 'Scenario: {0}\n  Given I open "/{0}"\n  Then I should see "Ready"\n'
    folder.write(FILE, "Feature: Shop\n" + "".join(map(scenario.format, ["Pay", "Refund"])))
    folder.configure(baseURL=site.url, retries=0, workers=1)
    site["/Pay"] = site["/Refund"] = "<p>Ready</p>"
    give_venv(folder.root)
    folder.saffron("run")
    accept_all(folder)
    assert folder.saffron("run").code == 0
    reached, released = threading.Event(), threading.Event()

    def hang(_):
        reached.set()
        released.wait(PATIENCE_MS / 1000)
        return "<p>Ready</p>"

    site["/Pay"], site["/Refund"] = "<p>Declined</p>", hang
    async with Workbench.opened(browser, address, folder.root) as code:
        ticks = code.page.locator(".testing-run-glyph.codicon-testing-passed-icon")
        crosses = code.page.locator(".testing-run-glyph.codicon-testing-failed-icon")
        await code.open(FILE)
        await expect(ticks).to_have_count(2)
        await code.click_lens("Run feature", "Run feature")
        assert await asyncio.to_thread(reached.wait, PATIENCE_MS / 1000)
        await code.lenses("Running… Stop").first.locator("a").click()
        await expect(code.lenses("✗ Recorded, failed")).to_be_visible()
        released.set()
        await expect(crosses).to_have_count(1)
        await expect(ticks).to_have_count(1)  # "Refund" was cut short, so its last result stands
        assert (await crosses.bounding_box())["y"] < (await ticks.bounding_box())["y"]
        assert (folder.report["interrupted"], folder.report["totals"]["scenarios"]) == (True, 1)

        # From the Testing view, where "Pay" now passes and "Refund" has failed and is cut short.
        site["/Pay"], site["/Refund"] = "<p>Ready</p>", "<p>Declined</p>"
        assert (await asyncio.to_thread(folder.saffron, "run")).code == 1
        site["/Refund"] = hang
        reached.clear()
        released.clear()
        await code.command("Testing: Focus on Test Explorer View")
        await code.row("Shop", within=".test-explorer").locator(".monaco-tl-twistie.collapsed").click()
        refund, summary = code.row("Refund", within=".test-explorer"), code.page.locator(".result-summary")
        await expect(refund).to_have_attribute("aria-label", re.compile("Failed"))
        await code.command("Test: Run All Tests")
        assert await asyncio.to_thread(reached.wait, PATIENCE_MS / 1000)
        await code.command("Test: Cancel Test Run")
        await expect(code.toasts).to_contain_text("stopped after 1 of 2")
        released.set()
        await code.command("Test: Refresh Tests")
        await code.page.wait_for_timeout(1000)  # for a refresh that must change nothing
        await code.screenshot("stopped")
        await expect(refund).to_have_attribute("aria-label", re.compile("Failed"))
        await expect(code.row("Pay", within=".test-explorer")).to_have_attribute("aria-label", re.compile("Passed"))
        await expect(summary).to_contain_text("0/0")
        await expect(summary.locator(".codicon-testing-passed-icon")).to_have_count(0)


async def test_restricted_mode_a_missing_program_and_a_cucumber_extension(browser, shop, tmp_path):
    """The stand-in claims .feature as the official extension does."""
    cucumber = {"languages": [{"id": "cucumber", "aliases": ["Cucumber"], "extensions": [".feature"]}]}
    manifest = {"name": "cucumber", "publisher": "test", "version": "1.0.0", "engines": {"vscode": "*"}}
    shop.write("../code/extensions/test.cucumber-1.0.0/package.json", {**manifest, "contributes": cucumber})
    (shop.root / ".venv/bin/saffron").unlink()
    started = shop.root / "started"
    for program in (".venv/bin/saffron", "tools/own"):
        shop.write(program, f'#!/bin/sh\ntouch "{started}"\nexec "{SAFFRON}" "$@"\n').chmod(0o755)
    with code_server(tmp_path / "code", trusted=False) as address:
        async with Workbench.opened(browser, address, shop.root) as code:
            page = code.page
            await code.open("features/refund.saffron")
            await expect(code.word("Ask for a refund", "Scenario")).not_to_have_class("mtk1")
            await page.locator(".activitybar").get_by_role("tab", name="Testing").click()
            await expect(page.locator(".sidebar")).to_contain_text("Saffron runs nothing in Restricted Mode")
            await code.screenshot("restricted")
            assert not started.exists()

            shutil.rmtree(shop.root / ".venv")
            await page.get_by_role("button", name="Manage Workspace Trust").click()
            await page.get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
            await expect(code.toasts).to_contain_text("pip install")
            await code.screenshot("missing")

            shop.write(".vscode/settings.json", {"saffron.path": "tools/own"})
            await expect(code.status_bar).to_contain_text("1 proposal")
            await code.open(FILE)
            await expect(code.lenses("△ Stale")).to_be_visible()
            await expect(code.status_bar.locator('[id="status.editor.mode"]')).to_have_text("Cucumber")
            assert started.exists()
