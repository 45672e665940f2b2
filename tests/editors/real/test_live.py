"""Live authoring in each editor, on Gitea. The first test also takes the picture in docs/images/live.png."""

import pytest
from playwright.async_api import expect

from tests.editors.real.neovim import Neovim
from tests.editors.real.shop import give_venv
from tests.editors.real.workbench import Workbench
from tests.field.apps import running

FILE = "features/issues.feature"
VIEWPORT = {"width": 860, "height": 620}
PASSWORD = "alice-pass-123"
HEAD = 'Feature: Issues\n\n  Scenario: Report a bug\n    Given I open "/alice/webshop/issues"\n'
OUTLINE, BUTTON = (244, 163, 0), (65, 131, 196)
TITLE = "Prices lack a currency"
# What is typed, how the offer that is taken starts, what is typed over its value, and the step that results.
WRITING = [
    ('When I click "', 'I click "Sign In"', "", 'When I click "Sign In"'),
    ("And I fill ", 'I fill in "Username', "alice", 'And I fill in "Username or Email Address" with "alice"'),
    ("And I fill ", 'I fill in "Password', None, 'And I fill in "Password" with "{env:PASSWORD}"'),
    ('And I click the "Sign', 'I click the "Sign In" button', "", 'And I click the "Sign In" button'),
    ('And I click "', 'I click "New Issue"', "", 'And I click "New Issue"'),
    ("And I fill ", 'I fill in "Title"', TITLE, f'And I fill in "Title" with "{TITLE}"'),
    ('And I click "Cre', 'I click "Create Issue"', "", 'And I click "Create Issue"'),
    ("Then ", f'I should see "{TITLE}', "", f'Then I should see "{TITLE} #5"'),
]
STEPS = [step for *_, step in WRITING]


@pytest.fixture(scope="module")
def gitea():
    with running("gitea") as app:
        yield app


@pytest.fixture
def project(folder, gitea):
    folder.configure(baseURL=gitea.url, reset=gitea.reset_command, viewport=VIEWPORT)
    folder.write(".env", f"PASSWORD={PASSWORD}\n")
    folder.write(FILE, HEAD)
    give_venv(folder.root)
    return folder


def assert_accepted(project, steps):
    assert project.read(FILE) == HEAD + "".join(f"    {step}\n" for step in steps)
    assert PASSWORD not in str(project.read(".saffron/cache/issues-feature/report-a-bug.json"))
    replayed = project.saffron("run", "--no-agent")
    assert [each["status"] for each in project.report["scenarios"]] == ["green"], replayed.output


async def go_live(code):
    await code.open(FILE)
    await code.command("View: Toggle Primary Side Bar Visibility")
    await code.click_lens("○ Not recorded", "Live")
    await expect(code.lenses("● Live: 1 of 1")).to_be_visible()
    await expect(code.picture).to_be_visible()


async def finish_and_accept(code):
    await code.click_lens("Live:", "Finish")
    await expect(code.lenses("● Recording proposed")).to_be_visible()
    await code.word("Report a bug", "Scenario").click()
    await code.save()
    await code.click_lens("● Recording proposed", "Accept")
    await expect(code.lenses("✓ Recorded")).to_be_visible()


async def test_vscode_writes_a_scenario_from_completions(browser, address, project):
    async with Workbench.opened(browser, address, project.root) as code:
        keys = code.page.keyboard
        await go_live(code)
        await code.word("I open", "Given").click()
        for count, (typed, offer, value, _) in enumerate(WRITING, 2):
            await keys.press("End")
            await keys.press("Enter")
            await code.type(typed)
            if "New Issue" in offer:
                await code.move_to_suggestion('I click "Add dark mode"')
                await code.wait_for_colour(OUTLINE)
                await code.screenshot("live", clip={"x": 48, "y": 35, "width": 1232, "height": 520})
            await code.move_to_suggestion(offer)
            await keys.press("Tab")
            if value != "":
                await code.type(value or "")
                await keys.press("Tab")
            await keys.press("Control+Enter")
            await expect(code.lenses(f"● Live: {count} of {count}")).to_be_visible()
        await code.word("I open", "Given").click()
        await keys.press("Control+Enter")
        await expect(code.toasts).to_contain_text("Every step has run")
        await expect(code.line("✓")).to_have_count(len(WRITING) + 1)
        await finish_and_accept(code)
    assert_accepted(project, STEPS)


