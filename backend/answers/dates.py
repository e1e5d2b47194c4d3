"""The period that conditions on a date select, however the SQL spells it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from sqlglot import exp

from backend.answers.trees import bare, function_name, literal, uncast
from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.language.pt.periods import Period, months_from, one_day

Part = Literal["year", "month", "day", "month_name", "weekday", "quarter", "day_number", "hour"]

ALWAYS = Period(None, None)
MIRRORED: dict[type[exp.Expr], type[exp.Expr]] = {
    exp.GT: exp.LT, exp.GTE: exp.LTE, exp.LT: exp.GT, exp.LTE: exp.GTE, exp.EQ: exp.EQ, exp.NEQ: exp.NEQ,
}  # fmt: skip

_FORMATS: dict[str, Part] = {
    "%Y": "year", "%Y-%m": "month", "%Y-%m-%d": "day", "%m": "month_name", "%w": "weekday",
    "%d": "day_number", "%H": "hour",
}  # fmt: skip
_EXTRACTED: dict[str, Part] = {
    "year": "year", "month": "month_name", "dow": "weekday", "isodow": "weekday", "quarter": "quarter",
    "day": "day_number", "hour": "hour",
}  # fmt: skip
_TRUNCATED: dict[str, Part] = {"year": "year", "month": "month", "day": "day"}
_PREFIXES: dict[object, Part] = {4: "year", 7: "month", 10: "day"}
_MOMENT = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)(?:[T ](00:00(?::00)?|23:59:59(?:\.9+)?))?)?)?")


@dataclass(frozen=True)
class DatePart:
    of: exp.Expr
    part: Part
    truncated: bool = False  # its value is the first day of the year or month


@dataclass(frozen=True)
class Dated:
    node: exp.Expr  # the date's column
    period: Period
    coarse: bool = False  # the column holds only years, or only months

    @property
    def reads_well(self) -> bool:
        """Of a year, "antes de 2000" is better than "até 31/12/1999"."""
        return not self.coarse or _part_of(self.period) is not None


def date_part(node: exp.Expr) -> DatePart | None:
    """Reads strftime, TO_CHAR, EXTRACT, DATE_TRUNC, DATE and their like."""
    node, part = uncast(node), None
    inner = node.this
    match node:
        case exp.TimeToStr():
            part = _FORMATS.get(node.text("format"))
            inner = inner.this if isinstance(inner, exp.TsOrDsToTimestamp) else inner
        case exp.Extract():
            part, inner = _EXTRACTED.get(node.name.lower()), node.expression
        case exp.TimestampTrunc() | exp.DateTrunc():
            part = _TRUNCATED.get(node.text("unit").lower())
            return DatePart(uncast(inner), part, truncated=True) if part else None
        case exp.Substring() if literal(node.args.get("start")) == 1:
            part = _PREFIXES.get(literal(node.args.get("length")))
        case exp.Date() | exp.Cast() if not node.args.get("zone"):
            part = "day"
    return DatePart(uncast(inner), part) if part and inner else None


class PeriodFinder:
    def __init__(self, column_of: Callable[[exp.Expr], Column | None], schema: Schema) -> None:
        self._column_of = column_of
        self._schema = schema

    def split(self, conditions: Sequence[exp.Expr]) -> tuple[list[Dated], list[exp.Expr]]:
        """One period for each date that the conditions bound, and the conditions that bound none."""
        periods: dict[exp.Expr, Dated] = {}
        absorbed: dict[int, exp.Expr] = {}
        # The month of "month = 3 AND year = 2024" can be read only once the year is known.
        for condition in sorted(conditions, key=lambda condition: self.dated(condition) is None):
            if found := self.dated(condition) or _month_within(condition, periods):
                both = found.period & periods.get(found.node, found).period
                if not (both.start and both.end and both.start >= both.end):
                    periods[found.node] = replace(found, period=both)
                    absorbed[id(condition)] = found.node
        said = {node: dated for node, dated in periods.items() if dated.reads_well}
        return list(said.values()), [c for c in conditions if absorbed.get(id(c)) not in said]

    def dated(self, condition: exp.Expr) -> Dated | None:
        if isinstance(condition, exp.Between):
            low = self.compared(condition.this, exp.GTE, condition.args["low"])
            high = self.compared(condition.this, exp.LTE, condition.args["high"])
            return replace(low, period=low.period & high.period) if low and high else None
        if isinstance(condition, exp.Like) and not condition.args.get("negate"):
            prefix = re.fullmatch(r"([\d-]*\d)-?%", str(literal(condition.expression)))
            period = prefix and self._is_date(condition.this) and _moment(prefix[1])
            return Dated(bare(condition.this), period[0]) if period else None
        if type(condition) not in MIRRORED:
            return None
        left, right, operator = condition.this, condition.expression, type(condition)
        return self.compared(left, operator, right) or self.compared(right, MIRRORED[operator], left)

    def compared(self, side: exp.Expr, operator: type[exp.Expr], other: exp.Expr) -> Dated | None:
        part = date_part(side)
        node = part.of if part else uncast(side)
        column, moment = self._column_of(node), _moment(str(literal(other)))
        grain = self._schema.grain(column) if column else None
        if not (column and grain and moment):
            return None
        span, time = moment
        assert span.start
        if part and part.truncated:
            months = {"year": 12, "month": 1}.get(part.part)
            whole = months_from(span.start.year, span.start.month, months) if months else span
            aligned = whole.start == span.start and (part.part != "year" or whole.whole_years)
            span = whole if aligned and not time else ALWAYS
        elif _part_of(span) != (part.part if part else grain):
            return None
        elif not part and column.kind == Kind.TIMESTAMP:
            span = self._instant(span, time, operator)
        elif time and (self._schema.catalog.dialect == "sqlite" or time.startswith("23")):
            span = Period(span.end, span.end)  # as text, a day sorts before any of its hours
        period = _bounded(span, operator)
        return Dated(node, period, coarse=not column.is_date) if period and span != ALWAYS else None

    def _instant(self, day: Period, time: str, operator: type[exp.Expr]) -> Period:
        """Against a timestamp a day is its first instant, so `<= '2024-06-30'` leaves that day out."""
        if operator is exp.EQ:
            return ALWAYS
        edge = day.end if time.startswith("23") else day.start
        return Period(edge, edge)

    def _is_date(self, node: exp.Expr) -> bool:
        column = self._column_of(node)
        return column is not None and column.is_date


def relative_day(node: exp.Expr) -> str | None:
    """The word "hoje" or "agora", with SQLite's modifiers: date('now', '-7 days')."""
    if isinstance(node, exp.CurrentDate | exp.CurrentTimestamp) or function_name(node) == "now":
        return "hoje" if isinstance(node, exp.CurrentDate) else "agora"
    arguments = [literal(child) for child in node.iter_expressions()]
    if function_name(node) not in ("date", "datetime", "julianday") or arguments[:1] != ["now"]:
        return None
    steps = [_modifier(str(argument)) for argument in arguments[1:] if argument != "localtime"]
    return ", ".join(["hoje" if function_name(node) == "date" else "agora", *steps]).replace(",", "", 1)


