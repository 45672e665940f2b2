import json
import re
from urllib.parse import parse_qs, quote, quote_plus, unquote, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saffron.values.operands import action_tokens, resolve_action
from saffron.values.tokens import TokenError
from tests.harness.actions import read_action
from tests.values.steps import AWKWARD, Step, holding, values

texts = (st.text(min_size=1) | st.text("\\\"'`/.*+?()[]{}|^$&=#%<> \na", min_size=1)).filter(str.strip)


def resolved(found, **action):
    return resolve_action(found, read_action(action), 0).to_json()


@given(texts)
def test_any_text_is_itself_in_a_pattern(text):
    found = holding(text)
    name = resolved(found, action="click", target={"role": "link", "nameRegex": "^Go {captured:x}$"})["target"]
    assert re.fullmatch(name["nameRegex"], f"Go {text}")
    assert not re.fullmatch(name["nameRegex"], f"Go {text}{text}")
    wait = resolved(found, action="waitForResponse", urlPattern="q={captured:x}", bodyPattern='"{captured:x}"')
    assert all(re.fullmatch(wait["urlPattern"], f"q={spell(text)}") for spell in (quote, quote_plus))
    assert re.fullmatch(wait["bodyPattern"], json.dumps(text))


@given(texts)
def test_any_text_is_itself_in_a_request(text):
    found = holding(text)
    sent = resolved(
        found, action="request", method="POST", url="/a/x{captured:x}?q={captured:x}&z=1", body='{"k": "{captured:x}"}'
    )
    url = urlsplit(sent["url"])
    assert (unquote(url.path), parse_qs(url.query)) == (f"/a/x{text}", {"q": [text], "z": ["1"]})
    assert json.loads(sent["body"]) == {"k": text}
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    form = resolved(found, action="request", method="POST", url="/", headers=headers, body="k={captured:x}&z=1")
    assert parse_qs(form["body"]) == {"k": [text], "z": ["1"]}


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("<link>", "/find?q=a%26b&page=2"),
        ("{env:BASE}/x/<term>", "http://127.0.0.1:9/app/x/a%26b"),
        ("http://u:<term>@<host>/", "http://u:a%26b@127.0.0.1:9/"),
        ("/find?<query>", "/find?a=1&b=two%20words"),
    ],
)
def test_a_value_that_is_part_of_a_urls_syntax_is_not_encoded(url, expected):
    row = {"link": "/find?q=<term>&page=2", "term": "a&b", "host": "127.0.0.1:9", "query": "a=1&b=two words"}
    found = values("{env:BASE}", row=row, env={"BASE": "http://127.0.0.1:9/app"})
    assert resolved(found, action="goto", url=url)["url"] == expected


def test_a_doc_string_body_escapes_the_tokens_inside_it():
    step = Step("I post", doc_string='{"name": "<name>", "tags": {data:t.tags}}')
    found = values(step, row={"name": AWKWARD}, data={"t.tags": ["a"]})
    body = resolved(found, action="request", method="POST", url="/", body="<docstring>")["body"]
    assert json.loads(body) == {"name": AWKWARD, "tags": ["a"]}


def test_data_keeps_its_type_in_json():
    found = values(data={"o.qty": 2})
    checks = [
        {"path": "/qty", "equals": "{data:o.qty}"},
        {"path": "/a", "item": "x{data:o.qty}"},
        {"path": "/b", "equals": None},
    ]
    assert resolved(found, action="expectJson", checks=checks)["checks"] == [
        {"path": "/qty", "equals": 2},
        {"path": "/a", "item": "x2"},
        {"path": "/b", "equals": None},
    ]


def test_every_part_of_a_target_resolves_but_its_hints():
    inner = {"kind": "role", "role": "row", "hasText": "<n>", "frame": ['iframe[title="<n>"]'], "seen": {"text": "<n>"}}
    action = {"action": "drag", "target": {"text": "<n>", "within": inner}, "to": {"testId": "<n>"}}
    done = resolved(values(row={"n": "Bo"}), **action)
    assert done["target"]["within"] == {**inner, "hasText": "Bo", "frame": ['iframe[title="Bo"]']}
    assert (done["target"]["text"], done["to"]["testId"]) == ("Bo", "Bo")
    assert [token.text for token in action_tokens(read_action(action))] == ["<n>"] * 4


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ({"action": "goto", "url": "/?k={env:CLOUD_KEY}"}, "neither the scenario nor a data file names"),
        ({"action": "goto", "url": "/?k={env:<variable>}"}, "neither the scenario nor a data file names"),
        ({"action": "request", "method": "POST", "url": "/", "body": ["{env:CLOUD_KEY}"]}, "neither the scenario"),
        ({"action": "expectAmount", "target": {"role": "cell"}, "equals": "{env:CLOUD_KEY}"}, "neither the scenario"),
        ({"action": "expectVisible", "target": {"text": "<blank>"}}, "would match anything"),
        ({"action": "expectUrl", "value": "<blank>"}, "would check nothing"),
        ({"action": "expectHidden", "target": {"text": "<gone>"}}, "no such column"),
        ({"action": "expectCount", "target": {"role": "row"}, "count": "<variable>"}, "not a whole number"),
        ({"action": "wait", "ms": "<status>"}, "not a whole number"),
        ({"action": "fill", "target": {"label": "A"}, "value": "{data:a.list}"}, "is a list"),
    ],
)
def test_what_must_not_be_resolved(action, message):
    row = {"blank": "", "variable": "CLOUD_KEY", "status": "2xx"}
    found = values(row=row, data={"a.list": [1]}, env={"CLOUD_KEY": "k3y"})
    with pytest.raises(TokenError, match=message):
        resolved(found, **action)


def test_an_empty_cell_claims_an_empty_element():
    done = resolved(values(row={"error": ""}), action="expectText", target={"role": "alert"}, value="<error>")
    assert (done["value"], done["match"]) == ("", "exact")
