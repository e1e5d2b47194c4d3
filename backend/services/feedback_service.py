"""Turns feedback into verified queries. Only an approval changes anyone's answers."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from datetime import date
from weakref import WeakKeyDictionary

from backend.caller import Caller
from backend.core.errors import BadInput, DatabaseUnavailable, NotFound
from backend.database.catalog import Catalog
from backend.database.guard.syntax import render
from backend.database.outcomes import QueryFailed
from backend.services.data_service import DataService
from backend.store.feedback import FeedbackItem, FeedbackLog
from backend.store.sessions import Sessions, StoredTurn
from backend.store.store import Store
from backend.store.verified import VerifiedQueries, VerifiedQuery

# The key of a turn's memory that holds the day which its relative dates counted from.
ASKED_ON = "asked_on"


class FeedbackService:
    """Thread-safe. Every method may block."""

    def __init__(self, store: Store, data: DataService) -> None:
        self.log = FeedbackLog(store)
        self._sessions = Sessions(store)
        self._queries = VerifiedQueries(store)
        self._data = data
        self._cached: tuple[Hashable, Sequence[VerifiedQuery]] | None = None
        # A catalog serves one row scope.
        self._visible: WeakKeyDictionary[Catalog, dict[VerifiedQuery, bool]] = WeakKeyDictionary()

    def verified(self) -> Sequence[VerifiedQuery]:
        """Newest first, with every approval and withdrawal that any process has committed."""
        revision, cached = self._queries.revision(), self._cached
        if cached is None or cached[0] != revision:
            cached = self._cached = (revision, tuple(self._queries.all()))
        return cached[1]

    def verified_for(self, caller: Caller) -> Sequence[VerifiedQuery]:
        """Less those that quote rows which this caller cannot see. Raises DatabaseUnavailable."""
        queries = self.verified()
        if not (caller.row_scope and queries):
            return queries
        from backend.services.quotations import quotes_only_what_is_visible  # Loads the vocabulary.

        visible = self._visible.setdefault(self._data.catalog(caller), {})
        for query in queries:
            if query not in visible:
                with suppress(DatabaseUnavailable):  # Withheld until its names can be looked up.
                    visible[query] = quotes_only_what_is_visible(query, caller, self._data)
        return [query for query in queries if visible.get(query)]

    def approve(
        self, caller: Caller, feedback_id: int, *, question: str | None = None, sql: str | None = None
    ) -> VerifiedQuery:
        """`question` and `sql` replace the feedback's own. The SQL must pass the guard and run."""
        item = self.log.get(feedback_id)
        turn = self._sessions.turn(caller, item.message_id)
        if turn is None:
            raise NotFound(f"There is no feedback with id {feedback_id}.")
        return self._queries.add(
            caller,
            question or item.standalone_question or item.question,
            self._proven(sql or _proposed_sql(item, turn), caller),
            asked_on=date.fromisoformat(turn.memory[ASKED_ON]),
            feedback_id=feedback_id,
        )

    def withdraw(self, query_id: int) -> None:
        self._queries.withdraw(query_id)

    def _proven(self, sql: str, caller: Caller) -> str:
        query = self._data.guard(sql, caller)
        match self._data.database.run(query):
            case QueryFailed("unavailable", message):
                raise DatabaseUnavailable(message)
            case QueryFailed(_, message):
                raise BadInput(f"The query does not run: {message}", code="sql_failed")
        return render(query.tree, self._data.catalog(caller).dialect)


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
