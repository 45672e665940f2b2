from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saffron.values.operands import resolve_action
from saffron.values.parameterize import factor_action
from saffron.values.tokens import quote
from tests.harness.actions import read_action
from tests.values.steps import AWKWARD, Step, values

GUEST = Step("I enter the guest", [["Title", "Ms"], ["Name", "Ann Lee"], ["Rooms", "1"], ["Role", "admin"]])


def fill(value, label="Field"):
    return {"action": "fill", "target": {"kind": "label", "name": label}, "value": value}


def click(name):
    return {"action": "click", "target": {"kind": "role", "role": "button", "name": name}}


def see(text, **more):
    return {"action": "expectVisible", "target": {"kind": "literalText", "text": text, **more}}


def select(selector):
    return {"action": "click", "target": {"kind": "selector", "selector": selector}}


def goto(url):
    return {"action": "goto", "url": url}


def factored(found, action, earlier=()):
    """Factored in the last step."""
    done = [read_action(each) for each in earlier]
    return factor_action(found, read_action(action), len(found.steps) - 1, done).to_json()


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (fill("Ms", "Title"), fill("<table:Title>", "Title")),
        (click("Ms"), click("<table:Title>")),
        (click("Msgs"), click("Msgs")),
        (fill("1", "Address line 1"), fill("<table:Rooms>", "Address line 1")),
        (see("$1.50 or 11"), see("$1.50 or 11")),
        (select('role=option[name="Ms"] >> nth=1'), select('role=option[name="<table:Title>"] >> nth=1')),
        (select("h1 >> .admin >> #row-admin"), select("h1 >> .admin >> #row-<table:Role>")),
        (select(r"text=/^Ann Lee\d{1}/"), select(r"text=/^<table:Name>\d{1}/")),
        (goto("/find?q=Ann+Lee&n=1"), goto("/find?q=<table:Name>&n=<table:Rooms>")),
        (fill(r"CORP\admin"), fill("CORP{backslash}<table:Role>")),
        (fill(r"\<table:Name> <table:Title>"), fill(r"\<table:Name> <table:Title>")),
    ],
)
def test_a_steps_own_cells(action, expected):
    assert factored(values(GUEST), action) == expected


def test_an_awkward_cell_is_found_under_each_places_escapes():
    found = values(Step("I pick", [["who", AWKWARD]]))
    assert factored(found, select(r'role=link[name="O' + "'" + r'Brien \"Bob\" (a+b) | c"]')) == select(
        'role=link[name="<table:who>"]'
    )
    pattern = {"action": "click", "target": {"role": "link", "nameRegex": r"""^O'Brien "Bob" \(a\+b\) \| c$"""}}
    assert factored(found, pattern)["target"]["nameRegex"] == "^<table:who>$"


def test_equal_cells_are_told_apart_by_their_key_and_then_by_order():
    pair = values(Step("I enter", [["password", "abc"], ["confirmPassword", "abc"]]))
    assert factored(pair, fill("abc", "Confirm password"))["value"] == "<table:confirmPassword>"
    assert factored(pair, fill("abc", "Password *"))["value"] == "<table:password>"
    crew = values(Step("I add", [["first", "last", "age"], ["Ann", "Lee", "3"], ["Bob", "Lee", "4"]]))
    first = factored(crew, fill("Lee", "Last"))
    assert [first["value"], factored(crew, fill("Lee", "Last"), [first])["value"]] == [
        "<table:1:last>",
        "<table:2:last>",
    ]


def test_a_field_named_like_its_value_keeps_its_name():
    found = values('I enter "<user>" in "user"', row={"user": "user"})
    assert factored(found, fill("user", "user")) == fill("<user>", "user")


def test_an_empty_cell_is_followed_too():
    assert factored(values('I enter "<pw>"', row={"pw": ""}), fill("")) == fill("<pw>")
    assert factored(values("I clear the field", row={"pw": ""}), fill("")) == fill("")


@pytest.mark.parametrize(
    ("text", "action", "expected"),
    [
        ("the saved guest is shown", see("Ann Lee"), see("<table:Name>")),
        ("the saved note is shown", see("Late arrival. No nuts."), see("<docstring>")),
        ("the title is kept", see("Ms"), see("<table:Title>")),
        ('I should see "Ann Lee"', see("Ann Lee"), see("Ann Lee")),
        ("I should see ann lee", see("Ann Lee"), see("Ann Lee")),
        ('I should see "Ann"', see("Ann Lee"), see("Ann Lee")),
        ("there is one booking", see("1"), see("1")),
        ("I open the dashboard", goto("/admin/"), goto("/admin/")),
    ],
)
def test_another_steps_value_is_followed_only_when_it_is_meant(text, action, expected):
    found = values(GUEST, Step("I write", doc_string="Late arrival.\nNo nuts."), text)
    assert factored(found, action) == expected


def test_an_ambiguous_key_is_not_borrowed():
    found = values(Step("a", [["name", "Ann Lee"]]), Step("b", [["name", "Bob Ray"]]), "the guest is shown")
    assert factored(found, see("Ann Lee")) == see("Ann Lee")


