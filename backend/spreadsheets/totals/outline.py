"""Subtotals that stand above their rows, as a region does above its states."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from backend.spreadsheets.labels import Claim, Place, claim_of, mentions_total, place_of
from backend.spreadsheets.totals.ledger import (
    DIGITS_IF_NAMED,
    DIGITS_IF_SET_OFF,
    MAX_ROUNDING_SHARE,
    MIN_SHARE,
    Agreement,
    Ledger,
    digits_if_unmarked,
)

Outlines = Mapping[str, Collection[tuple[str, ...]]]  # a label, and the runs of labels seen to add up to it
LEAD_COLUMNS = 4
_NUMBERING = re.compile(r"\d[\d.]*")


class Heading(NamedTuple):
    members: list[int]  # the rows right under it, some of which may be headings too
    end: int  # past the last row that it covers


class Outliner:
    def __init__(self, ledger: Ledger, known: Outlines) -> None:
        self._ledger, self._known = ledger, known
        self._below: list[int] = []  # the rows that no heading covers yet, the nearest last

    def headings(self, candidates: Collection[int]) -> dict[int, Heading]:
        """From the bottom up, so that a heading is compared with the headings under it."""
        found: dict[int, Heading] = {}
        for index in reversed(range(len(self._ledger.rows))):
            if index in candidates and (count := self._known_run(index) or self._summed_run(index)):
                members = self._nearest(count)
                del self._below[-count:]
                end = self._below[-1] if self._below else len(self._ledger.rows)
                found[index] = Heading(members, end)
            self._below.append(index)
        return found

    def _nearest(self, count: int) -> list[int]:
        return self._below[: -count - 1 : -1]

    def _known_run(self, index: int) -> int:
        """Zeros and rates prove nothing, but another sheet with the same rows may have."""
        label = self._ledger.label
        runs = self._known.get(label(index), ())
        return max((len(run) for run in runs if tuple(map(label, self._nearest(len(run)))) == run), default=0)

    def _summed_run(self, index: int) -> int:
        counts = sorted(set(self._counts_that_reach(index)))
        return next((count for count in counts if self._is_proven(index, self._nearest(count))), 0)

    def _counts_that_reach(self, index: int) -> Iterator[int]:
        """For each leading column, how many rows it takes to come to this row's figure."""
        figures = self._ledger.figures
        for column in np.flatnonzero(figures[index] > 0)[:LEAD_COLUMNS]:
            left = total = figures[index, column]
            for count, member in enumerate(reversed(self._below), 1):
                left -= figures[member, column]
                if abs(left) <= total * MAX_ROUNDING_SHARE and abs(left) <= count:
                    yield count
                if left <= total * 1e-9 or figures[member, column] < 0:
                    break

    def _is_proven(self, index: int, members: list[int]) -> bool:
        """Amounts in a list can add up by design, as fees do, so figures alone must be long."""
        figures = self._ledger.figures[members]
        agreement = self._ledger.agreement(index, figures.sum(axis=0), len(members))
        parts = len(np.unique(figures[figures.any(axis=1)], axis=0))
        if agreement.share < MIN_SHARE:
            return False
        if self._is_above(index, members):
            return agreement.digits >= DIGITS_IF_NAMED
        if any(map(mentions_total, self._ledger.rows[index].cells)):
            return self._is_named_total(index, agreement, parts)
        if self._is_set_off(index, members):
            return agreement.digits >= DIGITS_IF_SET_OFF and (parts > 1 or self._numbers_them(index, members))
        return parts > 2 and agreement.best_digits >= digits_if_unmarked(len(self._ledger.rows))

    def _is_named_total(self, index: int, agreement: Agreement, parts: int) -> bool:
        if self._ledger.has_dates:
            return parts > 1 and agreement.digits >= DIGITS_IF_SET_OFF
        is_bare = Claim.BARE in map(claim_of, self._ledger.rows[index].cells)
        return (is_bare and agreement.share == 1) or (parts > 1 and agreement.digits >= DIGITS_IF_NAMED)

    def _is_above(self, index: int, members: list[int]) -> bool:
        """A larger place than the rows under it. A state is so only above towns: many are namesakes."""
        place = place_of(self._ledger.label(index))
        return place != Place.OTHER and all(
            place_of(self._ledger.label(member)) > place for member in members
        )

    def _is_set_off(self, index: int, members: list[int]) -> bool:
        ledger = self._ledger
        in_capitals = self._is_in_capitals(index) and not any(map(self._is_in_capitals, members))
        is_sparser = all(len(ledger.described_by(index)) < len(ledger.described_by(m)) for m in members)
        return in_capitals or is_sparser or self._numbers_them(index, members)

    def _is_in_capitals(self, index: int) -> bool:
        return re.sub("[ªº]", "", self._ledger.label(index)).isupper()

    def _numbers_them(self, index: int, members: list[int]) -> bool:
        """As 1.2 does 1.2.1 and 1.2.2."""
        own, *others = (_NUMBERING.match(self._ledger.rows[row].text) for row in [index, *members])
        prefix = own[0].rstrip(".") + "." if own else None
        return bool(prefix and all(other and other[0].startswith(prefix) for other in others))
