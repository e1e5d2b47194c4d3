"""XLSX, XLSB and ODS, through calamine.

Calamine is several times faster than openpyxl, but gives values alone. Number formats, error cells and
formulas without a result are looked up in the XML of the XLSX sheets that have any.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import BadZipFile, ZipFile
from zlib import error as BadCompression

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from backend.core.errors import BadInput
from backend.spreadsheets.grid import Cell, Merge, Row, Sheet, Uncalculated, Workbook
from backend.spreadsheets.readers.values import changes_meaning, formatted, tidy

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_PARSER = etree.XMLParser(resolve_entities=False)
Grid = list[list[Cell]]


def read_packaged(data: bytes, format_name: str) -> Workbook:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        details = _Details(ZipFile(BytesIO(data))) if format_name == "XLSX" else None
        return Workbook(format_name, list(_sheets(book, details)))
    except PasswordError as error:
        raise BadInput("The workbook has a password. Save a copy without it.") from error
    except (CalamineError, BadZipFile, BadCompression, KeyError, etree.XMLSyntaxError) as error:
        raise BadInput("The workbook is damaged or incomplete. Download or save it again.") from error


def _sheets(book: CalamineWorkbook, details: "_Details | None") -> Iterator[Sheet]:
    for listed in book.sheets_metadata:
        if listed.typ != SheetTypeEnum.WorkSheet:
            continue
        grid, merges = _values(book, listed.name)
        if details:
            details.apply(listed.name, grid)
        sheet = Sheet.of(listed.name, (Row(line, cells) for line, cells in enumerate(grid, 1)), merges)
        sheet.is_hidden = listed.visible != SheetVisibleEnum.Visible
        yield sheet


def _values(book: CalamineWorkbook, name: str) -> tuple[Grid, list[Merge]]:
    source = book.get_sheet_by_name(name)
    ranges = source.merged_cell_ranges or []
    merges = [Merge(top + 1, left, bottom + 1, right) for (top, left), (bottom, right) in ranges]
    rows = source.to_python(skip_empty_area=False)[::-1]
    shared: dict[Cell, Cell] = {}  # Repeated values share one object, and each row is let go once read.
    grid = [[shared.setdefault(cell, cell) for cell in map(tidy, rows.pop())] for _ in range(len(rows))]
    return grid, merges


class _Details:
    """What an XLSX file says about its cells besides their values."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._formats = self._telling_formats()
        book, links = self._xml("xl/workbook.xml"), self._xml("xl/_rels/workbook.xml.rels")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._parts = {
            s.get("name"): targets[s.xpath("string(@*[local-name()='id'])")] for s in book.iter("{*}sheet")
        }
        self._awaits_calculation = book.find("{*}calcPr[@fullCalcOnLoad]") is not None
        styles = "".join(f"""|\\bs=["']{style}["']""" for style in self._formats)
        self._telling = re.compile(f"""[<:]f[ >]|t=["']e["']{styles}""".encode())

    def apply(self, sheet_name: str, grid: Grid) -> None:
        target = self._parts[sheet_name]
        content = self._archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
        if not self._telling.search(content):
            return
        formulas = {}
        for place, cell in _cells(content):
            if number_format := self._formats.get(cell.get("s", "0")):
                _put(grid, place, formatted(_get(grid, place), number_format))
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
        if "xl/styles.xml" not in self._archive.namelist():
            return {}
        styles = self._xml("xl/styles.xml")
        custom = {f.get("numFmtId", ""): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
        codes = _BUILT_IN_FORMATS | custom
        used = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
        return {str(number): code for number, code in enumerate(used) if changes_meaning(code)}

    def _xml(self, part: str) -> etree._Element:
        return etree.fromstring(self._archive.read(part), _PARSER)


def _cells(content: bytes) -> Iterator[tuple[tuple[int, int], etree._Element]]:
    """Each cell with its row and column, from 0. Rows and cells may leave their position unsaid."""
    line = 0
    for _, row in etree.iterparse(BytesIO(content), tag="{*}row", resolve_entities=False):
        line, column = int(row.get("r", line + 1)), -1
        for cell in row:
            reference = cell.get("r")
            column = _column_number(reference.rstrip("0123456789")) if reference else column + 1
            yield (line - 1, column), cell
        row.clear()


def _column_number(letters: str) -> int:
    return ord(letters[-1]) - ord("A") + (26 * (_column_number(letters[:-1]) + 1) if letters[1:] else 0)


def _get(grid: Grid, place: tuple[int, int]) -> Cell:
    row, column = place
    return grid[row][column] if row < len(grid) and column < len(grid[row]) else None


def _put(grid: Grid, place: tuple[int, int], cell: Cell) -> None:
    row, column = place
    if cell is not None:
        grid.extend([] for _ in range(row + 1 - len(grid)))
        grid[row].extend([None] * (column + 1 - len(grid[row])))
        grid[row][column] = cell