async def places_on(browser, gitea):
    """Where a person would see each thing that the test clicks, from a page of the same size."""
    async with await browser.new_context(viewport=VIEWPORT) as context:
        page = await context.new_page()
        await page.goto(f"{gitea.url}/alice/webshop/issues")
        link = page.get_by_role("link", name="Sign In")
        places = [await link.bounding_box()]
        await link.click()
        name, password = page.locator("#user_name"), page.locator("#password")
        button = page.get_by_role("button", name="Sign In", exact=True)
        places += [await each.bounding_box() for each in (name, password, button)]
        await name.fill("alice")
        await password.fill(PASSWORD)
        await button.click()
        return [*places, await page.get_by_role("link", name="New Issue").bounding_box()]


async def test_vscode_records_and_picks_in_its_panel(browser, address, project, gitea):
    link, name, password, sign_in, new_issue = await places_on(browser, gitea)
    picked = 'Then I should see the "New Issue" link'
    async with Workbench.opened(browser, address, project.root) as code:
        keys, status = code.page.keyboard, code.panel.get_by_role("status")
        address_bar = code.panel.get_by_role("textbox", name="Address")

        async def click(box):
            scale = (await code.picture.bounding_box())["width"] / VIEWPORT["width"]
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            await code.picture.click(position={"x": x * scale, "y": y * scale})

        await go_live(code)
        await code.tabs.locator(".tab", has_text="Live:").click(button="middle")
        await expect(code.tabs.filter(has_text="Live:")).to_have_count(0)
        await code.click_lens("● Live", "Record")
        await expect(status).to_contain_text("recording")
        await click(link)
        await code.wait_for_colour(BUTTON, sign_in)
        await click(name)
        await keys.type("alicee")
        await keys.press("Backspace")
        await click(password)
        await keys.type(PASSWORD)
        await click(sign_in)
        await expect(address_bar).to_have_value(f"{gitea.url}/alice/webshop/issues")
        await code.wait_for_colour(BUTTON, new_issue)
        await code.panel.get_by_role("button", name="Stop recording").click()
        for start in (code.click_lens("● Live", "Pick"), code.panel.get_by_role("button", name="Pick").click()):
            await start
            await expect(status).to_contain_text("click an element")
            await keys.press("Escape")
            await expect(status).to_contain_text("5 of 5")
        await code.panel.get_by_role("button", name="Pick").click()
        await expect(status).to_contain_text("click an element")
        await click(new_issue)
        await code.page.locator(".quick-input-list .monaco-list-row", has_text=picked).click()
        await expect(code.lenses("● Live: 5 of 6")).to_be_visible()
        await click({"x": 2, "y": 300, "width": 2, "height": 2})
        await expect(status).to_contain_text("page used by hand")
        await expect(code.line("✓")).to_have_count(0)
        await code.screenshot("used-by-hand")
        await finish_and_accept(code)
    assert_accepted(project, [*STEPS[:4], picked])


@pytest.mark.parametrize("version", ["0.11", "0.12"])
def test_neovim_writes_a_scenario_from_completions(version, project):
    with Neovim.started(version, project) as nvim:
        nvim.command(f"edit {FILE}")
        nvim.command("set completeopt=menuone,noselect")
        nvim.sees("Not recorded")
        nvim.lens(3, "Live")
        nvim.sees("● Live: 1 of 1")
        for count, (typed, offer, value, _) in enumerate(WRITING, 2):
            nvim.keys(f"Go{typed}")
            nvim.complete(offer)
            if value != "":  # Neovim expands a snippet once the server has resolved it
                nvim.wait(lambda: nvim.lua("return vim.fn.mode()") == "s")
            nvim.keys(f"{value or ''}<Esc><Esc>")
            nvim.sees(f"● Live: {count - 1} of {count}")
            nvim.command("Saffron next")
            nvim.sees(f"● Live: {count} of {count}")
        nvim.wait(lambda: nvim.screen().count(" ✓") == len(WRITING) + 1)
        nvim.command("write")
        nvim.command("Saffron finish")
        nvim.sees("● Recording proposed")
        nvim.lens(3, "Accept")
        nvim.hears('Accepted "Report a bug"')
    assert_accepted(project, STEPS)
