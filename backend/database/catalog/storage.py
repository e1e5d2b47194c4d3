"""How a firm stores its data, where that is not what the data means."""

from dataclasses import dataclass
from enum import StrEnum


class Form(StrEnum):
    """By the glossary's word for it, where it has one."""

    PLAIN = "plain"
    COMPACT_DATE = "yyyymmdd"
    DAY_FIRST = "dd/mm/yyyy"
    DAY_FIRST_UNPADDED = "d/m/yyyy"
    ISO_TEXT = "iso_text"  # on an engine that has a type for dates
    EPOCH = "epoch"
    EPOCH_MS = "epoch_ms"
    UTC = "utc"
    WITH_OFFSET = "with_offset"
    TEXT_NUMBER = "text_number"
    POINT_NUMBER = "point_number"
    CENTS = "cents"
    LIST = "list"


INSTANTS = (Form.EPOCH, Form.EPOCH_MS, Form.UTC, Form.WITH_OFFSET)
_NOTES = {
    Form.COMPACT_DATE: "a date as YYYYMMDD",
    Form.DAY_FIRST: "a date as dd/mm/yyyy text, which does not sort",
    Form.DAY_FIRST_UNPADDED: "a date as d/m/yyyy text, which does not sort",
    Form.ISO_TEXT: "a date as ISO text",
    Form.EPOCH: "seconds since 1970, UTC",
    Form.EPOCH_MS: "milliseconds since 1970, UTC",
    Form.UTC: "in UTC",
    Form.WITH_OFFSET: "with an offset from UTC",
    Form.TEXT_NUMBER: "a number as text like 1.234,50",
    Form.POINT_NUMBER: "a number as text",
    Form.CENTS: "money in cents",
    Form.LIST: "several values in a cell",
}


@dataclass(frozen=True)
class Storage:
    """Of one column, whose kind and profile are those of what it means."""

    form: Form = Form.PLAIN
    is_text: bool = True  # as stored
    nothing: tuple[str | int | float, ...] = ()  # what stands for no value, besides NULL
    separator: str = ""  # between a list's values, or a day and its time
    spellings: tuple[tuple[str, str], ...] = ()  # each that is not the usual one, with that one
    is_local: bool = False  # instants that all fall on midnight UTC are days of the calendar

    @property
    def note(self) -> str:
        """For a model, and for ops."""
        nothing = " or ".join(dict.fromkeys(repr(v) if str(v).strip() else "a blank" for v in self.nothing))
        notes = (
            _NOTES.get(self.form),
            nothing and f"{nothing} means no value",
            self.spellings and "a value may be spelled in several ways",
        )
        return "; ".join(note for note in notes if isinstance(note, str) and note)


@dataclass(frozen=True)
class Document:
    """The table has a row for each item of an order or the like, and repeats what is the order's."""

    key: str
    own: frozenset[str]  # the columns that are the same in all of a document's rows
    repeated: frozenset[str]  # the amounts among them
    parts: tuple[tuple[str, str], ...] = ()  # a repeated amount, and the items' amount that adds up to it


@dataclass(frozen=True)
class Balance:
    """Each row tells how much there was at one time, so only the last of each holder counts."""

    columns: frozenset[str]
    date: str
    holder: tuple[str, ...]
    order: str  # what makes a row the last: the date, or the key where a day has several


@dataclass(frozen=True)
class Outflow:
    """An amount that is negative wherever a column has one of these values, or in every row."""

    amount: str
    column: str = ""
    values: frozenset[object] = frozenset()


@dataclass(frozen=True)
class Habits:
    """What shows only across a table's columns, each by its name."""

    document: Document | None = None
    balance: Balance | None = None
    outflows: tuple[Outflow, ...] = ()
    towns: tuple[tuple[str, str], ...] = ()  # a column of towns, and that of the states that tell them apart
