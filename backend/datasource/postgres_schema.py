"""What a PostgreSQL database declares, as far as the connected role may read it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from backend.datasource.catalog import Column, Kind, Table
from backend.datasource.source import ForeignKey, Schema

Query = Callable[[str], list[tuple[Any, ...]]]

# Partitions are reached through their parent; an extension's tables are not the user's data.
RELATIONS = """
    SELECT c.oid,
        CASE WHEN n.nspname <> current_schema() OR NOT pg_table_is_visible(c.oid) THEN n.nspname END,
        c.relname, c.relkind IN ('v', 'm'), greatest(c.reltuples, 0)::bigint,
        obj_description(c.oid, 'pg_class'),
        n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' AND NOT c.relispartition
            AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
            AND NOT EXISTS (
                SELECT FROM pg_depend d
                WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm')
    ORDER BY n.nspname <> current_schema(), n.nspname, c.oid
"""
COLUMNS = """
    SELECT a.attrelid, a.attname, format_type(a.atttypid, a.atttypmod), base.typname, base.typcategory,
        EXISTS (SELECT FROM pg_constraint k
                WHERE k.conrelid = a.attrelid AND k.contype = 'p' AND a.attnum = ANY (k.conkey)),
        col_description(a.attrelid, a.attnum), has_column_privilege(a.attrelid, a.attnum, 'SELECT')
    FROM pg_attribute a
    JOIN pg_class c ON c.oid = a.attrelid AND c.relkind IN ('r', 'p', 'f', 'v', 'm') AND NOT c.relispartition
    JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname !~ '^pg_|^information_schema$'
    JOIN pg_type t ON t.oid = a.atttypid
    JOIN pg_type base ON base.oid = coalesce(nullif(t.typbasetype, 0), t.oid)
    WHERE a.attnum > 0 AND NOT a.attisdropped
    ORDER BY a.attrelid, a.attnum
"""
FOREIGN_KEYS = """
    SELECT k.conrelid, array_agg(child.attname::text ORDER BY pair.place),
        k.confrelid, array_agg(parent.attname::text ORDER BY pair.place)
    FROM pg_constraint k
    CROSS JOIN unnest(k.conkey, k.confkey) WITH ORDINALITY AS pair (child, parent, place)
    JOIN pg_attribute child ON child.attrelid = k.conrelid AND child.attnum = pair.child
    JOIN pg_attribute parent ON parent.attrelid = k.confrelid AND parent.attnum = pair.parent
    WHERE k.contype = 'f'
    GROUP BY k.oid, k.conrelid, k.confrelid ORDER BY k.oid
"""
# pg_depend leaves out the system catalogs, so the tables come from the view's stored tree.
# It also misses the columns in a whole row, as in to_json(t), which the tree shows as attribute 0.
VIEW_READS = r"""
    SELECT r.ev_class, found[1]::oid, ''
    FROM pg_rewrite r, regexp_matches(r.ev_action::text, ':relid (\d+)', 'g') AS found
    WHERE r.ev_type = '1' AND r.ev_class >= 16384 AND found[1]::oid <> r.ev_class
    UNION
    SELECT r.ev_class, a.attrelid, a.attname
    FROM pg_rewrite r
    JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
    JOIN pg_attribute a ON a.attrelid = d.refobjid AND a.attnum > 0
        AND (a.attnum = d.refobjsubid OR r.ev_action::text LIKE '%:varattno 0 %')
    WHERE r.ev_type = '1' AND r.ev_class >= 16384
        AND d.refclassid = 'pg_class'::regclass AND a.attrelid <> r.ev_class
"""
SYSTEM_RELATIONS = """
    SELECT c.oid FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE n.nspname IN ('pg_catalog', 'information_schema')
"""
ENUMS = """
    SELECT format_type(enumtypid, NULL), array_agg(enumlabel::text ORDER BY enumsortorder)
    FROM pg_enum GROUP BY enumtypid
"""
KIND_BY_TYPE = {
    **dict.fromkeys(("int2", "int4", "int8"), Kind.INTEGER),
    **dict.fromkeys(("numeric", "float4", "float8"), Kind.DECIMAL),
    **dict.fromkeys(("timestamp", "timestamptz"), Kind.TIMESTAMP),
    "date": Kind.DATE,
    "bool": Kind.BOOLEAN,
}
TEXT_CATEGORIES = ("S", "E")  # strings and enums


def read_schema(query: Query) -> Schema:
    relations = query(RELATIONS)
    names = {oid: f"{schema}.{name}" if schema else name for oid, schema, name, *_ in relations}
    columns, denied = _columns(query, names)
    view_columns = _view_columns(query, names)
    tables = tuple(
        Table(
            names[oid],
            tuple(columns[oid]),
            schema=schema,
            is_view=is_view,
            row_count=row_count,
            comment=comment or "",
            reads=frozenset(table for table, _ in view_columns.get(names[oid], ())),
        ).without(denied[oid])
        for oid, schema, _, is_view, row_count, comment, is_offered in relations
        if is_offered and columns[oid]
    )
    keys = tuple(
        ForeignKey(names[child], tuple(child_columns), names[parent], tuple(parent_columns))
        for child, child_columns, parent, parent_columns in query(FOREIGN_KEYS)
        if child in names and parent in names  # A table may have been created since they were listed.
    )
    system = frozenset(names[oid] for (oid,) in query(SYSTEM_RELATIONS) if oid in names)
    enums = {name: tuple(labels) for name, labels in query(ENUMS)}
    return Schema(query("SELECT current_schema()")[0][0] or "", tables, keys, view_columns, system, enums)


def _columns(query: Query, names: Mapping[int, str]) -> tuple[dict[int, list[Column]], dict[int, set[str]]]:
    """Each table's columns, and the names of those that the role may not read."""
    columns: dict[int, list[Column]] = defaultdict(list)
    denied: dict[int, set[str]] = defaultdict(set)
    for oid, name, declared_type, base_type, category, in_key, comment, is_granted in query(COLUMNS):
        kind = Kind.TEXT if category in TEXT_CATEGORIES else KIND_BY_TYPE.get(base_type, Kind.OTHER)
        zoned = base_type == "timestamptz"
        columns[oid].append(
            Column(names.get(oid, ""), name, kind, declared_type, in_key, zoned, comment or "")
        )
        if not is_granted:
            denied[oid].add(name)
    return columns, denied


def _view_columns(query: Query, names: Mapping[int, str]) -> dict[str, frozenset[tuple[str, str]]]:
    direct: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for view, table, column in query(VIEW_READS):
        if view in names and table in names:
            direct[names[view]].add((names[table], column))
    return {view: _through_views(view, direct) for view in direct}


def _through_views(view: str, direct: Mapping[str, set[tuple[str, str]]]) -> frozenset[tuple[str, str]]:
    read: set[tuple[str, str]] = set()
    waiting = [view]
    while waiting:
        new = direct.get(waiting.pop(), set()) - read
        read |= new
        waiting += {table for table, _ in new}
    return frozenset(read)
