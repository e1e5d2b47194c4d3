"""Reads a file into sheets. Its content decides the format, whatever its name says."""

import re
import zipfile
from io import BytesIO

from backend.core.errors import BadInput
from backend.core.text import decoded
from backend.spreadsheets.grid import Workbook
from backend.spreadsheets.options import Options
from backend.spreadsheets.readers.delimited import read_delimited
from backend.spreadsheets.readers.markup import read_html, read_xml_spreadsheet
from backend.spreadsheets.readers.ods import read_ods
from backend.spreadsheets.readers.xls import read_xls
from backend.spreadsheets.readers.xlsx import read_packaged

SAVE_AS = "Save the table as CSV or XLSX."
_XLS_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"\x09\x00\x04\x00", b"\x09\x02\x06\x00", b"\x09\x04\x06\x00")
_PACKAGES = {"xl/workbook.xml": "XLSX", "xl/workbook.bin": "XLSB", "content.xml": "ODS"}
_OTHER_FORMATS = {
    re.compile(rb"%PDF-"): f"This is a PDF. {SAVE_AS}",
    re.compile(rb"SQLite format 3"): "This is already a database. Point DATABASE_URL at it.",
    re.compile(rb"\x1f\x8b|Rar!|7z\xbc\xaf"): "This is a compressed archive. Unpack it first.",
    re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*[\[{]|\{\s*")'): f"This is JSON. {SAVE_AS}",
    re.compile(rb"MIME-Version:|\{\\rtf|ID;P[A-Z]+(;N;E)?\r?\n"): f"This format is not read. {SAVE_AS}",
}
_MARKUP = re.compile(
    r"\s*<(\?xml|!doctype|!--|html|head|body|meta|style|table|div|h\d|p|br|workbook)\b", re.I
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile(r"\r\r?\n|\r")
MAX_CONTROL_SHARE = 0.02


def read_workbook(data: bytes, options: Options) -> Workbook:
    if data.startswith(b"PK\x03\x04"):
        name = _package_format(data)
        return read_ods(data) if name == "ODS" else read_packaged(data, name)
    if data.startswith(_XLS_SIGNATURES):
        return read_xls(data)
    for signature, problem in _OTHER_FORMATS.items():
        if signature.match(data):
            raise BadInput(problem)
    text = _text(data, options.encoding)
    if not _MARKUP.match(text):
        return read_delimited(text, options.separator, options.encoding)
    is_spreadsheet = re.search(r"<(\w+:)?Workbook[^>]*office:spreadsheet", text[:4096])
    return read_xml_spreadsheet(text) if is_spreadsheet else read_html(text)


def _package_format(data: bytes) -> str:
    try:
        names = zipfile.ZipFile(BytesIO(data)).namelist()
    except zipfile.BadZipFile as error:
        raise BadInput("The workbook is damaged or incomplete. Download or save it again.") from error
    for part, name in _PACKAGES.items():
        if part in names:
            return name
    if "[Content_Types].xml" in names:
        raise BadInput(f"This is an Office document, but not a workbook. {SAVE_AS}")
    raise BadInput("This is a ZIP archive. Unpack it first.")


def _text(data: bytes, encoding: str | None) -> str:
    try:
        text = data.decode(encoding) if encoding else decoded(data)
    except LookupError as error:
        raise BadInput(f"There is no text encoding called {encoding}.") from error
    except UnicodeError as error:
        raise BadInput(f"The file is not in {encoding}. Leave --encoding out to have it detected.") from error
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text)) > max(1, MAX_CONTROL_SHARE * len(text)):
        raise BadInput(f"This is neither text nor a workbook. {SAVE_AS} If it is text, pass --encoding.")
    if not text.strip():
        raise BadInput("The file is empty.")
    return _LINE_END.sub("\n", text).replace("\x00", "")  # Fixed-width exports pad with zeros.
