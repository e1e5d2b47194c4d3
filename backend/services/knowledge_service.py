"""The company's documents: keeping them, and finding the passages that answer a question."""

import threading
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from pydantic import Field

from backend.core.errors import BadInput, TooLarge
from backend.knowledge import outline, relevance
from backend.knowledge.passages import Passage, best_sentences, split_passages
from backend.knowledge.readers import read_file
from backend.store.documents import Document, Documents, Draft
from backend.store.store import Store

if TYPE_CHECKING:
    from backend.knowledge.corpus import Corpus

__all__ = ["Document", "KnowledgeService", "Passage", "Upload", "best_sentences"]

MAX_TITLE_CHARS = 200


class Upload(Document, frozen=True):
    """A document as its uploader sees it."""

    warnings: list[str] = Field(default=[], description="What was left out of the file.")


class KnowledgeService:
    """Thread-safe. A search sees every change that any process committed before it."""

    def __init__(self, store: Store) -> None:
        self._documents = Documents(store)
        self._corpus: Corpus | None = None
        self._corpus_lock = threading.Lock()

    def add_text(self, title: str, text: str) -> Document:
        """Lines that start with `#` are headings."""
        return self._documents.add(_draft(title, text))

    def add_file(self, filename: str, data: bytes, title: str | None = None) -> Upload:
        """Without a title, it takes the document's own or else the file's name."""
        text, warnings = read_file(filename, data)
        return Upload(**dict(self._documents.add(_file_draft(filename, text, title))), warnings=warnings)

    def replace_text(self, document_id: int, title: str | None, text: str) -> Document:
        """Without a title, the document keeps the one that it has."""
        return self._documents.replace(document_id, _draft(title or self.document(document_id).title, text))

    def replace_file(self, document_id: int, filename: str, data: bytes, title: str | None = None) -> Upload:
        text, warnings = read_file(filename, data)
        return Upload(**dict(self.replace_text(document_id, title, text)), warnings=warnings)

    def delete(self, document_id: int) -> None:
        self._documents.delete(document_id)

    def documents(self) -> list[Document]:
        return self._documents.all()

    def document(self, document_id: int) -> Document:
        return self._documents.get(document_id)

    def text_of(self, document_id: int) -> str:
        return self._documents.text_of(document_id)

    def seed_once(self, folder: Path) -> None:
        """Adds the folder's files once in the life of a store, so a deleted one does not come back."""
        files = sorted(path for path in folder.glob("[!.]*") if path.is_file())
        drafts = [_file_draft(path.name, read_file(path.name, path.read_bytes()).text) for path in files]
        self._documents.seed_once(drafts)

    def search(self, question: str, k: int = 3) -> list[Passage]:
        """The best matches, best first, however poor."""
        return self._current_corpus().search(question, k)

    def relevant(self, question: str, k: int = 3) -> list[Passage]:
        """The matches that are worth showing to a model: none when the best one is beside the point."""
        return relevance.relevant(question, self.search(question, k))

    def _current_corpus(self) -> "Corpus":
        from backend.knowledge.corpus import Corpus  # Brings NumPy, which the server's start does not need.

        corpus = self._corpus
        if corpus and corpus.revision == self._documents.revision():
            return corpus
        with self._corpus_lock:
            self._corpus = (self._corpus or Corpus(None, {})).updated(self._documents)
            return self._corpus


def _file_draft(filename: str, text: str, title: str | None = None) -> Draft:
    # PureWindowsPath knows both separators, and some browsers send the whole path.
    fallback = outline.first_heading(text) or PureWindowsPath(filename).stem.replace("_", " ")
    return _draft(outline.one_line(title or "") or fallback[:MAX_TITLE_CHARS], text)


def _draft(title: str, text: str) -> Draft:
    if len(text) > outline.MAX_DOCUMENT_CHARS:
        raise TooLarge(f"The document has more than {outline.MAX_DOCUMENT_CHARS:,} characters. Split it up.")
    title, text = outline.one_line(title), outline.tidy(text)
    if not title or len(title) > MAX_TITLE_CHARS:
        raise BadInput(f"A document needs a title of 1 to {MAX_TITLE_CHARS} characters.")
    if not text:
        raise BadInput("The document has no text.", code="empty_document")
    return Draft(title, text, split_passages(text))
