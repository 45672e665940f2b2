"""URLs relative to `baseURL`, which is a prefix with its own path and query."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import unquote, unquote_plus, urlsplit, urlunsplit

from saffron.failure import Broken

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def absolute(url: str, base: str | None) -> str:
    url = url.strip()
    if url == "about:blank" or url.lower().startswith(("http://", "https://")):
        return url
    if _SCHEME.match(url):
        raise Broken(f'"{url}" is not an http or https address', "Write a path such as /login, or a whole http(s) URL.")
    if base is None:
        raise Broken(
            f'"{url}" is relative, and no baseURL is set', "Set baseURL in saffron.config.json, or pass --base-url."
        )
    root, own = urlsplit(base), urlsplit("/" + url.lstrip("/"))
    path = (root.path or "/") if own.path == "/" else root.path.rstrip("/") + own.path
    return urlunsplit((root.scheme, root.netloc, path, own.query or root.query, own.fragment))


def relative(url: str, base: str | None) -> str:
    """The form in which `url` is stored. One that is not under `base` stays as it is."""
    if base is None or origin(url) != origin(base):
        return url
    root, own = urlsplit(base), urlsplit(url)
    prefix = root.path.rstrip("/")
    if own.path != prefix and not own.path.startswith(prefix + "/"):
        return url
    query = "" if own.query == root.query else own.query
    return urlunsplit(("", "", own.path[len(prefix) :] or "/", query, own.fragment))


def origin(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    host = parts.netloc.rpartition("@")[2].lower()
    return f"{parts.scheme}://{host.removesuffix(_DEFAULT_PORTS.get(parts.scheme, ''))}"


def with_https(origins: Iterable[str]) -> list[str]:
    """A server may send a plain request on to its own secure address."""
    return sorted({each for origin in origins for each in (origin, re.sub(r"^http(?=://[^:]+$)", "https", origin))})


def site(url: str) -> str:
    """The registrable domain: `shop.co.uk` for `api.shop.co.uk`, and `team.github.io` for itself."""
    host = origin(url).partition("://")[2]
    host = host.partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if host in ("127.0.0.1", "[::1"):
        return "localhost"
    if "." not in host or host.rpartition(".")[2].isdigit():
        return host
    return _public_suffixes().privatesuffix(host) or host


@cache
def _public_suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # a run on localhost never reads the list

    return PublicSuffixList()


def spellings(url: str, base: str | None) -> list[str]:
    """The ways in which a check may write `url`: whole or relative, percent-encoded or not."""
    forms = [url, relative(url, base)]
    return list(dict.fromkeys([*forms, *map(unquote, forms), *map(unquote_plus, forms)]))


def page_of(url: str) -> str:
    """An address without its query or a plain anchor. An app that routes by `#/` has its pages there."""
    parts = urlsplit(url)
    route = parts.fragment.partition("?")[0] if parts.fragment.startswith(("/", "!")) else ""
    return f"{origin(url)}{parts.path.rstrip('/')}{route and '/#'}{route}"
