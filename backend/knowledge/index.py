"""BM25 over passages, in memory."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from backend.knowledge.terms import question_terms, terms

_SATURATION = 1.2  # BM25's k1
_LENGTH_WEIGHT = 0.75  # BM25's b
# Among a handful of passages, every known word would look common beside an unknown one.
_LEAST_CORPUS = 100


@dataclass(frozen=True)
class Match:
    position: int
    score: float
    coverage: float


def encode(title: str, text: str) -> NDArray[np.int64]:
    """A passage's terms as numbers, which hold only within this process."""
    own = terms(text)
    # The title often is the passage's heading too; counted twice, it would drown the body's words.
    return np.array([hash(term) for term in (*own, *set(terms(title)).difference(own))], dtype=np.int64)


class Index:
    """Immutable, so any number of threads may search it."""

    def __init__(self, encoded: Sequence[NDArray[np.int64]]) -> None:
        lengths = np.array([len(passage) for passage in encoded], dtype=np.int64)
        occurrences = np.concatenate([np.empty(0, np.int64), *encoded])
        order = occurrences.argsort()
        # Side by side and sorted by term: every occurrence of a term, and the passage that it is in.
        self._terms = occurrences[order]
        self._positions = np.repeat(np.arange(len(encoded), dtype=np.int32), lengths)[order]
        self._size = len(encoded)
        relative_lengths = lengths * self._size / max(len(occurrences), 1)
        self._damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative_lengths)

    def search(self, question: str, k: int) -> list[Match]:
        """The k best passages that share a term with the question; of equals, the earlier."""
        scores, held = np.zeros(self._size), np.zeros(self._size)
        asked = 0.0
        for term in question_terms(question):
            positions, counts = self._postings(term)
            saturated = counts * (_SATURATION + 1) / (counts + self._damping[positions])
            rarity = self._rarity(len(positions))
            scores[positions] += rarity * saturated
            held[positions] += rarity
            asked += rarity
        found = scores.nonzero()[0]
        best = found[np.argsort(-scores[found], kind="stable")[: max(k, 0)]]
        return [Match(int(at), float(scores[at]), float(held[at] / asked)) for at in best]

    def _postings(self, term: str) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        first, end = self._terms.searchsorted(hash(term)), self._terms.searchsorted(hash(term), "right")
        return np.unique(self._positions[first:end], return_counts=True)

    def _rarity(self, holders: int) -> float:
        """The inverse document frequency. A term that no passage holds is the rarest of all."""
        return math.log((max(self._size, _LEAST_CORPUS) + 1) / (holders + 0.5))
