"""What a question says beyond doubt, and what the check holds against a query."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from backend.database.catalog import Column
from backend.language.pt.periods import Period
from backend.language.pt.units import Unit
from backend.query.model import Match, Query

# Whether a query finds any row; None where the database would not tell.
Finds = Callable[[Query], bool | None]


class Flaw(StrEnum):
    FAN_OUT = "fan_out"
    OFF_THE_KEYS = "off_the_keys"
    ABSENT_VALUE = "absent_value"
    STORAGE = "storage"
    PERIOD = "period"
    REVERSED = "reversed"
    DROPPED = "dropped"
    METRIC = "metric"
    AGGREGATE = "aggregate"


@dataclass(frozen=True)
class Finding:
    flaw: Flaw
    advice: str  # in English, for the model's next try
    doubt: str = ""  # in Portuguese, to be said with the answer. With none, the query is proved wrong
    value: str = ""  # the one that the data lacks


@dataclass(frozen=True)
class AskedPeriod:
    said: str
    period: Period
    has_no_year: bool = False  # "em janeiro"
    is_loose: bool = False  # people count "o último mês" in more than one way


@dataclass(frozen=True)
class AskedValue:
    said: str
    senses: tuple[Match[Column], ...]
    negated: bool | None = None  # None where the words around it could mean either
    is_required: bool = False  # its words can mean nothing else
    is_exact: bool = True  # else any value of its column may be the one


@dataclass(frozen=True)
class AskedBound:
    said: str
    numbers: frozenset[Decimal]  # the ways to write it
    is_lower: bool | None  # None where it may be negated
    measure: tuple[Decimal, Unit | None]  # as it was said


@dataclass(frozen=True)
class Asked:
    today: date
    periods: tuple[AskedPeriod, ...] = ()
    values: tuple[AskedValue, ...] = ()
    bounds: tuple[AskedBound, ...] = ()
    tables: frozenset[str] = frozenset()  # all that it may name
    counted: str = ""  # the table of "quantos ..." or "que porcentagem dos ..."
    wants_the_most: bool | None = None
    ratio: str = ""  # the word that asks for an average or a share
    breakdown: str = ""  # the words that ask for one, by a column
    compares: bool = False
    negates: bool = False
    earlier: Query | None = None  # that it may follow up on
    extreme_of: Column | None = None  # the date whose first or last is asked for
    either: tuple[AskedValue, ...] = ()  # the two values on either side of an "ou"
