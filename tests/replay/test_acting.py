import pytest
from playwright.async_api import Error as PlaywrightError

from saffron.failure import Broken
from saffron.replay.engine import perform
from tests.harness.actions import read_action
from tests.harness.pages import Answer
from tests.replay.shorthand import QUICK, button, click, fill, not_see, says, see, shows


@pytest.mark.parametrize(
    ("field", "action", "held"),
    [
        ("<input type=date oninput=\"this.value = ''\">", fill("F", "2027-01-05"), ""),
        ("<input maxlength=3>", fill("F", "abcdef"), "abc"),
        ("<input value=old oninput=\"this.value = 'old'\">", fill("F", "new"), "old"),
        ("<input value=old oninput=\"setTimeout(() => this.value = 'old')\">", fill("F", "new"), "old"),
        ('<select onchange="this.selectedIndex = 0"><option>A<option>B</select>', fill("F", "B", "selectOption"), "A"),
    ],
)
async def test_a_value_that_is_not_kept_fails_with_what_was_read_back(pages, field, action, held):
    stop = await pages.replay(f"<label for=f>F</label>{field.replace(' ', ' id=f ', 1)}", action, actionTimeoutMs=1000)
    assert f'did not keep the value: it holds "{held}"' in stop.failure.message


async def test_a_frame_that_loads_meanwhile_does_not_excuse_a_lost_value(pages, site):
    site["/advert"] = "<p>Buy a boat"
    html = """<input aria-label=F oninput="this.value = ''; advert.src = '/advert'"><iframe id=advert></iframe>"""
    stop = await pages.replay(html, fill("F", "new"), **QUICK)
    assert "did not keep the value" in stop.failure.message


async def test_a_cut_password_is_not_shown(pages):
    stop = await pages.replay(
        "<input aria-label=F type=password maxlength=5>", fill("F", "hunter-two"), actionTimeoutMs=1000
    )
    assert (stop.failure.expected, stop.failure.seen) == ("10 characters", "5 characters")


async def test_a_checkbox_that_stays_unticked_fails(pages):
    html = '<input type=checkbox aria-label=F onclick="return false">'
    stop = await pages.replay(html, {"action": "check", "target": {"label": "F"}}, actionTimeoutMs=1000)
    assert "did not become checked" in stop.failure.message


async def test_a_missing_option_lists_the_others(pages):
    stop = await pages.replay(
        "<select aria-label=F><option>A<option>B</select>", fill("F", "C", "selectOption"), **QUICK
    )
    assert stop.failure.seen == '"A", "B"'


async def test_fields_keys_hover_and_drag(pages):
    html = f"""<input aria-label=Phone oninput="this.value = this.value.replace(/(...)(....)/, '($1) $2')">
    <input aria-label=Find onkeyup="if (event.key == 'Enter') document.title = this.value">
    <input id=c type=checkbox style="position:absolute;clip:rect(0,0,0,0)">
    <label for=c style="padding:20px">Agree</label>
    <input type=checkbox aria-label=News checked><div contenteditable role=textbox aria-label=Story></div>
    <button {says("hovered").replace("onclick", "onmouseenter")}>Tip</button>
    <button {says("twice").replace("onclick", "ondblclick")}>Open</button>
    <p draggable=true>Card</p><p ondragover="return false" ondrop="this.textContent = 'Dropped'">Bin</p>"""
    stop = await pages.replay(
        html,
        [
            fill("Phone", "5551234"),
            fill("Story", "Once"),
            fill("Find", "kayak", "type"),
            {"action": "press", "key": "Enter"},
        ],
        [{"action": "check", "target": {"label": "Agree"}}, {"action": "uncheck", "target": {"label": "News"}}],
        [{"action": "hover", "target": button("Tip")}, click("Open", clickCount=2)],
        {"action": "drag", "target": {"text": "Card"}, "to": {"text": "Bin"}},
        [{"action": "expectTitle", "value": "kayak"}, see("hovered"), see("twice"), see("Dropped")],
        {"action": "expectState", "target": {"label": "Agree"}, "state": "checked"},
    )
    assert stop is None


async def test_a_select_that_loads_another_page(pages, site):
    site["/sorted"] = "<select aria-label=Sort><option>Pick<option>Price</select>Sorted"
    html = "<select aria-label=Sort onchange=\"location = '/sorted'\"><option>Pick<option>Price</select>"
    assert not await pages.replay(html, fill("Sort", "Price", "selectOption"), see("Sorted"))


