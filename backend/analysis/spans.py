"""Which period another is compared with, and what people call each."""

from datetime import date, timedelta
from typing import Literal

from backend.language.pt.periods import DAY, MONTH_NAMES, Period, add_months, months_from, one_day

Unit = Literal["day", "week", "month", "quarter", "half", "year"]

WEEK = timedelta(weeks=1)
_MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_BARELY_BEGUN = 0.15  # of a period's days


def current(unit: Unit, today: date, *, has_ended: bool) -> Period:
    """On the 2nd, "como foi o mês?" is about the one before."""
    if unit == "day":
        return one_day(today)
    if unit == "week":
        monday = today - today.weekday() * DAY
        period = Period(monday, monday + WEEK)
    else:
        months = _MONTHS_IN[unit]
        period = months_from(today.year, (today.month - 1) // months * months + 1, months)
    start, end = ends(period)
    return previous(period) if has_ended and (today - start) / (end - start) < _BARELY_BEGUN else period


def ends(period: Period) -> tuple[date, date]:
    assert period.start and period.end, "An open period is closed before it is compared."
    return period.start, period.end


def previous(period: Period) -> Period:
    """Days are held against the same days of the week, and the start of a month or year against another's."""
    start, end = ends(period)
    months = (end.year - start.year) * 12 + end.month - start.month
    if add_months(start, months) == end:
        return period.shifted(-months)
    if start.day == 1 and end - start not in (DAY, WEEK):
        return _months_back(period, 12 if start.month == 1 and months else months + 1)
    step = max(end - start, WEEK)
    return Period(start - step, end - step)


def a_year_before(period: Period) -> Period:
    start, end = ends(period)
    return Period(start - 52 * WEEK, end - 52 * WEEK) if end - start <= WEEK else _months_back(period, 12)


def up_to(last_day: date, period: Period, other: Period) -> tuple[Period, Period]:
    """If `period` runs past the last day, the part that does not, and the same part of the other."""
    (start, end), (other_start, _) = ends(period), ends(other)
    if last_day + DAY >= end:
        return period, other
    months = (start.year - other_start.year) * 12 + start.month - other_start.month
    is_by_months = start.day == other_start.day and end - start > WEEK
    other_last = add_months(last_day, -months) if is_by_months else other_start + (last_day - start)
    return Period(start, last_day + DAY), other & Period(None, other_last + DAY)


def said(period: Period, today: date) -> str:
    """With its preposition, and without this year: "em maio", "de 1º a 20 de maio de 2021"."""
    start, end = ends(period)
    last = end - DAY
    if period == months_from(start.year, 1, 12):
        return f"em {start.year}"
    if period.grain != "day":
        first = "em" if period.lies_within("month") else f"de {_month(start, last)} a"
        return f"{first} {_month(last, today)}"
    if start == last:
        return f"em {day_said(last, today)}"
    first = _ordinal(start) if period.lies_within("month") else day_said(start, last)
    return f"de {first} a {day_said(last, today)}"


def day_said(day: date, today: date) -> str:
    return f"{_ordinal(day)} de {_month(day, today)}"


def _month(day: date, beside: date) -> str:
    return MONTH_NAMES[day.month - 1] + ("" if day.year == beside.year else f" de {day.year}")


def _ordinal(day: date) -> str:
    return "1º" if day.day == 1 else str(day.day)


def _months_back(period: Period, months: int) -> Period:
    start, end = ends(period)
    return Period(
        add_months(start, -months),
        add_months(end - DAY, -months) + DAY if end.day > 1 else add_months(end, -months),
    )


def matched(other: Period, period: Period) -> Period:
    """November "em relação ao ano passado" is held against that year's November."""
    if not (other.start and other.end and period.start and period.end):
        return other
    is_a_longer_year = (
        other.whole_years
        and other.lies_within("year")
        and not period.whole_years
        and other.end <= period.start
    )
    return _months_back(period, 12 * (period.start.year - other.start.year)) if is_a_longer_year else other
