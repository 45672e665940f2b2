"""Operands as expressions: each token becomes a parameter, a constant, a variable or a call."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import TypeVar, assert_never

from pydantic import JsonValue

from saffron.eject import code as c
from saffron.eject.gaps import NotEjectable, RowsDiffer
from saffron.eject.names import Names, words_of
from saffron.eject.support import SETTINGS
from saffron.values.amounts import terms_of
from saffron.values.dates import ISO, DateSpec, parse_date_token, write_date
from saffron.values.escaping import REGEXES, STRUCTURED, Place, fill
from saffron.values.scope import Values, scalar_text
from saffron.values.tokens import Token, only_token, split

T = TypeVar("T")
_SYNTAXES = {Place.FORM: "query", Place.XML: "xml", Place.POINTER: "pointer"}


@dataclass
class Constants:
    """Those of one file."""

    values: dict[str, c.Code] = field(default_factory=dict)
    _names: Names = field(default_factory=lambda: Names([*SETTINGS, "SIGN_INS"]))
    _known: dict[tuple[str, c.Code], str] = field(default_factory=dict)

    def name(self, hint: str, value: c.Code) -> c.Code:
        if (hint, value) not in self._known:
            words = words_of(hint)
            is_clear = "_" in words and words[0].isalpha()  # one word might be JSON or URL
            self._known[hint, value] = self._names.free((words if is_clear else f"data_{words}").upper())
            self.values[self._known[hint, value]] = value
        return c.Code(self._known[hint, value])


class Operands:
    """For one test. With `parameters`, its rows share the code. Without, it has one row, whose cells are written in."""

    def __init__(self, rows: Sequence[Values], constants: Constants, names: Names, *, parameters: bool) -> None:
        self.rows, self.step = rows, 0
        self.captures: dict[str, str] = {}
        """The variable of each that has been made so far."""
        self.parameters: dict[str, list[c.Code]] = {}
        self._constants, self._names, self._shared = constants, names, parameters

    def text(self, operand: str, place: Place = Place.TEXT) -> c.Code:
        operand = self._unwrapped(operand) if place in STRUCTURED else operand
        parts = split(operand)
        values = [c.Constant(part) if isinstance(part, str) else self._token(part) for part in parts]
        if place not in STRUCTURED | REGEXES or (place in STRUCTURED and len(parts) == 1):
            return c.joined(values)
        is_syntax = [isinstance(part, str) or values[at] == c.Constant(part.text) for at, part in enumerate(parts)]
        if all(isinstance(value, c.Constant) for value in values):
            return _filled(values, is_syntax, place)
        written, pieces = "", []
        for value, syntax in zip(values, is_syntax, strict=True):
            pieces.append(value if syntax else _escaped(value, place, written))
            written += str(value.value) if syntax and isinstance(value, c.Constant) else "x"
        return c.joined(pieces)

    def number(self, operand: str | int) -> c.Code:
        value = self.text(str(operand))
        return c.Constant(int(str(value.value))) if isinstance(value, c.Constant) else c.helper("int", value)

    def status(self, operand: str | int) -> c.Code:
        return c.Constant(int(operand)) if str(operand).isdecimal() else self.text(str(operand))

    def json(self, value: JsonValue, *, typed: bool = True) -> c.Code:
        """With `typed`, a text that is just a `{data:}` token keeps the data's own type."""
        if isinstance(value, dict):
            return c.expr({self.text(key): self.json(item, typed=typed) for key, item in value.items()})
        if isinstance(value, list):
            return c.expr([self.json(item, typed=typed) for item in value])
        if not isinstance(value, str):
            return c.Constant(value)
        token = only_token(value)
        if not (typed and token and token.kind == "data"):
            return self.text(value)
        if self._shared and "<" in token.name:
            return self.for_each_row(token.name, lambda row: row.json(value))
        return self._data(token.name, self.json(self.rows[0].lookup(token, self.step)))

    def body(self, operand: str, place: Place) -> tuple[c.Code, str]:
        """As an object if it spells one, and with the text that it was written as."""
        source = self._unwrapped(operand)
        try:
            document = json.loads(source, parse_int=_exact, parse_float=_exact, parse_constant=_exact)
        except (ValueError, RecursionError):
            document = None
        if place is Place.BODY and document and isinstance(document, dict | list):
            return self.json(document, typed=False), source
        return self.text(operand, place), source

    def amount(self, page: c.Code, expression: str) -> c.Code:
        terms: list[str] = []
        for part in split(expression):
            if isinstance(part, Token):
                terms.append(c.helper("amount" if part.kind == "captured" else "figure", page, self._token(part)))
                continue
            captures = "|".join(re.escape(name) for name in self.captures if name.isidentifier()) or "(?!)"
            for at, piece in enumerate(re.split(rf"\b({captures})\b", part)):
                if at % 2:
                    terms.append(c.helper("amount", page, self.captured(piece)))
                else:
                    terms += map(_term, terms_of(piece, self.rows[0], self.step))
        return c.Code("".join(f" {term} " if term in ("+", "-", "*") else term for term in terms).strip())

    def captured(self, name: str) -> c.Code:
        if name not in self.captures:
            raise NotEjectable(f'no earlier step captured "{name}"')
        return c.Code(self.captures[name])

    def capture(self, name: str, value: c.Code) -> c.Code:
        if name not in self.captures:
            self.captures[name] = self._names.variable(name, "text")
        return c.let(self.captures[name], value)

    def for_each_row(self, hint: str, translate: Callable[["Operands"], c.Code]) -> c.Code:
        """A parameter of the test. One that reads the clock or the environment is a function, to be called in time."""
        if not self._shared:
            return translate(self)
        cells = []
        for values in self.rows:
            row = Operands([values], self._constants, self._names, parameters=False)
            row.step = self.step
            try:
                cells.append(translate(row))
            except NotEjectable:  # a cell uses a capture
                raise RowsDiffer from None
        is_late = c.has_call(*cells)
        cells = [c.Code(f"lambda: {cell}") for cell in cells] if is_late else cells
        own = (name for name, known in self.parameters.items() if known == cells and words_of(hint) in name)
        name = next(own, None) or self._names.variable(hint)
        self.parameters[name] = cells
        return c.helper(name) if is_late else c.Code(name)

    def same_in_all_rows(self, read: Callable[[Values], T]) -> T:
        """What the code itself depends on, so that it cannot be a parameter."""
        first, *others = map(read, self.rows)
        if any(other != first for other in others):
            raise RowsDiffer
        return first

    def _unwrapped(self, operand: str) -> str:
        """A token that is the whole operand supplies the syntax too."""
        while token := only_token(operand):
            sources = {values.source(token, self.step) for values in self.rows}
            if len(sources) > 1 and any(source and split(source) != [source] for source in sources):
                raise RowsDiffer
            if len(sources) > 1 or (source := sources.pop()) is None:
                break
            operand = source
        return operand

    def _token(self, token: Token) -> c.Code:
        values = self.rows[0]
        is_column = token.text[0] == "<" and any(token.text[1:-1] in row.row for row in self.rows)
        if self._shared and (is_column or (token.text[0] == "{" and "<" in token.name)):
            return self.for_each_row(token.name or token.kind, lambda row: row._token(token))
        if token.text[0] == "<":
            source = values.source(token, self.step)
            return c.Constant(token.text) if source is None else self.text(source)
        name = values.resolve(token.name, self.step)
        match token.kind:
            case "data":
                found = values.lookup(token, self.step)
                if isinstance(found, dict | list) and c.names_in(self.json(found)):
                    return c.helper("as_json", self.json(found))
                return self._data(name, self.text(found) if isinstance(found, str) else c.Constant(scalar_text(found)))
            case "env":
                return c.helper("env", name)
            case "unique":
                return c.helper("unique_digits" if ":" in name else "unique", name.partition(":")[0])
            case "captured":
                return self.captured(name)
            case "date":
                return self._date(parse_date_token(name))
            case "backslash" | "column" | "table" | "docstring":
                return c.Constant("\\")
            case _:
                assert_never(token.kind)

    def _data(self, reference: str, value: c.Code) -> c.Code:
        return value if c.names_in(value) else self._constants.name(reference, value)

    def _date(self, spec: DateSpec) -> c.Code:
        locale = spec.locale or self.rows[0].locale
        names = _date_names(spec.format, locale)
        is_english = names == _date_names(spec.format, "en-US")
        options: dict[str, object] = {
            "until": spec.last,
            "separator": None if spec.separator == " - " else spec.separator,
            "format": None if spec.format == ISO else spec.format,
            "names": None if is_english else self._constants.name(f"date names {locale}", c.expr(names)),
        }
        return c.helper("day", spec.first, **options)


