"""The company's documents and their passages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from backend.core.errors import NotFound
from backend.store import revisions
from backend.store.store import Store
from backend.store.tables import documents, passages

_SUBJECT = "documents"
_SEEDED = "seeded_documents"
_IDS_PER_QUERY = 500


class Document(BaseModel, frozen=True, from_attributes=True):
    id: int
    title: str
    passages: int
    characters: int
    updated_at: datetime


@dataclass(frozen=True)
class Draft:
    """A document that is ready to be stored."""

    title: str
    text: str
    passages: Sequence[str]


@dataclass(frozen=True)
class SplitDocument:
    id: int
    title: str
    revision: str
    passages: Sequence[str]


class Documents:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, draft: Draft) -> Document:
        with self._store.transaction() as connection:
            return _write(connection, draft)

    def replace(self, document_id: int, draft: Draft) -> Document:
        with self._store.transaction() as connection:
            return _write(connection, draft, document_id)

    def seed_once(self, drafts: Sequence[Draft]) -> None:
        """Adds them the first time that it is called on a store, and never again."""
        with self._store.transaction() as connection:
            if revisions.claim(connection, _SEEDED):
                for draft in drafts:
                    _write(connection, draft)

    def delete(self, document_id: int) -> None:
        with self._store.transaction() as connection:
            revisions.advance(connection, _SUBJECT)
            if not connection.execute(delete(documents).filter_by(id=document_id)).rowcount:
                raise _not_found(document_id)

    def all(self) -> list[Document]:
        """Oldest first."""
        with self._store.reading() as connection:
            return _described(connection)

    def get(self, document_id: int) -> Document:
        with self._store.reading() as connection:
            if found := _described(connection, documents.c.id == document_id):
                return found[0]
        raise _not_found(document_id)

    def text_of(self, document_id: int) -> str:
        with self._store.reading() as connection:
            text: str | None = connection.scalar(select(documents.c.text).filter_by(id=document_id))
        if text is None:
            raise _not_found(document_id)
        return text

    def revision(self) -> str | None:
        """Changes whenever any document does, in any process."""
        with self._store.reading() as connection:
            return revisions.current(connection, _SUBJECT)

    def revisions(self) -> dict[int, str]:
        """For each document, the revision at which it was last written."""
        with self._store.reading() as connection:
            return dict(connection.execute(select(documents.c.id, documents.c.revision)).all())

    def split(self, ids: Sequence[int]) -> Iterator[SplitDocument]:
        """Those of the documents that still exist, each read whole in one statement."""
        query = select(*documents.c["id", "title", "revision"], passages.c.text).join_from(
            documents, passages
        )
        for start in range(0, len(ids), _IDS_PER_QUERY):
            batch = query.where(documents.c.id.in_(ids[start : start + _IDS_PER_QUERY]))
            with self._store.reading() as connection:
                rows = connection.execute(batch.order_by(documents.c.id, passages.c.position)).all()
            for (key, title, revision), group in groupby(rows, lambda row: (row.id, row.title, row.revision)):
                yield SplitDocument(key, title, revision, [row.text for row in group])


def _write(connection: Connection, draft: Draft, replaced_id: int | None = None) -> Document:
    revision = revisions.advance(connection, _SUBJECT)
    target = insert(documents) if replaced_id is None else update(documents).filter_by(id=replaced_id)
    statement = target.values(
        title=draft.title, text=draft.text, characters=len(draft.text), revision=revision
    )
    document_id = connection.scalar(statement.returning(documents.c.id))
    if document_id is None:
        raise _not_found(replaced_id)
    connection.execute(delete(passages).filter_by(document_id=document_id))
    rows = [
        {"document_id": document_id, "position": at, "text": text} for at, text in enumerate(draft.passages)
    ]
    connection.execute(insert(passages), rows)
    return _described(connection, documents.c.id == document_id)[0]


def _described(connection: Connection, *conditions: ColumnElement[bool]) -> list[Document]:
    count = select(func.count()).where(passages.c.document_id == documents.c.id).label("passages")
    query = select(*documents.c["id", "title", "characters", "updated_at"], count).where(*conditions)
    return [Document.model_validate(row) for row in connection.execute(query.order_by(documents.c.id))]


def _not_found(document_id: int | None) -> NotFound:
    return NotFound(f"There is no document with id {document_id}.")
