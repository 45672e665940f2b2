"""How much of the page's address a URL check looks at."""

from saffron.replay import urls
from saffron_schema.actions import ExpectPage


def address_as_judged(check: ExpectPage, url: str, base: str | None) -> list[str]:
    """The spellings of `url` that `check` is compared with."""
    return urls.spellings(url, base)
