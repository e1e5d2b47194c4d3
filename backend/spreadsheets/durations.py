"""Lengths of time, which are stored as hours so that they add up and sort."""

import re
from collections.abc import Collection

from backend.spreadsheets.grid import Cell, Quantity

HOURS = "h"
_WRITTEN = re.compile(
    r"([-+]?) ?(\d{1,5})(?::([0-5]\d)(?::([0-5]\d))?| ?h(?: ?([0-5]?\d) ?(?:min|m)?)?)", re.I
)
_LENGTH_WORDS = {
    "horas",
    "hrs",
    "hours",
    "duracao",
    "duration",
    "tempo",
    "permanencia",
    "atraso",
    "trabalhadas",
    "extra",
    "extras",
    "horaria",
    "ss",
    "espera",
}
_CLOCK_WORDS = {"inicio", "fim", "termino", "entrada", "saida", "chegada", "horario"}
MINUTE_WORDS = {"min", "minutos", "ss"}


def hours_in(cell: Cell, *, starts_with_minutes: bool = False) -> float | None:
    """
    >>> hours_in("102:30"), hours_in("-1h15"), hours_in("04:30", starts_with_minutes=True)
    (102.5, -1.25, 0.075)
    """
    if isinstance(cell, Quantity):
        return cell.value if cell.unit == HOURS else None
    if not isinstance(cell, str) or not (found := _WRITTEN.fullmatch(cell)):
        return None
    seconds = int(found[2]) * 3600 + int(found[3] or found[5] or 0) * 60 + int(found[4] or 0)
    if starts_with_minutes and has_two_parts(cell):
        seconds //= 60
    return (-seconds if found[1] == "-" else seconds) / 3600


def has_two_parts(cell: Cell) -> bool:
    """03:45 may be hours and minutes, or minutes and seconds."""
    return isinstance(cell, str) and cell.count(":") == 1


def are_durations(cells: Collection[Cell], words: Collection[str]) -> bool:
    """As opposed to times of day: by their format, their header, or a value that no clock shows."""
    if any(isinstance(cell, Quantity) for cell in cells):
        return True
    if not _CLOCK_WORDS.isdisjoint(words):
        return False
    return not _LENGTH_WORDS.isdisjoint(words) or any(not 0 <= (hours_in(cell) or 0) <= 24 for cell in cells)
