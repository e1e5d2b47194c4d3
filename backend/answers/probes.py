"""The extra queries that tell what a result leaves out: its true total, and ties at its cut-off."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from pydantic import JsonValue

from backend.database.outcomes import Outcome, Rows
from backend.query.model import Count, Expr, Query

Row = tuple[JsonValue, ...]
Run = Callable[[Query], Outcome]


@dataclass(frozen=True)
class Cutoff:
    """What lies at the edge of a ranking."""

    tied: int = 0  # rows left out that rank the same as the last one shown
    maybe_more: bool = False
    rows: tuple[Row, ...] = ()  # those rows, where all of them are known
    led_by_blank: bool = False  # the first row has no value to rank by


@dataclass(frozen=True)
class Probes:
    """Each gives None where the database would not tell."""

    query: Query
    max_rows: int
    run: Run

    def total(self) -> int | None:
        """How many rows there are with no cap and no LIMIT."""
        rows = replace(self.query, order=(), limit=None, offset=0)
        outcome = self.rows(Query(rows, (Count(),), alias="counted"))
        count = outcome.rows[0][0] if outcome else None
        return count if isinstance(count, int) else None

    def cutoff(self, shown: Rows, keys: Sequence[Expr]) -> Cutoff | None:
        """Runs the ranking a little further, with the keys that it sorts by among its columns."""
        last, window = len(shown.rows) - 1, self.max_rows
        columns = (*self.query.shown, *(key for key in keys if key not in self.query.shown))
        positions = list(map(columns.index, keys))
        # The cap would hide whatever follows a ranking as long as the cap itself.
        skipped = last if last + 1 >= window else 0
        outcome = self.rows(replace(self.query, shown=columns, names=(), limit=window, offset=skipped))
        if outcome is None or len(outcome.rows) <= last - skipped:
            return None
        ranks = [[row[position] for position in positions] for row in outcome.rows]
        level = [all(map(_same, rank, ranks[last - skipped])) for rank in ranks]
        tied = sum(level[last - skipped + 1 :])
        maybe_more = level[-1] and len(ranks) == window
        equals = [row[: len(shown.columns)] for row in compress(outcome.rows, level)]
        unseen = () if skipped or maybe_more else _minus(equals, shown.rows)
        led_by_blank = not skipped and ranks[0][0] is None
        return Cutoff(tied, maybe_more, unseen if len(unseen) == tied else (), led_by_blank)

    def value(self, query: Query) -> JsonValue:
        """Of a query that should find just one."""
        outcome = self.rows(query)
        return outcome.rows[0][0] if outcome and len(outcome.rows) == 1 else None

    def rows(self, query: Query) -> Rows | None:
        outcome = self.run(query)
        return outcome if isinstance(outcome, Rows) else None


def _same(one: JsonValue, other: JsonValue) -> bool:
    """Sums of the same amounts in another order differ in their last bits."""
    if isinstance(one, float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=1e-12)
    return one == other


def _minus(rows: Sequence[Row], shown: Sequence[Row]) -> tuple[Row, ...]:
    by_text = {repr(row): row for row in rows}  # a cell may be a list, which cannot be counted
    return tuple(by_text[text] for text in (Counter(map(repr, rows)) - Counter(map(repr, shown))).elements())
