"""Decodes text as Portuguese-speaking users save it."""

import codecs
import re

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Windows (a superset of Latin-1's letters), and Excel's "CSV (Macintosh)" and "CSV (MS-DOS)".
_CHARS_SCORED = 500_000
_LEGACY = ("cp1252", "mac_roman", "cp850")
_PORTUGUESE_LETTER = re.compile(
    "(?<=[A-Za-z])[áâãçéêíóôõú]|[áéíóúà](?=[a-z ])|(?<=[A-Z])[ÁÂÃÇÉÊÍÓÔÕÚ](?![a-z])"
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
_UTF8_LETTER = re.compile(b"\xc3[\x80-\xbf]")
_LINE_END = re.compile(r"\r\r?\n|\r")
_PADDING_OR_COLOUR = re.compile(r"\x00|\x1b\[[\d;]*m")  # Left by fixed-width exports and by terminals.
_MOST_CONTROLS = 0.02


def decode(data: bytes) -> str | None:
    """With `\\n` for every kind of line end. None for bytes that are not text."""
    text = _decode(data).lstrip("\ufeff").rstrip("\x00\x1a")
    if len(_CONTROL.findall(text)) > max(1, _MOST_CONTROLS * len(text)):
        return None
    return _PADDING_OR_COLOUR.sub("", _LINE_END.sub("\n", text))


def _decode(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    text = data.decode("utf-8", "surrogateescape")
    if not _STRAY_BYTES.search(text):
        return text
    if _UTF8_LETTER.search(data) or data.startswith(codecs.BOM_UTF8):  # Joined from files of both kinds.
        return _STRAY_BYTES.sub(_as_windows_text, text)
    readings = (data.decode(encoding, "replace") for encoding in _LEGACY)
    return max(readings, key=lambda reading: len(_PORTUGUESE_LETTER.findall(reading, 0, _CHARS_SCORED)))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero that is half of every Latin letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _as_windows_text(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")
