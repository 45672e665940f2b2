"""The one parser of Playwright selectors: what they say of an element's role, name, scope, position and attributes."""

import re
from typing import NamedTuple

from saffron_schema.target import Target, by_selector, with_fallbacks

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_PART = re.compile(rf"((?:{_STRING}|(?!>>).)++)(?:>>)?")
_COMPOUND = re.compile(rf"(?:\[(?:{_STRING}|[^\]])*+\]|\((?:{_STRING}|[^)])*+\)|[^\s>+~,])++")
_ROLE = re.compile(rf"(?:internal:)?role=(\w+)((?:\[(?!name=)[^\]]*\])*)(?:\[name=({_STRING})\s*[is]?\])?(.*)")
_TEXT = re.compile(rf"(?:(?:internal:)?(text|label)=(?:({_STRING})[is]?|([^/\"'].*))|({_STRING}))")
_PIECE = re.compile(
    rf"""(?P<tag>^[a-z][\w-]*) | \#(?P<id>[\w-]+) | \.[\w-]+ | :visible
       | \[(?P<key>[\w-]+)=(?P<value>{_STRING}|[\w-]+)\] | :(?:has-text|text|text-is)\((?P<text>{_STRING})\)""",
    re.VERBOSE,
)
_WORDY = re.compile(
    r"role=\w+(?:\[[^\]]*\])*?\[name|(?:text|label|placeholder|alt|title)[*^$~]?=|text(?:-is|-matches)?\("
    r"|normalize-space\(|contains\(\."
)
_POSITIONAL = re.compile(r"^xpath=(\.\./)?\*\[\d+\]|following-sibling::|following::|preceding::|:nth-|nth=")
_KNOWN = re.compile(r"tag|id|text|name|type|aria-label|placeholder|data-(test|qa|cy).*")


class Parsed(NamedTuple):
    """What a selector says of the element itself. Words in an earlier part of it belong to the scope."""

    fields: dict[str, str]
    """Those of the target that says the same: kind, role, name and text."""
    attributes: dict[str, str]
    """With `tag` among them."""
    scopes: list[str]
    nth: int | None
    is_whole: bool
    """Nothing was passed over. What is passed over may be what told the element from others."""


def parse(selector: str) -> Parsed:
    parts = [part.strip() for part in _PART.findall(selector) if part.strip() not in ("", "visible=true")]
    position = re.fullmatch(r"nth=(-?\d+)", parts[-1]) if len(parts) > 1 else None
    *scopes, last = (parts[:-1] if position else parts) or [""]
    nth = int(position[1]) if position else None
    if found := _ROLE.fullmatch(last):
        named = {"name": _unquoted(found[3])} if found[3] else {}
        is_whole = bool(named) and not found[2] and not found[4]
        return Parsed({"kind": "role", "role": found[1], **named}, {}, scopes, nth, is_whole)
    if found := _TEXT.fullmatch(last):
        words = _unquoted(found[2] or found[3] or found[4])
        fields = {"kind": "label", "name": words} if found[1] == "label" else {"kind": "literalText", "text": words}
        return Parsed(fields, {}, scopes, nth, True)
    compound = next(reversed([*_COMPOUND.finditer(last)]), None)
    if compound is None or re.match(r"(?!css=)[\w:]+=|[(/]", last):
        return Parsed({}, {}, scopes, nth, False)
    pieces = dict(_pieces(compound[0]))
    around = last[: compound.start()]
    is_inside = not re.search(r"[+~,]|^\w+=", re.sub(_STRING, "", around))
    is_whole = is_inside and not _PIECE.sub("", compound[0]) and all(map(_KNOWN.fullmatch, pieces)) and bool(pieces)
    if text := pieces.get("text") or pieces.get("aria-label"):
        fields = {"kind": "literalText", "text": text}
    else:
        fields = {"kind": "placeholder", "name": pieces["placeholder"]} if pieces.get("placeholder") else {}
    return Parsed(fields, pieces, [*scopes, *filter(None, [around.strip(" >")])], nth, is_whole)


def spelled_out(target: Target) -> tuple[Target, dict[str, str]] | None:
    """The target with what its selector says as fields, and the attributes that it and its fallbacks name.

    None when that selector is not understood in full.
    """
    parsed = [parse(one.selector) for one in with_fallbacks(target) if one.selector]
    attributes = {key: value for one in reversed(parsed) if one.is_whole for key, value in one.attributes.items()}
    if target.kind != "selector":
        return target, attributes
    fields, _, scopes, nth, is_whole = parsed[0]
    if not is_whole:
        return None
    within = by_selector(" >> ".join(scopes)).replace(within=target.within) if scopes else target.within
    return target.replace(**fields, within=within, nth=target.nth if nth is None else nth), attributes


def role_and_name(target: Target) -> tuple[str | None, str | None]:
    """What the target says its element is and is called, also when only a selector or a fallback says so."""
    for one in with_fallbacks(target):
        if one.name or one.text or one.name_regex:
            return target.role, one.name or one.text
        fields = parse(one.selector).fields if one.selector else {}
        if (name := fields.get("name") or fields.get("text")) and fields["kind"] != "placeholder":
            return fields.get("role", target.role), name
    return target.role, None


def is_bare_role(target: Target) -> bool:
    return target.kind == "role" and not (target.name or target.name_regex or target.text)


def has_unread_words(target: Target) -> bool:
    """Whether it goes by words which `role_and_name` cannot give, as a pattern does."""
    is_wordy = target.name_regex is not None or _WORDY.search(target.selector or "") is not None
    return is_wordy and role_and_name(target)[1] is None


def leans_on_position(target: Target) -> bool:
    """Whether it is a selector that counts its way to the element."""
    return _POSITIONAL.search(target.selector or "") is not None


def _pieces(compound: str) -> list[tuple[str, str]]:
    return [
        (piece["key"], _unquoted(piece["value"])) if piece["key"] else (group, _unquoted(piece[group]))
        for piece in _PIECE.finditer(re.sub(rf":(?:not|has|is)\((?:{_STRING}|[^)])*\)+", "", compound))
        if (group := piece.lastgroup)
    ]


def _unquoted(text: str) -> str:
    """A backslash that makes a token plain text stays."""
    return re.sub(r"""\\(["'\\])""", r"\1", text[1:-1]) if text[0] in "\"'" else text
