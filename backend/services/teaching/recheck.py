"""Asks the verified queries' questions again after a change, to show which answers moved."""

import time
from collections.abc import Sequence

from backend.services.teaching.bench import Bench
from backend.services.teaching.views import Move, Recheck
from backend.store.verified import VerifiedQuery
from backend.understanding.reading import Proposal, Reading

MAX_QUESTIONS = 200
PATIENCE_S = 10.0


def recheck(verified: Sequence[VerifiedQuery], before: Bench, after: Bench) -> Recheck:
    """The newest first, for as long as there is time."""
    deadline, moves = time.monotonic() + PATIENCE_S, []
    for query in verified[:MAX_QUESTIONS]:
        if time.monotonic() > deadline:
            break
        # Its own SQL would give the same figure under any metric, so the planner is asked without it first.
        moves.append(_move(query, before, after, by=None) or _move(query, before, after, by=query))
    return Recheck(total=len(verified), asked=len(moves), moved=list(filter(None, moves)))


def _move(query: VerifiedQuery, before: Bench, after: Bench, by: VerifiedQuery | None) -> Move | None:
    then, now = (bench.planned(query.question, query.asked_on, by) for bench in (before, after))
    if _sql(then) == _sql(now):
        return None
    old, new = before.answer(then), after.answer(now)
    if (old.view.status, old.rows) == (new.view.status, new.rows):
        return None
    approved = new if by else after.answer(after.planned(query.question, query.asked_on, query))
    agrees = new.rows is not None and new.rows == approved.rows
    return Move(
        question=query.question, before=old.view, after=new.view, approved=approved.view, agrees=agrees
    )


def _sql(reading: Reading) -> str | None:
    return reading.verdict.sql if isinstance(reading.verdict, Proposal) else None
