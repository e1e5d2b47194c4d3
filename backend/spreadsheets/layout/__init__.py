"""Finds the tables in a sheet, and tells their rows from what people write around and between them."""

from collections.abc import Iterator

from backend.core.errors import BadInput
from backend.spreadsheets.cells import FIGURES, Look, look_of
from backend.spreadsheets.grid import Row, Sheet
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.layout.body import Body, Extent
from backend.spreadsheets.layout.ditto import repeat_labels
from backend.spreadsheets.layout.fields import check_field_counts
from backend.spreadsheets.layout.headers import find_header, header_at
from backend.spreadsheets.layout.headings import column_headings
from backend.spreadsheets.layout.panels import panels

MAX_FORM_ROWS = 8
PROSE_LENGTH = 50


def find_blocks(sheet: Sheet, header_line: int | None) -> list[Block]:
    """The sheet's tables. Every row that is in none of them is among some table's skipped rows."""
    if header_line is not None:
        return list(_stacked(sheet, _given_header(sheet, header_line)))
    blocks = [block for panel in panels(sheet) for block in _stacked(panel, find_header(panel, 0))]
    if not blocks:
        return []
    largest = max(blocks, key=lambda b: (bool(b.rows), not _is_form(b), len(b.rows) * len(b.headings)))
    tables = [block for block in blocks if block.rows and (block is largest or not _is_form(block))]
    if not tables or (sheet.name and _is_commentary(largest)):
        return []
    for block in blocks:
        if block not in tables:
            largest.notes.skip("text beside the table", block.all_rows)
    return tables


def _given_header(sheet: Sheet, line: int) -> range:
    if line == 0:
        return range(0)
    for index, row in enumerate(sheet.rows):
        if row.line == line:
            return header_at(sheet, index)
    raise BadInput(f"Line {line}, which --header-row names, is empty.")


def _stacked(sheet: Sheet, header: range | None) -> Iterator[Block]:
    start = 0
    while header is not None:
        extent = Extent(sheet, header, titles=sheet.rows[start : header.start])
        following = extent.next_header()
        end = _first_title(sheet, header.stop, following) if following else len(sheet.rows)
        block = Body(extent, end).read()
        block.headings = column_headings(sheet, block.header, block.rows)
        block.all_rows = sheet.rows[start:end]
        if sheet.separator and block.header:
            check_field_counts(block)
        repeat_labels(block)
        yield block
        start, header = end, header_at(sheet, following) if following else None


def _first_title(sheet: Sheet, floor: int, header: int) -> int:
    """The lone cells above a header, as far up as a blank line, belong to its table."""
    for index in range(header - 1, floor, -1):
        if sheet.rows[index].size > 1:
            break
        if sheet.rows[index].line in sheet.after_blank:
            return index
    return header


def _is_form(block: Block) -> bool:
    """A few pairs of label and value, such as the customer and the period of a report."""
    rows = [*block.header, *block.rows]
    if len(rows) > MAX_FORM_ROWS or any(row.size > 2 for row in rows):
        return False
    looks = {look_of(row.cells[max(row.filled)]) for row in block.rows}
    return not block.header or looks != {Look.NUMBER} or _has_colons(rows)


def _has_colons(rows: list[Row]) -> bool:
    return all(str(row.cells[row.first_column]).endswith(":") for row in rows)


def _is_commentary(block: Block) -> bool:
    """A sheet of notes, with at most a legend for a table."""
    if len(block.headings) == 1 and len(block.rows) < 3:
        return True
    sample = block.rows[:MAX_FORM_ROWS]
    if sum(any(look_of(cell) in FIGURES for cell in row.cells) for row in sample) > len(sample) / 2:
        return False
    prose = [row for row in block.all_rows if row.size == 1 and len(row.text) > PROSE_LENGTH]
    return len(prose) >= len(block.rows)
