"""What lies under a header: data, section names, page breaks, notes, and perhaps another table."""

import re
from functools import cached_property

from backend.errors import BadInput
from backend.spreadsheets.cells import FIGURES, Look, column_looks, is_no_figure, is_nothing, look_of
from backend.spreadsheets.grid import Row, Sheet
from backend.spreadsheets.labels import mentions_total
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.layout.headers import is_label_row, labels_over_figures, looks_below
from backend.spreadsheets.notes import lines

SAMPLE_ROWS = 200
SENTENCE_WORDS = 8
_NOTE = re.compile(
    r"(fonte|nota|obs|observa[cç]\w+|legenda|elabora[cç][aã]o|source|note)(s|\(s\))?\.? ?\d? ?([:–-]|$)"
    r"|\*|#\s|\(\d+\) \D|(gerado|emitido|impresso|atualizado|extra[ií]do|elaborado|exportado|generated) "
    r"(em|por|pelo|on|by)\b|(data d[ae] )?(emiss[aã]o|extra[cç][aã]o|atualiza[cç][aã]o):|p[aá]g(ina|\.)?:? \d"
    r"|fim d[oae] (relat|arq|list)|total d[eo]\D+:? ?\d+$|\(?\d+ (registros?|linhas?|rows?)\b|[-=_]{4,}$",
    re.I,
)


_PAGE = re.compile(r"(p[aá]g(ina)?|folha)\.?:? ?\d+", re.I)


