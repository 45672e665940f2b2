"""Requests as a recording names them: `POST /orders/*/lines`, or `GET /events?since` with keys that its query has."""

from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

from saffron.baseline.patterns import is_same_path
from saffron.browser import urls
from saffron.browser.network_log import Exchange


def path_of(url: str, base: str | None) -> str:
    return urlsplit(urls.relative(url, base)).path


def query_keys(url: str) -> set[str]:
    return {key for key, _ in parse_qsl(urlsplit(url).query, keep_blank_values=True)}


def is_on(route: str, exchange: Exchange, base: str | None) -> bool:
    method, _, address = route.partition(" ")
    path, _, keys = address.partition("?")
    url = exchange.request.url
    return (
        method == exchange.request.method
        and is_same_path(path, path_of(url, base))
        and set(keys.split("&")) <= {"", *query_keys(url)}
    )


def is_on_any(routes: Iterable[str] | None, exchange: Exchange, base: str | None) -> bool:
    return any(is_on(route, exchange, base) for route in routes or ())


def is_the_apps(exchange: Exchange, origins: Iterable[str]) -> bool:
    """An app's API often has a port or a subdomain of its own, which no setting names."""
    return urls.site(exchange.request.url) in map(urls.site, origins)
