"""Questions to offer, each tried against the database first."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from backend.answers.suggestions import suggest
from backend.caller import Caller
from backend.chains import phrases
from backend.chains.timings import Stage
from backend.chains.turn import Turn
from backend.errors import DatabaseUnavailable
from backend.services.container import Services


def suggestions_for(services: Services, caller: Caller, subject_tables: Sequence[str]) -> list[str]:
    """Blocks. Raises DatabaseUnavailable."""
    data = services.data
    return suggest(
        data.interpreter(data.catalog(caller)),
        today=services.today(),
        verified=services.feedback.verified(),
        subject_tables=subject_tables,
        answerable=lambda sql: data.has_rows(sql, caller),
    )


async def add_suggestions(turn: Turn) -> Turn:
    """A reply that leaves the user with nothing offers what can be asked instead."""
    reply, request = turn.reply, turn.request
    if reply is None or reply.status not in ("failed", "unanswerable"):
        return turn
    if reply.error and reply.error.code == DatabaseUnavailable.code:
        return turn
    subject_tables = turn.reading.evidence.tables or request.memory.subject_tables
    with request.timings.of(Stage.SUGGESTIONS), suppress(DatabaseUnavailable):
        if questions := await asyncio.to_thread(
            suggestions_for, turn.services, request.caller, subject_tables
        ):
            content = f"{reply.content} {turn.say(phrases.TRY_THESE, question=questions[0])}"
            offer = reply.model_copy(update={"content": content, "suggestions": questions})
            return replace(turn, reply=offer, history_message=reply.content)
    return turn
