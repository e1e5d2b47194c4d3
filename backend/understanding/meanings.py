"""What a span of a question can mean."""

from dataclasses import dataclass
from decimal import Decimal

from backend.database.catalog import Column, Relation, StoredValue
from backend.language.pt.periods import Grain, Period
from backend.language.pt.units import Unit
from backend.query.model import Arith, Defined, Filter, Function
from backend.query.parts import table_of, tables_in

Operand = Column | Arith  # a stored number, or one that a row's numbers make


@dataclass(frozen=True)
class TableRef:
    table: str
    via: Relation | None = None  # named by its role: "responsável" for a table of employees
    verb: bool = False  # "vendeu", not "vendas"


@dataclass(frozen=True)
class ColumnRef:
    column: Column
    verb: bool = False  # "emitidas", not "emissão"


@dataclass(frozen=True)
class Figure:
    """A number that a word implies without naming it: "gastou", "ticket", "caro"."""

    operand: Operand
    function: Function | None = None
    inverted: bool = False  # "mais barato" asks for the least of it
    spending: bool = False


@dataclass(frozen=True)
class MetricRef:
    defined: Defined


@dataclass(frozen=True)
class ValueRef:
    column: Column
    values: tuple[StoredValue, ...]
    exact: bool = True  # not by a part of the name, by ear or by a synonym


@dataclass(frozen=True)
class FilterRef:
    """Words that stand for a whole condition."""

    condition: Filter


@dataclass(frozen=True)
class Number:
    value: Decimal
    unit: Unit | None = None


@dataclass(frozen=True)
class GrainRef:
    grain: Grain
    series: bool = False  # "mensal" groups by itself; "mês" needs a "por"


@dataclass(frozen=True)
class Cue:
    name: str


@dataclass(frozen=True)
class Link:
    """A word such as "mora", accounted for when the plan touches one of its concepts."""

    concepts: frozenset[str]


@dataclass(frozen=True)
class Unknown:
    word: str


Meaning = (
    TableRef
    | ColumnRef
    | Figure
    | MetricRef
    | ValueRef
    | FilterRef
    | Period
    | Number
    | GrainRef
    | Cue
    | Link
    | Unknown
)


def tables_of(meaning: Meaning) -> tuple[str, ...]:
    match meaning:
        case TableRef(table):
            return (table,)
        case ColumnRef(operand) | Figure(operand) | ValueRef(operand):
            return (table_of(operand),)
        case FilterRef(condition):
            return tuple(tables_in(condition))
        case MetricRef(defined):
            return (defined.table,)
    return ()


def is_unsure(meaning: Meaning) -> bool:
    """Unknown, or only like a stored value."""
    return isinstance(meaning, Unknown) or (isinstance(meaning, ValueRef) and not meaning.exact)
