"""What running a query can come to, in values that JSON can carry."""

import math
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Literal

from pydantic import JsonValue

FailureReason = Literal["error", "timeout", "unavailable", "cancelled"]


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]  # no two alike
    rows: tuple[tuple[JsonValue, ...], ...]
    truncated: bool = False


@dataclass(frozen=True)
class NoRows:
    """Nothing matched. A lone row of NULLs, as a sum over nothing gives, is this too."""

    columns: tuple[str, ...]


@dataclass(frozen=True)
class QueryFailed:
    reason: FailureReason
    message: str  # never holds a connection string


Outcome = Rows | NoRows | QueryFailed


def outcome_of(columns: Sequence[str], rows: Sequence[Sequence[object]], max_rows: int) -> Rows | NoRows:
    names = _made_unique(columns)
    kept = tuple(tuple(map(json_value, row)) for row in rows[:max_rows])
    if len(rows) <= 1 and all(value is None for row in kept for value in row):
        return NoRows(names)
    return Rows(names, kept, truncated=len(rows) > max_rows)


def json_value(value: object) -> JsonValue:
    match value:
        case None | bool() | int() | str():
            return value
        case Decimal() if value.is_finite() and value == value.to_integral_value():
            return int(value)
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case date() | time():
            return value.isoformat()
        case bytes() | memoryview():
            return b64encode(value).decode()
        case list() | tuple():
            return [json_value(item) for item in value]
        case dict():
            return {str(key): json_value(item) for key, item in value.items()}
        case _:
            return str(value)


def _made_unique(columns: Sequence[str]) -> tuple[str, ...]:
    names: list[str] = []
    for column in columns:
        name, number = column, 1
        while name in names or (name != column and name in columns):
            number += 1
            name = f"{column}_{number}"
        names.append(name)
    return tuple(names)
