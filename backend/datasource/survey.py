"""Builds the catalog: declarations, less what is hidden, plus profiles, glossary and relations."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from backend.datasource.catalog import Catalog, Table
from backend.datasource.glossary import Glossary
from backend.datasource.glossary_binding import BoundGlossary
from backend.datasource.names import is_own, is_system
from backend.datasource.probe import Probe
from backend.datasource.profiling import profile_table
from backend.datasource.relations import declared_relations, inferred_relations
from backend.datasource.restrictions import scoped_catalog
from backend.datasource.source import Schema, Source


@dataclass(frozen=True)
class Survey:
    catalog: Catalog
    withheld: frozenset[str]  # lower-case names of the tables that exist outside the catalog
    _scoped: dict[frozenset[tuple[str, str]], Catalog] = field(default_factory=dict)

    def catalog_for(self, row_scope: Mapping[str, str]) -> Catalog:
        """The same object for the same scope."""
        if not row_scope:
            return self.catalog
        key = frozenset(row_scope.items())
        return self._scoped.get(key) or self._scoped.setdefault(key, scoped_catalog(self.catalog, row_scope))

    def may_read(self, table_name: str, column: str, *, exempt: frozenset[str] = frozenset()) -> bool:
        """The rule for SQLite's authorizer. `exempt` holds the names that a row scope consults."""
        if table := self.catalog.table(table_name):
            return column not in table.hidden_columns or column.lower() in exempt
        if table_name.lower() in self.withheld:
            return table_name.lower() in exempt
        # Counting the rows of a CTE is reported as a read of its name, with no column.
        return not column and not is_own(table_name) and not is_system(table_name, self.catalog.dialect)


def survey(source: Source, glossary: Glossary, timeout_s: float) -> Survey:
    """Raises FetchError on an outage, and BadConfiguration if the glossary does not fit the database."""
    schema = source.read_schema(timeout_s)
    declared = Catalog(source.dialect, schema.tables, default_schema=schema.default_name)
    bound = BoundGlossary(glossary, declared)
    probe = Probe(source, timeout_s)
    profiled = (profile_table(probe, table, schema.enum_labels) for table in _visible(schema, bound))
    catalog = replace(declared, tables=tuple(map(bound.described, profiled)))
    stated = dict.fromkeys([*declared_relations(schema.foreign_keys, catalog), *bound.relations(catalog)])
    inferred = inferred_relations(probe, replace(catalog, relations=tuple(stated)))
    catalog = replace(
        catalog,
        metrics=tuple(bound.metrics(catalog)),
        examples=tuple(bound.examples(catalog)),
        relations=(*stated, *inferred),
    )
    existing = schema.off_limits | {table.name for table in schema.tables}
    return Survey(catalog, frozenset(name.lower() for name in existing if not catalog.table(name)))


def _visible(schema: Schema, glossary: BoundGlossary) -> list[Table]:
    """Leaves out what is hidden or Prosa's own, and every view that reads any of it."""
    hidden_tables, hidden_columns = glossary.hidden_tables | schema.off_limits, glossary.hidden_columns
    tables = []
    for table in schema.tables:
        behind = {table.name, *table.reads}
        if behind & hidden_tables or any(is_own(name.rpartition(".")[2]) for name in behind):
            continue
        if hidden_columns.isdisjoint(schema.view_columns.get(table.name, ())):
            tables.append(table.without({column for owner, column in hidden_columns if owner == table.name}))
    return [table for table in tables if table.columns]
