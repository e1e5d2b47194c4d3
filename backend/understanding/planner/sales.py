"""Which rows make someone a buyer, or something sold: those that the firm counts in its revenue."""

from dataclasses import replace

from backend.language.pt.concepts import concept
from backend.query.model import Query
from backend.query.parts import columns_of, tables_in
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Reason

_TRADE = ("venda", "compra", "faturamento")


def counted_as_sales(sentence: Sentence, rows: Query, *, is_said: bool = False) -> Query:
    """A cancelled order is an order, and no purchase. What the question says of the same column prevails."""
    revenue, keys = sentence.amounts.revenue, sentence.schema.keys
    is_said = is_said or any(concept(token.word) in _TRADE for token in sentence.tokens)
    if not (revenue and is_said and sentence.amounts.is_event(rows.root)):
        return rows
    if not (rows.root in sentence.amounts.kin(revenue.table) or keys.reaches(revenue.table, rows.root)):
        return rows
    said = set(columns_of(*rows.filters))
    own = (test for test in revenue.where if said.isdisjoint(columns_of(test)))
    reached = (test for test in own if all(keys.reaches(rows.root, table) for table in tables_in(test)))
    return replace(rows, filters=(*rows.filters, *reached))


def sales_of(sentence: Sentence, subject: str) -> str:
    """The table of what it buys or sells, for a question that has no word for it."""
    schema, amounts = sentence.schema, sentence.amounts
    children = (key.child for key in schema.keys.children(subject) if not schema.is_derived(key.child))
    events = list(filter(amounts.is_event, children))
    counted = [table for table in events if amounts.revenue and table in amounts.kin(amounts.revenue.table)]
    named = [table for table in events if schema.concepts(table) & {"venda", "pedido"}]
    return sentence.choose(list(dict.fromkeys(counted or named or events)), Reason.NO_JOIN)
