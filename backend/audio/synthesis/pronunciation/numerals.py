"""Numbers in words, in the gender of what they count."""

import re

from num2words import num2words

from backend.audio.synthesis.words import word_set
from backend.database.schema.naming import noun_from_phrase
from backend.language.pt.morphology import fold, singular

MOST_DIGITS = 18
_FEMININE = {fold(word) for word in word_set("feminine")}
_MASCULINE = {fold(word) for word in word_set("masculine")}
_MILLIONS_AND_THE_REST = re.compile(r"(.*lh(?:ão|ões))?(.*)")
_FEMININE_FORMS = ((r"\bum\b", "uma"), (r"\bdois\b", "duas"), (r"entos\b", "entas"))


def cardinal(number: int, *, feminine: bool = False) -> str:
    words: str = num2words(number, lang="pt_BR").replace(",", "")
    if not feminine:
        return words
    # "Milhão" is a masculine noun itself: "dois milhões e duzentas mil operações".
    millions, rest = _MILLIONS_AND_THE_REST.findall(words)[0]
    for masculine_form, feminine_form in _FEMININE_FORMS:
        rest = re.sub(masculine_form, feminine_form, rest)
    return f"{millions}{rest}"


def ordinal(number: int, *, feminine: bool = False) -> str:
    words: str = num2words(number, lang="pt_BR", to="ordinal")
    return re.sub(r"o\b", "a", words) if feminine else words


def digit_by_digit(digits: str) -> str:
    return " ".join(cardinal(int(digit)) for digit in digits)


def whole_number(digits: str, *, feminine: bool = False) -> str:
    return cardinal(int(digits), feminine=feminine) if len(digits) <= MOST_DIGITS else digit_by_digit(digits)


def decimal_places(digits: str) -> str:
    """What follows "vírgula": 05 is "zero cinco", and 32 is "trinta e dois"."""
    return digit_by_digit(digits) if int(digits[0]) == 0 or len(digits) > 3 else cardinal(int(digits))


def is_feminine(noun: str) -> bool:
    head = singular(fold(noun.split()[0]))
    return head in _FEMININE or (head not in _MASCULINE and noun_from_phrase(head).feminine)
