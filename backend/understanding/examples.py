"""Worked examples for a model that writes SQL."""

from collections.abc import Sequence

from backend.database.catalog import Example
from backend.language.pt.concepts import concepts
from backend.language.pt.tokens import plain_words
from backend.understanding.grounding.grammar import FUNCTION_WORDS


def most_alike(question: str, examples: Sequence[Example]) -> list[Example]:
    """Those that share words of substance with the question, the most alike first."""
    asked = _substance(question)
    scores = {
        example: len(asked & (own := _substance(example.question))) / len(asked | own or {""})
        for example in examples
    }
    return sorted(filter(scores.get, scores), key=lambda example: -scores[example])


def _substance(question: str) -> frozenset[str]:
    return concepts(word for word in plain_words(question) if word not in FUNCTION_WORDS)
