"""Lays what was taught over the file's glossary."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from backend.database.catalog import name_key
from backend.database.glossary import ColumnEntry, Glossary, TableEntry

T = TypeVar("T")
Described = TypeVar("Described", TableEntry, ColumnEntry)


def merged(file: Glossary, taught: Glossary) -> Glossary:
    """A taught metric, filter, example or code replaces its namesake.

    A table or column keeps the keys that were not taught, and its synonyms. Nothing stops being hidden.
    """
    examples = {example.question: example for example in (*file.examples, *taught.examples)}
    return Glossary(
        tables=_by_name(file.tables, taught.tables, _table),
        metrics=_by_name(file.metrics, taught.metrics),
        filters=_by_name(file.filters, taught.filters),
        joins=tuple(dict.fromkeys(file.joins + taught.joins)),
        examples=tuple(examples.values()),
        instructions=taught.instructions or file.instructions,
        fiscal_year_start=taught.fiscal_year_start or file.fiscal_year_start,
    )


def _by_name(
    under: Mapping[str, T], over: Mapping[str, T], merge: Callable[[T, T], T] = lambda _, entry: entry
) -> dict[str, T]:
    entries, spellings = dict(under), {name_key(name): name for name in under}
    for name, entry in over.items():
        known = name if name in under else spellings.get(name_key(name))
        entries[known or name] = entry if known is None else merge(entries[known], entry)
    return entries


def _table(under: TableEntry, over: TableEntry) -> TableEntry:
    return _overlaid(under, over, columns=_by_name(under.columns, over.columns, _column))


def _column(under: ColumnEntry, over: ColumnEntry) -> ColumnEntry:
    return _overlaid(under, over, values=under.values | over.values)


def _overlaid(under: Described, over: Described, **parts: object) -> Described:
    stated = {key: value for key, value in over if value}
    synonyms = tuple(dict.fromkeys(under.synonyms + over.synonyms))
    return under.model_copy(update=stated | parts | {"synonyms": synonyms})
