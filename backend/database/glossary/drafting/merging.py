"""Makes one proposal of all that the sources say about a table or column."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import get_args

from backend.database.catalog import Catalog, Column, Kind, name_key
from backend.database.glossary import Glossary
from backend.database.glossary.drafting import Entry, Proposal, Source

SUREST_FIRST = get_args(Source)
GUESSING = ("model", "name")
MAX_CODES = 50


def stated_tables(glossary: Glossary, catalog: Catalog) -> dict[str, Entry]:
    """The glossary's entries, under the catalog's spelling of the names that it has."""
    entries = {}
    for name, entry in glossary.model_dump(mode="json", exclude_defaults=True).get("tables", {}).items():
        table = catalog.table(name) or catalog.table(name.removeprefix(f"{catalog.default_schema}."))
        # A hidden table's name may lead to another schema's table.
        if table and not entry.get("hidden"):
            columns = entry.get("columns", {}).items()
            name = table.name
            entry["columns"] = {c.name if (c := table.column(key)) else key: said for key, said in columns}
        entries[name] = entry
    return entries


def merged_meanings(found: Iterable[Proposal], glossary: Glossary, catalog: Catalog) -> Iterator[Proposal]:
    """Each is the glossary's own entry with its gaps filled. None is made where that adds nothing."""
    stated = stated_tables(glossary, catalog)
    by_subject: dict[tuple[str, str], list[Proposal]] = defaultdict(list)
    for proposal in sorted(found, key=lambda proposal: SUREST_FIRST.index(proposal.source)):
        by_subject[proposal.table, proposal.column].append(proposal)
    for (table, name), proposals in by_subject.items():
        entry = dict(stated.get(table, {}))
        columns = entry.pop("columns", {})
        column = catalog[table].column(name) if name else None
        if merged := _merged(columns.get(name, {}) if name else entry, proposals, column):
            yield merged


def _merged(stated: Entry, proposals: list[Proposal], column: Column | None) -> Proposal | None:
    entry, givers = {key: value for key, value in stated.items() if key != "values"}, []
    for proposal in proposals:
        if news := {k: v for k, v in proposal.entry.items() if k not in entry and k != "values"}:
            entry |= news
            givers.append(proposal)
    codes = {code: words for code, words in stated.get("values", {}).items() if words}
    guessed: list[str] = []
    # A firm may have changed a code, so its own dictionary outranks the starter.
    for proposal in sorted(proposals, key=lambda p: (p.source in GUESSING, p.source == "starter")):
        if column and (news := _new_codes(proposal, column, codes)):
            codes |= news
            guessed += news if proposal.source in GUESSING else ()
            givers.append(proposal)
    if not givers:
        return None
    entry |= {"values": codes} if codes else {}
    return replace(min(givers, key=proposals.index), entry=entry, guessed_codes=tuple(guessed))


def _new_codes(proposal: Proposal, column: Column, known: Entry) -> Entry:
    """Those that the column can store. A guess is only about one that it does."""
    taken = {name_key(code.strip()) for code in known}
    stored = {str(value).strip() for value in column.profile.values}
    return {
        code: words
        for code, words in list(proposal.entry.get("values", {}).items())[:MAX_CODES]
        if name_key(code) not in taken
        and (column.kind == Kind.TEXT or (column.is_number and re.fullmatch("0|[1-9][0-9]*", code)))
        and (code in stored or proposal.source not in GUESSING)
    }
