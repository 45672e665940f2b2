"""How a page looks, and how accessible it is."""

import base64
import os
import sys
from collections.abc import Sequence

from playwright.sync_api import Locator, Page, expect

import settings
from support.environment import SECRETS, script, suite_file
from support.locators import showing
from support.patterns import containing
from support.values import MADE_UP
from support.waiting import eventually

_LOAD_IMAGES = (
    """() => Promise.allSettled([...document.images].map((image) => ((image.loading = "eager"), image.decode())))"""
)


def expect_picture(page: Page, name: str, *, of: Locator | None = None, ignoring: Sequence[Locator] = ()) -> None:
    """It looks as in pictures/. UPDATE_PICTURES=1 takes that picture anew."""
    browser, size = page.context.browser, page.viewport_size
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    stored = suite_file(f"pictures/{name}-{browser.browser_type.name}-{system}-{size['width']}x{size['height']}.png")
    mask = [*ignoring, *(showing(page, containing(text)) for text in (*SECRETS, *MADE_UP.values()))]
    options = {"animations": "disabled", "scale": "css", "mask": mask, "mask_color": "rgb(255, 0, 254)"}

    def shoot() -> bytes:
        page.evaluate(_LOAD_IMAGES)
        return of.screenshot(**options) if of else page.screenshot(full_page=True, **options)

    def attempt() -> None:
        before, after = stored.read_bytes(), shoot()
        if before == after:
            return
        with browser.new_page() as blank:
            pictures = [base64.b64encode(png).decode() for png in (before, after)]
            count = blank.evaluate(script("compare"), [*pictures, settings.PICTURES["threshold"]])
        if not 0 <= count <= settings.PICTURES["pixels"]:
            actual = suite_file(f"test-results/{stored.name}")
            actual.parent.mkdir(exist_ok=True)
            actual.write_bytes(after)
            raise AssertionError(f"{actual} differs from {stored} in {'size' if count < 0 else f'{count} pixels'}")

    if os.environ.get("UPDATE_PICTURES"):
        stored.write_bytes(shoot())
    assert stored.exists(), f"there is no picture {stored}. Take it with UPDATE_PICTURES=1, and look at it"
    eventually(page, attempt)


def expect_accessible(page: Page, *, of: Locator | None = None, ignoring=(), impact="minor", skip_rules=()) -> None:
    """axe-core finds no violation of that impact or more."""
    if of:
        expect(of.first).to_be_visible()

    def attempt() -> None:
        for frame in page.frames:
            if frame.url and not frame.evaluate("'axe' in window"):
                frame.evaluate(suite_file("support/axe.min.js").read_text(encoding="utf-8") + "\n;0")
        include = of.element_handles() if of else []
        exclude = [element for part in ignoring for element in part.element_handles()]
        asked = {"include": include, "exclude": exclude, "impact": impact, "skipRules": list(skip_rules)}
        violations = (include[0].owner_frame() if include else page).evaluate(script("audit"), asked)
        assert not violations, "\n".join(violations)

    eventually(page, attempt)
