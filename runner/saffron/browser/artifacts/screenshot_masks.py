"""What a screenshot must not show."""

from playwright.async_api import Locator, Page

from saffron.locators.resolver import showing
from saffron.values.secrets import SHORTEST, Masker

_TELLING_START = 8


def secrets_on(page: Page, masker: Masker) -> list[Locator]:
    """A secret is known by its start, since a field may have cut it short, and the page may repeat what was left."""
    starts = {secret.strip()[:_TELLING_START] for secret in masker.secrets.values()}
    return [
        covered
        for frame in page.frames
        for start in starts
        for covered in (showing(frame, start), frame.locator("input, textarea").and_(showing(frame, start[:SHORTEST])))
    ]
