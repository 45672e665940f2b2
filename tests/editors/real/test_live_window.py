"""Live in Neovim, with the page in a real browser window."""

import pytest

from tests.editors.real.desktop import Desktop
from tests.editors.real.neovim import Neovim
from tests.editors.real.shop import give_venv, until

FILE = "features/shop.feature"
HEAD = 'Feature: Shop\n  Scenario: Order\n    Given I open "/"\n'
NAME, MENU, SAVE, TOAST = (201, 255, 202), (255, 203, 204), (205, 206, 255), (255, 255, 107)
HIGHLIGHT = (244, 163, 0)
PAGE = f"""<!doctype html>
    <style>#menu button {{ display: none }} #menu:hover button {{ display: block }} * {{ font-size: 24px }}</style>
    <p><label>Name <input id="who" style="background: rgb{NAME}"></label></p>
    <div id="menu"><div style="background: rgb{MENU}; width: 200px">Actions</div>
      <button style="background: rgb{SAVE}" onclick="toast.hidden = false; toast.append(who.value)">Save</button></div>
    <p id="toast" hidden style="position: fixed; top: 200px; pointer-events: none; background: rgb{TOAST}">Saved </p>
"""
RECORDED = ['When I fill in "Name" with "Ada"', 'And I hover over "Actions"', 'And I click "Save"']
PICKED = 'Then I should see "Saved Ada"'


@pytest.fixture
def desktop(monkeypatch):
    with Desktop.started() as started:
        monkeypatch.setenv("DISPLAY", started.display)
        yield started


@pytest.mark.parametrize("version", ["0.11", "0.12"])
def test_a_scenario_is_recorded_picked_and_debugged_in_a_window(version, desktop, folder, site):
    site["/"] = PAGE
    folder.configure(baseURL=site.url, retries=0, actionTimeoutMs=3000)
    folder.write(FILE, HEAD)
    give_venv(folder.root)
    with Neovim.started(version, folder) as nvim:

        def pick(gesture):
            nvim.lua("choice = '^Then I should see'; vim.cmd('Saffron pick')")
            nvim.sees("● Live: click an element")
            gesture()

        nvim.command(f"edit +2 {FILE}")
        nvim.sees("Not recorded")
        nvim.command("Saffron live")
        nvim.sees("● Live: 1 of 1")
        nvim.command("Saffron record")
        nvim.sees("● Live: recording")
        desktop.click(NAME)
        desktop.xdotool("type", "--delay", 80, "Ada")
        nvim.sees(RECORDED[0])
        desktop.hover(MENU)
        desktop.click(SAVE)
        until(lambda: desktop.find(TOAST))
        nvim.command("Saffron record")
        nvim.sees("● Live: 4 of 4")

        pick(lambda: desktop.xdotool("key", "Escape"))
        nvim.hears("Nothing was picked")
        nvim.command("""call append('$', '    Then I should see "Saved Bob"')""")
        nvim.command("Saffron next")
        nvim.sees('"Saved Bob" ✗')
        pick(lambda: (desktop.hover(TOAST), until(lambda: desktop.find(HIGHLIGHT)), desktop.xdotool("click", 1)))
        nvim.sees(PICKED)
        nvim.command("Saffron next")
        nvim.sees(f"{PICKED} ✓")
        desktop.screenshot(f"window-{version}")

        desktop.click(NAME)
        nvim.sees("△ Live: 5 of 5, page used by hand")
        nvim.sees(f"{PICKED} ?")
        desktop.xdotool("key", "ctrl+w")
        nvim.sees("△ Live: The browser was closed")
        nvim.command("Saffron again")
        nvim.sees("● Live: 5 of 5")
        nvim.command("write")
        nvim.command("Saffron finish")
        nvim.sees("● Recording proposed")
        until(lambda: not desktop.find(NAME))
        nvim.lens(2, "Accept")
        nvim.hears('Accepted "Order"')
    assert folder.read(FILE) == HEAD + "".join(f"    {step}\n" for step in [*RECORDED, PICKED])
    assert folder.saffron("run", "--no-agent").code == 0
