"""What a span of a question can mean."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from backend.database.catalog import Column, Relation, StoredValue
from backend.language.pt.periods import Period
from backend.language.pt.units import Unit
from backend.query.model import Arith, DateDiff, DatePart, Defined, Filter, Function
from backend.query.parts import table_of, tables_in
from backend.understanding.ledgers import Ledger

Operand = Column | Arith | DateDiff  # a stored number, or one that a row's numbers make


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
    grain: DatePart
    series: bool = False  # "mensal" groups by itself; "mês" needs a "por"


@dataclass(frozen=True)
class Recurring:
    """Some days of every week, or hours of every day."""

    unit: DatePart
    values: tuple[int, ...]
    may_be_one: bool = False  # "no sábado" may be only the last


@dataclass(frozen=True)
class Owed:
    """Bills still to be paid, in one of the states that time.yaml lists."""

    ledger: Ledger
    state: str
    today: date = field(compare=False)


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
    | Recurring
    | Owed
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
        case Owed(ledger):
            return (ledger.table,)
    return ()


def is_unsure(meaning: Meaning) -> bool:
    """Unknown, or only like a stored value."""
    return isinstance(meaning, Unknown) or (isinstance(meaning, ValueRef) and not meaning.exact)
