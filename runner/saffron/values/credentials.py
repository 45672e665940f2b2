"""Tells a credential from an ordinary value, by its name and its shape: `sid=9f3a…` is one, and `lang=en` is not."""

import json
import re
from collections.abc import Iterator
from enum import IntEnum
from urllib.parse import unquote

_SECRET_NAME = re.compile(
    r"pass(?:wor[dt]|wd|phrase|code)|secret|token|api.?key|(?<![a-z])(?:pass|pwd?|pin|otp|cv[cv])(?![a-z])",
    re.IGNORECASE,
)
# The last word decides, so that `access_token` is a credential and `token_type` is not.
_CREDENTIAL_NAME = re.compile(
    r"(?:pass(?:word|wd|phrase)|secret|token|jwt|bearer|sess(?:ion)?|authorization|credential|signature|[cx]srf"
    r"|(?:api|access|private|subscription).?key|(?<![a-z])(?:sid|auth|sig))s?(?:.?(?:id|key|value))?$",
    re.IGNORECASE,
)
_AMBIGUOUS_NAME = re.compile(r"(?:key|code|ticket)$", re.IGNORECASE)
_ID_NAME = re.compile(r"(?:(?<![a-z])id|Id|ID)s?$")
_PLAIN = re.compile(r"[^\W\d_]{,11}|\d{,7}")
_TOKEN_LIKE = re.compile(r"(?!\d{4}-\d\d-\d\d|\w+://|/)(?=.*[A-Za-z])[\w.~+/=:|!$*-]{12,}", re.ASCII)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_JWT = re.compile(r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*")
_ADDRESS_PASSWORD = re.compile(r"://([^\s/:]*):([^\s/]+)@")
_AUTH_SCHEME = re.compile(r"\b(?:Bearer|Basic|Token) ([\w.~+/=-]+)", re.IGNORECASE)
_PARAMETER = re.compile(r"(?<![\w.-])([\w.-]+)=([^&;#\s\"]+)")
_LONG_RUN = re.compile(r"[\w-]{20,}", re.ASCII)
_LONGEST = 8192
_DEEPEST = 20


class Suspicion(IntEnum):
    """How likely it is that a value from some place is a credential."""

    TRAFFIC = 1
    """A request or a response, which is full of ids: only what is named like a credential is one."""
    STORAGE = 2
    """A cookie or the browser's storage: so is whatever looks random."""
    SIGN_IN = 3
    """What a sign-in left, or an HttpOnly cookie: so is any long code."""


def is_secret_name(name: str) -> bool:
    """Whether a field, a column or a variable is named like a password."""
    return _SECRET_NAME.search(name) is not None


def is_plain(value: str) -> bool:
    """A word or a small number, which other text can hold by chance."""
    return _PLAIN.fullmatch(value) is not None


def telling_part(user: str, password: str, suspicion: Suspicion = Suspicion.SIGN_IN) -> str:
    """What to hide of a login. In `app:app` or `user:password`, the password by itself is an everyday word."""
    is_everyday = suspicion < Suspicion.SIGN_IN or len(password) < 4 or password == user or is_secret_name(password)
    return f"{user}:{password}" if is_plain(password) and is_everyday else password


def credentials_in(
    value: object, name: str = "", suspicion: Suspicion = Suspicion.TRAFFIC, depth: int = 0
) -> Iterator[str]:
    """Those in a JSON value, or in a text such as a URL, a header or a cookie. `name` is the value's own."""
    if depth > _DEEPEST:
        return
    if isinstance(value, dict):
        # Headers, cookies and stored records come as pairs of a name and a value.
        pair_name = next((value[key] for key in ("name", "key", "k") if isinstance(value.get(key), str)), name)
        for key, item in value.items():
            yield from credentials_in(item, pair_name if key in ("value", "v") else key, suspicion, depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from credentials_in(item, name, suspicion, depth + 1)
    elif isinstance(value, str) and (document := _as_json(value)) is not None:
        yield from credentials_in(document, name, suspicion, depth + 1)
    elif isinstance(value, str) and len(value) <= _LONGEST:
        yield from _in_text(value.strip(), name, suspicion)


def _as_json(text: str) -> object:
    try:
        return json.loads(unquote(text) if text[:1] == "%" else text) if text.lstrip()[:1] in tuple('{["%') else None
    except (ValueError, RecursionError):
        return None


def _in_text(text: str, name: str, suspicion: Suspicion) -> Iterator[str]:
    is_whole = _is_credential(unquote(text), name, suspicion)
    if is_whole:
        yield from (unquote(text), text)
    if is_whole or suspicion is Suspicion.SIGN_IN:
        yield from filter(_looks_random, _LONG_RUN.findall(unquote(text)))  # a signed cookie's id, a webhook's key
    yield from _JWT.findall(text)
    for user, password in _ADDRESS_PASSWORD.findall(text):
        yield telling_part(unquote(user), unquote(password), suspicion)
    yield from (token for token in _AUTH_SCHEME.findall(text) if _looks_random(token) or _is_credential(token, name))
    for key, item in _PARAMETER.findall(text):
        if _is_credential(unquote(item), key, suspicion) or (suspicion is Suspicion.SIGN_IN and is_secret_name(key)):
            yield from (unquote(item), item)


def _is_credential(value: str, name: str, suspicion: Suspicion = Suspicion.TRAFFIC) -> bool:
    if _CREDENTIAL_NAME.search(name):
        is_word = is_plain(value) and len(value) < 10  # as in `session=active`
        return len(value) >= 6 and not is_word and not re.search(r"\s|^/|://", value)
    if suspicion is Suspicion.SIGN_IN and _TOKEN_LIKE.fullmatch(value):
        return len(value) >= 20 or any(map(str.isdigit, value)) or _looks_random(value)
    is_stored = suspicion >= Suspicion.STORAGE and not _ID_NAME.search(name)
    return (is_stored or bool(_AMBIGUOUS_NAME.search(name))) and _looks_random(value)


def _looks_random(value: str) -> bool:
    """Unlike a slug, an order number or a version, it has a long part that is neither a word nor a number."""
    if not _TOKEN_LIKE.fullmatch(value) or _UUID.fullmatch(value):
        return False
    return any(len(part) >= 6 and not is_plain(part) and not part.isdigit() for part in re.split(r"[\W_]", value))
