"""Money, measures, counts and ordinals."""

import re
from dataclasses import dataclass
from typing import Self

from backend.understanding.vocabulary import written
from backend.voice.pronunciation.numerals import decimal_places, is_feminine, ordinal, whole_number
from backend.voice.words import WORDS, any_of, word_set

_CURRENCIES = {symbol: written(names) for symbol, names in WORDS["currencies"].items()}
_UNITS = {symbol: written(names) for symbol, names in WORDS["units"].items()}
_SCALES = {
    form: written(names) for short, names in WORDS["scales"].items() for form in (short, *written(names))
}
_NOT_COUNTED = word_set("not_counted")
_SHORTEST_CODE = 8  # digits. A quantity this long would have been written with points.

_START = r"(?<![\w/])(?<!\d[.,:])(?<!\w-)"
_NUMBER = (
    r"(?P<whole>[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:(?:,|\.(?!\d{3}(?!\d))|(?<=\b0)\.)(?P<places>\d+))?(?![.,]?\d)"
    rf"(?: (?P<scale>{any_of(_SCALES)})\b)?"
)
_PER = rf"(?:/(?P<per>{any_of(_UNITS)}|[^\W\d_]+)(?!\w))?"
_MONEY = re.compile(
    rf"{_START}(?P<minus>-)?(?P<currency>{any_of(_CURRENCIES)}) ?(?P<late_minus>-)?"
    rf"{_NUMBER}(?: de reais\b)?{_PER}"
)
_MEASURE = re.compile(rf"{_START}(?P<minus>-)?{_NUMBER} ?(?P<unit>{any_of(_UNITS)})(?!\w|-\w){_PER}")
_COUNT = re.compile(
    rf"{_START}(?P<minus>-)?{_NUMBER}(?![/:-]\d)"
    rf"(?=(?: (?:{any_of(word_set('genderless'))}))? (?P<noun>[^\W\d_]+)|)"
)
_ORDINAL = re.compile(r"(?<![\w.,-])([1-9]\d{0,2})\.?(º(?!C)|ª|°(?= (?!(?:de|e|a|em|n[oa]) )[a-zà-ú]))")
_BETWEEN_PRICES = re.compile(r"(?<=\d)[-–](?=R\$)")
_RANGE = re.compile(rf"{_START}((?:19|20)\d\d|[1-9]\d{{0,2}})[-–]((?:19|20)\d\d|[1-9]\d{{0,2}})(?![.,/-]?\d)")


@dataclass(frozen=True)
class Amount:
    is_negative: bool
    whole: str
    places: str
    scale: str | None

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        is_negative = bool(found["minus"] or found.groupdict().get("late_minus"))
        places = found["places"] or ""
        return cls(
            is_negative, found["whole"].replace(".", ""), places * bool(places.strip("0")), found["scale"]
        )

    @property
    def is_one(self) -> bool:
        return self.whole.lstrip("0") == "1" and not (self.places or self.scale)

    @property
    def sign(self) -> str:
        return "menos " if self.is_negative else ""

    def words(self, *, feminine: bool = False) -> str:
        feminine = feminine and not self.places and self.scale in (None, "mil")
        words = whole_number(self.whole, feminine=feminine)
        if self.places:
            words += f" vírgula {decimal_places(self.places)}"
        if self.scale:
            one, many = _SCALES[self.scale]
            words = (
                "mil"
                if words in ("um", "uma") and one == "mil"
                else f"{words} {one if self._is_below_two else many}"
            )
        return self.sign + words

    def of_unit(self, names: list[str]) -> str:
        one, many = names
        return f"{_before_a_noun(self.words(feminine=is_feminine(one)))} {one if self.is_one else many}"

    @property
    def _is_below_two(self) -> bool:
        return self.whole in ("0", "1")


def say_money(text: str) -> str:
    return _MONEY.sub(
        lambda found: _money(Amount.of(found), _CURRENCIES[found["currency"]]) + _per(found), text
    )


def say_measures(text: str) -> str:
    return _MEASURE.sub(lambda found: Amount.of(found).of_unit(_UNITS[found["unit"]]) + _per(found), text)


def say_counts(text: str) -> str:
    return _COUNT.sub(_count, text)


def say_ordinals(text: str) -> str:
    return _ORDINAL.sub(lambda found: f"{ordinal(int(found[1]), feminine=found[2] == 'ª')} ", text)


def say_ranges(text: str) -> str:
    """Of plain numbers, only a rising pair: 1234-5 is an account."""
    text = _BETWEEN_PRICES.sub(" a ", text)
    return _RANGE.sub(
        lambda pair: f"{pair[1]} a {pair[2]}" if _is_a_range(pair[1], pair[2]) else pair[0], text
    )


def _is_a_range(low: str, high: str) -> bool:
    return int(low) < int(high) and (len(low) == 4) == (len(high) == 4)


def _money(amount: Amount, names: list[str]) -> str:
    if amount.scale or len(amount.places) not in (1, 2):
        return amount.of_unit(names)
    whole = Amount(False, amount.whole, "", None).of_unit(names)
    cents = Amount(False, amount.places.ljust(2, "0"), "", None).of_unit(["centavo", "centavos"])
    return amount.sign + (f"{whole} e {cents}" if amount.whole.strip("0") else cents)


def _per(found: re.Match[str]) -> str:
    per = found["per"]
    return f" por {_UNITS[per][0] if per in _UNITS else per}" if per else ""


def _count(found: re.Match[str]) -> str:
    amount, digits = Amount.of(found), found["whole"]
    is_a_code = digits.isdecimal() and (
        len(digits) >= _SHORTEST_CODE or (len(digits) > 1 and digits[0] == "0")
    )
    if is_a_code and not found["places"]:
        return amount.sign + found[0].removeprefix("-")
    noun = (found["noun"] or "").lower()
    if not noun or noun in _NOT_COUNTED or (not amount.is_one and not noun.endswith("s")):
        return f"{amount.words()} "
    return _before_a_noun(amount.words(feminine=is_feminine(noun)))


def _before_a_noun(words: str) -> str:
    return f"{words} de" if words.endswith(("lhão", "lhões")) else words
