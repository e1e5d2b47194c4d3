"""The company's documents and their passages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from backend.caller import prefix_of_users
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
    audience: tuple[str, ...] = Field(
        description="Who reads it despite a row filter: `everyone`, or identities. Empty for all but ops."
    )
    passages: int
    characters: int
    updated_at: datetime
    is_demo: bool = Field(default=False, exclude=True)


@dataclass(frozen=True)
class Draft:
    """A document that is ready to be stored."""

    title: str
    text: str
    passages: Sequence[str]
    audience: tuple[str, ...] | None = None  # None keeps that of the document that it replaces
    filename: str | None = None  # likewise; empty for a text that came from no file
    is_demo: bool = False


@dataclass(frozen=True)
class Namesake:
    """A document that came from a file of the same name as a new one."""

    id: int
    title: str
    text: str
    audience: tuple[str, ...]


@dataclass(frozen=True)
class SplitDocument:
    id: int
    title: str
    revision: str
    audience: tuple[str, ...]
    is_demo: bool
    passages: Sequence[str]


# Gives the draft as it is to be stored, and the id of the document that it replaces, if any.
Placement = Callable[[Draft, Sequence[Namesake]], tuple[Draft, int | None]]


class Documents:
    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, draft: Draft) -> Document:
        with self._store.transaction() as connection:
            return _write(connection, draft)

    def add_or_replace(self, draft: Draft, place: Placement) -> tuple[Document, bool]:
        """The document, and whether it took another's place."""
        with self._store.transaction() as connection:
            revisions.advance(connection, _SUBJECT)  # Or two uploads of one file would miss each other.
            draft, replaced_id = place(draft, _namesakes(connection, draft))
            return _write(connection, draft, replaced_id), replaced_id is not None

    def replace(self, document_id: int, draft: Draft) -> Document:
        with self._store.transaction() as connection:
            return _write(connection, draft, document_id)

    def share(self, document_id: int, audience: Sequence[str]) -> Document:
        with self._store.transaction() as connection:
            _share(connection, document_id, audience)
            return _one(connection, document_id)

    def seed_once(self, drafts: Sequence[Draft]) -> None:
        """Adds them the first time that it is called on a store, and never again. None is stored twice."""
        with self._store.transaction() as connection:
            if revisions.claim(connection, _SEEDED):
                for draft in drafts:
                    if not connection.scalar(select(documents.c.id).filter_by(text=draft.text).limit(1)):
                        _write(connection, draft)

    def delete(self, document_id: int) -> None:
        with self._store.transaction() as connection:
            revisions.advance(connection, _SUBJECT)
            if not connection.execute(delete(documents).filter_by(id=document_id)).rowcount:
                raise not_found(document_id)

    def all(self) -> list[Document]:
        """Oldest first."""
        with self._store.reading() as connection:
            return _described(connection)

    def get(self, document_id: int) -> Document:
        with self._store.reading() as connection:
            return _one(connection, document_id)

    def text_of(self, document_id: int) -> str:
        with self._store.reading() as connection:
            text: str | None = connection.scalar(select(documents.c.text).filter_by(id=document_id))
        if text is None:
            raise not_found(document_id)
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
        columns = documents.c["id", "title", "revision", "audience", "is_demo"]
        query = select(*columns, passages.c.text).join_from(documents, passages)
        for start in range(0, len(ids), _IDS_PER_QUERY):
            batch = query.where(documents.c.id.in_(ids[start : start + _IDS_PER_QUERY]))
            with self._store.reading() as connection:
                rows = connection.execute(batch.order_by(documents.c.id, passages.c.position)).all()
            for (key, title, revision, audience, is_demo), group in groupby(rows, lambda row: row[:-1]):
                texts = [row.text for row in group]
                yield SplitDocument(key, title, revision, tuple(audience), is_demo, texts)


def stop_sharing_with(connection: Connection, identity: str) -> None:
    """Nor with its users, if it is a key."""
    prefix = prefix_of_users(identity)
    for document_id, audience in connection.execute(select(documents.c.id, documents.c.audience)).all():
        kept = [each for each in audience if each != identity and not (prefix and each.startswith(prefix))]
        if kept != audience:
            _share(connection, document_id, kept)


def not_found(document_id: int | None) -> NotFound:
    return NotFound(f"There is no document with id {document_id}.")


def _share(connection: Connection, document_id: int, audience: Sequence[str]) -> None:
    changes = {"audience": audience, "revision": revisions.advance(connection, _SUBJECT)}
    connection.execute(update(documents).filter_by(id=document_id).values(changes))


def _namesakes(connection: Connection, draft: Draft) -> list[Namesake]:
    """Those from the same file, or else from one of its name in any folder, or else of an unknown one."""
    name = documents.c.filename
    folder, _, last = (draft.filename or "").rpartition("/")
    elsewhere = name == last if folder else name.endswith(f"/{last}", autoescape=True)
    unknown = name.is_(None) & (documents.c.title == draft.title)
    query = select(*documents.c["id", "title", "text", "audience"]).where(~documents.c.is_demo).order_by("id")
    rows = connection.execute(query.where(name == draft.filename)).all()
    rows = rows or connection.execute(query.where(elsewhere | unknown)).all()
    return [Namesake(key, title, text, tuple(audience)) for key, title, text, audience in rows]


def _write(connection: Connection, draft: Draft, replaced_id: int | None = None) -> Document:
    revision = revisions.advance(connection, _SUBJECT)
    target = insert(documents) if replaced_id is None else update(documents).filter_by(id=replaced_id)
    optional = {"audience": draft.audience, "filename": draft.filename}
    statement = target.values(
        title=draft.title,
        text=draft.text,
        characters=len(draft.text),
        is_demo=draft.is_demo,
        revision=revision,
        **{name: value for name, value in optional.items() if value is not None},
    )
    document_id = connection.scalar(statement.returning(documents.c.id))
    if document_id is None:
        raise not_found(replaced_id)
    connection.execute(delete(passages).filter_by(document_id=document_id))
    rows = [
        {"document_id": document_id, "position": at, "text": text} for at, text in enumerate(draft.passages)
    ]
    connection.execute(insert(passages), rows)
    return _one(connection, document_id)


def _one(connection: Connection, document_id: int) -> Document:
    if found := _described(connection, documents.c.id == document_id):
        return found[0]
    raise not_found(document_id)


def _described(connection: Connection, *conditions: ColumnElement[bool]) -> list[Document]:
    count = select(func.count()).where(passages.c.document_id == documents.c.id).label("passages")
    columns = documents.c["id", "title", "audience", "characters", "updated_at", "is_demo"]
    query = select(*columns, count).where(*conditions).order_by(documents.c.id)
    return [Document.model_validate(row) for row in connection.execute(query)]
