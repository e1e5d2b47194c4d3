"""The catalog as of one moment, with what has been worked out from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from backend.database.catalog import Catalog, Table
from backend.database.catalog.outline import Outline
from backend.database.guard import GuardedQuery, guard
from backend.database.memo import Memo
from backend.database.names import is_own, is_system

KEPT_CATALOGS = KEPT_QUERIES = 512


@dataclass(frozen=True)
class Survey:
    catalog: Catalog
    outline: Outline
    profiled: Mapping[str, Table]  # as read, before the glossary's words
    derived: Memo[Catalog] = field(default_factory=partial(Memo, KEPT_CATALOGS))  # such as a row scope's
    _guarded: Memo[GuardedQuery] = field(default_factory=partial(Memo, KEPT_QUERIES))

    def guarded(self, sql: str, catalog: Catalog, max_rows: int) -> GuardedQuery:
        """Raises SqlRejected. A catalog is for one row scope, so callers with another never share a query."""
        return self._guarded.get((sql, catalog, max_rows), partial(guard, sql, catalog, max_rows))

    def may_read(self, table_name: str, column: str, *, exempt: frozenset[str] = frozenset()) -> bool:
        """The rule for SQLite's authorizer. `exempt` holds the names that a row scope or a view consults."""
        if table := self.catalog.table(table_name):
            return column not in table.hidden_columns or column.lower() in exempt
        if table_name.lower() in self.outline.withheld:
            return table_name.lower() in exempt
        # Counting the rows of a CTE is reported as a read of its name, with no column.
        return not column and not is_own(table_name) and not is_system(table_name, self.catalog.dialect)
