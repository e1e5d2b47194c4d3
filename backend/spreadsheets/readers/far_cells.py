"""Calamine holds every cell of the rectangle around a sheet's values, so one far cell can cost gigabytes."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise

from backend.core.errors import BadInput
from backend.spreadsheets.notes import quote
from backend.spreadsheets.readers.package import Place, cells_in, column_number

FREE_AREA = 200_000
MAX_AREA_PER_CELL = 100
MAX_FAR_CELLS = 20
ROW_GAP, COLUMN_GAP = 1000, 50
_COLUMN = re.compile(rb"""\sr=["']([A-Z]+)\d""")
_LINE = re.compile(rb"""row [^>]*?\br=["'](\d+)""")


def far_cells(sheet_name: str, content: bytes) -> list[str]:
    """The few cells that lie far from all the others. Refuses a sheet that is vast and empty without them."""
    width = max((column_number(letters.decode()) for letters in set(_COLUMN.findall(content))), default=0)
    if width * max(map(int, _LINE.findall(content)), default=0) <= FREE_AREA + len(content) // 10:
        return []
    filled = {place: cell.get("r", "") for place, cell in cells_in(content) if len(cell)}
    if not _is_sparse(filled):
        return []
    last_row = _last_near((row for row, _ in filled), ROW_GAP)
    last_column = _last_near((column for _, column in filled), COLUMN_GAP)
    far = {(row, column) for row, column in filled if row > last_row or column > last_column}
    if len(far) > MAX_FAR_CELLS or _is_sparse(filled.keys() - far):
        raise too_sparse(sheet_name, f"cell {filled[max(filled, key=lambda p: (p[0] + 1) * (p[1] + 1))]}")
    return [filled[place] for place in sorted(far)]


def without_cells(content: bytes, references: Collection[str]) -> bytes:
    names = "|".join(map(re.escape, references))
    cell = rf"""<((?:\w+:)?c)\s[^>]*?\br=["'](?:{names})["'].*?</\1>"""
    return re.sub(cell.encode(), b"", content, flags=re.S)


def too_sparse(sheet_name: str, end: str) -> BadInput:
    return BadInput(
        f"Sheet {quote(sheet_name)} is nearly all empty, and reaches as far as {end}. "
        "Delete what lies far from the table, or copy the table to a new workbook."
    )


def _is_sparse(places: Collection[Place]) -> bool:
    height, width = (max((place[axis] for place in places), default=0) + 1 for axis in (0, 1))
    return height * width > FREE_AREA + MAX_AREA_PER_CELL * len(places)


def _last_near(positions: Iterable[int], gap: int) -> int:
    ordered = sorted(set(positions))
    return next((before for before, after in pairwise(ordered) if after - before > gap), ordered[-1])
