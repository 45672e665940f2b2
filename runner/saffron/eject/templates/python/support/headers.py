"""Keeps the settings' headers and credentials for the app. Playwright's own options give them to any host."""

import re
from contextlib import suppress
from functools import partial
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import APIRequestContext, Browser, BrowserContext, Error

import settings


def credentials() -> list[dict[str, str]] | None:
    return settings.CREDENTIALS and [{"origin": origin, **settings.CREDENTIALS} for origin in _app_origins()]


def intercept_requests(browser: Browser) -> None:
    """Chromium shows each hop of a redirect here. A route sees the first, and its headers go on to the others."""

    def resume(paused: dict) -> None:
        headers = _with_headers(paused["request"]["url"], {}, paused["request"]["headers"])
        entries = [{"name": name, "value": value} for name, value in headers.items()]
        with suppress(Error):  # the page has called it off
            session.send("Fetch.continueRequest", {"requestId": paused["requestId"], "headers": entries})

    if settings.HEADERS and browser.browser_type.name == "chromium":
        session = browser.new_browser_cdp_session()
        session.on("Fetch.requestPaused", resume)
        session.send("Fetch.enable")


def send_headers(context: BrowserContext) -> None:
    send_api_headers(context.request)
    if settings.HEADERS and context.browser.browser_type.name != "chromium":
        context.route("**/*", lambda route, sent: route.fallback(headers=_with_headers(sent.url, {}, sent.headers)))


def send_api_headers(client: APIRequestContext) -> None:
    """Follows redirects itself, because Playwright would repeat the headers to any host."""
    fetch = client.fetch

    def send(url, *, method="GET", headers=None, max_redirects=20, **options):
        headers = headers or {}
        response = fetch(url, method=method, headers=_with_headers(url, headers, {}), max_redirects=0, **options)
        if not (max_redirects and response.status in (301, 302, 303, 307, 308) and "location" in response.headers):
            return response
        target = urljoin(response.url, response.headers["location"].replace("\\", "/"))
        if _origin(target) != _origin(url):
            headers = {name: value for name, value in headers.items() if name.lower() in ("accept", "content-type")}
        if response.status == 303 or (response.status < 303 and method.upper() == "POST"):
            method, options = "GET", {}
        return send(target, method=method, headers=headers, max_redirects=max_redirects - 1, **options)

    client.fetch = send
    for name in ("get", "head", "post", "put", "patch", "delete"):
        setattr(client, name, partial(send, method=name.upper()))


def _with_headers(url: str, own: dict[str, str], usual: dict[str, str]) -> dict[str, str]:
    extra = settings.HEADERS if _origin(url) in _app_origins() else {}
    return {name.lower(): value for headers in (usual, extra, own) for name, value in headers.items()}


def _app_origins() -> set[str]:
    origins = {_origin(url) for url in (settings.BASE_URL, *settings.APP_URLS) if url}
    return origins | {re.sub("^http(?=://[^:]+$)", "https", origin) for origin in origins}


def _origin(url: str) -> str:
    parts = urlsplit(urljoin(settings.BASE_URL, url))
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"
