"""The live search for stored values that the catalog's bounded index lacks."""

from collections.abc import Sequence

from sqlglot import exp

from backend.database.catalog import Column, Dialect, Table
from backend.database.dialects.sqlite_text import fold
from backend.database.names import quoted, quoted_table

MAX_FOUND_LENGTH = 500
# translate() needs no extension. Capitals are listed since lower() skips them in the C locale.
ACCENTED = "áàâãäåéèêëíìîïóòôõöúùûüçñýÁÀÂÃÄÅÉÈÊËÍÌÎÏÓÒÔÕÖÚÙÛÜÇÑÝ"
LOOSE_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u0327"  # with no replacement, so they are dropped


def lookup_query(
    table: Table,
    column: Column,
    words: Sequence[str],
    scope: exp.Expr | None,
    limit: int,
    dialect: Dialect,
) -> tuple[str, list[str]]:
    """SQL and its parameters for the values that hold every word, the shortest first."""
    name, source = quoted(column.name), quoted_table(table)
    condition = scope.sql(dialect, comments=False) if scope else "1 = 1"
    if dialect == "sqlite":
        # Our LIKE is Python, and slow, so GLOB first rules out the ASCII values that cannot match.
        # As bytes, text that is not UTF-8 still reaches our LIKE.
        match = f"({name} GLOB ? OR {name} GLOB '*[^ -~]*') AND CAST({name} AS BLOB) LIKE ? ESCAPE '!'"
        spellings = [_glob_pattern, _like_pattern]
    else:
        name, source, condition = (sql.replace("%", "%%") for sql in (name, source, condition))
        plain = f"translate({name}::text, '{ACCENTED}{LOOSE_ACCENTS}', '{fold(ACCENTED)}')"
        match = f"lower({plain}) LIKE %s ESCAPE '!'"
        spellings = [_like_pattern]
    sql = f"""
        SELECT value FROM (
            SELECT DISTINCT CAST({name} AS TEXT) AS value FROM {source}
            WHERE ({condition}) AND {" AND ".join([match] * len(words))}
        ) AS found
        WHERE length(value) <= {MAX_FOUND_LENGTH} ORDER BY length(value), value LIMIT {limit:d}
    """
    return sql, [spelled(fold(word)) for word in words for spelled in spellings]


def _like_pattern(word: str) -> str:
    return "%" + word.replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%"


def _glob_pattern(word: str) -> str:
    return "*" + "".join(f"[{c}{c.upper()}]" if c.isalnum() else "?" for c in word) + "*"
