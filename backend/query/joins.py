"""Completes a query: the joins that its columns need, and an order that is the same on every run."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from backend.database.catalog import Column, Kind, Relation
from backend.database.schema import Schema
from backend.database.schema.joins import key_of
from backend.query.model import Agg, AllOf, Bucket, Count, Expr, Filter, Has, Join, Match, Order, Query
from backend.query.parts import columns_of, find, measures_of, own_parts, tables_in, walk


class NoRoute(Exception):
    """No key leads to a table, or two do and nothing says which."""


def joined(query: Query, schema: Schema, via: Collection[Relation] = (), kept: Iterable[str] = ()) -> Query:
    """Joins only climb, so none repeats a row. Rows with no parent stay, unless that parent is `kept`."""
    parts = own_parts(query)
    counted = {count.table for count in find(Count, *parts, nested=False)} - {"", query.root}
    if any(len(schema.row_key(table)) != 1 for table in counted):
        raise NoRoute
    joins = _climbs(query.root, tables_in(*parts), kept, schema, via)
    filters = tuple(_completed(found, query.root, schema, via) for found in query.filters)
    return replace(query, filters=filters, joins=joins)


def climbed(query: Query, tables: Iterable[str], schema: Schema) -> Query:
    """With the joins that it lacks to these parents of its root."""
    there = {query.source, *(join.source for join in query.joins if not join.alias)}
    missing = [table for table in tables if table not in there]
    if missing and (query.alias or not query.root):
        raise NoRoute
    joins = _climbs(query.root, missing, (), schema, keys_of(query)) if missing else ()
    return replace(query, joins=(*query.joins, *(join for join in joins if join.source not in there)))


def keys_of(query: Query) -> list[Relation]:
    """Those that it follows, where another may lead to the same table."""
    return [part.key for part in walk(query) if isinstance(part, Join | Has) and part.key]


def settled(query: Query, schema: Schema) -> Query:
    """Equal groups go by their names, and equal rows by their keys."""
    order = [criterion for criterion in query.order if not criterion.settles]
    if order and not query.distinct and query.root:
        keys: Iterable[Expr] = query.groups if measures_of(query) else schema.catalog[query.root].primary_key
        taken = {criterion.key for criterion in order}
        order += (Order(key, settles=True) for key in keys if key not in taken and can_settle(key, schema))
    return replace(query, order=tuple(order))


def can_settle(key: Expr, schema: Schema) -> bool:
    if isinstance(key, Column):
        return key.kind == Kind.TEXT or (key.primary_key and not schema.grain(key))
    return isinstance(key, Bucket) and key.spelling is None


def may_be_null(key: Expr, query: Query) -> bool:
    if isinstance(key, Column | Bucket):
        columns = columns_of(key)
        is_own = all(column.table == query.root and not column.profile.has_nulls for column in columns)
        return not (columns and is_own) or any(join.side in ("RIGHT", "FULL") for join in query.joins)
    return not (isinstance(key, Count) or (isinstance(key, Agg) and key.function == "count"))


def _completed(found: Filter, root: str, schema: Schema, via: Collection[Relation]) -> Filter:
    if isinstance(found, Match) and found.negated and isinstance(found.column, Column):
        return replace(found, keeps_nulls=found.keeps_nulls and may_be_null(found.column, Query(root)))
    if isinstance(found, AllOf) and isinstance(sealed := found.filters[0], Has) and sealed.key is None:
        return AllOf((_completed(sealed, root, schema, via), *found.filters[1:]))
    if not isinstance(found, Has):
        return found
    table = found.rows.root
    *steps, key = _route(table, found.anchor, schema, via) or (None,)
    inside = [*(step.parent for step in steps if step), *tables_in(*found.rows.filters)]
    joins = _climbs(table, inside, inside, schema, via)
    if key is None or any(join.source == found.anchor for join in joins):
        raise NoRoute  # the inner table would hide the outer one
    if any(inner.key is None for inner in find(Has, *found.rows.filters)):
        raise NoRoute
    return replace(found, rows=replace(found.rows, joins=joins), key=key)


def _climbs(
    root: str, tables: Iterable[str], kept: Iterable[str], schema: Schema, via: Collection[Relation]
) -> tuple[Join, ...]:
    required = {step for table in kept for step in _route(root, table, schema, via)}
    joins: dict[str, Join] = {}
    for step in (step for table in tables for step in _route(root, table, schema, via)):
        follows_an_optional = step.child in joins and joins[step.child].side
        is_optional = step not in required and (follows_an_optional or key_of(step).profile.has_nulls)
        join = Join(step.parent, side="LEFT" if is_optional else "", key=step)
        if joins.setdefault(step.parent, join).key != step:
            raise NoRoute
    names = [schema.catalog[table].bare_name for table in (root, *joins)]
    if len(set(names)) < len(names):
        raise NoRoute  # two schemas' tables of one name would need aliases
    return tuple(joins.values())


def _route(child: str, parent: str, schema: Schema, via: Collection[Relation]) -> tuple[Relation, ...]:
    route = schema.keys.route(child, parent, via)
    if route is None:
        raise NoRoute
    return route
