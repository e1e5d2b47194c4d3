"""Whether a stored query, which someone else wrote, may be shown to a catalog's caller."""

from backend.database.catalog import Catalog, Column, Kind
from backend.database.guard import SqlRejected, guard
from backend.database.schema import Schema
from backend.understanding.evidence import Evidence, ValueRef
from backend.understanding.sql.facts import compared_literals

MAX_CATEGORIES = 20


def may_show(sql: str, schema: Schema, evidence: Evidence) -> bool:
    """Not if it reads what is hidden, or names what only other callers' rows hold."""
    catalog = schema.catalog
    try:
        tree = guard(sql, catalog, max_rows=1).tree
    except SqlRejected:
        return False
    said = [value for m in evidence.meanings if isinstance(m, ValueRef) for value in m.values]
    return all(
        literal.name in (*said, *column.profile.values, *column.meanings) or not literal.name
        for _, column, literal in compared_literals(tree, catalog)
        if column.table in catalog.row_scope and column.kind == Kind.TEXT
        if schema.names_rows(column) or not _is_a_category(column, catalog)
    )


def _is_a_category(column: Column, catalog: Catalog) -> bool:
    """A status that the caller's rows happen to lack is still part of the question's meaning."""
    while catalog.base and catalog.base.pending == catalog.pending:
        catalog = catalog.base  # down to the one with everybody's rows
    profile = (catalog[column.table].column(column.name) or column).profile
    return profile.complete and not profile.unique and len(profile.values) <= MAX_CATEGORIES
