"""A table as it lies in its sheet, before its columns have types."""

from dataclasses import dataclass, field

from backend.spreadsheets.grid import Row
from backend.spreadsheets.notes import Notes

Heading = tuple[str, ...]  # what each row of the header says of one column, from the top


@dataclass(eq=False)
class Block:
    titles: list[Row]
    header: list[Row]
    rows: list[Row] = field(default_factory=list)
    all_rows: list[Row] = field(default_factory=list)
    headings: dict[int, Heading] = field(default_factory=dict)  # by column of the sheet
    sections: dict[Row, str] = field(default_factory=dict)  # the lone cell that each row comes under
    groups: dict[Row, tuple[str, ...]] = field(default_factory=dict)  # the subtotals that it comes under
    remarks: list[str] = field(default_factory=list)  # titles and notes that speak of all its figures
    notes: Notes = field(default_factory=Notes)
