"""Reads the text layer of a PDF."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from backend.core.errors import BadInput, TooLarge
from backend.knowledge import outline
from backend.knowledge.readers.pdf_page import drawn
from backend.knowledge.readers.pdf_tables import Table, blocks_of

MAX_PAGES = 2000

# A scanner app stamps its name or a page number on each picture.
_MOST_CHARS_ON_A_SCAN = 40

_pdfium_lock = threading.Lock()  # PDFium is not thread-safe.


def read_pdf(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if some pages are only pictures."""
    try:
        with _pdfium_lock, closing(pypdfium2.PdfDocument(data)) as document:
            if len(document) > MAX_PAGES:
                raise TooLarge(f"The PDF has more than {MAX_PAGES} pages. Split it up.")
            pages = [_read_page(page) for page in document]
    except pypdfium2.PdfiumError as error:
        raise _unreadable(error) from error
    legible = [blocks for blocks in pages if blocks is not None]
    if len(legible) < len(pages) / 2 or not any(legible):
        raise BadInput(
            "The PDF is scanned: its pages are pictures, with no text to read. Run it through OCR first.",
            code="scanned_document",
        )
    pictures = [str(number) for number, blocks in enumerate(pages, start=1) if blocks is None]
    warning = f"Scanned pages were left out: {', '.join(pictures)}. Run the PDF through OCR to include them."
    return "\n".join(_texts(legible)), [warning] if pictures else []


def _read_page(page: pypdfium2.PdfPage) -> list[str | Table] | None:
    """None for a page that is only a picture."""
    with closing(page):
        text: str = page.get_textpage().get_text_range()
        if len(text.strip()) <= _MOST_CHARS_ON_A_SCAN and any(page.get_objects([FPDF_PAGEOBJ_IMAGE])):
            return None
        return list(blocks_of(drawn(page)))


def _texts(pages: Sequence[Sequence[str | Table]]) -> Iterator[str]:
    """A table that runs on to the next page takes its header along."""
    last, last_page = Table([], []), 0
    for page, block in ((page, block) for page, blocks in enumerate(pages) for block in blocks):
        if isinstance(block, Table):
            last, last_page = block.under_the_header_of(last) if page == last_page + 1 else block, page
        yield f"\n{outline.table(last.rows)}\n" if isinstance(block, Table) else block


def _unreadable(error: pypdfium2.PdfiumError) -> BadInput:
    if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
        return BadInput(
            "The PDF is protected by a password. Save a copy without it.", code="encrypted_document"
        )
    return BadInput("The PDF is damaged or cut off.", code="damaged_document")
