"""Turns feedback into verified queries. Only an approval changes anyone's answers."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from datetime import date
from weakref import WeakKeyDictionary

from pydantic import BaseModel, JsonValue

from backend.caller import Caller
from backend.core.errors import BadInput, DatabaseUnavailable, NotFound
from backend.database.catalog import Catalog, Example
from backend.database.guard.syntax import render
from backend.database.outcomes import QueryFailed, Rows
from backend.services.data_service import DataService
from backend.store.feedback import FeedbackItem, FeedbackLog
from backend.store.sessions import Sessions, StoredTurn
from backend.store.store import Store
from backend.store.verified import VerifiedQueries, VerifiedQuery

# The key of a turn's memory that holds the day which its relative dates counted from.
ASKED_ON = "asked_on"


class Preview(BaseModel, frozen=True):
    question: str
    sql: str
    interpretation: str
    columns: tuple[str, ...]
    data: list[dict[str, JsonValue]]
    truncated: bool


class FeedbackService:
    """Thread-safe. Every method may block."""

    def __init__(self, store: Store, data: DataService) -> None:
        self.log = FeedbackLog(store)
        self._sessions = Sessions(store)
        self._queries = VerifiedQueries(store)
        self._data = data
        self._cached: tuple[Hashable, Sequence[VerifiedQuery]] | None = None
        # A catalog serves one row scope.
        self._visible: WeakKeyDictionary[Catalog, dict[Example, bool]] = WeakKeyDictionary()

    def verified(self) -> Sequence[VerifiedQuery]:
        """Newest first, with every approval and withdrawal that any process has committed."""
        revision, cached = self._queries.revision(), self._cached
        if cached is None or cached[0] != revision:
            cached = self._cached = (revision, tuple(self._queries.all()))
        return cached[1]

    def verified_for(self, caller: Caller) -> Sequence[VerifiedQuery]:
        """Less those that quote rows which this caller cannot see. Raises DatabaseUnavailable."""
        return [
            query for query in self.verified() if self.may_see(caller, Example(query.question, query.sql))
        ]

    def may_see(self, caller: Caller, example: Example) -> bool:
        """Raises DatabaseUnavailable."""
        if not caller.row_scope:
            return True
        from backend.services.quotations import quotes_only_what_is_visible  # Loads the vocabulary.

        visible = self._visible.setdefault(self._data.catalog(caller), {})
        if example not in visible:
            with suppress(DatabaseUnavailable):  # Withheld until its names can be looked up.
                visible[example] = quotes_only_what_is_visible(example, caller, self._data)
        return visible.get(example, False)

    def preview(
        self, caller: Caller, feedback_id: int, *, question: str | None = None, sql: str | None = None
    ) -> Preview:
        """What `approve` would store, and its result. The SQL must pass the guard and run."""
        from backend.query.lift import lift  # These load the vocabulary.
        from backend.query.words.narrator import narrated

        item, turn = self._feedback(caller, feedback_id)
        approved = next((query for query in self.verified() if query.feedback_id == feedback_id), None)
        query = self._data.guard(sql or (approved.sql if approved else _proposed_sql(item, turn)), caller)
        outcome = self._data.database.run(query)
        if isinstance(outcome, QueryFailed):
            if outcome.reason == "unavailable":
                raise DatabaseUnavailable(outcome.message)
            raise BadInput(f"The query does not run: {outcome.message}", code="sql_failed")
        schema = self._data.interpreter(self._data.catalog(caller)).schema
        rows = outcome if isinstance(outcome, Rows) else Rows(outcome.columns, ())
        return Preview(
            question=question
            or (approved.question if approved else item.standalone_question or item.question),
            sql=render(query.tree, schema.catalog.dialect),
            interpretation=narrated(lift(query.tree, schema), schema).interpretation,
            columns=rows.columns,
            data=[dict(zip(rows.columns, row, strict=True)) for row in rows.rows],
            truncated=rows.truncated,
        )

    def approve(
        self, caller: Caller, feedback_id: int, *, question: str | None = None, sql: str | None = None
    ) -> VerifiedQuery:
        """`question` and `sql` replace those approved last or, the first time, the feedback's own."""
        proven = self.preview(caller, feedback_id, question=question, sql=sql)
        asked_on = date.fromisoformat(self._feedback(caller, feedback_id)[1].memory[ASKED_ON])
        return self._queries.add(
            caller, proven.question, proven.sql, asked_on=asked_on, feedback_id=feedback_id
        )

    def withdraw(self, query_id: int) -> None:
        self._queries.withdraw(query_id)

    def _feedback(self, caller: Caller, feedback_id: int) -> tuple[FeedbackItem, StoredTurn]:
        item = self.log.get(feedback_id)
        if turn := self._sessions.turn(caller, item.message_id):
            return item, turn
        raise NotFound(f"There is no feedback with id {feedback_id}.")


def _proposed_sql(item: FeedbackItem, turn: StoredTurn) -> str:
    if item.correct_sql:
        return item.correct_sql
    # The SQL of a `partial` reply answers another question than the one that was asked.
    if item.rating == "up" and item.status != "partial" and turn.last_sql:
        return turn.last_sql
    raise BadInput(
        "This feedback has no SQL that is known to answer its question. Send one as `sql`.",
        code="nothing_to_approve",
    )
