"""Columns that a query reads through a conversion, since it would go wrong on them as they are stored.

PostgreSQL's `money` has no average, meets no other number and comes as text. On SQLite, a name stored in
Windows-1252 does not equal the same name in a query.
"""

from sqlglot import exp

from backend.database.catalog import Column, Dialect, Table
from backend.database.dialects.sqlite_text import AS_UTF8
from backend.database.names import identifier


def reads_a_converted_column(tree: exp.Query, table: Table, dialect: Dialect) -> bool:
    names = {column.name for column in table.columns if _is_converted(column, dialect)}
    return bool(names) and any(
        node.name in names if isinstance(node, exp.Column) else not isinstance(node.parent, exp.Count)
        for node in tree.find_all(exp.Column, exp.Star)
    )


def selected(column: Column, dialect: Dialect) -> exp.Expr:
    """The column under its own name, converted if need be."""
    node = exp.Column(this=identifier(column.name, dialect))
    if not _is_converted(column, dialect):
        return node
    if dialect == "postgres":
        return exp.Alias(this=exp.cast(node, exp.DType.DECIMAL), alias=node.this.copy())
    text = exp.Anonymous(this=AS_UTF8, expressions=[exp.cast(node, exp.DType.VARBINARY)])
    return exp.Alias(this=exp.cast(text, exp.DType.TEXT), alias=node.this.copy())


def mend_casts_to_money(tree: exp.Query) -> None:
    for kind in tree.find_all(exp.DataType):
        if kind.this == exp.DType.MONEY:
            kind.set("this", exp.DType.DECIMAL)


def _is_converted(column: Column, dialect: Dialect) -> bool:
    return column.declared_type == "money" if dialect == "postgres" else column.has_legacy_text
