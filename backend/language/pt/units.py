"""Units of measure, as questions say them and as column names hint at them."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from babel.numbers import get_currency_symbol

from backend.language.pt.morphology import fold
from backend.language.pt.vocabulary import NUMBERS, Phrases, folded, written


@dataclass(frozen=True)
class Unit:
    dimension: str
    size: Decimal
    symbol: str = field(compare=False)  # so that an amount in any currency is MONEY


_NAMES = {
    Unit(dimension, Decimal(str(size)), written(names)[0]): names
    for dimension, sizes in NUMBERS["units"].items()
    for size, names in sizes.items()
}
UNIT_PHRASES = Phrases(_NAMES)
UNIT_BY_NAME = {name: unit for unit, names in _NAMES.items() for name in folded(names)}
MONEY, PERCENT, YEARS = UNIT_BY_NAME["r$"], UNIT_BY_NAME["%"], UNIT_BY_NAME["anos"]
USUAL_UNITS = {fold(word): UNIT_BY_NAME[fold(name)] for word, name in NUMBERS["usual_units"].items()}


def money_in(currency: str) -> Unit:
    """With no symbol where the currency is not known."""
    return replace(MONEY, symbol=currency and get_currency_symbol(currency, locale="pt_BR"))
