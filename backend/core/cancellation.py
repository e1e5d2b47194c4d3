"""Lets a cancelled task stop the blocking work that it handed to a thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Cancellation:
    def __init__(self) -> None:
        self.is_cancelled = False
        self._interrupts: list[Callable[[], object]] = []
        self._lock = threading.Lock()

    def cancel(self) -> None:
        """Blocks for as long as the interrupts do."""
        with self._lock:
            self.is_cancelled = True
            for interrupt in self._interrupts:
                interrupt()

    @contextmanager
    def interrupting(self, interrupt: Callable[[], object]) -> Iterator[None]:
        """`cancel` calls it only inside the block, so it never reaches a connection's next user."""
        with self._lock:
            self._interrupts.append(interrupt)
        try:
            yield
        finally:
            with self._lock:
                self._interrupts.remove(interrupt)


# asyncio.to_thread copies the context, so every query of a question sees it.
_current: ContextVar[Cancellation | None] = ContextVar("cancellation", default=None)


def current_cancellation() -> Cancellation:
    """Outside `cancellable`, one that nobody cancels."""
    return _current.get() or Cancellation()


@contextmanager
def cancellable() -> Iterator[None]:
    """If the block is left by an exception, what it still has running in threads is cancelled."""
    cancellation = Cancellation()
    token = _current.set(cancellation)
    try:
        yield
    except BaseException:
        threading.Thread(target=cancellation.cancel, name="cancel", daemon=True).start()
        raise
    finally:
        _current.reset(token)
