"""Drafts a glossary from the database's own words, the ERP starters and a capable model."""

import asyncio
from collections.abc import Collection, Iterable
from functools import partial
from typing import TYPE_CHECKING

from backend.caller import LOCAL_CALLER, Caller
from backend.core.errors import NotFound
from backend.database.catalog import Catalog, Table
from backend.database.glossary.drafting import Draft, Proposal
from backend.database.glossary.drafting.dictionaries import Dictionaries
from backend.database.glossary.drafting.merging import merged_meanings, stated_tables
from backend.database.glossary.drafting.reading import from_comments, from_names, inferred_joins
from backend.database.glossary.drafting.trials import Trials
from backend.database.glossary.starters import installations
from backend.database.guard import SqlRejected
from backend.database.outcomes import Outcome, QueryFailed
from backend.services.data_service import DataService

if TYPE_CHECKING:
    from backend.services.container import Services

__all__ = ["Draft", "Proposal", "draft_glossary"]

MAX_TABLES = 100


async def draft_glossary(
    services: "Services",
    caller: Caller = LOCAL_CALLER,
    tables: Collection[str] = (),
    *,
    ask_model: bool = True,
) -> Draft:
    """What the glossary in force lacks, for the `tables` named or else for the main ones.

    Waits for indexing. Raises DatabaseUnavailable, or NotFound for a table that is not there.
    """
    drafter = await asyncio.to_thread(_Drafter, services.data, caller, tables)
    if ask_model and not services.model.is_embedded:
        from backend.services.drafting_model import ask_about  # LangChain takes seconds to import.

        proposals, notes = await ask_about(drafter.undocumented(), drafter.schema, services.qwen)
        drafter.add(proposals, notes)
    return await asyncio.to_thread(drafter.draft)


class _Drafter:
    def __init__(self, data: DataService, caller: Caller, names: Collection[str]) -> None:
        data.finish_indexing()
        self._catalog = data.catalog(caller)
        self._glossary = data.database.glossary
        self._run = partial(_run, data, caller)
        self.schema = data.interpreter(self._catalog).schema
        self._found: list[Proposal] = []
        self._notes: list[str] = []
        starters = list(installations(self._catalog))
        self._tables = self._chosen(names, {table for erp in starters for table in erp.tables.values()})
        for erp in starters:
            if not set(self._tables).isdisjoint(erp.tables.values()):
                self.add(erp.proposals(), [erp.note])
        dictionaries = Dictionaries(self._catalog, self._run)
        self.add(list(dictionaries.proposals(self._tables)), dictionaries.notes)
        self.add(from_comments(self._tables))

    def add(self, proposals: Iterable[Proposal], notes: Iterable[str] = ()) -> None:
        chosen = {"", *(table.name for table in self._tables)}
        self._found += (proposal for proposal in proposals if proposal.table in chosen)
        self._notes += notes

    def undocumented(self) -> list[Table]:
        known = {proposal.table for proposal in self._found if proposal.source in ("starter", "dictionary")}
        return [table for table in self._tables if table.name not in known]

    def draft(self) -> Draft:
        self.add([*from_names(self._tables, self.schema), *inferred_joins(self._tables, self._catalog)])
        trials = Trials(self._catalog, self._run)
        meanings = merged_meanings((p for p in self._found if p.table), self._glossary, self._catalog)
        proposals = (*trials.passed(self._found), *meanings)
        notes = dict.fromkeys([*self._notes, *trials.notes])
        return Draft(proposals, tuple(table.name for table in self._tables), tuple(notes))

    def _chosen(self, names: Collection[str], known: set[Table]) -> list[Table]:
        """A starter's tables come first, then those that others point to, then the largest."""
        listed = stated_tables(self._glossary, self._catalog)
        # To list a view is to keep it readable should its tables be hidden, which only a person may decide.
        tables = [_named(name, self._catalog) for name in dict.fromkeys(names)] or [
            table
            for table in self._catalog.tables
            if table.name in listed or not any(map(self._catalog.table, table.reads))
        ]
        if len(tables) <= MAX_TABLES:
            return tables
        self._notes.append(f"This covers {MAX_TABLES} of {len(tables):,} tables. Name others to draft them.")
        children = self.schema.keys.children
        tables.sort(key=lambda t: (t not in known, not t.row_count, -len(children(t.name)), -t.row_count))
        return tables[:MAX_TABLES]


def _named(name: str, catalog: Catalog) -> Table:
    if table := catalog.table(name):
        return table
    raise NotFound(f"The database has no table {name}.")


def _run(data: DataService, caller: Caller, sql: str, max_rows: int) -> Outcome:
    try:
        return data.database.run(data.database.guard(sql, caller, max_rows))
    except SqlRejected as rejection:
        return QueryFailed("error", rejection.message)
