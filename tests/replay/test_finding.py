import pytest

from saffron.failure import Broken, NotFound
from tests.harness.pages import Answer, Site
from tests.replay.shorthand import QUICK, button, click, not_see, says, see, shows


@pytest.mark.parametrize(
    "target",
    [
        button("Save"),
        button("Save", fallbackSelectors=["#save"]),
        button("Save", testId="save"),
        button("Save", text="Save"),
        {"fallbackSelectors": ['role=button[name="Save"]', "#save"]},
        {"role": "button", "text": "Save", "fallbackSelectors": ["#save"]},
        {"role": "button", "nameRegex": "^Save$", "fallbackSelectors": ["#save"]},
    ],
)
async def test_a_button_with_another_name_is_not_clicked(pages, target):
    stop = await pages.replay(
        f"<button id=save data-testid=save {says('lost')}>Do not save</button>", click(target), **QUICK
    )
    assert isinstance(stop.failure, NotFound)
    assert not await shows(pages, "lost")


async def test_the_failure_names_what_is_there_instead(pages):
    stop = await pages.replay("<button>Save draft</button><button>Quit</button>", click("Save"), **QUICK)
    assert stop.failure.message == 'found no button "Save" in 400 ms'
    assert stop.failure.seen.startswith('"Save draft" on http')


async def test_a_fallback_stands_in_for_an_element_with_the_same_name(pages):
    target = button("Save", fallbackSelectors=["#save"])
    assert not await pages.replay(
        f"<a id=save href=# {says('done')}>Save</a>", click(target), see("done"), actionTimeoutMs=1500
    )
    assert pages.execution.remarks[1].fallbacks == ['#save stood in for button "Save"']


async def test_a_later_candidate_does_not_win_while_the_first_is_still_rendering(pages):
    html = f"""<a id=save href=# {says("early")}>Save</a><template><button {says("late")}>Save</button></template>
    <script>setTimeout(() => document.body.append(document.querySelector('template').content), 400)</script>"""
    assert not await pages.replay(
        html, click(button("Save", fallbackSelectors=["#save"])), see("late"), not_see("early")
    )


async def test_several_matches_fail_and_are_listed(pages):
    stop = await pages.replay("<button id=a>Pick</button><button id=b>Pick</button>", click("Pick"), **QUICK)
    assert '1. <button #a> "Pick"\n  2. <button #b> "Pick"' in stop.failure.message


async def test_scopes_positions_and_hidden_twins(pages):
    html = f"""<button hidden>Edit</button><table><tr><td>Bobby<td><button {says("one")}>Edit</button>
    <tr><td>Bob<td><button {says("two")}>Edit</button><tr><td>Ann<td><button {says("three")}>Edit</button></table>"""
    in_row = button("Edit", within={"role": "row", "hasText": "Bob", "match": "words"})
    assert not await pages.replay(
        html, click(in_row), click(button("Edit", nth=-1)), see("two"), see("three"), not_see("one")
    )


async def test_a_frame_inside_a_frame_of_another_origin(pages, site):
    with Site() as bank:
        bank["/outer"] = '<iframe title=card src="/inner"></iframe>'
        bank["/inner"] = f"<button {says('paid')}>Pay</button>"
        html = f'<button {says("wrong")}>Pay</button><iframe title=bank src="{bank.url}/outer"></iframe>'
        frames = ["iframe[title=bank]", "iframe[title=card]"]
        assert not await pages.replay(
            html, click(button("Pay", frame=frames)), see("paid", frame=frames), not_see("wrong")
        )


SHADOW = """<div id=host></div><script>host.attachShadow({mode: '%s'}).innerHTML =
  '<button onclick="this.textContent = \\'Saved\\'">Save</button>'</script>"""


async def test_an_open_shadow_root(pages):
    assert not await pages.replay(SHADOW % "open", click("Save"), see("Saved"))


async def test_a_closed_shadow_root_is_given_as_the_reason(pages):
    stop = await pages.replay(SHADOW % "closed", click("Save"), **QUICK)
    assert "closed shadow root" in stop.failure.seen


