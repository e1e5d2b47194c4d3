"""Names of tables and columns: which are not the user's, and how to write the rest in SQL."""

import re
from functools import lru_cache

from sqlalchemy.dialects.postgresql.base import PGIdentifierPreparer
from sqlalchemy.dialects.sqlite.base import SQLiteIdentifierPreparer
from sqlglot import exp, parse_one
from sqlglot.errors import SqlglotError

from backend.database.catalog import Dialect, Table

OWN_PREFIX = "prosa_"
SYSTEM_PREFIXES = {"sqlite": ("sqlite_", "pragma_", "dbstat"), "postgres": ("pg_", "information_schema")}
# SQLAlchemy's lists lack the newer words.
RESERVED_WORDS = {
    "sqlite": SQLiteIdentifierPreparer.reserved_words | {"nothing", "returning"},
    "postgres": PGIdentifierPreparer.reserved_words
    | {"collation", "concurrently", "lateral", "system_user", "tablesample", "variadic"},
}
PLAIN_NAME = re.compile(r"[^\W\d]\w*")


def is_own(table_name: str) -> bool:
    return table_name.lower().startswith(OWN_PREFIX)


def is_system(name: str, dialect: Dialect) -> bool:
    return name.lower().startswith(SYSTEM_PREFIXES[dialect])


def identifier(name: str, dialect: Dialect) -> exp.Identifier:
    """Quoted only where the database or the guard would misread it otherwise."""
    would_be_folded = dialect == "postgres" and name != name.lower()
    is_plain = PLAIN_NAME.fullmatch(name) and name.lower() not in RESERVED_WORDS[dialect]
    return exp.Identifier(this=name, quoted=would_be_folded or not is_plain or _is_syntax(name, dialect))


@lru_cache(maxsize=16_384)
def _is_syntax(name: str, dialect: Dialect) -> bool:
    """sqlglot has keywords of its own, such as `xor`, and reads `interval - 1` as a span of time."""
    try:
        read = parse_one(f"SELECT {name} - 1", dialect=dialect).expressions
    except SqlglotError:
        return True
    return not (read and isinstance(read[0], exp.Sub) and isinstance(read[0].left, exp.Column))


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def quoted_table(table: Table) -> str:
    return f"{quoted(table.schema)}.{quoted(table.bare_name)}" if table.schema else quoted(table.name)
