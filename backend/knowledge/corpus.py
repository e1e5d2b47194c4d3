"""The stored documents, and the part of them that each viewer may search."""

from collections.abc import Mapping
from functools import lru_cache

from backend.knowledge.audience import Viewer
from backend.knowledge.shelf import Entry, Shelf, entry_of
from backend.store.documents import Documents

_KEPT_VIEWERS, _KEPT_SHELVES = 256, 16


class Corpus:
    """The documents as they were at one revision of the store."""

    def __init__(self, revision: str | None, entries: Mapping[int, Entry]) -> None:
        self.revision = revision
        self._entries = entries

        # These do not refer to `self`, so an outdated corpus frees its indexes at once.
        @lru_cache(_KEPT_VIEWERS)
        def ids_seen_by(viewer: Viewer) -> frozenset[int]:
            return frozenset(key for key, entry in entries.items() if viewer.sees(entry.document))

        @lru_cache(_KEPT_SHELVES)
        def shelf_of(ids: frozenset[int]) -> Shelf:
            return Shelf([entries[key] for key in sorted(ids)])

        self._ids_seen_by, self._shelf_of = ids_seen_by, shelf_of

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
            entries[document.id] = entry_of(document)
        return Corpus(revision, entries)

    def seen_by(self, viewer: Viewer) -> Shelf:
        """Indexed apart, so that no score or corrected spelling tells of a document that is left out."""
        return self._shelf_of(self._ids_seen_by(viewer))
