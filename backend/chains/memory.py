"""What a session carries from one turn to the next, besides its messages and its last SQL."""

from datetime import date
from typing import Any

from pydantic import BaseModel


class Memory(BaseModel, frozen=True):
    asked_on: date | None = None  # read at approval, so that "ontem" in a verified query stays relative
    answer_id: str | None = None  # the message that a correction would be about
    data_question: str | None = None  # the last question about the data, in full
    had_no_answer: bool = False  # that question, so the interpreter remembers nothing of it
    topic: str | None = None  # the last question, if it was not about the data
    subject_tables: tuple[str, ...] = ()
    understanding: dict[str, Any] = {}  # the interpreter's own
