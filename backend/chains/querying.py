"""Gets the rows: from a verified query, else the planner, else the model. Or says why there are none."""

import logging
from dataclasses import replace

from backend.chains import phrases, trial
from backend.chains.sql_writer import NOT_IN_THE_DATA, SqlWriter
from backend.chains.trial import WRITES, Setback
from backend.chains.turn import Result, Turn
from backend.understanding.reading import Ambiguous, NotHeld, Planned, UnknownName

logger = logging.getLogger(__name__)

MAX_TABLES_NAMED = 6
MAX_WORDS_NAMED = 3


async def query(turn: Turn) -> Turn:
    match turn.reading.verdict:
        case Ambiguous(message, options) | UnknownName(message, options):
            return turn.replied("clarify", message, options=list(options))
        case NotHeld(message):
            return turn.replied("unanswerable", message)
    outcome = await _from_the_plan(turn) or await SqlWriter(turn).write()
    return replace(turn, result=outcome) if isinstance(outcome, Result) else _declined(turn, outcome)


async def _from_the_plan(turn: Turn) -> Result | Setback | None:
    """None leaves it to the model, as when the schema has changed under a verified query."""
    plan = turn.reading.verdict
    if not (isinstance(plan, Planned) and turn.settings.fast_path):
        return None
    outcome = await trial.try_plan(turn, turn.reading, plan)
    if isinstance(outcome, Result) or outcome.code == "query_timeout":
        return outcome
    logger.warning("A %s query failed, so the model takes over: %s", plan.source, outcome.code)
    return None


def _declined(turn: Turn, setback: Setback) -> Turn:
    if setback is WRITES:
        return turn.replied("refused", turn.say(phrases.REFUSED))
    # A model that is not trusted with doubts, and found no use for a word, has found no data for it.
    stumbled_on_a_word = turn.reading.unknown_words and turn.declines_on_doubt
    if setback is NOT_IN_THE_DATA or (stumbled_on_a_word and setback.code != "query_timeout"):
        return turn.replied("unanswerable", f"{_what_is_missing(turn)} {_what_there_is(turn)}".strip())
    return turn.failed(setback.code, setback.advice)


def _what_is_missing(turn: Turn) -> str:
    if unknown := turn.reading.unknown_words[:MAX_WORDS_NAMED]:
        return turn.say(phrases.WORDS_NOT_IN_THE_DATA, words=", ".join(f"“{word}”" for word in unknown))
    return turn.say(phrases.NOT_IN_THE_DATA)


def _what_there_is(turn: Turn) -> str:
    interpreter = turn.grounds.interpreter
    tables = interpreter.relevant_tables(turn.reading)[:MAX_TABLES_NAMED]
    names = ", ".join(interpreter.schema.noun(table.name).plural for table in tables)
    return turn.say(phrases.WHAT_THERE_IS, tables=names) if tables else ""
