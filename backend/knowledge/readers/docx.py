"""Reads Word documents straight from their XML, which lets the unpacking be bounded."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping

from lxml import etree
from lxml.etree import _Element as Element

from backend.core.errors import BadInput, TooLarge
from backend.knowledge import outline

MAX_XML_BYTES = 30 * 2**20

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_HEADING_STYLE = re.compile(r"heading ([1-5])|title", re.IGNORECASE)  # Stored in English in every language.
_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tracked removals, paragraph settings (whose tab stops are not text), and the spare copy of a text box.
_NOT_TEXT = {"del", "moveFrom", "pPr", "Fallback"}
_NO_LONGER_HOLDS = {"strike", "dstrike", "vanish"}


def read_docx(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            document = _parse(archive, _main_part(archive))
            has_styles = "word/styles.xml" in archive.namelist()
            levels = _heading_levels(_parse(archive, "word/styles.xml")) if has_styles else {}
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        ValueError,
        RuntimeError,
    ) as error:
        raise BadInput("The docx file is damaged or cut off.", code="damaged_document") from error
    return "\n\n".join(_blocks(document, levels))


def _main_part(archive: zipfile.ZipFile) -> str:
    for name in archive.namelist():
        if _MAIN_PART.fullmatch(name):
            return name
    raise BadInput(
        "The file is a spreadsheet, a presentation or an archive, not a Word document. "
        "Save it as docx, pdf or CSV.",
        code="unsupported_document",
    )


def _parse(archive: zipfile.ZipFile, name: str) -> Element:
    # Word uses no other method, and zipfile unpacks the others without a bound.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(name)
    with archive.open(name) as part:
        xml = part.read(MAX_XML_BYTES + 1)
    if len(xml) > MAX_XML_BYTES:
        raise TooLarge(f"The docx file unpacks to more than {MAX_XML_BYTES // 2**20} MB of text.")
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _heading_levels(styles: Element) -> dict[str, int]:
    """By style id. The title is level 1, so Word's headings start at 2."""
    return {
        _attribute(style, "styleId"): int(match[1] or 0) + 1
        for style in styles.iterfind("{*}style")
        if (match := _HEADING_STYLE.fullmatch(_attribute(style.find("{*}name"), "val")))
    }


def _blocks(parent: Element, levels: Mapping[str, int]) -> Iterator[str]:
    for child in parent.iterchildren("{*}*"):
        if _name(child) == "p":
            level = levels.get(_attribute(child.find("{*}pPr/{*}pStyle"), "val"))
            yield outline.heading(_text(child), level) if level else outline.as_body(_text(child))
        elif _name(child) == "tbl":
            yield _table(child)
        elif _name(child) not in _NOT_TEXT:
            yield from _blocks(child, levels)


def _table(table: Element) -> str:
    rows = [[_text(cell) for cell in _parts(row, "tc")] for row in _parts(table, "tr")]
    is_marked = table.find("{*}tr/{*}trPr/{*}tblHeader") is not None
    return outline.table(rows, has_header=is_marked or outline.looks_like_header(rows))


def _parts(parent: Element, name: str) -> Iterator[Element]:
    """The rows of a table or the cells of a row, which form fields may wrap."""
    for child in parent.iterchildren("{*}*"):
        yield from [child] if _name(child) == name else _parts(child, name)


def _text(element: Element) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name in _NOT_TEXT or (name == "r" and _is_struck_or_hidden(element)):
        return ""
    inside = "".join(map(_text, element.iterchildren("{*}*")))
    return f"\n{inside}\n" if name == "p" else _CHARACTERS.get(name, inside)


def _is_struck_or_hidden(run: Element) -> bool:
    return any(
        _name(mark) in _NO_LONGER_HOLDS and _attribute(mark, "val") not in ("0", "false", "off")
        for mark in run.iterfind("{*}rPr/{*}*")
    )


def _name(element: Element) -> str:
    """Without its namespace, which differs between Word's usual and strict formats."""
    return etree.QName(element).localname


def _attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(f"{{{etree.QName(element).namespace}}}{name}", "")
