"""Amounts in different currencies are never added up or compared."""

from collections.abc import Collection
from dataclasses import replace

from backend.database.catalog import Column, StoredValue
from backend.language.pt.units import MONEY
from backend.query import model as q
from backend.query.habits.setting import Setting, Unsettled, own, with_filters, with_group
from backend.query.parts import columns_of, conditions_of, measures_of, origin, rewritten
from backend.query.words.portuguese import listed

_MOST_OFFERED = 5
_RATES = frozenset({"cambio", "cotacao", "rate", "ptax", "conversao"})


def in_one_currency(query: q.Query, setting: Setting) -> q.Query:
    """A figure comes for each currency. A bound or a ranking needs the user to pick one."""
    schema = setting.schema
    amounts = [c for c in own(Column, query) if schema.unit(c) == MONEY and not schema.currency(c)]
    currency = schema.currency_column(amounts[0].table) if amounts else None
    if currency is None or _keeps_them_apart(query, currency) or _converts(query, currency, setting):
        return query
    senses = (value.senses[0] for value in setting.asked.values if value.negated is False)
    if len(named := [sense for sense in senses if sense.column == currency and sense.is_single]) == 1:
        return with_filters(query, named, schema)
    compared = columns_of(*query.having, *query.filters, *(query.order[:1] if query.limit else ()))
    if not setting.is_outermost or query.stage or any(amount in compared for amount in amounts):
        raise _which_currency(currency, amounts, setting)
    if currency in query.shown:
        return query
    widened = with_group(query, currency, schema)
    return widened if measures_of(query) else replace(widened, groups=query.groups)


def _keeps_them_apart(query: q.Query, currency: Column) -> bool:
    tests = (*conditions_of(query), *(test for total in own(q.Agg, query) for test in total.where))
    is_picked = any(isinstance(t, q.Match) and origin(t.column) == currency and t.is_single for t in tests)
    return is_picked or currency in map(origin, query.groups)


def _converts(query: q.Query, currency: Column, setting: Setting) -> bool:
    """By a rate that is stored, or by one for each currency."""
    words = (
        word.stored for column in columns_of(*own(q.Arith, query)) for word in setting.schema.words(column)
    )
    return not _RATES.isdisjoint(words) or currency in columns_of(*own(q.Case, query))


def _which_currency(currency: Column, amounts: Collection[Column], setting: Setting) -> Unsettled:
    def only(value: StoredValue) -> q.Query:
        def narrowed(part: q.Part) -> q.Part:
            if isinstance(part, q.Query) and any(column in amounts for column in own(Column, part)):
                return with_filters(part, [q.Match(currency, (value,))], setting.schema)
            return part

        return rewritten(setting.query, narrowed)

    values = currency.profile.values[:_MOST_OFFERED]
    options = {setting.schema.spoken_value(currency, value): only(value) for value in values}
    choice = listed(options, "ou")
    return Unsettled(f"Os valores estão em moedas diferentes. Qual você quer: {choice}?", options)
