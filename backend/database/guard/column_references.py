"""Ties one column reference to what it means, or says what is wrong with it."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process
from sqlglot import exp

from backend.database.guard.rejection import SqlRejected
from backend.database.guard.scopes import Name, RowSource, Scope, find_name

NAMES_IN_A_HINT = 12
MATCHING = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.Like, exp.ILike, exp.Glob, exp.In)
ORDERING = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)


def resolve_column(column: exp.Column, scope: Scope, written_sql: str) -> None:
    """Respells `column` in place. Text that was put in double quotes by mistake becomes a string."""
    if column.table:
        _resolve_qualified(column, scope)
    elif name := _ordering_output(column, scope) or scope.column(column.name):
        name.respell(column.this)
    elif f'"{column.name}"' in written_sql and _is_compared_with_a_column(column):
        column.replace(exp.Literal.string(column.name))
    else:
        raise unknown_column(column.name, scope.source_columns())


def source_of(column: exp.Column, scope: Scope) -> RowSource:
    source = scope.source(column.table)
    if source is None:
        known = (source.name.text for source in scope.sources)
        hint = name_hint("FROM has", column.table, known)
        raise SqlRejected("invalid", f"Unknown table or alias {column.table}.{hint}")
    return source


def unknown_column(written: str, known: Iterable[Name]) -> SqlRejected:
    hint = name_hint("Known columns", written.rpartition(".")[2], (name.text for name in known))
    return SqlRejected("invalid", f"Unknown column {written}.{hint}")


def name_hint(label: str, written: str, known: Iterable[str]) -> str:
    """A sentence that lists the known names, the most alike first."""
    choices = [name for name in dict.fromkeys(known) if name]
    ranked = process.extract(written, choices, scorer=fuzz.WRatio, processor=str.lower, limit=NAMES_IN_A_HINT)
    more = ", ..." if len(choices) > len(ranked) else "."
    return f" {label}: {', '.join(match[0] for match in ranked)}{more}" if ranked else ""


def _resolve_qualified(column: exp.Column, scope: Scope) -> None:
    source = source_of(column, scope)
    if not column.is_star:
        name = find_name(column.name, source.columns)
        if name is None:
            raise unknown_column(f"{column.table}.{column.name}", source.columns)
        name.respell(column.this)
    source.name.respell(column.args["table"])
    # The table may yet be replaced by a subquery, which has no schema.
    column.set("db", None)
    column.set("catalog", None)


def _ordering_output(column: exp.Column, scope: Scope) -> Name | None:
    return find_name(column.name, scope.outputs) if is_sort_key(column) else None


def is_sort_key(column: exp.Column) -> bool:
    """A bare name in a query's ORDER BY, where the select list outranks the tables."""
    order = column.parent.parent if isinstance(column.parent, exp.Ordered) else None
    return order is not None and isinstance(order.parent, exp.Query)


def _is_compared_with_a_column(column: exp.Column) -> bool:
    comparison = column.parent
    # After < or >, a word is more likely a misspelt column than a value.
    if not isinstance(comparison, MATCHING + ORDERING if column.name[:1].isdigit() else MATCHING):
        return False
    other = comparison.args.get("expression") if column is comparison.this else comparison.this
    return other is not None and other.find(exp.Column) is not None
