"""Working the controls that take more than one call: custom selects, date pickers, sliders and long lists."""

import re
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, Page

import settings
from support.checks import expect_that, text_of
from support.locators import Scope, ask_finder, find, read_all
from support.network import settle
from support.patterns import exactly


def appears(page: Page, element: Locator) -> bool:
    """Whether it is there once the page has loaded."""
    settle(page)
    return element.count() > 0


def choose(select: Locator, option: str) -> None:
    """In a select of any make, or a group of radio buttons. One that takes several keeps what it has."""
    found, choice = _read(select), find(select, "option", option)
    if found["tag"] == "select":
        label = next(filter(exactly(option).search, found["choices"]), option)
        select.select_option(label=[*found["chosen"] * ("multiple" in found["attributes"]), label])
        return
    if not choice.count():
        select.click()
        if _takes_keys(found) and not appears(select.page, choice):
            select.fill("")
            select.press_sequentially(option)
    choice.click()


def unchoose(select: Locator, option: str) -> None:
    found, choice = _read(select), find(select, "option", option)
    others = [label for label in found["chosen"] or () if not exactly(option).search(label)]
    expect_that(select, "to have chosen", exactly(option))
    if found["tag"] == "select":
        select.select_option(label=others)
        return
    if not choice.count():
        select.click()
    choice.click()


def set_date(field: Locator, iso_date: str) -> None:
    """Types it in the format that the field shows, or picks it in its calendar."""
    found, parts = _read(field), dict(zip("ymd", iso_date.split("-"), strict=True))
    shown_format = found["attributes"].get("placeholder", "").lower()
    if not _takes_keys(found):
        field.click()
        pick_day(field.page, iso_date)
    elif found["widget"] != "date" and re.fullmatch(r"([ymd]+\W?){3}", shown_format):
        field.fill(re.sub("y+|m+|d+", lambda one: parts[one[0][0]][-max(len(one[0]), 2) :], shown_format))
        field.press("Tab")
    else:
        field.fill(iso_date)
        field.press("Tab")
    expect_that(field, "to have the date", iso_date)


def pick_day(calendar: Scope, iso_date: str) -> None:
    wanted = find(calendar, "day", date=iso_date)
    click_until_shown(ask_finder(calendar, "turner", iso_date), wanted)
    wanted.click()


def click_until_shown(button: Locator, wanted: Locator) -> None:
    for _ in range(24):
        if appears(button.page, wanted):
            return
        button.click()


def slide(slider: Locator, value: str) -> None:
    if _read(slider)["tag"] == "input":
        slider.fill(value)
        return
    key, sign = ("ArrowRight", 1) if float(_read(slider)["value"]) < float(value) else ("ArrowLeft", -1)
    for _ in range(1000):
        if sign * (float(value) - float(_read(slider)["value"])) <= 0:
            break
        slider.press(key)
    expect_that(slider, "to have the value", value)


def scroll_to(element: Locator) -> None:
    """Also to a row that a virtual or endless list has not drawn yet."""
    deadline = time.monotonic() + 4 * settings.TIMEOUT / 1000
    while not appears(element.page, element) and time.monotonic() < deadline:
        ask_finder(element.page.locator("body"), "scroll").count()
    element.scroll_into_view_if_needed()


def scroll_to_edge(region: Locator, edge: str) -> None:
    ask_finder(region, "scroll-to-edge", edge).wait_for(state="attached")


def select_words(element: Locator, words: str = "") -> None:
    element.click()
    ask_finder(element, "select-text", words or text_of(element)).wait_for(state="attached")


def upload(control: Locator, file: Path) -> None:
    """Through a file input, or a button that opens the file chooser."""
    if _read(control)["tag"] in ("input", "label"):
        control.set_input_files(file)
        return
    with control.page.expect_file_chooser() as chooser:
        control.click()
    chooser.value.set_files(file)


def answer_next_file_chooser(page: Page, file: Path) -> None:
    page.once("filechooser", lambda chooser: chooser.set_files(file))


def _read(element: Locator) -> dict[str, Any]:
    element.wait_for(state="attached")
    return read_all(element)["readings"][0]


def _takes_keys(found: dict[str, Any]) -> bool:
    return found["tag"] in ("input", "textarea") and "readonly" not in found["attributes"]
