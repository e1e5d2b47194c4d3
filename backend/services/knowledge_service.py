"""The company's documents: keeping them, and finding the passages that answer a question."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from pydantic import Field

from backend.caller import LOCAL_CALLER, Caller
from backend.core.errors import BadInput
from backend.knowledge import outline, relevance, versions
from backend.knowledge.audience import Viewer, audience_of
from backend.knowledge.passages import Passage, best_sentences, split_passages
from backend.knowledge.readers import read_file
from backend.store.documents import Document, Documents, Draft, not_found
from backend.store.store import Store

if TYPE_CHECKING:
    from backend.knowledge.corpus import Corpus
    from backend.knowledge.shelf import Shelf

__all__ = ["Document", "KnowledgeService", "Passage", "Upload", "best_sentences"]

MAX_TITLE_CHARS = 200

Audience = Iterable[str] | None  # as the user wrote it


class Upload(Document, frozen=True):
    """A document as its uploader sees it."""

    replaced: bool = Field(default=False, description="Whether it took the place of an earlier version.")
    warnings: list[str] = Field(default=[], description="What was left out of the file.")


class KnowledgeService:
    """Thread-safe. A search sees every change that any process committed before it."""

    def __init__(self, store: Store) -> None:
        self._documents = Documents(store)
        self._corpus: Corpus | None = None
        self._corpus_lock = threading.Lock()
        self._shows_the_demo = False

    def add_text(self, title: str, text: str, audience: Audience = None) -> Document:
        """Lines that start with `#` are headings."""
        return self._documents.add(replace(_draft(title, text, audience), filename=""))

    def add_file(
        self, filename: str, data: bytes, title: str | None = None, audience: Audience = None
    ) -> Upload:
        """Replaces its earlier version. Without a title, it takes the document's own or the file's name."""
        text, warnings = read_file(filename, data)
        title = outline.one_line(title or "")
        draft = _draft(title or _own_title(filename, text), text, audience)
        document, replaced = self._documents.add_or_replace(
            replace(draft, filename=_comparable(filename)), partial(versions.placed, is_titled=bool(title))
        )
        return Upload(**dict(document), replaced=replaced, warnings=warnings)

    def replace_text(
        self, document_id: int, title: str | None, text: str, audience: Audience = None
    ) -> Document:
        """Without a title or an audience, the document keeps the one that it has."""
        draft = _draft(title or self.document(document_id).title, text, audience)
        return self._documents.replace(document_id, draft)

    def replace_file(
        self,
        document_id: int,
        filename: str,
        data: bytes,
        title: str | None = None,
        audience: Audience = None,
    ) -> Upload:
        text, warnings = read_file(filename, data)
        draft = _draft(title or self.document(document_id).title, text, audience)
        document = self._documents.replace(document_id, replace(draft, filename=_comparable(filename)))
        return Upload(**dict(document), replaced=True, warnings=warnings)

    def share(self, document_id: int, audience: Iterable[str]) -> Document:
        """The audience takes the place of the one that it had."""
        return self._documents.share(self.document(document_id).id, audience_of(audience))

    def delete(self, document_id: int) -> None:
        self._documents.delete(document_id)

    def documents(self, caller: Caller = LOCAL_CALLER) -> list[Document]:
        return [
            _as_told_to(caller, each) for each in filter(self._viewer(caller).sees, self._documents.all())
        ]

    def document(self, document_id: int, caller: Caller = LOCAL_CALLER) -> Document:
        """One that the caller may not read is not found."""
        if not self._viewer(caller).sees(document := self._documents.get(document_id)):
            raise not_found(document_id)
        return _as_told_to(caller, document)

    def text_of(self, document_id: int, caller: Caller = LOCAL_CALLER) -> str:
        return self._documents.text_of(self.document(document_id, caller).id)

    def seed_once(self, folder: Path) -> None:
        """Adds the demo's files once in the life of a store, so a deleted one does not come back.

        They are invented, so a service on the same store that never calls this does not see them.
        """
        texts = {path.name: read_file(path.name, path.read_bytes()).text for path in folder.glob("[!.]*")}
        drafts = [_draft(_own_title(name, text), text, None) for name, text in sorted(texts.items())]
        self._documents.seed_once([replace(draft, is_demo=True) for draft in drafts])
        self._shows_the_demo = True

    def search(self, question: str, k: int = 3, caller: Caller = LOCAL_CALLER) -> list[Passage]:
        """The best matches, best first, however poor."""
        return self.shelf_of(caller).search(question, k)

    def relevant(self, question: str, k: int = 3, caller: Caller = LOCAL_CALLER) -> list[Passage]:
        """The matches that are worth showing to a model: none when the best one is beside the point."""
        return relevance.relevant(question, self.search(question, k, caller))

    def shelf_of(self, caller: Caller) -> "Shelf":
        """All that the caller may search."""
        from backend.knowledge.corpus import Corpus  # Brings NumPy, which the server's start does not need.

        corpus = self._corpus
        is_current = corpus and corpus.revision == self._documents.revision()
        with self._corpus_lock:
            if not (self._corpus and is_current):
                self._corpus = (self._corpus or Corpus(None, {})).updated(self._documents)
            return self._corpus.seen_by(self._viewer(caller))

    def _viewer(self, caller: Caller) -> Viewer:
        return Viewer(caller.identity if caller.row_scope else None, self._shows_the_demo)


def _as_told_to(caller: Caller, document: Document) -> Document:
    """Who else reads it would name other clients."""
    return document if caller.role == "ops" else document.model_copy(update={"audience": ()})


def _own_title(filename: str, text: str) -> str:
    # PureWindowsPath knows both separators, and some browsers send the whole path.
    return (outline.first_heading(text) or PureWindowsPath(filename).stem.replace("_", " "))[:MAX_TITLE_CHARS]


def _comparable(filename: str) -> str:
    return outline.one_line(PureWindowsPath(filename).as_posix()).casefold()


def _draft(title: str, text: str, audience: Audience) -> Draft:
    outline.refuse_if_too_long(len(text))
    title, text = outline.one_line(title), outline.tidy(text)
    if not title or len(title) > MAX_TITLE_CHARS:
        raise BadInput(f"A document needs a title of 1 to {MAX_TITLE_CHARS} characters.")
    if not text:
        raise BadInput("The document has no text.", code="empty_document")
    return Draft(title, text, split_passages(text), None if audience is None else audience_of(audience))
