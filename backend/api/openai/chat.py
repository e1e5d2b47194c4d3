"""POST /v1/chat/completions."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request
from fastapi.responses import Response

from backend.api.dependencies import TheAssistant, TheCaller
from backend.api.event_stream import EventStream
from backend.api.leaving import while_connected
from backend.api.openai.completions import Completion, CompletionWriter
from backend.api.openai.continuity import MAX_CHAT_ID_CHARS, Continuation
from backend.api.openai.rendering import details_of, escaped
from backend.api.openai.request import CompletionRequest
from backend.api.openai.tasks import do_task, is_a_task
from backend.chains.events import Event, Said, ignore
from backend.chains.reply import Reply
from backend.core.errors import BadInput, ProsaError
from backend.streaming import Work

router = APIRouter(prefix="/v1")

EVENT_STREAM = "text/event-stream"
STREAMED: dict[int | str, dict[str, Any]] = {200: {"content": {EVENT_STREAM: {}}}}
ChatId = Annotated[
    str | None,
    Header(
        alias="X-OpenWebUI-Chat-Id", max_length=MAX_CHAT_ID_CHARS, description="Names the chat's session."
    ),
]


@router.post("/chat/completions", response_model=Completion, responses=STREAMED)
async def create_chat_completion(
    body: CompletionRequest,
    request: Request,
    assistant: TheAssistant,
    caller: TheCaller,
    chat_id: ChatId = None,
) -> Completion | Response:
    """Answers the last message, in the light of the ones before it."""
    chat, writer = await asyncio.to_thread(body.chat), CompletionWriter(body)
    wants_json = body.response_format is not None and body.response_format.type != "text"
    if is_a_task(chat):
        result = await asyncio.to_thread(do_task, chat, assistant.services, caller, wants_json=wants_json)
        return _all_at_once(result, writer) if body.stream else writer.whole(result, None)
    if wants_json:
        raise BadInput(
            "Replies are text; the `prosa` field has their data.", code="unsupported_response_format"
        )
    work = Continuation(assistant, caller, chat, chat_id or None).answer
    if body.stream:
        return await _Chunks(work, writer).begun(request)
    reply = await while_connected(request, work(ignore))
    return writer.whole(escaped(reply.content) + await asyncio.to_thread(details_of, reply), reply)


def _all_at_once(text: str, writer: CompletionWriter) -> Response:
    chunks = (writer.opening(), writer.text(text), *writer.closing(None))
    return Response(b"".join(chunks), media_type=EVENT_STREAM)


class _Chunks(EventStream):
    def __init__(self, work: Work, writer: CompletionWriter) -> None:
        super().__init__(work)
        self._writer = writer

    def opening(self) -> bytes:
        return self._writer.opening()

    async def frames(self, event: Event | Reply) -> bytes:
        if isinstance(event, Reply):
            details = await asyncio.to_thread(details_of, event)
            return b"".join([self._writer.text(details) if details else b"", *self._writer.closing(event)])
        return self._writer.text(escaped(event.text)) if isinstance(event, Said) else b""

    def failure(self, error: ProsaError) -> bytes:
        return self._writer.failure(error)
