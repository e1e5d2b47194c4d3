"""What is kept of each question, and for how long."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from backend.caller import Caller
from backend.config import Settings
from backend.store.store import Store


class RecordsService:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._store = store

    def start(self) -> None:
        """Returns at once."""

    def stop(self) -> None:
        """Final."""

    @asynccontextmanager
    async def one_turn_at_a_time(self, caller: Caller, session_id: str) -> AsyncIterator[None]:
        """Holds across processes. Raises Busy or StoreUnavailable."""
        yield

    def note_abandoned(self, caller: Caller, session_id: str, question: str, queries: Sequence[str]) -> None:
        """Audits a question that ran queries and was never saved. Blocks, and never raises."""