def _date_names(pattern: str, locale: str) -> JsonValue:
    """The months, and the days from Monday, as far as this format names them."""
    fields = re.findall("M{3,4}|d{3,4}|D", re.sub(r"\[[^\]]*\]", "", pattern))
    beside = "D|" * ("D" in fields)  # many languages inflect a month after a day
    days = {"M": [date(2024, month, 1) for month in range(1, 13)], "d": [date(2024, 1, day) for day in range(1, 8)]}
    return {
        one: [write_date(DateSpec(format=beside + one), day, locale).rpartition("|")[2] for day in days[one[0]]]
        for one in fields
        if one != "D"
    }


def _exact(written: str) -> int | float:
    """Only a number that both languages write back as it is."""
    number: int | float = json.loads(written)
    if not abs(number) < 2**53 or json.dumps(number) != written or written.endswith(".0"):
        raise ValueError(written)
    return number


def _term(term: Decimal | str) -> str:
    return term if isinstance(term, str) else c.Constant(int(term) if term == int(term) else float(term))


def _filled(values: list[c.Code], is_syntax: list[bool], place: Place) -> c.Code:
    literals, filling = [""], []
    for value, syntax in zip(values, is_syntax, strict=True):
        assert isinstance(value, c.Constant)
        if syntax:
            literals[-1] += str(value.value)
        else:
            filling.append(str(value.value))
            literals.append("")
    return c.Constant(fill(literals, filling, place) if filling else literals[0])


def _escaped(value: c.Code, place: Place, before: str) -> c.Code:
    """As values/escaping.py does, but when the test runs."""
    if re.fullmatch(r'(unique|unique_digits)\("\w*"\)|day\(-?\d+\)', value):
        return value  # letters, digits and hyphens
    if place in REGEXES:
        return c.helper("escaped", c.helper("encoded", value, "json") if place is Place.BODY_REGEX else value)
    syntax = _syntax_after(before, place)
    return c.helper("encoded", value, syntax) if syntax else value


def _syntax_after(before: str, place: Place) -> str | None:
    """One of the support package's `ENCODINGS`."""
    in_string = re.sub(r"\\.", "", before).count('"') % 2 == 1
    if place is Place.URL:
        is_host = re.fullmatch(r"([A-Za-z][\w+.-]*://[^/#]*)?", before)
        return None if is_host else "query" if "?" in before else "path"
    if place is Place.BODY:
        return "json" if in_string and before.lstrip()[:1] in '{["' else None
    if place is Place.SELECTOR:
        if "xpath=" in before or before.startswith("/"):
            return "xpath"
        return "css string" if in_string or before.count("'") % 2 else "css name"
    return _SYNTAXES[place]
