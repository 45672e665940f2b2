"""Playwright itself judges the escaping: each selector must find its one element."""

import html
import random

from saffron.values.escaping import Place
from saffron.values.operands import resolve_operand
from tests.values.steps import AWKWARD, holding

SELECTORS = [
    'role=button[name="{captured:x}"]',
    "p >> role=button[name='{captured:x}']",
    "role=button[name=/^{captured:x}$/] >> visible=true",
    'text="{captured:x}"',
    "text={captured:x} >> visible=true",
    "text=/^{captured:x}$/",
    'button:text-is("{captured:x}")',
    'button:text-matches("^{captured:x}$")',
    "[title={captured:x}]",
    "#row-{captured:x} button",
    "//button[@title='{captured:x}']",
]


async def test_any_text_is_itself_in_a_selector(pages):
    chance = random.Random(3)
    names = [AWKWARD, 'a"] >> text=b', "/x/i", '"quoted"', "ends\\", "é ☃ 1"]
    names += ["".join(chance.choices("\\\"'`/.*+?()[]{}|^$=#>", k=6)) + "z" for _ in range(3)]
    rows = (f'<p id="row-{safe}"><button title="{safe}">{safe}</button></p>' for safe in map(html.escape, names))
    page = (await pages.recorder("".join(rows), "When I look")).execution.page
    for name in names:
        for template in SELECTORS:
            selector = resolve_operand(holding(name), template, Place.SELECTOR, 0)
            assert await page.locator(selector).all_text_contents() == [name], selector
