"""A question's events as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Self

from fastapi import Request
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event
from starlette.types import Receive, Scope, Send

from backend.api.leaving import while_connected
from backend.chains.events import Event, Heard, Said, StageStarted
from backend.chains.reply import Reply
from backend.core.errors import ProsaError
from backend.streaming import Work, events_of

KEEP_ALIVE_S = 15  # A proxy closes a connection that stays silent while a slow model works.
UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}


class EventStream(StreamingResponse):
    """Prosa's own events. A subclass words them for another protocol."""

    media_type = "text/event-stream"

    def __init__(self, work: Work, status_code: int = 200) -> None:
        self._events = events_of(work)
        self._coming = asyncio.ensure_future(anext(self._events, None))
        super().__init__(self._body(), status_code, UNBUFFERED)

    async def begun(self, request: Request) -> Self:
        """Waits for the first event, so that a bad request gets its own status and not a 200."""
        await while_connected(request, self._coming)
        return self

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._coming.cancel()
            await asyncio.wait([self._coming])
            await self._events.aclose()

    def opening(self) -> bytes:
        return b""

    async def frames(self, event: Event | Reply) -> bytes:
        match event:
            case Heard(text):
                return _frame("transcription", {"text": text})
            case StageStarted(stage):
                return _frame("stage", {"stage": stage})
            case Said(text):
                return _frame("text", {"text": text})
            case Reply():
                return _frame("reply", event.model_dump(mode="json"))

    def failure(self, error: ProsaError) -> bytes:
        return _frame("error", {"error": {"code": error.code, "message": error.message}})

    async def _body(self) -> AsyncIterator[bytes]:
        yield self.opening()
        try:
            while (event := self._coming.result()) is not None:
                yield await self.frames(event)
                self._coming = asyncio.ensure_future(anext(self._events, None))
                while not (await asyncio.wait([self._coming], timeout=KEEP_ALIVE_S))[0]:
                    yield format_sse_event(comment="ping")
        except ProsaError as error:
            yield self.failure(error)


def _frame(name: str, data: object) -> bytes:
    return format_sse_event(event=name, data_str=json.dumps(data))
