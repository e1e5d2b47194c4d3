"""What a header of one or more rows says of each column."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from backend.spreadsheets.grid import Cell, Row, Sheet
from backend.spreadsheets.layout.block import Heading

_FORMULA_KEY = re.compile(r"(?<!\S)\([a-f]([-+/x*=][a-f])*\)")  # the (a), (b) and (b/a) of statistical tables


def column_headings(sheet: Sheet, header: Sequence[Row], rows: Sequence[Row]) -> dict[int, Heading]:
    """For each column that has a name or a value. Spacers have neither."""
    columns = zip_longest(*(row.cells for row in [*header, *rows]))
    used = [number for number, cells in enumerate(columns) if cells.count(None) < len(cells)]
    levels = [_spread(sheet, header, depth, used) for depth in range(len(header))]
    return _without_formula_keys({c: _without_repeats([level.get(c) for level in levels]) for c in used})


def _spread(sheet: Sheet, header: Sequence[Row], depth: int, used: list[int]) -> dict[int, Cell]:
    """The row's labels, each over all the columns that it stands for."""
    row, beneath = header[depth], header[depth + 1 :]
    labels = row.filled
    merges = [merge for merge in sheet.merges if merge.top == row.line and merge.right > merge.left]
    for merge in merges:
        labels |= dict.fromkeys(range(merge.left, merge.right + 1), row.at(merge.left))
    if merges:
        return labels
    # With no merged cells to go by, a label runs on to the right, over the columns named beneath it.
    for column in used:
        named_beneath = all(any(low.at(c) is not None for low in beneath) for c in (column - 1, column))
        starts_group = any(high.at(column) is not None for high in header[: depth + 1])
        if column - 1 in labels and named_beneath and not starts_group:
            labels[column] = labels[column - 1]
    return labels


def _without_formula_keys(headings: dict[int, Heading]) -> dict[int, Heading]:
    """Unless they are all that tells two columns apart."""
    short = {
        column: tuple(filter(None, (_FORMULA_KEY.sub("", part).strip() for part in heading)))
        for column, heading in headings.items()
    }
    uses = Counter(short.values())
    return {column: own if own and uses[own] == 1 else headings[column] for column, own in short.items()}


def _without_repeats(labels: list[Cell]) -> Heading:
    return tuple(dict.fromkeys(" ".join(str(label).split()) for label in labels if label is not None))
