"""A named period that the query does not cover."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import DAY, Period
from backend.query.check.asked import Asked, AskedPeriod, Finding, Flaw
from backend.query.lift.dates import moment
from backend.query.model import Agg, Bucket, Compare, Expr, InPeriod, Like, Lit, Match, Opaque, Part, Query
from backend.query.parts import bare, conditions_of, find, origin, walk

_ALWAYS = Period(None, None)
_CLOCK = frozenset({"currentdate", "currenttimestamp", "localtimestamp"})
_NUMBER = re.compile(r"\d+")

Selected = tuple[Column | None, Period]


def uncovered_periods(query: Query, asked: Asked, schema: Schema) -> Iterator[Finding]:
    selected = [*_selected(query), *((column, _ALWAYS) for column in _unbounded(query, schema))]
    for named in asked.periods:
        readings = _readings(named, asked, selected)
        if not any(
            _is_covered(period, named, selected, query, asked)
            or _may_be_spelled(period, named, query, schema)
            for period in readings
        ):
            edges = ((">=", named.period.start), ("<", named.period.end))
            bounds = " and ".join(f"{sign} '{day}'" for sign, day in edges if day)
            yield Finding(Flaw.PERIOD, f'For "{named.said}" the date must be {bounds}.')


def _selected(query: Query) -> Iterator[Selected]:
    """Every period that a condition picks, within the one that its own query has."""
    for inner in find(Query, query):
        outer = {found.column: found.period for found in conditions_of(inner) if isinstance(found, InPeriod)}
        for part in walk(inner, nested=False):
            for tested, period in _periods_in(part):
                yield _date_of(tested), period & outer.get(tested, _ALWAYS)


def _periods_in(part: Part) -> Iterator[tuple[Expr, Period]]:
    if isinstance(part, InPeriod):
        yield part.column, part.period
    elif isinstance(part, Match) and (column := _date_of(part.column)):
        named = (moment(str(value), column) for value in part.values)
        yield from ((part.column, found[0]) for found in named if found)


def _date_of(tested: Part) -> Column | None:
    tested = bare(tested)
    return (
        _date_of(tested.column if isinstance(tested, Bucket) else tested.operand)
        if isinstance(tested, Bucket | Agg)
        else origin(tested)
    )


def _unbounded(query: Query, schema: Schema) -> list[Column]:
    """With no condition on a date, a query covers a period if all its rows lie in it."""
    if any(_selected(query)):
        return []
    sources = (
        source for inner in find(Query, query) for source in (inner.source, *(j.source for j in inner.joins))
    )
    return [column for table in sources if isinstance(table, str) for column in schema.default_dates(table)]


def _readings(named: AskedPeriod, asked: Asked, selected: list[Selected]) -> list[Period]:
    """A month with no year may be its next coming, or its last in the data; a year may carry on a month."""
    period, readings = named.period, [named.period]
    if named.has_no_year and period.start:
        for column, _ in selected:
            last = _range(column).end or asked.today
            years = (
                (last.year, last.year - 1) if last < asked.today else (asked.today.year, asked.today.year + 1)
            )
            shifted = (period.shifted(12 * (year - period.start.year)) for year in years)
            readings += (other for other in shifted if other.start and other.start <= last)
    for _, earlier in _selected(asked.earlier) if asked.earlier else ():
        if earlier.start and period.start:
            moved = earlier.shifted(12 * (period.start.year - earlier.start.year))
            months = (earlier.start.year - asked.today.year) * 12
            readings += [moved] if period.whole_years and moved & period == moved else []
            if not _NUMBER.search(named.said):  # "e no ano passado?" may count from the last answer
                step = 12 if period.whole_years else 1
                readings += [period.shifted(months), earlier.shifted(-step)][
                    named.has_no_year * 0 : 2 - named.has_no_year
                ]
    return readings


def _is_covered(
    period: Period, named: AskedPeriod, selected: list[Selected], query: Query, asked: Asked
) -> bool:
    if named.is_loose:
        return any(_overlap(period, own) and own != _ALWAYS for _, own in selected)
    is_running = any(
        _overlap(other.period, Period(asked.today, asked.today + DAY)) for other in asked.periods
    )
    slack = timedelta(0) if period.start and period.end else DAY
    starts = ends = False
    for column, own in selected:
        held = _range(column)
        if period.end and period.start and period.start <= asked.today < period.end:
            held &= Period(None, asked.today)
        wanted, got = (period & held, own & held) if _overlap(period, held) else (period, own)
        breaks_down = (
            asked.compares
            and own & period == period
            and (any(find(Bucket, query)) or any(column in q.groups for q in find(Query, query)))
        )
        complements = (
            asked.negates
            and slack
            and own != _ALWAYS
            and _near(period.start or period.end, own.end if period.start else own.start, slack)
        )
        if breaks_down or complements:
            return True
        starts |= _near(wanted.start, got.start, slack) and _overlap(period, own)
        is_the_same_part = asked.compares and is_running and own.start == period.start
        ends |= (_near(wanted.end, got.end, slack) and _overlap(period, own)) or is_the_same_part
    return starts and ends


def _may_be_spelled(period: Period, named: AskedPeriod, query: Query, schema: Schema) -> bool:
    """Conditions that are not read as a period prove nothing, if they hold its year or ask the clock."""
    unread = [
        part
        for part in walk(query)
        if isinstance(part, Match | Compare | Like) and not any(_periods_in(part))
    ]
    texts = [str(value) for part in unread for value in _constants(part)]
    asks_the_clock = "now" in texts or any(part.name in _CLOCK for part in find(Opaque, query))
    if not re.search(r"\d{4}", named.said) and (asks_the_clock or (named.is_loose and _has_a_latest(query))):
        return True
    first, last = period.start or period.end, period.end and period.end - DAY
    years = {str(day.year) for day in (first, last) if day}
    has_its_year = any(year in text for year in years for text in texts)
    is_in_a_year = any(
        own.whole_years and own.start and own & period == period for _, own in _selected(query)
    )
    by_month = [part for part in unread if any(_tells_months(each, schema) for each in walk(part))]
    if first and by_month and not period.whole_years:
        months = {int(text) for part in by_month for text in map(str, _constants(part)) if text.isdecimal()}
        is_plain = all(
            isinstance(part, Match) and not isinstance(bare(part.column), Opaque) for part in by_month
        )
        picks_it = (
            first.month in months
            or not is_plain
            or (first.month + 2) // 3 in months
            and period.shifted(3).start == period.end
        )
        return picks_it and (
            has_its_year or is_in_a_year or named.has_no_year or _is_one_year(query, schema, period)
        )
    return has_its_year


def _is_one_year(query: Query, schema: Schema, period: Period) -> bool:
    return any(
        _range(column).whole_years and _range(column) & period == period
        for column in _unbounded(query, schema)
    ) or any(
        period.start
        and schema.grain(c) == "year"
        and c.profile.lowest == c.profile.highest == period.start.year
        for inner in find(Query, query)
        if inner.root
        for c in schema.catalog[inner.root].columns
    )


def _has_a_latest(query: Query) -> bool:
    """The last months may be the last in the data."""
    return any(agg.function == "max" for agg in find(Agg, query)) or query.limit is not None


def _constants(test: Part) -> Iterator[object]:
    yield from test.values if isinstance(test, Match) else [test.pattern] if isinstance(test, Like) else ()
    yield from (literal.value for literal in find(Lit, test, nested=False))


def _tells_months(part: Part, schema: Schema) -> bool:
    if isinstance(part, Column):
        return bool(schema.concepts(part) & {"mes", "trimestre", "quarter", "semestre"}) and not schema.grain(
            part
        )
    return isinstance(part, Bucket) and part.unit in ("month_name", "quarter")


def _range(column: Column | None) -> Period:
    """From the first to the last day that a column holds, as far as is known."""
    profile = column.profile if column else None
    ends = (
        [moment(str(value)[:10], column) for value in (profile.lowest, profile.highest)]
        if profile and column
        else []
    )
    return Period(ends[0][0].start, ends[1][0].end) if ends and ends[0] and ends[1] else _ALWAYS


def _overlap(one: Period, other: Period) -> bool:
    both = one & other
    return not (both.start and both.end and both.start >= both.end)


def _near(one: date | None, other: date | None, slack: timedelta) -> bool:
    return abs(one - other) <= slack if one and other else one == other
