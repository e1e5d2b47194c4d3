"""Reads Word documents straight from their XML, which lets the unpacking be bounded."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree

from backend.core.errors import BadInput, TooLarge
from backend.knowledge import outline
from backend.knowledge.readers.docx_numbering import Numbering, styles_behind
from backend.knowledge.readers.docx_xml import Element, attribute, name_of, setting

MAX_XML_BYTES = 30 * 2**20

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_HEADING_STYLE = re.compile(r"heading ([1-5])|title", re.IGNORECASE)  # Stored in English in every language.
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked removals, paragraph settings (whose tab stops are not text), and the spare copy of a text box.
_NOT_TEXT = {"del", "moveFrom", "pPr", "Fallback"}
_NO_LONGER_HOLDS = {"strike", "dstrike", "vanish"}
_OFF = ("0", "false", "off")


def read_docx(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            document = _parse(archive, _main_part(archive))
            return "\n\n".join(_Reader(archive).blocks(document))
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        ValueError,
        RuntimeError,
    ) as error:
        raise BadInput("The docx file is damaged or cut off.", code="damaged_document") from error


def _main_part(archive: zipfile.ZipFile) -> str:
    for name in archive.namelist():
        if _MAIN_PART.fullmatch(name):
            return name
    raise BadInput(
        "The file is a spreadsheet, a presentation or an archive, not a Word document. "
        "Save it as docx, pdf or CSV.",
        code="unsupported_document",
    )


def _optional(archive: zipfile.ZipFile, part: str) -> Element:
    name = f"word/{part}.xml"
    return _parse(archive, name) if name in archive.namelist() else etree.Element(part)


def _parse(archive: zipfile.ZipFile, name: str) -> Element:
    # Word uses no other method, and zipfile unpacks the others without a bound.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(name)
    with archive.open(name) as part:
        xml = part.read(MAX_XML_BYTES + 1)
    if len(xml) > MAX_XML_BYTES:
        raise TooLarge(f"The docx file unpacks to more than {MAX_XML_BYTES // 2**20} MB of text.")
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        styles = _optional(archive, "styles").iterfind("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._numbering = Numbering(_optional(archive, "numbering"), self._styles)
        self._notes = {
            (f"{kind}Reference", attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in _optional(archive, f"{kind}s").iterchildren("{*}*")
        }

    def blocks(self, parent: Element) -> Iterator[str]:
        for child in parent.iterchildren("{*}*"):
            if name_of(child) == "p":
                level, text = self._heading_level(child), self._text(child)
                yield outline.heading(text, level) if level else outline.as_body(text)
            elif name_of(child) == "tbl":
                yield self._table(child)
            elif name_of(child) not in _NOT_TEXT:
                yield from self.blocks(child)

    def _heading_level(self, paragraph: Element) -> int | None:
        """The title is level 1, so Word's headings start at 2."""
        style = self._styles.get(setting(paragraph, "pPr", "pStyle"))
        return int(match[1] or 0) + 1 if (match := _HEADING_STYLE.fullmatch(setting(style, "name"))) else None

    def _table(self, table: Element) -> str:
        """A merged cell is repeated in each row and column that it covers."""
        rows: list[list[str]] = []
        for row in _parts(table, "tr"):
            above, cells = rows[-1] if rows else [], [""] * _span(setting(row, "trPr", "gridBefore") or "0")
            for cell in _parts(row, "tc"):
                merge = cell.find("{*}tcPr/{*}vMerge")
                goes_on = (
                    merge is not None and attribute(merge, "val") != "restart" and len(cells) < len(above)
                )
                text = above[len(cells)] if goes_on else self._text(cell)
                cells += [text] * _span(setting(cell, "tcPr", "gridSpan") or "1")
            rows.append(cells)
        return outline.table(rows, is_marked=table.find("{*}tr/{*}trPr/{*}tblHeader") is not None)

    def _text(self, element: Element) -> str:
        name = name_of(element)
        if name == "t":
            return element.text or ""
        if name in _NOT_TEXT or (name == "r" and self._is_struck_or_hidden(element)):
            return ""
        # Taken out, so that a note which refers to itself comes to an end.
        if (note := self._notes.pop((name, attribute(element, "id")), None)) is not None:
            return f" ({outline.one_line(self._text(note))})"
        is_removed = name == "p" and element.find("{*}pPr/{*}rPr/{*}del") is not None
        label = self._numbering.next_label(element) if name == "p" and not is_removed else ""
        inside = "".join(map(self._text, element.iterchildren("{*}*")))
        if name == "p":
            return f"\n{label} {inside}\n" if label and inside.strip() else f"\n{inside}\n"
        return _CHARACTERS.get(name, inside)

    def _is_struck_or_hidden(self, run: Element) -> bool:
        """By its own format, or else by its style's or its paragraph's."""
        paragraph = next(run.iterancestors("{*}p"), None)
        style_ids = (setting(run, "rPr", "rStyle"), setting(paragraph, "pPr", "pStyle"))
        owners = [run, *(style for style_id in style_ids for style in styles_behind(style_id, self._styles))]
        marks = {name_of(mark): mark for owner in owners[::-1] for mark in owner.iterfind("{*}rPr/{*}*")}
        return any(attribute(marks[name], "val") not in _OFF for name in _NO_LONGER_HOLDS & marks.keys())


def _parts(parent: Element, name: str) -> Iterator[Element]:
    """The rows of a table or the cells of a row, which form fields may wrap."""
    for child in parent.iterchildren("{*}*"):
        yield from [child] if name_of(child) == name else _parts(child, name)


def _span(columns: str) -> int:
    return min(int(columns), outline.MAX_SPAN)
