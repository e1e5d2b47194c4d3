"""The one way from a stored column to its meaning, and from a day to its stored form."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from sqlglot import exp

from backend.database.catalog import Catalog, Column, Dialect, Kind
from backend.database.catalog.storage import INSTANTS, Form, Storage
from backend.database.guard.syntax import parse_expression

# In these, {c} is the column, {s} the storage's separator, and {shift} what takes UTC to the firm's time.
_DAY_FIRST = "SUBSTR({c}, 7, 4) || '-' || SUBSTR({c}, 4, 2) || '-' || SUBSTR({c}, 1, 2)"
_PAST_THE_DAY = "SUBSTR({c}, INSTR({c}, {s}) + 1)"
_UNDRESSED = "REPLACE(REPLACE(REPLACE(REPLACE({c}, 'R$', ''), ' ', ''), '.', ''), ',', '.')"
_SQL: dict[Dialect, dict[Form, str]] = {
    "sqlite": {
        Form.COMPACT_DATE: "DATE(SUBSTR({c}, 1, 4) || '-' || SUBSTR({c}, 5, 2) || '-' || SUBSTR({c}, 7, 2))",
        Form.DAY_FIRST: f"DATE({_DAY_FIRST})",
        Form.DAY_FIRST_UNPADDED: f"DATE(PRINTF('%s-%02d-%02d', SUBSTR({_PAST_THE_DAY}, "
        f"INSTR({_PAST_THE_DAY}, {{s}}) + 1, 4), {_PAST_THE_DAY}, {{c}}))",
        Form.EPOCH: "DATETIME({c}, 'unixepoch', {shift})",
        Form.EPOCH_MS: "DATETIME({c} / 1000, 'unixepoch', {shift})",
        Form.UTC: "DATETIME({c}, {shift})",
        Form.WITH_OFFSET: "DATETIME({c}, {shift})",
        Form.TEXT_NUMBER: f"CAST({_UNDRESSED} AS REAL)",
        Form.POINT_NUMBER: "CAST({c} AS REAL)",
        Form.CENTS: "({c} / 100.0)",
    },
    "postgres": {
        Form.COMPACT_DATE: "TO_DATE(CAST({c} AS TEXT), 'YYYYMMDD')",
        Form.DAY_FIRST: "TO_DATE({c}, 'DD/MM/YYYY')",
        Form.DAY_FIRST_UNPADDED: "TO_DATE({c}, 'DD/MM/YYYY')",
        Form.ISO_TEXT: "CAST({c} AS DATE)",
        Form.EPOCH: "(TO_TIMESTAMP({c}) AT TIME ZONE {shift})",
        Form.EPOCH_MS: "(TO_TIMESTAMP({c} / 1000) AT TIME ZONE {shift})",
        Form.UTC: "(({c} AT TIME ZONE 'UTC') AT TIME ZONE {shift})",
        Form.WITH_OFFSET: "(CAST({c} AS TIMESTAMPTZ) AT TIME ZONE {shift})",
        Form.TEXT_NUMBER: "CAST(TRANSLATE({c}, ',.R$ %', '.') AS DECIMAL)",
        Form.POINT_NUMBER: "CAST({c} AS DECIMAL)",
        Form.CENTS: "({c} / 100.0)",
    },
}
_WITH_TIMES: dict[tuple[Dialect, Form], str] = {
    ("sqlite", Form.DAY_FIRST): f"DATETIME({_DAY_FIRST} || SUBSTR({{c}}, 11))",
    ("postgres", Form.DAY_FIRST): "TO_TIMESTAMP({c}, 'DD/MM/YYYY HH24:MI:SS')",
    ("postgres", Form.ISO_TEXT): "CAST({c} AS TIMESTAMP)",
}
_YEARS_ASSUMED = 12  # back from today, of a column whose range is not known


def meaning_of(stored: exp.Expr, column: Column, catalog: Catalog) -> exp.Expr:
    """`stored` reads the column. With no storage of its own, that is its meaning too."""
    if column.storage is None:
        return stored
    times = (column.kind == Kind.TIMESTAMP, *_years(column))
    return _meaning(
        stored.sql(catalog.dialect), column.storage, times, catalog.dialect, catalog.time_zone
    ).copy()


def stored_day(day: date, column: Column, catalog: Catalog) -> str | int | None:
    """The start of the firm's day, as the column stores it. None where what it stores does not sort."""
    storage = column.storage or Storage()
    start = datetime.combine(day, time(), _zone(storage, catalog.time_zone)).astimezone(UTC)
    match storage.form:
        case Form.PLAIN:
            return day.isoformat()
        case Form.COMPACT_DATE:
            return f"{day:%Y%m%d}" if storage.is_text else int(f"{day:%Y%m%d}")
        case Form.EPOCH | Form.EPOCH_MS if not storage.is_text:
            return int(start.timestamp()) * (1000 if storage.form is Form.EPOCH_MS else 1)
        case Form.UTC:
            return f"{start:%Y-%m-%d}{storage.separator or ' '}{start:%H:%M}"
    return None


