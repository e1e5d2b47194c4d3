"""What lies under a header: data, section names, page breaks, notes, and perhaps another table."""

import re
from functools import cached_property

from backend.spreadsheets.cells import FIGURES, Look, is_nothing, look_of
from backend.spreadsheets.grid import Row, Sheet
from backend.spreadsheets.labels import mentions_total
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.layout.headers import is_label_row, labels_over_figures, looks_below
from backend.spreadsheets.layout.leftovers import dragged_rows, join_second_lines
from backend.spreadsheets.layout.records import NOTE, SAMPLE_ROWS, Records

SENTENCE_WORDS = 8
_SECTION = "section name, kept as a column"
_PAGE = re.compile(r"(p[aá]g(ina)?|folha)\.?:? ?\d+", re.I)


class Extent:
    """Where a table ends."""

    def __init__(self, sheet: Sheet, header: range, titles: list[Row]) -> None:
        self.sheet, self.start, self.titles = sheet, header.stop, titles
        self.header = sheet.rows[header.start : header.stop]
        self.merged_across = {merge.top for merge in sheet.merges if merge.right > merge.left}
        self._looks = looks_below(sheet, header.stop - 1)
        self._title_texts = {_PAGE.sub("", title.text) for title in titles}

    def next_header(self) -> int | None:
        """Where another table starts. The same header again is only a new page."""
        index = self.start + 1
        while index < len(self.sheet.rows):
            if self.repeats_header(index):
                index += len(self.header)
            elif self._starts_table(index):
                return index
            else:
                index += 1
        return None

    def repeats_header(self, index: int) -> bool:
        header, rows = self.header, self.sheet.rows
        if not header or rows[index].cells != header[0].cells:
            return False
        return [row.cells for row in rows[index : index + len(header)]] == [row.cells for row in header]

    def repeats_title(self, row: Row) -> bool:
        return bool(self._title_texts) and _PAGE.sub("", row.text) in self._title_texts

    def _starts_table(self, index: int) -> bool:
        previous, row = self.sheet.rows[index - 1 : index + 1]
        is_set_apart = row.line in self.sheet.after_blank or previous.size == 1
        if not (is_set_apart or row.line in self.merged_across or mentions_total(previous.cells[0])):
            return False
        if not self._holds_only_names(row) or NOTE.match(row.text) or self.repeats_title(row):
            return False
        below = looks_below(self.sheet, index)
        labels = max(labels_over_figures(row, self._looks), labels_over_figures(row, below))
        # One word among figures may be a record's "a combinar", unless more speaks for a new table.
        is_announced = previous.size == 1 or any(map(mentions_total, previous.cells))
        is_familiar = any(cell in other.cells for other in self.header for cell in row.filled.values())
        needed = 1 if is_set_apart and (is_announced or is_familiar or below != self._looks) else 2
        return bool(below) and is_label_row(row, below) and labels >= needed

    def _holds_only_names(self, row: Row) -> bool:
        """Years count as names, but a lone 2000 under a column of amounts is one more amount."""
        looks = {column: look_of(cell) for column, cell in row.filled.items()}
        if row.size < 2 or Look.NUMBER in looks.values() or mentions_total(row.cells[row.first_column]):
            return False
        figures = [column for column, look in looks.items() if look in FIGURES]
        return Look.TEXT in looks.values() and (
            len(figures) != 1 or self._looks.get(figures[0]) not in FIGURES
        )


