import json
from typing import get_args

import pytest

from saffron.record.builtin.declined import Declined
from saffron.record.builtin.dispatch import RECORDED_BY
from saffron.wording.intents import Plain
from tests.harness.pages import Answer

SHOP = """<title>Shop</title><h1>Bookings</h1>
<table><thead><tr><th>Name<th>Boat<th>Status</thead>
<tbody><tr><td>Bob<td>Kayak<td>Paid<tr><td>Eve<td>Canoe<td>Open</tbody></table>
<ul aria-label=Moorings><li>South quay<li>North quay</ul>
<dl><dt>Deposit<dd id=deposit>$5.00</dl><p>Total: <b>$12.00</b></p><p>Cart: 10</p><i data-testid=item-count>2 items</i>
<label>Meeting point <input value="Pier 4"></label><label><input type=checkbox>Life jackets</label>
<a href="/waiver" target=_blank>Download waiver</a><button disabled>Confirm hire</button>
<button onclick="deposit.innerText = '$7.50'; this.remove()">Raise</button>
<p class=error>Oops</p><p hidden>Order placed</p><div role=dialog aria-label=Help>Call us</div>
<dl><dt>Balance<dd>$0.00<dt>Fare<dd>$5.50<dt>Refund<dd>-$5.00<dt>Visits<dd>1,000</dl>
<dl><dt>Rounding<dd>Sub-total: $0.00</dl><a href="/map" class="wide overflow-hidden">Map</a>
<details><summary>Tides</summary>High</details><details open><summary>Winds</summary>Calm</details>
<section aria-label=Filters><button aria-expanded=false>Filters</button></section><button>Filters</button>
"""
TRUE = [
    'I should see "Kayak" and "Canoe"',
    'I should see a "Download waiver" link',
    "I should see the Bookings heading",
    'I should see the "Help" dialog',
    'I should see "Paid" in the "Bob" row',
    'I should not see "Open" in the "Bob" row',
    'I should not see "Order placed"',
    'I should not see a "Delete" button',
    'I should not see the ".warning" element',
    'the "Zed" row should not exist',
    'I should see "Pier 4" in the "Meeting point" field',
    'I should see "Life jackets" as unticked',
    'the "Confirm hire" button is disabled',
    "the bookings table should have 2 rows",
    'the "Moorings" list should have more than 1 item',
    'the 2nd item in the "Moorings" list should be "North quay"',
    'the "Status" column of the "Eve" row should be "Open"',
    'the "Deposit" should be "$5.00"',
    'the total is "$12.00"',
    "the item count should be 2",
    'the "Deposit" should not be "$6.00"',
    'the error message should be "Oops"',
    'the heading should be "Bookings"',
    'the "Download waiver" link should have the attribute "target" set to "_blank"',
    'I should be on "/"',
    'the "Balance" should not be 5',
    'the "Visits" should not be "1"',
    'the "Refund" should not be 5',
    'the "Map" link should have the class "wide"',
    '"Winds" should be open',
    'the "Help" dialog should be open',
    "the table should contain:\n| Status | Name | Boat |\n| Paid | Bob | Kayak |",
]
FALSE = [
    'I should see "Cart: 1"',
    'I should see "Order placed"',
    'I should not see "Paid"',
    'I should not see "paid"',
    'I should not see ".error"',
    'I should see a "Kayak" link',
    'I should not see the "raise" button',
    'I should see "Open" in the "Bob" row',
    'the "Confirm hire" button should be enabled',
    "the table should have 3 rows",
    "the table should be empty",
    'the "Deposit" should be "$5"',
    'the total should be "$12"',
    'the "Deposit" should not be "$5.00"',
    'the "Meeting point" field should be empty',
    "the dialog should be closed",
    'I should be on "/account"',
    'I should not be on "/"',
    'the "Balance" should not be 0',
    'the "Fare" should not be "5.5"',
    'the "Refund" should not be "-5"',
    'the "Rounding" should not be 0',
    'the "Visits" should not be "1000.00"',
    'the "Map" link should have the class "hidden"',
    '"Tides" should be open',
    'the "Tides" section should be open',
    "the table should contain:\n| Name | Boat | Status |\n| Bob | Kayak | Open |",
    "the table should contain:\n| Name | Boat | Status |\n| Kayak | Bob | Paid |",
]
UNSAYABLE = {
    'I should not see "Pier 4"': "is the value of",
    'I should not see ".warning"': "may be a selector or a text",
    'I should not see "Paid" in the "Zed" row': 'fits the "Zed" row',
    "I should not see a red button": "would say nothing",
    'the 3rd mooring listed should be "North quay"': "nothing on the page fits",
    'I should see "Paid" in red': "nothing on the page fits",
    'the "Bob" row should be open': "does not say whether it is open",
    'the "Filters" section should be open': "2 elements fit",
    "the response status should be 200": "no earlier step sends a request",
}


