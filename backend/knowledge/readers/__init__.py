"""Reads a file of any supported format into an outline. Each parser is imported when it is first needed."""

import re
from pathlib import PureWindowsPath
from typing import NamedTuple

from backend.core.errors import BadInput, TooLarge
from backend.core.text import decoded
from backend.knowledge import outline
from backend.knowledge.readers.pairs import has_pair_header, read_pairs

MAX_FILE_BYTES = 25 * 2**20

_SUPPORTED = "Send txt, md, pdf, docx, html or a question-and-answer CSV."
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_PDF_SIGNATURE = re.compile(rb"^\s*%PDF-|%PDF-\d\.\d\s*[\r\n]%")
_LINE_END = re.compile(r"\r\r?\n|\r")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MOST_CONTROLS = 0.02  # of a text's characters
_HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--[^>]*-->\s*)*<(!doctype html|html|head|body)\b", re.I)


class Content(NamedTuple):
    text: str
    warnings: list[str]  # on what could not be read


def read_file(filename: str, data: bytes) -> Content:
    """The content decides the format where it can, and the name where it cannot."""
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge(f"The file is larger than {MAX_FILE_BYTES // 2**20} MB.")
    suffix = PureWindowsPath(filename).suffix.lower()
    if _PDF_SIGNATURE.search(data[:1024]):
        from backend.knowledge.readers.pdf import read_pdf

        text, warnings = read_pdf(data)
    else:
        text, warnings = _read(data, suffix) if data else "", []
    if not (text := outline.tidy(text)):
        raise BadInput("The file has no text.", code="empty_document")
    return Content(text, warnings)


def _read(data: bytes, suffix: str) -> str:
    if data.startswith(b"PK\x03\x04"):
        from backend.knowledge.readers.docx import read_docx

        return read_docx(data)
    _refuse_other_office_formats(data)
    text = _LINE_END.sub("\n", decoded(data))
    if suffix in (".pdf", ".docx") and not _HTML_START.match(text):  # Some systems export HTML so.
        raise BadInput(f"The file is damaged: it is named {suffix} but is not one.", code="damaged_document")
    if len(_CONTROL.findall(text)) > max(1, _MOST_CONTROLS * len(text)):
        raise BadInput(f"The file is not a text document in UTF-8. {_SUPPORTED}", code="unsupported_document")
    return _read_text(outline.visible(text), suffix)


def _read_text(text: str, suffix: str) -> str:
    from backend.knowledge.readers.markup import read_html, read_markdown

    if _HTML_START.match(text) or suffix in (".html", ".htm", ".xhtml"):
        return read_html(text)
    if suffix in (".md", ".markdown"):
        return read_markdown(text)
    if suffix in (".csv", ".tsv") or has_pair_header(text):
        return read_pairs(text)
    return text


def _refuse_other_office_formats(data: bytes) -> None:
    if data.startswith(_OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise BadInput(
            "The document is protected by a password. Save a copy without it.", code="encrypted_document"
        )
    if data.startswith((_OLE_SIGNATURE, b"{\\rtf")):
        raise BadInput(
            "The file is in an old Office format (doc, xls or rtf). Save it as docx, pdf or CSV.",
            code="unsupported_document",
        )
