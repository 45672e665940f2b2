"""Names a write, as in `POST /graphql AddLine`, and tells a real one from telemetry and from a read sent as POST."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from saffron.baseline.evidence import Write
from saffron.baseline.patterns import Patterns, is_same_path
from saffron.wording.english import request_words

_GRAPHQL = re.compile(r"\s*(?:#.*\n\s*)*(?:(query|mutation|subscription)\b\s*(\w*)[^{]*)?\{\s*(\w+)")
_OPERATION = re.compile(r"[A-Za-z_][A-Za-z_.:/-]{2,60}")
_OPERATION_FIELDS = ("operationName", "action", "method")


def route_of(write: Write, patterns: Patterns) -> str:
    operation = _operation(write)
    route = f"{write.method} {patterns.path(write.url)}"
    return f"{route} {operation}" if operation and patterns.is_fixed(operation) else route


def is_same_route(was: str, now: str) -> bool:
    (method, path, operation), (new_method, new_path, new_operation) = _parts(was), _parts(now)
    return method == new_method and is_same_path(path, new_path) and operation in ("", new_operation)


def is_other_operation(write: Write, routes: Iterable[str]) -> bool:
    """Whether `routes` have its address, but only with other operations."""
    operations = {
        operation
        for method, path, operation in map(_parts, routes)
        if method == write.method and is_same_path(path, urlsplit(write.url).path)
    }
    return bool(operations) and operations.isdisjoint({"", _operation(write)})


def is_mutation(write: Write) -> bool:
    return (query := _GRAPHQL.match(write.body.get("query"))) is not None and query[1] == "mutation"


def is_read(write: Write) -> bool:
    if _GRAPHQL.match(write.body.get("query")):
        return not is_mutation(write)
    names = (_operation(write).rpartition(".")[2], urlsplit(write.url).path.rstrip("/").rpartition("/")[2])
    return write.method == "POST" and any(request_words.READ.search(_words(name)) for name in names)


def is_incidental(method: str, url: str, *, carries_value: bool = False) -> bool:
    """Telemetry, or the upkeep of a session. It comes and goes, and no step is about it."""
    parts = [_words(part) for part in urlsplit(url).path.split("/") if part]
    if method != "POST" or not parts:
        return False
    if any(map(request_words.INCIDENTAL.search, parts)):
        return True
    particular = [part for part in parts if not request_words.GENERIC.search(part)]
    if particular and all(map(request_words.MEASUREMENT.search, particular)):
        return True
    return not carries_value and request_words.MAYBE_INCIDENTAL.search(parts[-1]) is not None


def _operation(write: Write) -> str:
    """What tells apart the calls that share one address, in GraphQL and in RPC."""
    if query := _GRAPHQL.match(write.body.get("query")):
        return query[2] or query[3]
    return next((name for name in map(write.body.get, _OPERATION_FIELDS) if _OPERATION.fullmatch(name)), "")


def _parts(route: str) -> tuple[str, str, str]:
    method, _, rest = route.partition(" ")
    path, _, operation = rest.partition(" ")
    return method, path, operation


def _words(name: str) -> str:
    return " ".join(re.findall("[A-Z]?[a-z]+|[A-Z]+", name)).lower()
