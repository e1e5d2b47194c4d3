"""OpenDocument, from its XML: calamine drops what kind each number is, and fills in every empty cell."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from io import BytesIO
from zipfile import BadZipFile, ZipFile
from zlib import error as BadCompression

from lxml import etree

from backend.core.errors import BadInput
from backend.spreadsheets.currencies import currency_code, currency_in
from backend.spreadsheets.grid import Cell, Quantity, Sheet, Uncalculated, Workbook
from backend.spreadsheets.readers.boxes import Box, padded, sheet_of
from backend.spreadsheets.readers.values import formatted, tidy, tidy_text

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_SHAPES = ("{*}custom-shape", "{*}text-box")
_DURATION = re.compile(r"(-)?PT(\d+)H(\d+)M([\d.]+)S")
_PADDED_CODE = re.compile(r"0\d[-\d./ ]*|\d[\d./ ]*-\d+")


def read_ods(data: bytes) -> Workbook:
    try:
        archive = ZipFile(BytesIO(data))
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise BadInput("The workbook has a password. Save a copy without it.")
        return Workbook("ODS", list(_sheets(archive.read("content.xml"))))
    except (BadZipFile, BadCompression, KeyError, ValueError, etree.XMLSyntaxError) as error:
        raise BadInput("The workbook is damaged or incomplete. Download or save it again.") from error


def _sheets(content: bytes) -> Iterator[Sheet]:
    tags = [f"{_STYLE}table-properties", f"{_TABLE}table-row", f"{_TABLE}table"]
    hidden_styles, line = set(), 1
    rows: list[tuple[int, list[Box]]] = []
    captions: list[str] = []
    for _, element in etree.iterparse(BytesIO(content), tag=tags, resolve_entities=False):
        captions += (_text(p) for shape in element.iter(*_SHAPES) for p in shape.iter(f"{_TEXT}p"))
        if element.tag == f"{_TABLE}table-row":
            boxes, count = list(_boxes(element)), _count(element, "rows-repeated")
            rows += [(line + n, boxes) for n in range(count if boxes else 0)]
            line += count
        elif element.tag == f"{_TABLE}table":
            sheet = padded(sheet_of(element.get(f"{_TABLE}name"), rows))
            sheet.is_hidden = element.get(f"{_TABLE}style-name") in hidden_styles
            sheet.captions = captions
            yield sheet
            rows, captions, line = [], [], 1
        elif element.get(f"{_TABLE}display") == "false":
            hidden_styles.add(next(element.iterancestors()).get(f"{_STYLE}name"))
        element.clear()


def _boxes(row: etree._Element) -> Iterator[Box]:
    column = 0
    for cell in row:
        count = _count(cell, "columns-repeated")
        if cell.tag == f"{_TABLE}table-cell" and (value := _value(cell)) is not None:
            width, height = _count(cell, "columns-spanned"), _count(cell, "rows-spanned")
            yield from (Box(value, width, height, column + n) for n in range(count))
        column += count


def _value(cell: etree._Element) -> Cell:
    shown = "\n".join(map(_text, cell.iterchildren(f"{_TEXT}p")))
    match cell.get(f"{_OFFICE}value-type"):
        case "percentage":
            return formatted(float(cell.get(f"{_OFFICE}value", "")), "0%")
        case "float" | "currency":
            return _number(float(cell.get(f"{_OFFICE}value", "")), shown, cell.get(f"{_OFFICE}currency", ""))
        case "date":
            return tidy(datetime.fromisoformat(cell.get(f"{_OFFICE}date-value", "")))
        case "time" if found := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
            length = timedelta(hours=int(found[2]), minutes=int(found[3]), seconds=round(float(found[4])))
            is_clock = not found[1] and not length.days
            return tidy((datetime.min + length).time() if is_clock else -length if found[1] else length)
        case "boolean":
            return tidy(cell.get(f"{_OFFICE}boolean-value") == "true")
        case None if cell.get(f"{_TABLE}formula") and not len(cell):
            return Uncalculated()
    return tidy_text(shown)


def _number(value: float, shown: str, currency: str) -> Cell:
    """What its format does is told by how it is shown."""
    number, digits = tidy(value), re.sub(r"\D", "", shown)
    if _PADDED_CODE.fullmatch(shown) and int(digits) == value:
        return shown
    if shown in ("TRUE", "FALSE", "VERDADEIRO", "FALSO"):
        return tidy(bool(value))
    is_abridged = bool(digits) and "E" not in shown and len(digits) < len(str(int(abs(value))))
    code = currency_code(currency) or currency_in(shown) or ""
    return (
        Quantity(number, code, is_abridged)
        if isinstance(number, int | float) and (code or is_abridged)
        else number
    )


def _text(paragraph: etree._Element) -> str:
    for gap in paragraph.iter(f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        gap.text = " "
    return "".join(paragraph.itertext())


def _count(element: etree._Element, of: str) -> int:
    return int(element.get(f"{_TABLE}number-{of}", 1))
