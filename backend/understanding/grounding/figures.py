"""Finds the words that imply a number without naming its column: "faturou", "ganha", "mais caro"."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import chain

from backend.database.catalog import Column, Table
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import WordList, concept, is_verb, translations
from backend.language.pt.morphology import fold, lemma
from backend.language.pt.tokens import Token
from backend.language.pt.units import MONEY, UNIT_PHRASES, Unit
from backend.language.pt.vocabulary import CONCEPTS, GRAMMAR, folded
from backend.query.parts import table_of
from backend.understanding import costs
from backend.understanding.amounts import Amounts
from backend.understanding.evidence import Edge
from backend.understanding.meanings import Figure, Operand, TableRef

_FIGURES = [(WordList(figure["words"]), figure) for figure in CONCEPTS["figures"]]
_SALES = ("venda", "pedido")
_TRADE = WordList(CONCEPTS["trade"])
ADJECTIVES = {lemma(fold(word)): folded(entry) for word, entry in GRAMMAR["adjectives"].items()}


class Figures:
    def __init__(self, schema: Schema, amounts: Amounts) -> None:
        self._schema = schema
        self._amounts = amounts
        self._operands = cache(self._operands_for)
        self._measures = schema.gather(_measures)
        self._operands("amount")  # The slowest to find, and no question should wait for it.

    def find(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        yield from self._traded(tokens, start)
        yield from self._measured(tokens, start)
        for cost, figure in (*self._named(tokens, start), *self._compared(tokens, start)):
            yield Edge(start, start + 1, costs.IMPLIED_FIGURE + cost, (figure,))

    def _named(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[float, Figure]]:
        word, before = tokens[start].word, tokens[start - 1].word if start else ""
        for entry in (entry for words, entry in _FIGURES if word in words):
            if "after" in entry and before not in folded(entry["after"]):
                continue
            if word.endswith("mos") and "amount" not in entry["of"]:
                continue  # "quanto recebemos" is the firm's income, and nobody's pay
            function, spending = entry.get("aggregate"), entry.get("spending", False)
            for rank, about in enumerate(folded(entry["of"])):
                for operand, cost in self._operands(about):
                    if isinstance(operand, Column) and operand.is_date:
                        continue
                    if about == "amount" and function:
                        cost += self._as_a_total(table_of(operand), spending)
                    if entry.get("income") and self._amounts.is_outgoing(table_of(operand)):
                        continue
                    figure = Figure(operand, function, spending=spending)
                    yield cost + rank * costs.EACH_FURTHER_CHOICE, figure

    def _as_a_total(self, table: str, spending: bool) -> float:
        amounts = self._amounts.kept_for(table)
        cost = costs.SPENT_AS_INCOME if spending else 0
        if amounts.is_outgoing(table):
            cost = 0 if spending else costs.WRONG_DIRECTION
        elif not (spending or table in self._tables_of_trade or self._schema.keys.parents(table)):
            cost = costs.WRONG_DIRECTION  # beside the sales, a sheet that ties to nothing is other money
        if amounts.is_line(table) or self._schema.head(table) in ("pagamento", "parcela", "recebimento"):
            cost += costs.DETAIL_TABLE
        return cost if amounts.is_event(table) else cost + costs.TOTAL_OF_A_REGISTER

    def _compared(self, tokens: Sequence[Token], start: int) -> Iterator[tuple[float, Figure]]:
        if start and tokens[start - 1].word in word_classes.DEGREES:
            for rank, about in enumerate(ADJECTIVES.get(lemma(tokens[start].word), ())):
                for operand, cost in self._operands(about.lstrip("-")):
                    figure = Figure(operand, inverted=about.startswith("-"))
                    yield cost + rank * costs.EACH_FURTHER_CHOICE, figure

    def _measured(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        """Both "quantos quilos" and "em reais" ask for what is kept in them."""
        if start and tokens[start - 1].word in word_classes.BEFORE_A_UNIT:
            for end, unit in UNIT_PHRASES.at([token.word for token in tokens], start):
                kept_in_it = [(column, 0) for column, own_unit, _ in self._measures if own_unit == unit]
                for operand, cost in self._operands("amount") if unit == MONEY else kept_in_it:
                    yield Edge(start, end, costs.IMPLIED_FIGURE + cost, (Figure(operand),))

    def _traded(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        word = tokens[start].word
        if (word in _TRADE or concept(word) == "venda") and lemma(word) not in ADJECTIVES:
            for table in self._tables_of_trade:
                if not is_verb(word) and any(map(self._holds_sales, self._amounts.headers(table))):
                    continue  # one sale has many lines
                if (cost := self._as_a_total(table, spending=False)) < costs.WRONG_DIRECTION:
                    sales = TableRef(table, verb=is_verb(word))
                    yield Edge(start, start + 1, costs.UNNAMED_SALES + cost, (sales,))

    def _holds_sales(self, table: str) -> bool:
        return table in self._tables_of_trade or self._schema.head(table) in _SALES

    @cached_property
    def _tables_of_trade(self) -> list[str]:
        """Beside a table of sales, other money is no sale unless its rows belong to one."""
        schema = self._schema
        with_money = list(dict.fromkeys(table_of(operand) for operand, _ in self._operands("amount")))
        sales = [t.name for t in schema.catalog.tables if schema.head(t.name) in _SALES]
        return [t for t in with_money if not sales or any(schema.keys.reaches(t, sale) for sale in sales)]

    def _operands_for(self, about: str) -> list[tuple[Operand, float]]:
        schema, wanted = self._schema, concept(about)
        if about in ("amount", "preco"):
            tables = ((self._amounts.kept_for(table.name), table.name) for table in schema.catalog.tables)
            by_table = ((kept.of if about == "amount" else kept.price)(name) for kept, name in tables)
            return list(chain.from_iterable(by_table))
        columns = (column for column, _, concepts in self._measures if wanted in concepts)
        return [(column, costs.EACH_WORD_OF_A_COLUMN * len(schema.words(column))) for column in columns]


def _measures(schema: Schema, table: Table) -> Iterator[tuple[Column, Unit | None, frozenset[str]]]:
    for column in table.columns:
        if schema.is_quantity(column) or schema.grain(column):
            senses = (sense for word in schema.words(column) for sense in translations(word.text))
            yield column, schema.unit(column), schema.concepts(column).union(map(concept, senses))
