"""The checks that read one recording."""

import pytest

from saffron.proof import duplicate_wording
from saffron.proof.impossible import faults
from tests.harness.runs import commit
from tests.proof.cases import brief, button, candidate_of, css, do, read

SEEN = do("expectVisible", {"text": "Done"})


def held(kind, fires=True):
    return [(kind, 0, "held")] if fires else []


@pytest.mark.parametrize(
    ("line", "action", "fires"),
    [
        ("Then the details show", do("click", button("Details")), True),
        ("Then the details show", do("request", method="POST", url="/x"), True),
        ("Then the details show", do("hover", button("Details")), False),
        ("Then the details show", do("request", method="GET", url="/x"), False),
        ("When I open the details", do("click", button("Details")), False),
    ],
)
def test_a_check_that_acts(folder, line, action, fires):
    assert brief(read(folder, (line, action, SEEN))) == held("check changed the page", fires)


@pytest.mark.parametrize(
    ("target", "value"),
    [
        (css("#ember412"), "ember412"),
        (css('[id=":r1f:"] > button'), ":r1f:"),
        (css("#mat-input-3"), "mat-input-3"),
        (css("button.css-1q2w3e"), "css-1q2w3e"),
        (css(".Button_root__x7Kp2"), "Button_root__x7Kp2"),
        (css("#btn-k3j9x1"), "k3j9x1"),
        (css("#row-48213 button"), "48213"),
        ({"testId": "save-3f2a9c1e"}, "3f2a9c1e"),
        (button("Open 0b9e6f0e-5d1c-4a77-9f0a-1c2d3e4f5a6b"), "0b9e6f0e-5d1c-4a77-9f0a-1c2d3e4f5a6b"),
        (button("Order #48213"), "#48213"),
        (button("Pay $1,060.00"), "$1,060.00"),
        (css('role=button[name="Zahlen 60,00 €"]'), "60,00 €"),
        ({"role": "button", "nameRegex": r"^Pay \$60\.00$"}, "$60.00"),
        (button("Book", within={"role": "grid", "name": "March 2027"}), "March 2027"),
        (button("Edit", within={"role": "row", "hasText": "5 minutes ago"}), "5 minutes ago"),
        (button("Edit", within={"role": "row", "hasText": "opened now by"}), "now"),
        (button("Edit", within={"role": "row", "hasText": "Updated an hour ago"}), "an hour ago"),
        (button("Edit", within={"role": "row", "hasText": "Ines, yesterday"}), "yesterday"),
        (button("Book now"), None),
        (button("Proceed now"), None),
        (button("Pay", frame='iframe[name="card48213"]'), "48213"),
        (button("Save", fallbackSelectors=["#ember412"]), None),
        (css("#address-line-2"), None),
        (css("#error-404 h1.col-md-12"), None),
        (css(".card__title"), None),
        (css("#facade"), None),
        (css('role=link[name="Regatta 2027"]'), None),
        (button("3 may apply"), None),
        (button("Trip 60"), None),
        ({"role": "button", "nameRegex": r"^Pay \$\d+$"}, None),
        (button("Pay $45.00"), None),  # the step says so
        (button("{date+3:MMMM YYYY}"), None),
    ],
)
def test_volatile_locators(folder, target, value):
    notes = read(folder, ("When I pay the $45.00", do("click", target)))
    assert brief(notes) == held("volatile locator", value is not None)
    assert all(f', "{value}", ' in note.message for note in notes)


def test_a_price_that_a_check_claims_is_no_locator(folder):
    assert read(folder, ("Then the total is right", do("expectVisible", {"text": "Total $60.00"}))) == []


@pytest.mark.parametrize(
    ("names", "said"),
    [
        (["March {date+4:D}"], 'On 2027-03-31 the token reads "4", and that text would have to be "April"'),
        (["{date+4:MMMM D}, 2027"], '"2027" is plain text'),
        (
            ["Sunday, {date+4:MMMM D}"],
            'On 2027-03-11 the token reads "March 15", and that text would have to be "Monday"',
        ),
        (["03/{date+4:DD}"], '"03" is plain text'),
        (["{date+4:MMMM} 14"], '"14" is plain text'),
        (["March", "{date+4:D}"], '"March" is plain text'),
        (["{date+4:D}"], "a day without its month"),
        (["{date+4:MMM D} - {date+6:D}"], "takes its month from {date+4:MMM D}"),
        (["Choose March 14"], 'has "March 14" as plain text'),
        (["{date+4:MMMM D, YYYY}"], None),
        (["{date+4:MMMM}", "{date+4:D}"], None),
        (["{date+0:D}"], None),
        (["{date+4 - +6:MMM D, YYYY}"], None),
        (["The March of the Penguins at 14:00 on {date+4:D/M}"], None),
        (["{date+4:MMMM D} 3 seats"], None),
    ],
)
def test_dates_on_other_clocks(folder, names, said):
    notes = read(folder, ("When I pick 4 days from today", *(do("click", button(name)) for name in names)))
    notes = [note for note in notes if note.kind != "volatile locator"]
    assert brief(notes) == held("date not following the clock", said is not None)
    assert all(said in note.message for note in notes)


