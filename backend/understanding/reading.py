"""What understanding hands to the chain."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from backend.understanding.conversation.memory import Choice
from backend.understanding.evidence import Evidence
from backend.understanding.plan import Plan

ChartWish = Literal["any", "bar", "line", "pie"]


class Intent(StrEnum):
    DATA = "data"  # asks for a figure or a list, whether or not the database holds it
    RULES = "rules"  # asks how things work, which documents tell
    SMALL_TALK = "small_talk"  # nothing but greetings and thanks
    CHANGE = "change"  # an order to change data
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Planned:
    """Every word is accounted for by this query."""

    sql: str
    source: Literal["planner", "verified"] = "planner"
    warnings: tuple[str, ...] = ()
    is_vague: bool = False  # names no rows and no computation, so a document may be what is wanted


@dataclass(frozen=True)
class Ambiguous:
    """Two readings, or two things by one name. Each option is a whole question."""

    message: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class UnknownName:
    """A name that the database lacks. Each option is the question with a near name in its place."""

    message: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class NotHeld:
    """The question is about something that the database does not keep."""

    message: str


Verdict = Planned | Ambiguous | UnknownName | NotHeld


@dataclass(frozen=True)
class Reading:
    question: str  # standalone, unless `needs_history`
    intent: Intent
    evidence: Evidence
    verdict: Verdict | None = None  # None leaves the question to the model
    needs_history: bool = False  # it leans on earlier turns, and editing the last plan did not suffice
    is_correction: bool = False  # "não, eu queria só as entregues"
    english: bool = False
    chart: ChartWish | None = None
    unknown_words: tuple[str, ...] = ()
    # What the conversation is to remember of it.
    plan: Plan | None = None
    choices: tuple[Choice, ...] = ()
