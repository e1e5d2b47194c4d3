"""LIKE, LOWER and UPPER for SQLite, whose own know only ASCII letters."""

import re
import sqlite3
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from backend.core.text import decoded

SqliteValue = str | int | float | bytes | None
ACCENTS = re.compile("[\u0300-\u036f]")
MATCHES_NOTHING = "(?!)"
AS_UTF8 = "AS_UTF8"


class LegacyText(str):
    """Was not stored as UTF-8."""


def install_text_functions(connection: sqlite3.Connection) -> None:
    connection.text_factory = decode
    connection.create_function("like", 2, like, deterministic=True)
    connection.create_function("like", 3, like, deterministic=True)
    connection.create_function(AS_UTF8, 1, _on_text(str), deterministic=True)
    connection.create_function("lower", 1, _on_text(str.lower), deterministic=True)
    connection.create_function("upper", 1, _on_text(str.upper), deterministic=True)


def fold(text: str) -> str:
    """Lower case, without accents."""
    return text.lower() if text.isascii() else ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))


def decode(stored: bytes) -> str:
    """SQLite keeps whatever bytes it is given, and older programs gave it Windows-1252."""
    try:
        return stored.decode()  # This runs for every cell, and the library is slow.
    except UnicodeDecodeError:
        return LegacyText(decoded(stored))


def like(pattern: SqliteValue, value: SqliteValue, escape: SqliteValue = "") -> bool | None:
    if pattern is None or value is None or escape is None:
        return None
    return _compiled(pattern, escape).fullmatch(fold(_text(value))) is not None


@lru_cache(maxsize=256, typed=True)
def _compiled(pattern: str | int | float | bytes, escape: str | int | float | bytes) -> re.Pattern[str]:
    pieces = [""]  # what stands between the percent signs
    characters = iter(_text(pattern))
    for character in characters:
        if character == escape:
            escaped = next(characters, None)
            pieces[-1] += re.escape(fold(escaped)) if escaped else MATCHES_NOTHING
        elif character == "%":
            pieces.append("")
        else:
            pieces[-1] += "." if character == "_" else re.escape(fold(character))
    # Atomic groups rule out runaway backtracking, which the deadline could not interrupt.
    middle = "".join(f"(?>.*?{piece})" for piece in pieces[1:-1])
    ending = f".*{pieces[-1]}" if len(pieces) > 1 else ""
    return re.compile(pieces[0] + middle + ending, re.DOTALL)


def _on_text(change: Callable[[str], str]) -> Callable[[SqliteValue], str | None]:
    return lambda value: None if value is None else change(_text(value))


def _text(value: str | int | float | bytes) -> str:
    return decode(value) if isinstance(value, bytes) else str(value)
