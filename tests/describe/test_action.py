import pytest

from saffron.describe.action import describe_action
from saffron_schema.actions import action_from_json


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "is set"),
        ({"absent": True}, "is absent"),
        ({"value": "a\nb"}, 'is "a\\nb"'),
        ({"value": "^a", "match": "regex"}, "matches /^a/"),
        ({"value": "a", "match": "words", "absent": True}, 'lacks the words "a"'),
    ],
)
def test_a_check_of_a_cookie_says_how_it_compares(fields, words):
    check = action_from_json({"action": "expectCookie", "name": "id", **fields})
    assert describe_action(check) == f'expect the cookie "id" {words}'
