"""The extra queries that tell what a result leaves out: its true total, and ties at its cut-off."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import JsonValue
from sqlglot import exp

from backend.answers.trees import bare, output_position, without
from backend.database.catalog import Dialect
from backend.database.guard import GuardedQuery
from backend.database.guard.rejection import SqlRejected
from backend.database.guard.syntax import render
from backend.database.outcomes import Outcome, Rows

Row = tuple[JsonValue, ...]
Run = Callable[[str], Outcome]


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

    query: GuardedQuery
    dialect: Dialect
    run: Run

    def total(self) -> int | None:
        """How many rows there are with no cap and no LIMIT."""
        rows = without(bare(self.query.tree), "order", "limit", "offset")
        outcome = self._rows(exp.select(exp.Count(this=exp.Star())).from_(rows.subquery("counted")))
        count = outcome.rows[0][0] if outcome else None
        return count if isinstance(count, int) else None

    def cutoff(self, shown: Rows, keys: Sequence[exp.Expr]) -> Cutoff | None:
        """Runs the ranking a little further, with the keys that it sorts by among its columns."""
        ranking, last, window = bare(self.query.tree), len(shown.rows) - 1, self.query.max_rows
        longer, width = without(ranking, "limit"), len(shown.columns)
        positions = []
        for key in keys:
            position = output_position(key, ranking)
            if position is None and not isinstance(longer, exp.Select):
                return None
            if position is None:
                position, width = width, width + 1
                longer.append("expressions", exp.alias_(key.copy(), f"sort_key_{width}"))
            positions.append(position)
        # The cap would hide whatever follows a ranking as long as the cap itself.
        skipped = last if last + 1 >= window else 0
        outcome = self._rows(longer.limit(window).offset(skipped) if skipped else longer.limit(window))
        if outcome is None or len(outcome.rows) <= last - skipped:
            return None
        ranks = [[row[position] for position in positions] for row in outcome.rows]
        level = [all(map(_same, rank, ranks[last - skipped])) for rank in ranks]
        tied = sum(level[last - skipped + 1 :])
        maybe_more = level[-1] and len(ranks) == window
        equals = [
            row[: len(shown.columns)] for row, is_level in zip(outcome.rows, level, strict=True) if is_level
        ]
        unseen = () if skipped or maybe_more else _minus(equals, shown.rows)
        return Cutoff(
            tied, maybe_more, unseen if len(unseen) == tied else (), not skipped and ranks[0][0] is None
        )

    def _rows(self, query: exp.Expr) -> Rows | None:
        try:
            outcome = self.run(render(query, self.dialect))
        except SqlRejected:
            return None
        return outcome if isinstance(outcome, Rows) else None


def _same(one: JsonValue, other: JsonValue) -> bool:
    """Sums of the same amounts in another order differ in their last bits."""
    if isinstance(one, float) and isinstance(other, int | float):
        return math.isclose(one, other, rel_tol=1e-12)
    return one == other


def _minus(rows: Sequence[Row], shown: Sequence[Row]) -> tuple[Row, ...]:
    left = Counter(map(repr, shown))
    unseen = []
    for row in rows:
        left[repr(row)] -= 1
        unseen += [row] if left[repr(row)] < 0 else []
    return tuple(unseen)
