"""A query as a small typed value, with no SQL in it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from backend.database.catalog import Column, Metric, Relation, StoredValue
from backend.language.pt.periods import Grain, Period

Function = Literal["sum", "avg", "min", "max"]
Operator = Literal["=", "<>", "<", "<=", ">", ">="]


class Unplannable(Exception):
    """This reading leaves a word unused, or asks for what one plan cannot express."""


@dataclass(frozen=True)
class Product:
    """The amount of a line that stores only a quantity and a price."""

    quantity: Column
    price: Column

    @property
    def table(self) -> str:
        return self.quantity.table


Operand = Column | Product


@dataclass(frozen=True)
class Bucket:
    column: Column
    grain: Grain

    @property
    def table(self) -> str:
        return self.column.table


@dataclass(frozen=True)
class Match:
    column: Column
    values: tuple[StoredValue, ...]
    negated: bool = False
    keeps_nulls: bool = False  # "tirando X" keeps the rows with no value; "não são X" cannot vouch for them

    @property
    def is_single(self) -> bool:
        return len(self.values) == 1 and not self.negated


@dataclass(frozen=True)
class Compare:
    operand: Operand
    operator: Operator
    other: Decimal | Column


@dataclass(frozen=True)
class During:
    column: Column
    period: Period


@dataclass(frozen=True)
class Filled:
    """Has a value: not NULL, not blank and, for a quantity, not zero."""

    column: Column
    negated: bool = False
    allows_zero: bool = False  # zero is a fair answer to "o menor"


@dataclass(frozen=True)
class AnyOf:
    conditions: tuple["Condition", ...]


@dataclass(frozen=True)
class Exists:
    """A row of `table` points to the `anchor` row and meets the conditions."""

    table: str
    anchor: str
    conditions: tuple["Condition", ...] = ()
    negated: bool = False
    at_least: int = 1  # how many such rows


Condition = Match | Compare | During | Filled | AnyOf | Exists


@dataclass(frozen=True)
class Count:
    table: str
    distinct: Column | None = None


@dataclass(frozen=True)
class Aggregate:
    function: Function
    operand: Operand

    @property
    def table(self) -> str:
        return self.operand.table


@dataclass(frozen=True)
class Defined:
    """A metric of the glossary."""

    metric: Metric
    table: str


@dataclass(frozen=True)
class Share:
    """The percentage of the rows, or of a sum, that meets `part`; with no part, that falls in each group."""

    table: str
    part: tuple[Condition, ...]
    operand: Operand | None = None


Measure = Count | Aggregate | Defined | Share
Field = Column | Product | Bucket


@dataclass(frozen=True)
class Having:
    measure: Measure
    operator: Operator
    value: Decimal


@dataclass(frozen=True)
class Order:
    key: Field | Measure
    descending: bool = False


@dataclass(frozen=True)
class Plan:
    """With measures, the fields are its groups."""

    root: str = ""  # every other table is joined as a parent of this one; the planner chooses it last
    fields: tuple[Field, ...] = ()
    measures: tuple[Measure, ...] = ()
    filters: tuple[Condition, ...] = ()
    having: tuple[Having, ...] = ()
    order: Order | None = None
    limit: int | None = None
    distinct: bool = False
    counts_groups: bool = False  # how many groups pass `having`, and not which
    subject: str | None = None  # the table that each row of the result stands for
    via: tuple[Relation, ...] = ()

    @property
    def all_measures(self) -> list[Measure]:
        """Those shown, and those that bound the groups."""
        return [*self.measures, *(having.measure for having in self.having)]

    @property
    def subqueries(self) -> list[Exists]:
        return [found for found in self.filters if isinstance(found, Exists)]

    @property
    def row_tables(self) -> set[str]:
        """The tables whose own rows it goes through."""
        return {self.root, *(subquery.table for subquery in self.subqueries)}

    @property
    def matches(self) -> list[Match]:
        return [found for found in flattened(self.filters) if isinstance(found, Match)]


def is_average(measure: Measure) -> bool:
    return isinstance(measure, Aggregate) and measure.function == "avg"


def columns_of(part: Condition | Measure | Field) -> Iterator[Column]:
    """The columns that it reads from the rows of the query itself, so none of those inside an Exists."""
    match part:
        case Column():
            yield part
        case Product(quantity, price):
            yield from (quantity, price)
        case Match(column) | During(column) | Filled(column) | Bucket(column) | Count(_, Column() as column):
            yield column
        case Compare(operand, _, other):
            yield from columns_of(operand)
            if isinstance(other, Column):
                yield other
        case Aggregate(_, operand):
            yield from columns_of(operand)
        case AnyOf(conditions):
            yield from (column for condition in conditions for column in columns_of(condition))
        case Share(_, conditions, operand):
            yield from columns_of(AnyOf(conditions))
            if operand:
                yield from columns_of(operand)


def tables_in(*parts: Condition | Measure | Field) -> list[str]:
    tables = []
    for part in parts:
        tables += [column.table for column in columns_of(part)]
        match part:
            case Exists(_, table) | Count(table) | Defined(_, table):
                tables.append(table)
            case AnyOf(conditions) | Share(_, conditions):
                tables += tables_in(*conditions)
    return list(dict.fromkeys(tables))


def flattened(conditions: tuple[Condition, ...]) -> Iterator[Condition]:
    """With the conditions inside each positive Exists brought up, as the question had them."""
    for condition in conditions:
        if isinstance(condition, Exists) and condition.conditions and not condition.negated:
            yield from condition.conditions
        else:
            yield condition
