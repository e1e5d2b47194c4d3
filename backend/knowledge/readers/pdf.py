"""Reads the text layer of a PDF."""

import threading
from contextlib import closing

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from backend.core.errors import BadInput, TooLarge

MAX_PAGES = 2000

# A scanner app stamps its name or a page number on each picture.
_MOST_CHARS_ON_A_SCAN = 40
_LINE_END_HYPHEN = "\ufffe"  # How PDFium marks a word that the layout broke in two.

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
    texts = [text for text in pages if text is not None]
    if len(texts) < len(pages) / 2 or not "".join(texts).strip():
        raise BadInput(
            "The PDF is scanned: its pages are pictures, with no text to read. Run it through OCR first.",
            code="scanned_document",
        )
    pictures = [str(number) for number, text in enumerate(pages, start=1) if text is None]
    warning = f"Scanned pages were left out: {', '.join(pictures)}. Run the PDF through OCR to include them."
    return "\n".join(texts), [warning] if pictures else []


def _read_page(page: pypdfium2.PdfPage) -> str | None:
    """None for a page that is only a picture."""
    with closing(page):
        text: str = page.get_textpage().get_text_range().replace(_LINE_END_HYPHEN, "")
        if len(text.strip()) <= _MOST_CHARS_ON_A_SCAN and any(page.get_objects([FPDF_PAGEOBJ_IMAGE])):
            return None
        return text


def _unreadable(error: pypdfium2.PdfiumError) -> BadInput:
    if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
        return BadInput(
            "The PDF is protected by a password. Save a copy without it.", code="encrypted_document"
        )
    return BadInput("The PDF is damaged or cut off.", code="damaged_document")
