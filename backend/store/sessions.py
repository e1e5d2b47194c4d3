"""Conversations: their turns, and what each one remembers."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, and_, bindparam, select, true

from backend.caller import Caller
from backend.core.errors import BadInput, NotFound
from backend.store.store import Store
from backend.store.tables import sessions, turns, unknown_words
from backend.store.turn_writer import write_turn

MAX_SESSION_ID_CHARS = 200

# Every question runs this, and building a statement costs more than running it.
_LATEST_TURNS = (
    select(turns.c.question, turns.c.history_message, sessions.c.last_sql, sessions.c.memory)
    .join_from(turns, sessions)
    .where(turns.c.owner == bindparam("owner"), turns.c.session_id == bindparam("session_id"))
    .order_by(turns.c.id.desc())
    .limit(bindparam("turns"))
)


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
        wanted = {"owner": caller.identity, "session_id": session_id, "turns": last_messages // 2 + 1}
        with self._store.reading() as connection:
            rows = connection.execute(_LATEST_TURNS, wanted).all()
        if not rows:
            return Session()
        newest_first = [
            message
            for row in rows
            for message in (Message("assistant", row.history_message), Message("user", row.question))
        ]
        return Session(tuple(reversed(newest_first[:last_messages])), rows[0].last_sql, rows[0].memory)

    def save_turn(self, caller: Caller, session_id: str, turn: Turn) -> None:
        """Saves all of the turn with its audit entry, or raises and saves none of it."""
        if len(session_id) > MAX_SESSION_ID_CHARS:
            raise BadInput(f"session_id is longer than {MAX_SESSION_ID_CHARS} characters.")
        with self._store.single_write() as connection:
            write_turn(connection, _values(caller, session_id, turn))

    def turn(self, caller: Caller, message_id: str) -> StoredTurn | None:
        """The caller's own turn or, for ops, anyone's."""
        return self._newest(and_(turns.c.message_id == message_id, visible_to(caller)))

    def own_turn(self, caller: Caller, message_id: str) -> StoredTurn:
        """Raises NotFound for anyone else's, even to ops."""
        if turn := self._newest(and_(turns.c.message_id == message_id, turns.c.owner == caller.identity)):
            return turn
        raise NotFound("There is no message with that message_id.")

    def last_turn(self, caller: Caller, session_id: str) -> StoredTurn | None:
        return self._newest(in_session(caller, session_id))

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
    """The condition on turns that this caller may read: ops do, to approve feedback."""
    return true() if caller.role == "ops" else turns.c.owner == caller.identity


def in_session(caller: Caller, session_id: str) -> ColumnElement[bool]:
    return and_(turns.c.owner == caller.identity, turns.c.session_id == session_id)


def _values(caller: Caller, session_id: str, turn: Turn) -> dict[str, object]:
    return {
        "owner": caller.identity,
        "role": caller.role,
        "session_id": session_id,
        "message_id": turn.message_id,
        "question": turn.question,
        "history_message": turn.history_message,
        "reply": turn.reply,
        "status": turn.reply.get("status"),
        "last_sql": turn.last_sql,
        "memory": turn.memory,
        "failure_cause": turn.failure_cause,
        "words_by_position": dict(enumerate(turn.unknown_words)),
        "queries": turn.queries or _shown_sql(turn.reply),
        "created_at": datetime.now(UTC),
    }


def _shown_sql(reply: dict[str, Any]) -> list[str]:
    """Without a source, `generated_sql` is a sentence saying that no query was needed."""
    return [reply["generated_sql"]] if reply.get("sql_source") and reply.get("generated_sql") else []
