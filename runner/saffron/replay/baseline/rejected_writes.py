"""How an app says no to a write."""

import contextlib
import json
from urllib.parse import urlsplit

from saffron.browser.network_log import Exchange
from saffron.browser.request_patterns import is_on, is_on_any
from saffron.browser.side_effects import SideEffects
from saffron.wording.english.error_pages import SIGN_IN_PATH


def refusal_of(exchange: Exchange) -> str | None:
    """The answer in words, if it is no success."""
    if exchange.response is None:
        return None
    if (status := exchange.response.status) >= 400:
        return str(status)
    # A script follows a redirect unawares, and takes the sign-in page for the answer.
    location = exchange.response.headers.get("location", "") if status >= 300 and not exchange.is_page else ""
    with contextlib.suppress(ValueError):
        if SIGN_IN_PATH.search(path := urlsplit(location).path):
            return f"with a redirect to {path}"
        body = json.loads(exchange.arrived_body or "null") if exchange.is_mutation else None
        if isinstance(body, dict) and body.get("errors"):
            return "with GraphQL errors"
    return None


def stands_for_a_write(effects: SideEffects, exchange: Exchange, base: str | None) -> bool:
    """Whether it succeeded at recording, or is a new write that was answered where such a one is missing."""
    writes = effects.expected.writes or []
    if is_on_any(writes, exchange, base):
        return True
    is_new = exchange.is_write and exchange.response and not is_on_any(effects.expected.requests, exchange, base)
    return bool(is_new) and any(not any(is_on(route, each, base) for each in effects.exchanges) for route in writes)
