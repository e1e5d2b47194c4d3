"""A PostgreSQL table shows the rows of its heirs and partitions. These conditions leave out the withheld."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from sqlglot import exp

from backend.database.catalog import Catalog, Table
from backend.database.names import quoted_table

ROW_ADDRESS = ("tableoid", "ctid")  # system columns: the table that stores a row, and its place there


def without_heirs(table: Table, hidden: Collection[str]) -> Table:
    """The condition is shown to users, so it names the tables that remain."""
    family = {name: spelling for name, spelling in table.family.items() if name not in hidden}
    if family == table.family:
        return table
    return replace(table, family=family, condition=_stored_in(family.values()))


def scope_with_parents(row_scope: Mapping[str, str], catalog: Catalog) -> dict[str, str]:
    """Adds to each table's condition those of the scoped tables whose rows it shows."""
    widened = dict(row_scope)
    for parent in (table for table in catalog.tables if table.family):
        parts = [
            _kept_to(heir, condition, parent)
            for name, condition in sorted(row_scope.items())
            if _shows_rows_of(parent, heir := catalog[name])
        ]
        if parts and (own := row_scope.get(parent.name)) != "FALSE":
            widened[parent.name] = " AND ".join(f"({part})" for part in (own, *parts) if part)
    return widened


def members(table: Table) -> set[str]:
    return {table.name, *table.family}


def _shows_rows_of(parent: Table, other: Table) -> bool:
    """A table's own condition replaces those of its ancestors."""
    return parent.name not in members(other) and not members(other).isdisjoint(parent.family)


def _kept_to(heir: Table, condition: str, parent: Table) -> str:
    """The condition may name columns that the parent lacks, so the heir is asked."""
    elsewhere = _stored_in(parent.family[name] for name in parent.family if name not in members(heir))
    if condition == "FALSE":
        return elsewhere
    address = ", ".join(ROW_ADDRESS)
    return f"{elsewhere} OR ({address}) IN (SELECT {address} FROM {quoted_table(heir)} WHERE {condition})"


def _stored_in(spellings: Iterable[str]) -> str:
    tables = (f"{exp.Literal.string(spelling).sql('postgres')}::regclass" for spelling in spellings)
    return f"tableoid IN ({', '.join(tables)})"
