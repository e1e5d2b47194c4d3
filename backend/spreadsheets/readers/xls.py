"""Excel 97-2003, through xlrd, which keeps number formats and error cells."""

from io import StringIO
from typing import Any

import xlrd

from backend.core.errors import BadInput
from backend.spreadsheets.grid import Cell, Merge, Row, Sheet, Workbook
from backend.spreadsheets.readers.values import formatted, is_duration, tidy

_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")


def read_xls(data: bytes) -> Workbook:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
            logfile=StringIO(),
        )
        return Workbook("XLS", [_sheet(book, sheet) for sheet in book.sheets()])
    except Exception as error:  # A damaged file fails inside xlrd in any number of ways.
        if _ENCRYPTED_XLSX in data or "encrypted" in str(error):
            raise BadInput("The workbook has a password. Save a copy without it.") from error
        raise BadInput("This Office file is damaged, or is not a workbook. Save it again as XLSX.") from error


def _sheet(book: Any, source: Any) -> Sheet:
    rows = (Row(line, _cells(book, row, source.ncols)) for line, row in enumerate(source.get_rows(), 1))
    merges = [Merge(top + 1, left, bottom, right - 1) for top, bottom, left, right in source.merged_cells]
    sheet = Sheet.of(source.name, rows, merges)
    sheet.is_hidden = bool(source.visibility)
    return sheet


def _cells(book: Any, row: list[Any], width: int) -> list[Cell]:
    """Blank rows are not filled out, or one far cell would cost millions of empty ones."""
    return [_cell(book, cell) for cell in row] + [None] * (width - len(row)) if row else []


def _number_format(book: Any, cell: Any) -> str:
    return getattr(book.format_map.get(book.xf_list[cell.xf_index].format_key), "format_str", None) or ""


def _cell(book: Any, cell: Any) -> Cell:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            return formatted(tidy(cell.value), _number_format(book, cell))
        case xlrd.XL_CELL_DATE if is_duration(cell.value, number_format := _number_format(book, cell)):
            return formatted(cell.value, number_format)
        case xlrd.XL_CELL_DATE:
            return _moment(cell.value, book.datemode)
        case xlrd.XL_CELL_BOOLEAN:
            return tidy(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    return tidy(cell.value)


def _moment(days: float, date_system: int) -> Cell:
    try:
        moment = xlrd.xldate_as_datetime(days, date_system)
    except OverflowError:
        return tidy(days)
    return tidy(moment.time() if 0 <= days < 1 else moment)
