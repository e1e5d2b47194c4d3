"""One reading of a question, which the planner's stages consume until nothing is left."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

from backend.database.catalog import Column, Relation
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS, concept
from backend.language.pt.morphology import singular
from backend.language.pt.tokens import Token
from backend.query.model import Arith, Defined, Match, Query
from backend.query.parts import columns_of, tables_in
from backend.understanding import costs
from backend.understanding.amounts import Amounts
from backend.understanding.evidence import Path
from backend.understanding.meanings import ColumnRef, Figure, Link, MetricRef, Operand, TableRef, tables_of
from backend.understanding.planner.items import Content, Item, Restriction
from backend.understanding.reasons import Assumption, Guess, Reason, Unplannable

T = TypeVar("T")
GLUE = ("is", "has")  # cues that join words without adding to them


class Sentence:
    def __init__(
        self, path: Path, tokens: Sequence[Token], schema: Schema, amounts: Amounts, fork: int = 0
    ) -> None:
        """Where the planner has to choose, it takes option number `fork`."""
        self.tokens = tokens
        self.schema = schema
        self.amounts = amounts
        self.cost = path.cost
        self.items = [Item(m.start, m.end, m.meaning) for m in path.mentions if type(m.meaning) is not Link]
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
        self.assumptions: list[Assumption] = []
        self.subject: str | None = None  # the table that each row of the result stands for
        self.counts_groups = False  # how many groups pass a bound, and not which
        self.implied = {figure.operand for _, figure in path.of(Figure)}
        self.last: Query | None = None  # the conversation's latest query
        self.forks = 1
        self._fork = fork

    def mention(self, *tables: str) -> None:
        self.tables += [table for table in tables if table not in self.tables]

    def assume(self, guess: Guess, about: object = "") -> None:
        self.cost += costs.OF_A_GUESS.get(guess, 0)
        self.assumptions.append(Assumption(guess, name_of(about)))

    def choose(self, options: Sequence[T], lacking: Reason = Reason.NO_FIGURE) -> T:
        """Each option makes a rival plan, which the user is asked about."""
        if not options:
            raise Unplannable(lacking)
        self.forks = max(self.forks, len(options))
        return options[min(self._fork, len(options) - 1)]

    def of(self, kind: type[T]) -> Iterator[tuple[Item, T]]:
        """Safe to take items from while iterating."""
        for item in list(self.items):
            if isinstance(item.meaning, kind) and item in self.items:
                yield item, item.meaning

    def cues(self, *names: str) -> list[Item]:
        return [item for item in self.items if item.cue in names]

    def has(self, kind: type[Content]) -> bool:
        return any(isinstance(item.meaning, kind) for item in self.items)

    def first(self, fits: Callable[[Item], object]) -> Item | None:
        return next(filter(fits, self.items), None)

    def conditions(self, kind: type[T]) -> list[tuple[Item, T]]:
        """A Match among them is on a column, and not on a part of a date."""
        found = ((item, item.condition) for item in self.items if isinstance(item.condition, kind))
        return [
            (i, test) for i, test in found if not isinstance(test, Match) or isinstance(test.column, Column)
        ]

    def append(self, *meanings: Content) -> None:
        """Adds what the question leaves unsaid, as if it came last."""
        end = len(self.tokens) - 1
        for meaning in meanings:
            self.items.append(Item(end, end + 1, meaning))
            if isinstance(meaning, Restriction):
                self.mention(*tables_in(meaning.condition))

    def insert_before(self, item: Item, new: Item) -> None:
        self.items.insert(self.items.index(item), new)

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

    def right_after(self, item: Item) -> Item | None:
        return self.after(item, skip=())

    def right_before(self, item: Item) -> Item | None:
        return self.before(item, skip=())

    def cue_after(self, item: Item, *names: str) -> Item | None:
        """The very next item, if it is one of these cues."""
        after = self.right_after(item)
        return after if after and after.cue in names else None

    def cue_before(self, item: Item, *names: str) -> Item | None:
        before = self.right_before(item)
        return before if before and before.cue in names else None

    def items_between(self, first: Item, second: Item) -> list[Item]:
        return self.items[self.items.index(first) + 1 : self.items.index(second)]

    def between(self, first: Item, second: Item) -> list[str]:
        return [token.word for token in self.tokens[first.end : second.start]]

    def are_joined_by(self, first: Item, second: Item, joints: Collection[str]) -> bool:
        """They are side by side, or have just one of these words between them."""
        words = self.between(first, second)
        return not words or (len(words) == 1 and words[0] in joints)

    def word(self, item: Item) -> str:
        return self.tokens[item.start].word

    def words_before(self, item: Item, count: int) -> set[str]:
        return {token.word for token in self.tokens[max(0, item.start - count) : item.start]}

    def word_before(self, item: Item) -> str:
        return self.tokens[item.start - 1].word if item.start else ""

    def clause(self, item: Item) -> int:
        return self.tokens[min(item.start, len(self.tokens) - 1)].clause

    def share_a_clause(self, first: Item, second: Item) -> bool:
        return self.clause(first) == self.clause(second)

    def is_plural(self, item: Item) -> bool:
        word = self.tokens[item.start].plain.split()[0]
        return singular(word) != word

    def is_trade(self, item: Item) -> bool:
        """Whether the word, as "vendas" and "comprou" do, stands for money more than for rows."""
        return concept(self.word(item)) in KINDS["monetary"] | KINDS["money"]

    def is_measurable(self, item: Item | None) -> bool:
        return bool(self.operand(item) or self.defined(item))

    def operand(self, item: Item | None) -> Operand | None:
        """The quantity that the item names or implies."""
        match item and item.meaning:
            case ColumnRef(column) if self.schema.is_quantity(column):
                return column
            case Figure(operand):
                return operand
        return None

    def defined(self, item: Item | None) -> Defined | None:
        return item.meaning.defined if item and isinstance(item.meaning, MetricRef) else None

    def fact(self, tables: Collection[str]) -> str:
        """The table where these meet."""
        if tables and (table := self.schema.keys.meeting(tables)):
            return table
        raise Unplannable(Reason.NO_JOIN)

    def amount(self, table: str) -> Operand:
        """The main sum of money of a table; of a register of things, their price."""
        options = self.amounts.of(table) or self.amounts.price(table)
        cheapest = min((cost for _, cost in options), default=0)
        self.cost += cheapest
        operand = self.choose([operand for operand, cost in options if cost == cheapest])
        self.implied.add(operand)
        return operand

    def _neighbour(self, item: Item, others: list[Item], skip: Collection[str]) -> Item | None:
        found = next((other for other in others if other.cue not in skip), None)
        return found if found and self.share_a_clause(found, item) else None


def name_of(part: object) -> str:
    if isinstance(part, Column | Arith):
        return " ".join(f"{column.table}.{column.name}" for column in columns_of(part))
    return str(part)
