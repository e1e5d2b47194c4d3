"""Weekdays, hours, weeks and quarters of a date, and the time between two dates, on each engine."""

from datetime import date
from functools import cache

from sqlglot import exp

from backend.database.catalog import Column, Dialect, Kind
from backend.database.guard.syntax import parse_expression
from backend.query.model import Arith, Bucket, DateDiff, DatePart, Lit, Opaque, Part

_MONTH = "CAST(STRFTIME('%m', moment) AS INTEGER)"
_SQL: dict[Dialect, dict[DatePart, str]] = {
    "sqlite": {
        "weekday": "CAST(STRFTIME('%w', moment) AS INTEGER)",
        "hour": "CAST(STRFTIME('%H', moment) AS INTEGER)",
        "day_number": "CAST(STRFTIME('%d', moment) AS INTEGER)",
        "week": "DATE(moment, 'weekday 0', '-6 days')",
        "quarter": f"({_MONTH} + 2) / 3",
        "semester": f"({_MONTH} + 5) / 6",
    },
    "postgres": {
        "weekday": "CAST(EXTRACT(DOW FROM moment) AS INT)",
        "hour": "CAST(EXTRACT(HOUR FROM moment) AS INT)",
        "day_number": "CAST(EXTRACT(DAY FROM moment) AS INT)",
        "week": "CAST(DATE_TRUNC('week', moment) AS DATE)",
        "quarter": "CAST(EXTRACT(QUARTER FROM moment) AS INT)",
        "semester": "(CAST(EXTRACT(MONTH FROM moment) AS INT) + 5) / 6",
    },
}
_IN_SECONDS = exp.Extract(this=exp.var("EPOCH"), expression=exp.Paren(this=exp.Placeholder(this="0")))
_HOURS_A_DAY, _SECONDS_AN_HOUR = 24, 3600


def part_of(date: Column, unit: DatePart, dialect: Dialect) -> Bucket:
    """A week goes by its Monday, and a weekday by its number from Sunday's 0."""
    return Bucket(date, unit, _spelling(unit, dialect))


def time_between(start: Column, end: Column, dialect: Dialect, *, in_hours: bool = False) -> Arith | DateDiff:
    """As a number of days or hours, where PostgreSQL would give an interval."""
    days = DateDiff(start, end)
    if dialect == "postgres" and start.kind == end.kind == Kind.TIMESTAMP:
        return Arith("/", Opaque(_IN_SECONDS, (days,)), Lit(_SECONDS_AN_HOUR * (in_hours or _HOURS_A_DAY)))
    return Arith("*", days, Lit(_HOURS_A_DAY)) if in_hours else days


def span_in(part: Part) -> tuple[DateDiff, str] | None:
    """The reverse, with the name of the unit."""
    match part:
        case DateDiff():
            return part, "dias"
        case Arith("*", DateDiff() as days, Lit(24)):
            return days, "horas"
        case Arith("/", Opaque(sql, [DateDiff() as days]), Lit(3600 | 86400 as seconds)) if (
            sql == _IN_SECONDS
        ):
            return days, "horas" if seconds == _SECONDS_AN_HOUR else "dias"
    return None


@cache
def _spelling(unit: DatePart, dialect: Dialect) -> exp.Expr | None:
    sql = parse_expression(_SQL[dialect][unit], dialect) if unit in _SQL[dialect] else None
    return sql and sql.transform(lambda n: exp.Placeholder(this="0") if isinstance(n, exp.Column) else n)


def on_the_firms_day(compiled_sql: str, today: date) -> str:
    """SQLite's 'now', as a glossary writes it, is in UTC: in Brazil its tomorrow starts in the evening."""
    return compiled_sql.replace("DATE('now', 'localtime'", "DATE('now'").replace(
        "DATE('now'", f"DATE('{today}'"
    )
