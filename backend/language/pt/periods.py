"""Stretches of time, and the calendar arithmetic on them."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from backend.language.pt.vocabulary import NUMBERS

DAY = timedelta(days=1)
MONTH_NAMES: list[str] = NUMBERS["months"]
Grain = Literal["day", "month", "year"]


@dataclass(frozen=True)
class Period:
    """From `start` up to but not including `end`, so that the last day is whole on a timestamp."""

    start: date | None
    end: date | None

    @property
    def whole_years(self) -> bool:
        return all(day is None or (day.month, day.day) == (1, 1) for day in (self.start, self.end))

    @property
    def grain(self) -> Grain:
        """How finely a column must tell time to be held to this period."""
        if self.whole_years:
            return "year"
        return "month" if all(day.day == 1 for day in (self.start, self.end) if day) else "day"

    @property
    def is_empty(self) -> bool:
        return bool(self.start and self.end and self.start >= self.end)

    def lies_within(self, unit: str) -> bool:
        """Whether it is all in one year, month or day."""
        width = {"year": 4, "month": 7}.get(unit, 10)
        return bool(self.start and self.end and str(self.start)[:width] == str(self.end - DAY)[:width])

    def shifted(self, months: int) -> "Period":
        return Period(*(day and add_months(day, months) for day in (self.start, self.end)))

    def __and__(self, other: "Period") -> "Period":
        starts = [day for day in (self.start, other.start) if day]
        ends = [day for day in (self.end, other.end) if day]
        return Period(max(starts, default=None), min(ends, default=None))

    def __str__(self) -> str:
        """In Portuguese, with its preposition: "em junho de 1999"."""
        if not (self.start and self.end):
            if self.start:
                return f"a partir de {self.start:%d/%m/%Y}"
            return f"até {self.end - DAY:%d/%m/%Y}" if self.end else "em qualquer data"
        if self == months_from(self.start.year, 1, 12):
            return f"em {self.start.year}"
        if self == months_from(self.start.year, self.start.month, 1):
            return f"em {MONTH_NAMES[self.start.month - 1]} de {self.start.year}"
        if self.end - self.start == DAY:
            return f"em {self.start:%d/%m/%Y}"
        return f"de {self.start:%d/%m/%Y} a {self.end - DAY:%d/%m/%Y}"


@dataclass(frozen=True)
class Ago(Period):
    """The days that lie more, or less, than some time back: "há mais de 60 dias"."""

    is_bare: bool = False  # "há 60 dias", which is a bound only of what has lasted that long


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = date(year + (month == 11), (month + 1) % 12 + 1, 1) - DAY
    return last.replace(day=min(day.day, last.day))


def months_from(year: int, month: int, count: int) -> Period:
    return Period(date(year, month, 1), add_months(date(year, month, 1), count))


def one_day(day: date) -> Period:
    return Period(day, day + DAY)
