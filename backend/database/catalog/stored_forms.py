"""What one stored value means in each form. None where it is not in that form."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime

from backend.database.catalog.kinds import ISO_MOMENT

_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_DAY_FIRST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4})( \d\d:\d\d(:\d\d)?)?")
_COMMA_NUMBER = re.compile(r"-?(R\$ ?)?-?(\d{1,3}(\.\d{3})+|\d+)(,\d+)? ?%?")
_POINT_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.(\d\d?|\d{4,}))?")  # 1.200 is twelve hundred
_YEARS = range(1890, 2200)
_EPOCHS = (300_000_000, 4_200_000_000)  # 1979 to 2103
PLACEHOLDER = re.compile(r"(0001|1753|1800|1899|1900|2999|9999)-(01-01|12-3[01])")


def iso(value: object) -> str | None:
    return str(value) if isinstance(value, date) or ISO_MOMENT.fullmatch(str(value)) else None


def compact(value: object) -> str | None:
    found = _COMPACT.fullmatch(str(value).strip())
    return _day(*found.groups()) if found else None


def day_first(value: object) -> str | None:
    found = _DAY_FIRST.fullmatch(str(value).strip())
    day = found and _day(found[3], found[2], found[1])
    return day + (found[4] or "") if found and day else None


def epoch(value: object) -> str | None:
    is_one = isinstance(value, int | float) and _EPOCHS[0] < value < _EPOCHS[1]
    return f"{datetime.fromtimestamp(value, UTC):%Y-%m-%d %H:%M:%S}" if is_one else None  # type: ignore[arg-type]


def epoch_ms(value: object) -> str | None:
    return epoch(value / 1000) if isinstance(value, int | float) else None


def number(value: object) -> float | None:
    return value if isinstance(value, int | float) else None


def point_number(value: object) -> float | None:
    return float(str(value)) if _POINT_NUMBER.fullmatch(str(value).strip()) else None


def comma_number(value: object) -> float | None:
    if not (isinstance(value, str) and _COMMA_NUMBER.fullmatch(value.strip())):
        return number(value)
    with suppress(ValueError):
        return float(re.sub(r"[R$%. ]", "", value).replace(",", "."))
    return None


def _day(year: str, month: str, day: str) -> str | None:
    with suppress(ValueError):
        text = date(int(year), int(month), int(day)).isoformat()
        return text if int(year) in _YEARS or PLACEHOLDER.match(text) else None
    return None
