"""Rows that are only part of a record, or of none: a formula dragged down, and a text's second line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from backend.spreadsheets.cells import Look, column_looks, is_nothing, look_of, number_in, words_in, year_in
from backend.spreadsheets.grid import Cell, Row, Uncalculated
from backend.spreadsheets.labels import is_summary, mentions_total
from backend.spreadsheets.layout.records import NOTE, SAMPLE_ROWS

_ZERO = re.compile(r"R\$ *-|0?0:00(:00)?|00/01/1900|1899-12-3[01]")
MIN_COPIES = 3
_RUNNING = {"saldo", "acumulado"}
_DESCRIPTIONS = {"historico", "descricao", "lancamento", "detalhes", "discriminacao", "complemento", "memo"}


def dragged_rows(rows: Sequence[Row], header: Sequence[Row]) -> set[Row]:
    """Below the last record, with nothing typed in: what they show comes from empty cells."""
    if not header or header[-1].size < 2:
        return set()
    key, width = header[-1].first_column, header[-1].size
    running = _columns_named(header, _RUNNING)
    upwards = (row for row in reversed(rows) if not _is_total(row) and not NOTE.match(str(row.at(key))))
    bottom = next(upwards, None)
    if not bottom or 2 * sum(not _is_void(cell) for cell in bottom.cells) > width:
        return set()
    body, last = [bottom, *upwards], bottom.cells
    are_copies = sum(row.cells == last for row in body[:MIN_COPIES]) == MIN_COPIES
    are_copies = are_copies and all((row.at(key) is None) == (row.cells == last) for row in body)
    dragged = set()
    for row, above in pairwise(body):
        shown = {
            c
            for c, cell in row.filled.items()
            if not _is_void(cell) and not (c in running and cell == above.at(c))
        }
        is_numbered = shown == {key} and width > 3 and _counts_on(above.at(key), row.at(key))
        is_copy = are_copies and row.cells == last and 2 * len(shown) < width
        if row.is_record or not (
            is_numbered or is_copy or (not shown and look_of(row.at(key)) != Look.NUMBER)
        ):
            break
        dragged.add(row)
    return dragged


def join_second_lines(rows: Sequence[Row], header: Sequence[Row]) -> set[Row]:
    """Adds each to the record above it, and returns them. A record here has a date and an amount."""
    looks = column_looks(row for row in rows[:SAMPLE_ROWS] if row.size > 2)
    dates = [column for column, look in looks.items() if look == Look.DATE]
    if not dates or Look.NUMBER not in looks.values():
        return set()
    texts = {column for column, look in looks.items() if look == Look.TEXT and column > min(looks)}
    owners: dict[Row, Row] = {}
    record, count = None, 0
    for above, row in pairwise([*header[-1:], *rows]):
        if row.at(dates[0]) is not None and row.size > 2:
            record, count = row, count + 1
        elif record and row.line == above.line + 1 and _continues(row, record, texts):
            owners[row] = record
        else:
            record = None
    described = _columns_named(header, _DESCRIPTIONS)
    is_habit = len(set(owners.values())) > max(1, count / 2)
    joined = {row: record for row, record in owners.items() if is_habit or row.filled.keys() <= described}
    for row, record in joined.items():
        for column, cell in row.filled.items():
            record.cells[column] = f"{record.cells[column]} {cell}"
    return set(joined)


def _continues(row: Row, record: Row, texts: set[int]) -> bool:
    is_text = all(column in texts and record.at(column) is not None for column in row.filled)
    return is_text and not (row.is_record or _is_total(row) or NOTE.match(row.text))


def _columns_named(header: Sequence[Row], words: set[str]) -> set[int]:
    return {
        c for row in header for c, name in row.filled.items() if not words.isdisjoint(words_in(str(name)))
    }


def _counts_on(above: Cell, cell: Cell) -> bool:
    return str(above).isdecimal() and str(cell) == str(int(str(above)) + 1) and not year_in(cell)


def _is_total(row: Row) -> bool:
    return any(mentions_total(cell) or is_summary(cell) for cell in row.cells)


def _is_void(cell: Cell) -> bool:
    if number := number_in(cell):
        return not (number.comma or number.point)
    return is_nothing(cell) or cell == Uncalculated() or bool(_ZERO.fullmatch(str(cell)))
