"""BM25 over passages, in memory."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from backend.knowledge.terms import stem
from backend.knowledge.topics import Topic

_SATURATION = 1.2  # BM25's k1
_LENGTH_WEIGHT = 0.75  # BM25's b
_SYNONYM_WEIGHT = 0.5
_PAIR_WEIGHT = 0.25
# Among a handful of passages, every known word would look common beside an unknown one.
_LEAST_CORPUS = 100


@dataclass(frozen=True)
class Match:
    position: int
    score: float
    coverage: float


def encode(title: Sequence[str], passages: Iterable[Sequence[str]]) -> Iterator[NDArray[np.int64]]:
    """Turns the words of a document's passages into terms, as numbers that hold only within this process."""
    for position, words in enumerate(passages):
        own = list(map(stem, words))
        # The title often is in a passage's heading too. Only the opening, which speaks for the whole
        # document, counts it twice.
        from_title = [term for term in map(stem, title) if position == 0 or term not in own]
        yield np.array(list(map(hash, own + from_title)), dtype=np.int64)


class Index:
    """Immutable, so any number of threads may search it."""

    def __init__(self, encoded: Sequence[NDArray[np.int64]]) -> None:
        lengths = np.array([len(passage) for passage in encoded], dtype=np.int64)
        self._occurrences = occurrences = np.concatenate([np.empty(0, np.int64), *encoded])
        # A place counts terms from the start of the first passage. Sorted by term, they are the postings.
        self._places = occurrences.argsort()
        self._passage_at = np.repeat(np.arange(len(encoded), dtype=np.int32), lengths)
        self._size = len(encoded)
        relative_lengths = lengths * self._size / max(len(occurrences), 1)
        self._damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative_lengths)

    def holds(self, term: str) -> bool:
        return len(self._places_of(term)) > 0

    def search(
        self, topics: Sequence[Topic], k: int, eligible: NDArray[np.bool_] | None = None
    ) -> list[Match]:
        """The k best passages that share a topic with the question; of equals, the earlier."""
        scores, held = np.zeros(self._size), np.zeros(self._size)
        asked = 0.0
        for topic in topics:
            holders, counts = self._postings(topic)
            rarity = self._rarity(len(holders))
            scores[holders] += rarity * self._saturated(counts, holders)
            held[holders] += rarity
            asked += rarity
        for first, second in pairwise(topics):
            holders, pairs = np.unique(self._side_by_side(first.term, second.term), return_counts=True)
            scores[holders] += _PAIR_WEIGHT * self._rarity(len(holders)) * self._saturated(pairs, holders)
        if eligible is not None:
            scores *= eligible
        return [Match(int(at), float(scores[at]), float(held[at] / asked)) for at in _best(scores, k)]

    def _places_of(self, term: str) -> NDArray[np.intp]:
        first = self._occurrences.searchsorted(hash(term), "left", self._places)
        end = self._occurrences.searchsorted(hash(term), "right", self._places)
        return self._places[first:end]

    def _postings(self, topic: Topic) -> tuple[NDArray[np.intp], NDArray[np.floating]]:
        """The passages that hold the topic, and how many times; a synonym counts for less."""
        own = self._places_of(topic.term)
        places = np.concatenate([own, *map(self._places_of, topic.synonyms)])
        weights = np.full(len(places), _SYNONYM_WEIGHT)
        weights[: len(own)] = 1
        counts = np.bincount(self._passage_at[places], weights)
        holders = np.flatnonzero(counts > 0)
        return holders, counts[holders].astype(float)

    def _side_by_side(self, first: str, second: str) -> NDArray[np.int32]:
        """The passage of each place where the second term follows the first."""
        places = self._places_of(second)
        places = places[(self._occurrences[places - 1] == hash(first)) & (places > 0)]
        passages = self._passage_at[places]
        within_one: NDArray[np.int32] = passages[passages == self._passage_at[places - 1]]
        return within_one

    def _saturated(self, counts: NDArray[np.number], holders: NDArray[np.integer]) -> NDArray[np.floating]:
        saturated: NDArray[np.floating] = counts * (_SATURATION + 1) / (counts + self._damping[holders])
        return saturated

    def _rarity(self, holders: int) -> float:
        """The inverse document frequency. A term that no passage holds is the rarest of all."""
        return math.log((max(self._size, _LEAST_CORPUS) + 1) / (holders + 0.5))


def _best(scores: NDArray[np.float64], k: int) -> NDArray[np.intp]:
    found = np.flatnonzero(scores > 0)
    if 0 < k < len(found):  # Sorting every match would take longer than scoring them.
        found = found[scores[found] >= np.partition(scores[found], -k)[-k]]
    return found[np.argsort(-scores[found], kind="stable")[: max(k, 0)]]
