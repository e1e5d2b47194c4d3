"""A series has every period, the empty ones too."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from itertools import islice

from backend.database.catalog import Column
from backend.language.pt.periods import DAY, Period, add_months
from backend.query import model as q
from backend.query.habits.setting import with_own
from backend.query.parts import bare, columns_of, fields_of, is_count, measures_of
from backend.query.stages import PERIOD_WIDTHS

_MOST_PERIODS = 100


def series_of(query: q.Query) -> q.Bucket | None:
    """Its period, if it gives counts or sums by that alone, and an empty one would belong in the result."""
    match fields_of(query):
        case [q.Bucket(Column() as column, unit) as bucket] if (
            query.groups == (bucket,) and unit in PERIOD_WIDTHS
        ):
            other_tests = (test for test in query.filters if not isinstance(test, q.InPeriod | q.Filled))
            # An average by day is of the days with business, and says so.
            picks_its_days = column in columns_of(*other_tests) or (
                unit == "day" and query.stage == q.Averaged()
            )
            return bucket if _adds_up(query) and _may_show_a_zero(query) and not picks_its_days else None
    return None


def with_gaps(query: q.Query, bucket: q.Bucket, present: Collection[object]) -> q.Query:
    """The same object if it has none, or too many periods to show."""
    (column,), width = columns_of(bucket), PERIOD_WIDTHS[bucket.unit]
    there = sorted(str(period)[:width] for period in present if period)
    if not (there and column.is_date):
        return query
    periods = list(islice(_periods(*_ends(query, column, there, width)), _MOST_PERIODS + 1))
    gaps = tuple(period for period in periods if period not in there)
    if not gaps or len(periods) > _MOST_PERIODS:
        return query
    as_text = replace(bucket, spelling=None)
    query = with_own(query, lambda part: as_text if part == bucket else part)
    return replace(query, gaps=gaps, order=query.order or (q.Order(as_text),))


def _adds_up(query: q.Query) -> bool:
    figures = [part.formula if isinstance(part, q.Defined) else bare(part) for part in measures_of(query)]
    return bool(figures) and all(
        is_count(f) or (isinstance(f, q.Agg) and f.function == "sum") for f in figures
    )


def _may_show_a_zero(query: q.Query) -> bool:
    """It is whole, or it asks for the lowest."""
    sort = query.sort
    wants_the_lowest = sort and sort.key in measures_of(query) and not sort.descending
    is_cut = (
        query.having or query.gaps or query.offset or query.rest or (query.limit and not wants_the_lowest)
    )
    return not is_cut and all(order.key in query.shown for order in query.order)


def _ends(query: q.Query, column: Column, there: list[str], width: int) -> tuple[str, str]:
    """Those of the period asked about, as far as the column's data goes: days not loaded are no zeros."""
    periods = (
        test.period for test in query.filters if isinstance(test, q.InPeriod) and test.column == column
    )
    asked, lowest, highest = next(periods, Period(None, None)), column.profile.lowest, column.profile.highest
    first = max(str(asked.start), str(lowest)) if asked.start and lowest else there[0]
    last = min(str(asked.end - DAY), str(highest)) if asked.end and highest else there[-1]
    return first[:width], last[:width]


def _periods(first: str, last: str) -> Iterator[str]:
    width = len(first)
    day, months = date.fromisoformat(f"{first}-01-01"[:10]), {4: 12, 7: 1}.get(width)
    while (period := day.isoformat()[:width]) <= last:
        yield period
        day = add_months(day, months) if months else day + DAY
