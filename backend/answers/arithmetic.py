"""Works out a plain sum, which a small model gets wrong as readily as right."""

import operator
import re
from decimal import Decimal

from babel.numbers import format_decimal

from backend.language.pt.tokens import read_digits

_OPERATIONS = {
    "mais": operator.add,
    "menos": operator.sub,
    "vezes": operator.mul,
    "dividido por": operator.truediv,
}
_SIGNS = {"+": "mais", "-": "menos", "*": "vezes", "x": "vezes", "/": "dividido por"}
_NUMBER = r"\d(?:[\d.,]*\d)?"
_SUM = re.compile(rf"quanto (?:é|e|dá|da) ({_NUMBER}) ?([-+*x/]|{'|'.join(_OPERATIONS)}) ?({_NUMBER}) ?\??")


def worked_out(question: str) -> str | None:
    """None for anything but one operation on two numbers."""
    match = _SUM.fullmatch(question.strip().lower())
    if match is None:
        return None
    left, word, right = read_digits(match[1]), _SIGNS.get(match[2], match[2]), read_digits(match[3])
    if left is None or right is None or (word == "dividido por" and not right):
        return None
    result: Decimal = _OPERATIONS[word](left, right)
    verb = "é" if result * 1000 == int(result * 1000) else "dá cerca de"
    return f"{match[1]} {word} {match[3]} {verb} {format_decimal(result, locale='pt_BR')}."
