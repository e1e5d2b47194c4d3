"""The senses of a question's spans, and the ways to read the whole of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from backend.database.catalog import Column, StoredValue
from backend.language.pt.periods import Period
from backend.language.pt.tokens import Token
from backend.query.model import Arith, Part
from backend.understanding import costs
from backend.understanding.meanings import (
    ColumnRef,
    Cue,
    Figure,
    Meaning,
    MetricRef,
    Number,
    TableRef,
    ValueRef,
    tables_of,
)

M = TypeVar("M")


@dataclass(frozen=True)
class Span:
    start: int  # in tokens
    end: int

    @property
    def positions(self) -> range:
        return range(self.start, self.end)

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True)
class Mention(Span):
    meaning: Meaning
    cost: float = field(default=0, compare=False)


@dataclass(frozen=True)
class Edge(Span):
    """One way to read a span. Fillers have no meanings; "preço médio do item" has two."""

    cost: float
    meanings: tuple[Meaning, ...] = ()


@dataclass(frozen=True)
class Path:
    """One way to read the whole question."""

    cost: float = 0
    mentions: tuple[Mention, ...] = ()
    tables: frozenset[str] = frozenset()

    def of(self, kind: type[M]) -> Iterator[tuple[Mention, M]]:
        return ((mention, mention.meaning) for mention in self.mentions if isinstance(mention.meaning, kind))

    def has_cue(self, *names: str) -> bool:
        return any(cue.name in names for _, cue in self.of(Cue))

    def has(self, kind: type[Meaning]) -> bool:
        return any(self.of(kind))


@dataclass(frozen=True, eq=False)
class Evidence:
    text: str
    tokens: tuple[Token, ...]
    edges: tuple[Edge, ...]
    paths: tuple[Path, ...]  # the cheapest first; never empty
    today: date = date.max  # that its periods were counted from

    @property
    def best(self) -> Path:
        return self.paths[0]

    @property
    def tables(self) -> tuple[str, ...]:
        """Those of the best reading first, then those of its near rivals."""
        near = self.near(costs.SURE)
        named = (table for path in near for m in path.mentions for table in tables_of(m.meaning))
        return tuple(dict.fromkeys(named))

    def said(self, span: Span) -> str:
        return self.text[self.tokens[span.start].start : self.tokens[span.end - 1].end]

    def rivals(self, mention: Mention) -> list[Meaning]:
        """Every meaning that the words of this mention may have."""
        return [meaning for edge in self.edges if edge.overlaps(mention) for meaning in edge.meanings]

    def hints(self, *, with_tables: bool = False) -> list[str]:
        """What the question was found to name, for a model that writes its SQL."""
        near = self.near(costs.OUTRIGHT)
        hints: dict[str, dict[str, None]] = {}
        for mention in (mention for path in near for mention in path.mentions):
            is_wanted = with_tables or not isinstance(mention.meaning, TableRef)
            if is_wanted and (hint := _hint(mention.meaning)):
                hints.setdefault(self.said(mention), {})[hint] = None
        return [f'"{said}": {" or ".join(list(options)[:3])}' for said, options in hints.items()]

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @property
    def meanings(self) -> list[Meaning]:
        """Every sense of every span, in whichever reading."""
        return [meaning for edge in self.edges for meaning in edge.meanings]

    def near(self, margin: float) -> list[Path]:
        """The best reading, and those within a margin of it."""
        return [path for path in self.paths if path.cost <= self.best.cost + margin]


def _hint(meaning: Meaning) -> str | None:
    match meaning:
        case TableRef(table):
            return f"table {table}"
        case ValueRef(column, values):
            written = ", ".join(map(_literal, values))
            return f"{_name(column)} " + (f"= {written}" if len(values) == 1 else f"IN ({written})")
        case ColumnRef(operand) | Figure(operand):
            return _name(operand)
        case MetricRef(defined):
            return f"the metric {defined.metric.name}"
        case Period(start, end):
            edges = ((">=", start), ("<", end))
            return " AND ".join(f"<date column> {sign} '{day}'" for sign, day in edges if day)
        case Number(value, unit) if unit and unit.size != 1 and unit.dimension != "time":
            return f"{(value * unit.size).normalize():f} in the base unit"
    return None


def _name(operand: Part) -> str:
    if isinstance(operand, Arith):
        return f"({_name(operand.left)} {operand.sign} {_name(operand.right)})"
    return f"{operand.table}.{operand.name}" if isinstance(operand, Column) else "1"


def _literal(value: StoredValue) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value).upper()
