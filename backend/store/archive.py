"""A caller's earlier conversations, to list, read and delete."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import and_, delete, func, select

from backend.caller import Caller
from backend.core.errors import NotFound
from backend.store import audit, verified
from backend.store.columns import LARGEST_INTEGER
from backend.store.sessions import STANDS, in_session
from backend.store.store import Store
from backend.store.tables import sessions, turns

MAX_TITLE_CHARS = 80

_NO_SUCH_SESSION = "There is no session with that session_id."


class SessionSummary(BaseModel, frozen=True):
    session_id: str
    title: str = Field(description="Its first question, shortened.")
    turns: int
    updated_at: datetime


class SessionList(BaseModel, frozen=True):
    items: list[SessionSummary]
    total: int


class PastTurn(BaseModel, frozen=True, from_attributes=True):
    question: str
    created_at: datetime
    reply: dict[str, Any]


class Archive:
    """Another caller's session is an unknown one, even to ops."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def page(self, caller: Caller, limit: int, offset: int = 0) -> SessionList:
        """The most recently used first."""
        own = sessions.c.owner == caller.identity
        its_turns = and_(turns.c.owner == sessions.c.owner, turns.c.session_id == sessions.c.id, STANDS)
        first = select(turns.c.question).where(its_turns).order_by(turns.c.id).limit(1).label("first")
        length = select(func.count()).where(its_turns).label("length")
        query = select(sessions.c.id, first, length, sessions.c.updated_at).where(own)
        query = query.order_by(sessions.c.updated_at.desc(), sessions.c.id)
        with self._store.reading() as connection:
            rows = connection.execute(query.limit(limit).offset(min(offset, LARGEST_INTEGER))).all()
            total = connection.execute(select(func.count()).where(own)).scalar_one()
        items = [
            SessionSummary(session_id=key, title=_title(question or ""), turns=count, updated_at=moment)
            for key, question, count, moment in rows
        ]
        return SessionList(items=items, total=total)

    def read(
        self, caller: Caller, session_id: str, limit: int, offset: int = 0
    ) -> tuple[list[PastTurn], int]:
        """The latest turns but `offset`, oldest first, and how many there are in all. Raises NotFound."""
        wanted = in_session(caller, session_id)
        latest = select(*turns.c["question", "created_at", "reply"]).where(wanted).order_by(turns.c.id.desc())
        with self._store.reading() as connection:
            rows = connection.execute(latest.limit(limit).offset(min(offset, LARGEST_INTEGER))).all()
            total = connection.execute(select(func.count()).where(wanted)).scalar_one()
        if not total:
            raise NotFound(_NO_SUCH_SESSION)
        return [PastTurn.model_validate(row) for row in reversed(rows)], total

    def delete(self, caller: Caller, session_id: str) -> None:
        """Its turns and their feedback go too. Raises NotFound."""
        statement = delete(sessions).filter_by(owner=caller.identity, id=session_id)
        with self._store.transaction() as connection:
            verified.announce_change(connection)
            if not connection.execute(statement).rowcount:
                raise NotFound(_NO_SUCH_SESSION)
            audit.record(connection, caller, "session_deleted", session_id=session_id)


def _title(question: str) -> str:
    line = " ".join(question.split())
    return line if len(line) <= MAX_TITLE_CHARS else line[: MAX_TITLE_CHARS - 1].rsplit(" ", 1)[0] + "…"
