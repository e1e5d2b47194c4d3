"""Headers that are years or months, and titles that say what the figures under them are."""

import re
from collections.abc import Sequence

from backend.datasource.sqlite_text import fold
from backend.spreadsheets.cells import words_in, year_in
from backend.spreadsheets.dates import MONTH_NAMES, MONTHS, read_date, read_month
from backend.spreadsheets.layout.block import Heading

Period = str | int  # a year, 2024-01, 2024-01-31, or a month's name where no year is given
_AXIS_WORDS = {"ano", "anos", "mes", "meses", "periodo", "competencia", "exercicio", "e", "de", "referencia"}
_MEASURES = (
    re.compile(r"Vari[aá]vel ?[-–:] ?(.+?)( \(.*\))?$", re.I),
    re.compile(r"(?:(?:Tabela|Quadro) [\d.]+ ?[-–:] ?)?(\D+?),? (?:por|segundo) ", re.I),
)
MAX_MEASURE_WORDS = 5


def split_period(heading: Heading) -> tuple[Period, Heading] | None:
    """The period that a heading names, and the rest of it."""
    parts = [part for part in heading if not set(words_in(part)) <= _AXIS_WORDS]
    found = {part: period for part in parts if (period := _period(part))}
    rest = tuple(part for part in parts if part not in found)
    match sorted(found.values(), key=str):
        case [period]:
            return period, rest
        case [int(year), str(month)] if month in MONTH_NAMES:
            return f"{year}-{MONTH_NAMES.index(month) + 1:02}", rest
    return None


def measure_in(titles: Sequence[str]) -> str | None:
    """
    >>> measure_in(["Óbitos por município e ano"])
    'Óbitos'
    """
    found = (
        match[1] for pattern in _MEASURES for title in reversed(titles) if (match := pattern.match(title))
    )
    return next((text for text in found if len(text.split()) <= MAX_MEASURE_WORDS), None)


def _period(text: str) -> Period | None:
    if month := MONTHS.get(fold(text).rstrip(".")):
        return MONTH_NAMES[month - 1]
    moment = read_date(text)
    return year_in(text) or read_month(text) or (moment.dmy if moment else None)
