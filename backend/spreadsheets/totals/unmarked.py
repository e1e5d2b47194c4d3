"""Subtotals that nothing marks: an ordinary name, and figures too short to rule out chance alone."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from backend.spreadsheets.totals.ledger import DIGITS_IF_NAMED, DIGITS_IF_SET_OFF, Figures, Ledger

MIN_FIGURE = 10  # counts of one digit add up to one another all the time
DIGITS_TO_ASK = 2


class Run(NamedTuple):
    """A row whose figures are the sums of the rows next to it."""

    total: int
    members: Sequence[int]


class Findings(NamedTuple):
    proven: list[Run]
    doubtful: list[Run]


class Unmarked:
    def __init__(self, ledger: Ledger, leaves: list[int], unproven: Sequence[int]) -> None:
        """`unproven` are the rows that are called totals, and are not the sum of the `leaves`."""
        self._ledger, self._leaves, self._unproven = ledger, leaves, unproven

    def search(self) -> Findings:
        outlined: list[Run] = []
        lone: list[Run] = []
        for order in (self._leaves, self._leaves[::-1]):
            runs = self._runs(order)
            outline = self._outline(order, runs)
            for found in (outline, [run for run in runs.values() if self._part_count(run) > 1]):
                if self.mended(found):
                    return Findings(found, [])
            if outline and self._is_beyond_chance(outline):
                return Findings(outline, [])
            outlined = outlined or outline
            lone += filter(self._stands_out, runs.values())
        return Findings([], outlined or lone)

    def mended(self, runs: Sequence[Run]) -> list[int]:
        """The totals that add up once these rows are out."""
        if not runs or not self._unproven:
            return []
        rest = sorted(set(self._leaves) - {run.total for run in runs})
        sums = self._ledger.figures[rest].sum(axis=0)
        return [
            index for index in self._unproven if self._ledger.agreement(index, sums, len(rest)).share > 0.5
        ]

    def _runs(self, order: list[int]) -> dict[int, Run]:
        """By position in `order`, the rows that add up those right before them."""
        figures = self._ledger.figures[order]
        if not figures.size:
            return {}
        sums = np.vstack([np.zeros(figures.shape[1]), figures.cumsum(axis=0)])
        runs: dict[int, Run] = {}
        for column in np.flatnonzero((figures >= 0).all(axis=0)):
            running = sums[:, column].round(4).tolist()
            starts: dict[float, int] = {}
            for position, figure in enumerate(figures[:, column].tolist()):
                start = starts.get(round(running[position] - figure, 4))
                starts.setdefault(running[position], position)
                is_new = start is not None and figure >= MIN_FIGURE and position not in runs
                if is_new and self._adds_up(
                    run := Run(order[position], order[start:position]), sums[position] - sums[start]
                ):
                    runs[position] = run
        return runs

    def _adds_up(self, run: Run, sums: Figures) -> bool:
        """In a list of records, only a row with less filled in than they have is tried."""
        ledger = self._ledger
        if ledger.rows[run.total].is_record or not (ledger.is_summary or self._is_sparser(run)):
            return False
        return ledger.agreement(run.total, sums, len(run.members)).share > 0.5

    def _outline(self, order: list[int], runs: dict[int, Run]) -> list[Run]:
        """Runs that follow one another and take in every row, with the grand total if there is one."""
        figures = self._ledger.figures
        for end in (len(order) - 1, len(order) - 2):
            outline, position = [], end
            while position in runs:
                outline.append(runs[position])
                position -= len(runs[position].members) + 1
            sizes = list(map(self._part_count, outline))
            if position >= 0 or sum(size > 1 for size in sizes) < 2 or 2 * sizes.count(1) > len(sizes):
                continue
            if end == len(order) - 1:
                return outline
            whole = figures[[run.total for run in outline]].sum(axis=0)
            if self._ledger.agreement(order[-1], whole, len(outline)).share > 0.5:
                return (
                    [*outline, Run(order[-1], ())] if not self._ledger.rows[order[-1]].is_record else outline
                )
        return []

    def _is_beyond_chance(self, outline: list[Run]) -> bool:
        runs = [run for run in outline if self._part_count(run) > 1]
        return all(map(self._is_sparser, runs)) or sum(map(self._digits, runs)) >= DIGITS_IF_SET_OFF

    def _stands_out(self, run: Run) -> bool:
        """Enough to ask about. Fees and wages are often multiples of one another, so parts must differ."""
        count, figures = self._part_count(run), self._ledger.figures
        if len({tuple(figures[member]) for member in run.members if figures[member].any()}) < 2:
            return False
        if self._is_sparser(run):
            return True
        if len(run.members) == len(self._leaves) - 1:
            return count > 2 or self._digits(run) >= DIGITS_TO_ASK
        is_repeated = (figures[self._leaves] == figures[run.total]).all(axis=1).sum() > 1
        return not is_repeated and self._digits(run) >= DIGITS_IF_NAMED + math.log10(len(self._leaves))

    def _part_count(self, run: Run) -> int:
        """Rows of zeros add up to anything."""
        return int(self._ledger.figures[list(run.members)].any(axis=1).sum())

    def _is_sparser(self, run: Run) -> bool:
        described_by = self._ledger.described_by
        own = len(described_by(run.total))
        return all(own < len(described_by(member)) for member in run.members)

    def _digits(self, run: Run) -> float:
        sums = self._ledger.figures[list(run.members)].sum(axis=0)
        return self._ledger.agreement(run.total, sums, len(run.members)).best_digits
