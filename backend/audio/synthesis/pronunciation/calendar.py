"""Dates and times of day."""

import re
from datetime import date

from backend.audio.synthesis.pronunciation.numerals import cardinal
from backend.audio.synthesis.words import any_of
from backend.language.pt.vocabulary import NUMBERS

_MONTHS: list[str] = NUMBERS["months"]
_MONTH_NUMBERS = {form: at for at, name in enumerate(_MONTHS, start=1) for form in (name, name[:3])}
_LEAP_YEAR = 2000

_YEAR = r"(?P<year>[12]\d{3})"
_ANY_YEAR = r"(?P<year>[12]\d{3}|\d\d)"
_MONTH_NAME = rf"(?P<month>(?i:{any_of(_MONTH_NUMBERS)}))"
_DATE_FORMS = tuple(
    re.compile(rf"(?<![\w/$-])(?<!\d[.,]){form}(?![/.,-]?\d|\w)")
    for form in (
        rf"{_YEAR}[-/](?P<month>\d\d)[-/](?P<day>\d\d)",
        rf"(?P<day>\d\d?)º?/(?P<month>\d\d?)/{_ANY_YEAR}",
        rf"(?P<day>\d\d?)[-.](?P<month>\d\d)[-.]{_YEAR}",
        rf"(?:(?P<day>\d\d?)[-/])?{_MONTH_NAME}\.?[-/]{_ANY_YEAR}",
        rf"(?P<day>\d\d?)º?(?:/| de ){_MONTH_NAME}",
        rf"{_YEAR}-(?P<month>\d\d)",
        rf"(?P<month>\d\d)/{_YEAR}",
        r"(?P<day>\d\d)/(?P<month>\d\d)",
    )
)
_BEFORE_AN_ISO_TIME = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ](?=\d\d:\d\d)|(?<=\d\d/\d\d/\d{4}) (?=\d\d:\d\d)")
_BETWEEN_DATES = re.compile(r"(?<=\d/\d{4})[-–](?=\d\d?/\d)")
_TIME_ZONE = re.compile(r"(?<=\d\d:\d\d:\d\d)(?:\.\d+)?(?:Z|(?P<offset>[+-]\d\d)(?::?00)?)(?![\w:])")
_BETWEEN_TIMES = re.compile(r"(?:(?<=\d:\d\d)|(?<=\dh)|(?<=\dh\d\d))[-–](?=\d\d?[:h])")
_TIME = re.compile(
    r"(?<![\w:])(?<!\d[.,])(?P<hours>\d\d?)[:h](?P<minutes>[0-5]\d)(?::(?P<seconds>[0-5]\d)(?:\.\d+)?)?"
    r"(?:min|h|hs| horas)?(?!\w|:\d)"
)


def say_dates(text: str) -> str:
    text = _BETWEEN_DATES.sub(" a ", _BEFORE_AN_ISO_TIME.sub(" às ", text))
    for form in _DATE_FORMS:
        text = form.sub(_date, text)
    return text


def say_times(text: str) -> str:
    """In words that suit a duration as well, since "2h30" may be either."""
    return _TIME.sub(_time, _BETWEEN_TIMES.sub(" às ", _TIME_ZONE.sub(_zone, text)))


def _date(found: re.Match[str]) -> str:
    day, month, year = found.groupdict().get("day"), found["month"], found.groupdict().get("year")
    month_number = int(month) if month.isdecimal() else _MONTH_NUMBERS.get(month.lower(), 0)
    try:
        date(_LEAP_YEAR, month_number, int(day or 1))
    except ValueError:
        return found[0]
    said_day = day and ("primeiro" if int(day) == 1 else cardinal(int(day)))
    return " de ".join(filter(None, (said_day, _MONTHS[month_number - 1], year and cardinal(int(year)))))


def _zone(found: re.Match[str]) -> str:
    hours = int(found["offset"] or 0)
    return f", no fuso {cardinal(hours)}" if hours else ", em UTC"


def _time(found: re.Match[str]) -> str:
    hours, minutes, seconds = (int(found[part] or 0) for part in ("hours", "minutes", "seconds"))
    parts = [f"{cardinal(hours, feminine=True)} hora{'s' * (hours > 1)}"]
    parts += [
        f"{cardinal(n)} {unit}{'s' * (n > 1)}" for n, unit in ((minutes, "minuto"), (seconds, "segundo")) if n
    ]
    return " e ".join(parts)
