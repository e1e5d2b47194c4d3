"""The number of a list's item, in the list's own style."""

_ROMAN = {
    1000: "M", 900: "CM", 500: "D", 400: "CD", 100: "C", 90: "XC", 50: "L", 40: "XL",
    10: "X", 9: "IX", 5: "V", 4: "IV", 1: "I",
}  # fmt: skip
_LARGEST = 3999


def numeral(number: int, style: str) -> str:
    """By Word's names for the styles. Any that it does not know gives digits."""
    if not 0 < number <= _LARGEST:
        return str(number)
    if style.endswith(("Letter", "Roman")):
        laps, letter = divmod(number - 1, 26)
        written = chr(ord("A") + letter) * (laps + 1) if style.endswith("Letter") else _roman(number)
        return written.lower() if style.startswith("lower") else written
    if style == "decimalZero":
        return f"{number:02}"
    return f"{number}º" if style.startswith("ordinal") else str(number)


def _roman(number: int) -> str:
    written = ""
    for value, letters in _ROMAN.items():
        times, number = divmod(number, value)
        written += letters * times
    return written
