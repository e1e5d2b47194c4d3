"""The one typed Query. Every node is frozen, so two that mean the same are equal."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic, Literal, TypeVar

from sqlglot import exp

from backend.database.catalog import Column, Metric, Relation, StoredValue
from backend.language.pt.periods import Period

Function = Literal["sum", "avg", "min", "max", "count"]
Operator = Literal["=", "<>", "<", "<=", ">", ">="]
Sign = Literal["+", "-", "*", "/"]
DatePart = Literal[
    "year", "month", "day", "month_name", "weekday", "quarter", "day_number", "hour", "week", "semester"
]
Value = StoredValue | Decimal

COMBINED = "(combined)"  # the alias of a UNION or its like, whose columns are shown as they are
EVERY_PERIOD = "todos_os_periodos"  # the alias of a series with its gaps
# For Opaque: the size of a number, and two texts as one.
ABSOLUTE = exp.Abs(this=exp.Placeholder(this="0"))
JOINED = exp.DPipe(this=exp.Placeholder(this="0"), expression=exp.Placeholder(this="1"))
OPPOSITE: dict[Operator, Operator] = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
MIRRORED: dict[Operator, Operator] = {"=": "=", "<>": "<>", "<": ">", ">": "<", "<=": ">=", ">=": "<="}

Tested = TypeVar("Tested", bound="Expr", covariant=True)


@dataclass(frozen=True)
class Ref:
    """A column of an earlier step, or of a table's second use. Any other is the catalog's own Column."""

    source: str
    name: str
    of: "Expr" = field(compare=False, repr=False)
    reads_a_table: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True)
class Stored:
    """A column as it is stored. By itself a column stands for what it means: a date, an amount."""

    column: "Column | Ref"


@dataclass(frozen=True)
class Lit:
    value: Value | None


@dataclass(frozen=True)
class Opaque:
    """SQL with no node of its own. Its holes are filled by `parts`, which are still seen and edited."""

    sql: exp.Expr
    parts: tuple["Part", ...] = ()

    @property
    def name(self) -> str:
        return self.sql.name.lower() if isinstance(self.sql, exp.Anonymous) else self.sql.key


@dataclass(frozen=True)
class Bucket:
    column: "Expr"
    unit: DatePart
    spelling: exp.Expr | None = None  # where it is not the compiler's own, since that decides its type


@dataclass(frozen=True)
class DateDiff:
    start: "Expr"
    end: "Expr"


@dataclass(frozen=True)
class Arith:
    sign: Sign
    left: "Expr"
    right: "Expr"


@dataclass(frozen=True)
class Case:
    tests: tuple["Filter", ...]
    values: tuple["Expr", ...]
    otherwise: "Expr | None" = None


@dataclass(frozen=True)
class Count:
    """Of a table's rows, each once. With no table, of whatever rows the joins make."""

    table: str = ""
    where: tuple["Filter", ...] = ()


@dataclass(frozen=True)
class Agg:
    function: Function
    operand: "Expr"
    distinct: bool = False
    where: tuple["Filter", ...] = ()
    or_zero: bool = False  # when no row passes `where`


