"""Questions whose SQL ops have approved."""

from collections.abc import Hashable
from datetime import date, datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection, delete, insert, select

from backend.caller import Caller
from backend.core.errors import NotFound
from backend.store import revisions
from backend.store.store import Store
from backend.store.tables import feedback, turns, verified_queries

_SUBJECT = "verified_queries"


class VerifiedQuery(BaseModel, frozen=True, from_attributes=True):
    id: int
    question: str
    sql: str
    asked_on: date = Field(description="The day that the question's relative dates counted from.")
    feedback_id: int | None
    approved_by: str
    created_at: datetime


class VerifiedQueries:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(
        self, caller: Caller, question: str, sql: str, *, asked_on: date, feedback_id: int | None = None
    ) -> VerifiedQuery:
        """Approving the same feedback again replaces its query, under a new id."""
        statement = insert(verified_queries).values(
            question=question,
            sql=sql,
            asked_on=asked_on,
            feedback_id=feedback_id,
            approved_by=caller.identity,
        )
        with self._store.transaction() as connection:
            announce_change(connection)
            if feedback_id is not None:
                statement = statement.values(asked_by=_asker(connection, feedback_id))
                connection.execute(delete(verified_queries).filter_by(feedback_id=feedback_id))
            return VerifiedQuery.model_validate(
                connection.execute(statement.returning(verified_queries)).one()
            )

    def all(self) -> list[VerifiedQuery]:
        """Newest first."""
        with self._store.reading() as connection:
            rows = connection.execute(select(verified_queries).order_by(verified_queries.c.id.desc()))
            return [VerifiedQuery.model_validate(row) for row in rows]

    def withdraw(self, query_id: int) -> None:
        with self._store.transaction() as connection:
            announce_change(connection)
            if not connection.execute(delete(verified_queries).filter_by(id=query_id)).rowcount:
                raise NotFound(f"There is no verified query with id {query_id}.")

    def revision(self) -> Hashable:
        """Changes with every approval and withdrawal, in any process. Read it before `all`."""
        with self._store.reading() as connection:
            return revisions.current(connection, _SUBJECT)


def announce_change(connection: Connection) -> None:
    """Call it first in any transaction that may change a verified query, if only by deleting its feedback."""
    revisions.advance(connection, _SUBJECT)


def _asker(connection: Connection, feedback_id: int) -> str:
    query = select(turns.c.owner).join_from(feedback, turns).where(feedback.c.id == feedback_id)
    owner: str | None = connection.scalar(query)
    if owner is None:
        raise NotFound(f"There is no feedback with id {feedback_id}.")
    return owner
