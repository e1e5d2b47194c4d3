"""One reading of a question, which the planner's stages consume until nothing is left."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

from backend.datasource.catalog import Column, Relation
from backend.understanding.evidence import (
    ColumnRef,
    Cue,
    Figure,
    GrainRef,
    Link,
    Meaning,
    MetricRef,
    Path,
    TableRef,
    tables_of,
)
from backend.understanding.language.concepts import KINDS, concept
from backend.understanding.language.morphology import singular
from backend.understanding.language.tokens import Token
from backend.understanding.plan import (
    Condition,
    Count,
    Defined,
    Function,
    Operand,
    Operator,
    Unplannable,
    tables_in,
)
from backend.understanding.schema import Schema
from backend.understanding.schema.amounts import Amounts

T = TypeVar("T")
GLUE = ("is", "has")


@dataclass(frozen=True)
class Filter:
    condition: Condition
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
    """ "Sem pedidos", "nunca comprou", "menos de três pedidos"."""

    table: str
    fewer_than: int = 1


Content = Meaning | Filter | Threshold | Absence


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


class Sentence:
    def __init__(
        self, path: Path, tokens: Sequence[Token], schema: Schema, amounts: Amounts, fork: int = 0
    ) -> None:
        """Where the planner has to choose, it takes option number `fork`."""
        self.tokens = tokens
        self.schema = schema
        self.amounts = amounts
        self.cost = path.cost
        self.items = [
            Item(m.start, m.end, m.meaning) for m in path.mentions if not isinstance(m.meaning, Link)
        ]
        self.links = [link.concepts for _, link in path.of(Link)]
        self.via: list[Relation] = [ref.via for _, ref in path.of(TableRef) if ref.via]
        self.tables = list(dict.fromkeys(t for mention in path.mentions for t in tables_of(mention.meaning)))
        self.named_tables = {ref.table for _, ref in path.of(TableRef)}
        self.dates: list[Column] = []  # those that the question names for its periods
        self.also_shown: list[str | Operand] = []
        self.has_groups = False
        self.leans_on_history = False
        self.first_noun = min((m.start for m in path.mentions if tables_of(m.meaning)), default=0)
        self.warnings: list[str] = []
        self.forks = 1
        self._fork = fork

    @property
    def has_grain(self) -> bool:
        return any(self.of(GrainRef))

    def mention(self, *tables: str) -> None:
        self.tables += [table for table in tables if table not in self.tables]

    def choose(self, options: Sequence[T]) -> T:
        """Each option makes a rival plan, which the user is asked about."""
        if not options:
            raise Unplannable
        self.forks = max(self.forks, len(options))
        return options[min(self._fork, len(options) - 1)]

    def of(self, kind: type[T]) -> Iterator[tuple[Item, T]]:
        """Safe to take items from while iterating."""
        for item in list(self.items):
            if isinstance(item.meaning, kind) and item in self.items:
                yield item, item.meaning

    def cues(self, *names: str) -> list[Item]:
        return [item for item in self.items if item.cue in names]

    def take(self, *items: Item | None) -> None:
        self.items = [item for item in self.items if item not in items]

    def take_cues(self, *names: str) -> bool:
        found = self.cues(*names)
        self.take(*found)
        return bool(found)

    def merge(self, meaning: Content, *items: Item | None) -> Item:
        """Puts one item in the place of several."""
        parts = [item for item in self.items if item in items]
        merged = Item(min(part.start for part in parts), max(part.end for part in parts), meaning)
        self.items[self.items.index(parts[0])] = merged
        self.take(*parts)
        return merged

    def following(self, item: Item) -> list[Item]:
        return self.items[self.items.index(item) + 1 :]

    def preceding(self, item: Item) -> list[Item]:
        """The nearest first."""
        return self.items[: self.items.index(item)][::-1]

    def after(self, item: Item, skip: Collection[str] = GLUE) -> Item | None:
        """The next item of the same clause."""
        return self._neighbour(item, self.following(item), skip)

    def before(self, item: Item, skip: Collection[str] = GLUE) -> Item | None:
        return self._neighbour(item, self.preceding(item), skip)

    def between(self, first: Item, second: Item) -> list[str]:
        return [token.word for token in self.tokens[first.end : second.start]]

    def word_before(self, item: Item) -> str:
        return self.tokens[item.start - 1].word if item.start else ""

    def clause(self, item: Item) -> int:
        return self.tokens[min(item.start, len(self.tokens) - 1)].clause

    def is_plural(self, item: Item) -> bool:
        word = self.tokens[item.start].plain.split()[0]
        return singular(word) != word

    def is_trade(self, item: Item) -> bool:
        """Whether the word, as "vendas" and "comprou" do, stands for money more than for rows."""
        return concept(self.tokens[item.start].word) in KINDS["monetary"]

    def operand(self, item: Item | None) -> Operand | None:
        """The quantity that the item names or implies."""
        match item and item.meaning:
            case ColumnRef(column) if self.schema.is_quantity(column):
                return column
            case Figure(operand):
                return operand
        return None

    def defined(self, item: Item | None) -> Defined | None:
        if not (item and isinstance(item.meaning, MetricRef)):
            return None
        return Defined(item.meaning.metric, self.fact(item.meaning.tables))

    def fact(self, tables: Collection[str]) -> str:
        """The table where these meet."""
        if tables and (table := self.schema.keys.meeting(tables)):
            return table
        raise Unplannable

    def amount(self, table: str) -> Operand:
        """The main sum of money of a table; of a register of things, their price."""
        options = self.amounts.of(table) or self.amounts.price(table)
        cheapest = min((cost for _, cost in options), default=0)
        self.cost += cheapest
        return self.choose([operand for operand, cost in options if cost == cheapest])

    def filter_table(self, item: Item | None) -> str | None:
        """The table of a value that stands as a noun: "quantas reprovações"."""
        return tables_in(item.meaning.condition)[0] if item and isinstance(item.meaning, Filter) else None

    def _neighbour(self, item: Item, others: list[Item], skip: Collection[str]) -> Item | None:
        found = next((other for other in others if other.cue not in skip), None)
        return found if found and self.clause(found) == self.clause(item) else None
