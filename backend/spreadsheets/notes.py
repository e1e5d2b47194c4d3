"""What the user is told about a table: what was skipped, what was assumed and what deserves a look."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from backend.spreadsheets.grid import Row

TOTALS = "total or subtotal"
MAX_RANGES = 12
MAX_QUOTED = 60


@dataclass
class Notes:
    skipped: dict[str, list[Row]] = field(default_factory=dict)  # by reason
    empty_marks: Counter[str] = field(default_factory=Counter)
    scaled: dict[str, list[str]] = field(default_factory=dict)  # the columns, by factor and reason
    assumptions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def skip(self, reason: str, rows: Iterable[Row]) -> None:
        for row in rows:
            self.skipped.setdefault(reason, []).append(row)


def lines(numbers: Sequence[int]) -> str:
    """
    >>> lines([1, 2, 3, 7])
    'lines 1-3, 7'
    """
    ranges: list[list[int]] = []
    for number in sorted(set(numbers)):
        if ranges and ranges[-1][-1] == number - 1:
            ranges[-1].append(number)
        else:
            ranges.append([number])
    shown = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in ranges[:MAX_RANGES])
    rest = sum(map(len, ranges[MAX_RANGES:]))
    return f"line{'s' * (len(numbers) > 1)} {shown}" + (f" and {rest:,} more" if rest else "")


def quote(cell: object) -> str:
    """On one line, short, and with nothing that a terminal would obey."""
    text = "".join(filter(str.isprintable, " ".join(str(cell).split())))
    return f'"{text}"' if len(text) <= MAX_QUOTED else f'"{text[: MAX_QUOTED - 3]}..."'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
