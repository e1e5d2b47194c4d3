"""The live search for stored values that the catalog's bounded index lacks."""

from collections.abc import Sequence
from functools import lru_cache

from sqlglot import exp

from backend.database.catalog import Column, Dialect, Table
from backend.database.dialects.sqlite_text import fold
from backend.database.names import quoted, quoted_table

MAX_FOUND_LENGTH = 500
LATIN_LETTERS = [chr(code) for code in range(0xC0, 0x180)]
LOOSE_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u0327"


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
    bytewise = "" if dialect == "sqlite" else 'COLLATE "C"'
    if dialect == "sqlite":
        # Our LIKE is Python, and slow, so GLOB first rules out the ASCII values that cannot match.
        # As bytes, text that is not UTF-8 still reaches our LIKE.
        match = f"({name} GLOB ? OR {name} GLOB '*[^ -~]*') AND CAST({name} AS BLOB) LIKE ? ESCAPE '!'"
        spellings = [_glob_pattern, _like_pattern]
    else:
        name, source, condition = (sql.replace("%", "%%") for sql in (name, source, condition))
        # A collation that ignores accents refuses patterns.
        match, spellings = f'{name}::text COLLATE "C" ~ %s', [_regular_expression]
    sql = f"""
        SELECT value FROM (
            SELECT DISTINCT CAST({name} AS TEXT) {bytewise} AS value FROM {source}
            WHERE ({condition}) AND {" AND ".join([match] * len(words))}
        ) AS found
        WHERE length(value) <= {MAX_FOUND_LENGTH} ORDER BY length(value), value LIMIT {limit:d}
    """
    return sql, [spelled(fold(word)) for word in words for spelled in spellings]


def _like_pattern(word: str) -> str:
    return "%" + word.replace("!", "!!").replace("%", "!%").replace("_", "!_") + "%"


def _glob_pattern(word: str) -> str:
    return "*" + "".join(f"[{c}{c.upper()}]" if c.isalnum() else "?" for c in word) + "*"


def _regular_expression(word: str) -> str:
    """In ASCII alone, since the database's encoding may lack a character of the word."""
    return "".join(f"{_any_form(character)}{_one_of(LOOSE_ACCENTS)}?" for character in word)


@lru_cache(maxsize=256)
def _any_form(character: str) -> str:
    accented = (letter for letter in LATIN_LETTERS if fold(letter) == character)
    return _one_of([character, character.upper(), *accented])


def _one_of(forms: Sequence[str]) -> str:
    """Each as UTF8 stores it, and as the one-byte encodings do: in Windows-1252, or as UTF-8's bytes."""
    codes = {tuple(map(ord, form)) for form in forms}
    codes |= {tuple(form.encode(encoding, "ignore")) for form in forms for encoding in ("cp1252", "utf-8")}
    escaped = ("".join(f"\\U{code:08x}" for code in each) for each in sorted(codes) if each)
    return f"(?:{'|'.join(escaped)})"
