"""CSV in two dialects, since the one that programs expect opens in one column in a Brazilian Excel."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain, islice
from typing import Literal

from backend.exports.sheet import LARGEST_EXACT_NUMBER, Cell, Sheet, plain

Dialect = Literal["standard", "excel"]

FORMULA_OPENINGS = ("=", "+", "-", "@")
ROWS_PER_CHUNK = 500

_DIGITS_THAT_EXCEL_ALTERS = re.compile(r"0[0-9]{1,254}|[0-9]{12,255}")  # A formula's text holds 255.


def sheet_as_csv(sheet: Sheet, dialect: Dialect) -> Iterator[str]:
    return csv_chunks(sheet.table.columns, sheet.cells() if dialect == "excel" else sheet.values(), dialect)


def csv_chunks(columns: Sequence[str], rows: Iterable[Iterable[object]], dialect: Dialect) -> Iterator[str]:
    yield "\N{BYTE ORDER MARK}"  # Without it, Excel garbles accents.
    delimiter, written = (";", _brazilian) if dialect == "excel" else (",", _standard)
    lines = chain([columns], rows)
    while batch := list(islice(lines, ROWS_PER_CHUNK)):
        chunk = io.StringIO()
        csv.writer(chunk, delimiter=delimiter).writerows([written(plain(v)) for v in row] for row in batch)
        yield chunk.getvalue()


def looks_like_a_formula(text: str) -> bool:
    return text.startswith(("\t", "\r")) or text.lstrip().startswith(FORMULA_OPENINGS)


def _standard(cell: Cell) -> Cell:
    match cell:
        case str() if looks_like_a_formula(cell):
            return f"'{cell}"
        case bool():
            return "true" if cell else "false"
        case _:
            return cell


def _brazilian(cell: Cell) -> Cell:
    match cell:
        case bool():
            return "VERDADEIRO" if cell else "FALSO"
        case float():
            return f"{cell:.15g}".replace(".", ",")  # Excel keeps 15 digits.
        case str() if _DIGITS_THAT_EXCEL_ALTERS.fullmatch(cell):
            return f'="{cell}"'  # Otherwise a postcode loses its zero, and an invoice's key becomes 3,5E+43.
        case int() if abs(cell) >= LARGEST_EXACT_NUMBER:
            return f'="{cell}"'
        case datetime():
            return f"{cell:%d/%m/%Y %H:%M:%S}"
        case date():
            return f"{cell:%d/%m/%Y}"
        case _:
            return _standard(cell)
