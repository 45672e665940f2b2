from datetime import date, timedelta

import pytest

from saffron.failure import Failure
from saffron.replay.engine import perform
from tests.harness.actions import read_action

PEOPLE = """
<a href="#" onclick="did('link')">Search</a> <button onclick="did('button')">Search</button>
<table><thead><tr><th>Name<th>Role<th></thead><tbody>
<tr><td>Bob<td>Admin<td><button onclick="did('Bob')">Edit</button><input type=checkbox onchange="did('tick Bob')">
<tr><td>Bob Smith<td>Guest<td><button onclick="did('Smith')">Edit</button><input type=checkbox>
</table>
<div class=tile><h3>Kayak</h3><p>$5</p><button onclick="did('Kayak')">Add</button></div>
<div class=tile><h3>Canoe</h3><p>$6</p><button onclick="did('Canoe')">Add</button></div>
<details open><summary>By active</summary><a href="#" onclick="did('active')">No</a></details>
<details><summary>By staff</summary><a href="#" onclick="did('staff')">No</a></details>
<div style="cursor:pointer" onclick="did('div')"><span>More</span></div>
<a href="#" style="text-transform:uppercase" onclick="did('add')">+ Add user</a>
<form onsubmit="did('form'); return false"><input type=submit value="Save and continue"></form>
<i id=star oncontextmenu="did('right')" ondblclick="did('double')">Star</i><h2>Gone</h2>
"""


async def test_clicks_find_the_one_element_that_is_meant(author):
    cases = {
        'I press "Search"': "button",
        'I follow "Search"': "link",
        'I click "Edit" in the "Bob" row': "Bob",
        'I click "Edit" next to "Bob Smith"': "Smith",
        'I click the second "Edit" button': "Smith",
        'I click "Edit" in the first row': "Bob",
        'I check the checkbox in the "Admin" row': "tick Bob",
        'I click "Add" in the "Canoe" card': "Canoe",
        'I click "No" in the "By active" section': "active",
        'I expand "By staff" and click "No" in the "By staff" section': "staff",
        'I click "More"': "div",
        "user clicks on ADD USER button": "add",
        "I click Save and continue": "form",
        "I submit the form": "form",
        'I right-click "#star"': "right",
        'I double-click the element with id "star"': "double",
    }
    steps = await author.record(PEOPLE, "\n".join(f"When {step}" for step in cases))
    assert await author.done() == list(cases.values())
    assert steps[3][0]["target"]["within"] == {"kind": "around", "name": "Bob Smith", "keyColumn": "Name"}
    assert steps[4][0]["target"] == {"kind": "button", "name": "Edit", "nth": 1}


async def test_doubt_declines_and_touches_nothing(author):
    cases = {
        'When I click "Edit"': "2 elements fit",
        'When I click "Search"': "2 elements fit",
        'When I click "Edit" in the "Eve" row': 'nothing on the page fits the "Eve" row',
        'When I click "Add" in the "Bob" row': 'nothing on the page fits "Add"',
        'When I click "Edti"': '"Edit"',
        'When I click "Save"': '"Save and continue"',
        'When I click "Gone"': "nothing on the page fits",
        'When I click the third "Edit" button': "nothing on the page fits",
        'When I clik "Edit"': "does not know this wording",
        'When I smash "Edit"': 'When I click "Edit" in the "Bob" row',
        "When I go to the pricing page": '"pages"',
        'Then I click "More" and I should see "Bob"': "both acts and checks",
    }
    for step, (error, message) in (await author.outcomes(PEOPLE, list(cases))).items():
        assert (error, cases[step] in message) == ("Declined", True), (step, message)
    assert await author.done() == []


FORM = """<form onsubmit="did(Object.fromEntries(new FormData(this))); return false">
<label for=n>Full name: *</label><input id=n name=name> <input name=city placeholder="Your city">
<div><span>Postcode</span><input name=zip></div> <input name=nickname> <input type=search name=q>
<label>Size <select name=size><option>Small<option>Large</select></label>
<fieldset><legend>Delivery</legend><label><input type=radio name=by value=post>Post</label>
<label><input type=radio name=by value=van>Express</label></fieldset>
<label><input type=checkbox name=news style="display:none"><span>Newsletter</span></label>
<label><input type=checkbox name=terms style="opacity:0;position:absolute">I agree</label>
<label>Notes <textarea name=notes></textarea></label> <label>Arrival <input type=date name=arrival></label>
<label>Departure <input name=departure placeholder="dd/mm/yyyy"></label><button>Send</button></form>
<label>Avatar <input type=file hidden onchange="did(this.files[0].name)"></label>
"""


