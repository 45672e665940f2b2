"""Values that are made when a test runs, and their spellings for URLs, bodies and selectors."""

import html
import json
import random
import re
import string
from datetime import date, datetime, timedelta
from urllib.parse import quote, urlsplit, urlunsplit
from zoneinfo import ZoneInfo

import settings

MADE_UP: dict[tuple[str, str], str] = {}
_FIELDS = r"\[[^\]]*\]|YYYY|YY|MMMM|MMM|MM|M|DD|Do|D|dddd|ddd|."
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_ENGLISH = {"MMMM": _MONTHS, "MMM": [name[:3] for name in _MONTHS], "dddd": _DAYS, "ddd": [name[:3] for name in _DAYS]}
ENCODINGS = {
    "path": lambda text: quote(text, safe="/@:,"),
    "query": lambda text: quote(text, safe=""),
    "json": lambda text: as_json(text)[1:-1],
    "xml": html.escape,
    "pointer": lambda text: text.replace("~", "~0").replace("/", "~1"),
    "css string": lambda text: re.sub(r"""["'\\]""", r"\\\g<0>", text),
    "css name": lambda text: re.sub(r"[^\w-]", r"\\\g<0>", text),
    "xpath": str,
}
_ahead = timedelta()


def forget_values() -> None:
    global _ahead
    MADE_UP.clear()
    _ahead = timedelta()


def unique(name: str) -> str:
    """Ten letters and digits: the same within a test, and new in the next."""
    rest = "".join(random.SystemRandom().choices(string.ascii_lowercase + string.digits, k=8))
    return MADE_UP.setdefault((name, "text"), f"{random.choice(string.ascii_lowercase)}{random.randrange(10)}{rest}")


def unique_digits(name: str) -> str:
    return MADE_UP.setdefault((name, "digits"), str(random.SystemRandom().randrange(10**8, 10**9)))


def now() -> datetime:
    """On the clock that the test has set, if it has."""
    return (datetime.now() + _ahead).astimezone(ZoneInfo(settings.TIMEZONE) if settings.TIMEZONE else None)


def move_now(milliseconds: float) -> None:
    global _ahead
    _ahead += timedelta(milliseconds=milliseconds)


def day(offset: int, *, until: int | None = None, separator=" - ", format="YYYY-MM-DD", names=_ENGLISH) -> str:  # noqa: A002
    """The date so many days from today. A range names what its ends share only once: `May 3 - 5, 2027`."""
    first, last = (now().date() + timedelta(days) for days in (offset, offset if until is None else until))
    # A word that is not made of fields is plain text.
    pieces = re.findall(r"\[[^\]]*\]|[A-Za-z]+|.", format, re.DOTALL)
    is_field = re.compile(r"(YYYY|YY|MMMM|MMM|MM|M|DD|Do|D|dddd|ddd|T)+|[^A-Za-z].*", re.DOTALL).fullmatch
    fields = [one for piece in pieces for one in re.findall(_FIELDS, piece if is_field(piece) else f"[{piece}]")]
    starts, ends = ([_field(field, one, names) for field in fields] for one in (first, last))
    if starts == ends:
        return "".join(starts)
    differing = "DdMY" if first.year != last.year else "DdM" if first.month != last.month else "Dd"
    places = [at for at, field in enumerate(fields) if field[0] in differing]
    begin, end = (places[0], places[-1] + 1) if any(one.startswith("MMM") for one in fields) else (0, len(fields))
    mark = [one for one in fields[end : end + 1] if one in ".日일"]
    return "".join([*starts[:end], *mark, separator, *ends[begin:]])


def _field(field: str, when: date, names: dict[str, list[str]]) -> str:
    if field in names:
        return names[field][when.month - 1 if field[0] == "M" else when.weekday()]
    if field == "Do":
        return f"{when.day}{'th' if 10 < when.day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(when.day % 10, 'th')}"
    number = {"Y": when.year % 10 ** len(field), "M": when.month, "D": when.day}.get(field[0])
    return str(number).zfill(len(field)) if number is not None else field[1:-1] if len(field) > 1 else field


def url(path: str, base: str | None = None) -> str:
    """Unlike Playwright's base URL, this one keeps its own path and query."""
    if re.match("(?i)https?://|about:blank$", path):
        return path
    root, own = urlsplit(base or settings.BASE_URL), urlsplit("/" + path.lstrip("/"))
    whole = (root.path or "/") if own.path == "/" else root.path.rstrip("/") + own.path
    return urlunsplit((root.scheme, root.netloc, whole, own.query or root.query, own.fragment))


def encoded(text: str, syntax: str) -> str:
    """So that it stays text in a URL, a body or a selector."""
    assert syntax != "xpath" or not re.search("[\"']", text), f"XPath has no escape for the quote in {text!r}"
    return ENCODINGS[syntax](text)


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def utf8(text: str) -> bytes:
    return text.encode()


def content_type_of(body: str) -> str:
    try:
        json.loads(body)
    except ValueError:
        return "text/plain; charset=utf-8"
    return "application/json"
