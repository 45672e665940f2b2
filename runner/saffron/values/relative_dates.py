"""Which dates in an operand should follow the clock, and the tokens that make them do so."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import combinations

from saffron.values.candidates import Source
from saffron.values.dates import ISO, DateSpec, parse_date_token, write_date
from saffron.values.parameters import texts_of
from saffron.values.scope import Values
from saffron.values.tokens import TokenError, split
from saffron.wording.english.spoken_dates import UNEVEN, spoken_offsets

NEAR = range(-31, 121)
"""An ISO date this many days away is taken as relative even when no step says so in words that we know."""

_ISO_DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")

_DAYS = ("MMMM D", "MMM D", "D MMMM", "D MMM", "D. MMMM", "D. MMM", "MMMM DD", "MMM DD", "DD MMMM", "DD MMM", "MMM. D")
_ORDINALS = ("MMMM Do", "MMM Do", "Do MMMM", "Do MMM", "D [de] MMMM")
_NAMED = tuple(
    f"{weekday}{day}{year}"
    for weekday in ("", "dddd, ", "ddd, ", "dddd ", "ddd ")
    for day in (*_DAYS, *_ORDINALS)
    for year in ((" [de] YYYY", "") if "[" in day else (", YYYY", " YYYY", ""))
)
_MONTH_FIRST = ("MM/DD/YYYY", "M/D/YYYY", "MM-DD-YYYY", "MM/DD/YY", "M/D/YY")
_DAY_FIRST = ("DD/MM/YYYY", "D/M/YYYY", "DD-MM-YYYY", "DD/MM/YY", "D/M/YY")
_OTHERS = ("DD.MM.YYYY", "D.M.YYYY", "DD.MM.YY", "YYYY/MM/DD", "YYYYMMDD", "DD-MMM-YYYY", "YYYY年M月D日", "M月D日")
_FRAGMENTS = ("MMMM YYYY", "MMM YYYY", "ddd D", "dddd D")
_ALONE = ("D", "DD", "MMMM", "MMM", "YYYY", "dddd")
_RANGES = ("MMM D, YYYY", "MMMM D, YYYY", "D MMM YYYY", "D MMMM YYYY", "D. MMM YYYY", "D. MMMM YYYY", *_DAYS[:6])


def date_candidates(values: Values, step: int, operand: str) -> Iterator[Source]:
    """The dates that `operand` may hold. Likelier ones come first."""
    today = values.now.date()
    own = _offsets(values, step)
    earlier = range(step if any(map(str.isdigit, operand)) else 0)  # without a figure it is at most a month's name
    spoken = list(dict.fromkeys([*own, *(days for other in earlier for days in _offsets(values, other))]))
    uneven = any(UNEVEN.search(text) for text in texts_of(values.steps[step]))
    written = [days for days in _iso_offsets(operand, today) if days in spoken or (days in NEAR and not uneven)]
    iso = [DateSpec(days) for days in written if not _spelled_out(values, step, days, anywhere=days not in own)]
    spoken = [days for days in spoken if not _spelled_out(values, step, days, anywhere=False)]
    for spec in (*iso, *_specs(values, own, spoken)):
        text = write_date(spec, today, values.locale)
        if text in operand.replace("\\", ""):
            yield Source(spec.token, text, "date" if spec.first in own else "other date", spec.format in _ALONE)


def _specs(values: Values, own: list[int], spoken: list[int]) -> Iterator[DateSpec]:
    for locale in _locales(values):
        for first, last in combinations(sorted(spoken[:4]), 2):
            for separator in (" - ", " – ", "–", "-", " to "):
                yield from (DateSpec(first, last, separator, style, locale) for style in _RANGES)
        for days in spoken:
            styles = [*_formats(values), *((*_FRAGMENTS, *_ALONE) if days in own else ())]
            yield from (DateSpec(days, format=style, locale=locale) for style in styles)


def _locales(values: Values) -> list[str | None]:
    return [None] if values.locale.lower().startswith("en") else [None, "en-US"]


def _formats(values: Values) -> list[str]:
    # On 01/01 both orders read the same, so the locale's own goes first.
    american = values.locale.replace("_", "-").lower() in ("en", "en-us", "en-ph")
    return [*_NAMED, *(_MONTH_FIRST + _DAY_FIRST if american else _DAY_FIRST + _MONTH_FIRST), *_OTHERS]


def _iso_offsets(operand: str, today: date) -> Iterator[int]:
    for written in _ISO_DATE.findall(operand.replace("\\-", "-")):
        try:
            yield (date.fromisoformat(written) - today).days
        except ValueError:
            continue


def _offsets(values: Values, step: int) -> list[int]:
    found: list[int | None] = []
    for text in _texts(values, step):
        found += spoken_offsets(text)
    for index, token in values.named:
        if index == step and token.kind == "date":
            try:
                spec = parse_date_token(values.resolve(token.name, step))
            except TokenError:
                continue
            found += [spec.first, spec.last]
    return [days for days in dict.fromkeys(found) if days is not None]


def _texts(values: Values, step: int) -> Iterator[str]:
    """What a step says, with its columns and data filled in and its other tokens left out."""

    def filled(text: str) -> str:
        return "".join(part if isinstance(part, str) else " " for part in split(text))

    for text in texts_of(values.steps[step]):
        pieces = []
        for part in split(text):
            try:
                pieces.append(part if isinstance(part, str) else filled(values.source(part, step) or " "))
            except TokenError:
                pieces.append(" ")
        yield "".join(pieces)


def _spelled_out(values: Values, step: int, days: int, *, anywhere: bool) -> bool:
    """Whether the step, or with `anywhere` the scenario, names that very day, which then must not move."""
    said = "\n".join(
        text for index in (range(len(values.steps)) if anywhere else [step]) for text in _texts(values, index)
    )
    said = said.casefold().replace(" of ", " ")
    if not any(map(str.isdigit, said)):
        return False
    today = values.now.date()
    specs = (DateSpec(days, format=style, locale=one) for one in _locales(values) for style in (ISO, *_formats(values)))
    spellings = (write_date(spec, today, values.locale).casefold() for spec in specs)
    return any(text in said and re.search(rf"(?<!\d){re.escape(text)}(?!\d)", said) for text in spellings)
