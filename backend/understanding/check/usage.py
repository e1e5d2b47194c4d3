"""What a query reads and writes out, and whether that bears a meaning out."""

from contextlib import suppress
from decimal import Decimal, InvalidOperation

import sqlglot
from sqlglot import exp

from backend.database.schema import Schema
from backend.language.pt.morphology import fold
from backend.language.pt.periods import DAY, Period
from backend.understanding.evidence import ColumnRef, Figure, Meaning, MetricRef, Number, TableRef, ValueRef
from backend.understanding.plan import columns_of
from backend.understanding.sql.facts import columns_read, table_of


class Usage:
    def __init__(self, tree: exp.Query, schema: Schema) -> None:
        catalog = schema.catalog
        self._tree, self._schema = tree, schema
        self._tables = {table.name for node in tree.find_all(exp.Table) if (table := table_of(node, catalog))}
        self._columns = set(columns_read(tree, catalog))
        stars = tree.find_all(exp.Star)
        self._selects_all = any(isinstance(star.parent, exp.Select | exp.Column) for star in stars)
        self._literals = {fold(literal.name) for literal in tree.find_all(exp.Literal)}
        self._numbers = {number for text in self._literals if (number := as_number(text)) is not None}

    @property
    def reads_the_clock(self) -> bool:
        return bool(self._tree.find(exp.CurrentDate, exp.CurrentTimestamp)) or "now" in self._literals

    def writes_out(self, word: str) -> bool:
        return any(word in literal for literal in self._literals)

    def uses(self, meaning: Meaning) -> bool:
        match meaning:
            case TableRef(table):
                children = self._schema.keys.children(table)
                return table in self._tables or any(relation.child in self._tables for relation in children)
            case ColumnRef(operand) | Figure(operand):
                return {*columns_of(operand)} <= self._columns or (
                    self._selects_all and operand.table in self._tables
                )
            case MetricRef(metric):
                parts = (
                    sqlglot.parse_one(sql, dialect=self._schema.catalog.dialect)
                    for sql in (metric.sql, metric.where)
                    if sql
                )
                needed = {column.name.lower() for part in parts for column in part.find_all(exp.Column)}
                return needed <= {column.name.lower() for column in self._columns}
            case ValueRef(column, values):
                is_flag = bool(self._schema.flags(column)) and column in self._columns
                return is_flag or any(spells(text, value) for text in self._literals for value in values)
            case Period():
                return self._covers(meaning)
            case Number():
                return bool(ways_to_write(meaning) & self._numbers)
        return False

    def _covers(self, period: Period) -> bool:
        edges = [day for day in (period.start, period.end and period.end - DAY, period.end) if day]
        width = len({"year": "2000", "month": "2000-01", "day": "2000-01-01"}[period.grain])
        wanted = {day.isoformat()[:width] for day in (edges[:-1] if period.start and period.end else edges)}
        if period.start and period.end:
            wanted |= {(period.start - DAY).isoformat()}
        by_parts = any({Decimal(day.year), Decimal(day.month)} <= self._numbers for day in edges[:1])
        by_quarter = Decimal(edges[0].year) in self._numbers and "quarter" in self._tree.sql().lower()
        return (
            by_parts or by_quarter or any(text[:width] in wanted or text in wanted for text in self._literals)
        )


def spells(literal: str, stored: object) -> bool:
    text, value = fold(literal), fold(str(stored)).strip()
    return text.strip("% ") == value or (
        "%" in text and len(text.strip("%")) > 2 and text.strip("%") in value
    )


def as_number(text: str) -> Decimal | None:
    with suppress(InvalidOperation):
        return number if (number := Decimal(text)).is_finite() else None
    return None


def ways_to_write(number: Number) -> set[Decimal]:
    """The ways in which a query may write it: converted, as a fraction, or one off for a strict bound."""
    value = number.value
    converted = (
        {value * number.unit.size, value / 100, value * 24, value * 60, value / 1000}
        if number.unit
        else set()
    )
    return {value, value - 1, value + 1, *converted}
