"""A period that has not ended. Its figure is only a part, so it is marked, and is no best or worst."""

from dataclasses import replace
from datetime import date

from backend.answers.probes import Probes
from backend.answers.result import MOST_SPOKEN, Result, Row
from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query.model import Bucket, Expr, InPeriod, Query
from backend.query.parts import bare, origin
from backend.query.words.portuguese import sentence
from backend.query.words.speech import is_scheduled

_WIDTHS = {"year": 4, "month": 7, "day": 10}  # of a period's text
_NAMES = {"day": "o dia", "month": "o mês", "year": "o ano"}


def has_ended(query: Query, schema: Schema, today: date | None) -> bool:
    return any(today and period.end and period.end <= today for period in _periods(query, schema))


def set_apart(result: Result, probes: Probes, today: date | None) -> Result:
    """With its running row known, and a ranking of periods made up again without that one."""
    query, outline = probes.query, result.outline
    if not (today and outline.measures and outline.plain and len(query.groups) == 1):
        return result
    (group,) = query.groups
    if group not in query.shown or len(query.shown) != len(result.table.columns):
        return result
    now, column = _now(query, result.formats.schema, today), query.shown.index(group)
    running = next((row for row in result.rows if now and _falls_in(row[column], now)), None)
    result = replace(result, running=running)
    if running is None or not (query.limit and outline.is_ranking and outline.order[0].term.aggregate):
        return result
    further = probes.rows(replace(query, limit=query.limit + 1)) or result.table
    ended = tuple(row for row in further.rows if not _falls_in(row[column], now or ""))[: query.limit]
    return replace(result, table=replace(result.table, rows=ended), total=len(ended))


def remarks(result: Result, query: Query, today: date | None) -> list[str]:
    if result.running:
        return [sentence(_of_the_row(result, result.running))]
    periods = _periods(query, result.formats.schema) if today and result.outline.measures else []
    for period in periods:
        if today and period.start and period.end and period.start <= today < period.end:
            unit = next((u for u in _NAMES if period.grain == u and period.lies_within(u)), None)
            if unit or (period.end - today).days > 1:
                english = f"the {unit or 'period'} is not over yet"
                words = f"{_NAMES.get(unit or '', 'o período')} ainda não terminou"
                return [sentence(english if result.formats.english else words)]
    return []


def _of_the_row(result: Result, row: Row) -> str:
    if result.formats.english:
        return f"{result.name(row)} is not over yet"
    figure = f", e está em {result.cell(row, result.details[0])}" if len(result.details) == 1 else ""
    is_said = len(result.rows) <= MOST_SPOKEN and row in result.rows
    return f"{result.name(row)} ainda não terminou{'' if is_said else figure}"


def _periods(query: Query, schema: Schema) -> list[Period]:
    tests = (test for test in query.filters if isinstance(test, InPeriod))
    return [test.period for test in tests if not _is_ahead(test.column, schema)]


def _now(query: Query, schema: Schema, today: date) -> str | None:
    """How the query's one group writes today."""
    group = bare(query.groups[0])
    dated, unit = (group.column, group.unit) if isinstance(group, Bucket) else (group, None)
    if isinstance(group, Column):
        unit = schema.grain(group)
    if not isinstance(dated, Column) or _is_ahead(dated, schema):
        return None
    if unit in _WIDTHS:
        return today.isoformat()[: _WIDTHS[unit]]
    is_this_year = any(
        p.lies_within("year") and p.start and p.start.year == today.year for p in _periods(query, schema)
    )
    numbers = {"month_name": today.month, "quarter": (today.month + 2) // 3}
    return f"{numbers[unit]:02}" if unit in numbers and is_this_year else None


def _falls_in(value: object, now: str) -> bool:
    return str(value).removesuffix(".0").zfill(2)[: len(now)] == now


def _is_ahead(dated: Expr, schema: Schema) -> bool:
    column = origin(dated)
    return column is not None and is_scheduled(column, schema)
