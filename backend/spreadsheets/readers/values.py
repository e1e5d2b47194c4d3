"""A workbook's values, as cells that say what its user sees."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from backend.spreadsheets.currencies import currency_in
from backend.spreadsheets.durations import HOURS
from backend.spreadsheets.grid import Cell, Quantity

_LITERAL = re.compile(r'"[^"]*"|\\.|_.|\[[^\]]*\]')
_CODE_MASK = re.compile(r"0[-0./ ]*0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f")) | {0xA0: " "}
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.I)
EXACT_DIGITS = 15
MAX_DURATION_DAYS = 10_000  # more is a date, shown as its time of day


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
            return _hours(value / timedelta(days=1))
    return None


def formatted(cell: Cell, number_format: str) -> Cell:
    """Formats that say what a number is: a percentage, a duration, money, or a code such as 00000-000."""
    if not isinstance(cell, int | float):
        return cell
    if _is_percentage(number_format):
        return Quantity(_number(cell * 100), "%")
    if is_duration(cell, number_format):
        return _hours(cell)
    if any(money := _money(number_format)):
        return Quantity(cell, *money)
    mask = _code_mask(number_format)
    return _masked(cell, mask) if mask and isinstance(cell, int) and cell >= 0 else cell


def changes_meaning(number_format: str) -> bool:
    return any(
        (
            _is_percentage(number_format),
            _is_time(number_format),
            *_money(number_format),
            _code_mask(number_format),
        )
    )


def is_duration(days: float, number_format: str) -> bool:
    """Its format counts hours past 24, or shows a time of day that the number cannot be."""
    is_no_clock = days < 0 or 1 <= days < MAX_DURATION_DAYS
    return _is_time(number_format) and (is_no_clock or bool(_ELAPSED.search(number_format)))


def _hours(days: float) -> Quantity:
    return Quantity(round(days * 86_400) / 3600, HOURS)


@lru_cache(maxsize=1024)
def _is_time(number_format: str) -> bool:
    fields = set(re.sub("am/pm", "", _LITERAL.sub("", number_format).lower()))
    return bool(_ELAPSED.search(number_format)) or (bool(fields & set("hs")) and not fields & set("dyae"))


@lru_cache(maxsize=1024)
def _money(number_format: str) -> tuple[str, bool]:
    """Its currency, and whether a comma after the digits shows them in thousands."""
    signs = re.sub(r'["\\]|\[\$', "", number_format.replace("[$$-409]", " USD "))
    is_abridged = re.search(r"[0#],(?![0#,])|[0#],,+(?![0#])", _LITERAL.sub("", number_format))
    return currency_in(re.sub(r"[_*].", " ", signs)) or "", bool(is_abridged)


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
