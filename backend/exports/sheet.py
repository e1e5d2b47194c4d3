"""Rows on their way into a spreadsheet, with their dates made dates again."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from pydantic import JsonValue

from backend.database.outcomes import Rows
from backend.exports.noise import denoised

if TYPE_CHECKING:
    from backend.query.words.formats import Style

Cell = str | int | float | date | None

MAX_NAME_CHARS = 60
LARGEST_EXACT_NUMBER = 10**15  # in Excel
FIRST_EXCEL_YEAR = 1901  # Excel has no dates before 1900, and miscounts that year.

_ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?")


@dataclass(frozen=True)
class Sheet:
    table: Rows
    styles: Sequence["Style"]
    question: str
    interpretation: str
    warnings: Sequence[str]  # the reply's
    made_at: datetime  # in the zone that zoned times are shown in

    @property
    def file_stem(self) -> str:
        cut = f"-primeiras-{len(self.table.rows)}-linhas" if self.table.truncated else ""
        return file_stem(self.question) + cut

    def values(self) -> Iterator[list[JsonValue]]:
        """The rows, less the noise of floating-point arithmetic."""
        of_money = [style.unit is not None and style.unit.dimension == "money" for style in self.styles]
        for row in self.table.rows:
            yield [
                denoised(value, is_money) if isinstance(value, float) else value
                for value, is_money in zip(row, of_money, strict=True)
            ]

    def cells(self) -> Iterator[list[Cell]]:
        for row in self.values():
            yield [self._moment(v) if dated else plain(v) for v, dated in zip(row, self._dated, strict=True)]

    @cached_property
    def _dated(self) -> list[bool]:
        """A column is of dates only if all its values are, so that no code is taken for one."""
        return [
            all(row[n] in (None, "") or _parsed(row[n]) for row in self.table.rows)
            for n in range(len(self.table.columns))
        ]

    def _moment(self, value: JsonValue) -> Cell:
        moment = _parsed(value)
        if moment is None or not FIRST_EXCEL_YEAR <= moment.year < date.max.year:
            return plain(value)
        if moment.tzinfo:
            return moment.astimezone(self.made_at.tzinfo).replace(tzinfo=None)
        return moment if ":" in str(value) else moment.date()


def plain(value: object) -> Cell:
    if value is None or isinstance(value, str | int | float | date):
        return value
    return json.dumps(value, ensure_ascii=False)


def file_stem(title: str) -> str:
    """Letters, digits and dashes, which are safe in a header and on any disk."""
    unaccented = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return "-".join(["prosa", *re.findall("[a-z0-9]+", unaccented.lower())])[:MAX_NAME_CHARS].rstrip("-")


def _parsed(value: JsonValue) -> datetime | None:
    try:
        return (
            datetime.fromisoformat(value) if isinstance(value, str) and _ISO_MOMENT.fullmatch(value) else None
        )
    except ValueError:
        return None
