"""Finds a conversation by a fingerprint of all that was said in it, and branches off at any of its turns."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from sqlalchemy import RowMapping, exists, insert, select, update

from backend.caller import Caller
from backend.store.sessions import STANDS, in_session, last_sql_among
from backend.store.store import Store
from backend.store.tables import sessions, turns

TURNS_COPIED = 3  # as many as a question is read with
_FINGERPRINT = "fingerprint"  # a key of the turn's memory, so that it is deleted with the turn
_LATER = turns.alias("later")


@dataclass(frozen=True)
class Place:
    session_id: str
    turn_id: int
    is_last: bool  # in its session


class Branches:
    def __init__(self, store: Store) -> None:
        self._store = store

    def mark(self, caller: Caller, message_id: str, fingerprint: str) -> None:
        own_turn = (turns.c.owner == caller.identity, turns.c.message_id == message_id)
        with self._store.transaction() as connection:
            memory = connection.scalar(select(turns.c.memory).where(*own_turn)) or {}
            connection.execute(
                update(turns).where(*own_turn).values(memory={**memory, _FINGERPRINT: fingerprint})
            )

    def find(self, caller: Caller, family: str, fingerprint: str) -> Place | None:
        """Among the sessions whose id starts with `family`. The end of a session is preferred."""
        is_last = ~exists().where(
            _LATER.c.owner == turns.c.owner,
            _LATER.c.session_id == turns.c.session_id,
            _LATER.c.id > turns.c.id,
        )
        marked = select(turns.c.session_id, turns.c.id, is_last.label("is_last")).where(
            turns.c.owner == caller.identity,
            turns.c.session_id.between(family, f"{family}z"),  # Unlike LIKE, it can use the index.
            turns.c.memory[_FINGERPRINT].as_string() == fingerprint,
            STANDS,
        )
        with self._store.reading() as connection:
            row = connection.execute(marked.order_by(is_last.desc(), turns.c.id.desc()).limit(1)).first()
        return Place(*row) if row else None

    def branch(self, caller: Caller, place: Place, session_id: str) -> None:
        """Starts `session_id` in the state that the other session was in at that turn."""
        earlier = (in_session(caller, place.session_id), turns.c.id <= place.turn_id)
        latest = select(turns).where(*earlier).order_by(turns.c.id.desc()).limit(TURNS_COPIED)
        with self._store.transaction() as connection:
            newest_first = connection.execute(latest).mappings().all()
            if not newest_first:  # deleted since it was found
                return
            last_sql = connection.scalar(last_sql_among(*earlier))
            state = {"last_sql": last_sql, "memory": newest_first[0]["memory"]}
            key = {"owner": caller.identity, "id": session_id}
            connection.execute(insert(sessions).values(**key, **state, updated_at=datetime.now(UTC)))
            connection.execute(insert(turns), [_copy(turn, session_id) for turn in reversed(newest_first)])


def _copy(turn: RowMapping, session_id: str) -> dict[str, Any]:
    """It keeps its date, so that it is retained no longer, and a failure is not counted again."""
    ids = {"message_id": uuid4().hex, "session_id": session_id}
    kept = {name: value for name, value in turn.items() if name != "id"}
    return kept | ids | {"reply": turn["reply"] | ids, "failure_cause": None}
