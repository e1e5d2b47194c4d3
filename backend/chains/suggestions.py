"""Questions to offer, each known to be understood."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace

from backend.answers.next_questions import next_questions
from backend.answers.suggestions import suggest
from backend.caller import Caller
from backend.chains import phrases
from backend.chains.events import Stage
from backend.chains.turn import Result, Turn
from backend.core.errors import DatabaseUnavailable
from backend.database.outcomes import Rows
from backend.knowledge.terms import words
from backend.query.model import Query
from backend.services.container import Services
from backend.understanding.reading import Proposal

logger = logging.getLogger(__name__)


def suggestions_for(services: Services, caller: Caller, subject_tables: Sequence[str]) -> list[str]:
    """Blocks. Raises DatabaseUnavailable."""
    # The store first: it may share the database, whose schema must not be read in mid-migration.
    verified, data = services.feedback.verified_for(caller), services.data
    return suggest(
        data.interpreter(data.catalog(caller)),
        today=services.today(),
        verified=verified,
        subject_tables=subject_tables,
        answerable=lambda sql: isinstance(data.run_sql(sql, caller), Rows),
    )


async def add_suggestions(turn: Turn) -> Turn:
    """An answer offers what to ask next. A reply that leaves the user with nothing offers other things."""
    reply = turn.reply
    if reply and reply.status == "answered" and turn.result and not turn.reading.english:
        questions = await asyncio.to_thread(_sequels, turn, turn.result)
        return replace(turn, reply=reply.model_copy(update={"suggestions": questions}))
    if reply is None or reply.status not in ("failed", "unanswerable"):
        return turn
    is_database_down = reply.error is not None and reply.error.code == DatabaseUnavailable.code
    if is_database_down or turn.grounds.outage or not (questions := await _questions(turn)):
        return turn
    content = f"{reply.content} {turn.say(phrases.TRY_THESE, question=questions[0])}"
    offer = reply.model_copy(update={"content": content, "suggestions": questions})
    return replace(turn, reply=offer, history_message=reply.content)


def _sequels(turn: Turn, result: Result) -> list[str]:
    """Each is read as the next turn would read it, against this caller's catalog. None is run."""
    request, interpreter = turn.request, turn.grounds.interpreter

    def plan(question: str) -> Query | None:
        verdict = interpreter.read(question, today=request.today, memory=memory).verdict
        return verdict.query if isinstance(verdict, Proposal) else None

    try:
        rows = result.outcome if isinstance(result.outcome, Rows) else None
        memory = interpreter.remember(result.reading, result.meant, rows)
        return next_questions(result.meant, interpreter.schema, request.today, plan)
    except Exception:  # The answer is worth giving without them.
        logger.exception("No next questions could be made")
        return []


async def _questions(turn: Turn) -> list[str]:
    request = turn.request
    subject_tables = turn.reading.evidence.tables or request.memory.subject_tables
    try:
        with request.timings.of(Stage.SUGGESTIONS):
            found = await asyncio.to_thread(suggestions_for, turn.services, request.caller, subject_tables)
    except Exception:  # The reply is worth saving without them.
        logger.exception("No suggestions could be made")
        return []
    return [question for question in found if words(question) != words(turn.reading.question)]
