"""A first glossary for a database, for a person to fill in."""

import yaml

from backend.database.catalog import Catalog, Column, Dialect, Kind, Relation, Table
from backend.database.names import identifier

MAX_CODES = 20
MAX_CODE_LENGTH = 4
HEADER = """\
# A draft glossary. Fill in what helps and delete the rest: every key is optional.
#   synonyms  other names that people use
#   values    what each stored code means, as in  AB: aberta
#   date      the date meant when a question names none (a guess: check it)
#   joins     found from names and data (check them too)
# Add  hidden: true  to a table or column that must never be read.
# What an earlier glossary hides is not listed here: copy those entries over before replacing it.
"""


def draft_glossary(catalog: Catalog) -> str:
    """YAML that loads as it is, and keeps what the catalog's own glossary said about visible things."""
    keys = {column for relation in catalog.relations for pair in relation.pairs for column in pair}
    draft = {
        "tables": {table.name: _table(table, keys) for table in catalog.tables},
        "metrics": {
            metric.name: {"sql": metric.sql, "where": metric.where, "synonyms": list(metric.synonyms)}
            for metric in catalog.metrics
        },
        "joins": [
            _join(relation, catalog) for relation in catalog.relations if relation.origin != "declared"
        ],
        "examples": [{"question": example.question, "sql": example.sql} for example in catalog.examples],
    }
    return HEADER + yaml.safe_dump(draft, allow_unicode=True, sort_keys=False, width=110)


def _table(table: Table, keys: set[Column]) -> dict[str, object]:
    entry: dict[str, object] = {"synonyms": list(table.synonyms)}
    if date := table.default_date or _proposed_date(table):
        entry["date"] = date
    return entry | {"columns": {column.name: _column(column, column in keys) for column in table.columns}}


def _proposed_date(table: Table) -> str | None:
    """The first date that every row has, as the day of the event usually is."""
    dates = [column for column in table.columns if column.is_date]
    always_filled = [
        column for column in dates if not (column.profile.has_nulls or column.profile.has_blanks)
    ]
    return next((column.name for column in always_filled + dates), None)


def _column(column: Column, is_key: bool) -> dict[str, object]:
    entry: dict[str, object] = {"synonyms": list(column.synonyms)}
    codes = sorted(column.profile.values, key=str) if _is_coded(column) and not is_key else []
    meanings = dict.fromkeys(codes, ()) | dict(column.meanings)
    if meanings:
        entry["values"] = {code: list(words) for code, words in meanings.items()}
    return entry


def _is_coded(column: Column) -> bool:
    """A few short values that repeat. Numbers count only when they are single digits."""
    profile = column.profile
    if not profile.complete or profile.unique or column.primary_key or len(profile.values) > MAX_CODES:
        return False
    longest = {Kind.TEXT: MAX_CODE_LENGTH, Kind.INTEGER: 1}.get(column.kind, 0)
    return all(len(str(value)) <= longest for value in profile.values)


def _join(relation: Relation, catalog: Catalog) -> str:
    sides = ([_path(c, catalog[c.table], catalog.dialect) for c in pair] for pair in relation.pairs)
    return " AND ".join(" = ".join(side) for side in sides)


def _path(column: Column, table: Table, dialect: Dialect) -> str:
    parts = filter(None, (table.schema, table.bare_name, column.name))
    return ".".join(identifier(part, dialect).sql(dialect) for part in parts)
