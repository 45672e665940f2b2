import pytest

from saffron.failure import Failure
from saffron.replay.engine import perform
from tests.harness.actions import read_action
from tests.harness.pages import Answer
from tests.replay.shorthand import QUICK, button, click, not_see, see

PAGE = """<title>Basket – Shop</title>
<p id=cart>Cart: 10</p><p>Price $5.99</p><p><b>Wel</b>come <span>back</span><span>today</span></p>
<dl><dt>Total<dd data-testid=total>1.234,50 €</dl>
<p style="display:none">Order placed</p><p style="opacity:0">Faded</p><p style="visibility:hidden">Unseen</p>
<p style="position:absolute;left:-9999px">Far away</p><div style="height:0;overflow:hidden"><p>Folded</p></div>
<details><summary>More</summary>Closed text</details><p>Shown <span hidden>secret</span> words</p>
<div role=alert>First</div><div role=alert>Second</div><p>注文が完了しました</p>
<label>Name <input value=Ann></label><textarea aria-label=Note>Draft</textarea>
<select aria-label=Size><option value=s>Small<option value=l selected>Large</select>
<input type=checkbox aria-label=Agree checked><button disabled>Pay</button><button aria-expanded=false>Menu</button>
<a href="/help?x=1">Help</a><ul><li>Open<li>Paid<li hidden>Void</ul>"""


def check(action, target, **operands):
    return {"action": action, "target": target, **operands}


TRUE = [
    see("Cart: 10"),
    see("Cart: 1", match="contains"),
    see("$5.99"),
    see("Welcome back"),
    see("today"),
    see("Total 1.234,50 €"),
    see("Shown words"),
    see("完了"),
    see(r"^Cart: \d+$", match="regex"),
    not_see("Cart: 1"),
    not_see("Order placed"),
    not_see("Pay", frame="#absent"),
    check("expectText", {"role": "alert"}, value="Second"),
    check("expectVisible", {"role": "alert", "text": "First"}),
    check("expectText", {"fallbackSelectors": ["#gone", "#cart"]}, value="Cart: 10", match="exact"),
    check("expectValue", {"label": "Name"}, value="Ann"),
    check("expectValue", {"label": "Size"}, value="Large"),
    check("expectState", {"label": "Agree"}, state="checked"),
    check("expectState", button("Pay"), state="disabled"),
    check("expectState", button("Menu"), state="collapsed"),
    check("expectCount", {"role": "listitem"}, count=2),
    check("expectCount", {"role": "listitem"}, count=1, bound="atLeast"),
    check("expectAttribute", {"role": "link", "name": "Help"}, name="href", value="/help"),
    check("expectAmount", {"testId": "total"}, equals="2 * 617 + 0.5"),
    check("expectDiffers", {"testId": "total"}, compareTo="cart"),
    check("expectEach", {"role": "list"}, each="{data:lists.shown}"),
    {"action": "expectTitle", "value": "Basket"},
    {"action": "expectUrl", "value": "/", "match": "exact"},
]
FALSE = [
    *map(see, ["Cart: 1", "$5", "99", "cart: 10", "Order placed", "Faded", "Unseen", "Far away", "Folded"]),
    *map(see, ["Closed text", "secret", "Small", "Draft", "Ann"]),
    not_see("Cart: 10"),
    check("expectHidden", {"testId": "renamed", "fallbackSelectors": ["#cart"]}),
    {**see("Nowhere"), "optional": True},
    check("expectVisible", {"role": "alert", "text": "Third"}),
    check("expectVisible", {"role": "heading", "name": "Cart", "fallbackSelectors": ["#cart"]}),
    check("expectVisible", {"text": "Basket empty", "fallbackSelectors": ["#cart"]}),
    check("expectText", {"fallbackSelectors": ["p"]}, value="Cart"),
    check("expectText", {"fallbackSelectors": ["#cart"]}, value=""),
    check("expectValue", {"label": "Name"}, value="An"),
    check("expectValue", {"label": "Size"}, value="^(?!Large$)", match="regex"),
    check("expectState", {"label": "Agree"}, state="unchecked"),
    check("expectState", button("Pay"), state="unchecked"),
    check("expectState", button("Pay"), state="enabled"),
    check("expectCount", {"role": "listitem"}, count=3),
    check("expectAttribute", button("Menu"), name="title", value=""),
    check("expectAmount", {"testId": "total"}, equals="1234.51"),
    check("expectDiffers", {"fallbackSelectors": ["#cart"]}, compareTo="cart"),
    check("expectDiffers", {"testId": "total"}, compareTo="never"),
    check("expectEach", {"role": "list"}, each="{data:lists.all}"),
    {"action": "expectTitle", "value": "Basket", "match": "exact"},
    {"action": "expectUrl", "value": "/basket"},
]