async def test_fields_get_their_values_however_they_are_labelled(author, folder):
    folder.write("files/me.txt", "me")
    steps = await author.record(
        FORM,
        '''
        When I attach "files/me.txt" to "Avatar"
        And I fill in the following:
          | Full name  | Ada     |
          | Your city  | Oslo    |
          | Postcode   | 0150    |
          | Size       | large   |
          | Delivery   | Express |
          | Newsletter | yes     |
        And I enter nickname "ada"
        And I tick "I agree"
        And I fill in "Notes" with:
          """
          By the door
          """
        And I set "Arrival" to 3 days from today
        And I enter tomorrow in the Departure field
        And I type "kayak" into the search field and hit Enter
        Then the form should have the following values:
          | Full name  | Ada     |
          | Size       | Large   |
          | Delivery   | Express |
          | I agree    | yes     |
        And the "Newsletter" checkbox should be checked
        And the "Arrival" field should be 3 days from today
        And the "Notes" field should not be empty
        And the "Size" dropdown should contain "Small"
        ''',
    )
    today = author.recorder.values.now.date()
    assert await author.done() == [
        "me.txt",
        {"name": "Ada", "city": "Oslo", "zip": "0150", "nickname": "ada", "q": "kayak", "size": "Large", "by": "van"}
        | {"news": "on", "terms": "on", "notes": "By the door", "arrival": f"{today + timedelta(3)}"}
        | {"departure": f"{today + timedelta(1):%d/%m/%Y}"},
    ]
    values = [steps[index][0]["value"] for index in (1, 4, 5, 6)]
    assert values == ["<table:Full name>", "<docstring>", "{date+3}", "{date+1}"]


async def test_a_form_is_declined_whole(author):
    step = "When I fill in the following:\n| Full name | Ada |\n| Phone | 1 |"
    assert (await author.outcomes(FORM, [step]))[step][0] == "Declined"
    assert await author.recorder.execution.page.input_value("#n") == ""


async def test_records_are_entered_one_after_another(author):
    html = """<input aria-label=A id=a><input aria-label=B id=b><input aria-label=C id=c>
    <button onclick="did(a.value + b.value + c.value)">Add</button>"""
    steps = await author.record(html, 'When I enter each of the following and click "Add":\n|A|B|C|\n|1|1|2|\n|3|4|5|')
    assert await author.done() == ["112", "345"]
    assert steps[0][1]["value"] == "<table:1:B>"


async def test_a_custom_combobox_a_late_button_a_frame_and_a_drag(author, site):
    site["/pay"] = "<button onclick=\"parent.did('framed')\">Pay</button><p>Card declined</p>"
    html = """<div role=combobox aria-label=Port tabindex=0 onclick="list.hidden=false">Choose</div>
    <ul role=listbox id=list hidden onclick="did(event.target.innerText); setTimeout(() => late.hidden = false, 300)">
    <li role=option>Seal Point<li role=option>Seal</ul><button id=late hidden onclick="did('late')">Go</button>
    <button>Pay</button><iframe title=Payment src=/pay></iframe><p draggable=true>Otter</p>
    <section ondragover="return false" ondrop="did('dropped')"><h2>Workshop</h2><p>Empty</p></section>"""
    steps = await author.record(
        html,
        """When I select "Seal" from "Port"
        And I click "Go"
        And I click "Pay" in the "Payment" frame
        And I drag "Otter" to "Workshop"
        Then I should see "Card declined"
        """,
    )
    assert await author.done() == ["Seal", "late", "framed", "dropped"]
    assert steps[2][0]["target"]["within"] == {"kind": "frame", "name": "Payment"}
    assert steps[4][0]["target"]["frame"] == 'iframe[title="Payment"]'


async def test_a_virtual_list_is_scrolled(author):
    html = """<div id=box style="height:400px;overflow:auto">
    <div id=rows style="height:4000px;position:relative"></div></div>
    <script>(box.onscroll = () => { const first = Math.floor(box.scrollTop / 20);
      rows.innerHTML = Array.from({length: 21}, (_, n) => first + n).map(n =>
      `<a href=# onclick="did(${n})" style="position:absolute;top:${n * 20}px">Item ${n}</a>`).join("") })()</script>"""
    steps = await author.record(html, 'When I open "Item 70"')
    assert ([action["action"] for action in steps[0]], await author.done()) == (["scrollTo", "click"], [70])


BANNER = """<div class=cookie-banner>Hello <button onclick="did('closed')">Dismiss</button></div>"""


