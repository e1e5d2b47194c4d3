"""Money, measures, counts and ordinals."""

import re
from dataclasses import dataclass
from typing import Self

from backend.audio.synthesis.pronunciation.numerals import decimal_places, is_feminine, ordinal, whole_number
from backend.audio.synthesis.words import WORDS, any_of, word_set
from backend.language.pt.vocabulary import written

_CURRENCIES = {symbol: written(names) for symbol, names in WORDS["currencies"].items()}
_UNITS = {symbol: written(names) for symbol, names in WORDS["units"].items()}
_SCALES = {
    form: written(names) for short, names in WORDS["scales"].items() for form in (short, *written(names))
}
_NOT_COUNTED = word_set("not_counted")
# A quantity has no leading zero, and one of eight digits would have been written with points.
_CODE = re.compile(r"0\d+|\d{8,}")

_START = r"(?<![\w/])(?<!\d[.,:])(?<!\w-)"  # not inside a word, a code or another number
_WHOLE = r"(?P<whole>[1-9]\d{0,2}(?:\.\d{3})+|\d+)"
_DECIMAL_MARK = r"(?:,|\.(?!\d{3}(?!\d))|(?<=\b0)\.)"  # a point too, where it cannot be parting thousands
_SCALE = rf"(?: (?P<scale>{any_of(_SCALES)})\b)?"
_NUMBER = rf"{_WHOLE}(?:{_DECIMAL_MARK}(?P<places>\d+))?(?![.,]?\d){_SCALE}"
_PER = rf"(?:/(?P<per>{any_of(_UNITS)}|[^\W\d_]+)(?!\w))?"
_MONEY = re.compile(
    rf"{_START}(?P<minus>-)?(?P<currency>{any_of(_CURRENCIES)}) ?(?P<late_minus>-)?"
    rf"{_NUMBER}(?: de reais\b)?{_PER}"
)
_MEASURE = re.compile(
    rf"{_START}(?P<minus>-)?{_NUMBER}(?(scale)(?: de)?) ?(?P<unit>{any_of(_UNITS)})(?!\w|-\w){_PER}"
)
_COUNT = re.compile(
    rf"{_START}(?P<minus>-)?{_NUMBER}(?![/:-]\d)"
    rf"(?=(?: (?:{any_of(word_set('genderless'))}))? (?P<noun>[^\W\d_]+)|)"
)
_DEGREE_BEFORE_A_NOUN = r"°(?= (?!(?:de|e|a|em|n[oa]) )[a-zà-ú])"  # often typed for º
_ORDINAL = re.compile(rf"(?<![\w.,-])([1-9]\d{{0,2}})\.?(º(?!C)|ª|{_DEGREE_BEFORE_A_NOUN})")
_BETWEEN_PRICES = re.compile(r"(?<=\d)[-–](?=R\$)")
_YEAR_OR_SMALL = r"((?:19|20)\d\d|[1-9]\d{0,2})"
_RANGE = re.compile(rf"{_START}{_YEAR_OR_SMALL}[-–]{_YEAR_OR_SMALL}(?![.,/-]?\d)")


@dataclass(frozen=True)
class Amount:
    whole: str
    places: str = ""
    scale: str | None = None
    sign: str = ""

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        parts = found.groupdict("")
        places = parts["places"] if parts["places"].strip("0") else ""
        sign = "menos " if parts["minus"] or parts.get("late_minus") else ""
        return cls(parts["whole"].replace(".", ""), places, found["scale"], sign)

    @property
    def is_one(self) -> bool:
        return self.whole.lstrip("0") == "1" and not (self.places or self.scale)

    def words(self, *, feminine: bool = False) -> str:
        agrees = not self.places and self.scale in (None, "mil")
        words = whole_number(self.whole, feminine=feminine and agrees)
        if self.places:
            words += f" vírgula {decimal_places(self.places)}"
        return self.sign + self._scaled(words)

    def of_unit(self, names: list[str]) -> str:
        one, many = names
        return f"{_before_a_noun(self.words(feminine=is_feminine(one)))} {one if self.is_one else many}"

    def _scaled(self, words: str) -> str:
        if not self.scale:
            return words
        if self.scale == "mil" and words in ("um", "uma"):
            return "mil"
        below_two, from_two_on = _SCALES[self.scale]
        return f"{words} {below_two if self.whole in ('0', '1') else from_two_on}"


def say_money(text: str) -> str:
    return _MONEY.sub(lambda found: _money(found) + _per(found), text)


def say_measures(text: str) -> str:
    return _MEASURE.sub(lambda found: Amount.of(found).of_unit(_UNITS[found["unit"]]) + _per(found), text)


def say_counts(text: str) -> str:
    return _COUNT.sub(_count, text)


def say_ordinals(text: str) -> str:
    return _ORDINAL.sub(lambda found: f"{ordinal(int(found[1]), feminine=found[2] == 'ª')} ", text)


def say_ranges(text: str) -> str:
    return _RANGE.sub(_range, _BETWEEN_PRICES.sub(" a ", text))


def _range(pair: re.Match[str]) -> str:
    """Only a rising pair of one kind: 123-4 is an account, and 12-2024 a month."""
    low, high = pair.groups()
    is_a_range = int(low) < int(high) and (len(low) == 4) == (len(high) == 4)
    return f"{low} a {high}" if is_a_range else pair[0]


def _money(found: re.Match[str]) -> str:
    amount, names = Amount.of(found), _CURRENCIES[found["currency"]]
    if amount.scale or len(amount.places) not in (1, 2):
        return amount.of_unit(names)
    whole = Amount(amount.whole).of_unit(names)
    cents = Amount(amount.places.ljust(2, "0")).of_unit(["centavo", "centavos"])
    return amount.sign + (f"{whole} e {cents}" if amount.whole.strip("0") else cents)


def _per(found: re.Match[str]) -> str:
    per = found["per"]
    return f" por {_UNITS[per][0] if per in _UNITS else per}" if per else ""


def _count(found: re.Match[str]) -> str:
    amount = Amount.of(found)
    if _CODE.fullmatch(found["whole"]) and not found["places"]:
        return amount.sign + found[0].removeprefix("-")
    noun = (found["noun"] or "").lower()
    if not noun or noun in _NOT_COUNTED or (not amount.is_one and not noun.endswith("s")):
        return f"{amount.words()} "
    return _before_a_noun(amount.words(feminine=is_feminine(noun)))


def _before_a_noun(words: str) -> str:
    return f"{words} de" if words.endswith(("lhão", "lhões")) else words
