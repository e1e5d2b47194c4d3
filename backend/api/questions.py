"""POST /chat, POST /voice and GET /suggestions."""

from typing import Annotated

from fastapi import APIRouter, File, Form, Query, UploadFile
from pydantic import AliasChoices, BaseModel, Field, model_validator

from backend.api.dependencies import TheAssistant, TheCaller
from backend.assistant import MAX_QUESTION_CHARS
from backend.chains import phrases
from backend.chains.reply import Reply
from backend.errors import BadInput
from backend.store.sessions import MAX_SESSION_ID_CHARS

router = APIRouter(tags=["questions"])

MAX_CONTEXT_CHARS = 20_000
SESSION_ID = "Any text. Without one, a session starts."
CUSTOM_CONTEXT = "Takes the place of the documents, and shapes the wording of a data answer."
SPEAK = "Asks for a spoken reply. This server has no voice, and says so in `warnings`."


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

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, body: object) -> object:
        """Many clients send null for a field that they do not use."""
        if not isinstance(body, dict):
            return body
        return {name: value for name, value in body.items() if value is not None}


class Suggestions(BaseModel):
    suggestions: list[str]


@router.post("/chat")
async def chat(request: ChatRequest, assistant: TheAssistant, caller: TheCaller) -> Reply:
    """Answers a typed question. A question that was saved gets 200, whatever its `status`."""
    reply = await assistant.ask(
        request.question,
        session_id=request.session_id,
        custom_context=request.custom_context,
        feedback=request.feedback,
        caller=caller,
    )
    return _in_writing(reply) if request.speak else reply


@router.post("/voice")
async def voice(
    assistant: TheAssistant,
    caller: TheCaller,
    audio: Annotated[UploadFile | None, File(description="Up to 25 MB and 5 minutes.")] = None,
    file: Annotated[UploadFile | None, File(description="Another name for `audio`.")] = None,
    session_id: Annotated[str | None, Form(max_length=MAX_SESSION_ID_CHARS, description=SESSION_ID)] = None,
    custom_context: Annotated[
        str | None, Form(max_length=MAX_CONTEXT_CHARS, description=CUSTOM_CONTEXT)
    ] = None,
    speak: Annotated[bool, Form(description=SPEAK)] = False,
) -> Reply:
    """Answers a recorded question: wav, mp3, m4a, ogg, webm, flac or a video, told apart by content."""
    upload = audio or file
    if upload is None:
        raise BadInput("Send the recording in a multipart field named `audio`.", code="missing_audio")
    reply = await assistant.hear(
        await upload.read(), session_id=session_id, custom_context=custom_context, caller=caller
    )
    return _in_writing(reply) if speak else reply


@router.get("/suggestions")
def suggestions(
    assistant: TheAssistant,
    caller: TheCaller,
    session_id: Annotated[str | None, Query(max_length=MAX_SESSION_ID_CHARS)] = None,
) -> Suggestions:
    """Up to 10 questions that this database answers, those on the session's subject first."""
    return Suggestions(suggestions=assistant.suggestions(session_id=session_id, caller=caller))


def _in_writing(reply: Reply) -> Reply:
    notice = phrases.NO_VOICE
    return reply.model_copy(
        update={"content": f"{reply.content} {notice}", "warnings": [*reply.warnings, notice]}
    )
