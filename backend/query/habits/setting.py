"""What the mends go by, and the changes to a query that several of them make."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from backend.database.catalog import Column, Table
from backend.database.outcomes import Outcome
from backend.database.schema import Schema
from backend.query import model as q
from backend.query.check.asked import Asked
from backend.query.grain import as_used, sources_of
from backend.query.joins import climbed
from backend.query.parts import P, fields_of, find, own_parts, rewritten, tables_in


@dataclass(frozen=True)
class Setting:
    query: q.Query  # the whole of it, as it was written
    schema: Schema
    asked: Asked
    words: Sequence[str]  # the question's, folded
    run: Callable[[q.Query], Outcome]
    is_planned: bool  # and not written by a model
    is_outermost: bool = True

    def says(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in self.words)

    def tables(self, query: q.Query) -> list[Table]:
        """Those that a SELECT reads under their own names."""
        return [table for alias, table in self.uses(query) if not alias]

    def uses(self, query: q.Query) -> Iterator[tuple[str, Table]]:
        """The tables that a SELECT reads, each with its alias if it has one."""
        for name, source in sources_of(query).items():
            if isinstance(source, str):
                yield "" if name == source else name, self.schema.catalog[source]


class Unsettled(Exception):
    """The data cannot tell what is meant. The options are queries, by their labels."""

    def __init__(self, message: str, options: Mapping[str, q.Query] | None = None) -> None:
        self.message, self.options = message, options or {}


def aliased(part: P, alias: str) -> P:
    """For a table's second use."""
    return rewritten(part, lambda each: as_used(each, alias) if isinstance(each, Column) else each)


def with_filters(query: q.Query, tests: Sequence[q.Filter], schema: Schema) -> q.Query:
    """Raises NoRoute."""
    return replace(climbed(query, tables_in(*tests), schema), filters=(*query.filters, *tests))


def with_group(query: q.Query, column: Column, schema: Schema) -> q.Query:
    """Shown after the other groups, or else first. Raises NoRoute."""
    at = query.shown.index(fields[-1]) + 1 if (fields := fields_of(query)) else 0
    return replace(
        climbed(query, [column.table], schema),
        shown=(*query.shown[:at], column, *query.shown[at:]),
        names=query.names and (*query.names[:at], column.name, *query.names[at:]),
        groups=query.groups if query.distinct and not query.groups else (*query.groups, column),
    )


def own(kind: type[P], query: q.Query) -> list[P]:
    """Those in this SELECT, and not in one inside it."""
    return list(find(kind, *(p for p in own_parts(query) if not isinstance(p, q.Query)), nested=False))


def with_own(query: q.Query, change: Callable[[q.Part], q.Part]) -> q.Query:
    """With `change` applied to all but its sources."""
    clauses = ("shown", "filters", "groups", "having", "order")
    changed = {name: tuple(rewritten(part, change) for part in getattr(query, name)) for name in clauses}
    return replace(query, **changed)  # type: ignore[arg-type]
