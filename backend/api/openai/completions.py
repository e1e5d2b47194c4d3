"""A completion in OpenAI's shapes, whole or in chunks."""

import json
import math
import time
from collections.abc import Iterator
from typing import Any, Literal
from uuid import uuid4

from fastapi.sse import format_sse_event
from pydantic import BaseModel, Field

from backend.api.openai.models import MODEL_ID
from backend.api.openai.request import CompletionRequest
from backend.chains.reply import Reply
from backend.core.errors import ProsaError

CHARS_PER_TOKEN = 4  # Most answers pass through no model, so usage is an estimate from the text's length.


class Usage(BaseModel):
    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class AssistantMessage(BaseModel):
    role: Literal["assistant"] = "assistant"
    content: str


class Choice(BaseModel):
    index: int = 0
    message: AssistantMessage
    finish_reason: Literal["stop"] = "stop"


class Completion(BaseModel):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: Usage
    prosa: Reply | None = Field(description="The reply as /chat gives it. Null for a front end's own task.")


class CompletionWriter:
    """For one request, whose chunks all carry the same id."""

    def __init__(self, request: CompletionRequest) -> None:
        self._request = request
        self._heading: dict[str, Any] = {
            "id": f"chatcmpl-{uuid4().hex}",
            "created": int(time.time()),
            "model": MODEL_ID,
        }
        self._streamed = ""

    def whole(self, text: str, reply: Reply | None) -> Completion:
        choice = Choice(message=AssistantMessage(content=text))
        return Completion(**self._heading, choices=[choice], usage=self._usage(text), prosa=reply)

    def opening(self) -> bytes:
        return self._delta({"role": "assistant", "content": ""})

    def text(self, text: str) -> bytes:
        self._streamed += text
        return self._delta({"content": text})

    def closing(self, reply: Reply | None) -> Iterator[bytes]:
        yield self._delta({}, "stop", prosa=reply and reply.model_dump(mode="json"))
        if self._request.stream_options and self._request.stream_options.include_usage:
            yield self._chunk(choices=[], usage=self._usage(self._streamed).model_dump())
        yield format_sse_event(data_str="[DONE]")

    def failure(self, error: ProsaError) -> bytes:
        """The official client raises it."""
        return format_sse_event(
            data_str=json.dumps({"error": {"code": error.code, "message": error.message}})
        )

    def _delta(self, delta: dict[str, str], finish_reason: str | None = None, **fields: object) -> bytes:
        return self._chunk(choices=[{"index": 0, "delta": delta, "finish_reason": finish_reason}], **fields)

    def _chunk(self, **fields: object) -> bytes:
        chunk = {**self._heading, "object": "chat.completion.chunk", **fields}
        return format_sse_event(data_str=json.dumps(chunk))

    def _usage(self, text: str) -> Usage:
        sent = sum(len(message.text) for message in self._request.messages)
        prompt, completion = (math.ceil(length / CHARS_PER_TOKEN) for length in (sent, len(text)))
        return Usage(prompt_tokens=prompt, completion_tokens=completion, total_tokens=prompt + completion)
