"""Applies a glossary to a catalog. A name that the database lacks is never ignored in silence."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlglot import exp

from backend.core.errors import BadConfiguration
from backend.database.catalog import (
    Catalog,
    Column,
    Example,
    Kind,
    Metric,
    Relation,
    StoredValue,
    Table,
    name_key,
)
from backend.database.catalog.relations import oriented
from backend.database.glossary import ColumnEntry, Glossary, MetricEntry, TableEntry, glossary_error
from backend.database.guard import SqlRejected, guard
from backend.database.guard.syntax import parse_expression
from backend.database.names import quoted_table

logger = logging.getLogger(__name__)

BOOLEAN_CODES = {"true": True, "t": True, "1": True, "false": False, "f": False, "0": False}


class BoundGlossary:
    """A glossary whose names have been found in `declared`, the catalog before anything is hidden."""

    def __init__(self, glossary: Glossary, declared: Catalog, *, strict: bool = True) -> None:
        """Unless `strict`, an entry that does not fit is logged and left out.

        One that hides something is an error even so, since that may live on under another name.
        """
        self._strict = strict
        self._misfits: set[str] = set()
        self._glossary = glossary
        self._declared = declared
        self._tables: dict[str, TableEntry] = {}
        self._columns: dict[Column, ColumnEntry] = {}
        for name, entry in glossary.tables.items():
            with self._entry(hides=entry.hidden or any(c.hidden for c in entry.columns.values())):
                self._bind_table(name, entry)

    @property
    def hidden_tables(self) -> set[str]:
        return {name for name, entry in self._tables.items() if entry.hidden}

    @property
    def hidden_columns(self) -> set[tuple[str, str]]:
        return {(column.table, column.name) for column, entry in self._columns.items() if entry.hidden}

    def with_synonyms(self, table: Table) -> Table:
        """With as much of the glossary as does not depend on the data."""
        if table.name not in self._tables:
            return table
        columns = (replace(c, synonyms=self._columns.get(c, ColumnEntry()).synonyms) for c in table.columns)
        return replace(table, columns=tuple(columns), synonyms=self._tables[table.name].synonyms)

    def described(self, table: Table) -> Table:
        """With the glossary's words. Takes a profiled table, since codes follow their column's kind."""
        entry = self._tables.get(table.name, TableEntry())
        columns = tuple(self._described_column(column) for column in table.columns)
        return replace(table, columns=columns, synonyms=entry.synonyms, default_date=_date(table, entry))

    def relations(self, visible: Catalog) -> Iterator[Relation]:
        columns = {column: column for column in visible.columns()}
        for join in self._glossary.joins:
            with self._entry():
                pairs = self._join_pairs(join)
                if all(column in columns for pair in pairs for column in pair):
                    seen = tuple((columns[left], columns[right]) for left, right in pairs)
                    yield oriented(Relation(seen, origin="glossary"), visible)

    def metrics(self, visible: Catalog) -> Iterator[Metric]:
        for name, entry in self._glossary.metrics.items():
            place = f"metrics.{name}"
            with self._entry():
                if self._is_visible(self._metric_query(entry, place), visible, place):
                    yield Metric(name, entry.sql, entry.where or None, entry.synonyms)

    def examples(self, visible: Catalog) -> Iterator[Example]:
        for number, entry in enumerate(self._glossary.examples):
            with self._entry():
                if self._is_visible(entry.sql, visible, f"examples.{number}"):
                    yield Example(entry.question, entry.sql)

    @contextmanager
    def _entry(self, *, hides: bool = False) -> Iterator[None]:
        try:
            yield
        except BadConfiguration as error:
            if self._strict or hides:
                raise
            if error.message not in self._misfits:
                logger.warning("%s It is left out for now, and would stop the next start.", error.message)
                self._misfits.add(error.message)

    def _bind_table(self, name: str, entry: TableEntry) -> None:
        table = self._table(name, "tables")
        if table.name in self._tables:
            raise glossary_error("tables", f"names {table.name} twice")
        self._tables[table.name] = entry
        if entry.date:
            with self._entry():
                _column(table, entry.date, f"tables.{name}.date")
        for column_name, column_entry in entry.columns.items():
            if column_name.lower() in map(str.lower, table.hidden_columns):
                continue  # the database's grants already hide it
            with self._entry(hides=column_entry.hidden):
                self._bind_column(table, column_name, column_entry, f"tables.{name}.columns")

    def _bind_column(self, table: Table, name: str, entry: ColumnEntry, place: str) -> None:
        column = _column(table, name, place)
        if column in self._columns:
            raise glossary_error(place, f"names {column.name} twice")
        self._columns[column] = entry

    def _table(self, name: str, place: str) -> Table:
        short_name = name.removeprefix(f"{self._declared.default_schema}.")
        if table := self._declared.table(name) or self._declared.table(short_name):
            return table
        raise glossary_error(place, f"names the table {name}, which the database does not have")

    def _described_column(self, column: Column) -> Column:
        entry = self._columns.get(column, ColumnEntry())
        meanings = {}
        with self._entry():
            meanings = {_stored(code, column): words for code, words in entry.values.items() if words}
        return replace(column, synonyms=entry.synonyms, meanings=meanings)

    def _join_pairs(self, join: str) -> list[tuple[Column, Column]]:
        place = f'the join "{join}"'
        condition = self._parsed(join, place)
        pairs = []
        for part in condition.flatten() if isinstance(condition, exp.And) else [condition]:
            if not isinstance(part, exp.EQ):
                raise glossary_error(place, "must read table.column = table.column")
            pairs.append((self._named_column(part.left, place), self._named_column(part.right, place)))
        first = pairs[0][0].table, pairs[0][1].table
        pairs = [(a, b) if a.table == first[0] else (b, a) for a, b in pairs]
        if any((a.table, b.table) != first for a, b in pairs):
            raise glossary_error(place, "must be between two tables")
        return pairs

    def _named_column(self, node: exp.Expr, place: str) -> Column:
        if not isinstance(node, exp.Column) or not node.table:
            raise glossary_error(place, f"must write {node.sql()} as table.column")
        return _column(self._table(".".join(filter(None, (node.db, node.table))), place), node.name, place)

    def _metric_query(self, entry: MetricEntry, place: str) -> str:
        """A query that uses the metric, for the guard to judge."""
        parts = [self._parsed(sql, place) for sql in (entry.sql, entry.where or "TRUE")]
        nodes = (node for part in parts for node in part.walk(prune=lambda node: isinstance(node, exp.Query)))
        names = {self._named_column(node, place).table for node in nodes if isinstance(node, exp.Column)}
        tables = ", ".join(quoted_table(self._declared[name]) for name in sorted(names))
        return f"SELECT {entry.sql}\n{f'FROM {tables}' if tables else ''} WHERE {entry.where or 'TRUE'}"

    def _parsed(self, sql: str, place: str) -> exp.Expr:
        if expression := parse_expression(sql, self._declared.dialect):
            return expression
        raise glossary_error(place, "is not a valid SQL expression")

    def _is_visible(self, sql: str, visible: Catalog, place: str) -> bool:
        try:
            meant = guard(sql, self._declared, max_rows=1)
        except SqlRejected as rejection:
            # Only the first sentence: the hint after it could list hidden names.
            raise glossary_error(place, f"cannot run: {rejection.message.split('. ')[0]}") from rejection
        try:
            return guard(sql, visible, max_rows=1).tree == meant.tree
        except SqlRejected:
            return False


def _column(table: Table, name: str, place: str) -> Column:
    if column := table.column(name):
        return column
    raise glossary_error(place, f"names the column {name}, which {table.name} does not have")


def _date(table: Table, entry: TableEntry) -> str | None:
    column = table.column(entry.date) if entry.date else None
    if column and not column.is_date:
        logger.warning("Ignoring the glossary's date for %s: %s holds no dates.", table.name, column.name)
    return column.name if column and column.is_date else None


def _stored(code: str, column: Column) -> StoredValue:
    """The code as its column stores it."""
    try:
        if column.kind == Kind.BOOLEAN:
            return BOOLEAN_CODES[code.lower()]
        if column.is_number:
            return float(code) if "." in code else int(code)
    except (KeyError, ValueError):
        place = f"tables.{column.table}.columns.{column.name}.values"
        raise glossary_error(place, f"has the code {code}, but the column's kind is {column.kind}") from None
    alike = [value for value in column.profile.values if name_key(str(value).strip()) == name_key(code)]
    return alike[0] if len(alike) == 1 else code
