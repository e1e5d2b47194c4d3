"""A named period that the query does not cover."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import DAY, Period, one_day
from backend.query.check.asked import Asked, AskedPeriod, Finding, Flaw
from backend.query.grain import sources_of
from backend.query.lift.dates import moment
from backend.query.model import Agg, Bucket, Expr, InPeriod, Match, Opaque, Order, Part, Query
from backend.query.parts import bare, conditions_of, constants, find, origin, row_tables, tests_in, walk

_ALWAYS = Period(None, None)
_CLOCK = frozenset({"currentdate", "currenttimestamp", "localtimestamp"})
_PARTS_OF_A_YEAR = frozenset({"mes", "trimestre", "quarter", "semestre"})

Selected = tuple[Column | None, Period]


def uncovered_periods(query: Query, asked: Asked, schema: Schema) -> Iterator[Finding]:
    if any(map(_has_a_calendar, find(Query, query))):
        return  # a calendar of its own making may be what picks the period
    # With no condition on a date, a query covers a period if all its rows lie in it.
    tables = (source for inner in find(Query, query) for source in sources_of(inner).values())
    usual = (date for table in tables if isinstance(table, str) for date in schema.default_dates(table))
    selected: list[Selected] = list(_selected(query)) or [(column, _ALWAYS) for column in usual]
    excluded = [t for t, flipped in tests_in(query) if flipped != (isinstance(t, Match) and t.negated)]
    may_exclude = asked.negates or asked.compares
    left_out = [] if may_exclude else [period for test in excluded for _, period in _periods_in(test)]
    for named in asked.periods:
        if any(_overlap(period, named.period) for period in left_out):
            yield Finding(Flaw.REVERSED, f'The query leaves out "{named.said}", which is asked about.')
        elif not any(
            _is_covered(period, named, selected, query, asked)
            or _may_be_spelled(period, named, selected, query, schema)
            for period in _readings(named, asked, selected)
        ):
            edges = ((">=", named.period.start), ("<", named.period.end))
            bounds = " and ".join(f"{sign} '{day}'" for sign, day in edges if day)
            yield Finding(Flaw.PERIOD, f'For "{named.said}" the date must be {bounds}.')


def _has_a_calendar(query: Query) -> bool:
    """It reads rows that are written out or generated, and come from no table."""
    return any(
        isinstance(step, Query | Opaque)
        and not (any(find(Column, step)) or any(inner.root for inner in find(Query, step)))
        for step in sources_of(query).values()
    )


def _selected(query: Query) -> Iterator[Selected]:
    """Every period that a condition picks, within the one that its own query has."""
    for inner in find(Query, query):
        outer = {found.column: found.period for found in conditions_of(inner) if isinstance(found, InPeriod)}
        for part in walk(inner, nested=False):
            yield from ((_date_of(on), period & outer.get(on, _ALWAYS)) for on, period in _periods_in(part))


def _periods_in(part: Part) -> Iterator[tuple[Expr, Period]]:
    if isinstance(part, InPeriod):
        yield part.column, part.period
    elif isinstance(part, Match) and (column := _date_of(part.column)):
        named = (moment(str(value), column) for value in part.values)
        yield from ((part.column, found[0]) for found in named if found)


def _date_of(tested: Part) -> Column | None:
    match bare(tested):
        case Bucket(column=inner) | Agg(operand=inner):
            return _date_of(inner)
    return origin(tested)


def _readings(named: AskedPeriod, asked: Asked, selected: list[Selected]) -> Iterator[Period]:
    """A month with no year may be its next coming, or its last in the data; a year may carry on a month."""
    yield (period := named.period)
    if period.start is None:
        return
    today, year = asked.today, period.start.year
    for column, _ in selected if named.has_no_year else ():
        last = _range(column).end or today
        years = (last.year, last.year - 1) if last < today else (today.year, today.year + 1)
        shifted = (period.shifted(12 * (other - year)) for other in years)
        yield from (other for other in shifted if other.start and other.start <= last)
    for other in asked.periods if named.has_no_year else ():
        yield period.shifted(12 * ((other.period.start or today).year - year))
    for _, earlier in _selected(asked.earlier) if asked.earlier else ():
        if earlier.start and (moved := earlier.shifted(12 * (year - earlier.start.year))) & period == moved:
            yield moved
        if earlier.start and not re.search(r"\d", named.said):  # "e no ano passado?" may count from there
            yield period.shifted(12 * (earlier.start.year - today.year))
            yield from [earlier.shifted(-12 if period.whole_years else -1)] * (not named.has_no_year)


def _is_covered(
    period: Period, named: AskedPeriod, selected: list[Selected], query: Query, asked: Asked
) -> bool:
    if named.is_loose:
        return any(_overlap(period, own) and own != _ALWAYS for _, own in selected)
    today, slack = one_day(asked.today), timedelta(0) if period.start and period.end else DAY
    # A period still running is compared with the same part of the other.
    may_stop_short = asked.compares and any(_overlap(other.period, today) for other in asked.periods)
    keys = [key for inner in find(Query, query) for key in inner.groups]
    starts = ends = False
    for column, own in selected:
        if asked.compares and own & period == period and (any(find(Bucket, query)) or column in keys):
            return True  # it is one of the groups
        edge, facing = (period.start, own.end) if period.start else (period.end, own.start)
        if asked.negates and slack and _near(edge, facing, slack):
            return True  # it picks the other side
        held = _range(column) & (
            Period(None, asked.today) if _overlap(period, today) and not slack else _ALWAYS
        )
        wanted, got = (period & held, own & held) if _overlap(period, held) else (period, own)
        if _overlap(period, own):
            starts |= _near(wanted.start, got.start, slack)
            ends |= _near(wanted.end, got.end, slack) or (may_stop_short and own.start == period.start)
    return starts and ends


def _may_be_spelled(
    period: Period, named: AskedPeriod, selected: list[Selected], query: Query, schema: Schema
) -> bool:
    """Conditions that are not read as a period prove nothing, if they hold its year or ask the clock."""
    unread = [part for part in walk(query) if constants(part) and not any(_periods_in(part))]
    texts = [str(value) for part in unread for value in constants(part)]
    asks_the_clock = "now" in texts or any(part.name in _CLOCK for part in find(Opaque, query))
    has_a_latest = query.limit is not None or any(agg.function == "max" for agg in find(Agg, query))
    if not re.search(r"\d{4}", named.said) and (asks_the_clock or (named.is_loose and has_a_latest)):
        return True
    days = [day for day in (period.start, period.end and period.end - DAY) if day]
    years = {day.year + step for day in days for step in ((0,) if days[1:] else (-1, 0, 1))}
    has_its_year = any(str(year) in text for year in years for text in texts)
    by_month = [part for part in unread if any(_tells_months(each, schema) for each in walk(part))]
    if period.whole_years or not by_month:
        return has_its_year
    numbers = {int(text) for part in by_month for text in map(str, constants(part)) if text.isdecimal()}
    own = {days[0].month, *[(days[0].month + 2) // 3] * (period.shifted(3).start == period.end)}
    is_plain = all(isinstance(part, Match) and not isinstance(bare(part.column), Opaque) for part in by_month)
    beside = (c for table in row_tables(query) for c in schema.catalog[table].columns if schema.grain(c))
    spans = (*(span for _, span in selected), *map(_range, beside))
    is_in_its_year = any(span.lies_within("year") and _overlap(span, period) for span in spans)
    return bool(own & numbers or not is_plain) and (has_its_year or is_in_its_year or named.has_no_year)


def _tells_months(part: Part, schema: Schema) -> bool:
    if isinstance(part, Column):
        return bool(schema.concepts(part) & _PARTS_OF_A_YEAR) and not schema.grain(part)
    return isinstance(part, Bucket) and part.unit in ("month_name", "quarter")


def _range(column: Column | None) -> Period:
    """From the first to the last day that a column holds, as far as is known."""
    ends = (column.profile.lowest, column.profile.highest) if column else (None, None)
    first, last = (column and moment(str(value)[:10], column) for value in ends)
    return Period(first[0].start, last[0].end) if first and last else _ALWAYS


def _overlap(one: Period, other: Period) -> bool:
    return not (one & other).is_empty


def _near(one: date | None, other: date | None, slack: timedelta) -> bool:
    return abs(one - other) <= slack if one and other else one == other


def other_extremes(query: Query, asked: Asked) -> Iterator[Finding]:
    """The latest by a date is not the last by key, nor the largest amount."""
    totals = (total.operand for total in find(Agg, query) if total.function in ("min", "max"))
    keys = [*totals, *(order.key for order in find(Order, query))]
    if (
        (wanted := asked.extreme_of)
        and keys
        and not any(c.is_date for c in filter(None, map(origin, walk(*keys))))
    ):
        yield Finding(
            Flaw.AGGREGATE, f"The question asks for the first or last {wanted.table}.{wanted.name}."
        )
