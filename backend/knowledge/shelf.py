"""Some documents as one searchable whole."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from backend.knowledge import provisions
from backend.knowledge.index import Index, encode
from backend.knowledge.passages import Passage
from backend.knowledge.provisions import Provision
from backend.knowledge.terms import indexed_words, stem, terms
from backend.knowledge.topics import Topic, topics
from backend.store.documents import SplitDocument

# A shorter word is too often one letter away from another real word.
_SHORTEST_MISSPELT = 7
# Bounds the work of a search whatever the question's length.
_MOST_TOPICS = 40
_LONGEST_TITLE = 80


@dataclass(frozen=True)
class Entry:
    """A document, with what every shelf that holds it needs."""

    document: SplitDocument
    encoded: list[NDArray[np.int64]]
    long_words: tuple[str, ...]
    title_terms: frozenset[str]
    provisions: Mapping[Provision, str]


def entry_of(document: SplitDocument) -> Entry:
    title, texts = indexed_words(document.title), list(map(indexed_words, document.passages))
    long_words = tuple(filter(_may_be_misspelt, set(title).union(*texts)))
    # A PDF's title is its file's name, and the one that people know it by is its first line.
    opening = document.passages[0].partition("\n")[0]
    is_a_title = len(opening) <= _LONGEST_TITLE and opening[-1:].isalnum() and not opening.startswith("#")
    title_terms = frozenset(terms(f"{document.title} {opening if is_a_title else ''}"))
    numbered = provisions.texts_in(document.passages)
    return Entry(document, list(encode(title, texts)), long_words, title_terms, numbered)


class Shelf:
    """Immutable, so any number of threads may search it."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._passages = [(entry.document, text) for entry in entries for text in entry.document.passages]
        self._document_ids = np.array([document.id for document, _ in self._passages])
        self._index = Index([passage for entry in entries for passage in entry.encoded])
        self._spellings: dict[str, list[str]] = {}  # by first letter, which is seldom the mistyped one
        for word in sorted(set[str]().union(*(entry.long_words for entry in entries))):
            self._spellings.setdefault(word[0], []).append(word)

    def search(self, question: str, k: int, within: Collection[int] = ()) -> list[Passage]:
        """`within` keeps it to the documents with those ids."""
        wanted = [self._respelt(topic) for topic in topics(question)[:_MOST_TOPICS]]
        eligible = np.isin(self._document_ids, list(within)) if within else None
        return [
            Passage(document.id, document.title, text, match.score, match.coverage)
            for match in self._index.search(wanted, k, eligible)
            for document, text in [self._passages[match.position]]
        ]

    def titled(self, name: str) -> set[int]:
        """The documents with that title, or else with a longer one that holds it."""
        wanted = frozenset(terms(name))
        holders = [entry for entry in self._entries if wanted and wanted <= entry.title_terms]
        same_words = [entry for entry in holders if wanted == entry.title_terms]
        exact = [entry for entry in self._entries if entry.document.title == name]
        return {entry.document.id for entry in exact or same_words or holders}

    def stating(self, provision: Provision, within: Collection[int] = ()) -> Iterator[Passage]:
        """Its text, from each document that has it."""
        for entry in self._entries:
            document = entry.document
            if (text := entry.provisions.get(provision)) and (not within or document.id in within):
                yield Passage(document.id, document.title, text, score=1, coverage=1)

    def _respelt(self, topic: Topic) -> Topic:
        """A long word that no document has, one keystroke from a word that some do, is taken for it."""
        if topic.is_listed or not _may_be_misspelt(topic.word) or self._index.holds(topic.term):
            return topic
        known = self._spellings.get(topic.word[0], [])
        nearest = process.extractOne(topic.word, known, scorer=OSA.distance, score_cutoff=1)
        return replace(topic, term=stem(nearest[0])) if nearest else topic


def _may_be_misspelt(word: str) -> bool:
    return len(word) >= _SHORTEST_MISSPELT and word.isalpha()
