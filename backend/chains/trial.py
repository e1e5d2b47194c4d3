"""One try of one query: guard, check, run."""

import asyncio
from dataclasses import dataclass

from backend.chains.events import Stage
from backend.chains.reply import SqlSource
from backend.chains.spelling import respelled
from backend.chains.turn import Result, Turn
from backend.core.cancellation import cancellable
from backend.core.errors import DatabaseUnavailable
from backend.database.guard import GuardedQuery, SqlRejected
from backend.database.outcomes import NoRows, QueryFailed
from backend.understanding.reading import Planned, Reading


@dataclass(frozen=True)
class Candidate:
    """A query that passed the guard, and has not run yet."""

    reading: Reading
    query: GuardedQuery
    source: SqlSource
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setback:
    code: str
    advice: str  # tells the model what to repair, and ops what went wrong
    doubtful: Candidate | None = None  # set when only soft violations stand against the query
    repairable: bool = True


WRITES = Setback("write_refused", "The query would change data.", repairable=False)
# From a weak model, no rows is more often a wrong filter than a fact.
SUSPECT_EMPTINESS = Setback("doubtful_query", "The query found no rows.", repairable=False)


async def try_plan(turn: Turn, reading: Reading, plan: Planned) -> Result | Setback:
    query = await _guarded(turn, plan.sql)
    if isinstance(query, Setback):
        return query
    return await run(turn, Candidate(reading, query, plan.source, plan.warnings))


async def try_models_sql(turn: Turn, reading: Reading, sql: str) -> Result | Setback:
    query, schema = await _guarded(turn, sql), turn.grounds.interpreter.schema
    if isinstance(query, GuardedQuery) and (better := await asyncio.to_thread(respelled, query.tree, schema)):
        query = await _guarded(turn, better)
    if isinstance(query, Setback):
        return query
    if not query.tables:
        return Setback("check_failed", "The query reads no table, so its result would be made up.")
    with turn.request.timings.of(Stage.CHECK):
        violations = await asyncio.to_thread(turn.grounds.interpreter.check, reading, query.tree)
    candidate = Candidate(reading, query, "model", tuple(dict.fromkeys(v.warning for v in violations)))
    if not violations:
        outcome = await run(turn, candidate)
        found_nothing = isinstance(outcome, Result) and isinstance(outcome.outcome, NoRows)
        return SUSPECT_EMPTINESS if found_nothing and turn.declines_on_doubt else outcome
    advice = " ".join(dict.fromkeys(violation.advice for violation in violations))
    # Where any doubt means a decline, a repair is no use unless it can remove them all.
    repairable = (all if turn.declines_on_doubt else any)(v.repairable for v in violations)
    if any(violation.hard for violation in violations):
        return Setback("check_failed", advice, None, repairable)
    return Setback("doubtful_query", advice, candidate, repairable)


async def run(turn: Turn, candidate: Candidate) -> Result | Setback:
    """Raises DatabaseUnavailable or OutOfTime, which no other query would get past."""
    turn.request.progress.queries.append(candidate.query.sql)
    with turn.request.timings.of(Stage.QUERY), cancellable():
        async with turn.request.budget.in_time():
            outcome = await asyncio.to_thread(turn.services.data.database.run, candidate.query)
    if not isinstance(outcome, QueryFailed):
        return Result(candidate.reading, candidate.query, outcome, candidate.source, candidate.warnings)
    if outcome.reason == "unavailable":
        raise DatabaseUnavailable(outcome.message)
    return Setback("query_timeout" if outcome.reason == "timeout" else "query_failed", outcome.message)


async def _guarded(turn: Turn, sql: str) -> GuardedQuery | Setback:
    try:
        with turn.request.timings.of(Stage.CHECK):
            return await asyncio.to_thread(turn.services.data.guard, sql, turn.request.caller)
    except SqlRejected as error:
        return WRITES if error.reason == "write" else Setback(error.code, error.message)
