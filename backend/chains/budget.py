"""The time that one question has, and its calls to the model."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from backend.core.errors import ModelUnavailable, PromptTooLong, ReplyCutOff, Unavailable


class OutOfTime(Unavailable):
    code = "deadline_exceeded"


class Budget:
    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._ends_at = time.monotonic() + timeout_s
        self._model_outage: ModelUnavailable | None = None

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        """Raises OutOfTime at the question's deadline."""
        try:
            async with asyncio.timeout(self._ends_at - time.monotonic()):
                yield
        except TimeoutError:
            raise OutOfTime(f"The question took more than {self._timeout_s:g} s.") from None

    @asynccontextmanager
    async def model_call(self) -> AsyncIterator[None]:
        """As `in_time`. Once the model has failed, later stations are spared the same wait."""
        if self._model_outage:
            raise self._model_outage
        try:
            async with self.in_time():
                yield
        except ModelUnavailable as error:
            self._model_outage = None if isinstance(error, ReplyCutOff | PromptTooLong) else error
            raise
