"""The thread that keeps a catalog up to date, taking only a small share of the time."""

import threading
import time
from collections.abc import Callable

from backend.core.cancellation import Cancellation, cancellable, current_cancellation
from backend.database.catalog.probe import Pause

RETRY_S = 5.0
REST_FACTOR = 10  # it rests this many times as long as it computed, however often it is woken
LONGEST_REST_S = 60.0


class Watcher:
    def __init__(self, work: Callable[[Pause], bool], every_s: float) -> None:
        """`work` tells whether the catalog is whole. With `every_s` at 0, the thread ends once it is."""
        self._work = work
        self._every_s = every_s
        self._woken = threading.Event()
        self._stopped = threading.Event()
        self._cancellation = Cancellation()

    def start(self, *, at_once: bool) -> None:
        if at_once or self._every_s:
            threading.Thread(target=self._run, args=[at_once], name="catalog", daemon=True).start()

    def wake(self) -> None:
        """Brings the next round forward."""
        self._woken.set()

    def stop(self) -> None:
        self._stopped.set()
        self._woken.set()
        self._cancellation.cancel()

    def _run(self, at_once: bool) -> None:
        with cancellable():
            self._cancellation = current_cancellation()
            while at_once and not (self._stopped.is_set() or self._work(self._stopped.wait)):
                self._stopped.wait(RETRY_S)
            rest_s = 0.0
            while self._every_s and self._waited(rest_s):
                started = time.thread_time()
                self._work(self._stopped.wait)
                rest_s = min(REST_FACTOR * (time.thread_time() - started), LONGEST_REST_S)

    def _waited(self, rest_s: float) -> bool:
        """False once stopped."""
        if not self._stopped.wait(rest_s):
            self._woken.wait(max(0, self._every_s - rest_s))
            self._woken.clear()
        return not self._stopped.is_set()
