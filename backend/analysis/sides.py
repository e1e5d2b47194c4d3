"""Picks the two periods of a comparison, and cuts them to the days that the data has."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from backend.analysis import spans
from backend.analysis.asking import Move
from backend.analysis.desk import Desk, NoAnalysis, number
from backend.analysis.figures import Figure
from backend.analysis.freshness import as_day, last_day, runs_until
from backend.language.pt.periods import DAY, Period, months_from, one_day
from backend.query import model as q

_STEPS_SEARCHED = 12


@dataclass(frozen=True)
class Sides:
    before: Period
    after: Period
    notes: tuple[str, ...] = ()


class NotLoaded(NoAnalysis):
    """The period is wholly outside the data."""


def reach(figure: Figure, desk: Desk) -> date:
    """The last day that has rows, and has come."""
    last = last_day(figure.date, desk.today, desk) if figure.date.is_date else desk.today
    if last is None:
        raise NoAnalysis("Não encontrei registros com data para comparar.")
    return min(last, desk.today)


def latest(figure: Figure, last: date) -> Period:
    """What a question with no period is about."""
    grain = figure.schema.grain(figure.date)
    if grain == "day":
        return spans.current("month", last, has_ended=True)
    return spans.previous(spans.current("year" if grain == "year" else "month", last, has_ended=False))


def sides_of(figure: Figure, period: Period, against: Period | None, last: date, today: date) -> Sides:
    """Raises NotLoaded."""
    period, against = _closed(period, today), against and _closed(against, today)
    against = against or spans.previous(period)
    if unloaded := [each for each in (period, against) if spans.ends(each)[0] > last]:
        raise NotLoaded(f"Ainda não há registros {spans.said(unloaded[0], today)}. {runs_until(last, today)}")
    if not figure.date.is_date:
        return Sides(against, period)
    is_short = last + DAY < min(max(spans.ends(period)[1], spans.ends(against)[1]), today)
    notes = [runs_until(last, today)] if is_short else []
    period, against = spans.up_to(last, period, against)
    against, period = spans.up_to(last, against, period)
    if spans.ends(period)[0] == today:
        notes.append("O dia ainda não terminou.")
    if (first := as_day(figure.date.profile.lowest)) and spans.ends(period)[1] <= first:
        raise NotLoaded(f"Não há registros {spans.said(period, today)}. {runs_from(figure, today)}")
    if begins_within(figure, against):
        notes.append(runs_from(figure, today))
    return Sides(against, period, tuple(notes))


def runs_from(figure: Figure, today: date) -> str:
    return f"Os dados começam em {spans.day_said(as_day(figure.date.profile.lowest) or today, today)}."


def begins_within(figure: Figure, period: Period) -> bool:
    """Whether the data lacks the period's beginning, and by more than a long weekend."""
    first = as_day(figure.date.profile.lowest)
    return bool(first and first > spans.ends(period)[0] + 4 * DAY)


def sharpest_step(
    figure: Figure, bucket: q.Bucket, within: Period | None, move: Move, last: date, desk: Desk
) -> Sides | None:
    """Of a series' latest whole periods, the two in a row between which it moved most in that way."""
    bucket = replace(bucket, spelling=None)
    series = figure.total(figure.during((within or Period(None, None)) & Period(None, last + DAY)))
    series = replace(series, shown=(bucket, *series.shown), groups=(bucket,), order=(q.Order(bucket, True),))
    rows = desk.fetch(series).rows[: _STEPS_SEARCHED + 2]
    points = [(_period_of(str(row[0])), number(row[-1]) or 0) for row in rows[::-1] if row[0]]
    whole = (within or Period(None, None)) & Period(None, last + DAY)
    points = [
        (period, value)
        for period, value in points
        if period & whole == period and not begins_within(figure, period)
    ]
    steps = [
        (after - before, Sides(earlier, later)) for (earlier, before), (later, after) in pairwise(points)
    ]
    sign = {"fall": -1, "rise": 1}.get(move)
    return max(steps, key=lambda step: step[0] * sign if sign else abs(step[0]), default=(0, None))[1]


def _period_of(text: str) -> Period:
    year, *rest = map(int, text.split("-"))
    return (
        one_day(date(year, *rest))
        if rest[1:]
        else months_from(year, rest[0], 1)
        if rest
        else months_from(year, 1, 12)
    )


def _closed(period: Period, today: date) -> Period:
    if period.start is None or period.is_empty:
        raise NoAnalysis("Para comparar, preciso de um período com começo, como um mês ou um ano.")
    return Period(period.start, period.end or max(today, period.start) + DAY)
