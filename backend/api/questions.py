"""POST /chat and POST /voice, whole or streamed, and GET /suggestions."""

from typing import Annotated

from fastapi import APIRouter, Depends, File, Form, Query, Request, UploadFile
from pydantic import AliasChoices, BaseModel, Field, model_validator

from backend.api.dependencies import TheAssistant, TheCaller
from backend.api.event_stream import EventStream
from backend.api.leaving import while_connected
from backend.assistant import MAX_QUESTION_CHARS, Assistant
from backend.chains import phrases
from backend.chains.events import Listener, ignore
from backend.chains.reply import Reply
from backend.core.errors import BadInput
from backend.store.sessions import MAX_SESSION_ID_CHARS
from backend.streaming import Work

router = APIRouter(tags=["questions"])

MAX_CONTEXT_CHARS = 20_000
SESSION_ID = "Any text. Without one, a session starts."
CUSTOM_CONTEXT = "Takes the place of the documents, and shapes the wording of a data answer."
SPEAK = "Asks for `audio_url`. A server with no voice says so in `warnings`."


class ChatRequest(BaseModel, coerce_numbers_to_str=True):
    question: str = Field(
        default="",
        max_length=MAX_QUESTION_CHARS,
        validation_alias=AliasChoices("question", "message", "text"),
        description="Also accepted as `message` or `text`. Required unless there is `feedback`.",
        examples=["Quantos clientes nós temos?"],
    )
    session_id: str | None = Field(
        default=None, max_length=MAX_SESSION_ID_CHARS, description=SESSION_ID, examples=["sessao-123"]
    )
    custom_context: str | None = Field(
        default=None, max_length=MAX_CONTEXT_CHARS, description=CUSTOM_CONTEXT, examples=[None]
    )
    speak: bool = Field(default=False, description=SPEAK)
    feedback: str | None = Field(
        default=None,
        max_length=MAX_QUESTION_CHARS,
        description="Corrects the session's last answer, which is then redone.",
        examples=[None],
    )
    replaces: str | None = Field(
        default=None,
        max_length=200,
        description="A `message_id` of the session. The question takes its place, and later turns leave too.",
        examples=[None],
    )

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, body: object) -> object:
        """Many clients send null for a field that they do not use."""
        if not isinstance(body, dict):
            return body
        return {name: value for name, value in body.items() if value is not None}


class Suggestions(BaseModel):
    suggestions: list[str]


async def _typed(request: Request, body: ChatRequest, assistant: TheAssistant, caller: TheCaller) -> Work:
    async def work(listener: Listener) -> Reply:
        reply = await assistant.ask(
            body.question,
            session_id=body.session_id,
            custom_context=body.custom_context,
            feedback=body.feedback,
            replaces=body.replaces,
            caller=caller,
            listener=listener,
        )
        return _voiced(reply, request, assistant) if body.speak else reply

    return work


async def _spoken(
    request: Request,
    assistant: TheAssistant,
    caller: TheCaller,
    audio: Annotated[UploadFile | None, File(description="Up to 25 MB and 5 minutes.")] = None,
    file: Annotated[UploadFile | None, File(description="Another name for `audio`.")] = None,
    session_id: Annotated[str | None, Form(max_length=MAX_SESSION_ID_CHARS, description=SESSION_ID)] = None,
    custom_context: Annotated[
        str | None, Form(max_length=MAX_CONTEXT_CHARS, description=CUSTOM_CONTEXT)
    ] = None,
    speak: Annotated[bool, Form(description=SPEAK)] = False,
) -> Work:
    upload = audio or file
    if upload is None:
        raise BadInput("Send the recording in a multipart field named `audio`.", code="missing_audio")
    recording = await upload.read()

    async def work(listener: Listener) -> Reply:
        reply = await assistant.hear(
            recording, session_id=session_id, custom_context=custom_context, caller=caller, listener=listener
        )
        return _voiced(reply, request, assistant) if speak else reply

    return work


TypedQuestion = Annotated[Work, Depends(_typed)]
SpokenQuestion = Annotated[Work, Depends(_spoken)]


@router.post("/chat")
async def chat(request: Request, question: TypedQuestion) -> Reply:
    """Answers a typed question. A question that was saved gets 200, whatever its `status`."""
    return await while_connected(request, question(ignore))


@router.post("/voice")
async def voice(request: Request, question: SpokenQuestion) -> Reply:
    """Answers a recorded question: wav, mp3, m4a, ogg, webm, flac or a video, told apart by content."""
    return await while_connected(request, question(ignore))


@router.post("/chat/stream", response_class=EventStream)
async def chat_stream(request: Request, question: TypedQuestion) -> EventStream:
    """As /chat, in server-sent events: `stage`, `text`, and last `reply` or `error`."""
    return await EventStream(question).begun(request)


@router.post("/voice/stream", response_class=EventStream)
async def voice_stream(request: Request, question: SpokenQuestion) -> EventStream:
    """As /voice, in server-sent events: `transcription`, then those of /chat/stream."""
    return await EventStream(question).begun(request)


@router.get("/suggestions")
def suggestions(
    assistant: TheAssistant,
    caller: TheCaller,
    session_id: Annotated[str | None, Query(max_length=MAX_SESSION_ID_CHARS)] = None,
) -> Suggestions:
    """Up to 10 questions that this database answers, those on the session's subject first."""
    return Suggestions(suggestions=assistant.suggestions(session_id=session_id, caller=caller))


def _voiced(reply: Reply, request: Request, assistant: Assistant) -> Reply:
    if not assistant.services.voice.is_available:
        content, warnings = f"{reply.content} {phrases.NO_VOICE}", [*reply.warnings, phrases.NO_VOICE]
        return reply.model_copy(update={"content": content, "warnings": warnings})
    if reply.message_id is None:
        return reply
    prefix = request.scope.get("root_path", "")
    return reply.model_copy(update={"audio_url": f"{prefix}/messages/{reply.message_id}/audio"})
