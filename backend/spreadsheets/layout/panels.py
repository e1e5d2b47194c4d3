"""Tables that stand side by side."""

from dataclasses import replace
from itertools import zip_longest

from backend.spreadsheets.cells import Look, column_looks
from backend.spreadsheets.grid import Merge, Row, Sheet

MAX_ROWS = 5_000  # longer sheets are exports, which nobody arranged


def panels(sheet: Sheet) -> list[Sheet]:
    """The sheet, cut at each blank column that parts two tables and does not just space out one."""
    if len(sheet.rows) > MAX_ROWS:
        return [sheet]
    columns = list(zip_longest(*(row.cells for row in sheet.rows)))
    is_blank = [cells.count(None) == len(cells) for cells in columns]
    for cut in range(2, len(columns) - 1):
        if is_blank[cut - 1] and not is_blank[cut]:
            left, right = _part(sheet, 0, cut), _part(sheet, cut, len(columns))
            if _are_apart(left, right):
                return [left, *panels(right)]
    return [sheet]


def _part(sheet: Sheet, start: int, stop: int) -> Sheet:
    by_line = {row.line: replace(row, cells=row.cells[start:stop]) for row in sheet.rows}
    rows = (by_line.get(line) or Row(line, []) for line in range(1, sheet.rows[-1].line + 1))
    merges = [
        Merge(m.top, m.left - start, m.bottom, m.right - start)
        for m in sheet.merges
        if start <= m.left < stop
    ]
    return replace(Sheet.of(sheet.name, rows, merges), separator=sheet.separator)


def _are_apart(left: Sheet, right: Sheet) -> bool:
    """Each has labels and then figures, and they differ in length or have the same header."""
    ours, theirs = ([row for row in part.rows if row.size > 1] for part in (left, right))
    if not (_is_whole_table(ours) and _is_whole_table(theirs)):
        return False
    has_own_header = not any(look == Look.NUMBER for look in column_looks(theirs[:1]).values())
    is_unbroken = theirs[-1].line - theirs[0].line < len(theirs) + 1
    differs = ours[-1].line != theirs[-1].line or ours[0].text == theirs[0].text
    return has_own_header and is_unbroken and differs


def _is_whole_table(rows: list[Row]) -> bool:
    looks = list(column_looks(rows[1:]).values())
    return len(rows) > 2 and Look.NUMBER in looks and any(look != Look.NUMBER for look in looks[:2])
