from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from saffron.values.tokens import TokenError
from saffron.wording.english.spoken_dates import spoken_offsets
from saffron.wording.english.written_dates import month_named
from tests.values.steps import values


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("{date}", "2026-10-17"),
        ("{date-17}", "2026-09-30"),
        ("{date:YYYYMMDD}", "20261017"),
        ("{date+15:dddd ddd D DD M MM MMM MMMM YY}", "Sunday Sun 1 01 11 11 Nov November 26"),
        ("{date+5:[Day] Do of MMMM}", "Day 22nd of October"),
        ("{date+7:D. MMM:de-DE}", "24. Okt."),
        ("{date+7:D de MMMM:es}", "24 de octubre"),
        ("{date+7:D MMMM:pl} {date+7:MMMM YYYY:pl}", "24 października październik 2026"),
        ("{date+7 - +9:MMM D, YYYY}", "Oct 24 - 26, 2026"),
        ("{date+13 - +15:MMM D, YYYY}", "Oct 30 - Nov 1, 2026"),
        ("{date+74 - +76:MMM D, YYYY}", "Dec 30, 2026 - Jan 1, 2027"),
        ("{date+7–+9:D MMMM YYYY}", "24–26 October 2026"),
        ("{date+7 bis +9:D. MMMM YYYY:de}", "24. bis 26. Oktober 2026"),
        ("{date-3--1:MMM D}", "Oct 14-16"),
        ("{date to +1:ddd, MMM D}", "Sat, Oct 17 to Sun, Oct 18"),
        ("{date+0 - +2}", "2026-10-17 - 2026-10-19"),
        ("{date+1 - +1:MMM D}", "Oct 18"),
    ],
)
def test_formats_locales_and_ranges(token, expected):
    assert values().resolve(token, 0) == expected


def test_the_configured_locale_is_the_default():
    assert values(locale="fr-FR").resolve("{date:dddd D MMMM}", 0) == "samedi 17 octobre"


@pytest.mark.parametrize(
    ("token", "message"),
    [
        ("{date+soon}", "not a number of days"),
        ("{date+9999999}", "outside the calendar"),
        ("{date+1:yyyy-MM-dd}", '"yyyy" in the date format'),
        ("{date+1:long}", "has no field"),
        ("{date+1:MMM:xx-YY}", '"xx-YY" is not a known locale'),
    ],
)
def test_a_bad_date_token_is_explained(token, message):
    with pytest.raises(TokenError, match=message):
        values().resolve(token, 0)


@given(
    st.datetimes(datetime(2023, 1, 1), datetime(2033, 1, 1), timezones=st.just(UTC)),
    st.sampled_from(["America/New_York", "Europe/Berlin", "Pacific/Kiritimati", "Australia/Lord_Howe"]),
    st.integers(-800, 800),
)
@example(datetime(2026, 3, 8, 4, 30, tzinfo=UTC), "America/New_York", 1)
@example(datetime(2026, 10, 24, 22, 30, tzinfo=UTC), "Europe/Berlin", 1)
@example(datetime(2028, 2, 28, 12, tzinfo=UTC), "Europe/Berlin", 1)
def test_days_are_counted_on_the_local_calendar(instant, zone, days):
    now = instant.astimezone(ZoneInfo(zone))
    written = values(now=now).resolve(f"{{date{days:+d}:dddd, MMMM D, YYYY}}", 0)
    assert written == f"{(day := date.fromordinal(now.toordinal() + days)):%A, %B} {day.day}, {day.year}"


@given(st.dates(date(2027, 11, 1), date(2028, 3, 5)), st.integers(1, 400))
def test_a_range_reads_back_as_its_two_days(today, nights):
    found = values(now=datetime(today.year, today.month, today.day, tzinfo=UTC))
    start, end = (
        side.replace(",", "").split() for side in found.resolve(f"{{date+0 - +{nights}:MMM D, YYYY}}", 0).split("-")
    )
    end = [start[0], *end][-3:]
    start = [*start, end[2]][:3]
    days = [datetime.strptime(" ".join(side), "%b %d %Y").date() for side in (start, end)]
    assert days == [today, today + timedelta(nights)]


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        ("I pick 3 days from today", [3]),
        ("from tomorrow until two weeks from tomorrow", [1, 15]),
        ("a week ago, or the day after tomorrow", [-7, 2]),
        ("today + 5 days and Yesterday", [5, -1]),
        ("I pick a daytime slot on Monday", []),
    ],
)
def test_the_days_that_a_step_speaks_of(text, offsets):
    assert spoken_offsets(text) == offsets


@pytest.mark.parametrize(("text", "month"), [("Fri, Sept 3", 9), ("3. März 2027", 3), ("3 août", 8), ("Maybe", None)])
def test_the_month_that_a_date_field_names(text, month):
    assert month_named(text) == month
