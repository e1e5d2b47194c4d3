"""Which rows are the header."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from backend.spreadsheets.cells import FIGURES, Look, column_looks, look_of
from backend.spreadsheets.grid import Cell, Row, Sheet

LOOK_AHEAD = 20
MAX_HEADER_ROWS = 5
MIN_SHARE_OF_WIDTH = 0.6
_UNIT = re.compile(r"[(\[].*[)\]]|R\$|US\$|%|[A-Za-z]{1,2}[²³23]?|(?i:unid\.?|ton|reais|em .*)")


def find_header(sheet: Sheet, start: int) -> range | None:
    """The header's place in `sheet.rows`. It is empty, just above the data, where the table has none."""
    rows = sheet.rows
    wide = [index for index in range(start, min(len(rows), start + 500)) if rows[index].size > 1]
    if len(wide) < 2 and not (wide and wide[0] < 3):
        return _single_column_header(rows)
    candidates = [index for index in wide[: 2 * LOOK_AHEAD] if _is_as_wide_as_its_table(sheet, index)]
    for index in candidates:
        below = looks_below(sheet, index)
        is_first = index == candidates[0]
        could_head = is_label_row(rows[index], below) and (
            is_first or _stands_out(sheet, index, candidates[0])
        )
        if could_head and not _is_caption(sheet, index):
            return _extended_upwards(sheet, header_at(sheet, index), start)
    first = next((index for index in candidates if not _is_caption(sheet, index)), wide[0])
    return range(first, first)


def header_at(sheet: Sheet, index: int) -> range:
    """The header that starts at this row, with the rows beneath that complete it."""
    header = range(index, index + 1)
    while len(header) < MAX_HEADER_ROWS and header.stop < len(sheet.rows) and _goes_on(sheet, header):
        header = range(index, header.stop + 1)
    return header


def looks_below(sheet: Sheet, index: int) -> dict[int, Look]:
    return column_looks(_run_below(sheet, index))


def labels_over_figures(row: Row, looks: Mapping[int, Look]) -> int:
    """How many of the row's cells cannot be values of their column."""
    return sum(_contrasts(cell, looks.get(column)) for column, cell in row.filled.items())


def is_label_row(row: Row, looks: Mapping[int, Look]) -> bool:
    """It holds no figure, other than the years, days or ages that head the columns of a cross table."""
    figures = [
        cell
        for column, cell in row.filled.items()
        if look_of(cell) in FIGURES and not _contrasts(cell, looks.get(column))
    ]
    return not figures or _count_up(figures)


def _contrasts(cell: Cell, column_look: Look | None) -> bool:
    look = look_of(cell)
    if look == Look.TEXT:
        return column_look in FIGURES
    return look in (Look.DATE, Look.PERIOD) and column_look in (Look.NUMBER, None)


def _count_up(cells: Sequence[Cell]) -> bool:
    numbers = [int(str(cell)) for cell in cells if str(cell).isdecimal()]
    return len(numbers) == len(cells) > 2 and all(b - a == 1 for a, b in pairwise(numbers))


def _single_column_header(rows: Sequence[Row]) -> range | None:
    if not rows:
        return None
    return range(look_of(rows[0].cells[rows[0].first_column]) not in (Look.NUMBER, Look.DATE))


def _run_below(sheet: Sheet, index: int) -> list[Row]:
    """The next rows of several cells, as far as a blank line that could end a table."""
    run: list[Row] = []
    for row in sheet.rows[index + 1 : index + 1 + 2 * LOOK_AHEAD]:
        if len(run) > 1 and row.line in sheet.after_blank:
            break
        run += [row] * (row.size > 1)
    return run[:LOOK_AHEAD]


