"""The stored documents as one searchable whole."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from backend.knowledge.index import Index, encode
from backend.knowledge.passages import Passage
from backend.knowledge.terms import content_words, stem
from backend.knowledge.topics import Topic, topics
from backend.store.documents import Documents, SplitDocument

# A shorter word is too often one letter away from another real word.
_SHORTEST_MISSPELT = 7
# Bounds the work of a search whatever the question's length.
_MOST_TOPICS = 40


@dataclass(frozen=True)
class _Entry:
    document: SplitDocument
    encoded: list[NDArray[np.int64]]
    long_words: tuple[str, ...]


class Corpus:
    """The documents as they were at one revision of the store."""

    def __init__(self, revision: str | None, entries: Mapping[int, _Entry]) -> None:
        self.revision = revision
        self._entries = dict(sorted(entries.items()))
        ordered = self._entries.values()
        self._passages = [(entry.document, text) for entry in ordered for text in entry.document.passages]
        self._index = Index([passage for entry in ordered for passage in entry.encoded])
        self._spellings: dict[str, list[str]] = {}  # by first letter, which is seldom the mistyped one
        for word in sorted(set[str]().union(*(entry.long_words for entry in ordered))):
            self._spellings.setdefault(word[0], []).append(word)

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
            entries[document.id] = _entry(document)
        return Corpus(revision, entries)

    def search(self, question: str, k: int) -> list[Passage]:
        wanted = [self._respelt(topic) for topic in topics(question)[:_MOST_TOPICS]]
        found = [(*self._passages[match.position], match) for match in self._index.search(wanted, k)]
        return [
            Passage(document.id, document.title, text, match.score, match.coverage)
            for document, text, match in found
        ]

    def _respelt(self, topic: Topic) -> Topic:
        """A long word that no document has, one keystroke from a word that some do, is taken for it."""
        if topic.synonyms or not _may_be_misspelt(topic.word) or self._index.holds(topic.term):
            return topic
        known = self._spellings.get(topic.word[0], [])
        nearest = process.extractOne(topic.word, known, scorer=OSA.distance, score_cutoff=1)
        return replace(topic, term=stem(nearest[0])) if nearest else topic


def _entry(document: SplitDocument) -> _Entry:
    title, texts = content_words(document.title), list(map(content_words, document.passages))
    long_words = tuple(filter(_may_be_misspelt, set(title).union(*texts)))
    return _Entry(document, list(encode(title, texts)), long_words)


def _may_be_misspelt(word: str) -> bool:
    return len(word) >= _SHORTEST_MISSPELT and word.isalpha()
