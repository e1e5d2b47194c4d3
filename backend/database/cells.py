"""A stored value as JSON can carry it, with no file's content and no endless text."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date, time
from decimal import Decimal

from pydantic import JsonValue

FILE = "[arquivo]"
MAX_CELL_CHARS = 32_000  # about what a spreadsheet's cell holds
# A result's room for text: a thousand characters for each row allowed, within these bounds.
CHARS_PER_ROW, LEAST_ROOM, MOST_ROOM = 1_000, 500_000, 100_000_000
FILE_SIGN_CHARS = 1_000
# PostgreSQL's hexadecimal, or base64, which mixes cases and digits as no long run of prose does.
ENCODED_FILE = re.compile(
    r"\\x[0-9a-f]+|(data:[^,]*;base64,)?(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w+/\r\n]+", re.ASCII
)

Row = tuple[JsonValue, ...]


def json_value(value: object) -> JsonValue:
    match value:
        case None | bool() | int():
            return value
        case str():
            return _text(value)
        case Decimal() if value.is_finite() and value == value.to_integral_value():
            return int(value)
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case date() | time():
            return value.isoformat()
        case bytes() | memoryview():
            return FILE
        case list() | tuple():
            return [json_value(item) for item in value]
        case dict():
            return {str(key): json_value(item) for key, item in value.items()}
        case _:
            return _text(str(value))


def fetched_within(rows: Iterable[Iterable[object]], max_rows: int) -> Iterator[Row]:
    """Reads no further than a result needs: up to `max_rows`, or the first row that it has no room for."""
    room = room_for(max_rows)
    for _, stored in zip(range(max_rows), rows, strict=False):
        yield (row := tuple(map(json_value, stored)))
        if (room := room - size_of(row)) < 0:
            return


def room_for(max_rows: int) -> int:
    return min(MOST_ROOM, max(LEAST_ROOM, CHARS_PER_ROW * max_rows))


def size_of(row: Row) -> int:
    return sum(len(str(cell)) for cell in row if isinstance(cell, str | list | dict))


def _text(text: str) -> str:
    if len(text) > FILE_SIGN_CHARS and _is_a_file(text[:FILE_SIGN_CHARS]):
        return FILE
    return text if len(text) <= MAX_CELL_CHARS else text[: MAX_CELL_CHARS - 1] + "…"


def _is_a_file(start: str) -> bool:
    return "\0" in start or ENCODED_FILE.fullmatch(start) is not None
