"""Rules out a column or value that shares a word with the question, and is not what it says."""

from collections.abc import Sequence

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.concepts import KINDS, concept
from backend.language.pt.morphology import lemma
from backend.language.pt.tokens import Token
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.likeness import spoken_keys
from backend.understanding.meanings import (
    ColumnRef,
    Figure,
    TableRef,
    ValueRef,
)

_MONEY = KINDS["money"] | KINDS["monetary"]


def column_of(edge: Edge) -> Column | None:
    match edge.meanings:
        case [ColumnRef(column)]:
            return column
    return None


def _yields_to_the_sales(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """A client's "compras" are the firm's sales, sooner than half the name of one of the client's columns."""
    meaning = edge.meanings[-1] if edge.meanings else None
    if not isinstance(meaning, ColumnRef | ValueRef) or len(edge.positions) > 1 or edge.cost < costs.SURE:
        return False
    rivals = (m for rival in edges if rival.positions == edge.positions for m in rival.meanings)
    is_trade = concept(tokens[edge.start].word) in ("compra", "venda")
    return (
        is_trade and schema.is_people(meaning.column.table) and any(isinstance(m, TableRef) for m in rivals)
    )


def _yields_to_the_price(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """What a thing "custa" is its price, though the firm's "custo" stands beside it."""
    column = column_of(edge)
    if not (column and len(edge.positions) == 1 and tokens[edge.start].word in ("custa", "custam")):
        return False
    figures = (m for e in edges if e.positions == edge.positions for m in e.meanings if isinstance(m, Figure))
    prices = (f.operand for f in figures if isinstance(f.operand, Column) and f.operand != column)
    return any(price.table == column.table and "preco" in schema.concepts(price) for price in prices)


def _qualifies_money(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """The "faturamento líquido" is no net weight."""
    column = column_of(edge)
    if not (column and edge.start and tokens[edge.start].word.startswith(("liquid", "brut"))):
        return False
    return "peso" in schema.concepts(column) and concept(tokens[edge.start - 1].word) in _MONEY


def _qualifies_a_figure(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """The "frete médio" is an average, though some client's size is "médio"."""
    is_a_value = bool(edge.meanings) and isinstance(edge.meanings[-1], ValueRef)
    if not (is_a_value and len(edge.positions) == 1 and lemma(tokens[edge.start].word) == "medi"):
        return False
    columns = (column_of(other) for other in edges if other.end == edge.start and other.cost < costs.SURE)
    return any(column and schema.is_quantity(column) for column in columns)


def _is_a_far_fetched_deed(
    edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema
) -> bool:
    """By a neighbouring word, a verb may name a table or a date, and no other column."""
    match edge.meanings:
        case [ColumnRef(column, verb=True)] if not column.is_date:
            said = spoken_keys(tokens[edge.start].word)
            shared = (said[key] for word in schema.words(column) for key in word.keys & said.keys())
            return not column.synonyms and min(shared, default=0) >= costs.STANDS_FOR
    return False


def _yields_to_more_of_a_name(
    edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema
) -> bool:
    """Where several words are all in one name, each alone is not another's."""
    part = edge.meanings[-1] if edge.meanings else None
    if not isinstance(part, ValueRef) or part.exact:
        return False
    longer = (e for e in edges if e.covers(edge) and e.positions != edge.positions and e.cost <= edge.cost)
    return any(isinstance(m, ValueRef) and m.column == part.column for e in longer for m in e.meanings)


def _counts_in_units(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """What is asked "em unidades" is a quantity, though a branch is a "unidade" too."""
    words = [token.word for token in tokens[max(edge.start - 1, 0) : edge.end]]
    return words == ["em", "unidades"] and any(isinstance(m, TableRef) for m in edge.meanings)


def _yields_to_a_taught_table(
    edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema
) -> bool:
    """The glossary's word for a table is not a column that only abbreviates it, or holds its codes."""
    column = column_of(edge)
    if not column or column.synonyms or schema.is_quantity(column):
        return False
    if edge.cost <= 0 and not all(str(value).strip().isdecimal() for value in column.profile.values[:1]):
        return False
    rivals = (m for e in edges if e.positions == edge.positions and e.cost <= 0 for m in e.meanings)
    return any(isinstance(m, TableRef) and schema.catalog[m.table].synonyms for m in rivals)


MISNOMERS = (
    _yields_to_the_sales,
    _yields_to_the_price,
    _qualifies_money,
    _qualifies_a_figure,
    _is_a_far_fetched_deed,
    _yields_to_more_of_a_name,
    _counts_in_units,
    _yields_to_a_taught_table,
)
