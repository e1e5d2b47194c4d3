"""Which of a query's sources have one row for each row of which others."""

from collections.abc import Collection, Iterator

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.query.model import Case, Compare, Expr, Lit, Match, Part, Query, Ref, Source
from backend.query.parts import children, is_aggregate, measures_of


def sources_of(query: Query) -> dict[str, Source]:
    """By alias, or else by table."""
    named = [(query.alias, query.source), *((join.alias, join.source) for join in query.joins)]
    return {alias or str(source): source for alias, source in named if source}


def source_of(column: Column | Ref) -> str:
    return column.source if isinstance(column, Ref) else column.table


def as_used(column: Column, alias: str) -> Column | Ref:
    return Ref(alias, column.name, column, reads_a_table=True) if alias else column


def added_by(part: Part) -> list[Column | Ref]:
    """The columns that give it its value: in CASE WHEN a THEN b END, only b."""
    if isinstance(part, Column | Ref):
        return [part]
    inner = (*part.values, *filter(None, [part.otherwise])) if isinstance(part, Case) else children(part)
    is_apart = isinstance(part, Query) or is_aggregate(part)
    return [] if is_apart else [column for each in inner for column in added_by(each)]


def settled_by(own: Collection[str], query: Query, schema: Schema) -> set[str]:
    """The sources of which one row, at most, goes with one row of each of these."""
    sources, settled = sources_of(query), set(own)
    ties = [pair for tie in _ties(query) for pair in (tie, tie[::-1])]
    for _ in sources:
        fixed = [one for one, other in ties if settled.issuperset(map(source_of, added_by(other)))]
        for name in sources.keys() - settled:
            names = {c.name for c in fixed if isinstance(c, Column | Ref) and source_of(c) == name}
            settled |= {name} if _is_unique(sources[name], names, schema) else set()
    return settled


def _ties(query: Query) -> Iterator[tuple[Expr, Expr]]:
    for test in (*query.filters, *(test for join in query.joins for test in join.on)):
        if isinstance(test, Compare) and test.operator == "=":
            yield test.operand, test.other
        elif isinstance(test, Match) and test.is_single:
            yield test.column, Lit(test.values[0])
    for join in query.joins:
        for child, parent in join.key.pairs if join.key else ():
            yield as_used(child, join.child), as_used(parent, join.alias)


def _is_unique(source: Source, names: set[str], schema: Schema) -> bool:
    if isinstance(source, Query):
        fixed = {part for part, name in zip(source.shown, source.names, strict=False) if name in names}
        keys = source.groups or (source.shown if source.distinct else ())
        return source.limit == 1 or (fixed.issuperset(keys) if keys else bool(measures_of(source)))
    if not isinstance(source, str):
        return True  # nothing can be proved of it
    keys_in = ([parent for _, parent in key.pairs] for key in schema.keys.children(source))
    unique = ([column] for column in schema.catalog[source].columns if column.profile.unique)
    candidates = (schema.catalog[source].primary_key, *keys_in, *unique)
    return any(key and names.issuperset(column.name for column in key) for key in candidates)
