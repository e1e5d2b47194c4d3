"""CSV and its kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from backend.core.errors import BadInput
from backend.spreadsheets.grid import Cell, Row, Sheet, Workbook
from backend.spreadsheets.numbers import read_number
from backend.spreadsheets.readers.values import tidy_text

SEPARATORS = {";": "semicolons", "\t": "tabs", "|": "bars", ",": "commas"}
NO_SEPARATOR = "\x1f"
SAMPLE_LINES = 500
_DECLARATION = re.compile(r'"?sep=(.)"?[;,\t ]*\n', re.I)
_FORCED_TEXT = re.compile(r"""="(.*)"|'(\d+)""")  # how exporters keep Excel from dropping zeros


def read_delimited(text: str, separator: str | None, encoding: str | None) -> Workbook:
    lines = [line + "\n" for line in text.split("\n")]
    if declared := _DECLARATION.fullmatch(lines[0]):
        lines[0] = "\n"
    separator = separator or (declared[1] if declared else _detect(lines[:SAMPLE_LINES]))
    sheet = Sheet.of(None, _rows(lines, separator))
    sheet.separator = separator
    split = "one column" if separator == NO_SEPARATOR else SEPARATORS.get(separator, repr(separator))
    return Workbook(", ".join(filter(None, ["CSV", split, encoding])), [sheet])


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    line = 1
    try:
        for last, fields in _records(lines, separator):
            if last > line or (fields and fields[-1].endswith("\n")):
                # A stray quote swallows lines, and only a strict reading tells it from a real line break.
                list(_records(lines[line - 1 : last], separator, strict=True))
            yield Row(line, list(map(_cell, fields)))
            line = last + 1
    except csv.Error as error:
        raise BadInput(
            f'Line {line} opens a quote (") that does not close where its field ends. Close or remove it.'
        ) from error


def _records(
    lines: Sequence[str], separator: str, *, strict: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each record, with the line on which it ends."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return ((reader.line_num, fields) for fields in reader)


@lru_cache(maxsize=65_536)  # Repeated values then share one string, which is most of a large file's memory.
def _cell(field: str) -> Cell:
    forced = _FORCED_TEXT.fullmatch(field)
    return tidy_text(forced[1] or forced[2] or "" if forced else field)


def _detect(lines: Sequence[str]) -> str:
    """Commas also come in numbers and sentences, so they win only by explaining all that a rival does."""
    even = {separator: _evenly_split(lines, separator) for separator in SEPARATORS}
    by_commas = set() if _is_one_column(lines) else even[","]
    rival = max(";\t|", key=lambda separator: len(even[separator]))
    if by_commas > even[rival] or len(by_commas) > 2 * len(even[rival]):
        return ","
    return rival if even[rival] else NO_SEPARATOR


def _evenly_split(lines: Sequence[str], separator: str) -> set[int]:
    """The lines that the separator splits into its commonest number of fields."""
    widths = {}
    with suppress(csv.Error):
        for line, fields in _records(lines, separator):
            if len(fields) > 1:
                widths[line] = len(fields)
    counts = Counter(widths.values())
    commonest = max(counts, key=lambda width: (counts[width], width), default=0)
    return {line for line, width in widths.items() if width == commonest}


def _is_one_column(lines: Sequence[str]) -> bool:
    """Under a header with no comma come amounts such as 12,50, or names such as Silva, Ana."""
    header, *rest = [line.strip() for line in lines if line.strip()] or [""]
    with_commas = [line for line in rest if "," in line]
    if "," in header:
        return False
    are_names = all(line.count(",") == line.count(", ") for line in with_commas)
    return all(map(read_number, with_commas)) or (are_names and not re.search(r", \d", "".join(rest)))