async def test_true_checks_are_recorded(author):
    steps = dict(zip(TRUE, await author.record(SHOP, "\n".join(f"Then {step}" for step in TRUE)), strict=True))
    assert all(actions and all(one["action"].startswith("expect") for one in actions) for actions in steps.values())
    row = {"kind": "row", "name": "Bob", "keyColumn": "Name"}
    assert steps['I should not see "Open" in the "Bob" row'] == [
        {"action": "expectVisible", "target": row},
        {"action": "expectHidden", "target": {"kind": "text", "text": "Open", "match": "words", "within": row}},
    ]
    assert steps['I should see "Pier 4" in the "Meeting point" field'][0]["action"] == "expectValue"
    assert "5.00" not in json.dumps(steps['the "Deposit" should be "$5.00"'][0]["target"])


async def test_false_checks_are_red_and_not_declined(author):
    outcomes = await author.outcomes(SHOP, [f"Then {step}" for step in FALSE])
    assert {step: outcome for step, outcome in outcomes.items() if outcome[0] not in ("Failure", "Mismatch")} == {}


async def test_a_check_that_would_prove_nothing_is_declined(author):
    outcomes = await author.outcomes(SHOP, [f"Then {step}" for step in UNSAYABLE])
    for (step, (error, message)), wanted in zip(outcomes.items(), UNSAYABLE.values(), strict=True):
        assert (error, wanted in message) == ("Declined", True), (step, message)


async def test_the_recording_holds_the_steps_words_in_whatever_case_the_page_has_them(author):
    steps = await author.record(SHOP, 'Then I should see "paid"', actionTimeoutMs=600)
    assert steps == [[{"action": "expectVisible", "target": {"kind": "text", "text": "paid", "match": "words"}}]]


async def test_captures_and_comparisons(author):
    steps = await author.record(
        SHOP,
        """When I remember the "Deposit" as "before"
        Then the "Deposit" should be the same as "before"
        When I click "Raise"
        Then the "Deposit" should differ from "before"
        And the "Deposit" should equal "before" plus 2.50
        And I should not see the raise button
        """,
    )
    assert steps[4][0]["equals"] == "{captured:before} plus 2.50"
    assert steps[5] == [{"action": "expectHidden", "target": {"kind": "button", "name": "raise"}}]


async def test_the_pages_own_requests(author, site):
    site["/api/orders"] = Answer({"id": 7}, 201)
    steps = await author.record(
        "<button onclick=\"fetch('/api/orders', {method: 'POST'})\">Order</button>",
        """When I click "Order"
        And I wait for the response from "/api/orders"
        Then the POST request to "/api/orders" should return 201
        """,
    )
    assert [step[0]["action"] for step in steps[1:]] == ["waitForResponse", "expectResponse"]
    assert (steps[2][0]["method"], str(steps[2][0]["status"])) == ("POST", "201")


async def test_a_query_is_matched_whole_and_another_page_is_not_the_home_page(author, site):
    site["/api/boats"] = Answer([])
    steps = [
        'When I click "More"',
        'Then the request to "/api/boats?page=20" should return 200',
        'Then I should not be on "/"',
        'Then the request to "/api/boats?page=2" should return 200',
    ]
    page = "<button onclick=\"fetch('/api/boats?page=20&by=name'); history.pushState(0, '', '/boats')\">More</button>"
    outcomes = await author.outcomes(page, steps)
    assert [error for error, _ in outcomes.values()] == ["recorded", "recorded", "recorded", "Mismatch"]


async def test_a_secret_of_several_words_is_masked_before_a_name_is_shortened(author):
    button = "<button>Send the note that is signed with purple heron sings twice</button>"
    await author.open(button * 2, "When I click the button")
    author.recorder.masker.add(["purple heron sings twice"])
    with pytest.raises(Declined, match="2 elements fit") as raised:
        await author.step(0)
    assert "purple" not in str(raised.value)


def test_every_kind_of_intent_can_be_recorded():
    assert set(RECORDED_BY) == set(get_args(Plain))


async def test_api_requests(author, site):
    site["/orders"] = lambda asked: Answer({"id": 7, "sent": json.loads(asked.body), "tags": ["new"]}, 201)
    site["/orders/7"] = Answer({"items": [{"name": "Kayak"}]})
    steps = await author.record(
        "",
        '''
        When I send a POST request to "/orders" with the header "X-Key" set to "k" and the body:
          """
          {"quantity": 2}
          """
        Then the response status should be 201
        And the response field "sent.quantity" should be 2
        And the response field "tags" should contain "new"
        And the response should not have a field "password"
        When I save "id" from the response as "order"
        And I GET "/orders/{captured:order}"
        Then the response field "items[0].name" should be "Kayak"
        ''',
    )
    assert (steps[0][0]["body"], steps[0][0]["extract"]) == ("<docstring>", {"order": "/id"})
    headers = site.hits("/orders")[0].headers
    assert (headers["x-key"], headers["content-type"]) == ("k", "application/json")