def _is_as_wide_as_its_table(sheet: Sheet, index: int) -> bool:
    sizes = sorted(row.size for row in _run_below(sheet, index))
    return not sizes or sheet.rows[index].size >= MIN_SHARE_OF_WIDTH * sizes[len(sizes) * 3 // 4]


def _stands_out(sheet: Sheet, index: int, first: int) -> bool:
    """A row of text after rows of figures is a header only if those were not the same table's."""
    row, below = sheet.rows[index], looks_below(sheet, index)
    above = [other for other in sheet.rows[first:index] if other.size > 1]
    if row.line in sheet.after_blank or all(other.size < row.size or _has_colon(other) for other in above):
        return True
    return 0 < labels_over_figures(row, below) == sum(look in FIGURES for look in below.values())


def _is_caption(sheet: Sheet, index: int) -> bool:
    """Such as "Empresa: | Acme", above the real header."""
    row, run = sheet.rows[index], _run_below(sheet, index)
    if _has_colon(row):
        return True
    if len(run) < 2 or _goes_on(sheet, range(index, index + 1)):
        return False
    below = column_looks(run[1:])
    if not is_label_row(run[0], below):
        return False
    if run[0].line in sheet.after_blank:
        return run[0].size > row.size or (labels_over_figures(run[0], below) > 0 and run[0].size == row.size)
    has_figure = any(look_of(cell) in FIGURES for cell in row.cells)
    return labels_over_figures(run[0], below) > 0 and (run[0].size > row.size or has_figure)


def _has_colon(row: Row) -> bool:
    """Some cell is a label with a colon, and some other is not: a header may end all its names so."""
    texts = [str(cell) for cell in row.filled.values()]
    return bool(re.search(r"^[^\d(]+:(\s|$)", texts[0])) and not all(text.endswith(":") for text in texts)


def _goes_on(sheet: Sheet, header: range) -> bool:
    above, row = sheet.rows[header.start : header.stop], sheet.rows[header.stop]
    below = looks_below(sheet, header.stop)
    if row.line in sheet.after_blank or not is_label_row(row, below):
        return False
    merges = [merge for merge in sheet.merges if above[0].line <= merge.top <= above[-1].line]
    if any(merge.bottom >= row.line for merge in merges):
        return True
    spans = [range(m.left, m.right + 1) for m in merges if m.top == above[-1].line and m.right > m.left]
    if spans and all(row.at(column) is not None for span in spans for column in span):
        return True
    if not labels_over_figures(row, below):
        return False
    over_figures = [str(cell) for column, cell in row.filled.items() if below.get(column) in FIGURES]
    if all(map(_UNIT.fullmatch, over_figures)) and (row.size > 1 or row.first_column > min(below)):
        return True
    fills_gaps = any(above[-1].at(column) is None for column in row.filled) or _has_repeats(above[-1])
    stub = min(below)
    if row.at(stub) is None or row.at(stub) == above[-1].at(stub):
        return row.size > 1 or len(below) == 2
    return fills_gaps and row.size > 1 and _heads_groups(above[-1], row)


def _heads_groups(upper: Row, lower: Row) -> bool:
    """Unlike a caption, it has a label over a run of the columns beneath."""
    return (
        not _has_colon(upper)
        and all(look_of(c) in (Look.TEXT, Look.PERIOD) for c in upper.filled.values())
        and (_has_repeats(upper) or _has_repeats(lower) or upper.first_column > lower.first_column)
    )


def _extended_upwards(sheet: Sheet, header: range, floor: int) -> range:
    while header.start > floor and len(header) < MAX_HEADER_ROWS and _lacks_row_above(sheet, header):
        header = range(header.start - 1, header.stop)
    return header


def _lacks_row_above(sheet: Sheet, header: range) -> bool:
    above, top = sheet.rows[header.start - 1], sheet.rows[header.start]
    below = looks_below(sheet, header.stop - 1)
    if top.line in sheet.after_blank or _has_colon(above) or not is_label_row(above, below):
        return False
    stub = min(below, default=0)
    if above.size == 1 and (above.first_column <= stub or above.text.startswith("(")):
        return False
    groups = [m for m in sheet.merges if m.top == above.line and m.right > m.left and m.left > stub]
    are_periods = sum(look_of(cell) == Look.PERIOD for cell in top.cells) > top.size / 2
    is_indented = above.size > 1 and above.first_column > stub
    return bool(groups) or top.first_column > stub or are_periods or is_indented or _has_repeats(top)


def _has_repeats(row: Row) -> bool:
    return len(set(row.filled.values())) < row.size
