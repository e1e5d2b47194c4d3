"""A value as it is written for people."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Literal

from babel.dates import format_date, get_day_names, get_month_names
from babel.numbers import format_decimal
from pydantic import JsonValue

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.units import MONEY, PERCENT, Unit

# A `code` is a number that is no quantity: a year, a key, a postcode.
Form = Literal[
    "text", "code", "quantity", "date", "month", "year", "month_name", "weekday", "quarter", "semester"
]

LONGEST_TEXT = 200
MOST_DECIMALS = 8
MOST_DIGITS = 400  # more than any float has
YEARS_IN_USE = range(1000, 2200)
# A smaller amount is said whole. A larger one is past the scales that people use.
ROUNDED_FROM, ROUNDED_BELOW = 10**4, 10**15

_SCALES = {
    10**3: ("mil", "mil", "thousand"),
    10**6: ("milhão", "milhões", "million"),
    10**9: ("bilhão", "bilhões", "billion"),
    10**12: ("trilhão", "trilhões", "trillion"),
}
_PARTS_OF_A_YEAR = {"quarter": "trimestre", "semester": "semestre"}
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d([T ]\d\d:\d\d.*)?)?")


@dataclass(frozen=True)
class Style:
    form: Form = "quantity"
    unit: Unit | None = None
    column: Column | None = None  # knows what its codes mean

    @property
    def is_time(self) -> bool:
        return self.form in ("date", "month", "year", "month_name")


def style_of(column: Column, schema: Schema) -> Style:
    if grain := schema.grain(column):
        return Style("date" if grain == "day" else grain, column=column)
    if _holds_years(column, schema):
        return Style("year", column=column)
    if schema.is_quantity(column):
        return Style("quantity", schema.unit(column), column)
    digits = (str(value).replace(".", "", 1).isdecimal() for value in column.profile.values[:1])
    return Style("code" if column.is_number or any(digits) else "text", column=column)


@dataclass(frozen=True)
class Formats:
    schema: Schema
    english: bool = False

    @property
    def _locale(self) -> str:
        return "en_US" if self.english else "pt_BR"

    def say(self, value: JsonValue | Decimal, style: Style) -> str:
        value = float(value) if isinstance(value, Decimal) else value
        if value is None or value == "":
            return "not recorded" if self.english else "não informado"
        if isinstance(value, list | dict):
            return _shortened(json.dumps(value, ensure_ascii=False))
        if style.column and style.form in ("text", "code") and not self.english:
            return _shortened(self.schema.spoken_value(style.column, value))
        if isinstance(value, bool):
            return (("não", "sim"), ("no", "yes"))[self.english][value]
        if on_the_calendar := self._calendar(value, style.form):
            return on_the_calendar
        if isinstance(value, str):
            return _shortened(value)
        return self.quantity(value, style.unit) if style.form == "quantity" else str(value).removesuffix(".0")

    def quantity(self, number: float, unit: Unit | None = None) -> str:
        money = unit == MONEY
        pattern = "#,##0." + ("00" if money else "##") + "#" * (_decimals(number) - 2)
        with localcontext(prec=MOST_DIGITS):
            digits = ("-" if number < 0 else "") + format_decimal(abs(number), pattern, locale=self._locale)
        if unit is None:
            return digits
        if money:
            return f"{'-' if number < 0 else ''}{unit.symbol} {digits.lstrip('-')}" if unit.symbol else digits
        if unit.symbol == "%":
            return f"{digits}%"
        return f"{digits} {_singular(unit.symbol) if digits == '1' else unit.symbol}"

    def spoken(self, number: float, unit: Unit | None = None, *, among: Iterable[float] = ()) -> str:
        """A large amount as people say it: "R$ 1,2 milhão". Anything else, a count too, is exact.

        It keeps the digits that tell it from each of the others that it stands `among`.
        """
        is_a_count = unit is None and number % 1 == 0
        if is_a_count or unit == PERCENT or not ROUNDED_FROM <= abs(number) < ROUNDED_BELOW:
            return self.quantity(number, unit)
        rivals = [other for other in among if round(other, 2) != round(number, 2)]
        for extra in (0, 1):
            rounded = _rounded(number, extra)
            if all(_rounded(other, extra) != rounded for other in rivals):
                return self._in_scale(rounded, unit)
        return self.quantity(number, unit)

    def _in_scale(self, amount: Decimal, unit: Unit | None) -> str:
        scale = _scale(amount)
        one, many, in_english = _SCALES[scale]
        name = in_english if self.english else one if abs(amount) < 2 * scale else many
        sign, words = "-" * (amount < 0), f"{format_decimal(abs(amount) / scale, locale=self._locale)} {name}"
        if not (unit and unit.symbol):
            return sign + words
        if unit == MONEY:
            return f"{sign}{unit.symbol} {words}"
        return f"{sign}{words} {'' if self.english or name == 'mil' else 'de '}{unit.symbol}"

    def _calendar(self, value: str | float, form: Form) -> str | None:
        text = str(value).removesuffix(".0")
        if form in _PARTS_OF_A_YEAR and text.isdecimal():
            return f"{form} {int(text)}" if self.english else f"{int(text)}º {_PARTS_OF_A_YEAR[form]}"
        if form in ("month_name", "weekday") and text.isdecimal():
            if form == "month_name":
                return get_month_names(locale=self._locale).get(int(text))
            return str(get_day_names(locale=self._locale)[(int(text) - 1) % 7])  # SQL starts on Sunday
        if form in ("text", "code") or not _ISO_DATE.fullmatch(text):
            return None
        try:
            moment = datetime.fromisoformat(f"{text}-01" if len(text) == 7 else text)
        except ValueError:
            return None
        if form == "year":
            return str(moment.year)
        if form == "month" or len(text) == 7:
            return format_date(moment, "MMMM y" if self.english else "MMMM 'de' y", locale=self._locale)
        day = format_date(moment, "long" if self.english else "dd/MM/yyyy", locale=self._locale)
        at_midnight = (moment.hour, moment.minute, moment.second) == (0, 0, 0)
        return day if at_midnight else f"{day} {'at' if self.english else 'às'} {moment:%H:%M}"


def _holds_years(column: Column, schema: Schema) -> bool:
    highest = column.profile.highest
    is_named_so = any(word.stored in ("ano", "year") for word in schema.words(column))
    return is_named_so and isinstance(highest, int | float) and highest in YEARS_IN_USE


def _scale(amount: Decimal) -> int:
    return max((scale for scale in _SCALES if scale <= abs(amount)), default=1)


def _rounded(number: float, extra_decimals: int) -> Decimal:
    """To "456 mil" and "1,2 milhão", but to "1,04 milhão", which "1 milhão" would pass off as round."""
    amount = Decimal(str(number))
    scale = _scale(amount)
    size = abs(amount) / scale
    decimals = (0 if size >= 100 else 1 if size >= Decimal("1.1") else 2) + extra_decimals
    return (amount / scale).scaleb(decimals).to_integral_value(ROUND_HALF_UP).scaleb(-decimals) * scale


def _decimals(number: float) -> int:
    """Two, or as many as it takes for 0,004 not to be said as zero, nor 99,999% as all."""
    for decimals in range(2, MOST_DECIMALS):
        if round(number, decimals) not in (0, 100):
            return decimals
    return 2


def _singular(symbol: str) -> str:
    return "mês" if symbol == "meses" else symbol.removesuffix("s") if len(symbol) > 3 else symbol


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT].rsplit(" ", 1)[0] + "…"
