"""The stored documents as one searchable whole."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from backend.knowledge.index import Index, encode
from backend.knowledge.passages import Passage
from backend.store.documents import Documents, SplitDocument


@dataclass(frozen=True)
class _Entry:
    document: SplitDocument
    encoded: list[NDArray[np.int64]]


class Corpus:
    """The documents as they were at one revision of the store."""

    def __init__(self, revision: str | None, entries: Mapping[int, _Entry]) -> None:
        self.revision = revision
        self._entries = dict(sorted(entries.items()))
        ordered = self._entries.values()
        self._passages = [(entry.document, text) for entry in ordered for text in entry.document.passages]
        self._index = Index([passage for entry in ordered for passage in entry.encoded])

    def updated(self, documents: Documents) -> "Corpus":
        """Itself if nothing has changed. Otherwise only the changed documents are read again."""
        revision = documents.revision()
        if revision == self.revision:
            return self
        stored = documents.revisions()
        entries = {
            key: entry for key, entry in self._entries.items() if stored.get(key) == entry.document.revision
        }
        for document in documents.split(sorted(stored.keys() - entries.keys())):
            encoded = [encode(document.title, text) for text in document.passages]
            entries[document.id] = _Entry(document, encoded)
        return Corpus(revision, entries)

    def search(self, question: str, k: int) -> list[Passage]:
        found = [(*self._passages[match.position], match) for match in self._index.search(question, k)]
        return [
            Passage(document.id, document.title, text, match.score, match.coverage)
            for document, text, match in found
        ]
