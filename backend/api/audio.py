"""GET /messages/{message_id}/audio."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response, StreamingResponse

from backend.api.dependencies import TheCaller, TheServices
from backend.api.leaving import while_connected
from backend.audio.synthesis.wav import wav_file, wav_header
from backend.services.voice_service import SILENCE, SpokenSentence

router = APIRouter(tags=["voice"])

WAV = "audio/wav"
HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
STREAM = "Sends each sentence as soon as it is ready, under a WAV header that states no length."
RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "16-bit mono WAV.",
        "content": {WAV: {"schema": {"type": "string", "format": "binary"}}},
    }
}


@router.get("/messages/{message_id}/audio", response_class=Response, responses=RESPONSES)
async def message_audio(
    message_id: str,
    request: Request,
    services: TheServices,
    caller: TheCaller,
    stream: Annotated[bool, Query(description=STREAM)] = False,
) -> Response:
    """A stored reply, spoken. The audio is made for each request and is not kept."""
    turn = await asyncio.to_thread(services.sessions.own_turn, caller, message_id)
    text = turn.reply["content"]
    if stream:
        return await while_connected(request, _streamed(services.voice.speak(text)))
    sound = await while_connected(request, services.voice.record(text))
    return Response(wav_file(sound), headers=HEADERS, media_type=WAV)


async def _streamed(sentences: AsyncGenerator[SpokenSentence]) -> Response:
    """Waits for the first sentence, so that a missing or busy voice is still a 503."""
    first = await anext(sentences, SILENCE)

    async def body() -> AsyncIterator[bytes]:
        # A later failure breaks the connection, which is how a client learns that the audio is incomplete.
        async with aclosing(sentences):
            yield wav_header(first.sample_rate) + first.pcm
            async for sentence in sentences:
                yield sentence.pcm

    return StreamingResponse(body(), headers=HEADERS, media_type=WAV)
