"""Putting values into a Playwright selector, where each engine has its own way to quote."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from saffron.values.spellings import escape_regex

Slot = Literal["string", "pattern", "text", "attribute", "identifier", "syntax"]
"""What a value is part of. In `syntax` it is itself a piece of selector, and is left as it is."""

_HOLE = "\0"
_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_BARE_TEXT = re.compile(r"""\s*\*?text\s*=\s*(?!["'/\s])(?P<text>.*?)\s*(?=>>|\Z)""", re.DOTALL)
_PART = re.compile(rf"(?:{_QUOTED}|\\.|(?!>>).)*", re.DOTALL)
_ENGINE = re.compile(r"\s*\*?([\w:-]+)\s*=")
_LEXEME = re.compile(
    rf"""(?P<matches>(?<=text-matches\()(?:{_QUOTED}))
      | (?P<string>{_QUOTED})
      | (?P<pattern>(?<==)\s*/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\])+/)
      | (?P<attribute>(?<==)[^\s"'\[\]=]+(?=(?:\s+[is])?\s*\]))
      | (?P<identifier>[\#.](?:\\.|[\w\0-])+)
      | .""",
    re.VERBOSE | re.DOTALL,
)
_XPATH_LEXEME = re.compile(r"""(?P<string>"[^"]*"|'[^']*')|.""", re.DOTALL)


class _Lexeme(NamedTuple):
    text: str
    kind: str
    engine: str


def fill_selector(literals: Sequence[str], values: Sequence[str]) -> str:
    """`literals` with one of `values` between each two."""
    waiting = iter(values)
    return "".join(_fill(lexeme, waiting) if _HOLE in lexeme.text else lexeme.text for lexeme in _lexemes(literals))


def slot_between(before: str, after: str) -> Slot:
    kind = next(lexeme.kind for lexeme in _lexemes([before, after]) if _HOLE in lexeme.text)
    return cast(Slot, "pattern" if kind == "matches" else kind)


def _lexemes(literals: Sequence[str]) -> Iterator[_Lexeme]:
    selector = _HOLE.join(literal.replace(_HOLE, "\ufffd") for literal in literals)
    position = 0
    while position < len(selector):
        if bare := _BARE_TEXT.match(selector, position):
            yield _Lexeme(selector[position : bare.start("text")], "syntax", "text")
            yield _Lexeme(bare["text"], "text", "text")
            yield _Lexeme(selector[bare.end("text") : bare.end()], "syntax", "text")
            end = bare.end()
        else:
            part = _PART.match(selector, position)
            assert part is not None  # it matches the empty string
            engine, end = _engine(part[0]), part.end()
            for match in (_XPATH_LEXEME if engine == "xpath" else _LEXEME).finditer(part[0]):
                yield _Lexeme(match[0], match.lastgroup or "syntax", engine)
        yield _Lexeme(selector[end : end + 2], "syntax", "")
        position = end + 2


def _engine(part: str) -> str:
    if named := _ENGINE.match(part):
        return named[1]
    if re.match(r"\s*(\(*//|\.\.)", part):
        return "xpath"
    return "text" if part.lstrip()[:1] in ("'", '"') else "css"


def _fill(lexeme: _Lexeme, values: Iterator[str]) -> str:
    text, kind, engine = lexeme
    if kind == "text":
        return _bare_text(re.sub(_HOLE, lambda _: next(values), text))
    if engine == "xpath" and kind == "string":
        return _xpath_string(re.sub(_HOLE, lambda _: next(values), text[1:-1]), text[0])
    if kind == "attribute":
        text, kind = f'"{text}"', "string"

    def escape(hole: re.Match[str]) -> str:
        value = next(values)
        if kind in ("string", "matches"):
            return _in_quotes(escape_regex(value) if kind == "matches" else value, text[0], engine)
        if kind == "identifier" and engine == "css":
            return _identifier(value, first=hole.start() == 1)
        return escape_regex(value) if kind == "pattern" else value

    return re.sub(_HOLE, escape, text)


def _in_quotes(value: str, mark: str, engine: str) -> str:
    escaped = value.replace("\\", "\\\\").replace(mark, f"\\{mark}")
    # Only CSS can spell a line break; the other engines compare with whitespace folded.
    return re.sub(r"[\n\r\f\t]", lambda found: f"\\{ord(found[0]):x} " if engine == "css" else " ", escaped)


def _bare_text(text: str) -> str:
    """Unquoted text has no escapes, so text that would be misread becomes the pattern that means the same."""
    if not re.search(r"""^\s*["'`/]|>>|[>\\]$""", text):
        return text
    return "/" + r"\s+".join(map(escape_regex, text.split())) + "/i"


def _xpath_string(text: str, mark: str) -> str:
    if mark not in text:
        return f"{mark}{text}{mark}"
    return "concat('" + "', \"'\", '".join(text.split("'")) + "', '')"


def _identifier(value: str, *, first: bool) -> str:
    escaped = re.sub(r"[^\w\-\x80-\U0010ffff]", lambda found: f"\\{ord(found[0]):x} ", value)
    return re.sub(r"^[0-9]", lambda found: f"\\{ord(found[0]):x} ", escaped) if first else escaped
