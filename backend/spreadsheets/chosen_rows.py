"""The lines that the user has settled, with --keep-row and --skip-row."""

import shlex
from collections.abc import Collection, Sequence

from backend.core.errors import BadInput
from backend.spreadsheets.grid import Row, Sheet
from backend.spreadsheets.naming import slug
from backend.spreadsheets.notes import lines, quote
from backend.spreadsheets.options import Line, Options
from backend.spreadsheets.totals.search import Doubt

MAX_LISTED = 100


class ChosenRows:
    """A place is a sheet's name, or the name of a file that has no sheets."""

    def __init__(self, options: Options) -> None:
        self._kept, self._skipped = options.kept_lines, options.skipped_lines
        self._found: dict[Line, Row] = {}

    def apply(self, sheet: Sheet, place: str) -> list[Row]:
        """Marks the sheet's kept rows, and takes out and returns the skipped ones."""
        for row in self._rows(sheet, place, self._kept):
            row.is_record = True
        if skipped := self._rows(sheet, place, self._skipped):
            sheet.rows = [row for row in sheet.rows if row not in skipped]
        return skipped

    def check(self) -> None:
        for line in (*self._kept, *self._skipped):
            if line not in self._found:
                where = f" of {quote(line.place)}" if line.place else ""
                raise BadInput(f"There is nothing on line {line.number}{where} to keep or skip.")

    def _rows(self, sheet: Sheet, place: str, chosen: Collection[Line]) -> list[Row]:
        wanted = {line.number: line for line in chosen if slug(line.place or place) == slug(place)}
        rows = [row for row in sheet.rows if row.line in wanted]
        for row in rows:
            if self._found.setdefault(wanted[row.line], row) is not row:
                raise BadInput(
                    f"Several sheets or files have a line {row.line}. Name one, as in "
                    f"{shlex.quote(f'{place}:{row.line}')}, or import the files one at a time."
                )
        return rows


def question(doubts: Sequence[Doubt], place: str | None) -> BadInput:
    numbers = [doubt.line for doubt in doubts]
    doubt = f"{quote(doubts[0].label)} ({lines(numbers)}) may be a total, which sums would count twice."
    if len(numbers) > MAX_LISTED:
        return BadInput(f"{doubt} Delete such rows from the file, or pass --keep-totals if they are records.")
    argument = shlex.quote(f"{place}:" * bool(place) + ",".join(map(str, numbers)))
    return BadInput(
        f"{doubt} Pass --skip-row {argument} if it is, or --keep-row {argument} if it is a record."
    )
