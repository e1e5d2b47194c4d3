"""The two things that web systems send under the name .xls: an HTML page, and Excel 2003's XML."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from lxml import etree

from backend.core.errors import BadInput
from backend.spreadsheets.grid import Cell, Sheet, Workbook
from backend.spreadsheets.readers.boxes import Box, padded, sheet_of
from backend.spreadsheets.readers.values import formatted, is_duration, tidy, tidy_text

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_DAY_ZERO = datetime(1899, 12, 31)  # times and durations are written as dates from here
MAX_SPAN = 1000  # as in browsers


def read_html(text: str) -> Workbook:
    page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    tables = [] if page is None else [t for t in page.iter("table") if t.find(".//table") is None]
    if not tables:
        raise BadInput("This is a web page or XML with no table in it. Save the table as CSV or XLSX.")
    etree.strip_elements(page, "script", "style", "sup", with_tail=False)
    for line_break in page.iter("br"):
        line_break.text = " "
    return Workbook("HTML", [sheet_of(f"Tabela {n}", _html_rows(table)) for n, table in enumerate(tables, 1)])


def _html_rows(table: etree._Element) -> Iterator[tuple[int, list[Box]]]:
    for line, row in enumerate(table.iter("tr"), 1):
        cells = row.iterchildren("td", "th")
        yield (
            line,
            [Box(_text(cell), _count(cell, "colspan", 1), _count(cell, "rowspan", 1)) for cell in cells],
        )


def read_xml_spreadsheet(text: str) -> Workbook:
    try:
        book = etree.fromstring(
            text.strip().encode(), etree.XMLParser(encoding="utf-8", resolve_entities=False)
        )
        formats = {
            style.get(f"{_SS}ID"): number_format.get(f"{_SS}Format", "").replace("Percent", "0%")
            for style in book.iter(f"{_SS}Style")
            for number_format in style.iter(f"{_SS}NumberFormat")
        }
        return Workbook("Excel 2003 XML", [_xml_sheet(s, formats) for s in book.iter(f"{_SS}Worksheet")])
    except (etree.XMLSyntaxError, ValueError) as error:
        raise BadInput("The workbook is damaged or incomplete. Download or save it again.") from error


def _xml_sheet(source: etree._Element, formats: dict[str | None, str]) -> Sheet:
    rows, line = [], 0
    for row in source.iter(f"{_SS}Row"):
        line = int(row.get(f"{_SS}Index", line + 1))
        rows.append((line, [_xml_box(cell, formats) for cell in row.iter(f"{_SS}Cell")]))
    sheet = padded(sheet_of(source.get(f"{_SS}Name"), rows))
    sheet.is_hidden = "Hidden" in source.findtext("{*}WorksheetOptions/{*}Visible", "")
    return sheet


def _xml_box(cell: etree._Element, formats: dict[str | None, str]) -> Box:
    value = _xml_value(cell.find(f"{_SS}Data"), formats.get(cell.get(f"{_SS}StyleID"), ""))
    width, height = (_count(cell, f"{_SS}Merge{way}", 0) + 1 for way in ("Across", "Down"))
    index = _count(cell, f"{_SS}Index", 0)
    return Box(value, width, height, index - 1 if index else None)


def _xml_value(data: etree._Element | None, number_format: str) -> Cell:
    if data is None or not (text := _text(data)):
        return None
    match data.get(f"{_SS}Type"):
        case "Number":
            return formatted(tidy(float(text)), number_format)
        case "DateTime":
            moment = datetime.fromisoformat(text).replace(tzinfo=None)
            days = (moment - _DAY_ZERO) / timedelta(days=1)
            if is_duration(days, number_format):
                return formatted(days, number_format)
            return tidy(moment.time() if 0 <= days < 1 else moment)
        case "Boolean":
            return tidy(text == "1")
    return text


def _text(element: etree._Element) -> str | None:
    return tidy_text(" ".join("".join(element.itertext()).split()))


def _count(element: etree._Element, attribute: str, least: int) -> int:
    written = element.get(attribute, "").strip()
    return min(max(int(written), least), MAX_SPAN) if written.isdecimal() else least