@dataclass(frozen=True)
class Defined:
    """A metric of the glossary. Its conditions hold for the whole query."""

    metric: Metric
    table: str
    formula: "Expr" = field(compare=False, repr=False)
    where: tuple["Filter", ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Share:
    """The percentage of a measure that meets `part`; with no part, that falls in each group."""

    measure: "Count | Agg | Defined"
    part: tuple["Filter", ...] = ()


@dataclass(frozen=True)
class Order:
    key: "Expr"
    descending: bool = False
    nulls_first: bool = False
    settles: bool = False  # it is there only to make the order repeatable


@dataclass(frozen=True)
class Window:
    function: "Expr"
    within: tuple["Expr", ...] = ()
    order: tuple[Order, ...] = ()
    frame: exp.Expr | None = None


@dataclass(frozen=True)
class Match(Generic[Tested]):
    column: Tested
    values: tuple[StoredValue, ...]
    negated: bool = False
    keeps_nulls: bool = False

    @property
    def is_single(self) -> bool:
        return len(self.values) == 1 and not self.negated


@dataclass(frozen=True)
class InPeriod(Generic[Tested]):
    column: Tested
    period: Period


@dataclass(frozen=True)
class Filled(Generic[Tested]):
    column: Tested
    negated: bool = False
    blanks: tuple[StoredValue, ...] = ()  # what counts as no value, besides NULL


@dataclass(frozen=True)
class Compare:
    operand: "Expr"
    operator: Operator
    other: "Expr"


@dataclass(frozen=True)
class Like:
    column: "Expr"
    pattern: str
    negated: bool = False
    any_case: bool = False


@dataclass(frozen=True)
class Has:
    """Some of `rows` point to the `anchor` table's row."""

    rows: "Query"
    anchor: str
    negated: bool = False
    at_least: int = 1
    key: Relation | None = None  # the last step to the anchor, once the joins are known


@dataclass(frozen=True)
class Latest:
    """The row is the last, by `order`, of those that share its `within` and meet `among`."""

    order: Column
    within: tuple["Expr", ...] = ()
    among: tuple["Filter", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    filters: tuple["Filter", ...]


@dataclass(frozen=True)
class AllOf:
    filters: tuple["Filter", ...]


@dataclass(frozen=True)
class Not:
    filter: "Filter"


@dataclass(frozen=True)
class Join:
    source: "Source"
    alias: str = ""  # of a step, or of a table's second use
    on: tuple["Filter", ...] = ()  # besides the key
    side: str = ""  # LEFT, RIGHT or FULL
    key: Relation | None = None  # it climbs this to a parent, and so repeats no row
    child: str = ""  # the alias of the table that it climbs from, if that has one


@dataclass(frozen=True)
class Versus:
    """The first measure under each of two conditions, then how much the first is above the second."""

    first: "Filter"
    second: "Filter"
    in_percent: bool = False  # which of the two changes is asked for
    way: Literal["", "rise", "fall"] = ""  # keeps the groups that moved so, the furthest first
    size: int | None = None  # of those


@dataclass(frozen=True)
class Rank:
    """The query's limit holds within each of these, and starts at a place."""

    within: tuple["Expr", ...] = ()
    place: int = 1


@dataclass(frozen=True)
class Running:
    """Beside each period of a series: its total so far, the average of the last few, or its growth."""

    periods: int | None = None
    is_growth: bool = False


@dataclass(frozen=True)
class Pareto:
    """The largest groups that make up a share of the total. With no share, all of them in classes."""

    percent: int | None = None
    counts: bool = False  # how many they are, and not which


@dataclass(frozen=True)
class TopShare:
    """What the groups within the query's limit add up to, and their share of the total of them all."""


@dataclass(frozen=True)
class Averaged:
    """The average of the groups' figures or, with a side, the groups on that side of it."""

    side: Literal["", ">", "<"] = ""
    counts: bool = False


@dataclass(frozen=True)
class Query:
    source: "Source | None" = None
    shown: tuple["Expr", ...] = ()
    filters: tuple["Filter", ...] = ()
    groups: tuple["Expr", ...] = ()
    having: tuple["Filter", ...] = ()
    order: tuple[Order, ...] = ()
    limit: int | None = None
    offset: int = 0
    distinct: bool = False
    joins: tuple[Join, ...] = ()
    alias: str = ""
    rest: tuple[Opaque, ...] = ()  # clauses with no field of their own, such as DISTINCT ON
    stage: "Stage | None" = None  # what is worked out from its result
    once: tuple[Column, ...] = ()  # of its root; rows that are the same in all of these count as one
    gaps: tuple[str, ...] = ()  # the periods of a series that have no rows, and are shown as zeros
    names: tuple[str, ...] = field(default=(), compare=False)  # of `shown`; the compiler has its own

    @property
    def root(self) -> str:
        """The table that it starts from, if it is one."""
        return self.source if isinstance(self.source, str) else ""

    @property
    def sort(self) -> Order | None:
        return self.order[0] if self.order else None


Source = str | Query | Opaque
Stage = Versus | Rank | Running | Pareto | TopShare | Averaged
Measure = Count | Agg | Defined | Share
Expr = Column | Ref | Stored | Lit | Bucket | DateDiff | Arith | Case | Measure | Window | Query | Opaque
Filter = (
    Match[Expr] | InPeriod[Expr] | Filled[Expr] | Compare | Like | Has | Latest | AnyOf | AllOf | Not | Opaque
)
Part = Expr | Filter | Order | Join
