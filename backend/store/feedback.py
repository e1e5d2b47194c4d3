"""What users said about their answers."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, Field
from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Row,
    RowMapping,
    Select,
    func,
    insert,
    select,
    update,
)

from backend.caller import Caller
from backend.core.errors import NotFound
from backend.store.columns import LARGEST_INTEGER, storable
from backend.store.store import Store
from backend.store.tables import feedback, turns, unknown_words, verified_queries

FeedbackKind = Literal["rating", "correction", "reformulation"]
Rating = Literal["up", "down"]

_TOP_WORDS = 20
_EXPORT_BATCH = 200
_WITH_TURN_AND_APPROVAL = feedback.join(turns).outerjoin(verified_queries)


class FeedbackFilters(BaseModel, frozen=True):
    rating: Rating | None = None
    kind: FeedbackKind | None = None
    status: str | None = Field(default=None, description="The status of the reply.")
    session_id: str | None = None
    since: datetime | None = Field(default=None, description="Inclusive. UTC unless it has an offset.")
    until: datetime | None = Field(default=None, description="Exclusive. UTC unless it has an offset.")
    approved: bool | None = Field(default=None, description="Whether it became a verified query.")


class FeedbackItem(BaseModel, frozen=True):
    id: int
    message_id: str
    session_id: str
    kind: FeedbackKind
    rating: Rating | None
    comment: str | None
    correct_sql: str | None
    question: str = Field(description="As it was asked.")
    standalone_question: str | None = Field(
        description="The question that `correct_sql` answers, if one came with it; otherwise the reply's."
    )
    generated_sql: str | None
    reusable_sql: str | None = Field(description="The same, without the row cap or the asker's row filters.")
    content: str | None
    status: str | None
    sql_source: str | None
    timings_ms: dict[str, float]
    asked_at: datetime
    created_at: datetime
    verified_query_id: int | None
    verified_question: str | None
    verified_sql: str | None = Field(description="As it was last approved.")


class FeedbackSummary(BaseModel, frozen=True):
    total: int
    up: int
    down: int
    failure_causes: dict[str, int] = Field(description="Over every turn of the period, rated or not.")
    decline_reasons: dict[str, int] = Field(
        description="Why the planner did not answer, over the same turns."
    )
    unknown_words: list[tuple[str, int]] = Field(description="The words most often not understood.")


class FeedbackLog:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(
        self,
        caller: Caller,
        message_id: str,
        *,
        kind: FeedbackKind,
        rating: Rating | None = None,
        comment: str | None = None,
        correct_sql: str | None = None,
        question: str | None = None,
    ) -> FeedbackItem:
        """A caller's second rating updates the first. What it does not resend is kept if the two agree."""
        sent = {"rating": rating, "comment": comment, "correct_sql": correct_sql}
        sent["standalone_question"] = question
        given = {name: value for name, value in sent.items() if value is not None}
        with self._store.transaction() as connection:
            turn_id = _lock_turn(connection, caller, message_id)
            earlier = _earlier_rating(connection, caller, turn_id) if kind == "rating" else None
            values = {"kind": kind, **(given if earlier and earlier.rating == rating else sent)}
            statement = (
                update(feedback).where(feedback.c.id == earlier.id)
                if earlier
                else insert(feedback).values(turn_id=turn_id, author=caller.identity)
            )
            feedback_id = connection.execute(statement.values(values).returning(feedback.c.id)).scalar_one()
            return _item(connection.execute(_items(feedback.c.id == feedback_id)).mappings().one())

    def get(self, feedback_id: int) -> FeedbackItem:
        if found := self._fetch(_items(feedback.c.id == feedback_id)):
            return found[0]
        raise NotFound(f"There is no feedback with id {feedback_id}.")

    def page(
        self, filters: FeedbackFilters, limit: int, offset: int = 0, before: int | None = None
    ) -> list[FeedbackItem]:
        """Newest first, and older than the item whose id is `before`."""
        older = [feedback.c.id < min(before, LARGEST_INTEGER)] if before else []
        items = _items(*_matching(filters), *older)
        return self._fetch(items.limit(limit).offset(min(offset, LARGEST_INTEGER)))

    def each(self, filters: FeedbackFilters) -> Iterator[FeedbackItem]:
        """Every match, newest first. It holds no connection while the consumer works."""
        batch = self.page(filters, _EXPORT_BATCH)
        while batch:
            yield from batch
            batch = self.page(filters, _EXPORT_BATCH, before=batch[-1].id)

    def summary(self, filters: FeedbackFilters) -> FeedbackSummary:
        """Ratings obey every filter; causes and words, only the period and the session."""
        scope = _in_period_and_session(filters, turns.c.created_at)
        ratings = _tally(feedback.c.rating).select_from(_WITH_TURN_AND_APPROVAL).where(*_matching(filters))
        causes = _tally(turns.c.failure_cause).where(turns.c.failure_cause.is_not(None), *scope)
        declined = (
            select(turns.c.reply["decline_reason"].as_string().label("reason")).where(*scope).subquery()
        )
        reasons = _tally(declined.c.reason).where(declined.c.reason.is_not(None))
        words = _tally(unknown_words.c.word).join_from(unknown_words, turns).where(*scope).limit(_TOP_WORDS)
        with self._store.reading() as connection:
            by_rating = dict(connection.execute(ratings).all())
            return FeedbackSummary(
                total=sum(by_rating.values()),
                up=by_rating.get("up", 0),
                down=by_rating.get("down", 0),
                failure_causes=dict(connection.execute(causes).all()),
                decline_reasons=dict(connection.execute(reasons).all()),
                unknown_words=[(word, count) for word, count in connection.execute(words)],
            )

    def _fetch(self, query: Select[*tuple[Any, ...]]) -> list[FeedbackItem]:
        with self._store.reading() as connection:
            return [_item(row) for row in connection.execute(query).mappings()]


