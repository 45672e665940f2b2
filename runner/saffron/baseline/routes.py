"""Names a write, as in `POST /graphql AddLine`, and tells it from telemetry, a read sent as POST and a retry."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from saffron.baseline.evidence import MESSAGE, Write
from saffron.baseline.patterns import ANY, Patterns, is_same_path
from saffron.baseline.request_bodies import Field
from saffron.wording.english import request_words

_GRAPHQL = re.compile(r"\s*(?:#.*\n\s*)*(?:(query|mutation|subscription)\b\s*(\w*)[^{]*)?\{\s*(\w+)")
_OPERATION = re.compile(r"[A-Za-z_][A-Za-z_.:/-]{2,60}")
_OPERATION_FIELDS = ("operationName", "action", "method")
_SOCKET_IO_EVENT = re.compile(rb'\d+(?:/[^,]*,\d*)?\["([\w.:/-]+)"')
_TIME_OR_RANDOM = re.compile(r"1\d{9}(\d{3})?|\d*\.\d{6,}|\d{4}-\d\d-\d\dT[\d:.]+Z")
_CACHE_BUSTER = re.compile(r"_+=.*|\w{1,2}=(?=.*\d)[\w.-]{6,}")


def route_of(write: Write, patterns: Patterns) -> str:
    operation = _operation(write)
    route = f"{write.method} {patterns.path(write.url)}"
    return f"{route} {operation}" if operation and patterns.is_fixed(operation) else route


def is_same_route(was: str, now: str) -> bool:
    (method, path, operation), (new_method, new_path, new_operation) = _parts(was), _parts(now)
    return method == new_method and is_same_path(path, new_path) and operation in ("", new_operation)


def creates_another(was: str, now: str) -> bool:
    """`POST /contacts` is no new address for `PUT /contacts/*`: it adds a record, where that one changed a record."""
    (method, path, _), (new_method, new_path, _) = _parts(was), _parts(now)
    collection, has_id, _ = path.rpartition(f"/{ANY}")
    return bool(has_id) and method != "DELETE" and (new_method, new_path.rstrip("/")) == ("POST", collection)


def is_other_operation(write: Write, routes: Iterable[str]) -> bool:
    """Whether `routes` have its address, but only with other operations."""
    operations = {
        operation
        for method, path, operation in map(_parts, routes)
        if method == write.method and is_same_path(path, urlsplit(write.url).path)
    }
    return bool(operations) and operations.isdisjoint({"", _operation(write)})


def is_mutation(write: Write) -> bool:
    return (query := _graphql(write)) is not None and query[1] == "mutation"


def is_command(message: Write) -> bool:
    """Whether a message over a WebSocket names something for the app to do."""
    name = _words(_operation(message))
    return is_mutation(message) or (bool(name) and not request_words.SOCKET_UPKEEP.search(name))


def is_read(write: Write) -> bool:
    if _graphql(write):
        return not is_mutation(write)
    names = (_operation(write).rpartition(".")[2], urlsplit(write.url).path.rstrip("/").rpartition("/")[2])
    return write.method == "POST" and any(request_words.READ.search(_words(name)) for name in names)


def is_telemetry(method: str, url: str) -> bool:
    """By its address alone."""
    parts = _parts_of_post(method, url)
    particular = [part for part in parts if not request_words.GENERIC.search(part)]
    is_measurement = bool(particular) and all(map(request_words.MEASUREMENT.search, particular))
    return is_measurement or any(map(request_words.INCIDENTAL.search, parts))


def is_incidental(method: str, url: str, *, carries_value: bool = False) -> bool:
    """Telemetry, or the upkeep of a session. With a value of the scenario, `POST /api/metrics` may well add one."""
    parts = _parts_of_post(method, url)
    if carries_value:
        return any(map(request_words.INCIDENTAL.search, parts))
    return is_telemetry(method, url) or any(map(request_words.MAYBE_INCIDENTAL.search, parts[-1:]))


def is_same_call(one: Write, other: Write) -> bool:
    return _address(one) == _address(other) and _operation(one) == _operation(other)


def is_retry(later: Write, earlier: Write) -> bool:
    """Whether `later` asks for all that `earlier` did. An autosave's text may have grown, and a PUT replaces it all."""
    if _address(later) != _address(earlier):
        return False
    return earlier.method == "PUT" or all(
        any(name == each.name and _has_grown(value, each.value) for each in later.body.fields)
        for name, value in set(lasting_fields(earlier)).difference(later.body.fields)
    )


def lasting_fields(write: Write) -> list[Field]:
    """Without those that are new in each try: a cache buster, a time, a token or the id of an RPC call."""
    is_rpc = bool(write.body.get("jsonrpc"))

    def is_renewed(name: str, value: str) -> bool:
        if name == "id":
            return is_rpc
        is_cache_buster = _TIME_OR_RANDOM.fullmatch(value or name) or _CACHE_BUSTER.fullmatch(f"{name}={value}")
        return bool(is_cache_buster or request_words.RENEWED_FIELD.search(_words(name)))

    return [each for each in write.body.fields if not is_renewed(*each)]


def _address(write: Write) -> object:
    return write.method, urlsplit(write.url).path, lasting_fields(Write(write.method, write.url))


def _has_grown(was: str, now: str) -> bool:
    return now.startswith(was) and not was[-1:].isdigit()


def _parts_of_post(method: str, url: str) -> list[str]:
    return [_words(part) for part in urlsplit(url).path.split("/") if part] if method == "POST" else []


def _operation(write: Write) -> str:
    """What tells apart the calls that share one address, in GraphQL, in RPC and over a WebSocket."""
    if query := _graphql(write):
        return query[2] or query[3]
    names = [*map(write.body.get, _OPERATION_FIELDS)]
    if write.method == MESSAGE:
        event = _SOCKET_IO_EVENT.match(write.content or b"")
        names = [event[1].decode()] if event else [*names, write.body.get("event"), write.body.get("type")]
    return next(filter(_OPERATION.fullmatch, names), "")


def _graphql(write: Write) -> re.Match[str] | None:
    """A batch is known by its first mutation."""
    queries = [found for name, value in write.body.fields if name == "query" and (found := _GRAPHQL.match(value))]
    return min(queries, key=lambda query: query[1] != "mutation", default=None)


def _parts(route: str) -> tuple[str, str, str]:
    method, _, rest = route.partition(" ")
    path, _, operation = rest.partition(" ")
    return method, path, operation


def _words(name: str) -> str:
    return " ".join(re.findall("[A-Z]?[a-z]+|[A-Z]+", name)).lower()
