"""Numbers as people write them. Which mark is the decimal one is for the whole column to say."""

import math
import re
from typing import NamedTuple

from backend.spreadsheets.options import DecimalMark

_WRITTEN = re.compile(
    r"""(?P<open>\(\s*)? (?P<sign>[-+]\s*)? (?:(?P<currency>R\$|US\$|U\$|\$|€|£|BRL|USD|EUR)\s*)?
    (?P<late_open>\(\s*)? (?P<late_sign>[-+]\s*)?
    (?P<digits>\d{1,3}(?:\ \d{3})+(?:[.,]\d+)? | [.,]?\d(?:[\d.,]*\d)?) (?P<exponent>[eE][-+]\d{1,3}|e\d{1,3})?
    (?:\s*(?P<unit>%|R\$|€|(?i:reais|kg|km|ha|ml|m2|m²|m³|un|ton|dias|anos)|(?<=\s)[gtmlL]))?
    (?P<close>\s*\))? (?P<debit>\s*-|(?<=,\d\d)\s*D)? (?P<credit>(?<=,\d\d)\s*C)?
    (?:(?<=\d\d\d)\s*\(\d{1,2}\) | \s*\(\*+\) | \*+)?  # a call to a footnote
    """,
    re.VERBOSE | re.ASCII,
)
_DIGITS = {
    "comma": re.compile(r"(\d*|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?: \d{3})+)(?:,(\d+))?"),
    "point": re.compile(r"(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?: \d{3})+)(?:\.(\d+))?"),
}
_PLAIN_SIGNS = str.maketrans("\u2212\u2013\xa0\u202f\u2009０１２３４５６７８９", "--   0123456789")
_NO_MARKS = str.maketrans("", "", "., ")
_UNITS = {"brl": "r$", "reais": "r$", "usd": "us$", "u$": "us$", "eur": "€", "m²": "m2", "m³": "m3"}
MAX_EXACT_DIGITS = 15
MAX_LENGTH = 60


class Number(NamedTuple):
    """The value under each decimal mark; None under one that the spelling rules out."""

    comma: int | float | None
    point: int | float | None
    unit: str = ""

    def under(self, mark: DecimalMark) -> int | float | None:
        return self.comma if mark == "comma" else self.point

    @property
    def proves(self) -> DecimalMark | None:
        return "comma" if self.point is None else "point" if self.comma is None else None

    @property
    def is_ambiguous(self) -> bool:
        return not self.proves and self.comma != self.point


def read_number(text: str) -> Number | None:
    """
    >>> read_number("(R$ 1.234,50)")
    Number(comma=-1234.5, point=None, unit='r$')
    >>> read_number("1.234")
    Number(comma=1234, point=1.234, unit='')
    """
    if len(text) > MAX_LENGTH:
        return None
    found = _WRITTEN.fullmatch(text if text.isascii() else text.translate(_PLAIN_SIGNS))
    if not found or not (sign := _sign(found)):
        return None
    comma, point = (_value(pattern, found, sign) for pattern in _DIGITS.values())
    if comma is None and point is None:
        return None
    unit = (found["currency"] or found["unit"] or "").lower()
    return Number(comma, point, _UNITS.get(unit, unit))


def _sign(found: re.Match[str]) -> int | None:
    """None where brackets do not pair, or where signs pile up."""
    is_bracketed = bool(found["open"] or found["late_open"])
    signs = list(filter(None, found.group("open", "late_open", "sign", "late_sign", "debit", "credit")))
    if is_bracketed != bool(found["close"]) or len(signs) > 1:
        return None
    return -1 if signs and signs[0].strip() not in "+C" else 1


def _value(pattern: re.Pattern[str], found: re.Match[str], sign: int) -> int | float | None:
    if not (parts := pattern.fullmatch(found["digits"])):
        return None
    whole, fraction = parts[1].translate(_NO_MARKS), parts[2]
    if fraction is None and not found["exponent"]:
        return sign * int(whole) if len(whole.lstrip("0")) <= MAX_EXACT_DIGITS else None
    value = float(f"{whole or 0}.{fraction or 0}{found['exponent'] or ''}")
    return sign * value + 0.0 if math.isfinite(value) else None  # Adding zero mends a negative zero.