def _lock_turn(connection: Connection, caller: Caller, message_id: str) -> int:
    """Its owner's alone, since a rating shows the reply. The lock makes a double click one rating."""
    query = select(turns.c.id).where(turns.c.message_id == message_id, turns.c.owner == caller.identity)
    turn_id: int | None = connection.scalar(query.with_for_update())
    if turn_id is None:
        raise NotFound("There is no message with that message_id.")
    return turn_id


def _earlier_rating(connection: Connection, caller: Caller, turn_id: int) -> Row[int, Rating] | None:
    query = select(feedback.c.id, feedback.c.rating)
    return connection.execute(query.filter_by(turn_id=turn_id, author=caller.identity, kind="rating")).first()


def _items(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    return (
        select(
            feedback,
            *turns.c["message_id", "session_id", "question", "reply"],
            turns.c.last_sql.label("reusable_sql"),
            turns.c.created_at.label("asked_at"),
            verified_queries.c.id.label("verified_query_id"),
            verified_queries.c.question.label("verified_question"),
            verified_queries.c.sql.label("verified_sql"),
        )
        .select_from(_WITH_TURN_AND_APPROVAL)
        .where(*conditions)
        .order_by(feedback.c.id.desc())
    )


def _item(row: RowMapping) -> FeedbackItem:
    reply = row["reply"]
    from_reply = {
        "standalone_question": row["standalone_question"] or reply.get("standalone_question"),
        "generated_sql": reply.get("generated_sql"),
        "content": reply.get("content"),
        "status": reply.get("status"),
        "sql_source": reply.get("sql_source"),
        "timings_ms": reply.get("timings_ms") or {},
    }
    return FeedbackItem.model_validate({**row, **from_reply})


def _tally(column: ColumnElement[Any]) -> Select[Any, int]:
    return select(column, func.count()).group_by(column).order_by(func.count().desc(), column)


def _matching(filters: FeedbackFilters) -> list[ColumnElement[bool]]:
    wanted = {
        feedback.c.rating: filters.rating,
        feedback.c.kind: filters.kind,
        turns.c.reply["status"].as_string(): filters.status and storable(filters.status),
    }
    conditions = [column == value for column, value in wanted.items() if value is not None]
    if filters.approved is not None:
        is_approved = verified_queries.c.id.is_not(None)
        conditions.append(is_approved if filters.approved else ~is_approved)
    return conditions + _in_period_and_session(filters, feedback.c.created_at)


def _in_period_and_session(filters: FeedbackFilters, moment: Column[Any]) -> list[ColumnElement[bool]]:
    conditions = []
    if filters.session_id is not None:
        conditions.append(turns.c.session_id == filters.session_id)
    if filters.since:
        conditions.append(moment >= filters.since)
    if filters.until:
        conditions.append(moment < filters.until)
    return conditions
