"""Conversations: their turns, and what each one remembers."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Insert, and_, bindparam, func, insert, select, true

from backend.caller import Caller
from backend.errors import BadInput, NotFound
from backend.store import audit
from backend.store.store import Store, upsert
from backend.store.tables import sessions, turns, unknown_words

MAX_SESSION_ID_CHARS = 200

# Every question runs these, and building a statement costs more than running it.
_LATEST_TURNS = (
    select(turns.c.question, turns.c.history_message, sessions.c.last_sql, sessions.c.memory)
    .join_from(turns, sessions)
    .where(turns.c.owner == bindparam("owner"), turns.c.session_id == bindparam("session_id"))
    .order_by(turns.c.id.desc())
    .limit(bindparam("turns"))
)
_INSERT_TURN = insert(turns)
_INSERT_WORDS = insert(unknown_words)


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
        """Saves all of the turn, or raises and saves none of it."""
        if len(session_id) > MAX_SESSION_ID_CHARS:
            raise BadInput(f"session_id is longer than {MAX_SESSION_ID_CHARS} characters.")
        with self._store.transaction() as connection:
            # This locks the session's row, so its memory is always that of its newest turn.
            now = datetime.now(UTC)
            _remember(connection, caller, session_id, turn, now)
            _append(connection, caller, session_id, turn, now)
            _audit(connection, caller, session_id, turn, now)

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
    """The condition on turns that this caller may read and rate."""
    return true() if caller.role == "ops" else turns.c.owner == caller.identity


def in_session(caller: Caller, session_id: str) -> ColumnElement[bool]:
    return and_(turns.c.owner == caller.identity, turns.c.session_id == session_id)


@cache
def _upsert_session(dialect: str) -> Insert:
    statement = upsert(dialect, sessions)
    changes = {
        "last_sql": func.coalesce(statement.excluded.last_sql, sessions.c.last_sql),
        "memory": statement.excluded.memory,
        "updated_at": statement.excluded.updated_at,
    }
    return statement.on_conflict_do_update(index_elements=["owner", "id"], set_=changes)


def _remember(connection: Connection, caller: Caller, session_id: str, turn: Turn, now: datetime) -> None:
    key = {"owner": caller.identity, "id": session_id}
    state = {"last_sql": turn.last_sql, "memory": turn.memory, "updated_at": now}
    connection.execute(_upsert_session(connection.dialect.name), {**key, **state})


def _append(connection: Connection, caller: Caller, session_id: str, turn: Turn, now: datetime) -> None:
    row = {
        "message_id": turn.message_id,
        "owner": caller.identity,
        "session_id": session_id,
        "question": turn.question,
        "history_message": turn.history_message,
        "reply": turn.reply,
        "status": turn.reply.get("status"),
        "last_sql": turn.last_sql,
        "memory": turn.memory,
        "failure_cause": turn.failure_cause,
        "created_at": now,
    }
    (turn_id,) = connection.execute(_INSERT_TURN, row).inserted_primary_key or ()
    if turn.unknown_words:
        words = [{"turn_id": turn_id, "position": at, "word": w} for at, w in enumerate(turn.unknown_words)]
        connection.execute(_INSERT_WORDS, words)


def _audit(connection: Connection, caller: Caller, session_id: str, turn: Turn, now: datetime) -> None:
    # Without a source, `generated_sql` is a sentence saying that no query was needed.
    shown = [sql] if turn.reply.get("sql_source") and (sql := turn.reply.get("generated_sql")) else []
    audit.record(
        connection,
        caller,
        "question",
        turn.queries or shown,
        session_id=session_id,
        message_id=turn.message_id,
        question=turn.question,
        status=turn.reply.get("status"),
        created_at=now,
    )
