"""POST /v1/audio/speech."""

import asyncio
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from backend.api.dependencies import TheServices
from backend.api.leaving import while_connected
from backend.audio.synthesis.engines import Sound
from backend.core.errors import BadInput

router = APIRouter(prefix="/v1")

MAX_INPUT_CHARS = 4096
MEDIA_TYPES = {
    "mp3": "audio/mpeg",
    "opus": "audio/ogg",
    "aac": "audio/aac",
    "flac": "audio/flac",
    "wav": "audio/wav",
    "pcm": "audio/pcm",
}
AUDIO: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "24 kHz mono audio.",
        "content": {media_type: {} for media_type in MEDIA_TYPES.values()},
    }
}


class SpeechRequest(BaseModel):
    """`model`, `voice` and `instructions` may hold anything: the server's settings choose the voice."""

    input: str = Field(max_length=MAX_INPUT_CHARS, examples=["O total é R$ 1.234,56."])
    response_format: Literal["mp3", "opus", "aac", "flac", "wav", "pcm"] | None = None
    speed: float | None = Field(default=None, ge=0.25, le=4)
    stream_format: Literal["audio"] | None = None


@router.post("/audio/speech", response_class=Response, responses=AUDIO)
async def create_speech(body: SpeechRequest, request: Request, services: TheServices) -> Response:
    """Says any text, as replies are said. MP3 unless another format is asked for."""
    if not body.input.strip():
        raise BadInput("The input is empty.", code="empty_input")
    audio_format = body.response_format or "mp3"
    sound = await while_connected(request, services.voice.record(body.input, speed=body.speed or 1.0))
    return Response(
        await asyncio.to_thread(_encoded, sound, audio_format), media_type=MEDIA_TYPES[audio_format]
    )


def _encoded(sound: Sound, audio_format: str) -> bytes:
    from backend.audio.synthesis.formats import (
        encode,  # Imported here to keep PyAV out of the server's start.
    )

    return encode(sound, audio_format)
