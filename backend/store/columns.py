"""Column types that take any value a request can carry, and behave alike on SQLite and PostgreSQL."""

import math
import re
from datetime import UTC, datetime
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import JSON, ColumnElement, DateTime, Dialect, Integer, Text, TypeDecorator, func

from backend.caller import prefix_of_users

LARGEST_INTEGER = 2**31 - 1

# PostgreSQL refuses NUL, and UTF-8 cannot encode half of a surrogate pair. JSON escapes can spell both.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def names(column: ColumnElement[str], identity: str) -> ColumnElement[bool]:
    """Whether it holds that identity or one of its users. Not by LIKE, which ignores case on SQLite."""
    if prefix := prefix_of_users(identity):
        return (column == identity) | (func.substr(column, 1, len(prefix)) == storable(prefix))
    return column == identity


class SafeText(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else storable(value)


class SafeJson(TypeDecorator[Any]):
    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: object, dialect: Dialect) -> object:
        return _storable_json(value)


class RowId(TypeDecorator[int]):
    """An id too large for the database matches no row, instead of raising."""

    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> int | None:
        return value if value is None or abs(value) <= LARGEST_INTEGER else 0


class UtcDateTime(TypeDecorator[datetime]):
    """Always read back aware. A naive value is taken as UTC."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and _in_utc(value)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and _in_utc(value)


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:  # The calendar's first or last day, as in a filter that means "forever".
        return moment.replace(tzinfo=UTC)


def _storable_json(value: object) -> object:
    match value:
        case None | int():
            return value
        case str():
            return storable(value)
        case float():
            return value if math.isfinite(value) else None
        case dict():
            return {storable(str(key)): _storable_json(item) for key, item in value.items()}
        case list() | tuple():
            return [_storable_json(item) for item in value]
        case _:
            return to_jsonable_python(value)
