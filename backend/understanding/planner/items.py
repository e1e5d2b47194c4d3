"""The pieces of a sentence: a meaning with its place, and the meanings that only the planner makes."""

from dataclasses import dataclass
from decimal import Decimal

from backend.database.catalog import Column
from backend.query.model import Bucket, Case, Count, Defined, Filter, Function, Operator
from backend.query.parts import table_of
from backend.understanding.meanings import ColumnRef, Cue, Meaning, Operand, TableRef

Field = Operand | Bucket | Case


@dataclass(frozen=True)
class Restriction:
    condition: Filter
    inherited: bool = False  # from the question before


@dataclass(frozen=True)
class Threshold:
    """A bound on each row or on a group's total; which, only the subject of the question tells."""

    target: Operand | Count | Defined
    function: Function | None
    operator: Operator
    value: Decimal


@dataclass(frozen=True)
class Absence:
    """No such rows, or too few: "sem pedidos", "nunca comprou", "menos de três pedidos"."""

    table: str
    fewer_than: int = 1


@dataclass(frozen=True)
class Bands:
    """Groups that no column holds."""

    case: Case


Content = Meaning | Restriction | Threshold | Absence | Bands


@dataclass(eq=False)
class Item:
    start: int
    end: int
    meaning: Content
    negated: bool = False  # a filter under a "não" or "nunca" whose reach is not settled yet
    wants_both: bool = False  # values joined by "e"

    @property
    def cue(self) -> str | None:
        return self.meaning.name if isinstance(self.meaning, Cue) else None

    @property
    def table(self) -> str | None:
        """The table that it names with a noun."""
        return self.meaning.table if isinstance(self.meaning, TableRef) and not self.meaning.verb else None

    @property
    def column(self) -> Column | None:
        return self.meaning.column if isinstance(self.meaning, ColumnRef) else None

    @property
    def is_verb(self) -> bool:
        return isinstance(self.meaning, TableRef | ColumnRef) and self.meaning.verb

    @property
    def attribute(self) -> Column | None:
        """The column that it names with a noun."""
        return None if self.is_verb else self.column

    @property
    def condition(self) -> Filter | None:
        return self.meaning.condition if isinstance(self.meaning, Restriction) else None

    @property
    def filter_table(self) -> str | None:
        """The table of a value that stands as a noun: "quantas recusas"."""
        return table_of(self.condition) if self.condition else None

    @property
    def noun_table(self) -> str | None:
        """The table that it stands for, by name or by one of its values."""
        return self.table or self.filter_table

    @property
    def is_inherited(self) -> bool:
        return isinstance(self.meaning, Restriction) and self.meaning.inherited

    def touches(self, following: "Item") -> bool:
        """No word stands between the two, not even a filler."""
        return self.end == following.start
