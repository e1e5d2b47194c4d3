"""A period that has not ended. Its figure is only a part, so it is marked, and is no best or worst."""

from dataclasses import dataclass, replace
from datetime import date

from backend.answers.result import MOST_SPOKEN, Result, Row
from backend.database.catalog import Column
from backend.database.outcomes import Rows
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query.model import Bucket, Expr, InPeriod, Query, Rank, Versus
from backend.query.parts import bare, is_aggregate, origin
from backend.query.words.portuguese import sentence
from backend.query.words.speech import is_scheduled

_NAMES = {"day": "o dia", "month": "o mês", "quarter": "o trimestre", "year": "o ano"}


@dataclass(frozen=True)
class Present:
    """The one that is running, of the periods that a query groups by."""

    position: int  # among the outputs
    column: Column
    unit: str
    start: date
    text: str  # with which its value in a row begins

    def row_in(self, rows: Rows) -> Row | None:
        values = ((str(row[self.position]).removesuffix(".0").zfill(2), row) for row in rows.rows)
        return next((row for value, row in values if value.startswith(self.text)), None)

    def left_out(self, *, english: bool) -> str:
        if english:
            return f"The current {self.unit} is not over yet, and was left out."
        return sentence(f"{_NAMES[self.unit]} atual ainda não terminou, e ficou de fora")


def present_in(query: Query, schema: Schema, today: date | None) -> Present | None:
    within = query.stage.within if isinstance(query.stage, Rank) else ()
    groups = [group for group in query.groups if group not in within]
    if not (today and len(groups) == 1 and groups[0] in query.shown):
        return None
    group = bare(groups[0])
    column = group.column if isinstance(group, Bucket) else group
    if not isinstance(column, Column) or is_scheduled(column, schema):
        return None
    years = {p.start.year for p in _periods(query, schema) if p.start and p.lies_within("year")}
    month, quarter = today.replace(day=1), (today.month + 2) // 3
    kinds = {
        "day": ("day", today, str(today)),
        "month": ("month", month, f"{today:%Y-%m}"),
        "year": ("year", date(today.year, 1, 1), str(today.year)),
    }
    if years == {today.year}:  # these do not tell one year from another
        kinds["month_name"] = ("month", month, f"{today:%m}")
        kinds["quarter"] = ("quarter", date(today.year, 3 * quarter - 2, 1), f"{quarter:02}")
    kind = kinds.get(group.unit if isinstance(group, Bucket) else schema.grain(column) or "")
    return Present(query.shown.index(groups[0]), column, *kind) if kind else None


def of_the_ended(query: Query, rows: Rows, present: Present) -> Query | None:
    """The same ranking of periods without the running one. None where that one has no bearing on it."""
    is_a_ranking = query.limit and query.sort and is_aggregate(query.sort.key)
    skips_some = query.offset or (isinstance(query.stage, Rank) and query.stage.place > 1)
    if not (is_a_ranking and (skips_some or present.row_in(rows))):
        return None
    period, others = Period(None, present.start), []
    for test in query.filters:
        if isinstance(test, InPeriod) and test.column == present.column:
            period &= test.period
        else:
            others.append(test)
    gaps = tuple(gap for gap in query.gaps if gap < present.text)
    return replace(query, filters=(*others, InPeriod(present.column, period)), gaps=gaps)


def has_ended(query: Query, schema: Schema, today: date | None) -> bool:
    return any(today and period.end and period.end <= today for period in _periods(query, schema))


def remarks(result: Result, query: Query, today: date | None) -> list[str]:
    if result.running:
        return [sentence(_of_the_row(result, result.running))]
    periods = _periods(query, result.formats.schema) if result.outline.measures else []
    for period in periods:
        if today and period.start and period.end and period.start <= today < period.end:
            is_a_whole = period.lies_within(period.grain)
            if is_a_whole or (period.end - today).days > 1:  # "the last 30 days" end today
                english = f"the {period.grain if is_a_whole else 'period'} is not over yet"
                words = f"{_NAMES[period.grain] if is_a_whole else 'o período'} ainda não terminou"
                return [sentence(english if result.formats.english else words)]
    return []


def _of_the_row(result: Result, row: Row) -> str:
    if result.formats.english:
        return f"{result.name(row)} is not over yet"
    is_unsaid = len(result.rows) > MOST_SPOKEN and len(result.details) == 1
    figure = f", e está em {result.cell(row, result.details[0])}" if is_unsaid else ""
    return f"{result.name(row)} ainda não terminou{figure}"


def _periods(query: Query, schema: Schema) -> list[Period]:
    sides = (query.stage.first, query.stage.second) if isinstance(query.stage, Versus) else ()
    tests = (test for test in (*query.filters, *sides) if isinstance(test, InPeriod))
    return [test.period for test in tests if not _is_ahead(test.column, schema)]


def _is_ahead(dated: Expr, schema: Schema) -> bool:
    column = origin(dated)
    return column is not None and is_scheduled(column, schema)
