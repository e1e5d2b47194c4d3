"""Arithmetic that SQLite runs, and answers with something else than was meant."""

from collections.abc import Iterator

from sqlglot import exp

from backend.database.catalog import Kind
from backend.database.schema import Schema
from backend.understanding.check.violation import Violation
from backend.understanding.sql.facts import compares_date_text_with_number, source_column


def ill_formed(tree: exp.Query, schema: Schema) -> Iterator[Violation]:

    doubt = "O cálculo pode estar impreciso."
    for division in tree.find_all(exp.Div):
        if _is_integer(division.this, schema) and _is_integer(division.expression, schema):
            yield Violation(f"{division.sql()} divides integers: multiply by 1.0 first.", doubt)
    for difference in tree.find_all(exp.Sub) if schema.catalog.dialect == "sqlite" else ():
        if (column := source_column(difference.this, schema.catalog)) and column.is_date:
            yield Violation("Subtract dates with julianday(a) - julianday(b).", doubt, hard=True)
    if schema.catalog.dialect == "sqlite" and compares_date_text_with_number(tree):
        yield Violation("strftime gives text: compare it with a quoted value.", doubt, hard=True)
    for total in tree.find_all(exp.Sum, exp.Avg):
        if (column := source_column(total.this, schema.catalog)) and (
            column.is_date or schema.is_key(column)
        ):
            yield Violation(f"{total.sql()} adds up what is no quantity.", doubt)
    if isinstance(tree, exp.Select) and not tree.args.get("group"):
        is_bare = [
            not output.find(exp.AggFunc, exp.Window, exp.Subquery) and output.find(exp.Column)
            for output in tree.selects
        ]
        totals = [node for output in tree.selects for node in output.find_all(exp.Count, exp.Sum, exp.Avg)]
        if (
            any(is_bare)
            and any(node.parent_select is tree and not node.find_ancestor(exp.Window) for node in totals)
            and not tree.args.get("where")
        ):
            yield Violation("A column beside a total needs GROUP BY.", doubt)


def _is_integer(node: exp.Expr, schema: Schema) -> bool:
    node = node.unnest()
    match node:
        case exp.Count():
            return True
        case exp.Literal():
            return node.is_int
        case exp.Mul():
            return _is_integer(node.this, schema) and _is_integer(node.expression, schema)
        case exp.Sum():
            return isinstance(node.this, exp.Predicate) or _is_integer(node.this, schema)
        case exp.Case():
            return all(_is_integer(branch.args["true"], schema) for branch in node.args["ifs"])
    column = source_column(node, schema.catalog)
    return bool(column and column.kind == Kind.INTEGER)
