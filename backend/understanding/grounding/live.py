"""Searches the database for what the index lacks, because it is bounded or because a row is newer than it."""

from collections.abc import Callable, Iterator, Sequence

from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.understanding.evidence import Evidence
from backend.understanding.grounding.entries import entries_of
from backend.understanding.grounding.shelves import Entry
from backend.understanding.meanings import Unknown

LookUp = Callable[[Column, Sequence[str]], list[str]]
MAX_PARTLY_INDEXED, MAX_REGISTERS = 4, 4
LONG_SEARCH_ROWS = 500_000


def found_live(
    evidence: Evidence, runs: Sequence[Sequence[str]], schema: Schema, look_up: LookUp
) -> Iterator[Entry]:
    """For each column that has something new, all that it has for these runs of words."""
    for column in _worth_a_look(evidence, runs, schema):
        found = [value for run in runs if _may_hold(column, run) for value in look_up(column, run)]
        if any(value not in column.profile.values for value in found):
            yield from entries_of(column, found, schema)


def registers_near(evidence: Evidence, schema: Schema) -> list[str]:
    """The tables whose rows have names: those that the question leads to, then the most pointed at."""
    return list(dict.fromkeys([*filter(schema.is_named, _related(evidence, schema)), *schema.registers]))


def _related(evidence: Evidence, schema: Schema) -> list[str]:
    return [table for named in evidence.tables for table in schema.keys.ancestors(named)]


def _worth_a_look(evidence: Evidence, runs: Sequence[Sequence[str]], schema: Schema) -> list[Column]:
    """Names first. A word that is already like some value is not worth a long search, or a far one."""
    catalog, is_lost = schema.catalog, evidence.best.has(Unknown)
    related = _related(evidence, schema)
    registers = [t for t in registers_near(evidence, schema) if is_lost or t in related][:MAX_REGISTERS]
    names = list(filter(None, map(schema.name_column, registers)))
    others = [
        column
        for table in dict.fromkeys([*related, *registers])
        if is_lost or catalog[table].row_count <= LONG_SEARCH_ROWS
        for column in catalog[table].columns
        if _is_partly_indexed(column) and column not in names and any(_may_hold(column, run) for run in runs)
    ]
    return [column for column in names + others[:MAX_PARTLY_INDEXED] if column.table not in catalog.pending]


def _is_partly_indexed(column: Column) -> bool:
    return column.kind == Kind.TEXT and bool(column.profile.values) and not column.profile.complete


def _may_hold(column: Column, run: Sequence[str]) -> bool:
    return not (column.profile.holds_codes and all(word.isalpha() for word in run))
