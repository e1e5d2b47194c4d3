"""What the user can settle where a file does not."""

from dataclasses import dataclass
from typing import Literal

DecimalMark = Literal["comma", "point"]
DateOrder = Literal["dmy", "mdy"]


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
    keep_totals: bool = False
