"""The HTML report, in a real browser."""

import shlex

import pytest
from playwright.async_api import expect

from saffron.report.html import page as html_of
from saffron_schema.proposal import Note, Usage
from saffron_schema.report import DiffLine
from tests.harness.runs import commit
from tests.harness.stored import propose
from tests.report.made import NASTY, PNG, command, finish, report, result, step

SHOT = ".saffron/artifacts/shop-feature/pay/failure.png"


@pytest.fixture
async def view(host, folder):
    """Opens a report, and fails the test if the page throws, or asks for anything besides itself."""
    context = await host.new_context(None)
    tab, trouble = await context.new_page(), []
    tab.on("pageerror", lambda error: trouble.append(error))
    tab.on("console", lambda message: trouble.append(message.text))
    tab.on("request", lambda request: ".html" in request.url or trouble.append(request.url))

    async def show(made=None, address=""):
        path = folder.root / ".saffron/reports/latest.html"
        if made:
            folder.write(".saffron/reports/latest.html", html_of(made, [], lambda _: PNG))
        await tab.goto(path.as_uri() + address)
        return tab

    yield show
    await context.close()
    assert trouble == []


def names(tab):
    return expect(tab.locator("summary .name"))


async def test_a_failure_and_a_heal_are_explained_without_a_click(view):
    usage = Usage(ai_calls=3, input_tokens=1200, output_tokens=80, cache_read_tokens=45000, cost_usd=0.25)
    healed = result("Sign in", "yellow", usage=usage, notes=[Note(kind="behavior change", held=True, message="no tip")])
    shaky = step(retries=1, drift=True, fallbacks=["#save stood in"], duration_ms=1200)
    failed = result("Pay", "red", expected='text "Total 10 EUR" to show', seen='"Total 9 EUR" on /', screenshot=SHOT)
    diffs = {healed.proposal: [DiffLine(style="added", text='+ click button "Sign in"')]}
    tab = await view(report(result("Browse", steps=[shaky]), healed, failed, diffs=diffs, planned=4))

    await expect(tab.locator("h1")).to_have_text("1 failed, 1 to review, 1 passed, 1 not run")
    await names(tab).to_have_text(["Pay", "Sign in", "Browse"])
    await expect(tab.locator("#usage dd")).to_have_text(["1.5 s", "3", "1,200 / 80", "45,000 / 0", "$0.25"])
    await expect(tab.locator("li.failed mark")).to_have_text(["10", "9"])
    await expect(tab.locator(".diff .added")).to_have_text('+ click button "Sign in"')
    await expect(tab.get_by_text("Held, behavior change: no tip")).to_be_visible()
    await expect(tab.locator("[data-status=green] .chip")).to_have_text(["retry", "fallback"])
    await tab.get_by_title("Enlarge").click()
    await expect(tab.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalWidth", 1)
    await tab.keyboard.press("Escape")
    await tab.get_by_text("Browse").click()
    await expect(tab.locator("[data-status=green] li")).to_contain_text("1.2 s#save stood in")


async def test_what_waits_for_review_is_not_counted_as_failed(view):
    tab = await view(report(result("Pay", "red"), result("Find", "red", awaits_review=True)))
    await expect(tab.locator("h1")).to_have_text("1 failed, 1 red waiting for review")


async def test_only_the_values_that_a_check_compared_are_marked(view, folder, site):
    folder.configure(baseURL=site.url, retries=0, actionTimeoutMs=300)
    checks = {
        "Total": {"action": "expectText", "target": {"testId": "Total"}, "value": "$41"},
        "Title": {"action": "expectTitle", "value": 'The "Red" boat'},
    }
    site["/"] = '<p data-testid="Total">$40.50</p><title>The "Blue" boat</title>'
    scenarios = (f'Scenario: {name}\nGiven I open "/"\nThen it is right\n' for name in checks)
    folder.write("features/shop.feature", "Feature: Shop\n" + "".join(scenarios))
    for name, check in checks.items():
        commit(folder, name, [{"action": "goto", "url": "/"}], [check])
    assert folder.saffron("run", "--no-agent").code == 1
    await expect((await view()).locator("li.failed mark")).to_have_text(["41", "40.50", "Red", "Blue"])


async def test_keyboard_filters_and_themes(view):
    tab = await view(report(result("Browse", tags=["@smoke"]), result("Leave"), result("Pay", "red")))
    await tab.keyboard.press("/")
    await tab.keyboard.type("@SMOKE shop")
    await names(tab).to_have_text(["Browse"])
    await tab.reload()
    await names(tab).to_have_text(["Browse"])
    for key in ("Escape", "j", "j", "j", "k", "Enter"):
        await tab.keyboard.press(key)
    await expect(tab.locator("details[open] .name")).to_have_text(["Pay", "Browse"])
    await tab.get_by_role("button", name="Green 2").press("Enter")
    await names(tab).to_have_text(["Browse", "Leave"])

    async def is_dark():
        return await tab.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128")

    assert not await is_dark()
    await tab.emulate_media(color_scheme="dark")
    assert await is_dark()
    await tab.get_by_role("button", name="Light theme").click()
    assert not await is_dark()


async def test_search_finds_keywords_diffs_and_row_values_and_escape_keeps_the_place(view):
    healed = result("Sign in", "yellow", steps=[step().replace(keyword="Given")])
    row = result("Hire <boat>", row={"boat": "Heron", "days": "3"}).replace(scenario="Hire <boat> (example 1)")
    diffs = {healed.proposal: [DiffLine(style="added", text='+ click button "Enter"')]}
    tab = await view(report(*(result(f"Case {number}") for number in range(150)), healed, row, diffs=diffs))
    for words, found in (("given open", "Sign in"), ('"enter"', "Sign in"), ("days: 3", "Hire Heron (example 1)")):
        await tab.get_by_role("searchbox").fill(words)
        await names(tab).to_have_text([found])
    for key in ("Enter", "Escape"):
        await tab.keyboard.press(key)
    await expect(tab.locator("#count")).to_have_text("152 scenarios")
    await expect(tab.locator("summary:focus")).to_contain_text("Hire Heron (example 1) days: 3")


async def test_the_accept_command_takes_only_the_proposal_that_the_page_shows(view, folder):
    folder.write("features/shop.feature", 'Feature: Shop\nScenario: Pay\nWhen I click "Pay"')
    file = propose(folder, "Pay").relative_to(folder.root).as_posix()
    finish(folder, made := report(result("Pay", "yellow", proposal=file)))
    tab = await view()
    _, *arguments = shlex.split(await tab.locator(".commands code").last.inner_text())
    propose(folder, "Pay", {"Pay": "Pay twice"})
    assert "was replaced" in command(folder, *arguments).output
    propose(folder, "Pay")
    assert "1 accepted" in command(folder, *arguments).output
    await expect((await view(made)).locator(".commands code").last).to_have_text(f"saffron review {file}")


async def test_on_a_phone_a_screenshot_opens_at_its_own_size(view, folder):
    tab = await view(report())
    folder.write(SHOT, await tab.screenshot())
    finish(folder, report(result("Pay", "red", screenshot=SHOT)))
    await tab.set_viewport_size({"width": 390, "height": 800})
    await (await view()).get_by_title("Enlarge").click()
    await expect(tab.get_by_role("dialog").get_by_role("img")).to_have_js_property("width", 1280)
    await tab.mouse.move(200, 400)
    await tab.mouse.wheel(300, 0)
    await expect(tab.get_by_role("dialog")).to_have_js_property("scrollLeft", 300)


async def test_text_stays_text(view):
    words = dict.fromkeys(("feature", "error", "expected", "seen", "hint", "proposal", "screenshot"), NASTY)
    note = Note(kind=NASTY, held=True, message=NASTY + "\ud800", file=NASTY, line=1)
    failed = result(NASTY, "red", **words, steps=[step(NASTY, "failed")], notes=[note], tags=[NASTY], warnings=[NASTY])
    diffs = {NASTY: [DiffLine(style="added", text=NASTY)]}
    tab = await view(report(failed, errors=[NASTY], diffs=diffs, run_url="javascript:alert(1)", base_url=NASTY))
    await expect(tab.locator(".diff")).to_contain_text('</script><img src=x onerror="document.title=1"><!--')
    await expect(tab.locator("img[src=x], a, .commands button")).to_have_count(0)
    assert await tab.title() == "The run failed, 1 failed · Saffron"


async def test_five_thousand_scenarios_are_drawn_as_they_are_needed(view):
    many = [result(f"Case {number}") for number in range(4999)]
    tab = await view(report(*many, result("Last", "red")))
    await names(tab).to_have_count(100)
    await expect(tab.locator("summary .name").first).to_have_text("Last")
    await tab.keyboard.press("End")
    await names(tab).to_have_count(200)
    await tab.get_by_role("searchbox").fill("case 4998")
    await names(tab).to_have_text(["Case 4998"])


async def test_trends_name_flaky_and_repeatedly_healed_scenarios(view, folder):
    runs = {
        "Unsteady": "green red green green",
        "Broken": "green green red red",
        "Mended": "red red green green",
        "Restless": "yellow green yellow green",
    }
    for minute in range(4):
        finish(folder, report(*(result(name, row.split()[minute]) for name, row in runs.items()), minute=minute))
    tab = await view()
    await expect(tab.locator("#trends h2")).to_have_text(
        ["Last 4 runs", "Duration", "Flaky (1)", "Healed repeatedly (1)"]
    )
    await expect(tab.locator("#trends button")).to_have_text(["Unsteady", "Restless"])
    await tab.locator("#trends button").first.click()
    await names(tab).to_have_text(["Unsteady"])
    await expect(tab.locator("summary .past")).to_have_accessible_name("Oldest run first: green, red, green, green")
