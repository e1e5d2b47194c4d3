"""A table's figures as a matrix, and how surely one row is the sum of others."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from backend.spreadsheets.cells import Look, column_looks, is_no_figure, look_of, number_in
from backend.spreadsheets.grid import Cell, Row
from backend.spreadsheets.labels import is_summary, mentions_total, plain
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.options import DecimalMark

Figures = NDArray[np.float64]
SAMPLE_ROWS = 300
MAX_SUMMARY_ROWS = 20_000
MAX_SUMMARY_NAMES = 3
USUALLY = 0.8
MAX_ROUNDING_SHARE = 0.005
MIN_SHARE = 0.2
# How many digits must agree for a row that is called a total, and for one that only looks like one.
DIGITS_IF_NAMED = 2.5
DIGITS_IF_SET_OFF = 4.5
_POWERS = 10.0 ** np.arange(-4, 13)


class Agreement(NamedTuple):
    """Each digit that agrees makes chance ten times less likely: 300 gives half a digit, 312.47 over four."""

    digits: float = 0  # over all the columns
    best_digits: float = 0
    share: float = 0  # of the row's figures; rates and means never add up


def digits_if_unmarked(row_count: int) -> float:
    """The more rows are tried, the sooner one agrees by chance."""
    return DIGITS_IF_SET_OFF + math.log10(row_count)


class Ledger:
    def __init__(self, block: Block) -> None:
        self.rows = block.rows
        self._sample = block.rows[:: len(block.rows) // SAMPLE_ROWS + 1]
        self._looks = column_looks(self._sample)
        self.amounts = [column for column, look in self._looks.items() if look == Look.NUMBER]
        self._compared = self.amounts
        self.descriptions = [column for column in self._looks if column not in self.amounts]
        self.has_dates = Look.DATE in self._looks.values()

    @property
    def is_summary(self) -> bool:
        """Names and figures, where any row may be a total. In a list of records only a label makes one."""
        is_small = 0 < len(self.rows) <= MAX_SUMMARY_ROWS and 0 < len(self.descriptions) <= MAX_SUMMARY_NAMES
        return is_small and not self.has_dates

    @cached_property
    def figures(self) -> Figures:
        """Zero where there is none."""
        columns = [_floats([row.at(column) for row in self.rows]) for column in self._compared]
        return np.array(columns, dtype=float).reshape(len(self._compared), len(self.rows)).T

    def compare_only(self, indices: Collection[int]) -> None:
        """Spares a long list the reading of columns that none of these rows has a figure in."""
        self._compared = [c for c in self.amounts if any(number_in(self.rows[i].at(c)) for i in indices)]

    def agreement(self, index: int, sums: Figures, count: int) -> Agreement:
        """Of a row with the sums of `count` others, each of which may have been rounded."""
        row = self.figures[index]
        size, gap = np.abs(row), np.abs(row - sums)
        agrees = (size > 0) & (gap <= self._slack(size, count))
        if not agrees.any():
            return Agreement()
        values, first = np.unique(size[agrees], return_index=True)
        digits = np.log10(values / np.maximum(2 * gap[agrees][first], _last_places(values)))
        return Agreement(digits.sum(), digits.max(), agrees.sum() / np.count_nonzero(row))

    def _slack(self, size: Figures, count: int) -> Figures:
        return np.minimum(self._steps * (count + 1) / 2, size * MAX_ROUNDING_SHARE) + size * 1e-9

    def label(self, index: int) -> str:
        """The row's last text before its figures, which is the most specific."""
        texts = [cell for cell in self._leading(self.rows[index]) if look_of(cell) == Look.TEXT]
        return plain(" ".join(str(texts[-1]).split())) if texts else ""

    def described_by(self, index: int) -> list[Cell]:
        """The row's names and dates, other than those that call it a total."""
        row = self.rows[index]
        return [row.at(column) for column in self.descriptions if self._describes(row, column)]

    def is_nameless(self, index: int) -> bool:
        starts_blank = bool(self.descriptions) and self.rows[index].at(self.descriptions[0]) is None
        return starts_blank and not self.described_by(index)

    def is_full_record(self, index: int) -> bool:
        return (
            not self.is_summary and len(self.described_by(index)) > 1 and not self.lacks_descriptions(index)
        )

    def lacks_descriptions(self, index: int) -> bool:
        """Cells that nearly every row fills are empty here, or hold something of another kind."""
        row = self.rows[index]
        lacking = [c for c in self._usually_filled if not self._describes(row, c)]
        return len(lacking) > any(mentions_total(row.at(column)) for column in lacking)

    def _describes(self, row: Row, column: int) -> bool:
        cell = row.at(column)
        is_in_kind = (look_of(cell) == Look.TEXT) == (self._looks[column] == Look.TEXT)
        return is_in_kind and not is_no_figure(cell) and not mentions_total(cell)

    def _leading(self, row: Row) -> list[Cell]:
        after_names = (
            column for column in self.amounts if self.descriptions and column > self.descriptions[0]
        )
        return row.cells[: next(after_names, None)]

    @cached_property
    def _usually_filled(self) -> list[int]:
        records = [r for r in self._sample if not any(mentions_total(c) or is_summary(c) for c in r.cells)]
        return [
            column
            for column in self.descriptions
            if sum(self._describes(row, column) for row in records) >= USUALLY * len(records)
        ]

    @cached_property
    def _steps(self) -> Figures:
        """What each column was rounded to."""
        sample = np.abs(self.figures[:SAMPLE_ROWS].T)
        return np.array([_last_places(column[column > 0]).min(initial=1) for column in sample])


def _last_places(values: Figures) -> Figures:
    """The place of each value's last digit that is not zero: 100 for 300, 0.01 for 312.47."""
    scaled = values[:, np.newaxis] / _POWERS
    is_whole = (np.abs(scaled - scaled.round()) <= scaled * 1e-12) & (scaled >= 0.5)
    places: Figures = np.where(is_whole, _POWERS, _POWERS[0]).max(axis=1, initial=0)
    return places


def _floats(cells: Sequence[Cell]) -> list[float]:
    numbers = {cell: number for cell in set(cells) if (number := number_in(cell))}
    proofs = {number.proves for number in numbers.values()}
    mark: DecimalMark = "point" if "point" in proofs and "comma" not in proofs else "comma"
    values = {cell: number.under(mark) for cell, number in numbers.items()}
    return [values.get(cell) or 0 for cell in cells]
