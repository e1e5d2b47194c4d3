"""XLSX and XLSB, through calamine.

Calamine is several times faster than openpyxl, but gives values alone. Number formats, error cells and
formulas without a result are looked up in the XML of the XLSX sheets that have any.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import BadZipFile
from zlib import error as BadCompression

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from backend.core.errors import BadInput
from backend.spreadsheets.grid import Cell, Merge, Row, Sheet, Uncalculated, Workbook
from backend.spreadsheets.readers.far_cells import (
    FREE_AREA,
    MAX_AREA_PER_CELL,
    far_cells,
    too_sparse,
    without_cells,
)
from backend.spreadsheets.readers.package import Package, Place, cells_in
from backend.spreadsheets.readers.values import changes_meaning, formatted, is_duration, tidy

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "20": "h:mm", "21": "h:mm:ss"}
Grid = list[list[Cell]]


def read_packaged(data: bytes, format_name: str) -> Workbook:
    try:
        return Workbook(format_name, _xlsx_sheets(data) if format_name == "XLSX" else list(_sheets(data)))
    except PasswordError as error:
        raise BadInput("The workbook has a password. Save a copy without it.") from error
    except (CalamineError, BadZipFile, BadCompression, KeyError, etree.XMLSyntaxError) as error:
        raise BadInput("The workbook is damaged or incomplete. Download or save it again.") from error


def _xlsx_sheets(data: bytes) -> list[Sheet]:
    package, far, trimmed = Package(data), {}, {}
    for name, part in package.sheet_parts.items():
        far[name] = far_cells(name, content := package.archive.read(part))
        if far[name]:
            trimmed[part] = without_cells(content, far[name])
    if trimmed:
        package = Package(data := package.with_parts(trimmed))
    sheets = list(_sheets(data, _Details(package)))
    for sheet in sheets:
        sheet.far_cells, sheet.captions = far[sheet.name or ""], package.captions(sheet.name or "")
    return sheets


def _sheets(data: bytes, details: "_Details | None" = None) -> Iterator[Sheet]:
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    for listed in book.sheets_metadata:
        if listed.typ != SheetTypeEnum.WorkSheet:
            continue
        grid, merges = _values(book, listed.name, FREE_AREA + MAX_AREA_PER_CELL * len(data))
        if details:
            details.apply(listed.name, grid)
        sheet = Sheet.of(listed.name, (Row(line, cells) for line, cells in enumerate(grid, 1)), merges)
        sheet.is_hidden = listed.visible != SheetVisibleEnum.Visible
        yield sheet


def _values(book: CalamineWorkbook, name: str, max_area: int) -> tuple[Grid, list[Merge]]:
    source = book.get_sheet_by_name(name)
    last_row, last_column = source.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > max_area:
        raise too_sparse(name, f"line {last_row + 1}, column {last_column + 1}")
    ranges = source.merged_cell_ranges or []
    merges = [Merge(top + 1, left, bottom + 1, right) for (top, left), (bottom, right) in ranges]
    rows = source.to_python(skip_empty_area=False)[::-1]
    shared: dict[Cell, Cell] = {}  # Repeated values share one object, and each row is let go once read.
    grid = [[shared.setdefault(cell, cell) for cell in map(tidy, rows.pop())] for _ in range(len(rows))]
    return grid, merges


class _Details:
    """What an XLSX file says about its cells besides their values."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._formats = self._telling_formats()
        self._awaits_calculation = package.book.find("{*}calcPr[@fullCalcOnLoad]") is not None
        styles = "".join(f"""|\\bs=["']{style}["']""" for style in self._formats)
        self._telling = re.compile(f"""[<:]f[ >]|t=["']e["']{styles}""".encode())

    def apply(self, sheet_name: str, grid: Grid) -> None:
        content = self._package.archive.read(self._package.sheet_parts[sheet_name])
        if not self._telling.search(content):
            return
        formulas = {}
        for place, cell in cells_in(content):
            if number_format := self._formats.get(cell.get("s", "0")):
                _put(grid, place, _shown(_get(grid, place), cell, number_format))
            if cell.get("t") == "e":
                _put(grid, place, cell.findtext("{*}v") or "#N/A")
            elif len(cell) and cell.find("{*}f") is not None and cell.get("t") not in ("str", "inlineStr"):
                formulas[place] = cell.findtext("{*}v") or None
        # Some programs write 0 as every result, and leave it to Excel to work them out.
        are_placeholders = self._awaits_calculation and set(formulas.values()) == {"0"}
        for place, result in formulas.items():
            if result is None or are_placeholders:
                _put(grid, place, Uncalculated())

    def _telling_formats(self) -> dict[str, str]:
        """By the number of the style."""
        if "xl/styles.xml" not in self._package.names:
            return {}
        styles = self._package.xml("xl/styles.xml")
        custom = {f.get("numFmtId", ""): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
        codes = _BUILT_IN_FORMATS | custom
        used = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
        return {str(number): code for number, code in enumerate(used) if changes_meaning(code)}


def _shown(value: Cell, cell: etree._Element, number_format: str) -> Cell:
    """Calamine makes a date of 31 hours, unless their format has brackets."""
    if isinstance(value, str) and cell.get("t", "n") == "n" and (stored := cell.findtext("{*}v")):
        return formatted(float(stored), number_format) if is_duration(float(stored), number_format) else value
    return formatted(value, number_format)


def _get(grid: Grid, place: Place) -> Cell:
    row, column = place
    return grid[row][column] if row < len(grid) and column < len(grid[row]) else None


def _put(grid: Grid, place: Place, cell: Cell) -> None:
    row, column = place
    if cell is not None:
        grid.extend([] for _ in range(row + 1 - len(grid)))
        grid[row].extend([None] * (column + 1 - len(grid[row])))
        grid[row][column] = cell
