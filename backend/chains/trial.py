"""One try of one query: guard, bind, check, run."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from backend.chains.events import Stage
from backend.chains.reply import SqlSource
from backend.chains.turn import Result, Turn
from backend.core.cancellation import cancellable
from backend.core.errors import DatabaseUnavailable
from backend.database.guard import GuardedQuery, SqlRejected
from backend.database.outcomes import QueryFailed, Rows
from backend.query.bind import bound
from backend.query.compile import compiled
from backend.query.lift import lift
from backend.query.model import Query
from backend.understanding.reading import Proposal, Reading

T = TypeVar("T")


@dataclass(frozen=True)
class Candidate:
    """A query that passed the guard, and has not run yet."""

    reading: Reading
    guarded: GuardedQuery
    query: Query
    source: SqlSource
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setback:
    code: str
    advice: str  # tells the model what to repair, and ops what went wrong
    doubtful: Candidate | None = None  # set when nothing is proved against the query
    repairable: bool = True
    absent_value: str = ""


WRITES = Setback("write_refused", "The query would change data.", repairable=False)


async def try_proposal(turn: Turn, reading: Reading, proposal: Proposal) -> Result | Setback:
    guarded = await _checking(turn, partial(turn.services.data.guard, proposal.sql, turn.request.caller))
    if isinstance(guarded, Setback):
        return guarded
    return await run(turn, Candidate(reading, guarded, proposal.query, proposal.source, proposal.warnings))


async def try_models_sql(turn: Turn, reading: Reading, sql: str) -> Result | Setback:
    candidate = await _checking(turn, partial(_checked, turn, reading, sql))
    return candidate if isinstance(candidate, Setback) else await run(turn, candidate)


async def run(turn: Turn, candidate: Candidate) -> Result | Setback:
    """Raises DatabaseUnavailable or OutOfTime, which no other query would get past."""
    guarded = candidate.guarded
    turn.request.progress.queries.append(guarded.sql)
    with turn.request.timings.of(Stage.QUERY), cancellable():
        async with turn.request.budget.in_time():
            outcome = await asyncio.to_thread(turn.services.data.database.run, guarded)
    if not isinstance(outcome, QueryFailed):
        return Result(
            candidate.reading, guarded, candidate.query, outcome, candidate.source, candidate.warnings
        )
    if outcome.reason == "unavailable":
        raise DatabaseUnavailable(outcome.message)
    return Setback("query_timeout" if outcome.reason == "timeout" else "query_failed", outcome.message)


async def _checking(turn: Turn, work: Callable[[], T]) -> T | Setback:
    try:
        with turn.request.timings.of(Stage.CHECK), cancellable():
            async with turn.request.budget.in_time():
                return await asyncio.to_thread(work)
    except SqlRejected as error:
        return WRITES if error.reason == "write" else Setback(error.code, error.message)
    except RecursionError:
        return Setback(SqlRejected.code, "The query is nested too deeply.")


def _checked(turn: Turn, reading: Reading, sql: str) -> Candidate | Setback:
    """The model's own SQL is what runs, unless binding has to change it."""
    interpreter, guard = (
        turn.grounds.interpreter,
        partial(turn.services.data.guard, caller=turn.request.caller),
    )
    schema, guarded = interpreter.schema, guard(sql)
    if not guarded.tables:
        return Setback("check_failed", "The query reads no table, so its result would be made up.")
    query = lift(guarded.tree, schema)
    if (mended := bound(query, schema)) is not query:
        guarded = guard(compiled(mended, schema))
        query = lift(guarded.tree, schema)

    def finds(probe: Query) -> bool | None:
        outcome = turn.probe(probe)
        return None if isinstance(outcome, QueryFailed) else isinstance(outcome, Rows)

    findings = interpreter.check(reading, query, turn.request.today, finds)
    advice = " ".join(dict.fromkeys(finding.advice for finding in findings))
    if not all(finding.doubt for finding in findings):
        return Setback("check_failed", advice, absent_value=next((f.value for f in findings if f.value), ""))
    candidate = Candidate(reading, guarded, query, "model", tuple(finding.doubt for finding in findings))
    return Setback("doubtful_query", advice, candidate) if findings else candidate
