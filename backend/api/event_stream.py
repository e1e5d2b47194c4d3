"""A question's events as server-sent events."""

import asyncio
import json
from collections.abc import AsyncGenerator
from typing import Self

from fastapi import Request
from fastapi.responses import StreamingResponse
from fastapi.sse import format_sse_event
from starlette.types import Receive, Scope, Send

from backend.api.leaving import while_connected
from backend.chains.events import Event, Heard, Said, StageStarted
from backend.chains.reply import Reply
from backend.errors import ProsaError
from backend.streaming import Work, events_of

KEEP_ALIVE_S = 15  # A proxy closes a connection that stays silent while a slow model works.
UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}

Events = AsyncGenerator[Event | Reply]


class EventStream(StreamingResponse):
    media_type = "text/event-stream"

    @classmethod
    async def of(cls, work: Work, request: Request) -> Self:
        """Waits for the first event, so that a bad request gets its own status and not a 200."""
        events = events_of(work)
        return cls(await while_connected(request, anext(events)), events)

    def __init__(self, first: Event | Reply, rest: Events, status_code: int = 200) -> None:
        self._rest = rest
        self._coming = asyncio.ensure_future(anext(rest, None))
        super().__init__(self._frames(first), status_code, UNBUFFERED)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._coming.cancel()
            await asyncio.wait([self._coming])
            await self._rest.aclose()

    async def _frames(self, first: Event | Reply) -> AsyncGenerator[bytes]:
        event: Event | Reply | None = first
        try:
            while event is not None:
                yield _frame_of(event)
                while not (await asyncio.wait([self._coming], timeout=KEEP_ALIVE_S))[0]:
                    yield format_sse_event(comment="ping")
                event = self._coming.result()
                self._coming = asyncio.ensure_future(anext(self._rest, None))
        except ProsaError as error:
            yield _frame("error", {"error": {"code": error.code, "message": error.message}})


def _frame_of(event: Event | Reply) -> bytes:
    match event:
        case Heard(text):
            return _frame("transcription", {"text": text})
        case StageStarted(stage):
            return _frame("stage", {"stage": stage})
        case Said(text):
            return _frame("text", {"text": text})
        case Reply():
            return _frame("reply", event.model_dump(mode="json"))


def _frame(name: str, data: object) -> bytes:
    return format_sse_event(event=name, data_str=json.dumps(data))
