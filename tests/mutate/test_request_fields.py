import json

import pytest

from saffron.baseline.evidence import Entry
from saffron.mutate.request_fields import altered, tampered, with_field
from saffron_schema.actions import action_from_json

FORM = "application/x-www-form-urlencoded"


def entry(action, value="", names=(), options=()):
    stored = {"action": action, "target": {"kind": "field", "name": "x"}} | ({"value": value} if value else {})
    return Entry(action_from_json(stored), value, names, options)


@pytest.mark.parametrize(
    ("body", "entered", "lost"),
    [
        ("page=1&qty=1&note=%C3%A9", entry("fill", "1", ["Quantity", "qty"]), "page=1&qty=&note=%C3%A9"),
        ("id=4&id=7&go=on", entry("check", names=["id"], options=["7", ""]), "id=4&go=on"),
        ("id=1&id=3", entry("check", names=["Row", "id"], options=["3", "Row"]), "id=1"),
        ("a=on&star=on", entry("check", names=["Starred", "star"], options=["Starred"]), "a=on"),
        ("owner=3&size=3", entry("selectOption", "Nils", ["Owner", "owner"], ["3"]), "owner=&size=3"),
        ("due=2031-02-01", entry("fill", "1.2.2031", ["Due", "due"]), "due="),
    ],
)
def test_a_form_loses_only_the_field_that_was_entered(body, entered, lost):
    assert tampered(body.encode(), FORM, entered, is_lost=True) == lost.encode()


def test_json_keeps_its_types_and_all_that_is_around_a_value():
    body = json.dumps({"order": {"count": 3, "gift": True, "note": "<p>Leave it outside</p>", "tags": [None]}}).encode()

    def order(entered, *, is_lost):
        return json.loads(tampered(body, "application/json", entered, is_lost=is_lost))["order"]

    assert order(entry("fill", "3", ["Count"]), is_lost=False)["count"] == 4
    assert order(entry("check", names=["Gift"]), is_lost=True)["gift"] is False
    assert order(entry("fill", "Leave it outside"), is_lost=False) == json.loads(body)["order"] | {
        "note": "<p>Leave it outsidf</p>"
    }
    assert tampered(body, "application/json", entry("fill", "elsewhere"), is_lost=True) is None


def test_a_select_gets_another_option_and_an_unticked_box_comes_back():
    owner = entry("selectOption", "Nils", ["owner"], ["3"])
    assert tampered(b"size=3&owner=3", FORM, owner, is_lost=False, choice="5") == b"size=3&owner=5"
    assert with_field(b"size=3", FORM, "gift wrap", "on") == b"size=3&gift+wrap=on"
    assert with_field(b"{}", "application/json", "gift", "on") is None


def test_a_changed_value_keeps_its_format():
    assert [*map(altered, ["2031-02-09", "ada@example.com", "Liz!", "東京"])] == [
        "2031-02-08",
        "ada@example.con",
        "Liy!",
        "東",
    ]
