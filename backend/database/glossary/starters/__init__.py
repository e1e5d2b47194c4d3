"""Starter glossaries for common ERPs, cut to the tables and columns that a database really has.

Each YAML file here is like a glossary, but for these keys:

    name     the ERP's
    suffix   a regular expression for what follows a table's name; its group names the company
    metrics  and `filters` are lists: of the entries with one `name`, the first that runs is offered
    also     more conditions of a metric or filter, each applied where the database has its columns
    joins    likewise: of those from one column to one table, the first that holds is offered
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from backend.database.catalog import Catalog, Column, Table
from backend.database.glossary.drafting import Entry, EntryKind, Proposal, about_column, about_table, path_of

MIN_COLUMNS = 2  # that a table must share with the starter's, for its name to be no coincidence
REFERENCE = re.compile(r"\b([A-Z]\w+)\.(\w+)")


class Installation:
    """One company's tables, by the starter's names for them."""

    def __init__(self, starter: Entry, tables: dict[str, Table], catalog: Catalog, company: str) -> None:
        """`company` ends each name, where the database holds several."""
        self.tables = tables
        self.note = (
            f"The {starter['name']} starter was written from public documentation and source code, and was "
            "not run on a live installation. Compare its figures with the ERP's own reports."
        )
        self._starter = starter
        self._catalog = catalog
        self._company = company

    def proposals(self) -> Iterator[Proposal]:
        for name, table in self.tables.items():
            yield from self._meanings(table, self._starter["tables"][name])
        for join in self._starter["joins"]:
            if self._fits(join):
                yield Proposal("join", self._spelled(join), {}, "starter")
        for entry in self._starter["metrics"]:
            yield from self._definition("metric", "where", entry)
        for entry in self._starter["filters"]:
            yield from self._definition("filter", "sql", entry)

    def _meanings(self, table: Table, entry: Entry) -> Iterator[Proposal]:
        date = table.column(entry.get("date", ""))
        names = list(map(self._named, entry["synonyms"]))
        yield about_table(table.name, "starter", synonyms=names, date=date and date.name)
        for name, said in entry["columns"].items():
            if column := table.column(name):
                yield about_column(
                    column, "starter", **said if isinstance(said, dict) else {"synonyms": said}
                )

    def _definition(self, kind: EntryKind, condition_key: str, template: Entry) -> Iterator[Proposal]:
        entry = {key: value for key, value in template.items() if key not in ("name", "also")}
        # A condition on a hidden column is kept, and fails the entry: without it the figure would be wrong.
        also = [sql for sql in template.get("also", ()) if self._fits(sql, or_is_hidden=True)]
        if also:
            entry[condition_key] = " AND ".join(filter(None, [entry.get(condition_key), *also]))
        sql = {key: entry[key] for key in ("sql", "where", "date") if key in entry}
        if all(map(self._fits, sql.values())):
            entry |= {key: self._spelled(text) for key, text in sql.items()}
            entry["synonyms"] = list(map(self._named, entry.get("synonyms", ())))
            yield Proposal(kind, self._named(template["name"]), entry, "starter")

    def _fits(self, sql: str, *, or_is_hidden: bool = False) -> bool:
        return all(
            self._column(*names) or (or_is_hidden and self._is_hidden(*names))
            for names in REFERENCE.findall(sql)
        )

    def _is_hidden(self, table: str, column: str) -> bool:
        return table in self.tables and column in map(str.upper, self.tables[table].hidden_columns)

    def _column(self, table: str, column: str) -> Column | None:
        return self.tables[table].column(column) if table in self.tables else None

    def _spelled(self, sql: str) -> str:
        def path(reference: re.Match[str]) -> str:
            column = self._column(*reference.groups())
            return path_of(column, self._catalog) if column else reference[0]

        return REFERENCE.sub(path, sql)

    def _named(self, name: str) -> str:
        return f"{name} da empresa {self._company}" if self._company else name


def installations(catalog: Catalog) -> Iterator[Installation]:
    for starter in _starters():
        companies = _companies(starter, catalog)
        for company, tables in companies.items():
            yield Installation(starter, tables, catalog, company if len(companies) > 1 else "")


def _companies(starter: Entry, catalog: Catalog) -> dict[str, dict[str, Table]]:
    """Beside a company with rows, one with none is only a trial installation."""
    pattern = re.compile(f"({'|'.join(starter['tables'])}){starter.get('suffix', '()')}", re.IGNORECASE)
    companies: dict[str, dict[str, Table]] = defaultdict(dict)
    for table in catalog.tables:
        if found := pattern.fullmatch(table.bare_name):
            name, company = found[1].upper(), " ".join(filter(None, (table.schema, found[2])))
            if sum(bool(table.column(c)) for c in starter["tables"][name]["columns"]) >= MIN_COLUMNS:
                companies[company][name] = table
    in_use = {name: tables for name, tables in companies.items() if any(t.row_count for t in tables.values())}
    return in_use or companies


@cache
def _starters() -> list[Any]:
    paths = sorted(Path(__file__).parent.glob("*.yaml"))
    return [yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader) for path in paths]
