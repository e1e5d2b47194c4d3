"""Whether a stored query, which someone else wrote, may be shown to a catalog's caller."""

from collections.abc import Iterator

from sqlglot import exp

from backend.database.catalog import Catalog, Column, Kind
from backend.database.guard import SqlRejected, guard
from backend.database.schema import Schema
from backend.query.lift import lift
from backend.query.model import Compare, Like, Lit, Match, Opaque, Query, Ref
from backend.query.parts import children, constants, find, origin, walk
from backend.understanding.evidence import Evidence
from backend.understanding.meanings import ValueRef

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
        column and text in (*said, *column.profile.values, *column.meanings)
        for column, text in quoted_texts(lift(tree, schema))
        if catalog.row_scope and (column is None or column.table in catalog.row_scope)
        if column is None or schema.names_rows(column) or not _is_a_category(column, catalog)
    )


def quoted_texts(query: Query) -> Iterator[tuple[Column | None, str]]:
    """Each text that it tests for, with its column where that can be told."""
    for part in walk(query):
        texts: list[object] = []
        if isinstance(part, Match | Like):
            texts += constants(part)
        elif isinstance(part, Compare) or (isinstance(part, Opaque) and isinstance(part.sql, exp.Predicate)):
            fixed = (side for side in children(part) if not any(map(origin, walk(side))))
            texts += (literal.value for side in fixed for literal in find(Lit, side))
        elif isinstance(part, Opaque) and not part.parts:
            texts += (text.name for text in part.sql.find_all(exp.Literal) if isinstance(part.sql, exp.Query))
        used = (each for each in walk(part, nested=False) if isinstance(each, Column | Ref))
        tested = set(map(origin, used)) if texts else set()
        column = tested.pop() if len(tested) == 1 else None
        for text in filter(None, map(str, texts)):
            if column.kind == Kind.TEXT if column else any(map(str.isalpha, text)):
                yield column, text


def _is_a_category(column: Column, catalog: Catalog) -> bool:
    """A status that the caller's rows happen to lack is still part of the question's meaning."""
    while catalog.base and catalog.base.pending == catalog.pending:
        catalog = catalog.base  # down to the one with everybody's rows
    profile = (catalog[column.table].column(column.name) or column).profile
    return profile.complete and not profile.unique and len(profile.values) <= MAX_CATEGORIES