async def test_true_checks_pass_and_false_ones_fail(pages, folder):
    folder.write("data/lists.json", {"shown": ["Paid", "Open"], "all": ["Open", "Paid", "Void"]})
    execution = (await pages.recorder(PAGE, "Then it is right")).execution
    execution.values.captured["cart"] = "Cart: 10"
    for true in TRUE:
        await perform(execution, read_action(true), timeout_ms=1500)
    passed = []
    for false in FALSE:
        try:
            await perform(execution, read_action(false), timeout_ms=150)
            passed.append(false)
        except Failure as failure:
            assert failure.message  # noqa: PT017 - one page serves every case
    assert passed == []


@pytest.mark.parametrize(
    ("html", "words", "holds"),
    [
        ("<p>Not Paid", "Paid", False),
        ("<p><b>NOT</b> Paid", "Paid", False),
        ("<p>It couldn’t be saved", "saved", False),
        ("<p>It has not yet been shipped", "shipped", False),
        pytest.param("<p>Not Paid" * 60, "Paid", False, id="more matches than are read"),
        ("<p>Not Paid", "Not Paid", True),
        ("<p>Not Paid<p>Paid", "Paid", True),
        ("<p>Not sent, but sent for", "sent", True),
        ("<p>Knot Paid", "Paid", True),
        ("<p>If not, Retry", "Retry", True),
        ("<table><tr><td>No<td>Paid</table>", "Paid", True),
    ],
)
async def test_words_that_the_page_denies_are_not_seen(pages, html, words, holds):
    for claim in (see(words), check("expectText", {"fallbackSelectors": ["body"]}, value=words, match="words")):
        stop = await pages.replay(html, claim, **QUICK)
        assert (stop is None) == holds
        assert holds or stop.failure.seen.startswith('the opposite: "')


async def test_denied_words_are_not_absent_either(pages):
    stop = await pages.replay("<p>Not Paid", not_see("Paid"), **QUICK)
    assert stop.failure.seen == '<p> "Not Paid"'


async def test_what_is_ruled_out_is_looked_for_in_every_match(pages):
    lacks = [check("expectText", {"role": "listitem"}, value=text, negated=True) for text in ("Void", "Overdue")]
    stop = await pages.replay("<ul>" + "<li>Paid" * 60 + "<li>Overdue</ul>", *lacks, **QUICK)
    assert (stop.step, stop.failure.seen) == (2, '"Overdue"')


TABLE = "<table><tr><th>Name<th>Age<tr><td>Nils<td>90</table>"


def row_of(name, age):
    first = {"fallbackSelectors": ["xpath=*[1]"], "hasText": name, "match": "exact", "within": {"role": "row"}}
    return {"fallbackSelectors": ["xpath=../*[2]"], "hasText": age, "match": "exact", "within": first}


async def test_a_missing_text_comes_with_the_alert_that_the_page_shows(pages, site):
    stop = await pages.replay("<p role=alert>Out of stock</p>", see("Thank you"), **QUICK)
    assert stop.failure.seen == f'nothing like it on {site.url}/, which says "Out of stock"'


async def test_a_missing_row_is_described_by_its_selectors(pages):
    stop = await pages.replay(TABLE, check("expectVisible", row_of("Nils", "9")), **QUICK)
    assert stop.failure.expected == 'xpath=../*[2] with "9" in xpath=*[1] with "Nils" in row to be visible'


