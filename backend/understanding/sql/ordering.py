"""A plan's ORDER BY, written so that SQLite and PostgreSQL put the rows in the same order."""

from collections.abc import Iterator

from sqlglot import exp

from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.understanding.plan import Aggregate, Bucket, Order, Plan, columns_of
from backend.understanding.sql.expressions import Expressions

_PLAIN_TEXT = ("text", "character")


def ordered(key: exp.Expr, order: Order, plan: Plan, schema: Schema) -> exp.Ordered:
    """What is empty goes last. SQLite is told so only where something can be."""
    may_be_null = isinstance(order.key, Aggregate) or any(
        column.profile.has_nulls or column.table != plan.root for column in columns_of(order.key)
    )
    is_default = schema.catalog.dialect == "sqlite" and not (order.descending or may_be_null)
    return exp.Ordered(this=key, desc=order.descending or None, nulls_first=is_default)


def tie_breakers(plan: Plan, schema: Schema) -> Iterator[exp.Ordered]:
    """Groups go by the bytes of their names, on which no locale has a say, and rows by their keys."""
    if plan.order is None or plan.distinct or plan.counts_groups:
        return
    for field in plan.fields if plan.measures else schema.catalog[plan.root].primary_key:
        if field == plan.order.key:
            continue
        if isinstance(field, Bucket) or (isinstance(field, Column) and field.kind == Kind.TEXT):
            key = _bytewise(field, schema)
        elif isinstance(field, Column) and field.primary_key and not schema.grain(field):
            key = Expressions(schema).field(field)
        else:
            continue
        yield ordered(key, Order(field, descending=False), plan, schema)


def _bytewise(field: Column | Bucket, schema: Schema) -> exp.Expr:
    text = Expressions(schema).field(field)
    if schema.catalog.dialect == "sqlite":
        return exp.Collate(this=text, expression=exp.var("BINARY"))
    if isinstance(field, Column) and not field.declared_type.startswith(_PLAIN_TEXT):
        text = exp.cast(text, exp.DType.TEXT)  # an enum has no collation
    return exp.Collate(this=text, expression=exp.to_identifier("C", quoted=True))
