"""POST /v1/audio/transcriptions."""

import json
from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, Form, Request, UploadFile
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from fastapi.sse import format_sse_event

from backend.api.dependencies import TheAssistant, TheCaller
from backend.api.leaving import while_connected
from backend.core.errors import BadInput
from backend.services.whisper_service import Transcript

router = APIRouter(prefix="/v1")

MAX_PROMPT_CHARS = 4000
Format = Literal["json", "text", "verbose_json", "srt", "vtt"]
FORMATS: dict[int | str, dict[str, Any]] = {
    200: {"content": {"text/plain": {}, "text/vtt": {}, "text/event-stream": {}}}
}


@router.post("/audio/transcriptions", responses=FORMATS)
async def create_transcription(
    request: Request,
    assistant: TheAssistant,
    caller: TheCaller,
    file: Annotated[UploadFile, File(description="Up to 25 MB and 5 minutes.")],
    prompt: Annotated[str, Form(max_length=MAX_PROMPT_CHARS, description="Names to expect, by commas.")] = "",
    response_format: Annotated[Format, Form()] = "json",
    stream: Annotated[bool, Form()] = False,
    granularities: Annotated[list[str] | None, Form(alias="timestamp_granularities[]")] = None,
) -> Response:
    """The words of a recording. The server's settings choose the model and the language."""
    if "word" in (granularities or ()):
        raise BadInput("Prosa does not time single words.", code="unsupported_granularity")
    expected = [name.strip() for name in prompt.split(",") if name.strip()]
    vocabulary = [*expected, *await assistant.vocabulary(caller=caller)]
    hearing = assistant.services.speech.transcribe(await file.read(), vocabulary=vocabulary)
    transcript = await while_connected(request, hearing)
    if stream:
        return _as_events(transcript.text)
    return _formatted(transcript, response_format, assistant.services.settings.whisper_language)


def _formatted(transcript: Transcript, response_format: Format, language: str) -> Response:
    """The engines give no times, so a single segment spans the recording."""
    text, seconds = transcript.text, round(transcript.duration_s, 3)
    match response_format:
        case "json":
            return JSONResponse({"text": text})
        case "text":
            return PlainTextResponse(f"{text}\n")
        case "verbose_json":
            segments = [{"id": 0, "start": 0.0, "end": seconds, "text": text}] if text else []
            about = {"task": "transcribe", "language": language, "duration": seconds}
            return JSONResponse({**about, "text": text, "segments": segments})
        case "srt":
            return PlainTextResponse(text and f"1\n{_span(seconds).replace('.', ',')}\n{text}\n")
        case "vtt":
            return Response("WEBVTT\n" + (text and f"\n{_span(seconds)}\n{text}\n"), media_type="text/vtt")


def _span(seconds: float) -> str:
    return f"00:00:00.000 --> 00:{seconds // 60:02.0f}:{seconds % 60:06.3f}"


def _as_events(text: str) -> Response:
    events = (
        {"type": "transcript.text.delta", "delta": text},
        {"type": "transcript.text.done", "text": text},
    )
    frames = (format_sse_event(data_str=json.dumps(event)) for event in events)
    return Response(b"".join(frames), media_type="text/event-stream")
