"""What running a query can come to, in values that JSON can carry."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from backend.database.cells import Row, fetched_within, room_for, size_of

FailureReason = Literal["error", "timeout", "too_large", "unavailable", "cancelled"]


@dataclass(frozen=True)
class Rows:
    columns: tuple[str, ...]  # no two alike
    rows: tuple[Row, ...]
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
    kept = tuple(fetched_within(rows, max_rows))
    if sum(map(size_of, kept)) > room_for(max_rows):
        kept = kept[:-1] or kept
    if len(rows) <= 1 and all(value is None for row in kept for value in row):
        return NoRows(names)
    return Rows(names, kept, truncated=len(rows) > len(kept))


def _made_unique(columns: Sequence[str]) -> tuple[str, ...]:
    names: list[str] = []
    for column in columns:
        name, number = column, 1
        while name in names or (name != column and name in columns):
            number += 1
            name = f"{column}_{number}"
        names.append(name)
    return tuple(names)
