"""The search for one table's totals. A label raises the question, and the figures or the layout answer it."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from backend.spreadsheets.cells import words_in
from backend.spreadsheets.grid import Cell
from backend.spreadsheets.labels import (
    Claim,
    Place,
    claim_of,
    is_summary,
    mentions_total,
    place_of,
    subject_of,
)
from backend.spreadsheets.layout.block import Block
from backend.spreadsheets.notes import TOTALS, lines
from backend.spreadsheets.totals.closing import Closer
from backend.spreadsheets.totals.ledger import (
    DIGITS_IF_NAMED,
    DIGITS_IF_SET_OFF,
    MAX_SUMMARY_ROWS,
    MIN_SHARE,
    Agreement,
    Figures,
    Ledger,
)
from backend.spreadsheets.totals.outline import Outliner
from backend.spreadsheets.totals.unmarked import Findings, Unmarked

MAX_COMPARED = 40
CLOSING_ROWS = 4


class Known(NamedTuple):
    """What the figures proved in the file's other tables."""

    outlines: dict[str, set[tuple[str, ...]]]
    # The label above and the total's own, since a name alone may be data elsewhere.
    totals: set[tuple[str, str]]


class Doubt(NamedTuple):
    """A row that may be a total, or a record."""

    line: int
    label: str


