"""Pick and Record. The test's own mouse and keyboard stand in for the person's."""

import asyncio
from datetime import date, timedelta

import pytest

from tests.harness.editor import until
from tests.live.shop import open_shop

pytestmark = pytest.mark.slow

FORM = """
    <form action="/welcome"><label>Name <input name="who"></label><label>Password <input type="password"></label>
      <label>Size <select><option>Small<option>Large</select></label><label><input type="checkbox"> Gift wrap</label>
      <span id="caption">Colour</span>
      <div id="colour" role="combobox" aria-labelledby="caption" aria-controls="colours" aria-expanded="false" tabindex="0"
        onclick="colours.hidden = false; this.ariaExpanded = true">None</div>
      <ul id="colours" role="listbox" hidden
        onclick="colour.textContent = event.target.textContent; this.hidden = true; colour.ariaExpanded = false">
        <li role="option">Red<li role="option">Blue</ul>
      <canvas width="40" height="40" onclick="fetch('/drawn')"></canvas><button>Send</button></form>
"""  # noqa: E501


@pytest.fixture(autouse=True)
def shop(site):
    open_shop(site)
    site["/form"], site["/welcome"], site["/drawn"] = FORM, '<h1>Welcome</h1><a href="/">Shop</a>', {}


async def use(prompt, *gestures):
    for gesture in gestures:
        await gesture
        await prompt.page.evaluate("0")  # the page's reports come before this answer
        await prompt.repl.page.caught_up()


async def test_what_is_done_by_hand_becomes_plain_steps_that_are_proved(live, folder, site):
    prompt = await live()
    await prompt.do('Given I open "/form"', ":record")
    page = prompt.page
    await use(prompt, page.get_by_label("Name").click(), page.keyboard.type("Adx"), page.keyboard.press("Backspace"))
    await use(prompt, page.keyboard.type('a "L" {date}'), page.keyboard.press("Tab"), page.keyboard.type("hunter2-x"))
    await use(prompt, page.get_by_label("Size").focus(), page.keyboard.press("ArrowDown"))
    await use(prompt, page.get_by_text("Gift wrap").click(), page.locator("#colour").click())
    await use(prompt, page.get_by_text("Blue").click(), page.locator("canvas").click())
    await use(prompt, page.get_by_label("Name").press("Enter"), page.get_by_text("Shop").click())
    await use(prompt, page.get_by_text("Add").press("Enter"))
    await use(prompt, page.get_by_text("Empty").click(), page.get_by_text("Delete").last.click())
    await use(prompt, page.get_by_text("Add").dblclick())
    recorded = await prompt.do("")
    assert recorded.suggestions == [
        """When I fill in "Name" with 'Ada "L" \\{date}'""",
        'When I fill in "Password" with "{env:PASSWORD}"',
        'When I select "Large" from "Size"',
        'When I check "Gift wrap"',
        'When I select "Blue" from "Colour"',
        "# Not recorded: a click on something that has no name or text of its own.",
        'When I press Enter in "Name"',
        'When I click "Shop"',
        'When I click "Add"',
        'When I click "Empty"',
        "When I accept the confirmation",
        'When I click "Delete" in the "Omar" row',
        'When I double-click "Add"',
    ]
    assert "Add PASSWORD=… to .env" in recorded.message
    await until(lambda: len(site.hits("/add")) >= 3)
    assert [len(site.hits(path)) for path in ("/drawn", "/welcome", "/add")] == [1, 1, 3], "each reached the app once"

    await prompt.do('Then I should see "Basket: 3"', ":save features/shop.feature:By hand")
    assert folder.read(".saffron/proposals/shop-feature/by-hand.json")["verified"] is True
    assert "# Not recorded" in folder.read("features/shop.feature")
    assert not [name for name in folder.files("**/*") if b"hunter2" in (folder.root / name).read_bytes()]


async def test_a_known_password_keeps_its_name_and_an_address_becomes_a_step(live, folder, site):
    folder.write(".env", "ADMIN_SECRET=open-sesame\n")
    prompt = await live()
    await prompt.do(":record")
    page = prompt.page
    await use(prompt, page.goto(f"{site.url}/form"), page.get_by_label("Password").press_sequentially("open-sesame"))
    recorded = await prompt.do(":record")
    assert recorded.suggestions == ['Given I open "/form"', 'When I fill in "Password" with "{env:ADMIN_SECRET}"']
    assert ".env" not in recorded.message


