"""Finds a page's tables, by their ruled cells or by their aligned columns.

Read as plain lines, a row with an empty cell would give its values to the wrong columns.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from backend.knowledge.outline import is_a_header
from backend.knowledge.readers.pdf_page import Line, Page, Rule, Word, joined

_GAP_BETWEEN_CELLS = 0.7  # of the words' height
_GAP_IN_LETTERS = 1.5  # In a typewriter font, a plain space is as wide as a letter.
_LONGEST_TITLE = 5  # of a column, in words
_SAME_PLACE = 4  # in points


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]
    lefts: list[float]  # of its columns

    def under_the_header_of(self, earlier: "Table") -> "Table":
        """Itself, unless it lacks a header and keeps to the other's columns. Some may be empty throughout."""
        columns = {
            column: own
            for column, place in enumerate(earlier.lefts)
            for own, left in enumerate(self.lefts)
            if abs(left - place) < _SAME_PLACE
        }
        if len(columns) != len(self.lefts) or is_a_header(self.rows[0]) or not is_a_header(earlier.rows[0]):
            return self
        spread = [
            [row[columns[n]] if n in columns else "" for n in range(len(earlier.lefts))] for row in self.rows
        ]
        return Table([earlier.rows[0], *spread], earlier.lefts)


class _Cell(NamedTuple):
    top: float
    left: float
    bottom: float
    right: float


def blocks_of(page: Page) -> Iterator[str | Table]:
    """Its lines of text and its tables, in order."""
    placed = [(line, [_cell_around(word, page) for word in line]) for line in page.lines]
    for is_ruled, group in groupby(placed, lambda each: all(each[1])):
        run = list(group)
        for part in _apart(run) if is_ruled else [run]:
            table = _ruled(part) if is_ruled else None
            yield from [table] if table else _aligned([line for line, _ in part])


_Placed = tuple[Line, list[_Cell | None]]


def _cell_around(word: Word, page: Page) -> _Cell | None:
    x, y = word.middle
    if not (sides := _around(x, y, page.verticals)) or not (ends := _around(y, x, page.horizontals)):
        return None
    return _Cell(ends[1], sides[0], ends[0], sides[1])


def _around(place: float, along: float, rules: Sequence[Rule]) -> tuple[float, float] | None:
    near = [rule.at for rule in rules if rule.spans(along)]
    before, after = [at for at in near if at < place], [at for at in near if at > place]
    return (round(max(before)), round(min(after))) if before and after else None


def _apart(run: Sequence[_Placed]) -> list[list[_Placed]]:
    """Two tables with no text between them."""
    parts: list[list[_Placed]] = []
    floor = 0.0
    for line, cells in run:
        known = [cell for cell in cells if cell]
        if not parts or max(cell.top for cell in known) < floor - _SAME_PLACE:
            parts.append([])
            floor = known[0].bottom
        parts[-1].append((line, cells))
        floor = min(floor, *(cell.bottom for cell in known))
    return parts


def _ruled(lines: Sequence[_Placed]) -> Table | None:
    """A merged cell is repeated in each row and column that it covers."""
    cells: dict[_Cell, Line] = defaultdict(list)
    for line, around in lines:
        for word, cell in zip(line, around, strict=True):
            assert cell
            cells[cell].append(word)
    tops, lefts = _places([cell.top for cell in cells])[::-1], _places([cell.left for cell in cells])
    if len(lefts) < 2 or (len(tops) <= 2 and _holds_unruled_rows(cells)):
        return None
    rows = [[""] * len(lefts) for _ in tops]
    for cell, words in cells.items():
        for row in (
            row for row, top in zip(rows, tops, strict=True) if cell.bottom < top - _SAME_PLACE < cell.top
        ):
            for column in (n for n, left in enumerate(lefts) if cell.left < left + _SAME_PLACE < cell.right):
                row[column] = f"{row[column]} {joined(words)}".strip()
    return Table(rows, lefts)


def _holds_unruled_rows(cells: dict[_Cell, Line]) -> bool:
    """As a table with lines only between its columns does, or a page in a frame."""
    return sum(len(_places([word.baseline for word in words])) > 1 for words in cells.values()) > 1


def _places(values: Sequence[float]) -> list[float]:
    """In order, and once where borders are doubled."""
    places: list[float] = []
    for value in sorted(values):
        if not places or value - places[-1] >= _SAME_PLACE:
            places.append(value)
    return places


def _aligned(lines: Sequence[Line]) -> Iterator[str | Table]:
    """A table without borders: a line of three titles or more, and those below that keep to its columns."""
    at = 0
    while at < len(lines):
        titles = _runs(lines[at])
        rows = [list(map(joined, titles))]
        is_a_header = len(titles) > 2 and all(len(title) <= _LONGEST_TITLE for title in titles)
        for line in lines[at + 1 :] if is_a_header else ():
            if not (row := _under(titles, _runs(line))):
                break
            rows.append(row)
        yield Table(rows, [title[0].left for title in titles]) if len(rows) > 1 else joined(lines[at])
        at += len(rows)


def _runs(line: Line) -> list[Line]:
    runs = [[line[0]]]
    for word in line[1:]:
        last = runs[-1][-1]
        letter = (word.right - word.left) / len(word.text)
        gap = max(_GAP_BETWEEN_CELLS * word.height, _GAP_IN_LETTERS * letter)
        # Accounting formats set the currency at the far left of its cell.
        if word.left - last.right > gap and not last.text.endswith("$"):
            runs.append([])
        runs[-1].append(word)
    return runs


def _under(titles: Sequence[Line], runs: Sequence[Line]) -> list[str] | None:
    """None unless it has two cells or more, each clear of every title but its own."""
    row = [""] * len(titles)
    for run in runs:
        distances = [max(title[0].left - run[-1].right, run[0].left - title[-1].right) for title in titles]
        column = distances.index(min(distances))
        if row[column] or sum(distance < 0 for distance in distances) > 1:
            return None
        row[column] = joined(run)
    return row if len(runs) > 1 else None
