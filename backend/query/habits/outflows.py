"""Among debits alone, "acima de 200" and "o maior" are about how much went out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from backend.database.catalog import Column, Table
from backend.language.pt.morphology import fold
from backend.language.pt.units import MONEY
from backend.query import model as q
from backend.query.habits.setting import Setting, own, with_own
from backend.query.parts import children, conditions_of, walk

_STATEMENT = re.compile("extrato|lanc|mov|caixa|transac|fluxo|ledger|statement")
_SPENDING = r"gast(os?|amos|ou|aram)|despesas?|desembols\w+"


def outflows_by_size(query: q.Query, setting: Setting) -> q.Query:
    if amount := _spent(query, setting):
        query = with_own(query, lambda part: _size(part) if part == amount else part)
        return replace(query, filters=(*query.filters, q.Compare(amount, "<", q.Lit(0))))
    amounts = {amount for amount in _negative(query, setting) if not _minds_the_sign(query, amount, setting)}
    return with_own(query, lambda p: _size(p) if p in amounts else p) if amounts else query


def is_a_statement(table: Table) -> bool:
    """It holds money that came in and, as negatives, money that went out."""
    return bool(table.habits.outflows and _STATEMENT.search(fold(table.name)))


def _size(amount: q.Part) -> q.Opaque:
    return q.Opaque(q.ABSOLUTE, (amount,))


def _spent(query: q.Query, setting: Setting) -> Column | None:
    """On a statement, what was spent is what is negative. Among sales or expenses, that is a refund."""
    statements = filter(is_a_statement, setting.tables(query))
    amounts = (table.column(outflow.amount) for table in statements for outflow in table.habits.outflows)
    of_both_signs = set(own(Column, query)) - set(_negative(query, setting))
    spent = (amount for amount in amounts if amount and amount in of_both_signs and setting.says(_SPENDING))
    return next((amount for amount in spent if not _minds_the_sign(query, amount, setting)), None)


def _negative(query: q.Query, setting: Setting) -> Iterator[Column]:
    """The amounts that are so in every row which the query picks."""
    tests = (test for test in conditions_of(query) if isinstance(test, q.Match) and not test.negated)
    picked = {test.column: set(test.values) for test in tests}
    for table in setting.tables(query):
        for outflow in table.habits.outflows:
            amount, kind = table.column(outflow.amount), table.column(outflow.column)
            is_money = amount and setting.schema.unit(amount) == MONEY  # a longitude is negative too
            if amount and (kind in picked and picked[kind] <= outflow.values if kind else is_money):
                yield amount


def _minds_the_sign(query: q.Query, amount: Column, setting: Setting) -> bool:
    about = [part for part in walk(query) if not isinstance(part, q.Query) and amount in walk(part)]
    numbers = (each.value for part in about for each in children(part) if isinstance(each, q.Lit))
    is_lowest_first = q.Agg("min", amount) in query.shown or bool(query.sort and not query.sort.descending)
    return (
        any(isinstance(part, q.Opaque) and part.name in ("abs", "neg") for part in about)
        or any(isinstance(number, int | Decimal) and number <= 0 for number in numbers)
        or (not setting.is_planned and is_lowest_first == setting.asked.wants_the_most)
    )
