"""What understanding hands to the chain."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from backend.query.model import Query
from backend.understanding.conversation.memory import Choice, Memory
from backend.understanding.evidence import Evidence
from backend.understanding.reasons import Assumption, Reason

ChartWish = Literal["any", "bar", "line", "pie"]
SqlSource = Literal["verified", "planner", "model"]


class Intent(StrEnum):
    DATA = "data"  # asks for a figure or a list, whether or not the database holds it
    RULES = "rules"  # asks how things work, which documents tell
    SMALL_TALK = "small_talk"  # nothing but greetings and thanks
    CHANGE = "change"  # an order to change data
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Proposal:
    """Every word is accounted for by this query."""

    query: Query
    sql: str
    confidence: float = 1
    assumptions: tuple[Assumption, ...] = ()
    source: SqlSource = "planner"
    warnings: tuple[str, ...] = ()
    is_follow_up: bool = False
    is_vague: bool = False  # names no rows and no computation, so a document may be what is wanted
    is_confirmed: bool = False  # the user picked it


@dataclass(frozen=True)
class Declined:
    """A capable model takes the question. With none, the user gets the message, if there is one."""

    reason: Reason
    message: str = ""
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Reading:
    question: str  # standalone, unless `needs_history`
    intent: Intent
    evidence: Evidence
    verdict: Proposal | Declined = Declined(Reason.NO_QUESTION)
    proposals: tuple[Proposal, ...] = ()  # all of the planner's, the likeliest first, sure or not
    needs_history: bool = False  # it leans on earlier turns, and no edit of the last query is sure
    is_correction: bool = False  # "não, eu queria só as entregues"
    is_an_order_beyond_doubt: bool = False
    english: bool = False
    chart: ChartWish | None = None
    unknown_words: tuple[str, ...] = ()
    memory: Memory = Memory()  # noqa: RUF009 (what it was read against)

    @property
    def reason(self) -> Reason | None:
        return self.verdict.reason if isinstance(self.verdict, Declined) else None