class Search:
    def __init__(self, block: Block, known: Known, previous: "Search | None") -> None:
        self._block, self._count = block, len(block.rows)
        self._ledger = ledger = Ledger(block)
        self._claims = self._find_claims()
        if not ledger.is_summary:
            ledger.compare_only([*self._claims, *self._sparse_rows()])
        # The last row heads nothing.
        suspects = (set(range(self._count)) if ledger.is_summary else self._claims.keys()) - {self._count - 1}
        records = {index for index, row in enumerate(block.rows) if row.is_record}
        self._headings = Outliner(ledger, known.outlines).headings(suspects - records)
        self._totals = set(self._headings)
        if ledger.is_summary:
            self._totals |= {index for index in range(1, self._count) if self._context(index) in known.totals}
            self._find_scattered()
            self._find_places()
        closer = Closer(ledger, self._claims, block.sections, self._totals)
        if self._claims or ledger.is_summary:
            closer.search()
        self._unproven = closer.unproven
        if ledger.is_summary:
            self._find_totals_of_totals(previous)
        self._totals -= records
        self._runs, self._doubtful = self._find_unmarked()

    def teach(self, known: Known) -> None:
        label = self._ledger.label
        for index, heading in self._headings.items():
            known.outlines[label(index)].add(tuple(map(label, heading.members)))
        proven = self._totals - self._headings.keys() - {0, *self._unproven}
        known.totals.update(filter(all, map(self._context, proven)))

    def apply(self) -> list[Doubt]:
        block, rows = self._block, self._block.rows
        for index, heading in sorted(self._headings.items()):
            if name := self._group_name(index):
                block.groups |= {
                    row: (*block.groups.get(row, ()), name) for row in rows[index + 1 : heading.end]
                }
        for run in (run for run in self._runs if len(run.members) < len(self._leaves())):
            for row in (rows[member] for member in run.members):
                block.groups[row] = (*block.groups.get(row, ()), self._ledger.label(run.total))
        doubts = [
            Doubt(rows[i].line, self._name(i))
            for i in sorted(set(self._doubts()) - self._totals)
            if not rows[i].is_record
        ]
        block.notes.skip(TOTALS, (rows[index] for index in sorted(self._totals)))
        block.notes.warnings += self._warnings()
        block.rows = [row for index, row in enumerate(rows) if index not in self._totals]
        return doubts

    def _find_claims(self) -> dict[int, Claim]:
        """The rows that call themselves totals, and those with figures and no name at all."""
        ledger, rows = self._ledger, self._block.rows
        cells = set(chain.from_iterable(row.cells for row in rows))
        labels = {cell for cell in cells if mentions_total(cell) or is_summary(cell)}
        claims = {}
        for index, row in enumerate(rows):
            if row.is_record:
                continue
            if not labels.isdisjoint(row.cells):
                claim = max(self._claim(index, cell) for cell in row.cells if cell in labels)
                if claim != Claim.MENTION or not ledger.is_full_record(index):
                    claims[index] = claim
            elif ledger.is_nameless(index):
                claims[index] = Claim.NONE
        return claims

    def _claim(self, index: int, label: Cell) -> Claim:
        """Naming its section or the rows above makes "Total Bebidas" as plain as "Total de bebidas"."""
        claim, rows = claim_of(label), self._block.rows
        if claim != Claim.MENTION or not index:
            return claim
        subject = words_in(subject_of(str(label)))
        names = [
            self._block.sections.get(rows[index]),
            *rows[index - 1].cells[: rows[index].cells.index(label) + 1],
        ]
        is_named = any(words_in(str(name).rpartition(":")[2]) == subject for name in names if name)
        return Claim.PHRASE if is_named else claim

    def _context(self, index: int) -> tuple[str, str]:
        return self._ledger.label(index - 1), self._ledger.label(index)

    def _leaves(self) -> list[int]:
        return [index for index in range(self._count) if index not in self._totals]

    def _agreement(self, index: int, members: list[int]) -> Agreement:
        return self._ledger.agreement(index, self._ledger.figures[members].sum(axis=0), len(members))

    def _find_scattered(self) -> None:
        """A total of drinks may add up rows from all over the table that speak of drinks."""
        suspects = [
            i
            for i, claim in self._claims.items()
            if i not in self._totals and Claim.NONE < claim < Claim.BARE
        ]
        if not 0 < len(suspects) <= MAX_COMPARED:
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
        for index in range(self._count):
            if index not in self._claims:
                levels.setdefault(place_of(self._ledger.label(index)), []).append(index)
        finest = max(levels, key=lambda place: len(levels[place]), default=Place.COUNTRY)
        figures = self._ledger.figures
        for first, *others in (rows for place, rows in levels.items() if place < finest):
            rest = figures[levels[finest]].sum(axis=0) - figures[others].sum(axis=0)
            if self._ledger.agreement(first, rest, len(levels[finest])).digits >= DIGITS_IF_NAMED + 1:
                self._totals.update([first, *others])

    def _find_totals_of_totals(self, previous: "Search | None") -> None:
        """Closing rows with names of their own, which add up some subtotals, even the last table's."""
        figures = self._ledger.figures
        covered = {member for heading in self._headings.values() for member in heading.members}
        earlier = list(previous._closing_figures()) if previous else []
        for index in range(max(self._count - CLOSING_ROWS, 1), self._count):
            if index in self._totals | covered or index - 1 not in self._totals | covered:
                continue
            above = [figures[i] for i in sorted(self._totals - covered) if i < index][-MAX_COMPARED:]
            parts = [row for row in earlier if row.shape == figures[index].shape] + above
            running = np.cumsum([np.zeros_like(figures[index]), *parts], axis=0)
            spans = ((a, b) for b in range(len(running)) for a in range(b - 1))
            agreements = (self._ledger.agreement(index, running[b] - running[a], b - a) for a, b in spans)
            if any(a.digits >= DIGITS_IF_SET_OFF and a.share >= MIN_SHARE for a in agreements):
                self._totals.add(index)

    def _sparse_rows(self) -> list[int]:
        """Those that lack a name or a date, in a table short enough for someone to have put subtotals in."""
        rows, columns = self._block.rows, self._ledger.descriptions
        if self._count > MAX_SUMMARY_ROWS:
            return []
        return [index for index, row in enumerate(rows) if any(row.at(column) is None for column in columns)]

    def _find_unmarked(self) -> Findings:
        if self._count > MAX_SUMMARY_ROWS:
            return Findings([], [])
        search = Unmarked(self._ledger, self._leaves(), self._unproven)
        findings = search.search()
        mended = search.mended(findings.proven)
        self._unproven = [index for index in self._unproven if index not in mended]
        self._totals.update(run.total for run in findings.proven)
        return findings

    def _closing_figures(self) -> Iterator[Figures]:
        if self._count - 1 in self._totals:
            yield self._ledger.figures[-1]

    def _group_name(self, index: int) -> str:
        """Empty for a heading over the whole table, which tells no row from another."""
        label = self._ledger.label(index)
        covers_all = index == 0 and all(i in self._totals for i in range(self._headings[0].end, self._count))
        return "" if covers_all or place_of(label) == Place.COUNTRY else subject_of(label)

    def _warnings(self) -> Iterator[str]:
        rows = self._block.rows
        if off := [rows[index].line for index in self._unproven if self._ledger.figures[index].any()]:
            yield (
                f"The total on {lines(off)} is not the sum of the rows that were read. "
                f"If it is data, pass --keep-row {','.join(map(str, off))} or --keep-totals."
            )

    def _name(self, index: int) -> str:
        row = self._block.rows[index]
        return str(next(filter(mentions_total, row.cells), self._ledger.label(index) or row.text))

    def _doubts(self) -> Iterator[int]:
        """Rows that may be totals: by their label, as a larger place among states, or by a short sum."""
        ledger, leaves = self._ledger, self._leaves()
        yield from (run.total for run in self._doubtful)
        for index, claim in self._claims.items():
            # "Total" is also a kind of loss, or of payment.
            if claim == Claim.PHRASE or (claim == Claim.BARE and not self._is_plain_value(index, leaves)):
                yield index
        if not ledger.is_summary:
            return
        places = {index: place_of(ledger.label(index)) for index in leaves}
        if sum(place == Place.STATE for place in places.values()) > len(places) / 2:
            yield from (index for index, place in places.items() if place < Place.STATE)
        for index in [leaves[0], leaves[-1]] if len(leaves) > 3 else []:
            if self._agreement(index, [i for i in leaves if i != index]).best_digits > DIGITS_IF_NAMED:
                yield index

    def _is_plain_value(self, index: int, leaves: list[int]) -> bool:
        """Filled in like any record, and not the sum of the others."""
        is_last = leaves[-1:] == [index]
        return self._ledger.is_full_record(index) and not (
            is_last and self._agreement(index, leaves[:-1]).share
        )
