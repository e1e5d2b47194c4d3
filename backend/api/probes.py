"""Asks a component how it is, without letting it hold up whoever asks."""

import asyncio
import logging
import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue

from backend.core.health import ComponentHealth

logger = logging.getLogger(__name__)

SHORT_WAIT_S = 0.07  # when there is a recent answer to give instead
LONG_WAIT_S = 0.5
RECENT_S = 5.0
HUNG_AFTER_S = 3.0
HUNG = ComponentHealth("down", "It does not answer.", code="timeout")


class Probe:
    """Has a thread of its own, since the shared ones may all be busy, and one check in flight at most."""

    def __init__(self, name: str, check: Callable[[], ComponentHealth]) -> None:
        self._name = name
        self._check = check
        self._requests: SimpleQueue[Future[None] | None] = SimpleQueue()
        self._in_flight: asyncio.Future[None] | None = None
        self._last = ComponentHealth("starting")
        self._asked_at = self._answered_at = -math.inf
        # A daemon, unlike an executor's threads, cannot keep the process from ending.
        threading.Thread(target=self._serve, name=f"health-{name}", daemon=True).start()

    async def read(self) -> ComponentHealth:
        """This check's answer if it comes quickly, and otherwise the one before."""
        if self._in_flight is None or self._in_flight.done():
            self._in_flight = self._ask()
        patience_s = SHORT_WAIT_S if self._asked_at - self._answered_at < RECENT_S else LONG_WAIT_S
        waited_s = time.monotonic() - self._asked_at
        _, pending = await asyncio.wait([self._in_flight], timeout=max(0, patience_s - waited_s))
        return HUNG if pending and waited_s > HUNG_AFTER_S else self._last

    def close(self) -> None:
        self._requests.put(None)

    def _ask(self) -> asyncio.Future[None]:
        request: Future[None] = Future()
        self._asked_at = time.monotonic()
        self._requests.put(request)
        return asyncio.wrap_future(request)

    def _serve(self) -> None:
        while request := self._requests.get():
            try:
                self._last = self._check()
            except Exception:
                logger.exception("The health of the %s could not be read", self._name)
                self._last = ComponentHealth(
                    "down", "The check failed; the log has the cause.", code="check_failed"
                )
            self._answered_at = time.monotonic()
            request.set_result(None)
