"""The schema as a model reads it, within a budget."""

from collections.abc import Iterator, Sequence

from backend.database.catalog import Catalog, Column, Kind, StoredValue, Table
from backend.database.names import identifier

MAX_LISTED_VALUES = 8
MAX_VALUE_CHARS = 30
MAX_NOTE_CHARS = 80


def describe_schema(catalog: Catalog, by_relevance: Sequence[Table], hints: str, budget_chars: int) -> str:
    """A schema that fits is given whole and always alike, which keeps it in the model's prompt cache."""
    whole = _first_that_fit((_table(table, table.columns, catalog) for table in catalog.tables), budget_chars)
    if len(whole) == len(catalog.tables):
        return "\n".join(whole)
    # No single table may crowd out those that it has to be joined with.
    trimmed = (_trimmed(table, catalog, hints, budget_chars // 3) for table in by_relevance)
    return "\n".join(_first_that_fit(trimmed, budget_chars))


def _first_that_fit(texts: Iterator[str], budget_chars: int) -> list[str]:
    kept = []
    for text in texts:
        budget_chars -= len(text) + 1
        if budget_chars < 0:
            break
        kept.append(text)
    return kept


def _trimmed(table: Table, catalog: Catalog, hints: str, budget_chars: int) -> str:
    """Keeps the columns that the question names, then the keys, then the dates, then the first."""
    keys = {column for relation in catalog.relations for pair in relation.pairs for column in pair}
    ranked = sorted(
        table.columns,
        key=lambda c: (f"{c.table}.{c.name}" not in hints, not (c.primary_key or c in keys), not c.is_date),
    )
    lines = (_column(column, catalog) for column in ranked)
    count = len(_first_that_fit(lines, budget_chars - len(_table(table, (), catalog))))
    return _table(table, [column for column in table.columns if column in ranked[:count]], catalog)


def _table(table: Table, columns: Sequence[Column], catalog: Catalog) -> str:
    heading = f"TABLE {_table_name(table, catalog)} ({_remark([table.comment, *table.synonyms[:1]])}"
    return "\n".join([heading, *(_column(column, catalog) for column in columns), ")"])


def _column(column: Column, catalog: Catalog) -> str:
    definition = f" {_name(column.name, catalog)} {column.kind}"
    if column.primary_key:
        definition += " PRIMARY KEY"
    for parent in (parent for r in catalog.relations for child, parent in r.pairs if child == column):
        definition += (
            f" REFERENCES {_table_name(catalog[parent.table], catalog)}({_name(parent.name, catalog)})"
        )
    return definition + _remark([column.comment, *column.synonyms[:1]], _values(column))


def _values(column: Column) -> str:
    if column.meanings:
        coded = list(column.meanings.items())[:MAX_LISTED_VALUES]
        return ", ".join(f"{_literal(code)} = {words[0]}" for code, words in coded if words)
    values = column.profile.values
    are_categories = column.kind == Kind.TEXT and column.profile.complete and not column.profile.unique
    are_short = len(values) <= MAX_LISTED_VALUES and all(len(str(v)) <= MAX_VALUE_CHARS for v in values)
    return ", ".join(sorted(map(_literal, values))) if are_categories and are_short else ""


def _remark(notes: Sequence[str], values: str = "") -> str:
    """On one line, so that stored text cannot pose as more of the prompt."""
    remark = " ".join("; ".join(filter(None, [*(note[:MAX_NOTE_CHARS] for note in notes), values])).split())
    return f" -- {remark}" if remark else ""


def _literal(value: StoredValue) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)


def _table_name(table: Table, catalog: Catalog) -> str:
    return ".".join(_name(part, catalog) for part in (table.schema, table.bare_name) if part)


def _name(name: str, catalog: Catalog) -> str:
    return identifier(name, catalog.dialect).sql(catalog.dialect)
