"""The search for one table's totals. A label raises the question, and the figures or the layout answer it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from backend.spreadsheets.cells import words_in
from backend.spreadsheets.grid import Uncalculated
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.notes import lines, quote
from backend.spreadsheets.labels import (
    Claim,
    Place,
    claim_of,
    is_summary,
    mentions_total,
    place_of,
    subject_of,
)
from backend.spreadsheets.totals.ledger import Agreement, Figures, Ledger
from backend.spreadsheets.totals.outline import DIGITS_IF_NAMED, DIGITS_IF_SET_OFF, Heading, Outliner

MAX_SUMMARY_ROWS = 20_000  # In a longer table only a label makes a row suspect.
MAX_SUMMARY_DESCRIPTIONS = 3
MAX_SPANS = 40
CLOSING_ROWS = 4


class Known(NamedTuple):
    """What the figures proved in the file's other tables."""

    outlines: dict[str, set[tuple[str, ...]]]
    totals: set[
        tuple[str, str]
    ]  # the label above and the total's own, since a name alone may be data elsewhere


class Search:
    def __init__(self, block: Block, known: Known, previous: "Search | None") -> None:
        self._block, self._ledger = block, Ledger(block)
        self._count = len(block.rows)
        self._is_summary = (
            self._count <= MAX_SUMMARY_ROWS
            and not self._ledger.has_dates
            and 0 < len(self._ledger.descriptions) <= MAX_SUMMARY_DESCRIPTIONS
        )
        self._claims = self._find_claims()
        self._unproven: list[int] = []
        suspects = range(self._count) if self._is_summary else self._claims
        self._headings: dict[int, Heading] = Outliner(self._ledger, known.outlines).headings(suspects)
        self._totals = set(self._headings)
        if self._is_summary:
            self._totals |= {index for index in range(1, self._count) if self._context(index) in known.totals}
            self._find_scattered()
            self._find_places()
        self._find_closing()
        if self._is_summary:
            self._find_totals_of_totals(previous)

    def teach(self, known: Known) -> None:
        label = self._ledger.label
        for index, heading in self._headings.items():
            known.outlines[label(index)].add(tuple(map(label, heading.members)))
        proven = self._totals - self._headings.keys() - {0, *self._unproven}
        known.totals.update(filter(all, map(self._context, proven)))

    def apply(self) -> None:
        block, rows = self._block, self._block.rows
        for index, heading in sorted(self._headings.items()):
            if name := self._group_name(index):
                block.groups |= {
                    row: (*block.groups.get(row, ()), name) for row in rows[index + 1 : heading.end]
                }
        block.notes.skip("total or subtotal", (rows[index] for index in sorted(self._totals)))
        block.notes.warnings += self._warnings()
        block.rows = [row for index, row in enumerate(rows) if index not in self._totals]

    def _find_claims(self) -> dict[int, Claim]:
        """The rows that call themselves totals, and those with figures and no name at all."""
        ledger, rows = self._ledger, self._block.rows
        cells = set(chain.from_iterable(row.cells for row in rows))
        labels = {cell for cell in cells if mentions_total(cell) or is_summary(cell)}
        claims = {}
        for index, row in enumerate(rows):
            if not labels.isdisjoint(row.cells):
                claims[index] = max(claim_of(cell) for cell in row.cells if cell in labels)
            elif (
                ledger.descriptions
                and row.at(ledger.descriptions[0]) is None
                and not ledger.described_by(index)
            ):
                claims[index] = Claim.NONE
        return claims

    def _context(self, index: int) -> tuple[str, str]:
        return self._ledger.label(index - 1), self._ledger.label(index)

    def _leaves(self) -> list[int]:
        return [index for index in range(self._count) if index not in self._totals]

    def _agreement(self, index: int, members: list[int]) -> Agreement:
        return self._ledger.agreement(index, self._ledger.figures[members].sum(axis=0), len(members))

    def _find_scattered(self) -> None:
        """ "Total de bebidas" may add up rows from all over the table that speak of bebidas."""
        suspects = [
            i
            for i, claim in self._claims.items()
            if i not in self._totals and Claim.NONE < claim < Claim.BARE
        ]
        if not 0 < len(suspects) <= MAX_SPANS:
            return
        words = {i: set(words_in(self._block.rows[i].text)) for i in self._leaves() if i not in self._claims}
        for index, heading in self._headings.items():
            for member in words.keys() & range(index, heading.end):
                words[member] |= set(words_in(self._ledger.label(index)))
        for index in suspects:
            subject = set(words_in(subject_of(self._ledger.label(index))))
            members = [member for member, own in words.items() if subject <= own]
            if len(members) > 1 and self._agreement(index, members).digits >= DIGITS_IF_NAMED:
                self._totals.add(index)

    def _find_places(self) -> None:
        """The country, the regions and the states may each be listed in full, one level after another."""
        levels: dict[Place, list[int]] = {}
        for index in self._leaves():
            if index not in self._claims:
                levels.setdefault(place_of(self._ledger.label(index)), []).append(index)
        finest = max(levels, key=lambda place: len(levels[place]), default=Place.COUNTRY)
        figures = self._ledger.figures
        for first, *others in (rows for place, rows in levels.items() if place < finest):
            rest = figures[levels[finest]].sum(axis=0) - figures[others].sum(axis=0)
            if self._ledger.agreement(first, rest, len(levels[finest])).digits >= DIGITS_IF_NAMED + 1:
                self._totals.update([first, *others])

    def _find_closing(self) -> None:
        """Totals under their rows, which start after some earlier total or at the top of a section."""
        last = self._count - 1
        if not self._claims and not self._is_summary:
            return
        figures, sections = self._ledger.figures, self._block.sections
        sums, count = np.zeros(figures.shape[1]), 0
        starts: list[tuple[Figures, int]] = [(sums, 0)]
        for index, row in enumerate(self._block.rows):
            if index and sections and sections.get(row) != sections.get(self._block.rows[index - 1]):
                starts.append((sums, count))
            if index not in self._totals and (index in self._claims or (index == last and self._is_summary)):
                spans = [
                    (sums - before, count - n) for before, n in [starts[0], *starts[-MAX_SPANS:]] if count > n
                ]
                self._judge(index, spans)
            if index in self._totals:
                starts.append((sums, count))
            else:
                sums, count = sums + figures[index], count + 1

    def _judge(self, index: int, spans: list[tuple[Figures, int]]) -> None:
        ledger, cells = self._ledger, self._block.rows[index].cells
        if any(map(is_summary, cells)) and not any(map(mentions_total, cells)):
            is_mean = any(
                ledger.agreement(index, sums / n, 1).digits >= DIGITS_IF_NAMED for sums, n in spans if n > 2
            )
            if ledger.lacks_descriptions(index) or (
                self._is_at_edge(index) and (is_mean or index - 1 in self._totals)
            ):
                self._totals.add(index)
        elif any(self._adds_up(index, ledger.agreement(index, sums, n), n) for sums, n in spans):
            self._totals.add(index)
        elif self._is_laid_out_as_total(index):
            self._totals.add(index)
            self._unproven.append(index)

    def _adds_up(self, index: int, agreement: Agreement, count: int) -> bool:
        if index not in self._claims:
            return (
                count > 2
                and agreement.best_digits >= DIGITS_IF_SET_OFF
                and (self._ledger.figures >= 0).any(axis=1).all()
            )
        if len(self._ledger.described_by(index)) > 1 and not self._ledger.lacks_descriptions(index):
            return count > 1 and agreement.digits >= DIGITS_IF_NAMED + 1  # It is filled in like any record.
        if self._claims[index] >= Claim.PHRASE or (
            self._claims[index] and self._ledger.lacks_descriptions(index)
        ):
            return agreement.share > 0
        return agreement.share == 1 or (count > 1 and agreement.digits >= DIGITS_IF_NAMED)

    def _is_laid_out_as_total(self, index: int) -> bool:
        ledger, claim = self._ledger, self._claims.get(index)
        if claim is not None and Uncalculated() in self._block.rows[index].cells:
            return not ledger.described_by(index) and (
                claim != Claim.MENTION or ledger.lacks_descriptions(index)
            )
        if claim is None or claim < Claim.PHRASE:
            return False
        if ledger.described_by(index):
            return (
                ledger.lacks_descriptions(index)
                and len(ledger.described_by(index)) == 1
                and not ledger.has_dates
            )
        is_subtotal = ledger.label(index).lower().startswith("sub")
        is_closing = self._is_at_edge(index) and (claim == Claim.BARE or len(self._claims) < self._count / 2)
        return ledger.lacks_descriptions(index) or is_subtotal or is_closing

    def _is_at_edge(self, index: int) -> bool:
        """First in the table, or last in it or in its section, other totals aside."""
        rows, sections = self._block.rows, self._block.sections
        after = next((rows[i] for i in range(index + 1, self._count) if i not in self._claims), None)
        return index == 0 or after is None or sections.get(after) != sections.get(rows[index])

    def _find_totals_of_totals(self, previous: "Search | None") -> None:
        """Closing rows with names of their own, which add up some subtotals, even the last table's."""
        figures = self._ledger.figures
        covered = {member for heading in self._headings.values() for member in heading.members}
        earlier = list(previous._closing_figures()) if previous else []
        for index in range(max(self._count - CLOSING_ROWS, 1), self._count):
            if index in self._totals | covered or index - 1 not in self._totals | covered:
                continue
            above = [figures[i] for i in sorted(self._totals - covered) if i < index][-MAX_SPANS:]
            parts = [row for row in earlier if row.shape == figures[index].shape] + above
            running = np.cumsum([np.zeros_like(figures[index]), *parts], axis=0)
            spans = ((a, b) for b in range(len(running)) for a in range(b - 1))
            agreements = (self._ledger.agreement(index, running[b] - running[a], b - a) for a, b in spans)
            if any(a.digits >= DIGITS_IF_SET_OFF and a.share >= 0.2 for a in agreements):
                self._totals.add(index)

    def _closing_figures(self) -> Iterator[Figures]:
        if self._count - 1 in self._totals:
            yield self._ledger.figures[-1]

    def _group_name(self, index: int) -> str:
        """None for a heading over the whole table, which tells no row from another."""
        label = self._ledger.label(index)
        covers_all = index == 0 and all(i in self._totals for i in range(self._headings[0].end, self._count))
        return "" if covers_all or place_of(label) == Place.COUNTRY else subject_of(label)

    def _warnings(self) -> Iterator[str]:
        rows, label = self._block.rows, self._ledger.label
        if off := [rows[i].line for i in self._unproven if self._ledger.figures[i].any()]:
            yield (
                f"The total on {lines(off)} is not the sum of the rows that were read. "
                "If it is data, pass --keep-totals."
            )
        kept = [i for i, claim in self._claims.items() if claim >= Claim.PHRASE and i not in self._totals]
        if self._is_summary:
            places = {index: place_of(label(index)) for index in self._leaves()}
            if Place.STATE in places.values():
                kept += [index for index, place in places.items() if place < Place.STATE]
        if kept:
            name = next(filter(mentions_total, rows[kept[0]].cells), label(kept[0]))
            yield (
                f"Kept {quote(name)} as data ({lines([rows[i].line for i in kept])}), since it is not the sum "
                "of the rows around it. If it is a total, sums will count it twice."
            )
