"""Bounds the work that may wait for a slow component."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from backend.core.errors import Busy
from backend.core.metrics import JOBS, JOBS_REFUSED


class Admission:
    """Counts the jobs that run or wait, and turns away the one too many."""

    def __init__(self, component: str, limit: int) -> None:
        self.component = component
        self.jobs = 0
        self._limit = limit
        self._lock = threading.Lock()

    @contextmanager
    def job(self) -> Iterator[None]:
        """Raises Busy."""
        with self._lock:
            if self.jobs >= self._limit:
                JOBS_REFUSED.labels(self.component).inc()
                raise Busy(f"The {self.component} queue is full. Try again in a moment.")
            self.jobs += 1
        try:
            with JOBS.labels(self.component).track_inprogress():
                yield
        finally:
            with self._lock:
                self.jobs -= 1
