"""Which changes of a name keep its meaning."""

import pytest

from saffron.heal.name_similarity import Kinship, compare, is_other_task
from saffron.wording.english import vocabulary
from saffron.wording.english.broken_labels import brokenness
from saffron.wording.english.terms import words

AGREE = """
    Log in > Sign in; Log in > LOGIN; Sign up > Create an account;
    Save > Save changes; Pay now > Pay; Email: > E-mail *;
    Add to cart > Add to bag; Remove > 🗑 Delete; Continue > Next →; Colour > Color; Favourites > Favorites;
    Email > Enter your email address; Surname > Last name (required); Zip > Postal code; Basket > View basket;
    Terms & conditions > Terms and conditions; × > Close; Forgot password? > Forgotten your password?; 保存 > 保存 ✓;
    View > View details; Details > Show details; Remove > Remove item; Page 2 > Go to page 2;
    Speichern > SPEICHERN
"""
DIFFER = """
    Log in > Sign up; Add user > Add group; Contact > Contract; Follow > Following; Save > Saved; Save > Publish;
    Email > Phone; Celsius to Fahrenheit > Fahrenheit to Celsius; C > C++; Grade A+ > Grade A-; 保存 > 不保存; + > −;
    Price low to high > Price high to low; Order > Orders; Total > Subtotal; View > Edit; Password > Change password;
    Select all > View all; Order > View order; Add page > Add field; Delete > Delete page; Password > Password change;
    Add team > Leave team; Plan A > Plan; Assign to me > Assign to Bob; Copy > Copy link; ☰ > ⚙
"""
OBJECTED = {
    "turns the meaning round": """
        Save > Do not save; Save > Don’t save; Save > Dont save; Subscribe > Unsubscribe; Activate > Deactivate;
        Log in > Sign out; Accept cookies > Decline cookies;
        Sort ↑ > Sort ↓; Transfer to savings > Transfer from savings;
        Speichern > Nicht speichern; I agree > I disagree; Show details > Hide details; Zoom in > Zoom out;
        Do not track > Track; Enable alerts > Turn off alerts; Continue > Continue without saving
    """,
    "destructive": "Save > Save and delete; Account > Close account; Edit > Erase; Update > Overwrite",
    "destroy more": "Delete user > Delete users",
    "number, date or value": """
        Pay $10 > Pay $100; Pay $10 > Pay €10; Item 7 > Item 70;
        1.5 kg > 15 kg; Add 5 > Add -5; Book Monday > Book Friday;
        4 May 2027 > 4 June 2027; Buy one > Buy two; Pay > Pay $5; Move 1 to 2 > Move 2 to 1
    """,
    "changes what it is for": """
        Save > Save as draft; Save > Save and close; Delete > Delete all; Address > Billing address; Plan > Plan B;
        Log in > Log in with Google; Delete selected > Delete; Search > Advanced search; Profile > Edit profile;
        Email > Confirm email; Pay > Pay later
    """,
}


def pairs(text):
    return [tuple(side.strip() for side in pair.split(" > ")) for pair in text.split(";")]


@pytest.mark.parametrize(("old", "new"), pairs(AGREE))
def test_a_rewording_agrees_both_ways(old, new):
    assert compare(old, new).agrees
    assert compare(new, old).agrees


@pytest.mark.parametrize(("old", "new"), pairs(DIFFER))
def test_a_look_alike_does_not(old, new):
    assert not compare(old, new).agrees
    assert not compare(new, old).agrees


@pytest.mark.parametrize(
    ("why", "old", "new"), [(why, *pair) for why, text in OBJECTED.items() for pair in pairs(text)]
)
def test_an_objection_says_why(why, old, new):
    assert why in compare(old, new).objection


def test_no_opposites_agree():
    for one, other in map(tuple, vocabulary.OPPOSITES):
        likeness = compare(f"{one} widget", f"{other} widget")
        assert likeness.objection or likeness.kinship is Kinship.UNRELATED, (one, other)


def test_the_vocabulary_is_spelled_as_names_are_read():
    """A term in another spelling would never match."""
    lists = [value for name, value in vars(vocabulary).items() if name.isupper() and isinstance(value, frozenset)]
    groups = (*vocabulary.SAME_VERBS, *vocabulary.SAME_NOUNS, *vocabulary.NEAR_VERBS, *vocabulary.OPPOSITES, *lists)
    assert [term for group in groups for term in group if " ".join(words(term)) != term] == []


@pytest.mark.parametrize(
    "label",
    [
        *("Save undefined", "{{ button.save }}", "actions.go", "Hello, {name}", "Delete %s", "Pay NaN", "BTN_SAVE"),
        *("translation missing: en.save", "saveButton", "Save &amp; close", "RÃ©server", "Edit None", "%(verb)s"),
    ],
)
def test_a_broken_label(label):
    assert brokenness("Save", label)


@pytest.mark.parametrize("label", ["Save 50% now", "example.com", "None", "iPhone", "Node.js", "No. of days", "Q&A"])
def test_a_label_that_only_looks_odd(label):
    assert brokenness("Save", label) is None
    assert brokenness("old_report", "new_report") is None


def test_names_that_are_known_to_differ_are_no_free_rewording():
    for old, new in pairs("Add user > Add group; Print > Share; First name > Middle name"):
        assert is_other_task(old, new, is_field=False), (old, new)
    for old, new in pairs("Submit > Book my table; Search flights > Show me what there is; Send > Request a quote"):
        assert not is_other_task(old, new, is_field=False), (old, new)