@pytest.mark.parametrize(
    ("html", "false", "seen"),
    [
        ("<p>Total 9</p>", see("Total 10"), '"Total 9" on '),
        ("<p>Refund refused</p>", see("Refund sent"), '"Refund refused" on '),
        ("<p>Paid</p>", see("paid"), '"Paid" on '),
        ("<p hidden>Order placed</p>", see("Order placed"), '"Order placed" only in a hidden element'),
        ("<dl><dt>Total<dd>9</dl>", see("Total 10"), '"Total 9" on '),
        ("<p>Otter added to basket</p><p>The end</p>", see("Heron added to basket"), '"Otter added to basket" on '),
        ("<p>Profile</p><p>Basket</p>", see("Profile saved"), "nothing like it on "),
        (
            "<h1>Bookings</h1><h2>Past</h2><p>It grew dark</p>",
            check("expectVisible", {"role": "heading", "name": "Crew"}),
            'only the headings "Bookings", "Past" on ',
        ),
        (
            TABLE,
            see("9", within={"role": "row", "hasText": "Bob"}),
            'only the rows "Name Age", "Nils 90" on ',
        ),
        (TABLE, check("expectVisible", row_of("Nils", "9")), 'only the rows "Name Age", "Nils 90" on '),
        (TABLE, check("expectVisible", row_of("Bob", "90")), 'only the rows "Name Age", "Nils 90" on '),
        (TABLE, see("9", within={"role": "dialog"}), "nothing for it to be in, on "),
    ],
)
async def test_a_false_check_says_what_was_seen(pages, html, false, seen):
    stop = await pages.replay(html, false, **QUICK)
    assert stop.failure.seen.startswith(seen)


SAVE = """<button onclick="out.textContent = 'Saved'; fetch('/save', {method: 'POST'}).then(r => r.text())
  .then(text => out.textContent += text)">Save</button><p id=out></p>"""


async def test_an_absence_is_not_judged_while_a_request_is_loading(pages, site):
    site["/save"] = Answer(" Error", delay=0.6)
    stop = await pages.replay(SAVE, click("Save"), not_see("Error"), actionTimeoutMs=1500)
    assert (stop.step, stop.failure.expected) == (2, 'no text "Error"')


async def test_a_request_that_never_ends_is_named_and_can_be_listed_as_background(pages, site):
    site["/save"] = Answer("", delay=20)
    stop = await pages.replay(SAVE, click("Save"), not_see("Error"), actionTimeoutMs=1200)
    assert f"POST {site.url}/save is still loading" in stop.failure.message
    assert not await pages.replay(SAVE, click("Save"), not_see("Error"), backgroundRequests=["/save$"])


async def test_a_server_error_behind_a_success_message_is_red(pages, site):
    site["/save"] = Answer("", status=500, delay=0.3)
    stop = await pages.replay(SAVE, click("Save"), see("Saved"))
    assert (stop.step, stop.failure.message) == (1, f"the app answered 500 to POST {site.url}/save")
    expected = {"action": "expectResponse", "urlPattern": "/save", "status": "5xx"}
    assert not await pages.replay(SAVE, click("Save"), expected)
    assert not await pages.replay(SAVE, click("Save"), failOnServerError=False)


async def test_a_response_wait_counts_from_its_trigger_and_a_check_judges_the_latest(pages, site):
    statuses = iter([201, 409] * 3)
    site["/save"] = lambda asked: Answer({"id": 7}, status=next(statuses))
    created = {
        "action": "waitForResponse",
        "urlPattern": "/save$",
        "method": "post",
        "status": "201",
        "bodyPattern": '"id": 7',
    }
    assert not await pages.replay(SAVE, [click("Save"), created], click("Save"), {**created, "status": "4xx"})
    for judge in (created, {**created, "action": "expectResponse"}):
        stop = await pages.replay(SAVE, [click("Save"), created], click("Save"), judge, actionTimeoutMs=1200)
        assert (stop.step, stop.failure.seen) == (3, f"status 409 from POST {site.url}/save")


async def test_a_success_that_the_page_takes_back_is_red(pages, site):
    site["/save"] = Answer("Refused", status=422, delay=0.5)
    stop = await pages.replay(SAVE.replace("+= text", "= text"), click("Save"), see("Saved"), actionTimeoutMs=1500)
    assert (stop.step, stop.failure.expected) == (2, 'text "Saved" to be visible')


async def test_a_write_that_the_app_hangs_up_on_is_red_behind_a_success_message(pages, site):
    def hang_up(_):
        raise ConnectionError

    site["/save"] = hang_up
    html = """<button onclick="fetch('/save', {method: 'POST'}); this.after('Saved')">Go</button>"""
    stop = await pages.replay(html, click("Go"), see("Saved"))
    assert "the app did not answer POST" in stop.failure.message