def test_a_date_that_the_step_spells_out_may_stay(folder):
    assert read(folder, ("When I book 2 days from 2027-03-14", do("fill", {"label": "From"}, value="2027-03-14"))) == []
    day = button("March 14, 2027", within={"role": "grid", "name": "March 2027"})
    assert read(folder, ("When I book 2 days from 2027-03-14", do("click", day))) == []


@pytest.mark.parametrize(
    ("token", "action", "fires"),
    [
        ("shop.code", do("fill", {"label": "Code"}, value="Tide10"), True),
        ("shop.code", do("fill", {"label": "Code"}, value="TIDE10"), True),
        ("shop.seats", do("expectCount", {"role": "row"}, count=4), True),
        ("shop.boats", do("expectVisible", {"text": "Otter"}), True),
        ("shop.code", do("fill", {"label": "Code"}, value="{data:shop.code}"), False),
        ("shop.code", do("fill", {"label": "Tide10"}, value="{data:shop.code}"), False),
        ("shop", do("fill", {"label": "Code"}, value="{data:shop.code}"), False),
        ("shop.boats", do("expectEach", {"role": "list"}, each="{data:shop.boats}"), False),
        ("shop.seats", do("click", button("Seat 41")), False),
    ],
)
def test_data_kept_as_text(folder, token, action, fires):
    folder.write("data/shop.json", {"code": "Tide10", "seats": 4, "boats": ["Heron", "Otter"]})
    assert brief(read(folder, (f"When I use {{data:{token}}}", action))) == held("data not followed", fires)


def test_data_is_followed_through_a_table_cell(folder):
    folder.write("data/shop.json", {"code": "Tide10"})
    line = "When I enter:\n| Code | {data:shop.code} |"
    assert read(folder, (line, do("fill", {"label": "Code"}, value="<table:Code>"))) == []
    assert brief(read(folder, (line, do("fill", {"label": "Code"}, value="Tide10")))) == held("data not followed")


@pytest.mark.parametrize(("opener", "fires"), [("Size: <size>", True), ("Size", False)])
def test_a_choice_opened_by_the_rows_value(folder, opener, fires):
    step = 'When I choose "<size>"', do("click", button(opener)), do("click", {"role": "option", "name": "<size>"})
    notes = read(folder, step, examples="Examples:\n| size |\n| Small |")
    assert brief(notes) == [("choice opener", 0, "advice")] * fires


@pytest.mark.parametrize(
    ("line", "name", "edit"),
    [
        ('When I press "Save"', "Save", 'I click "Save"'),
        ('When As "ada" I hit Save', "Save", 'As "ada" I click "Save"'),
        ('When I press "Save draft"', "Save draft", None),
        ("When I confirm the order", "Save", None),
        ('When I click "Save"', "Save", None),
    ],
)
def test_duplicate_wording(folder, line, name, edit):
    folder.write("features/old.feature", 'Feature: Old\nScenario: Saving\nWhen I click "Save"')
    commit(folder, "Saving", do("click", button("Save", seen={"tag": "button"})))
    candidate = candidate_of(folder, (line, do("click", button(name))))
    notes = list(duplicate_wording.notes(candidate))
    assert [each.text for each in duplicate_wording.edits(candidate)] == ([edit] if edit else [])
    assert brief(notes) == [("duplicate wording", 0, "advice")] * bool(edit)
    assert all('features/old.feature:3; they share "save"' in note.message for note in notes)


def _fill(value, label="Name"):
    return do("fill", {"label": label}, value=value)


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        (("Then it is saved",), "checks nothing"),
        (("Then it is saved", do("waitFor", {"text": "Saved"})), "checks nothing"),
        (('When I enter "Ada" as "Name"', _fill("")), 'passes "Ada"'),
        (("When I enter {unique:name}", _fill("")), 'passes "{unique:name}"'),
        (("When I enter:\n| Name | Ada |\n| Town | Oslo |", _fill("<table:Name>"), _fill("", "Town")), 'passes "Oslo"'),
        (('When I enter "Ada" as "Name"', _fill(""), do("type", {"label": "Name"}, value="Ada")), None),
        (('When I enter "" as "Surname"', _fill("")), None),
        (('When I clear "Surname"', _fill("")), None),
        (('When je vide "Name"', _fill("")), None),
        (("When I enter:\n| Name | Ada |\n| Town | |", _fill("Ada"), _fill("", "Town")), None),
    ],
)
def test_a_recording_that_cannot_be_right(folder, step, fault):
    reasons = [reason for _, reason in faults(candidate_of(folder, step))]
    assert [fault in reason for reason in reasons] == ([True] if fault else [])