@pytest.mark.parametrize("shown", [True, False])
async def test_an_optional_click_works_whether_or_not_it_was_shown_when_recorded(author, pages, shown):
    ((click,),) = await author.record(BANNER * shown, "When I close the banner if it is shown")
    assert click["optional"] is True
    await author.open(BANNER, "When I close the banner if it is shown")
    await perform(pages.execution, read_action(click))
    assert await author.done() == ["closed"]


async def test_dialogs_are_armed_before_the_click(author):
    html = """<button onclick="did(confirm('Sure?'))">Delete</button>
    <button onclick="did(prompt('Name?'))">Name</button>
    <button onclick="alert('Saved')">Save</button><button onclick="note.hidden=false">Send</button>
    <p role=alert id=note hidden>Sent off</p>"""
    steps = await author.record(
        html,
        """When I click "Delete"
        Then I should see a confirmation "Sure?"
        When I dismiss the confirmation
        And I click "Delete" and accept the dialog
        And I click "Name"
        And I answer the prompt with "Ada"
        And I click "Save"
        Then I should see an alert "Saved"
        When I click "Send"
        Then I should see an alert "Sent"
        """,
    )
    assert await author.done() == [False, True, "Ada"]
    assert [" ".join(action["action"] for action in step) for step in steps] == [
        *("dialog click", "expectDialog", "expectDialog", "dialog click expectDialog"),
        *("dialog click", "expectDialog", "dialog click", "expectDialog", "click", "expectText"),
    ]


async def test_a_dialog_in_the_page_is_answered_by_its_button(author):
    html = """<button onclick="ask.showModal()">Delete</button><dialog id=ask onclick="did(event.target.innerText);
    this.close()">Sure? <button>Delete</button><button>Cancel</button></dialog>"""
    steps = await author.record(
        html,
        """When I click "Delete"
        And I dismiss the confirmation
        And I click "Delete" twice
        And I click "Delete"
        And I click "Cancel" in the confirmation dialog
        Then the dialog should be closed
        """,
    )
    assert await author.done() == ["Cancel", "Delete", "Cancel"]
    assert [action["action"] for action in steps[0]] == ["click"]


async def test_a_dialog_that_never_opens_is_red(author):
    with pytest.raises(Failure, match="expected a dialog"):
        await author.record("<button>Go</button>", 'When I click "Go"\nAnd I accept the alert', actionTimeoutMs=600)


async def test_pages_tabs_and_advice(author, site):
    site["/fees"] = "<a href=/help target=_blank>Help</a>"
    site["/help"] = "<title>Help</title>"
    steps = await author.record(
        "",
        """Given I am on the mooring fees page
        Then I should be on the "Mooring fees" page
        And I click "Help"
        When I switch to the new tab
        Then the page title should be "Help"
        When I close the current tab
        And I wait 10 ms
        Then I should not be on "/help"
        """,
        pages={"mooring-fees": "/fees"},
    )
    assert steps[0] == [{"action": "goto", "url": "/fees"}]
    assert steps[5] == [{"action": "closeTab", "index": 1}]
    recorder = author.recorder
    assert [(note.step, note.kind) for note in recorder.notes] == [(2, "action under then"), (6, "fixed wait")]
    assert (recorder.drafts[2].kind, recorder.edits[0].keyword) == ("action", "When")


CALENDAR = """<div><button onclick="draw(++month)">Next month</button>
<h2 id=title></h2><div id=days></div></div><script>
let month = new Date().getMonth();
function draw() {
  const first = new Date(new Date().getFullYear(), month, 1);
  title.textContent = first.toLocaleDateString("en-US", {month: "long", year: "numeric"});
  days.innerHTML = Array.from({length: 42}, (_, n) => new Date(first.getFullYear(), first.getMonth(), n - 3)).map(day =>
    `<button ${LABEL} onclick="did('${day.toLocaleDateString("sv")}')">${day.getDate()}</button>`).join("");
}
draw()</script>"""


@pytest.mark.parametrize("label", ['""', '`aria-label="${day.toLocaleDateString("en-US", {dateStyle: "long"})}"`'])
async def test_a_month_grid_gives_the_right_day_in_any_month(author, label):
    offsets = (0, 4, 33, 70)
    await author.record(
        CALENDAR.replace("LABEL", label), "\n".join(f"When I pick {days} days from today" for days in offsets)
    )
    assert await author.done() == [str(date.today() + timedelta(days)) for days in offsets]


async def test_a_grid_of_bare_numbers_is_declined(author):
    html = "".join(f"<button onclick='did({day})'>{day}</button>" for day in range(1, 32))
    step = "When I pick 4 days from today"
    assert ((await author.outcomes(html, [step]))[step][0], await author.done()) == ("Declined", [])
