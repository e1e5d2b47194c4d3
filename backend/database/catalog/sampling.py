"""How much of each table a profile reads and keeps, and the queries that sample it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from backend.database.catalog import Column, Dialect, Kind, Table
from backend.database.names import quoted, quoted_table

MAX_VALUE_LENGTH = 120  # anything longer is prose, not a name
VALUES_IN_ALL = 250_000
FEWEST_VALUES, MOST_VALUES = 100, 5_000  # of one text column; the fewest still hold any list of categories
SPREAD_ROWS, SPREAD_BLOCKS, LAST_ROWS = 5_000, 50, 2_000


@dataclass(frozen=True)
class Reach:
    values: int = MOST_VALUES  # kept of each text column
    scans: bool = True  # whether the rows past the samples may be read
    condition: str | None = None  # SQL; the rows that fail it are never read


def value_allowances(tables: Sequence[Table], parents: Iterable[str]) -> dict[str, int]:
    """Shares VALUES_IN_ALL out. People ask by name for the rows that keys point to, so those get more."""
    pointed_at = Counter(parents)

    def allowance(table: Table, level: int) -> int:
        return max(FEWEST_VALUES, min(MOST_VALUES, level * (1 + pointed_at[table.name])))

    texts = {table: sum(column.kind == Kind.TEXT for column in table.columns) for table in tables}

    def kept(level: int) -> int:
        return sum(min(allowance(t, level), t.row_count or FEWEST_VALUES) * texts[t] for t in tables)

    level = bisect_right(range(1, MOST_VALUES + 1), VALUES_IN_ALL, key=kept)
    return {table.name: allowance(table, level) for table in tables}


def readable(column: Column, dialect: Dialect) -> str:
    """The column, cut short so that no document or picture is fetched whole."""
    name, cut = quoted(column.name), MAX_VALUE_LENGTH + 1
    if dialect == "sqlite":
        shortened = f"WHEN length({name}) > {cut} THEN substr({name}, 1, {cut})"
        return f"CASE WHEN typeof({name}) = 'blob' THEN x'00' {shortened} ELSE {name} END"
    if column.declared_type == "money":
        return f"{name}::numeric"
    if column.kind == Kind.TEXT or column.declared_type == "uuid":
        return f"left({name}::text, {cut})"
    if column.kind == Kind.OTHER:
        return f"CASE WHEN {name} IS NOT NULL THEN 0 END"
    return f"nullif({name}, 'NaN')" if column.kind == Kind.DECIMAL else name


def rows_within(table: Table, reach: Reach) -> str:
    """What follows FROM."""
    condition = " AND ".join(f"({part})" for part in (table.condition, reach.condition) if part)
    if not condition:
        return quoted_table(table)
    names = ", ".join(quoted(column.name) for column in table.columns)
    return f"(SELECT {names} FROM {quoted_table(table)} WHERE {condition}) AS allowed"


def first_rows(table: Table, reach: Reach, limit: int, dialect: Dialect) -> str:
    return f"{_selection(table, dialect)} FROM {rows_within(table, reach)} LIMIT {limit}"


def further_rows(table: Table, dialect: Dialect) -> list[str]:
    """Blocks from all over a table, and its newest rows, which alone have statuses such as "in transit"."""
    name = quoted_table(table)
    select = f"{_selection(table, dialect)} FROM {name}"
    if dialect == "sqlite":
        starts = (f"(SELECT max(rowid) FROM {name}) / {SPREAD_BLOCKS} * {n}" for n in range(SPREAD_BLOCKS))
        size = SPREAD_ROWS // SPREAD_BLOCKS
        blocks = (f"SELECT * FROM ({select} WHERE rowid > {start} LIMIT {size})" for start in starts)
        return [" UNION ALL ".join(blocks), f"{select} ORDER BY rowid DESC LIMIT {LAST_ROWS}"]
    percent = min(100, 100 * SPREAD_ROWS / max(table.row_count, 1))
    spread = f"{select} TABLESAMPLE SYSTEM ({percent:f}) REPEATABLE (0) LIMIT {2 * SPREAD_ROWS}"
    newest = ", ".join(f"{name}.{quoted(column.name)} DESC" for column in table.primary_key)
    return [spread, f"{select} ORDER BY {newest} LIMIT {LAST_ROWS}"] if newest else [spread]


def _selection(table: Table, dialect: Dialect) -> str:
    return "SELECT " + ", ".join(readable(column, dialect) for column in table.columns)
