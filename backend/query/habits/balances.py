"""A balance is never added up over time. Its average or its extreme over time stands."""

from dataclasses import replace

from backend.database.catalog import Column, Table
from backend.database.catalog.storage import Balance
from backend.query import model as q
from backend.query.habits.setting import Setting, Unsettled, own
from backend.query.parts import bare, columns_of, find, origin

_OVER_TIME = "dias|vezes|historico|evolucao"


def of_the_last_day(query: q.Query, setting: Setting) -> q.Query:
    """Of each holder, and of each period in a series."""
    for table in setting.tables(query):
        balance = table.habits.balance
        if balance and _takes_it_at_one_time(query, table, balance) and not setting.says(_OVER_TIME):
            date, order, *holder = (c for name in _columns(balance) for c in table.columns if c.name == name)
            if isinstance(query.stage, q.Versus) and date in columns_of(query.stage.first):
                raise Unsettled("Para comparar saldos, pergunte pelo saldo de cada mês.")
            if not _picks_its_rows(date, order, query, setting.query):
                series = (key for key in query.groups if date in columns_of(key))
                period = tuple(t for t in query.filters if isinstance(t, q.InPeriod) and t.column == date)
                query = replace(query, filters=(*query.filters, q.Latest(order, (*holder, *series), period)))
    return query


def _columns(balance: Balance) -> tuple[str, ...]:
    return balance.date, balance.order, *balance.holder


def _takes_it_at_one_time(query: q.Query, table: Table, balance: Balance) -> bool:
    def count(columns: list[Column]) -> int:
        return sum(column.table == table.name and column.name in balance.columns for column in columns)

    over_time = (total for total in own(q.Agg, query) if total.function != "sum")
    return count(own(Column, query)) > count(columns_of(*over_time))


def _picks_its_rows(date: Column, order: Column, query: q.Query, whole: q.Query) -> bool:
    """It looks for the last day itself, lists the days, or is about one day at a time."""
    extremes = [total.operand for total in find(q.Agg, whole) if total.function in ("min", "max")]
    extremes += (each.key for window in find(q.Window, whole) for each in window.order)
    extremes += (inner.order[0].key for inner in find(q.Query, whole) if inner.limit and inner.order)
    days = [t.column for t in query.filters if isinstance(t, q.InPeriod) and t.period.lies_within("day")]
    days += (
        key.column if isinstance(key, q.Bucket) and key.unit == "day" else bare(key) for key in query.groups
    )
    lists_days = date in query.shown and not query.groups
    return (
        lists_days or not {date, order}.isdisjoint(map(origin, extremes)) or (order == date and date in days)
    )
