import base64
import html
import json
import re
from urllib.parse import quote, quote_plus

from hypothesis import example, given
from hypothesis import strategies as st

from saffron.values.secrets import Masker
from saffron.values.spellings import escape_regex

SPELLINGS = [
    str,
    quote,
    quote_plus,
    lambda text: quote(text, safe="!'()*@:"),
    lambda text: re.sub("%..", lambda code: code[0].lower(), quote(text, safe="")),
    lambda text: quote(quote(text, safe=""), safe=""),
    lambda text: json.dumps(text)[1:-1],
    lambda text: json.dumps(json.dumps(text, ensure_ascii=False)[1:-1])[1:-1],
    lambda text: json.dumps(text)[1:-1].replace("/", "\\/").replace("<", "\\u003C"),
    html.escape,
    lambda text: html.escape(text).replace("&#x27;", "&#39;"),
    re.escape,
    escape_regex,
    str.upper,
    str.lower,
    lambda text: text.encode().hex(),
    lambda text: " ".join(text.split()),
]


@given(st.text("ab1 \n\\\"'/<>&+%=?#.*([$é☃😀", max_size=8))
@example("\\" * 30)
def test_a_secret_is_masked_however_it_is_spelled(middle):
    secret = f"Kq{middle}Zx"
    masker = Masker({"TOKEN": secret})
    for spell in SPELLINGS:
        assert masker.mask(f"at /a?t={spell(secret)}&b") == "at /a?t={env:TOKEN}&b"


def test_the_longer_secret_wins_and_masking_twice_changes_nothing():
    masker = Masker({"USER": "env", "PASSWORD": "env-1234", "PIN": "12"})
    once = masker.mask("env env-1234 12")
    assert once == masker.mask(once) == "{env:USER} {env:PASSWORD} 12"


def test_json_is_masked_at_any_depth():
    masked = Masker({"A": "status"}).mask_json({"status": ["x status", {"n": 1, "t": None}]})
    assert masked == {"status": ["x {env:A}", {"n": 1, "t": None}]}


def test_a_common_word_is_masked_as_written_and_in_capitals_and_leaves_labels_alone():
    assert Masker({"P": "password"}).mask("Password: password PASSWORD") == "Password: {env:P} {env:P}"
    assert Masker({"P": "swordfish"}).mask("Swordfish") == "{env:P}"


def test_the_credential_inside_a_variable_is_a_secret_by_itself():
    masker = Masker({"DB": "postgres://app:se%40horse@db/shop", "HOOK": "https://chat.test/in/T0a1B2c3D4e5F6g7H8i9J0"})
    assert masker.mask("app at db/shop: se@horse T0a1B2c3D4e5F6g7H8i9J0") == "app at db/shop: ******** ********"


def test_what_an_execution_learns_reaches_its_project_and_no_other_execution():
    project = Masker()
    one, other = Masker(parent=project), Masker(parent=project)
    one.add(["c00kie-4a7f9b"])
    said = f"c00kie-4a7f9b {base64.b64encode(b'c00kie-4a7f9b').decode()}"
    assert [each.mask(said).count("********") for each in (one, project, other)] == [2, 2, 0]


def test_a_word_is_hidden_for_one_output_and_not_inside_other_words():
    masker = Masker()
    assert masker.hiding(["wrong"]).mask("wrong, wrongly, p%3Dwrong") == "********, wrongly, p%3D********"
    assert masker.mask("wrong") == "wrong"
