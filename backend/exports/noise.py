"""Takes from a number the digits that binary arithmetic added to it."""

DIGITS_KEPT = 15  # all that a float, and Excel, can tell apart
DIGITS_TRUSTED = 12
RELATIVE_NOISE = 1e-11  # that a sum of millions of rows gathers
NOISE_IN_MONEY = 1e-7  # A balance is small beside the amounts that left their noise in it.
USUAL_DECIMALS = range(2, 9)


def denoised(number: float, is_money: bool = False) -> float:
    """Drops a tail that follows a run of zeros or nines. Any other number keeps its 15 digits.

    >>> denoised(0.1 + 0.2), denoised(1234567.8899999987), denoised(1 / 3)
    (0.3, 1234567.89, 0.333333333333333)
    """
    if is_money and abs(number - round(number, 2)) < NOISE_IN_MONEY:
        return round(number, 2) or 0.0  # never -0.0
    if number == _to_digits(number, DIGITS_TRUSTED):
        return number
    for decimals in USUAL_DECIMALS:
        rounded, after_the_run = round(number, decimals), 0.005 / 10**decimals
        if abs(number - rounded) < min(RELATIVE_NOISE * abs(number), after_the_run):
            return rounded
    return number if number.is_integer() else _to_digits(number, DIGITS_KEPT)


def _to_digits(number: float, digits: int) -> float:
    return float(f"{number:.{digits}g}")