SECRET_FIELDS = """
    <label>Kennwort <input id="word" type="password"></label><button onclick="word.type = 'text'">Show</button>
    <label>Phrase <input name="phrase" type="password"></label>
    <button onclick="this.previousElementSibling.lastChild.outerHTML = '<input name=phrase>'">Reveal</button>
    <label>Door code <input style="-webkit-text-security: disc"></label><label>New password <input></label>
    <label>Licence <input></label><label>Header <input></label><label>Email <input></label>
    <label>Amount <input></label><label>Password hint <input></label><button>Wrong or wrong?</button>
"""


async def test_no_secret_is_written_however_it_was_typed_and_other_values_stay_whole(live, folder, site):
    folder.write(".env", "LICENCE=LK-77-alpha\nPORT=3000\n")
    site["/secrets"] = SECRET_FIELDS
    prompt = await live()
    await prompt.do('Given I open "/secrets"', ":record")
    page = prompt.page
    await use(prompt, page.get_by_text("Show").click(), page.get_by_text("Reveal").click())
    typed = {
        "Kennwort": ("wrong", "{env:KENNWORT}"),
        "Phrase": ("tide-table-9", "{env:PHRASE}"),
        "Door code": ("4711", "{env:DOOR_CODE}"),
        "New password": ("harbour-22", "{env:NEW_PASSWORD}"),
        "Licence": ("LK-77-alpha", "{env:LICENCE}"),
        "Header": ("Key LK-77-alpha", "Key {env:LICENCE}"),
        "Email": ("wrong@x.co", "wrong@x.co"),
        "Amount": ("3000", "3000"),
        "Password hint": ("not wrong", "not wrong"),
    }
    for label, (value, _) in typed.items():
        await use(prompt, page.get_by_label(label, exact=True).focus(), page.keyboard.insert_text(value))
    await use(prompt, page.get_by_text("Wrong or").click())
    fills = [f'When I fill in "{label}" with "{written}"' for label, (_, written) in typed.items()]
    assert (await prompt.do("")).suggestions[2:] == [*fills, 'When I click "Wrong or wrong?"']
    await prompt.do('Then I should see "Reveal"', ":save features/shop.feature:Secrets")
    assert all(line.removeprefix("When ") in folder.read("features/shop.feature") for line in fills)
    files = b"".join((folder.root / name).read_bytes() for name in folder.files("**/*") if name != ".env")
    assert not [value for value in (b"tide-table", b"harbour-22", b"LK-77", b"{env:KENNWORT}@") if value in files]


async def test_picking_offers_steps_for_the_element_and_does_not_act(live, site):
    prompt = await live()
    await prompt.do('Given I open "/"')

    async def pick(gesture):
        picking = asyncio.create_task(prompt.ask(":pick"))
        await until(lambda: prompt.repl.page.mode == "pick")
        await prompt.page.evaluate("0")
        await gesture
        return await picking

    offered = (await pick(prompt.page.get_by_text("Delete").first.click())).suggestions
    assert offered[0] == 'When I click "Delete" in the "Ines" row'
    assert await prompt.page.get_by_text("Ines").count() == 1
    offered += (await pick(prompt.page.get_by_text("Pay").click(force=True))).suggestions
    assert 'Then the "Pay" button should be disabled' in offered
    offered += (await pick(prompt.page.get_by_text("Basket").click())).suggestions
    assert 'Then I should see "Basket: 0"' in offered
    await prompt.do(*(step for step in offered if step.startswith("Then")))
    assert "Nothing was picked" in (await pick(prompt.page.keyboard.press("Escape"))).message


async def picked(prompt, x, y):
    picking = asyncio.create_task(prompt.ask(":pick"))
    await until(lambda: prompt.repl.page.mode == "pick")
    await prompt.page.evaluate("0")
    await prompt.page.mouse.click(x, y)
    return await picking


async def test_picking_takes_what_is_seen_and_never_a_whole_area(live, site):
    site["/toasts"] = """
        <style>.at { position: fixed; left: 0; width: 300px; height: 60px; margin: 0 }</style>
        <h1 class="at" style="top: 0">Boats</h1><button class="at" style="top: 100px">Under</button>
        <button class="at" style="top: 300px; pointer-events: none" disabled>Pay</button>
        <input id="who" class="at" style="top: 400px">
        <span class="at" style="top: 400px; height: 20px; pointer-events: none"><label for="who">Name</label></span>
        <div style="position: fixed; inset: 0; pointer-events: none">
          <div class="at" style="top: 100px; background: gold">Order saved</div>
          <div class="at" style="top: 200px; background: gold"><div>Sent</div><div>It will arrive soon</div></div>
          <div class="at" style="top: 0; background: gold; opacity: 0">Faded away</div></div>"""
    prompt = await live()
    await prompt.do('Given I open "/toasts"')
    for y, step in {
        10: 'Then I should see "Boats"',
        130: 'Then I should see "Order saved"',
        255: 'Then I should see "It will arrive soon"',
        330: 'Then the "Pay" button should be disabled',
        405: 'When I fill in "Name" with "text"',
    }.items():
        assert step in (await picked(prompt, 20, y)).suggestions
    assert "whole area" in (await picked(prompt, 600, 500)).message


