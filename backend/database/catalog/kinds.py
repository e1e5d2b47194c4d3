"""The kind of a SQLite column, whose declared type is only a wish."""

import re
from collections.abc import Collection

from backend.database.catalog import Kind

ISO_DAY = r"\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])"
ISO_MOMENT = re.compile(ISO_DAY + r"([ T]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?", re.ASCII)
DAY_LENGTH = len("2000-01-01")


def is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


def kind_from_data(declared: Kind, seen: Collection[object]) -> Kind:
    """Date kinds go only to ISO text, the one form that sorts and that SQLite's date functions read."""
    values = [value for value in seen if value is not None and not is_blank(value)]
    types = {str if isinstance(value, str) else type(value) for value in values}
    if not values:
        return declared
    if bytes in types:
        return Kind.OTHER
    if types == {str} and all(ISO_MOMENT.fullmatch(str(value)) for value in values):
        has_times = declared == Kind.TIMESTAMP or any(len(str(value)) > DAY_LENGTH for value in values)
        return Kind.TIMESTAMP if has_times else Kind.DATE
    if str in types:
        return declared if _is_number_with_strays(declared, values) else Kind.TEXT
    if declared == Kind.BOOLEAN and set(values) <= {0, 1}:
        return Kind.BOOLEAN
    if declared in (Kind.DATE, Kind.TIMESTAMP):
        return Kind.OTHER  # epoch seconds or day numbers: neither dates to SQLite nor amounts to add up
    return Kind.DECIMAL if float in types or declared == Kind.DECIMAL else Kind.INTEGER


def _is_number_with_strays(declared: Kind, values: Collection[object]) -> bool:
    """A mark such as "n/d" among the numbers is harmless; "1.234,50" would be summed as 1.234."""
    texts = [value for value in values if isinstance(value, str)]
    has_digits = any(character.isdigit() for text in texts for character in text)
    return declared in (Kind.INTEGER, Kind.DECIMAL) and len(texts) < len(values) / 2 and not has_digits
