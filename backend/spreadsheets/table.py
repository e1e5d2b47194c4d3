"""A table ready to be written."""

from dataclasses import dataclass, field
from enum import Enum

from backend.spreadsheets.layout.block import Heading
from backend.spreadsheets.notes import Notes

Value = str | int | float | None


class Type(Enum):
    """Each value is the type that the column is declared with."""

    TEXT = "TEXT"
    INTEGER = "INTEGER"
    DECIMAL = "REAL"
    BOOLEAN = "BOOLEAN"
    DATE = "DATE"
    TIMESTAMP = "DATETIME"


@dataclass
class Column:
    name: str
    type: Type
    values: list[Value]
    heading: Heading = ()
    unit: str = ""  # the word for it in the name, where the heading does not give it


@dataclass
class View:
    """A cross table's periods as rows: for each measure, the column that holds each period."""

    name: str
    keys: list[str]
    period_name: str
    periods: list[str | int]
    measures: dict[str, dict[str | int, str]]


@dataclass
class Table:
    name: str
    file: str
    sheet: str | None
    columns: list[Column]
    titles: list[str] = field(default_factory=list)
    header_lines: list[int] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    view: View | None = None

    @property
    def row_count(self) -> int:
        return len(self.columns[0].values)