@pytest.mark.parametrize(
    ("text", "action", "expected"),
    [
        ('I see "<error>"', see("Sorry: Name is required!"), see("<error>")),
        ('I see "Hello <name>"', see("Hello Ann, welcome back"), see("Hello <name>")),
        ("I am greeted", see("Welcome, Ann!"), see("<name>")),
        ('I see a "Welcome" message', see("Welcome, Ann!"), see("Welcome, <name>!")),
        ('I see "Hi <name>!"', see("Hi <name>!"), see("Hi <name>!")),
        ("the cart has <n> items", see("Cart: 2"), see("Cart: <n>")),
        ('I see "<name>"', see("Welcome, Ann!", match="exact"), see("Welcome, <name>!", match="exact")),
        ('I remove "<name>"', click("Remove Ann"), click("Remove <name>")),
        ('I enter "u<n>@x.test"', fill("u2@x.test"), fill("u<n>@x.test")),
    ],
)
def test_columns_and_narrowing(text, action, expected):
    assert factored(values(text, row={"error": "Name is required", "name": "Ann", "n": "2"}), action) == expected


def test_a_count_follows_the_column_that_its_step_names():
    count = {"action": "expectCount", "target": {"role": "row"}, "count": 2}
    assert factored(values("I see <n> rows", row={"n": "2"}), count)["count"] == "<n>"
    assert factored(values("I see 2 rows", row={"n": "2"}), count)["count"] == 2


def test_data_unique_and_captured_values():
    found = values("I pay with {data:cards.valid}", "I open the order", data={"cards.valid": "4242 4242"})
    found.captured["order"] = "10432"
    name = found.resolve("{unique:who}", 0)
    assert factored(found, fill("4242 4242")) == fill("{data:cards.valid}")
    assert factored(found, goto(f"/orders/10432?by=x{name}")) == goto("/orders/{captured:order}?by=x{unique:who}")


def test_secrets_never_stay():
    found = values(Step("I sign in", [["pw", "{env:PW}"], ["name", "s3c"]]), env={"PW": "s3c r&t"})
    assert factored(found, fill("s3c r&t")) == fill("<table:pw>")
    hinted = {"action": "click", "target": {"text": "xs3c%20r%26tx", "seen": {"rivals": ["s3c r&amp;t"]}}}
    assert factored(found, hinted)["target"] == {
        "kind": "literalText",
        "text": "x{env:PW}x",
        "seen": {"rivals": ["{env:PW}"]},
    }


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("I pick the check-in day", "Select 2026-10-18", "Select {date+1}"),
        ("I pick the opening day", "2019-05-01", "2019-05-01"),
        ("I pick 2026-10-21", "2026-10-21", "2026-10-21"),
        ("I pick October 21st", "2026-10-21", "2026-10-21"),
        ("I pick next Friday", "2026-10-23", "2026-10-23"),
        ("I pick the check-in day", "October 21, 2026", "October 21, 2026"),
        ("I pick 200 days from today", "2027-05-05T10:00", "{date+200}T10:00"),
        ("I pick 4 days from today", "Choose Wednesday, October 21st, 2026", "Choose {date+4:dddd, MMMM Do, YYYY}"),
        ("I pick 4 days from today", "21", "{date+4:D}"),
        ("I pick 4 days from today", "Room 21", "Room 21"),
        ("I pick 4 days from today", "21/10/2026", "{date+4:DD/MM/YYYY}"),
        ("I pick {date+4}", "Oct 21", "{date+4:MMM D}"),
        ("I stay from 7 days from today to 9 days from today", "Oct 24 – 26, 2026", "{date+7 – +9:MMM D, YYYY}"),
        ('I click "Oct 18" for tomorrow', "Oct 18", "Oct 18"),
    ],
)
def test_dates_follow_the_clock_unless_the_step_spells_them(text, name, expected):
    assert factored(values(text), click(name)) == click(expected)


def test_a_relative_day_is_right_on_a_later_clock():
    found = values("I pick 4 days from today", now=datetime(2026, 11, 10, tzinfo=UTC), locale="de-DE")
    action = read_action(factored(found, click("Samstag, 14. November 2026")))
    later = found.at(datetime(2026, 11, 30, tzinfo=UTC))
    assert resolve_action(later, action, 0).target.name == "Freitag, 4. Dezember 2026"


def test_a_date_that_an_earlier_step_spells_out_stays_in_later_ones():
    found = values(Step("I book", [["from", "October 21, 2026"]]), "the booking is listed")
    assert factored(found, see("From 2026-10-21")) == see("From 2026-10-21")


@pytest.mark.parametrize(("text", "expected"), [("it is listed", "<table:from>"), ("I see tomorrow", "{date+1}")])
def test_a_date_follows_its_cell_unless_the_step_names_the_day(text, expected):
    assert factored(values(Step("I book", [["from", "{date+1}"]]), text), see("2026-10-18")) == see(expected)


fragments = st.sampled_from(["\\", "<", ">", "{", "}", "<c>", "{date}", '"', " ", "ab", "1", ".", "%20", "+"])
texts = st.lists(fragments | st.text(max_size=2), max_size=5).map("".join)


@given(texts, texts, texts, texts)
def test_factoring_then_resolving_gives_the_value_back(cell, column, before, after):
    found = values(Step("I enter <c>", [["k", quote(cell)]]), row={"c": quote(column)})
    for literal in (cell, column, before + cell + after, cell + before + column):
        action = read_action(factored(found, fill(quote(literal))))
        assert resolve_action(found, action, 0).value == literal


@given(texts.filter(str.strip), texts)
def test_a_factored_value_follows_its_cell(old, new):
    recorded = factored(values(Step("I enter", [["key", quote(old)]])), fill(quote(old)))
    edited = values(Step("I enter", [["key", quote(new)]]))
    assert resolve_action(edited, read_action(recorded), 0).value == new


def test_what_a_step_spells_out_beside_a_token_is_not_tied_to_it():
    found = values('I should see "1 order of <qty>"', row={"qty": "1"})
    assert factored(found, see("1 order of <qty>")) == see("1 order of <qty>")
    assert factored(found, see("1 order of 1")) == see("1 order of <qty>")
