"""Cells as markup gives them: in order, each spanning some columns and rows."""

from collections.abc import Iterable
from typing import NamedTuple

from backend.spreadsheets.grid import Cell, Merge, Row, Sheet

MAX_PADDED_WIDTH = 256


class Box(NamedTuple):
    value: Cell
    width: int
    height: int
    column: int | None = None  # None: the next that is free


def sheet_of(name: str | None, rows: Iterable[tuple[int, list[Box]]]) -> Sheet:
    """Places each box in the first column that a box from above does not cover."""
    placed: list[Row] = []
    merges: list[Merge] = []
    covered_until: dict[int, int] = {}
    for line, boxes in rows:
        if placed and line > placed[-1].line + 1:
            placed.append(Row(line - 1, []))
        cells: list[Cell] = []
        for box in boxes:
            while covered_until.get(len(cells), 0) >= line or len(cells) < (box.column or 0):
                cells.append(None)
            if box.width > 1 or box.height > 1:
                merges.append(
                    merge := Merge(line, len(cells), line + box.height - 1, len(cells) + box.width - 1)
                )
                covered_until |= dict.fromkeys(range(merge.left, merge.right + 1), merge.bottom)
            cells += [box.value, *[None] * (box.width - 1)]
        placed.append(Row(line, cells))
    return Sheet.of(name, placed, merges)


def padded(sheet: Sheet) -> Sheet:
    """A workbook leaves out the empty cells at a row's end, so a short row says nothing."""
    width = max((len(row.cells) for row in sheet.rows if len(row.cells) <= MAX_PADDED_WIDTH), default=0)
    for row in sheet.rows:
        row.cells += [None] * (width - len(row.cells))
    return sheet