def duration(amount: str, unit: str) -> str:
    names = {
        "day": ("dia", "dias"), "week": ("semana", "semanas"), "month": ("mês", "meses"),
        "year": ("ano", "anos"), "hour": ("hora", "horas"), "minute": ("minuto", "minutos"),
    }  # fmt: skip
    return f"{amount} {names.get(unit.lower().removesuffix('s'), (unit, unit))[amount != '1']}".strip()


def _month_within(condition: exp.Expr, periods: Mapping[exp.Expr, Dated]) -> Dated | None:
    part = date_part(condition.this) if isinstance(condition, exp.EQ) else None
    year = periods.get(part.of) if part and part.part == "month_name" else None
    if not (year and year.period.start and _part_of(year.period) == "year"):
        return None
    month = _moment(f"{year.period.start.year}-{str(literal(condition.expression)).zfill(2)}")
    return replace(year, period=month[0]) if month else None


def _modifier(text: str) -> str:
    if step := re.fullmatch(r"([+-]?)([\d.]+) (\w+)", text):
        return f"{'menos' if step[1] == '-' else 'mais'} {duration(step[2], step[3])}"
    start = re.fullmatch(r"start of (\w+)", text)
    return f"no início do {duration('1', start[1])[2:]}" if start else text


def _moment(text: str) -> tuple[Period, str] | None:
    """The year, month or day that a literal names, and its time if it is the day's first or last."""
    match = _MOMENT.fullmatch(text)
    if not match:
        return None
    year, month, day = (int(number or 1) for number in match.groups()[:3])
    try:
        span = (
            one_day(date(year, month, day)) if match[3] else months_from(year, month, 1 if match[2] else 12)
        )
    except (ValueError, OverflowError):
        return None
    return span, match[4] or ""


def _part_of(span: Period) -> Part | None:
    if span.start is None:
        return None
    spans: dict[Period, Part] = {
        months_from(span.start.year, 1, 12): "year",
        months_from(span.start.year, span.start.month, 1): "month",
        one_day(span.start): "day",
    }
    return spans.get(span)


def _bounded(span: Period, operator: type[exp.Expr]) -> Period | None:
    periods: dict[type[exp.Expr], Period | None] = {
        exp.EQ: span if span.start != span.end else None,
        exp.GTE: Period(span.start, None),
        exp.GT: Period(span.end, None),
        exp.LT: Period(None, span.start),
        exp.LTE: Period(None, span.end),
    }
    return periods.get(operator)
