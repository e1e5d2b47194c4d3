"""Names of tables and columns: which are not the user's, and how to write the rest in SQL."""

import re

from sqlalchemy.dialects.postgresql.base import PGIdentifierPreparer
from sqlalchemy.dialects.sqlite.base import SQLiteIdentifierPreparer
from sqlglot import exp

from backend.datasource.catalog import Dialect, Table

OWN_PREFIX = "prosa_"
SYSTEM_PREFIXES = {"sqlite": ("sqlite_", "pragma_", "dbstat"), "postgres": ("pg_", "information_schema")}
RESERVED_WORDS = {
    "sqlite": SQLiteIdentifierPreparer.reserved_words,
    "postgres": PGIdentifierPreparer.reserved_words,
}
PLAIN_NAME = re.compile(r"[^\W\d]\w*")


def is_own(table_name: str) -> bool:
    return table_name.lower().startswith(OWN_PREFIX)


def is_system(name: str, dialect: Dialect) -> bool:
    return name.lower().startswith(SYSTEM_PREFIXES[dialect])


def identifier(name: str, dialect: Dialect) -> exp.Identifier:
    """Quoted only where the database would misread it otherwise."""
    would_be_folded = dialect == "postgres" and name != name.lower()
    is_plain = PLAIN_NAME.fullmatch(name) and name.lower() not in RESERVED_WORDS[dialect]
    return exp.Identifier(this=name, quoted=would_be_folded or not is_plain)


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quoted_table(table: Table) -> str:
    return f"{quoted(table.schema)}.{quoted(table.bare_name)}" if table.schema else quoted(table.name)
