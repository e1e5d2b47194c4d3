"""A workbook's values, as cells that say what its user sees."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from backend.spreadsheets.grid import Cell, Percent

_LITERAL = re.compile(r'"[^"]*"|\\.|_.|\[[^\]]*\]')
_CODE_MASK = re.compile(r"0[-0./ ]*0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f")) | {0xA0: " "}
EXACT_DIGITS = 15


def tidy_text(text: str) -> str | None:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return text.strip() or None


def tidy(value: object) -> Cell:
    match value:
        case str():
            return tidy_text(value)
        case bool():
            return "VERDADEIRO" if value else "FALSO"
        case int() | float():
            return _number(value)
        case datetime():
            return str((value + timedelta(seconds=0.5)).replace(microsecond=0)).removesuffix(" 00:00:00")
        case date() | time():
            return value.isoformat().partition(".")[0]
        case timedelta():
            minutes, seconds = divmod(abs(round(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return None


def formatted(cell: Cell, number_format: str) -> Cell:
    """Two kinds of format change what a number means: percentages, and codes such as 00000-000."""
    if not isinstance(cell, int | float):
        return cell
    if _is_percentage(number_format):
        return Percent(_number(cell * 100))
    mask = _code_mask(number_format)
    return _masked(cell, mask) if mask and isinstance(cell, int) and cell >= 0 else cell


def changes_meaning(number_format: str) -> bool:
    return _is_percentage(number_format) or bool(_code_mask(number_format))


def _number(value: float) -> int | float:
    """Rounded to the digits that Excel keeps, so that 0.1 + 0.2 is 0.3."""
    if value % 1:
        value = float(f"{value:.{EXACT_DIGITS}g}")
    return int(value) if value % 1 == 0 else value


@lru_cache(maxsize=1024)
def _is_percentage(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


@lru_cache(maxsize=1024)
def _code_mask(number_format: str) -> str | None:
    positive = number_format.partition(";")[0]
    mask = re.sub(r'["\\]', "", positive)
    has_decimals = _LITERAL.sub("", positive).count(".") == 1
    return mask if _CODE_MASK.fullmatch(mask) and not has_decimals else None


def _masked(number: int, mask: str) -> str:
    places = mask.count("0")
    padded = str(number).zfill(places)
    digits = iter(padded[-places:])
    return padded[:-places] + "".join(next(digits) if sign == "0" else sign for sign in mask)
