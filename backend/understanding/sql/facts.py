"""What a parsed query reads and compares, in the catalog's terms."""

from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp

from backend.database.catalog import Catalog, Column, Table


def sources(select: exp.Select, catalog: Catalog) -> dict[str, Table]:
    """The catalog's tables in this SELECT's own FROM and JOINs, by the name that it calls them."""
    clauses = filter(None, (select.args.get("from_"), *select.args.get("joins", ())))
    nodes = (clause.this for clause in clauses if isinstance(clause.this, exp.Table))
    found = ((node.alias_or_name.lower(), table_of(node, catalog)) for node in nodes)
    return {alias: table for alias, table in found if table}


def table_of(node: exp.Table, catalog: Catalog) -> Table | None:
    return catalog.table(f"{node.db}.{node.name}") or catalog.table(node.name)


def source_alias(node: exp.Column, catalog: Catalog) -> tuple[str, Column] | None:
    select = node.parent_select
    while select:
        for alias, table in sources(select, catalog).items():
            if node.table.lower() in ("", alias) and (column := table.column(node.name)):
                return alias, column
        select = select.parent_select
    return None


def source_column(node: exp.Expr, catalog: Catalog) -> Column | None:
    """None for anything but a column of a real table."""
    found = source_alias(node, catalog) if isinstance(node, exp.Column) else None
    return found[1] if found else None


def columns_read(node: exp.Expr, catalog: Catalog) -> Iterator[Column]:
    return filter(None, (source_column(column, catalog) for column in node.find_all(exp.Column)))


def compared_literals(tree: exp.Expr, catalog: Catalog) -> Iterator[tuple[exp.Expr, Column, exp.Literal]]:
    """Each comparison of one column, bare or inside a function, with a literal."""
    for test in tree.find_all(
        exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Like, exp.ILike, exp.In, exp.Between
    ):
        sides = list(test.iter_expressions())
        tested = [side for side in sides if side.find(exp.Column)]
        if len(tested) == 1 and not test.find(exp.Select, exp.AggFunc):
            columns = list(columns_read(tested[0], catalog))
            literals = (
                found for side in sides if side is not tested[0] for found in side.find_all(exp.Literal)
            )
            yield from ((test, columns[0], literal) for literal in literals if len(columns) == 1)


def joined_columns(
    select: exp.Select, catalog: Catalog
) -> Iterator[tuple[tuple[str, Column], tuple[str, Column]]]:
    """The pairs of columns, each with its table's alias, that this SELECT requires to be equal."""
    for test in select.find_all(exp.EQ):
        sides = (test.this, test.expression)
        if test.parent_select is select and all(isinstance(side, exp.Column) for side in sides):
            left, right = (source_alias(side, catalog) for side in sides)
            if left and right and left[0] != right[0]:
                yield left, right
    tables = sources(select, catalog)
    for join in select.args.get("joins", ()):
        for name in join.args.get("using") or ():
            holders = [(alias, c) for alias, table in tables.items() if (c := table.column(name.name))]
            yield from pairwise(holders)


def compares_date_text_with_number(tree: exp.Expr) -> bool:
    """In SQLite, `strftime('%Y', day) = 2024` runs, and is false of every row."""
    for part in tree.find_all(exp.TimeToStr):
        test = part.parent
        if isinstance(test, exp.Predicate) and any(other.is_number for other in test.iter_expressions()):
            return True
    return False
