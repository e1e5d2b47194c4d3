"""A bounded look at a table's data: its first rows, then a few scans to learn what they missed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, cast

from backend.datasource.catalog import Column, Dialect, Kind, Profile, StoredValue, Table
from backend.datasource.kinds import is_blank, kind_from_data
from backend.datasource.names import quoted, quoted_table
from backend.datasource.outcomes import json_value
from backend.datasource.probe import Probe

SAMPLE_ROWS = 10_000
MAX_SCANNED_ROWS = 5_000_000
COLUMNS_PER_SCAN = 6  # more would save passes, but one slow pass would lose them all
MAX_VALUE_LENGTH = 120  # anything longer is prose, not a name
MAX_VALUES = {Kind.TEXT: 5_000, Kind.INTEGER: 50, Kind.BOOLEAN: 50}
RANGED_KINDS = (Kind.INTEGER, Kind.DECIMAL, Kind.DATE, Kind.TIMESTAMP)


@dataclass
class _Sighting:
    """What has been seen of one column so far."""

    column: Column
    counts: Counter[Any]  # NULL included
    saw_every_value: bool
    saw_extremes: bool = False
    saw_repeats: bool = False

    def note(self, values: Iterable[object]) -> None:
        for value in values:
            self.counts.setdefault(value, 0)

    @property
    def looks_unique(self) -> bool:
        counts = [count for value, count in self.counts.items() if value is not None]
        return max(counts, default=0) == 1 and not self.saw_repeats


def profile_table(probe: Probe, table: Table, enum_labels: Mapping[str, tuple[str, ...]]) -> Table:
    """The table with its row count and profiles, or as it came if it cannot be read in time."""
    shown = ", ".join(_readable(column, probe.dialect) for column in table.columns)
    rows = probe.rows(f"SELECT {shown} FROM {quoted_table(table)} LIMIT {SAMPLE_ROWS + 1}", table.name)
    if rows is None:
        return table
    is_whole = len(rows) <= SAMPLE_ROWS
    sightings = [
        _Sighting(column, Counter(row[place] for row in rows), is_whole)
        for place, column in enumerate(table.columns)
    ]
    _settle_kinds(sightings, table, probe.dialect)
    counted = len(rows) if is_whole else _count(probe, table)
    if not is_whole and counted and counted <= MAX_SCANNED_ROWS:
        _scan(probe, table, sightings)
        _settle_kinds(sightings, table, probe.dialect)
    columns = tuple(_profiled(sighting, enum_labels) for sighting in sightings)
    row_count = max(table.row_count, len(rows)) if counted is None else counted
    return replace(table, columns=columns, row_count=row_count)


def _readable(column: Column, dialect: Dialect) -> str:
    """The column, cut short so that no document or picture is fetched whole."""
    name, cut = quoted(column.name), MAX_VALUE_LENGTH + 1
    if dialect == "sqlite":
        return f"CASE WHEN length({name}) > {cut} THEN substr({name}, 1, {cut}) ELSE {name} END"
    if column.kind == Kind.TEXT or column.declared_type == "uuid":
        return f"left({name}::text, {cut})"
    if column.kind == Kind.OTHER:
        return f"CASE WHEN {name} IS NOT NULL THEN 0 END"
    return f"nullif({name}, 'NaN')" if column.kind == Kind.DECIMAL else name


def _settle_kinds(sightings: list[_Sighting], table: Table, dialect: Dialect) -> None:
    if dialect == "sqlite":
        for sighting, declared in zip(sightings, table.columns, strict=True):
            sighting.column = replace(declared, kind=kind_from_data(declared.kind, sighting.counts))


def _count(probe: Probe, table: Table) -> int | None:
    if table.row_count > MAX_SCANNED_ROWS:
        return None
    rows = probe.rows(f"SELECT count(*) FROM {quoted_table(table)}", table.name)
    return int(rows[0][0]) if rows else None


def _scan(probe: Probe, table: Table, sightings: list[_Sighting]) -> None:
    """Adds what the sample missed, the most useful first, and gives up after one query that is too slow."""
    if not all(_scan_values(probe, table, sighting) for sighting in sightings):
        return
    unsure = [sighting for sighting in sightings if not sighting.saw_every_value]
    for start in range(0, len(unsure), COLUMNS_PER_SCAN):
        if not _scan_ranges(probe, table, unsure[start : start + COLUMNS_PER_SCAN]):
            return
    for sighting in sightings:
        if not _scan_repeats(probe, table, sighting):
            return


def _scan_values(probe: Probe, table: Table, sighting: _Sighting) -> bool:
    limit = MAX_VALUES.get(sighting.column.kind, 0)
    if not limit or len(sighting.counts) > limit + 1:
        return True
    value = _distinguishable(sighting.column, probe.dialect)
    rows = probe.rows(f"SELECT DISTINCT {value} FROM {quoted_table(table)} LIMIT {limit + 2}", table.name)
    if rows is not None:
        sighting.note(value for (value,) in rows)
        sighting.saw_every_value = len(rows) < limit + 2
    return rows is not None


def _scan_ranges(probe: Probe, table: Table, sightings: list[_Sighting]) -> bool:
    wanted = [_telling_values(sighting, probe.dialect) for sighting in sightings]
    aggregates = ", ".join(sql for sqls in wanted for sql in sqls)
    rows = probe.rows(f"SELECT {aggregates} FROM {quoted_table(table)}", table.name)
    if rows is None:
        return False
    answers = iter(rows[0])
    for sighting, sqls in zip(sightings, wanted, strict=True):
        nulls, *telling = (next(answers) for _ in sqls)
        sighting.note(value for value in telling if value is not None)
        sighting.note([None] if nulls else [])
        sighting.saw_extremes = True
    return True


def _scan_repeats(probe: Probe, table: Table, sighting: _Sighting) -> bool:
    if not sighting.looks_unique or table.primary_key == (sighting.column,):
        return True
    name = quoted(sighting.column.name)
    groups = f"SELECT 1 FROM {quoted_table(table)} WHERE {name} IS NOT NULL GROUP BY {name}"
    rows = probe.rows(f"{groups} HAVING count(*) > 1 LIMIT 1", table.name)
    sighting.saw_repeats = bool(rows)
    return rows is not None


def _telling_values(sighting: _Sighting, dialect: Dialect) -> list[str]:
    """Aggregates: how many rows are NULL, then the extremes and any value that would change the kind."""
    column, name = sighting.column, quoted(sighting.column.name)
    aggregates = [f"count(*) - count({name})"]
    if column.kind not in RANGED_KINDS:
        return aggregates
    if dialect == "postgres":
        return [*aggregates, f"min({name})", f"max({_readable(column, dialect)})"]
    if column.is_number:
        # Text sorts after every number in SQLite.
        return [*aggregates, f"min({name})", f"max({name})", f"max({name}) FILTER (WHERE {name} < '')"]
    return [
        *aggregates,
        f"min({name}) FILTER (WHERE {name} > ' ')",
        f"max({name})",
        f"max({name}) FILTER (WHERE {name} NOT GLOB '????-??-??*')",
        f"max({name}) FILTER (WHERE length({name}) > 10)",
    ]


def _distinguishable(column: Column, dialect: Dialect) -> str:
    # A NOCASE column would otherwise show one spelling of each value.
    return _readable(column, dialect) + (" COLLATE BINARY" if dialect == "sqlite" else "")


def _profiled(sighting: _Sighting, enum_labels: Mapping[str, tuple[str, ...]]) -> Column:
    column = sighting.column
    sighting.note(enum_labels.get(column.declared_type, ()))
    seen = [value for value, _ in sighting.counts.most_common() if value is not None]
    filled = [value for value in seen if not is_blank(value)]
    values = _indexed(column.kind, filled, sighting.saw_every_value)
    has_range = sighting.saw_every_value or sighting.saw_extremes
    lowest, highest = _extremes(column, filled) if has_range else (None, None)
    profile = Profile(
        values=values,
        complete=sighting.saw_every_value and len(values) == len(filled) and column.kind in MAX_VALUES,
        unique=sighting.looks_unique,
        has_nulls=None in sighting.counts,
        has_blanks=len(filled) < len(seen),
        lowest=lowest,
        highest=highest,
    )
    return replace(column, profile=profile)


def _indexed(kind: Kind, values: list[Any], saw_every_value: bool) -> tuple[StoredValue, ...]:
    limit = MAX_VALUES.get(kind, 0)
    if kind != Kind.TEXT:
        return tuple(values) if saw_every_value and len(values) <= limit else ()
    short = [value for value in values if len(str(value)) <= MAX_VALUE_LENGTH]
    return tuple(short[:limit]) if len(short) >= len(values) / 2 else ()


def _extremes(column: Column, values: list[Any]) -> tuple[StoredValue | None, StoredValue | None]:
    comparable = [value for value in values if column.is_date or not isinstance(value, str)]
    if column.kind not in RANGED_KINDS or not comparable:
        return None, None
    lowest, highest = (cast(StoredValue | None, json_value(pick(comparable))) for pick in (min, max))
    return lowest, highest
