"""What the user can settle where a file does not."""

from dataclasses import dataclass
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

DecimalMark = Literal["comma", "point"]
DateOrder = Literal["dmy", "mdy"]


class Line(NamedTuple):
    number: int
    place: str | None = None  # a sheet, or a file that has none


@dataclass(frozen=True)
class Options:
    table: str | None = None
    sheets: tuple[str, ...] = ()
    header_line: int | None = None  # 0 for a file with no header
    separator: str | None = None
    encoding: str | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    text_columns: tuple[str, ...] = ()
    durations: Literal["h:mm", "mm:ss"] | None = None
    currency: str | None = None
    scales: tuple[tuple[str, int], ...] = ()  # a column, and what its figures are multiplied by
    keep_totals: bool = False
    keep_deleted: bool = False
    kept_lines: tuple[Line, ...] = ()
    skipped_lines: tuple[Line, ...] = ()
    time_zone: ZoneInfo = ZoneInfo("America/Sao_Paulo")  # noqa: RUF009 (it is immutable)
