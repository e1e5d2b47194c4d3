"""Numbers as people write them. Which mark is the decimal one is for the whole column to say."""

import math
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from backend.spreadsheets.currencies import SIGNS, currency_code
from backend.spreadsheets.options import DecimalMark

_WRITTEN = re.compile(
    r"""(?P<open>\(\s*)? (?P<sign>[-+]\s*)? (?:(?P<currency>SIGNS|\$)\s*)?
    (?P<late_open>\(\s*)? (?P<late_sign>[-+]\s*)?
    (?P<digits>\d{1,3}(?:\ \d{3})+(?:[.,]\d+)? | [.,]?\d(?:[\d.,]*\d)?)
    (?P<exponent>[eE][-+]\d{1,3}|e\d{1,3})?
    (?:\s*(?P<scale>(?i:mil|[mb]ilh(?:ão|ao|ões|oes)|(?(currency)[mb]i|(?!))))(?:\ de)?)?
    (?:\s*(?P<unit>%|SIGNS|(?i:reais|d[oó]lares|euros|kg|km|ha|ml|m2|m²|m³|un|ton|dias|anos)|(?<=\s)[gtmlL]))?
    (?P<close>\s*\))? (?P<debit>\s*-|(?<=,\d\d)\s*D)? (?P<credit>(?<=,\d\d)\s*C)?
    (?:(?<=\d\d\d)\s*\(\d{1,2}\) | \s*\(\*+\) | \*+)?  # a call to a footnote
    """.replace("SIGNS", SIGNS),
    re.VERBOSE | re.ASCII,
)
_SIGNS = ("open", "late_open", "sign", "late_sign", "debit", "credit")
_DIGITS = {
    "comma": re.compile(r"(\d*|[1-9]\d{0,2}(?:\.\d{3})+|[1-9]\d{0,2}(?: \d{3})+)(?:,(\d+))?"),
    "point": re.compile(r"(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?: \d{3})+)(?:\.(\d+))?"),
}
_PLAIN_SIGNS = str.maketrans("\u2212\u2013\xa0\u202f\u2009０１２３４５６７８９，．", "--   0123456789,.")
_NOT_DIGIT = re.compile("[., ]")
_UNITS = {"m²": "m2", "m³": "m3"}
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


@lru_cache(maxsize=2**19)  # The search for totals and the typing of columns read the same cells.
def read_number(text: str) -> Number | None:
    """
    >>> read_number("(R$ 1.234,50)")
    Number(comma=-1234.5, point=None, unit='BRL')
    >>> read_number("1.234")
    Number(comma=1234, point=1.234, unit='')
    """
    if len(text) <= MAX_EXACT_DIGITS and text.isascii() and text.isdecimal():
        return Number(whole := int(text), whole)
    if len(text) > MAX_LENGTH:
        return None
    found = _WRITTEN.fullmatch(text if text.isascii() else text.translate(_PLAIN_SIGNS))
    if not found or not (sign := _sign(found)):
        return None
    comma, point = _value(_DIGITS["comma"], found, sign), _value(_DIGITS["point"], found, sign)
    if comma is None and point is None:
        return None
    unit = (found["currency"] or found["unit"] or "").lower()
    return Number(comma, point, currency_code(unit) or _UNITS.get(unit, unit))


def factor_of(word: str) -> int:
    """
    >>> factor_of("mil"), factor_of("Milhares"), factor_of("milhões"), factor_of("bi")
    (1000, 1000, 1000000, 1000000000)
    """
    word = word.lower()
    return 10**9 if word[0] == "b" else 10**6 if re.fullmatch(r"mi|mm|milh(ão|ao|ões|oes)", word) else 1000


def multiplied(value: float, factor: int) -> int | float:
    """Without the noise of binary fractions: 1.1 thousand is 1100."""
    product = Decimal(str(value)) * factor
    return int(product) if product == product.to_integral_value() else float(product)


def _sign(found: re.Match[str]) -> int | None:
    """None where brackets do not pair, or where signs pile up."""
    opening, late_opening, *others, closing = found.group(*_SIGNS, "close")
    if bool(opening or late_opening) != bool(closing):
        return None
    signs = list(filter(None, (opening, late_opening, *others)))
    if len(signs) > 1:
        return None
    return -1 if signs and signs[0].strip() not in "+C" else 1


def _value(pattern: re.Pattern[str], found: re.Match[str], sign: int) -> int | float | None:
    if not (parts := pattern.fullmatch(found["digits"])):
        return None
    whole, fraction = _NOT_DIGIT.sub("", parts[1]), parts[2]
    if found["scale"]:
        return multiplied(sign * float(f"{whole or 0}.{fraction or 0}"), factor_of(found["scale"]))
    if fraction is None and not found["exponent"]:
        return sign * int(whole) if len(whole.lstrip("0")) <= MAX_EXACT_DIGITS else None
    value = float(f"{whole or 0}.{fraction or 0}{found['exponent'] or ''}")
    return sign * value + 0.0 if math.isfinite(value) else None  # Adding zero mends a negative zero.