MENUS = """
    <style>.menu ul, td button { display: none } .menu:hover > ul, tr:hover button { display: block }</style>
    <style>
      .fades:not(:hover) p { opacity: 0; pointer-events: none } .slides:not(:hover) p { position: fixed; left: -999px }
      .folds:not(:hover) p { height: 0; overflow: hidden }
    </style><h1 id="said">Home</h1>
    <div class="fades">Fading<p><button>One</button></div><div class="slides">Sliding<p><button>Two</button></div>
    <div class="folds">Folding<p><button>Three</button></div>
    <div class="menu">Account<ul><li><button>Profile</button>
      <li class="menu">Theme<ul><li><button>Dark</button></ul></ul></div>
    <p><button onmouseenter="setTimeout(() => tools.hidden = false, 150)">Tools</button>
    <p id="tools" hidden><button onclick="tools.hidden = true">Export</button></p>
    <table><tr><td>Ines<td><button>Edit</button></table>
    <p><button onclick="setTimeout(() => more.hidden = false, 50)">More</button><p id="more" hidden><button>Help</button>
"""  # noqa: E501


async def test_a_hover_is_recorded_when_the_click_needed_it(live, site):
    site["/menus"] = MENUS
    prompt = await live()
    await prompt.do('Given I open "/menus"', ":record")
    for *hovered, clicked in (
        ["Account", "Profile"],
        ["Home", "Tools", "Export"],
        ["Account", "Theme", "Dark"],
        ["Ines", "Edit"],
        ["Account", "Home", "More"],
        ["Help"],
        ["Fading", "One"],
        ["Sliding", "Two"],
        ["Folding", "Three"],
    ):
        for text in hovered:
            await prompt.page.get_by_text(text).hover(position={"x": 5, "y": 5})
            await asyncio.sleep(0.05)
        await use(prompt, prompt.page.get_by_text(clicked).click())
    assert [step.removeprefix("When I ") for step in (await prompt.do("")).suggestions] == [
        *('hover over "Account"', 'click "Profile"', 'hover over "Tools"', 'click "Export"'),
        *('hover over "Account"', 'hover over "Theme"', 'click "Dark"', 'hover over "Ines"', 'click "Edit"'),
        *('click "More"', 'click "Help"', 'hover over "Fading"', 'click "One"'),
        *('hover over "Sliding"', 'click "Two"', 'hover over "Folding"', 'click "Three"'),
    ]
    await prompt.do(":again")


CALENDAR = """
    <label>Arrival <input id="arrival" onclick="turn(0)"></label><label>Leaving <input type="date"></label>
    <label>Born <input type="date"></label>
    <div id="box" hidden><button aria-label="Next month" onclick="turn(1)">›</button><b id="title"></b>
      <div id="grid" onclick="arrival.value = event.target.title; box.hidden = true"></div></div>
    <script>
      const shown = new Date();
      function turn(months) {
        shown.setMonth(shown.getMonth() + months, 1);
        document.getElementById("title").textContent = shown.toLocaleString("en", { month: "long", year: "numeric" });
        grid.replaceChildren();
        for (const day = new Date(shown); day.getMonth() === shown.getMonth(); day.setDate(day.getDate() + 1))
          grid.innerHTML += `<button title="${day.toLocaleDateString("sv")}">${day.getDate()}</button>`;
        box.hidden = false;
      }
    </script>
"""


async def test_a_picked_day_is_counted_from_today(live, site):
    site["/stay"] = CALENDAR
    prompt = await live()
    await prompt.do('Given I open "/stay"', ":record")
    page, today = prompt.page, prompt.session.recorder.values.now.date()
    day = (today.replace(day=1) + timedelta(days=32)).replace(day=12)
    await use(prompt, page.get_by_label("Arrival").click(), page.get_by_label("Next month").click())
    await use(prompt, page.get_by_title(str(day)).click())
    for name, typed in (("Leaving", today + timedelta(days=1)), ("Born", date(1990, 5, 1))):
        await use(prompt, page.get_by_label(name).press_sequentially(f"{typed:%m%d%Y}"))
    assert (await prompt.do("")).suggestions == [
        'When I click the "Arrival" field',
        f"When I pick {(day - today).days} days from today in the calendar",
        'When I set "Leaving" to tomorrow',
        'When I fill in "Born" with "1990-05-01"',
    ]
    await prompt.do(":again", f'Then the "Arrival" field should have the value "{day}"')