class Body:
    def __init__(self, sheet: Sheet, header: range, titles: list[Row]) -> None:
        self._sheet, self._start = sheet, header.stop
        self._block = Block(titles, sheet.rows[header.start : header.stop])
        self._looks = looks_below(sheet, header.stop - 1)
        self._merged_across = {merge.top for merge in sheet.merges if merge.right > merge.left}
        self._rows: list[Row] = []

    def next_header(self) -> int | None:
        """Where another table starts. The same header again is only a new page."""
        index, rows = self._start + 1, self._sheet.rows
        while index < len(rows):
            if self._repeats_header(index):
                index += len(self._block.header)
            elif self._starts_table(index):
                return index
            else:
                index += 1
        return None

    def read(self, end: int) -> Block:
        block, notes = self._block, self._block.notes
        self._rows = self._sheet.rows[self._start : end]
        self._looks = column_looks(
            r for r in self._rows[:SAMPLE_ROWS] if r.size > max(1, self._usual_size / 2)
        )
        self._fill_merged_labels()
        footer = self._footer_start()
        section = self._section_above_header()
        notes.skip("title", block.titles)
        notes.skip("footer", self._rows[footer:])
        self._read_rows(self._rows[:footer], section)
        if self._sheet.separator and block.header:
            self._check_widths()
        return block

    def _read_rows(self, rows: list[Row], section: str | None) -> None:
        block = self._block
        furniture = [row.cells for row in [*block.header, *block.titles]]
        for row in rows:
            if row.cells in furniture or (row.size < self._usual_size and self._repeats_title(row)):
                block.notes.skip("repeated header", [row])
            elif row.size > 1 and all(map(is_nothing, row.cells)):
                block.notes.skip("no values", [row])
            elif row.size < self._usual_size and self._is_note(row):
                block.notes.skip("note", [row])
            elif row.size == 1 and self._is_section(row):
                block.notes.skip("section name, kept as a column", [row])
                section = row.text
            else:
                block.rows.append(row)
                block.sections |= {row: section} if section else {}

    def _repeats_header(self, index: int) -> bool:
        header, rows = self._block.header, self._sheet.rows
        if not header or rows[index].cells != header[0].cells:
            return False
        return [row.cells for row in rows[index : index + len(header)]] == [row.cells for row in header]

    def _repeats_title(self, row: Row) -> bool:
        return any(_PAGE.sub("", row.text) == _PAGE.sub("", title.text) for title in self._block.titles)

    def _starts_table(self, index: int) -> bool:
        previous, row = self._sheet.rows[index - 1 : index + 1]
        is_set_apart = row.line in self._sheet.after_blank or previous.size == 1
        if not (is_set_apart or row.line in self._merged_across or mentions_total(previous.cells[0])):
            return False
        if row.size < 2 or any(look_of(cell) == Look.NUMBER for cell in row.cells) or _NOTE.match(row.text):
            return False
        if self._repeats_title(row):
            return False
        below = looks_below(self._sheet, index)
        if not below or not is_label_row(row, below) or mentions_total(row.cells[row.first_column]):
            return False
        labels = max(labels_over_figures(row, self._looks), labels_over_figures(row, below))
        has_names = any(look_of(cell) == Look.TEXT for cell in row.cells)
        return has_names and labels >= (1 if is_set_apart else 2) and self._holds_no_values(row)

    def _holds_no_values(self, row: Row) -> bool:
        """A lone 2000 under a column of amounts is one more amount, and no year."""
        figures = [column for column, cell in row.filled.items() if look_of(cell) in FIGURES]
        return len(figures) != 1 or self._looks.get(figures[0]) not in FIGURES

    @cached_property
    def _usual_size(self) -> int:
        sizes = sorted(row.size for row in self._rows[:SAMPLE_ROWS] if row.size > 1)
        return (
            sizes[len(sizes) * 3 // 4] if sizes else max((row.size for row in self._block.header), default=1)
        )

    def _fill_merged_labels(self) -> None:
        """A label merged down several rows belongs to each. An amount stays once, or sums would grow."""
        merges = [merge for merge in self._sheet.merges if merge.bottom > merge.top]
        by_line = {row.line: row for row in self._rows} if merges else {}
        for merge in merges:
            label = by_line[merge.top].at(merge.left) if merge.top in by_line else None
            if label is None or (look_of(label) == Look.NUMBER and merge.left > min(self._looks, default=0)):
                continue
            for row in filter(None, map(by_line.get, range(merge.top + 1, merge.bottom + 1))):
                row.cells += [None] * (merge.left + 1 - len(row.cells))
                row.cells[merge.left] = label

    def _footer_start(self) -> int:
        rows = self._rows
        last_whole = next((i for i in reversed(range(len(rows))) if self._is_whole(rows[i])), -1)
        starts = (i for i in range(last_whole + 1, len(rows)) if self._opens_footer(rows[i], rows[i - 1]))
        return next(starts, len(rows))

    def _is_whole(self, row: Row) -> bool:
        fits = all(
            look_of(cell) != Look.TEXT or self._looks.get(c) not in FIGURES for c, cell in row.filled.items()
        )
        is_in_place = self._has_figure(row) or not any(look in FIGURES for look in self._looks.values())
        return row.size > self._usual_size / 2 and fits and is_in_place and not self._is_note(row)

    def _opens_footer(self, row: Row, previous: Row) -> bool:
        if self._is_note(row):
            return True
        if row.size >= self._usual_size or self._is_total(row):
            return False
        if row.line in self._sheet.after_blank or self._is_total(previous):
            return True
        is_sentence = len(row.text.split()) >= SENTENCE_WORDS
        return row.size == 1 and (is_sentence or self._stands_alone(row) or len(self._block.header) > 1)

    def _is_total(self, row: Row) -> bool:
        """By its looks alone; whether it is one is settled with its figures, later."""
        is_all_figures = all(look_of(cell) != Look.TEXT for cell in row.cells)
        return self._has_figure(row) and (is_all_figures or any(map(mentions_total, row.cells)))

    def _has_figure(self, row: Row) -> bool:
        return any(
            self._looks.get(column) in FIGURES and look_of(cell) != Look.TEXT
            for column, cell in row.filled.items()
        )

    def _is_note(self, row: Row) -> bool:
        first = str(row.cells[row.first_column])
        if not _NOTE.match(first) or (is_no_figure(first) and row.size > 1):
            return False
        if row.size < self._usual_size / 2 or row.size == 1:
            return True
        has_figures = any(look in FIGURES for look in self._looks.values())
        amounts = [cell for column, cell in row.filled.items() if self._looks.get(column) == Look.NUMBER]
        is_record = any(look_of(cell) in (Look.NUMBER, Look.NOTHING) for cell in amounts)
        return not is_record and (has_figures or row.size < self._usual_size or first.endswith(":"))

    def _stands_alone(self, row: Row) -> bool:
        """Its one cell is merged across, has no separators after it, or is text in a column of figures."""
        is_misplaced = self._looks.get(row.first_column) in FIGURES and look_of(row.text) == Look.TEXT
        return row.line in self._merged_across or is_misplaced or (len(row.cells) == 1 and self._is_padded)

    @cached_property
    def _is_padded(self) -> bool:
        return len({len(row.cells) for row in self._rows[:SAMPLE_ROWS] if row.size > 1}) == 1

    def _is_section(self, row: Row) -> bool:
        if self._usual_size == 1 or look_of(row.text) == Look.NUMBER or mentions_total(row.text):
            return False
        return self._has_sections or row.line in self._merged_across

    @cached_property
    def _has_sections(self) -> bool:
        """Sections start at the top. Elsewhere a lone cell is a record with little filled in."""
        first, sample = self._rows[0], self._rows[:SAMPLE_ROWS]
        if self._header_follows_sections:
            return True
        if first.size > 1 or not self._looks:
            return False
        lone = [row for row in sample if row.size == 1 and not _NOTE.match(row.text)]
        figures = sum(look in FIGURES for look in self._looks.values())
        return (
            self._stands_alone(first) or ": " in first.text or figures > 1 or (figures > 0 and len(lone) > 1)
        )

    @cached_property
    def _header_follows_sections(self) -> bool:
        """Each section's name comes before its copy of the header, so the first looks like a title."""
        titles, rows = self._block.titles, self._rows
        if not titles or titles[-1].size > 1:
            return False
        repeats = (rows[i - 1] for i in range(1, len(rows)) if self._repeats_header(self._start + i))
        return any(
            row.size == 1 and row.text != titles[-1].text and not _NOTE.match(row.text) for row in repeats
        )

    def _section_above_header(self) -> str | None:
        if not self._header_follows_sections:
            return None
        row = self._block.titles.pop()
        self._block.notes.skip("section name, kept as a column", [row])
        return row.text

    def _check_widths(self) -> None:
        """In a CSV, a row of another length may have its values under the wrong names."""
        block = self._block
        width = max(len(row.cells) for row in block.header)
        named = max(max(row.filled) for row in block.header) + 1
        longer = [row for row in block.rows if len(row.cells) > width]
        if overflowing := [row for row in longer if max(row.filled) >= named]:
            raise BadInput(
                f"The header on line {block.header[0].line} has {width} fields, and there are more on "
                f"{lines([row.line for row in overflowing])}. Put quotes around a value that holds the "
                "separator, or name the extra column. If that is not the header, pass --header-row."
            )
        if 0 < len(longer) < len(block.rows) / 2:
            block.notes.warnings.append(
                f"One separator too many on {lines([row.line for row in longer])}: check that no value moved."
            )
        if shorter := [row.line for row in block.rows if len(row.cells) < named and not self._is_total(row)]:
            block.notes.warnings.append(
                f"Fewer fields than the header on {lines(shorter)}: the last are left empty."
            )
