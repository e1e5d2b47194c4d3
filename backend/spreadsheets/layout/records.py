"""What a table's records look like, and so which rows are not records."""

import re
from collections.abc import Collection, Sequence

from backend.spreadsheets.cells import FIGURES, Look, column_looks, is_no_figure, look_of
from backend.spreadsheets.grid import Row
from backend.spreadsheets.labels import mentions_total

SAMPLE_ROWS = 200
MAX_NOTE_CELLS = 3
_NOTE_OPENINGS = (
    r"(fonte|nota|obs|observa[cç]\w+|legenda|elabora[cç][aã]o|source|note)(s|\(s\))?\.? ?\d? ?([:–-]|$)",
    r"\*+ ?[^\d.*]|#\s|\(\d+\) \D|[-=_]{4,}$",
    r"(gerado|emitido|impresso|atualizado|extra[ií]do|elaborado|exportado|generated) (em|por|pelo|on|by)\b",
    r"(data d[ae] )?(emiss[aã]o|extra[cç][aã]o|atualiza[cç][aã]o):",
    r"p[aá]g(ina|\.)?:? \d|fim d[oae] (relat|arq|list)",
    r"total d[eo]\D+:? ?\d+$|\(?\d+ (registros?|linhas?|rows?)\b",
)
NOTE = re.compile("|".join(_NOTE_OPENINGS), re.I)


class Records:
    def __init__(self, rows: Sequence[Row], header: Sequence[Row], merged_across: Collection[int]) -> None:
        sample = [row for row in rows[:SAMPLE_ROWS] if row.size > 1]
        sizes = sorted(row.size for row in sample) or [max((row.size for row in header), default=1)]
        self.usual_size = sizes[len(sizes) * 3 // 4]
        self.looks = column_looks(row for row in sample if row.size > self.usual_size / 2)
        self.figure_columns = {column for column, look in self.looks.items() if look in FIGURES}
        self._are_padded = len({len(row.cells) for row in sample}) == 1
        self._merged_across = merged_across

    def is_whole(self, row: Row) -> bool:
        """Beyond doubt a record."""
        if row.is_record:
            return True
        fits = all(look_of(row.at(column)) != Look.TEXT for column in self.figure_columns)
        has_figures = self._has_figure(row) or not self.figure_columns
        return row.size > self.usual_size / 2 and fits and has_figures and not self.is_note(row)

    def may_be_total(self, row: Row) -> bool:
        """By its looks alone; whether it is one is settled with its figures, later."""
        is_all_figures = all(look_of(cell) != Look.TEXT for cell in row.cells)
        return self._has_figure(row) and (is_all_figures or any(map(mentions_total, row.cells)))

    def is_note(self, row: Row) -> bool:
        """It opens like one, and has no amount: "Fonte" is also a product."""
        if row.size > MAX_NOTE_CELLS:
            return False
        first = str(row.cells[row.first_column])
        if not NOTE.match(first) or (is_no_figure(first) and row.size > 1):
            return False
        if row.size < self.usual_size / 2 or row.size == 1:
            return True
        amounts = [cell for column, cell in row.filled.items() if self.looks.get(column) == Look.NUMBER]
        if any(look_of(cell) in (Look.NUMBER, Look.NOTHING) for cell in amounts):
            return False
        return bool(self.figure_columns) or row.size < self.usual_size or first.endswith(":")

    def stands_alone(self, row: Row) -> bool:
        """Its one cell is merged across, has no separators after it, or is text in a column of figures."""
        is_misplaced = row.first_column in self.figure_columns and look_of(row.text) == Look.TEXT
        return row.line in self._merged_across or is_misplaced or (len(row.cells) == 1 and self._are_padded)

    def _has_figure(self, row: Row) -> bool:
        cells = (row.at(column) for column in self.figure_columns)
        return any(cell is not None and look_of(cell) != Look.TEXT for cell in cells)