async def test_a_new_tab_is_followed_and_left_when_it_closes(pages, site):
    site["/terms"] = Answer(
        "<button onclick=\"opener.document.title = 'agreed'; window.close()\">Confirm</button>", delay=0.3
    )
    html = f"<a href=/terms target=_blank rel=opener>Terms</a><button {says('first tab')}>Confirm</button>"
    opening = click({"role": "link", "name": "Terms"})
    assert not await pages.replay(
        html, opening, click("Confirm"), {"action": "expectTitle", "value": "agreed"}, not_see("first tab")
    )


async def test_tabs_and_history(pages, site):
    site["/b"] = "<p>Page B"
    tab = {"action": "newTab", "url": "/b"}
    stop = await pages.replay(
        "<p>Page A",
        [tab, see("Page B"), {"action": "switchTab", "index": 0}, see("Page A"), {"action": "closeTab", "index": 0}],
        [see("Page B"), {"action": "goto", "url": "/"}, {"action": "goBack"}, {"action": "reload"}, see("Page B")],
    )
    assert stop is None


DELETE = (
    "<button onclick=\"out.textContent = confirm('Really delete?') ? 'Deleted' : 'Kept'\">Delete</button><p id=out>"
)


@pytest.mark.parametrize(("accept", "result"), [(True, "Deleted"), (False, "Kept")])
async def test_an_armed_dialog_is_answered(pages, accept, result):
    armed = {"action": "dialog", "accept": accept, "message": "Really"}
    assert not await pages.replay(
        DELETE, [armed, click("Delete")], {"action": "expectDialog", "value": "delete?"}, see(result)
    )


@pytest.mark.parametrize("armed", [[], [{"action": "dialog", "accept": True, "message": "Archive"}]])
async def test_any_other_dialog_fails_the_step_with_its_text(pages, armed):
    stop = await pages.replay(DELETE, [*armed, click("Delete")], see("Kept"))
    assert stop.step == 1
    assert "Really delete?" in stop.failure.message
    assert not await shows(pages, "Deleted")


async def test_an_armed_dialog_that_never_opens_fails(pages):
    stop = await pages.replay(
        "<button>Delete</button>", [{"action": "dialog", "accept": True}, click("Delete")], actionTimeoutMs=1000
    )
    assert (stop.step, stop.failure.expected) == (1, "a dialog")


UPLOAD = """<input id=f type=file hidden aria-label=Permit onchange="document.title = this.files[0].name">
<button onclick="f.click()">Attach</button>"""


@pytest.mark.parametrize(
    "how", [[{"target": {"label": "Permit"}}], [{"target": button("Attach")}], [{}, click("Attach")]]
)
async def test_uploads(pages, folder, how):
    folder.write("files/permit.txt", "ok")
    upload = {"action": "uploadFile", "value": "files/permit.txt", **how[0]}
    assert not await pages.replay(UPLOAD, [upload, *how[1:]], {"action": "expectTitle", "value": "permit.txt"})


async def test_a_recording_reaches_nothing_outside_the_project(pages, folder):
    outside = folder.write("../private.txt", "private")
    (folder.root / "link.txt").symlink_to(outside)
    for name in ("../private.txt", str(outside), "link.txt"):
        stop = await pages.replay(UPLOAD, {"action": "uploadFile", "value": name})
        assert "outside the project" in stop.failure.message
    stop = await pages.replay(UPLOAD, {"action": "goto", "url": outside.resolve().as_uri()})
    assert "not an http or https address" in stop.failure.message


async def test_downloads(pages, site):
    site["/report"] = Answer("boat,Heron", headers={"Content-Disposition": 'attachment; filename="hires.csv"'})
    html, link = "<a href=/report>Export</a>", click({"role": "link", "name": "Export"})
    download = {"action": "expectDownload", "filename": "hires.csv", "value": "Heron"}
    assert not await pages.replay(html, link, download, not_see("Error"))
    assert (await pages.replay(html, link, {**download, "value": "Otter"})).failure.seen == "boat,Heron"
    assert (await pages.replay(html, download, **QUICK)).failure.seen == "none"


async def test_a_capture_feeds_a_later_step_and_is_never_expanded(pages):
    capture = {"action": "captureText", "target": {"testId": "code"}, "saveAs": "code"}
    html = "<p data-testid=code>{env:HOME}</p><input aria-label=Code>"
    assert not await pages.replay(html, capture, fill("Code", "{captured:code}"))
    assert await pages.execution.page.input_value("input") == "{env:HOME}"


async def test_a_crashed_page_is_named(pages):
    execution = (await pages.recorder("<button>Go</button>", "When I go")).execution
    async with execution.page.expect_event("crash"):
        with pytest.raises(PlaywrightError):
            await execution.page.goto("chrome://crash")
    with pytest.raises(Broken, match="the page crashed"):
        await perform(execution, read_action(click("Go")))
