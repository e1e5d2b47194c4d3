"""Knows whether the store takes writes: a full or read-only one still answers every read."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from secrets import token_hex

from sqlalchemy import Connection, delete, insert

from backend.core.errors import StoreUnavailable
from backend.store.tables import sessions, turns

_TRUSTED_FOR_S = 1.0
_WAIT_WHILE_WELL_S = 0.03
_WAIT_FOR_RECOVERY_S = 1.0
# A disk with room for a tiny row and none for a reply has not recovered.
_LARGE_REPLY_BYTES = 32_000


class WriteWatch:
    """Real writes tell it most of the time. In a lull, or after a fault, it rehearses one."""

    def __init__(self, transaction: Callable[[], AbstractContextManager[Connection]]) -> None:
        self._transaction = transaction
        self._has_failed = False
        self._succeeded_at = float("-inf")
        self._rehearsal: threading.Thread | None = None
        self._lock = threading.Lock()

    def succeeded(self) -> None:
        self._has_failed, self._succeeded_at = False, time.monotonic()

    def failed(self) -> None:
        self._has_failed = True

    def is_writable(self) -> bool:
        """Behind a slow writer it gives the last outcome, and the rehearsal goes on for the next call."""
        if self._has_failed:
            self._rehearsing().join(_WAIT_FOR_RECOVERY_S)
        elif time.monotonic() - self._succeeded_at > _TRUSTED_FOR_S:
            self._rehearsing().join(_WAIT_WHILE_WELL_S)
        return not self._has_failed

    def _rehearsing(self) -> threading.Thread:
        with self._lock:
            if not (self._rehearsal and self._rehearsal.is_alive()):
                self._rehearsal = threading.Thread(target=self._rehearse, name="store-check", daemon=True)
                self._rehearsal.start()
            return self._rehearsal

    def _rehearse(self) -> None:
        """Saves a turn and deletes it in one transaction, so nobody ever sees it."""
        key, now = token_hex(16), datetime.now(UTC)
        reply = token_hex(_LARGE_REPLY_BYTES // 2) if self._has_failed else ""
        turn = {"owner": key, "session_id": key, "message_id": key, "question": "", "history_message": ""}
        with suppress(StoreUnavailable), self._transaction() as connection:
            connection.execute(insert(sessions).values(owner=key, id=key, memory={}, updated_at=now))
            connection.execute(insert(turns).values(**turn, reply=reply, memory={}))
            connection.execute(delete(sessions).filter_by(owner=key, id=key))
