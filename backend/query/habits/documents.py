"""A table with a row for each item repeats what belongs to the whole order."""

import re
from dataclasses import replace
from decimal import Decimal

from backend.database.catalog import Table
from backend.database.catalog.column_storage import name_words
from backend.database.catalog.row_habits import DOCUMENTS
from backend.database.catalog.storage import Document
from backend.language.pt.units import MONEY
from backend.query import model as q
from backend.query.habits.setting import Setting, Unsettled, own, with_own
from backend.query.parts import columns_of, measures_of, origin

_ITEMS = "ite(m|ns|ms)|linhas?|registros?|produtos?|parcelas?|lines?|detalhes?|details?|pagamentos?"
_A_DOCUMENT = rf"(?!os$)({DOCUMENTS})s?"


def once_a_document(query: q.Query, setting: Setting) -> q.Query:
    table = setting.schema.catalog[query.root] if query.root and not query.alias else None
    if not (table and (document := table.habits.document) and query.shown) or query.distinct:
        return query
    told = _told(query, table)
    counts = any(count.table in ("", table.name) for count in own(q.Count, query))
    is_about_them = _asks_about_documents(table, setting) and table.column(document.key) not in query.groups
    if is_about_them and setting.says(_A_DOCUMENT):
        query = with_own(query, lambda part: _averaged_by_document(part, table, document, setting))
        told = _told(query, table)
    if told.isdisjoint(document.repeated) and not (is_about_them and (counts or not measures_of(query))):
        return query
    if told <= document.own and all(join.key for join in query.joins) and (is_about_them or not counts):
        return _each_once(query, table, document)
    return with_own(query, lambda part: _from_the_items(part, table, document, setting, is_about_them))


def _told(query: q.Query, table: Table) -> set[str]:
    """The table's columns that shape the result, and do not merely pick its rows."""
    criteria = (criterion for criterion in query.order if not criterion.settles)
    keys = (child for join in query.joins if join.key for child, _ in join.key.pairs)
    columns = (*columns_of(*query.shown, *query.groups, *query.having, *criteria), *keys)
    return {column.name for column in columns if column.table == table.name}


def _asks_about_documents(table: Table, setting: Setting) -> bool:
    """The table is named for them, and not for its own rows, and the question is not about those."""
    words = name_words(table.name)
    is_named_so = re.search(rf"\b({DOCUMENTS})s?\b", words) and not re.search(rf"\b({_ITEMS})\b", words)
    return bool(is_named_so) and (setting.asked.counted == table.name or not setting.says(_ITEMS))


def _each_once(query: q.Query, table: Table, document: Document) -> q.Query:
    def of_every_one(part: q.Part) -> q.Part:  # SUM(DISTINCT total) would drop one of two equal orders
        return replace(part, distinct=False) if isinstance(part, q.Agg) and _adds_up(part, document) else part

    query = with_own(query, of_every_one)
    order = tuple(
        criterion for criterion in query.order if not criterion.settles or criterion.key in query.groups
    )
    return replace(query, order=order, once=tuple(c for c in table.columns if c.name in document.own))


def _averaged_by_document(part: q.Part, table: Table, document: Document, setting: Setting) -> q.Part:
    """The average order is not its average item."""
    key, schema = table.column(document.key), setting.schema
    if not (key and isinstance(part, q.Agg) and part.function == "avg" and (amount := origin(part.operand))):
        return part
    if amount.name in document.own or schema.unit(amount) != MONEY or not schema.is_additive(amount):
        return part
    total = q.Arith("*", q.Lit(Decimal("1.0")), replace(part, function="sum"))
    return q.Arith("/", total, q.Agg("count", key, distinct=True, where=part.where))


def _from_the_items(part: q.Part, table: Table, document: Document, setting: Setting, counts: bool) -> q.Part:
    key = table.column(document.key)
    if counts and key and isinstance(part, q.Count) and part.table in ("", table.name):
        return q.Agg("count", key, distinct=True, where=part.where)
    if not (isinstance(part, q.Agg) and _adds_up(part, document) and (whole := origin(part.operand))):
        return part
    if part.function == "sum" and (item := table.column(dict(document.parts).get(whole.name, ""))):
        return replace(part, operand=item)
    label = setting.schema.label(whole).singular
    raise Unsettled(f"Não dá para separar “{label}” por item: esse valor se repete em todas as linhas.")


def _adds_up(total: q.Agg, document: Document) -> bool:
    return total.function in ("sum", "avg") and any(c.name in document.repeated for c in columns_of(total))
