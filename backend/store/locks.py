"""Numbered locks that hold across processes, and that the system frees when their process dies."""

import asyncio
import logging
import os
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Protocol

from sqlalchemy import URL, Connection
from sqlalchemy.exc import SQLAlchemyError

from backend.core.errors import StoreUnavailable
from backend.store import engines
from backend.store.store import UNAVAILABLE, Store

NUMBER_BITS = 40  # an offset that any file system takes

log = logging.getLogger(__name__)


class Locks(Protocol):
    """No call waits for a lock, and a held lock ties up no thread or connection of its own."""

    async def try_acquire(self, number: int) -> bool:
        """False if anyone holds it, this process included. Raises StoreUnavailable."""

    def release(self, number: int) -> None: ...

    def close(self) -> None: ...


def locks_of(store: Store) -> Locks:
    return _file_locks(os.path.realpath(f"{store.file}.turns")) if store.file else AdvisoryLocks(store.url)


@cache
def _file_locks(path: str) -> "FileLocks":
    """One for each file, since the system takes a whole process for one holder."""
    return FileLocks(Path(path))


class FileLocks:
    """A lock on one byte of an empty file. It takes microseconds, so it is done on the event loop."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor = -1  # open while any lock is held
        self._held: set[int] = set()
        self._guard = threading.Lock()

    async def try_acquire(self, number: int) -> bool:
        with self._guard:
            if number in self._held:
                return False
            if not self._held:
                self._descriptor = self._open()
            try:
                _lock_byte(self._descriptor, number, locked=True)
            except (BlockingIOError, PermissionError):
                return False
            except OSError as error:
                raise _unavailable(error) from error
            else:
                self._held.add(number)
                return True
            finally:
                self._close_if_unused()

    def release(self, number: int) -> None:
        with self._guard:
            self._held.remove(number)
            _lock_byte(self._descriptor, number, locked=False)
            self._close_if_unused()

    def close(self) -> None:
        """The last release closes the file."""

    def _open(self) -> int:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            return os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError as error:
            raise _unavailable(error) from error

    def _close_if_unused(self) -> None:
        if not self._held:
            os.close(self._descriptor)


class AdvisoryLocks:
    """All of a process's locks are on one connection, which one thread uses in the order asked."""

    def __init__(self, url: URL) -> None:
        self._engine = engines.postgres_engine(url, pool_size=1, isolation_level="AUTOCOMMIT")
        # PostgreSQL would otherwise take hours to free the locks of a machine that lost power.
        engines.set_up_with(
            self._engine,
            "SET tcp_keepalives_idle = 10",
            "SET tcp_keepalives_interval = 3",
            "SET tcp_keepalives_count = 3",
        )
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="locks")
        self._connection: Connection | None = None
        self._held: set[int] = set()
        self._failed_at = float("-inf")

    async def try_acquire(self, number: int) -> bool:
        attempt = self._thread.submit(self._try_acquire, number, time.monotonic())
        try:
            return await asyncio.wrap_future(attempt)
        except asyncio.CancelledError:
            attempt.add_done_callback(lambda done: self._undo(done, number))
            raise

    def release(self, number: int) -> None:
        with suppress(RuntimeError):  # Closed, which freed every lock.
            self._thread.submit(self._release, number)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._thread.submit(self._disconnect)
        self._thread.shutdown()

    def _undo(self, attempt: Future[bool], number: int) -> None:
        if not attempt.cancelled() and not attempt.exception() and attempt.result():
            self.release(number)

    def _try_acquire(self, number: int, asked_at: float) -> bool:
        if asked_at < self._failed_at:  # Those who queued behind a dead server do not each wait for it.
            raise StoreUnavailable(UNAVAILABLE)
        if number in self._held or not self._call("pg_try_advisory_lock", number):
            return False
        self._held.add(number)
        return True

    def _release(self, number: int) -> None:
        self._held.remove(number)
        with suppress(StoreUnavailable):
            self._call("pg_advisory_unlock", number)

    def _call(self, function: str, number: int) -> bool:
        was_connected = self._connection is not None
        try:
            self._connection = self._connection or self._connect()
            return bool(self._connection.exec_driver_sql(f"SELECT {function}({number})").scalar())
        except SQLAlchemyError as error:
            self._disconnect()
            if was_connected:  # The server may have restarted since the last call.
                return self._call(function, number)
            self._failed_at = time.monotonic()
            raise _unavailable(error) from error

    def _connect(self) -> Connection:
        """Takes back the locks that a lost connection held for turns still running."""
        self._connection = self._engine.connect()
        for number in self._held:
            self._connection.exec_driver_sql(f"SELECT pg_try_advisory_lock({number})")
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.invalidate()
            self._connection.close()
        self._connection = None


def _lock_byte(descriptor: int, offset: int, *, locked: bool) -> None:
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, offset, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN, 1, offset)


def _unavailable(error: Exception) -> StoreUnavailable:
    log.warning("A session could not be locked: %s", getattr(error, "orig", error))
    return StoreUnavailable(UNAVAILABLE)
