"""XLSX, written a row at a time: numbers and dates as such, and text never as a formula."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import islice
from typing import IO, Any

from backend.exports.csv_file import looks_like_a_formula
from backend.exports.sheet import LARGEST_EXACT_NUMBER, Cell, Sheet
from backend.language.pt.units import MONEY
from backend.query.words.formats import Style

MAX_CELL_CHARS = 32_767
ROWS_MEASURED = 200
NARROWEST, WIDEST = 12, 60

_FORMATS: dict[str, dict[str, object]] = {
    "heading": {"bold": True, "font_color": "white", "bg_color": "#0f766e", "quote_prefix": True},
    "label": {"bold": True, "valign": "top"},
    "paragraph": {"text_wrap": True, "valign": "top", "align": "left", "quote_prefix": True},
    "text": {"quote_prefix": True},  # stays text even after an edit
    "reais": {"num_format": '"R$" #,##0.00;-"R$" #,##0.00'},
    "money": {"num_format": "#,##0.00"},
    "count": {"num_format": "#,##0"},
    "fraction": {"num_format": "#,##0.00####"},
    "code": {"num_format": "0"},
    "day": {"num_format": "dd/mm/yyyy"},
    "moment": {"num_format": "dd/mm/yyyy hh:mm:ss"},
}


def write_xlsx(sheet: Sheet, file: IO[bytes]) -> None:
    from xlsxwriter import Workbook

    with Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        formats = {name: book.add_format(properties) for name, properties in _FORMATS.items()}
        name = f"Primeiras {_count(sheet)} linhas" if sheet.table.truncated else "Resultado"
        _write_rows(_Page(book.add_worksheet(name), formats), sheet)
        _write_about(_Page(book.add_worksheet("Sobre"), formats), sheet)


class _Page:
    def __init__(self, worksheet: Any, formats: dict[str, Any]) -> None:
        self.worksheet = worksheet
        self._formats = formats

    def write(self, row: int, column: int, cell: Cell, style: Style) -> None:
        match cell:
            case None | "":
                pass
            case bool():
                self.worksheet.write_boolean(row, column, cell)
            case float() | int() if isinstance(cell, float) or abs(cell) < LARGEST_EXACT_NUMBER:
                self.worksheet.write_number(row, column, cell, self._formats.get(_number_format(cell, style)))
            case date():
                look = "moment" if isinstance(cell, datetime) else "day"
                self.worksheet.write_datetime(row, column, cell, self._formats[look])
            case _:
                self.write_text(row, column, str(cell), "text" if looks_like_a_formula(str(cell)) else "")

    def write_text(self, row: int, column: int, text: str, look: str) -> None:
        text = text if len(text) <= MAX_CELL_CHARS else text[: MAX_CELL_CHARS - 1] + "…"
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take it for its own markup and copy it into the XML unescaped.
            self.worksheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            self.worksheet.write_string(row, column, text, self._formats.get(look))


def _write_rows(page: _Page, sheet: Sheet) -> None:
    columns = sheet.table.columns
    sample = list(islice(sheet.cells(), ROWS_MEASURED))
    for column, name in enumerate(columns):
        page.worksheet.set_column(column, column, _width([name, *(row[column] for row in sample)]))
        page.write_text(0, column, name, "heading")
    page.worksheet.freeze_panes(1, 0)
    page.worksheet.autofilter(0, 0, len(sheet.table.rows), len(columns) - 1)
    if sheet.table.truncated:
        page.worksheet.set_tab_color("#b91c1c")
    for row, cells in enumerate(sheet.cells(), start=1):
        for column, cell in enumerate(cells):
            page.write(row, column, cell, sheet.styles[column])


def _write_about(page: _Page, sheet: Sheet) -> None:
    cut = f"O resultado foi cortado no limite de {_count(sheet)} linhas. Há mais linhas do que estas."
    facts = {
        "Atenção": cut if sheet.table.truncated else "",
        "Pergunta": sheet.question,
        "O que foi calculado": sheet.interpretation,
        "Avisos da resposta na tela": " ".join(sheet.warnings),
        "Linhas": _count(sheet),
        "Dados lidos em": f"{sheet.made_at:%d/%m/%Y %H:%M}",
    }
    page.worksheet.set_column(0, 0, 26)
    page.worksheet.set_column(1, 1, 90)
    for row, (label, fact) in enumerate(pair for pair in facts.items() if pair[1]):
        page.write_text(row, 0, label, "label")
        page.write_text(row, 1, fact, "paragraph")


def _number_format(number: float, style: Style) -> str:
    if style.form != "quantity":
        return "code" if isinstance(number, int) else ""
    if style.unit and style.unit == MONEY:
        return "reais" if style.unit.symbol == MONEY.symbol else "money"
    return "count" if isinstance(number, int) else "fraction"


def _width(cells: Sequence[Cell]) -> int:
    """With room for the filter's button, or for a currency and separators."""
    longest = max(len(f"{cell:,.2f}" if isinstance(cell, int | float) else str(cell)) for cell in cells)
    return max(NARROWEST, min(WIDEST, longest + 5))


def _count(sheet: Sheet) -> str:
    return f"{len(sheet.table.rows):,}".replace(",", ".")
