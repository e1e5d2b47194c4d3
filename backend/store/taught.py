"""What ops have taught, as a log of changes. The glossary is what those that stand add up to."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import BaseModel
from sqlalchemy import Connection, insert, select, update

from backend.caller import Caller
from backend.core.errors import BadInput, NotFound, StoreUnavailable
from backend.database.glossary import Glossary
from backend.database.glossary.entries import Entry, Key, document_of
from backend.store import revisions
from backend.store.store import Store
from backend.store.tables import glossary_changes

_SUBJECT = "glossary"
TRUSTED_FOR_S = 1.0


class Conflict(BadInput):
    http_status = 409


class Change(BaseModel, frozen=True, from_attributes=True):
    id: int
    entries: tuple[Entry, ...]
    author: str
    created_at: datetime
    undone_by: str | None
    undone_at: datetime | None


@dataclass(frozen=True)
class Lessons:
    """As of one moment."""

    revision: str | None
    changes: Sequence[Change]  # oldest first
    standing: dict[Key, tuple[Entry, Change]]
    glossary: Glossary

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self.standing.values()]

    def after(self, entries: Iterable[Entry]) -> list[Entry]:
        latest = {entry.key: entry for entry in (*self.entries, *entries)}
        return [entry for entry in latest.values() if entry.content is not None]

    def without(self, change_id: int) -> list[Entry]:
        """Raises NotFound or Conflict."""
        change = next((change for change in self.changes if change.id == change_id), None)
        if change is None:
            raise NotFound(f"There is no change with id {change_id}.")
        if change.undone_at:
            raise Conflict("That change is already undone.", code="already_undone")
        keys = {entry.key for entry in change.entries}
        for later in reversed(self.changes):
            if later.id > change.id and not later.undone_at and any(e.key in keys for e in later.entries):
                raise Conflict(f"Change {later.id} altered the same entry. Undo it first.", code="superseded")
        return [entry for entry, _ in _standing(c for c in self.changes if c is not change).values()]


class Taught:
    """Thread-safe. What was taught about the demo is kept apart from a database of the user's own."""

    def __init__(self, store: Store, *, is_demo: bool) -> None:
        self._store = store
        self._is_demo = is_demo
        self._known: Lessons | None = None
        self._trusted_until = 0.0

    def lessons(self) -> Lessons:
        """With every change that any process has committed, for one cheap read when there is none."""
        self._trusted_until = time.monotonic() + TRUSTED_FOR_S
        with self._store.reading() as connection:
            revision, known = revisions.current(connection, _SUBJECT), self._known
            if known is None or known.revision != revision:
                known = self._known = self._read(connection, revision)
        return known

    def glossary(self) -> Glossary:
        """At most a second old. In an outage the last one read stays, since it may hide something."""
        if self._known is None:
            return self.lessons().glossary
        if time.monotonic() > self._trusted_until:
            with suppress(StoreUnavailable):
                self.lessons()
        return self._known.glossary

    def add(self, caller: Caller, entries: Sequence[Entry], seen: Lessons) -> Change:
        """Raises Conflict unless nothing has changed since `seen`, against which they were checked."""
        values = {"entries": [entry.model_dump() for entry in entries], "author": caller.identity}
        statement = insert(glossary_changes).values(**values, is_demo=self._is_demo)
        with self._store.transaction() as connection:
            _succeed(connection, seen)
            return Change.model_validate(connection.execute(statement.returning(glossary_changes)).one())

    def undo(self, caller: Caller, change_id: int, seen: Lessons) -> Change:
        """As `add`."""
        values = {"undone_by": caller.identity, "undone_at": datetime.now(UTC)}
        statement = update(glossary_changes).filter_by(id=change_id).values(values)
        with self._store.transaction() as connection:
            _succeed(connection, seen)
            return Change.model_validate(connection.execute(statement.returning(glossary_changes)).one())

    def _read(self, connection: Connection, revision: str | None) -> Lessons:
        query = select(glossary_changes).filter_by(is_demo=self._is_demo).order_by(glossary_changes.c.id)
        changes = [Change.model_validate(row) for row in connection.execute(query)]
        standing = _standing(changes)
        glossary = Glossary.model_validate(document_of(entry for entry, _ in standing.values()))
        return Lessons(revision, changes, standing, glossary)


def announce_change(connection: Connection) -> None:
    """Call it in any transaction that may alter a change, if only its author's name."""
    revisions.advance(connection, _SUBJECT)


def _succeed(connection: Connection, seen: Lessons) -> None:
    if not revisions.advance_from(connection, _SUBJECT, seen.revision):
        raise Conflict("Someone changed the glossary at the same moment. Try again.", code="edit_conflict")


def _standing(changes: Iterable[Change]) -> dict[Key, tuple[Entry, Change]]:
    latest = {e.key: (e, change) for change in changes if not change.undone_at for e in change.entries}
    return {key: found for key, found in latest.items() if found[0].content is not None}
