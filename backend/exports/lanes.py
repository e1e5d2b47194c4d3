"""Heavy work on threads of its own, so that downloads never take those that answer questions."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context
from typing import TypeVar

from backend.core.admission import Admission

Made = TypeVar("Made")


class Lane:
    def __init__(self, name: str, *, threads: int, most_jobs: int) -> None:
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._admission = Admission(name, most_jobs)

    async def run(self, work: Callable[[], Made]) -> Made:
        """Raises Busy. A job counts until its thread is done, even if its caller has left."""
        place = ExitStack()
        place.enter_context(self._admission.job())
        job = self._threads.submit(copy_context().run, work)
        job.add_done_callback(lambda _: place.close())
        return await asyncio.wrap_future(job)


# They bound the memory and the processor time of the whole process.
EXPORTS = Lane("export", threads=2, most_jobs=16)
CHARTS = Lane("chart", threads=1, most_jobs=100)
