"""The parts of replay that need no browser."""

import json
from pathlib import Path

import playwright
import pytest
from hypothesis import given
from hypothesis import strategies as st

from saffron.browser import urls
from saffron.browser.executables import NoBrowser, find_browser
from saffron.locators.text_match import EDGE, matches, plain, unlisted
from saffron.replay.widgets.text import holds
from saffron_schema.config import Config


@pytest.mark.parametrize(
    ("text", "value", "found"),
    [
        ("Cart: 1", "Cart: 1", True),
        ("Cart: 1.", "Cart: 1", True),
        (f"Cart: 1{EDGE}0 left", "Cart: 1", True),
        ("Cart:\u00a0 1", "Cart: 1", True),
        ("Order A-5", "5", True),
        ("2026-10-05", "05", True),
        ("合計5円", "5", True),
        ("Cart: 10", "Cart: 1", False),
        ("Cart: 1,000", "Cart: 1", False),
        ("$5.99", "$5", False),
        ("$15", "5", False),
        ("0.5", "5", False),
        ("Balance -$5", "$5", False),
        ("Balance -5", "5", False),
        ("10:30", "10", False),
        ("Unpaid", "paid", False),
        ("cafés", "café", False),
    ],
)
def test_words(text, value, found):
    assert matches(text, value, "words") is found


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1).filter(plain))
def test_any_text_matches_itself(text):
    assert matches(plain(text), text, "exact")
    assert matches(f"before {plain(text)} after", text, "words")


@pytest.mark.parametrize(
    ("entered", "value", "kept"),
    [
        ("5551234567", "(555) 123-4567", True),
        ("5551234567", "+1 555 123 4567", True),
        ("ab12 3cd", "AB12 3CD", True),
        ("1000", "1,000.00", True),
        ("", "", True),
        ("1200", "1.200,00 €", True),
        ("1,5", "1,50", True),
        ("(555) 123-4567", "5551234567", True),
        ("de89-3704-0044", "DE89 3704 0044", True),
        ("25/12/2026", "25.12.2026", True),
        ("O'Neil", "O’NEIL", True),
        ("1,5", "15", False),
        ("a+b@x.io", "abx.io", False),
        ("Anne-Marie O'Neil", "AnneMarie ONeil", False),
        ("-5", "5 €", False),
        ("12.50", "1250", False),
        ("-5", "5", False),
        ("abc!", "abc", False),
        ("5551234567", "(555) 123-45", False),
        ("5", "15", False),
        ("", "old", False),
    ],
)
def test_a_field_may_reformat_but_not_change_a_value(entered, value, kept):
    assert holds(entered, value) is kept


@pytest.mark.parametrize(
    ("visited", "stored", "on_stage"),
    [
        ("http://host/app/rooms?flow=a", "/rooms", "https://stage.test/booking/rooms?flow=b"),
        ("http://host/app?flow=a", "/", "https://stage.test/booking/?flow=b"),
        ("http://host/app/rooms?size=2#top", "/rooms?size=2#top", "https://stage.test/booking/rooms?size=2#top"),
        ("http://host/apple", "http://host/apple", "http://host/apple"),
        ("http://other/app/x", "http://other/app/x", "http://other/app/x"),
    ],
)
def test_the_base_url_is_a_prefix_with_its_query(visited, stored, on_stage):
    assert urls.relative(visited, "http://host/app?flow=a") == stored
    assert urls.absolute(stored, "https://stage.test/booking/?flow=b") == on_stage


def test_browsers_are_looked_for_in_order(tmp_path, monkeypatch):
    monkeypatch.delenv("SAFFRON_BROWSER_PATH", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    with pytest.raises(NoBrowser) as missing:
        find_browser(Config(browser="webkit"), tmp_path)
    assert "playwright install webkit" in missing.value.hint
    (tmp_path / "firefox").touch(0o755)
    with pytest.raises(NoBrowser) as missing:
        find_browser(Config(browser="firefox"), tmp_path)
    assert ("only its own build" in missing.value.hint, "browserPath" in missing.value.hint) == (True, False)
    for name in ("chromium", "chromium-headless-shell", "mine"):
        (tmp_path / name).touch(0o755)
    assert find_browser(Config(), tmp_path).name == "chromium-headless-shell"
    assert find_browser(Config(), tmp_path, headed=True).name == "chromium"
    builds = json.loads((Path(playwright.__file__).parent / "driver/package/browsers.json").read_bytes())["browsers"]
    revision = next(build["revision"] for build in builds if build["name"] == "chromium")
    (shell := tmp_path / f"chromium_headless_shell-{revision}").mkdir()
    (shell / "INSTALLATION_COMPLETE").touch()
    assert find_browser(Config(), tmp_path) is None
    assert find_browser(Config(), tmp_path, headed=True).name == "chromium", "the headless shell has no window"
    assert find_browser(Config(browser_path="mine"), tmp_path).name == "mine"


def test_one_entry_does_not_list_two_items():
    items = ["Paid", "Partly Paid", "Partly"]
    assert unlisted("Open Partly Paid", items) == ["Paid", "Partly"]
    assert unlisted("Partly Paid Paid Partly", items) == []
