"""Runs the project's own suites with ordinary Playwright step definitions, and none of Saffron's reading of a page.

It says whether a step is true on a changed application. It is lenient, so a step that fails here is plainly false.
"""

import re
import shlex
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from saffron.browser.executables import find_browser
from saffron_schema.config import Config
from tests.field.build import ENVIRONMENT

TIMEOUT_MS = 1000
DEFINITIONS = []


def step(pattern):
    """`Q` in the pattern is a quoted value."""
    return lambda function: DEFINITIONS.append((re.compile(pattern.replace("Q", '"([^"]*)"')), function))


@contextmanager
def browser():
    with sync_playwright() as playwright:
        path = find_browser(Config(), Path.cwd(), headed=False)
        yield playwright.chromium.launch(executable_path=path, args=shlex.split(ENVIRONMENT["SAFFRON_BROWSER_ARGS"]))


@contextmanager
def tab(context):
    context.clear_cookies()
    page = context.new_page()
    page.set_default_timeout(5000)  # for an element that is there, on a busy machine
    page.set_default_navigation_timeout(60_000)
    try:
        yield page
    finally:
        page.close()


def do(page, one, before=lambda element: None):
    """Whether the step passes. `before` is given the element that it is about, before anything is done to it."""
    found, function = next((found, function) for re_, function in DEFINITIONS if (found := re_.fullmatch(one.text)))
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while True:
        try:
            element, finish = function(page, *found.groups())
            if element is None or element.count():
                before(element)
                if finish() is not False:
                    page.wait_for_load_state()
                    return True
        except PlaywrightError:
            if not one.is_check:
                return False
        if time.monotonic() > deadline:
            return False
        page.wait_for_timeout(100)


def _says(text, words):
    words = r"\s+".join(map(re.escape, words.split()))
    return re.search(rf"(?<![^\W_]){words}(?![^\W_])", text, re.IGNORECASE) is not None


def _whole(name):
    return re.compile(rf"^\W*{re.escape(name).replace('/', '[/]')}\W*$", re.IGNORECASE)


def _best(*choices):
    return next((choice for choice in choices if choice.count()), choices[0]).first


def _control(scope, name, role):
    return _best(scope.get_by_role(role, name=_whole(name)), scope.get_by_role(role, name=name))


def _field(page, name):
    if name.startswith("#"):
        return page.locator(name)
    fields = page.locator("input, select, textarea").filter(visible=True)
    return _best(page.get_by_label(_whole(name)).and_(fields), page.get_by_placeholder(name).and_(fields))


def _row(page, text):
    rows = page.locator("tbody > tr").filter(visible=True)
    return _best(rows.filter(has=page.get_by_text(text, exact=True)), rows.filter(has_text=text))


def _click(element):
    return element, lambda: element.click(timeout=20_000) if element.click(trial=True) is None else None


# Each definition returns the element that its step is about, and a function that does the action or the check.


@step("I open Q")
def _(page, url):
    return None, lambda: page.goto(url)


@step("I click Q")
def _(page, name):
    return _click(_best(_control(page, name, "button"), _control(page, name, "link")))


@step("I click the Q (link|button)(?: in the Q row)?")
def _(page, name, role, row):
    return _click(_control(_row(page, row) if row else page, name, role))


@step("I fill in Q with Q")
def _(page, name, value):
    return (field := _field(page, name)), lambda: field.fill(value)


@step("I type Q into Q key by key")
def _(page, value, name):
    return (field := _field(page, name)), lambda: field.press_sequentially(value, timeout=20_000)


@step("I search for Q")
def _(page, value):
    return (
        field := page.locator("input[name=q]").last
    ), lambda: field.fill(value) or field.press("Enter", timeout=20_000)


@step("I select Q from Q")
def _(page, option, name):
    fields = page.locator("select").filter(visible=True)
    field = _best(_field(page, name), page.get_by_label(name).and_(fields))
    return field, lambda: field.select_option(label=option)


@step("I (un)?check Q")
def _(page, un, name):
    return (field := _field(page, name)), lambda: field.set_checked(not un)


@step("I check the checkbox in the Q row")
def _(page, row):
    return (box := _row(page, row).get_by_role("checkbox")), box.check


@step("I should (not )?see Q(?: in the Q row)?")
def _(page, negated, words, row):
    scope = _row(page, row) if row else page.locator("body")
    return scope, lambda: _says(scope.inner_text(), words) != bool(negated)


@step("I should see the Q (link|button|heading)")
def _(page, name, role):
    return _control(page, name, role), lambda: True


@step("I should not see the Q (link|button)")
def _(page, name, role):
    return None, lambda: page.get_by_role(role, name=_whole(name)).count() == 0


@step("the Q field should (?:have the value Q|be empty)")
def _(page, name, value):
    return (field := _field(page, name)), lambda: field.input_value() == (value or "")


@step("Q should be selected in Q")
def _(page, option, name):
    return (field := _field(page, name)), lambda: field.locator("option:checked").all_text_contents() == [option]


@step("the Q checkbox should be (un)?checked")
def _(page, name, un):
    return (field := _field(page, name)), lambda: field.is_checked() != bool(un)


@step("the Q button should be disabled")
def _(page, name):
    return (button := _control(page, name, "button")), button.is_disabled


@step(r"the table(?: containing Q)? should have (\d+) rows?")
def _(page, text, count):
    table = page.get_by_role("table").filter(has_text=text or "").first
    return table, lambda: table.locator("tbody > tr").filter(visible=True).count() == int(count)


@step("the Q column of the Q row should (be|contain) Q")
def _(page, column, row, how, value):
    headers = _row(page, row).locator("xpath=ancestor::table[1]/thead/tr/*").all_inner_texts()
    index = next((at for at, header in enumerate(headers) if _says(header, column)), 999)
    cell = _row(page, row).locator("> *").nth(index).filter(visible=True)
    return (
        cell,
        lambda: bool(_whole(value).match(cell.inner_text())) if how == "be" else _says(cell.inner_text(), value),
    )


@step("the page title should contain Q")
def _(page, words):
    return None, lambda: _says(page.title(), words)


@step("(?:the URL should contain|I should be on) Q")
def _(page, part):
    return None, lambda: part in page.url
