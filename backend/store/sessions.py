"""Conversations: their turns, and what each one remembers."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, and_, func, insert, select, true

from backend.caller import Caller
from backend.errors import BadInput
from backend.store.store import Store, upsert
from backend.store.tables import sessions, turns, unknown_words

MAX_SESSION_ID_CHARS = 200


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant"]
    text: str


@dataclass(frozen=True)
class Session:
    messages: tuple[Message, ...] = ()  # oldest first
    last_sql: str | None = None
    memory: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Turn:
    message_id: str
    question: str
    history_message: str
    reply: dict[str, Any]
    last_sql: str | None  # None keeps the session's
    memory: dict[str, Any]  # replaces the session's
    failure_cause: str | None = None
    unknown_words: tuple[str, ...] = ()
    queries: tuple[str, ...] = ()  # all that ran for it, for the audit trail


@dataclass(frozen=True, kw_only=True)
class StoredTurn(Turn):
    session_id: str
    owner: str
    created_at: datetime


class Sessions:
    """A session is keyed by its owner and its id: two callers who choose the same id share nothing."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def load(self, caller: Caller, session_id: str, last_messages: int = 6) -> Session:
        """An unknown session is an empty one."""
        latest_turns = (
            select(turns.c.question, turns.c.history_message, sessions.c.last_sql, sessions.c.memory)
            .join_from(turns, sessions)
            .where(_in_session(caller, session_id))
            .order_by(turns.c.id.desc())
            .limit(last_messages // 2 + 1)
        )
        with self._store.reading() as connection:
            rows = connection.execute(latest_turns).all()
        if not rows:
            return Session()
        newest_first = [
            message
            for row in rows
            for message in (Message("assistant", row.history_message), Message("user", row.question))
        ]
        return Session(tuple(reversed(newest_first[:last_messages])), rows[0].last_sql, rows[0].memory)

    def save_turn(self, caller: Caller, session_id: str, turn: Turn) -> None:
        """Saves all of the turn, or raises and saves none of it."""
        if len(session_id) > MAX_SESSION_ID_CHARS:
            raise BadInput(f"session_id is longer than {MAX_SESSION_ID_CHARS} characters.")
        with self._store.transaction() as connection:
            # This locks the session's row, so its memory is always that of its newest turn.
            _remember(connection, caller, session_id, turn)
            _append(connection, caller, session_id, turn)

    def turn(self, caller: Caller, message_id: str) -> StoredTurn | None:
        """The caller's own turn or, for ops, anyone's."""
        return self._newest(and_(turns.c.message_id == message_id, visible_to(caller)))

    def last_turn(self, caller: Caller, session_id: str) -> StoredTurn | None:
        return self._newest(_in_session(caller, session_id))

    def _newest(self, condition: ColumnElement[bool]) -> StoredTurn | None:
        with self._store.reading() as connection:
            newest = select(turns).where(condition).order_by(turns.c.id.desc()).limit(1)
            row = connection.execute(newest).mappings().first()
            if row is None:
                return None
            words = select(unknown_words.c.word).where(unknown_words.c.turn_id == row["id"])
            return StoredTurn(
                **{name: value for name, value in row.items() if name not in ("id", "status")},
                unknown_words=tuple(connection.scalars(words.order_by(unknown_words.c.position))),
            )


def visible_to(caller: Caller) -> ColumnElement[bool]:
    """The condition on turns that this caller may read and rate."""
    return true() if caller.role == "ops" else turns.c.owner == caller.identity


def _in_session(caller: Caller, session_id: str) -> ColumnElement[bool]:
    return and_(turns.c.owner == caller.identity, turns.c.session_id == session_id)


def _remember(connection: Connection, caller: Caller, session_id: str, turn: Turn) -> None:
    statement = upsert(connection, sessions).values(
        owner=caller.identity, id=session_id, last_sql=turn.last_sql, memory=turn.memory
    )
    changes = {
        "last_sql": func.coalesce(statement.excluded.last_sql, sessions.c.last_sql),
        "memory": statement.excluded.memory,
    }
    connection.execute(statement.on_conflict_do_update(index_elements=["owner", "id"], set_=changes))


def _append(connection: Connection, caller: Caller, session_id: str, turn: Turn) -> None:
    statement = insert(turns).values(
        message_id=turn.message_id,
        owner=caller.identity,
        session_id=session_id,
        question=turn.question,
        history_message=turn.history_message,
        reply=turn.reply,
        status=turn.reply.get("status"),
        last_sql=turn.last_sql,
        memory=turn.memory,
        failure_cause=turn.failure_cause,
    )
    turn_id = connection.scalar(statement.returning(turns.c.id))
    if turn.unknown_words:
        words = [{"position": position, "word": word} for position, word in enumerate(turn.unknown_words)]
        connection.execute(insert(unknown_words).values(turn_id=turn_id), words)
