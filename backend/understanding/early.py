"""Reads a question that comes while a large database is still being indexed."""

from collections.abc import Callable, Collection
from datetime import date
from typing import Any

from backend.core.errors import StillIndexing
from backend.query.parts import row_tables
from backend.understanding.interpreter import Interpreter
from backend.understanding.reading import Declined, Intent, Proposal, Reading
from backend.understanding.reasons import Reason

MAX_READINGS = 4
NEEDS_NO_DATA = (Intent.SMALL_TALK, Intent.RULES, Intent.CHANGE)
STILL_INDEXING = "The database is still being indexed, and this question needs the index."


class EarlyInterpreter(Interpreter):
    """For one question alone: its schema becomes one in which that question's tables have been read."""

    def __init__(self, unread: Interpreter, having_read: Callable[[Collection[str]], Interpreter]) -> None:
        self._having_read = having_read
        self._needed: set[str] = set()
        self._stand_on(unread)

    def read(self, question: str, *, today: date, memory: dict[str, Any], **options: Any) -> Reading:
        """Raises StillIndexing rather than answer from unread tables, or say that they lack a word."""
        for _ in range(MAX_READINGS):
            reading = super().read(question, today=today, memory=memory, **options)
            verdict = reading.verdict
            if reading.intent in NEEDS_NO_DATA and isinstance(verdict, Declined) and not verdict.message:
                return reading
            tables = _tables_behind(reading)
            if self.schema.catalog.pending.isdisjoint(tables):
                if tables and not _finds_something_missing(reading):
                    return reading
                break
            self._needed |= tables
            self._stand_on(self._having_read(self._needed))
        raise StillIndexing(STILL_INDEXING)

    def _stand_on(self, other: Interpreter) -> None:
        self.schema, self.codec, self._grounder = other.schema, other.codec, other._grounder
        self._evidence, self._plans, self._approved = other._evidence, other._plans, other._approved
        self._amounts = other._amounts


def _tables_behind(reading: Reading) -> set[str]:
    chosen = [reading.verdict] if isinstance(reading.verdict, Proposal) else []
    queries = [reading.memory.query, *(proposal.query for proposal in (*chosen, *reading.proposals))]
    return set(reading.evidence.tables).union(*map(row_tables, filter(None, queries)))


def _finds_something_missing(reading: Reading) -> bool:
    return bool(reading.unknown_words) or reading.reason in (Reason.UNKNOWN_NAME, Reason.NOT_HELD)
