"""`date not following the clock`: a recording that is right today, and wrong tomorrow or at a month's or year's end."""

import calendar
import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from saffron.proof.candidate import TOKEN_MARK, Candidate, literal
from saffron.values.dates import DateSpec, parse_date_token, write_date
from saffron.values.operands import action_tokens, operands
from saffron.values.parameters import texts_of
from saffron.values.tokens import Token, TokenError, find_tokens
from saffron.wording.english import cues
from saffron.wording.english.spoken_dates import spoken_offsets
from saffron.wording.english.written_dates import BETWEEN_DATE_PARTS, WRITTEN_DATE
from saffron_schema.actions import Action
from saffron_schema.proposal import Note

KIND = "date not following the clock"
_WHOLE_DATE = "Put the whole date in one token, as in {date+3:MMMM D, YYYY}, or accept it if that date never moves."


def notes(candidate: Candidate) -> Iterator[Note]:
    specs = [list(_specs(candidate, index, step.actions)) for index, step in enumerate(candidate.recording.steps)]
    with_month = {days for each in specs for spec in each if "M" in spec.format for days in (spec.first, spec.last)}
    for index, step in enumerate(candidate.recording.steps):
        faults = (
            *(fault for spec in specs[index] for fault in _left_behind(candidate, spec, step.actions)),
            *_days_without_month(candidate, index, with_month),
            *_fixed_dates(candidate, index),
        )
        if faults:
            yield candidate.hold(KIND, index, f"{faults[0]} {_WHOLE_DATE}")


def _specs(candidate: Candidate, index: int, actions: Sequence[Action]) -> Iterator[DateSpec]:
    for token in (token for action in actions for token in action_tokens(action)):
        yield from _specs_behind(candidate, index, token)


def _specs_behind(candidate: Candidate, index: int, token: Token) -> Iterator[DateSpec]:
    """Its own, or those in the cell that it stands for."""
    try:
        for each in [token] if token.kind == "date" else find_tokens(candidate.values.source(token, index) or ""):
            if each.kind == "date":
                spec = parse_date_token(candidate.resolved(each.name, index))
                write_date(spec, candidate.values.now.date(), candidate.values.locale)
                yield spec
    except TokenError:
        return  # replay says what is wrong with it


def _clocks(today: date) -> Iterator[date]:
    """Tomorrow, then both sides of the next month's end and year's end, so that every field of a date moves."""
    yield today + timedelta(days=1)
    for end in (_month_end(today), date(today.year, 12, 31)):
        yield from (day for day in (end, end + timedelta(days=1)) if day > today)
    yield today + timedelta(days=400)


def _month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def _left_behind(candidate: Candidate, spec: DateSpec, actions: Sequence[Action]) -> Iterator[str]:
    """Parts of the token's own date that stand beside it as plain text."""
    today, locale = candidate.values.now.date(), candidate.values.locale
    texts = [literal(text).replace("\\", "") for action in actions for text, _ in operands(action)]
    for days in (spec.first, spec.last) if spec.last is not None else (spec.first,):
        for field in ("MMMM", "MMM", "dddd", "ddd", "YYYY", "MM", "M", "DD", "D"):
            part = DateSpec(days, format=field, locale=spec.locale)
            now = write_date(part, today, locale)
            if field[0] not in spec.format and any(_stands_beside(now, field, text) for text in texts):
                clock = next(day for day in _clocks(today) if write_date(part, day, locale) != now)
                yield (
                    f'"{now}" is plain text beside {spec.token}. On {clock} the token reads '
                    f'"{write_date(spec, clock, locale)}", and that text would have to be '
                    f'"{write_date(part, clock, locale)}".'
                )


def _stands_beside(part: str, field: str, text: str) -> bool:
    """A number counts only when it touches a token. A name also counts in a calendar's heading or a month's list."""
    part = re.escape(part)
    if len(field) <= 2:
        joint = r"[-/.]" if field[0] == "M" else r"(?:[-/.]|\.? )"
        return (
            re.search(rf"(?<![\d:]){part}{joint}{TOKEN_MARK}|{TOKEN_MARK}{joint}{part}(?![\w:]| [a-z])", text)
            is not None
        )
    gap = BETWEEN_DATE_PARTS
    near = rf"(?<!\w){part}(?!\w){gap}{TOKEN_MARK}|{TOKEN_MARK}{gap}(?<![^\W\d]){part}(?!\w)"
    heading = rf"""(?:^|["'=])(?:{part}(?: \d{{4}})?|\w+ {part})(?:$|["'])""" if field[0] != "d" else near
    return re.search(f"{near}|{heading}", text) is not None


def _days_without_month(candidate: Candidate, index: int, with_month: set[int | None]) -> Iterator[str]:
    """A month grid has a "3" in every month, so the wrong one is picked without any error."""
    today, locale = candidate.values.now.date(), candidate.values.locale
    for action in candidate.recording.steps[index].actions:
        specs = list(_specs(candidate, index, [action]))
        months = [spec for spec in specs if "M" in spec.format]
        for spec in specs:
            is_bare = "D" in spec.format and "M" not in spec.format
            if is_bare and months and all(spec.first not in (month.first, month.last) for month in months):
                yield f"{spec.token} takes its month from {months[0].token}, which is wrong across a month's end."
            elif is_bare and spec.first and spec.first not in with_month and not action.is_check:
                clock = _month_end(today) if spec.first > 0 else _month_end(today) + timedelta(days=1)
                yield (
                    f"{spec.token} is a day without its month. On {clock} it reads "
                    f'"{write_date(spec, clock, locale)}", and would pick that day of the wrong month.'
                )


def _fixed_dates(candidate: Candidate, index: int) -> Iterator[str]:
    """The step counts from today, and the recording has a date as text."""
    texts = list(texts_of(candidate.scenario.steps[index]))
    has_token = any(at == index and token.kind == "date" for at, token in candidate.values.named)
    if not has_token and not any(spoken_offsets(literal(text)) or cues.RELATIVE_PERIOD.search(text) for text in texts):
        return
    for action in candidate.recording.steps[index].actions:
        for text, _ in operands(action):
            for found in WRITTEN_DATE.finditer(literal(text).replace("\\", "")):
                if not candidate.spells_out_date(found[0]):
                    yield f'The step counts from today, but the recording has "{found[0]}" as plain text.'
