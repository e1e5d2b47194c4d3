"""What a conversation remembers for its next question."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from backend.database.catalog import Column
from backend.language.pt.periods import Period
from backend.query.codec import Codec
from backend.query.model import InPeriod, Match, Query
from backend.query.parts import find


@dataclass(frozen=True)
class Referent:
    """One row that "ele" or "dela" may stand for."""

    match: Match[Column]
    found_by: tuple[Column, ...] = ()  # what it was looked up by, which "e o de tal?" changes


@dataclass(frozen=True)
class Choice:
    """An option that the user was offered."""

    question: str
    label: str
    query: Query | None = None
    assumptions: tuple[str, ...] = ()  # by their keys
    source: Literal["verified", "planner", "model"] = "planner"


@dataclass(frozen=True)
class Memory:
    question: str = ""  # the last one that was answered, in standalone form
    query: Query | None = None  # that one's, whoever wrote it
    referents: tuple[Referent, ...] = ()  # the most recent first
    listed: Match[Column] | None = None  # the rows of the last ranking, for "eles"
    choices: tuple[Choice, ...] = ()
    unanswered: str = ""  # a later question about the data, which a sequel may be meant for
    was_a_slip: bool = False  # that one may only have been misheard
    agreed: tuple[str, ...] = ()  # the assumptions of the options that the user picked

    @property
    def period(self) -> Period | None:
        return next((found.period for found in find(InPeriod, self.query)), None) if self.query else None


def recalled(stored: dict[str, Any], last_sql: str | None, codec: Codec) -> Memory:
    """What the catalog no longer bears out is forgotten. With no query of its own, it has the session's."""
    try:
        memory = codec.decoded(stored)
    except (LookupError, TypeError, ValueError):
        memory = None
    if not isinstance(memory, Memory):
        return Memory()
    has_its_own = "query" in stored["of"] or not (last_sql and memory.question)
    return memory if has_its_own else replace(memory, query=codec.query(str(last_sql)))
