"""Totals that stand under their rows."""

from collections.abc import Mapping

import numpy as np

from backend.spreadsheets.grid import Row, Uncalculated
from backend.spreadsheets.labels import Claim, Place, is_balance, is_summary, mentions_total, place_of
from backend.spreadsheets.totals.ledger import (
    DIGITS_IF_NAMED,
    Agreement,
    Figures,
    Ledger,
    digits_if_unmarked,
)

MAX_SPANS = 40
Span = tuple[Figures, int]  # the sums of some rows, and how many they are


class Closer:
    """Adds to `totals` as it goes, since a subtotal is not among the rows that the next total adds up."""

    def __init__(
        self, ledger: Ledger, claims: Mapping[int, Claim], sections: Mapping[Row, str], totals: set[int]
    ) -> None:
        self._ledger, self._claims, self._sections, self._totals = ledger, claims, sections, totals
        self.unproven: list[int] = []  # totals by their looks, whose figures are not the sums

    def search(self) -> None:
        """A total's rows start at the top, after an earlier total, or with a section."""
        rows, figures = self._ledger.rows, self._ledger.figures
        sums, count = np.zeros(figures.shape[1]), 0
        starts: list[Span] = [(sums, 0)]
        for index, row in enumerate(rows):
            if self._sections.get(row) != self._sections.get(rows[index - 1]):
                starts.append((sums, count))
            is_suspect = index in self._claims or (index == len(rows) - 1 and not row.is_record)
            if is_suspect and index not in self._totals:
                recent = [starts[0], *starts[-MAX_SPANS:]]
                self._judge(index, [(sums - before, count - n) for before, n in recent if count > n])
            if index in self._totals:
                starts.append((sums, count))
            else:
                sums, count = sums + figures[index], count + 1

    def _judge(self, index: int, spans: list[Span]) -> None:
        cells = self._ledger.rows[index].cells
        if any(map(is_balance, cells)) or (
            any(map(is_summary, cells)) and not any(map(mentions_total, cells))
        ):
            if self._is_mean_or_balance(index, spans):
                self._totals.add(index)
        elif any(self._adds_up(index, self._ledger.agreement(index, *span), span[1]) for span in spans):
            self._totals.add(index)
        elif self._is_laid_out_as_total(index):
            self._totals.add(index)
            self.unproven.append(index)

    def _is_mean_or_balance(self, index: int, spans: list[Span]) -> bool:
        """Either word may also be a value: a priority, or a line of a stock table."""
        ledger = self._ledger
        if ledger.lacks_descriptions(index) or (
            ledger.has_dates and any(map(is_balance, ledger.rows[index].cells))
        ):
            return True
        means = (ledger.agreement(index, sums / count, 1) for sums, count in spans if count > 2)
        is_mean = any(agreement.digits >= DIGITS_IF_NAMED for agreement in means)
        return self._is_at_edge(index) and (is_mean or index - 1 in self._totals)

    def _adds_up(self, index: int, agreement: Agreement, count: int) -> bool:
        ledger, claim = self._ledger, self._claims.get(index)
        if claim is None:
            return count > 1 and self._sums_the_table(index, agreement)
        if claim == Claim.PHRASE or (claim and ledger.lacks_descriptions(index)):
            return agreement.share > 0
        if len(ledger.described_by(index)) > (0 if ledger.has_dates else 1):  # filled in like any record
            return count > 1 and agreement.digits > DIGITS_IF_NAMED
        if claim == Claim.BARE:
            return agreement.share > 0
        is_whole_sum = agreement.share == 1 and (count > 1 or len(ledger.descriptions) > 1)
        return is_whole_sum or (count > 1 and agreement.digits >= DIGITS_IF_NAMED)

    def _sums_the_table(self, index: int, agreement: Agreement) -> bool:
        """The last row, under a name of its own. After losses it is a result, which people ask for."""
        ledger = self._ledger
        if place_of(ledger.label(index)) < min(place_of(ledger.label(0)), Place.OTHER):
            return agreement.digits >= DIGITS_IF_NAMED
        is_long = agreement.best_digits >= digits_if_unmarked(len(ledger.rows))
        return is_long and ledger.is_summary and bool((ledger.figures > 0).any(axis=1).all())

    def _is_laid_out_as_total(self, index: int) -> bool:
        ledger, claim = self._ledger, self._claims.get(index)
        if claim is None:
            return False
        names, is_sparse = ledger.described_by(index), ledger.lacks_descriptions(index)
        if Uncalculated() in ledger.rows[index].cells:
            return is_sparse or (not names and claim != Claim.MENTION)
        if claim < Claim.PHRASE:
            return False
        if names:
            return is_sparse and len(names) == 1 and not ledger.has_dates
        is_closing = self._is_at_edge(index) and (
            claim == Claim.BARE or len(self._claims) < len(ledger.rows) / 2
        )
        return is_sparse or is_closing or ledger.label(index).lower().startswith("sub")

    def _is_at_edge(self, index: int) -> bool:
        """First in the table, or last in it or in its section, other totals aside."""
        rows = self._ledger.rows
        after = next((rows[i] for i in range(index + 1, len(rows)) if i not in self._claims), None)
        return index == 0 or after is None or self._sections.get(after) != self._sections.get(rows[index])
