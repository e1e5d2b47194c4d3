"""A table's storage habits in plain statements, and the columns that mark deleted rows or a currency."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from babel.numbers import get_currency_name, is_currency

from backend.database.catalog import Column, Kind, StoredValue, Table
from backend.database.catalog.column_storage import name_words
from backend.database.catalog.storage import Form

_GONE = "delet(ed|ado|ada)?|exclui(do|da)|exclusao|removid[oa]|removed|apagad[oa]"
_MARKS = "is|f|flg?|flag|ind|in|st|sn|reg|registro|data|dt|dh"
_DELETED = re.compile(rf"({_MARKS})?(de)?({_GONE})(at|em|on|flag|sn)?")
_CURRENCY = re.compile(r"((cod\w*|sigla|tipo|cd|sg) )?(moeda|currency|divisa)( \w+)?")
CURRENCY_WORDS = {
    "usd": "USD", "dolar": "USD", "dolares": "USD", "eur": "EUR", "euro": "EUR", "euros": "EUR", "gbp": "GBP",
    "brl": "BRL", "reais": "BRL",
}  # fmt: skip
_GLOSSARY_FORMS = {Form.DAY_FIRST_UNPADDED: Form.DAY_FIRST, Form.POINT_NUMBER: Form.TEXT_NUMBER}
_UNSTATED = (Form.PLAIN, Form.ISO_TEXT, Form.WITH_OFFSET)


@dataclass(frozen=True)
class Habit:
    table: str
    column: str
    note: str  # in English, for a model
    format: str = ""  # the glossary's word for it, if it has one


def habits_of(table: Table) -> Iterator[Habit]:
    for column in table.columns:
        if storage := column.storage:
            form = "" if storage.form in _UNSTATED else _GLOSSARY_FORMS.get(storage.form, storage.form)
            yield Habit(table.name, column.name, storage.note, str(form))
    if flag := deleted_flag(table):
        yield Habit(table.name, flag.name, "marks deleted rows: leave them out")
    if currency := currency_column(table):
        yield Habit(table.name, currency.name, "never add up amounts in different currencies")
    habits = table.habits
    if document := habits.document:
        yield Habit(table.name, document.key, "repeats, with a row for each item: count it DISTINCT")
        yield from (
            Habit(table.name, name, f"repeats for each {document.key}") for name in sorted(document.repeated)
        )
    if balance := habits.balance:
        note = f"a balance as of {balance.date}: never add it up over time"
        yield from (Habit(table.name, name, note, "balance") for name in sorted(balance.columns))
    for outflow in habits.outflows[:1]:
        yield Habit(table.name, outflow.amount, "outflows are negative")
    yield from (
        Habit(table.name, town, f"one name may be in several {state}") for town, state in habits.towns
    )


def deleted_flag(table: Table) -> Column | None:
    """The column that marks the rows which the firm has deleted, if some are marked."""
    named = (c for c in table.columns if _DELETED.fullmatch(name_words(c.name).replace(" ", "")))
    return next(
        (c for c in named if (c.profile.values or c.profile.highest) and c.format != Form.PLAIN), None
    )


def currency_column(table: Table) -> Column | None:
    """The one that tells in which currency each row's amounts are."""
    stated = (table.column(column.currency) for column in table.columns if column.currency)
    named = (c for c in table.columns if c.kind != Kind.DECIMAL and _CURRENCY.fullmatch(name_words(c.name)))
    return next(filter(None, (*stated, *named)), None)


def currency_names(column: Column) -> dict[StoredValue, tuple[str, ...]]:
    """What people call the ISO codes in a column of currencies."""
    if not _CURRENCY.fullmatch(name_words(column.name)):
        return {}
    codes = (value for value in column.profile.values if is_currency(str(value).strip().upper()))
    names = {code: get_currency_name(str(code).strip().upper(), locale="pt_BR").lower() for code in codes}
    return {code: tuple(dict.fromkeys((name, name.split()[0]))) for code, name in names.items()}
