"""Finds the tables of bills, and how each one tells that a bill is still to be paid."""

from collections.abc import Iterator
from dataclasses import dataclass

from backend.database.catalog import Column, StoredValue, Table
from backend.database.schema import Schema
from backend.language.pt.concepts import concepts
from backend.language.pt.morphology import fold
from backend.language.pt.tokens import plain_words
from backend.language.pt.units import MONEY
from backend.language.pt.vocabulary import folded, load
from backend.query.lift import filters_of, metrics_of
from backend.query.model import Agg, AllOf, Compare, Filled, Filter, Lit, Match
from backend.query.parts import columns_of, tables_in

TIME = load("time")
_STATUSES = {state: concepts(folded(entry)) for state, entry in TIME["statuses"].items()}
DEADLINES = concepts(folded(TIME["deadlines"]))
_DIRECTIONS = frozenset(folded(TIME["directions"]))
_BESIDE_THE_AMOUNT = _STATUSES["paid"] | concepts(["juros", "multa", "desconto", "comissao", "acrescimo"])


@dataclass(frozen=True)
class Ledger:
    due: Column
    unpaid: tuple[Filter, ...]
    amount: Column | None  # what is left to pay of each bill
    is_payable: bool  # the firm is the one who owes
    late: Filter | None  # a status that says so

    @property
    def table(self) -> str:
        return self.due.table


def ledgers_in(schema: Schema, table: Table) -> Iterator[Ledger]:
    dues = [column for column in table.columns if is_due_date(column, schema)]
    dues = [due for due in dues if due in schema.default_dates(table.name)] or _called_so(dues) or dues
    money = [column for column in table.columns if schema.unit(column) == MONEY]
    if len(dues) != 1 or not money or schema.is_people(table.name):
        return
    direction = direction_of(table, schema)
    sides = _sides(direction, schema) if direction else {_is_payable(table, schema): ()}
    balance = next((c for c in table.columns if c.is_number and "saldo" in schema.concepts(c)), None)
    stated, amount = _as_the_firm_says(dues[0], schema)
    if unpaid := stated or _unpaid(table, balance, schema):
        whole = [column for column in money if not schema.concepts(column) & _BESIDE_THE_AMOUNT]
        amount = amount or balance or (whole[0] if len(whole) == 1 else None)
        unpaid = tuple(test for test in unpaid if direction not in columns_of(test))
        for is_payable, side in sides.items() if unpaid else ():
            late = None if side else _late(unpaid[0], schema)
            yield Ledger(dues[0], (*unpaid, *side), amount, is_payable, late)


def is_due_date(column: Column, schema: Schema) -> bool:
    return column.is_date and any(about.startswith("venc") for about in schema.concepts(column))


def is_payday(column: Column, schema: Schema) -> bool:
    about = schema.concepts(column)
    return column.is_date and bool(about & _STATUSES["paid"]) and not about & DEADLINES


def _called_so(columns: list[Column]) -> list[Column]:
    return [
        column for column in columns if column.synonyms and "vencimento" in column.synonyms[0].split()[-1]
    ]


def _as_the_firm_says(due: Column, schema: Schema) -> tuple[tuple[Filter, ...], Column | None]:
    """A definition of what is open or overdue, less what it says of the due date."""
    defined = [(metric.name, found.where, found.formula) for metric, found in metrics_of(schema).items()]
    named = [
        (own.name, f.filters if isinstance(f, AllOf) else (f,), None) for own, f in filters_of(schema).items()
    ]
    for name, where, formula in (*defined, *named):
        words = plain_words(name)
        is_of_debts = concepts(words) & _STATUSES["unpaid"] or {"inadimplencia", "receber"} & {*words}
        unpaid = tuple(test for test in where if due not in columns_of(test))
        if is_of_debts and unpaid and tables_in(*unpaid) == [due.table] and (formula or "aberto" in words):
            added = formula.operand if isinstance(formula, Agg) and formula.function == "sum" else None
            return unpaid, added if isinstance(added, Column) else None
    return (), None


def _unpaid(table: Table, balance: Column | None, schema: Schema) -> tuple[Filter, ...]:
    status = next((c for c in table.columns if schema.is_status(c) and c.profile.complete), None)
    states = {value: _state(status, value, schema) for value in status.profile.values} if status else {}
    unpaid, void = (tuple(v for v in states if states[v] == state) for state in ("unpaid", "void"))
    stands = (
        (Match(status, void, negated=True, keeps_nulls=status.profile.has_nulls),) if status and void else ()
    )
    if balance and balance.profile.lowest == 0:
        return (Compare(balance, ">", Lit(0)), *stands)
    if status and unpaid and all(states.values()):
        return (Match(status, unpaid),)
    dates = (c for c in table.columns if is_payday(c, schema))
    settled = next((date for date in dates if date.profile.has_nulls), None)
    return (Filled(settled, negated=True), *stands) if settled else ()


def _late(unpaid: Filter, schema: Schema) -> Filter | None:
    if not (isinstance(unpaid, Match) and isinstance(status := unpaid.column, Column)) or unpaid.negated:
        return None
    said = {value: concepts(plain_words(schema.spoken_value(status, value))) for value in unpaid.values}
    values = tuple(value for value, about in said.items() if "atraso" in about)
    return Match(status, values) if values else None


def _state(status: Column, value: StoredValue, schema: Schema) -> str | None:
    words = plain_words(schema.spoken_value(status, value))
    if words[:1] in (["a"], ["nao"]) and concepts(words) & _STATUSES["paid"]:
        return "unpaid"  # "a pagar", "não pago"
    if concepts(words) >= {"pagamento", "atraso"}:
        return "paid"
    return next((state for state, about in _STATUSES.items() if concepts(words) & about), None)


def direction_of(table: Table, schema: Schema) -> Column | None:
    """It tells what is owed to the firm from what the firm owes, and those must not be added up."""
    pairs = (c for c in table.columns if c.profile.complete and len(c.profile.values) == 2)
    kinds = (c for c in pairs if not (schema.is_status(c) or "forma" in schema.concepts(c)))
    return next((c for c in kinds if all(_DIRECTIONS & _said(c, v, schema) for v in c.profile.values)), None)


def _sides(direction: Column, schema: Schema) -> dict[bool, tuple[Filter, ...]]:
    """By whether the firm is the one who owes. Empty where the values do not say it outright."""
    sides: dict[bool, tuple[Filter, ...]] = {
        is_payable: (Match(direction, (value,)),)
        for is_payable, word in ((False, "receber"), (True, "pagar"))
        for value in direction.profile.values
        if word in _said(direction, value, schema)
    }
    return sides if len(sides) == 2 else {}


def _said(column: Column, value: StoredValue, schema: Schema) -> set[str]:
    return set(fold(schema.spoken_value(column, value)).split())


def _is_payable(table: Table, schema: Schema) -> bool:
    about = set[str]().union(*map(schema.concepts, table.columns))
    about.update(*(schema.concepts(key.parent) for key in schema.keys.parents(table.name)))
    names = {word.text for word in schema.words(table.name)}.union(*map(plain_words, table.synonyms))
    is_named_so = "pagar" in names or "despesa" in schema.concepts(table.name)
    return "receber" not in names and (is_named_so or ("fornecedor" in about and "cliente" not in about))
