import pytest

from saffron.locators.selector_parser import role_and_name, spelled_out
from saffron_schema.target import by_selector


@pytest.mark.parametrize(
    ("selector", "role", "name"),
    [
        ('tr:has-text("Bob") button', None, None),
        ('tr:has-text("Bob") button:has-text("Edit")', None, "Edit"),
        ('button:not(:has-text("Edit"))', None, None),
        ('article >> role=button[pressed][name="Pick"] >> nth=1', "button", "Pick"),
        ("text=Sign in", None, "Sign in"),
    ],
)
def test_words_belong_to_the_part_of_a_selector_that_has_them(selector, role, name):
    assert role_and_name(by_selector(selector)) == (role, name)


def test_an_earlier_part_is_the_scope():
    target, attributes = spelled_out(by_selector('tr:has-text("Bob") button'))
    assert (target.text, target.within.selector) == (None, 'tr:has-text("Bob")')
    assert attributes == {"tag": "button"}
