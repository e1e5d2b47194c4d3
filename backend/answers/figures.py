"""The figures in a text, in digits or in words, each with the precision that it claims."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from importlib.resources import files
from typing import Any

import yaml

from backend.language.pt.tokens import Token, read_digits, tokenize
from backend.language.pt.vocabulary import NUMBERS, Phrases

WORDS: dict[str, Any] = yaml.safe_load(files(__package__).joinpath("words.yaml").read_text(encoding="utf-8"))
# "1 milhão" is 1,4 milhão rounded, but nobody would call it honest.
WORST_ROUNDING = Decimal("0.05")

_HEDGES: Phrases[str] = Phrases(WORDS["hedges"])
_ENGLISH_NUMBER = re.compile(rf"\b({'|'.join(WORDS['english_numbers'])})\b", re.IGNORECASE)
_SWAPPED_SEPARATORS = str.maketrans(",.", ".,")
_MINUS = "negativo"
_RESPELLINGS = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^\s*\d\d?[.)]\s", ". "),  # the numbering of a list
        (r"\n", " . "),
        (r"(?<![\w-])[-−](?:R\$\s*)?(?=\d)", f" {_MINUS} "),
        (r"(?<=\d)[:h]00\b", ""),
        (r"\b(\d{4})-(\d\d)-(\d\d)T?", r"\3/\2/\1 "),
        (r"\b(\d{4})-(\d\d)\b", r"\2/\1"),
    )
)


@dataclass(frozen=True)
class Figure:
    value: Decimal
    step: Decimal  # the place of its last digit that means something
    position: int  # among the text's tokens
    hedge: str | None = None  # about, over or under
    percent: bool = False

    def stands_for(self, exact: Decimal) -> bool:
        """Whether it is `exact`, or an honest rounding of it."""
        gap = exact - self.value
        if abs(gap) > abs(exact) * WORST_ROUNDING:
            return False
        if self.hedge == "over":
            return 0 < gap < self.step
        if self.hedge == "under":
            return 0 < -gap < self.step
        return abs(gap) <= self.step / 2


def read(text: str, *, english: bool = False) -> list[Token]:
    """Tokens, with every figure and date spelled the Brazilian way."""
    if english:
        text = re.sub(r"\d[\d,.]*\d", lambda digits: digits[0].translate(_SWAPPED_SEPARATORS), text)
        text = _ENGLISH_NUMBER.sub(lambda word: WORDS["english_numbers"][word[0].lower()], text)
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return tokenize(text)


def figures_in(tokens: Sequence[Token]) -> list[Figure]:
    words = [token.plain for token in tokens]
    figures = []
    for position, token in enumerate(tokens):
        if token.number is not None:
            before = [word for word in words[max(0, position - 4) : position] if word != "r$"]
            after = " ".join(words[position + 1 : position + 3])
            hedge = _hedge(before)
            value = -token.number if before[-1:] == [_MINUS] else token.number
            percent = after.startswith(("%", "por cento", "porcento", "percent"))
            figures.append(Figure(value, _step(token, hedged=bool(hedge)), position, hedge, percent))
    return figures


def codes_in(tokens: Sequence[Token]) -> set[str]:
    """What holds digits and is no number: a date, a plate, "18h"."""
    return {token.plain for token in tokens if token.number is None and re.search("[0-9]", token.plain)}


def parts_of(code: str) -> list[Decimal]:
    return [Decimal(digits) for digits in re.findall("[0-9]+", code)]


def _hedge(before: Sequence[str]) -> str | None:
    found = (match for start in range(len(before)) for match in _HEDGES.at(before, start))
    return next((hedge for end, hedge in found if end == len(before)), None)


def _step(token: Token, *, hedged: bool) -> Decimal:
    """The zeros of "1.200" are digits like any other; those of "cerca de 1.200" are not."""
    number = token.number or Decimal(0)
    words = token.text.lower().split()
    scales = [NUMBERS["scales"][word] for word in words if word in NUMBERS["scales"]]
    if hedged or len(scales) > 1 or (scales and words[-1] not in NUMBERS["scales"]):
        return _place(number.normalize())
    digits = read_digits(words[0]) if scales else number
    return _place(digits or Decimal(1)) * Decimal(scales[0] if scales else 1)


def _place(number: Decimal) -> Decimal:
    return Decimal(10) ** int(number.as_tuple().exponent)
