"""What a database declares, less what is hidden: all that can be known without reading its data."""

from collections.abc import Mapping
from dataclasses import replace

from backend.database.catalog import Catalog, Table
from backend.database.catalog.relations import KeyCheck, declared_relations, inferred_relations
from backend.database.catalog.sampling import value_allowances
from backend.database.dialects.source import Schema
from backend.database.glossary import Glossary
from backend.database.glossary.binding import BoundGlossary
from backend.database.glossary.editions import Edition
from backend.database.inheritance import members, without_heirs
from backend.database.names import is_own

SMALL_TABLES, SMALL_ROWS = 50, 500_000


class Outline:
    def __init__(self, schema: Schema, edition: Edition, time_zone: str) -> None:
        """Raises BadConfiguration if something that is to be hidden cannot be found."""
        self.schema = schema
        self.edition = edition
        self._declared = Catalog(
            schema.dialect, schema.tables, default_schema=schema.default_name, time_zone=time_zone
        )
        self.glossary = BoundGlossary(edition.glossary, self._declared)
        visible = replace(self._declared, tables=tuple(_visible(schema, self.glossary, edition)))
        self.tables = {table.name: self.glossary.stored(table, visible) for table in visible.tables}
        self._unread = {name: self.glossary.named(table) for name, table in self.tables.items()}
        parents = filter(None, (self._declared.table(key.parent) for key in schema.foreign_keys))
        self.allowances = value_allowances(list(self.tables.values()), (table.name for table in parents))
        existing = schema.off_limits | {table.name for table in schema.tables}
        self.withheld = frozenset(name.lower() for name in existing - self.tables.keys())

    @property
    def is_small(self) -> bool:
        """Indexing it takes a moment. Size decides, and not the clock, so that every run goes alike."""
        rows = sum(table.row_count for table in self.tables.values())
        return len(self.tables) <= SMALL_TABLES and rows <= SMALL_ROWS

    def catalog(self, profiled: Mapping[str, Table], holds_values: KeyCheck) -> Catalog:
        """The tables that are not among the profiled ones are left pending."""
        tables = tuple(profiled.get(name, unread) for name, unread in self._unread.items())
        catalog = replace(self._declared, tables=tables, pending=frozenset(self.tables.keys() - profiled))
        declared = declared_relations(self.schema.foreign_keys, catalog)
        stated = tuple(dict.fromkeys([*declared, *self.glossary.relations(catalog)]))
        inferred = inferred_relations(replace(catalog, relations=stated), holds_values)
        return self.glossary.completed(replace(catalog, relations=(*stated, *inferred)))


def _visible(schema: Schema, glossary: BoundGlossary, edition: Edition) -> list[Table]:
    """Leaves out what is hidden or Prosa's own, and every view that reads any of it.

    A listed view may read a hidden table, but what is taught never opens one that the file hides.
    """

    def hidden_by(source: Glossary) -> frozenset[str]:
        named = glossary.tables_hidden_by(source)
        return schema.off_limits.union(*(members(t) for t in schema.tables if t.name in named))

    by_file, hidden_columns = hidden_by(edition.file), glossary.hidden_columns
    hidden_tables = by_file | hidden_by(edition.taught)
    closed_to = dict.fromkeys(glossary.listed_views(edition.taught), by_file)
    closed_to |= dict.fromkeys(glossary.listed_views(edition.file), schema.off_limits)
    tables = []
    for table in schema.tables:
        read = schema.view_columns.get(table.name, frozenset())
        behind = {table.name, *table.reads, *(name for name, _ in read)}
        is_closed = table.name in hidden_tables or behind & closed_to.get(table.name, hidden_tables)
        if is_closed or any(is_own(name.rpartition(".")[2]) for name in behind):
            continue
        if hidden_columns.isdisjoint(read):
            shown = without_heirs(table, hidden_tables)
            owners = members(shown)
            tables.append(shown.without({column for owner, column in hidden_columns if owner in owners}))
    return [table for table in tables if table.columns]