class Body:
    """Sorts the rows of a table's extent into records and the rest."""

    def __init__(self, extent: Extent, end: int) -> None:
        self._extent, self._sheet = extent, extent.sheet
        self._rows = extent.sheet.rows[extent.start : end]
        self._dragged = dragged_rows(self._rows, extent.header)
        self._records = Records(
            [r for r in self._rows if r not in self._dragged], extent.header, extent.merged_across
        )
        self._furniture = [row.cells for row in extent.header]

    def read(self) -> Block:
        self._fill_merged_labels()
        unmerged = [row for row in self._rows if row.line not in self._extent.merged_across]
        second_lines = set() if self._has_sections else join_second_lines(unmerged, self._extent.header)
        titles = self._extent.titles
        rows = [row for row in self._rows if row not in self._dragged and row not in second_lines]
        footer = self._footer_start(rows)
        if self._header_follows_sections:
            titles, first_section = titles[:-1], titles[-1:]
        else:
            first_section = []
        block = Block(titles, self._extent.header)
        block.notes.skip("title", titles)
        block.notes.skip(_SECTION, first_section)
        block.notes.skip(
            "only formulas with nothing to work on", filter(self._dragged.__contains__, self._rows)
        )
        block.notes.skip(
            "second line, joined to the row above", filter(second_lines.__contains__, self._rows)
        )
        block.notes.skip("footer", rows[footer:])
        self._read_rows(block, rows[:footer], first_section[0].text if first_section else None)
        return block

    def _read_rows(self, block: Block, rows: list[Row], section: str | None) -> None:
        for row in rows:
            if reason := self._reason_to_skip(row):
                block.notes.skip(reason, [row])
                section = row.text if reason == _SECTION else section
            else:
                block.rows.append(row)
                if section:
                    block.sections[row] = section

    def _reason_to_skip(self, row: Row) -> str | None:
        size, usual = row.size, self._records.usual_size
        if row.is_record:
            return None
        if row.cells in self._furniture:
            return "repeated header"
        if usual > 1 and all(map(is_nothing, row.cells)):
            return "no values"
        if size >= usual:
            return None
        if self._extent.repeats_title(row):
            return "repeated title"
        if self._records.is_note(row):
            return "note"
        return _SECTION if size == 1 and self._is_section(row) else None

    def _fill_merged_labels(self) -> None:
        """A label merged down several rows belongs to each. An amount stays once, or sums would grow."""
        merges = [merge for merge in self._sheet.merges if merge.bottom > merge.top]
        by_line = {row.line: row for row in self._rows} if merges else {}
        stub = min(self._records.looks, default=0)
        for merge in merges:
            label = by_line[merge.top].at(merge.left) if merge.top in by_line else None
            if label is None or (look_of(label) == Look.NUMBER and merge.left > stub):
                continue
            for row in filter(None, map(by_line.get, range(merge.top + 1, merge.bottom + 1))):
                row.cells += [None] * (merge.left + 1 - len(row.cells))
                row.cells[merge.left] = label

    def _footer_start(self, rows: list[Row]) -> int:
        last_whole = next((i for i in reversed(range(len(rows))) if self._records.is_whole(rows[i])), -1)
        starts = (i for i in range(last_whole + 1, len(rows)) if self._opens_footer(rows[i], rows[i - 1]))
        return next(starts, len(rows))

    def _opens_footer(self, row: Row, previous: Row) -> bool:
        records = self._records
        if records.is_note(row):
            return True
        if row.size >= records.usual_size or records.may_be_total(row):
            return False
        if row.line in self._sheet.after_blank or records.may_be_total(previous):
            return True
        is_sentence = len(row.text.split()) >= SENTENCE_WORDS
        return row.size == 1 and (is_sentence or records.stands_alone(row) or len(self._extent.header) > 1)

    def _is_section(self, row: Row) -> bool:
        if look_of(row.text) == Look.NUMBER or mentions_total(row.text):
            return False
        return self._has_sections or row.line in self._extent.merged_across

    @cached_property
    def _has_sections(self) -> bool:
        """Sections start at the top. Elsewhere a lone cell is a record with little filled in."""
        if not self._rows:
            return False
        first, records = self._rows[0], self._records
        if self._header_follows_sections:
            return True
        if first.size > 1 or is_nothing(first.text) or not records.looks:
            return False
        lone = [row for row in self._rows[:SAMPLE_ROWS] if row.size == 1 and not NOTE.match(row.text)]
        lacks_figures = len(records.figure_columns) > (0 if len(lone) > 1 else 1)
        return lacks_figures or records.stands_alone(first) or ": " in first.text

    @cached_property
    def _header_follows_sections(self) -> bool:
        """Each section's name comes before its copy of the header, so the first looks like a title."""
        extent, rows = self._extent, self._rows
        if not extent.titles or extent.titles[-1].size > 1:
            return False
        above = (rows[i - 1] for i in range(1, len(rows)) if extent.repeats_header(extent.start + i))
        return any(r.size == 1 and not extent.repeats_title(r) and not NOTE.match(r.text) for r in above)
