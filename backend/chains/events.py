"""What a question tells of itself on the way to its reply."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    GROUNDING = "grounding"
    RETRIEVAL = "retrieval"
    ROUTER = "router"
    REPHRASER = "rephraser"
    SQL_WRITER = "sql_writer"
    CHECK = "check"
    QUERY = "query"
    ANSWER = "answer"
    CONVERSATION = "conversation"
    SUGGESTIONS = "suggestions"


@dataclass(frozen=True)
class Heard:
    text: str


@dataclass(frozen=True)
class StageStarted:
    stage: Stage


@dataclass(frozen=True)
class Said:
    """Whole sentences that have passed the figure check. Joined, they are the reply's content."""

    text: str


Event = Heard | StageStarted | Said
Listener = Callable[[Event], None]  # called from any thread


def ignore(event: Event) -> None:
    """The listener of a question that nobody follows."""
