"""What every format is read into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number with what its format says of it: 0.125 shown as a percentage is Quantity(12.5, "%")."""

    value: float
    unit: str = ""  # %, h, or a currency's code
    is_abridged: bool = False  # shown in thousands or millions, and stored in full

    def __str__(self) -> str:
        return f"{self.value}{self.unit}" if self.unit in ("", "%") else f"{self.value} {self.unit}"


@dataclass(frozen=True, slots=True)
class Uncalculated:
    """A formula that was saved without its result."""

    def __str__(self) -> str:
        return "=?"


# A workbook's dates arrive as ISO text, and its booleans and errors as the text that it shows.
Cell = str | int | float | Quantity | Uncalculated | None


@dataclass(slots=True, eq=False)
class Row:
    line: int
    cells: list[Cell]
    is_record: bool = False  # by the user's word, whatever it looks like

    def at(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else None

    @property
    def size(self) -> int:
        """How many cells are filled."""
        return len(self.cells) - self.cells.count(None)

    @property
    def filled(self) -> dict[int, Cell]:
        return {column: cell for column, cell in enumerate(self.cells) if cell is not None}

    @property
    def first_column(self) -> int:
        return next(iter(self.filled))

    @property
    def text(self) -> str:
        return " ".join(" ".join(map(str, self.filled.values())).split())


class Merge(NamedTuple):
    """Lines count from 1 and columns from 0; both ends are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    name: str | None  # None in formats that have no sheets
    rows: list[Row]  # without the blank ones
    merges: Sequence[Merge] = ()
    is_hidden: bool = False
    separator: str | None = None
    after_blank: set[int] = field(default_factory=set)  # the lines that follow a blank one
    captions: Sequence[str] = ()  # the text boxes that float over it
    far_cells: Sequence[str] = ()  # those that were left out, such as XFD9000

    @classmethod
    def of(cls, name: str | None, rows: Iterable[Row], merges: Sequence[Merge] = ()) -> "Sheet":
        sheet, was_blank = cls(name, [], merges), False
        for row in rows:
            is_blank = not row.size
            if not is_blank:
                sheet.rows.append(row)
                if was_blank:
                    sheet.after_blank.add(row.line)
            was_blank = is_blank
        return sheet


@dataclass(frozen=True)
class Workbook:
    format: str  # as told to the user
    sheets: list[Sheet]