def day_starting(value: object, column: Column, catalog: Catalog) -> date | None:
    """The reverse, of an instant. Midnight in UTC passes too: it was meant as the start of that day."""
    storage = column.storage or Storage()
    try:
        if storage.form in (Form.EPOCH, Form.EPOCH_MS):
            seconds = int(str(value)) / (1000 if storage.form is Form.EPOCH_MS else 1)
            instant = datetime.fromtimestamp(seconds, UTC)
        else:
            instant = datetime.fromisoformat(str(value).removesuffix("Z") + "Z")
        moments = (instant.astimezone(_zone(storage, catalog.time_zone)), instant)
    except (ValueError, OverflowError, OSError):
        return None
    return next((m.date() for m in moments if m.time() == time() and storage.form in INSTANTS), None)


def listed_in(cell: exp.Expr, item: exp.Expr, storage: Storage, dialect: Dialect) -> exp.Expr:
    """Whether a cell of several values holds this one."""
    s, c, i = _text(storage.separator), cell.sql(dialect), item.sql(dialect)
    return _parsed(
        f"{s} || REPLACE({c}, ' ', '') || {s} LIKE '%' || {s} || REPLACE({i}, ' ', '') || {s} || '%'", dialect
    )


@lru_cache(maxsize=4096)
def _meaning(c: str, storage: Storage, times: tuple[bool, int, int], dialect: Dialect, zone: str) -> exp.Expr:
    if storage.spellings:
        usual = " ".join(f"WHEN {_text(other)} THEN {_text(own)}" for other, own in storage.spellings)
        c = f"CASE {c} {usual} ELSE {c} END"
    has_blanks = storage.is_text and any(not str(mark).strip() for mark in storage.nothing)
    c = f"NULLIF(TRIM({c}), '')" if has_blanks else c
    for mark in (mark for mark in storage.nothing if not has_blanks or str(mark).strip()):
        c = f"NULLIF({c}, {_text(mark.strip() if has_blanks else mark) if isinstance(mark, str) else mark})"
    has_times, *years = times
    template = (has_times and _WITH_TIMES.get((dialect, storage.form))) or _SQL[dialect].get(
        storage.form, "{c}"
    )
    if storage.form is Form.TEXT_NUMBER and not storage.is_text:
        template = f"CASE WHEN TYPEOF({{c}}) = 'text' THEN {template} ELSE {{c}} END"
    shift = _text(_zone(storage, zone).key)
    if storage.form in INSTANTS and dialect == "sqlite":
        in_utc = template.replace(", {shift}", "").format(c=c)
        shift = _shift(in_utc, _zone(storage, zone), *years)
    return _parsed(template.format(c=c, s=_text(storage.separator), shift=shift), dialect)


def _shift(in_utc: str, zone: ZoneInfo, first_year: int, last_year: int) -> str:
    """SQLite knows no time zones, so each change of the clocks in these years is spelled out."""
    *earlier, (_, last) = _offsets(zone, first_year, last_year)
    arms = " ".join(f"WHEN {in_utc} < '{until:%Y-%m-%d %H:%M:%S}' THEN {shift}" for until, shift in earlier)
    return f"CASE {arms} ELSE {last} END" if earlier else last


def _offsets(zone: ZoneInfo, first_year: int, last_year: int) -> Iterator[tuple[datetime, str]]:
    """Each, until when it holds."""
    moment, hour = datetime(first_year, 1, 1, tzinfo=UTC), timedelta(hours=1)
    while moment.year <= last_year:
        offset = moment.astimezone(zone).utcoffset() or timedelta()
        for step in (24 * hour, hour):
            while moment.year <= last_year and (moment + step).astimezone(zone).utcoffset() == offset:
                moment += step
        moment += hour
        yield moment, f"'{offset / hour:+g} hours'"


def _years(column: Column) -> tuple[int, int]:
    if not (column.storage and column.storage.form in INSTANTS):
        return 0, 0
    this_year, profile = date.today().year, column.profile
    first, last = str(profile.lowest or this_year - _YEARS_ASSUMED), str(profile.highest or this_year)
    return max(int(first[:4]), 1970), min(int(last[:4]), this_year + _YEARS_ASSUMED) + 1


def _zone(storage: Storage, name: str) -> ZoneInfo:
    return ZoneInfo("UTC" if storage.is_local else name)


def _text(value: str) -> str:
    return exp.Literal.string(value).sql()


def _parsed(sql: str, dialect: Dialect) -> exp.Expr:
    node = parse_expression(sql, dialect)
    assert node is not None, sql
    return node
