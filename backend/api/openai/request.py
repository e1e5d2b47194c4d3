"""What a chat completion request holds. Fields that mean nothing to Prosa are ignored."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel, Field

from backend.core.errors import BadInput
from backend.store.columns import storable

# Open WebUI puts the passages of an attached file, inside instructions, before the question or around it.
_ATTACHMENT = re.compile(r"### Task:.*?<context>(?P<passages>.*)</context>(?P<rest>.*)", re.DOTALL)
_QUESTION_TAGS = re.compile(r"</?user_query>")
# It also lists the files, for tools that Prosa does not call.
_FILE_LIST = ("<attached_files>", "</attached_files>")
# Its default prompt for a call asks for replies fit to be heard, which Prosa's are with no model.
_VOICE_PROMPT = ("You are a friendly, concise voice assistant.", "helpful, and easy to listen to.")


class Part(BaseModel):
    type: str
    text: str | None = None


class Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[Part] | None = None

    @property
    def parts(self) -> list[Part]:
        return self.content if isinstance(self.content, list) else [Part(type="text", text=self.content)]

    @property
    def text(self) -> str:
        return storable("\n".join(part.text for part in self.parts if part.text).strip())


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class ResponseFormat(BaseModel):
    type: str = "text"


@dataclass(frozen=True)
class Exchange:
    question: str
    answer: str


@dataclass(frozen=True)
class Chat:
    """A conversation as its client shows it."""

    history: tuple[Exchange, ...]
    question: str
    instructions: str  # the system messages
    attachment: str


class CompletionRequest(BaseModel):
    model: str | None = Field(default=None, description="Any name.", examples=["prosa"])
    messages: list[Message] = Field(
        min_length=1, examples=[[{"role": "user", "content": "Quantos clientes nós temos?"}]]
    )
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    n: Literal[1] | None = None
    response_format: ResponseFormat | None = None

    def chat(self) -> Chat:
        """Raises BadInput. A question that the client shows with no answer is left out."""
        dialogue = [message for message in self.messages if message.role in ("user", "assistant")]
        if not dialogue or dialogue[-1].role != "user":
            raise BadInput("The last message must be the user's.", code="no_question")
        if any(part.text is None and part.type != "text" for part in dialogue[-1].parts):
            raise BadInput(
                "Prosa reads text only. Send recordings to /v1/audio/transcriptions.",
                code="unsupported_content",
            )
        history = tuple(
            Exchange(_apart(asked.text)[0], answered.text)
            for asked, answered in pairwise(dialogue)
            if (asked.role, answered.role) == ("user", "assistant") and answered.text
        )
        instructions = "\n".join(m.text for m in self.messages if m.role in ("system", "developer"))
        question, attachment = _apart(dialogue[-1].text)
        return Chat(history, question, _without(instructions, *_VOICE_PROMPT), attachment)


def _apart(text: str) -> tuple[str, str]:
    """The question, and the passages that came with it."""
    text = _without(text, *_FILE_LIST)
    if "</context>" not in text.partition("<context>")[2] or not (found := _ATTACHMENT.match(text)):
        return text, ""
    questions = [part.strip() for part in _QUESTION_TAGS.split(found["rest"]) if part.strip()]
    return (questions[-1], found["passages"].strip()) if questions else (text, "")


def _without(text: str, opening: str, closing: str) -> str:
    before, _, rest = text.partition(opening)
    _, is_closed, after = rest.partition(closing)
    return (before + after if is_closed else text).strip()
