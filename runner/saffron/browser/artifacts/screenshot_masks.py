"""What a screenshot must not show."""

from playwright.async_api import Locator, Page

from saffron.locators.resolver import showing
from saffron.values.credentials import is_plain
from saffron.values.secrets import SHORTEST, Masker

_TELLING_START = 8
_TELLING_TOKEN_START = 20


def secrets_on(page: Page, masker: Masker) -> list[Locator]:
    """A secret is known by its start, since a field may have cut it short, and the page may repeat what was left."""
    typed = {secret.strip()[:_TELLING_START] for secret in masker.secrets.values()}
    others = {secret[:_TELLING_TOKEN_START] for secret in masker.labels if not is_plain(secret)}
    starts = typed | {start for start in others if start[:_TELLING_START] not in typed}
    texts = [showing(frame, start) for frame in page.frames for start in starts]
    fields = [
        frame.locator("input, textarea").and_(showing(frame, start[:SHORTEST]))
        for frame in page.frames
        for start in typed
    ]
    return [*texts, *fields]
