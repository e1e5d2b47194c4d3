"""Reads a question that comes while a large database is still being indexed."""

from collections.abc import Callable, Collection
from datetime import date
from typing import Any

from backend.core.errors import StillIndexing
from backend.understanding.conversation.memory import from_json
from backend.understanding.interpreter import Interpreter
from backend.understanding.reading import Intent, NotHeld, Reading, UnknownName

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
            if reading.intent in NEEDS_NO_DATA and reading.verdict is None:
                return reading
            tables = self._tables_behind(reading, memory)
            if self.schema.catalog.pending.isdisjoint(tables):
                if tables and not _finds_something_missing(reading):
                    return reading
                break
            self._needed |= tables
            self._stand_on(self._having_read(self._needed))
        raise StillIndexing(STILL_INDEXING)

    def _stand_on(self, other: Interpreter) -> None:
        self.schema, self._grounder = other.schema, other._grounder
        self._evidence, self._plans, self._approved = other._evidence, other._plans, other._approved

    def _tables_behind(self, reading: Reading, memory: dict[str, Any]) -> set[str]:
        last_plan = from_json(memory, self.schema.catalog).plan
        plans = filter(None, (reading.plan, last_plan, *(choice.plan for choice in reading.choices)))
        return set(reading.evidence.tables).union(*(plan.row_tables for plan in plans))


def _finds_something_missing(reading: Reading) -> bool:
    return bool(reading.unknown_words) or isinstance(reading.verdict, UnknownName | NotHeld)