@pytest.mark.parametrize("height", [30, 55])
async def test_a_virtual_list_is_scrolled_until_the_item_is_found(pages, height):
    html = f"""<div id=list style="height:{height * 19}px;overflow:auto">
    <div id=all style="height:{height}000px;position:relative"></div></div>
    <script>(list.onscroll = () => {{
      const first = Math.floor(list.scrollTop / {height});
      all.innerHTML = Array.from({{length: 20}}, (_, n) => first + n).filter(n => n < 1000).map(n =>
        `<a href="#${{n}}" style="position:absolute;top:${{n * {height}}}px">Item ${{n}}</a>`).join('');
    }})()</script>"""
    item = {"role": "link", "name": "Item 700"}
    assert not await pages.replay(
        html, [{"action": "scrollTo", "target": item}, click(item)], {"action": "expectUrl", "value": "#700"}
    )


async def test_scrolling_ends_at_the_end_of_the_list(pages):
    stop = await pages.replay(
        '<p style="height:3000px">Top', {"action": "scrollTo", "target": {"text": "Nowhere"}}, **QUICK
    )
    assert isinstance(stop.failure, NotFound)


async def test_a_calendar_is_advanced_until_the_day_is_shown(pages):
    html = """<button onclick="day.textContent = 'Day of month ' + ++n">Next</button>
    <button id=day onclick="document.title = n">Day of month 1</button><script>let n = 1</script>"""
    assert not await pages.replay(
        html, click("Day of month 3", advance=button("Next")), {"action": "expectTitle", "value": "3"}
    )


@pytest.mark.parametrize("banner", ["", '<button onclick="this.remove()">Close</button>'])
async def test_an_optional_action_passes_both_ways(pages, banner):
    assert not await pages.replay(f"<p>Home</p>{banner}", click("Close", optional=True), not_see("Close"))


async def test_an_action_is_retried_while_it_has_not_reached_the_page(pages):
    html = f"""<button disabled {says("sent")}>Go</button>
    <script>setTimeout(() => document.querySelector('button').disabled = false, 1200)</script>"""
    assert not await pages.replay(html, click("Go"), actionTimeoutMs=500, retries=6)
    assert pages.execution.remarks[1].retries > 0
    assert await pages.execution.page.locator("p").count() == 1


async def test_a_click_that_reached_the_page_is_not_sent_again(pages, site, monkeypatch):
    monkeypatch.setattr("saffron.replay.waiting.page_loads._PAGE_LOAD_MS", 0)
    site["/order"] = Answer("Thanks", delay=8)
    stop = await pages.replay(
        "<form method=post action=/order><button>Buy</button></form>", click("Buy"), actionTimeoutMs=1500, retries=2
    )
    assert "did not load in time" in stop.failure.message
    assert len(site.hits("/order")) == 1


async def test_a_bad_selector_is_named(pages):
    stop = await pages.replay("<p>Hi", click({"fallbackSelectors": ["#a["]}))
    assert isinstance(stop.failure, Broken)
    assert "#a[" in stop.failure.message


async def test_a_runaway_pattern_stops_at_the_deadline(pages):
    html = f"<title>{'a' * 60}!</title><button>{'a' * 60}!</button>"
    assert await pages.replay(html, click({"role": "button", "nameRegex": "^(a|aa)+$"}), **QUICK)
    stop = await pages.replay(html, {"action": "expectTitle", "value": "^(a|aa)+$", "match": "regex"}, **QUICK)
    assert "did not finish in time" in stop.failure.message


async def test_nothing_stands_in_for_a_name_that_a_selector_gives_as_a_pattern(pages):
    html, target = "<button id=s>Never mind</button>", {"fallbackSelectors": ["role=button[name=/^Keep/]", "#s"]}
    for action in ("click", "expectVisible"):
        assert await pages.replay(html, {"action": action, "target": target}, actionTimeoutMs=300)


async def test_what_was_in_a_frame_that_is_gone_is_hidden(pages, site):
    site["/outer"] = "<button>Pay</button>"
    inner = {"role": "button", "name": "Pay", "frame": ["iframe", "iframe"]}
    gone = [{"action": "waitFor", "target": inner, "state": "hidden"}, {"action": "expectHidden", "target": inner}]
    assert await pages.replay("<iframe src=/outer></iframe>", gone) is None


async def test_a_text_is_not_absent_in_the_capitals_that_css_shows_it_in(pages):
    absent = {"action": "expectHidden", "target": {"text": "OVERDUE"}}
    stop = await pages.replay("<p style='text-transform:uppercase'>Overdue", absent, actionTimeoutMs=300)
    assert "Overdue" in stop.failure.seen
