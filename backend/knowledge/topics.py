"""What a question is about: its content words, each with the other ways to say it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from backend.knowledge.terms import content_words, stem, vocabulary_lines, words

# Set phrases whose words name no subject in them, though they would elsewhere.
_FORMULA = re.compile(
    r"\b(bom dia|boa (tarde|noite)|tudo (bom|certo)|ate (logo|amanha)|(de|pela|sua) ajuda|me ajud(a|e|ar)"
    r"|como funcionam?|quanto tempo|e (possivel|necessario)|que (horas sao|dia e hoje)$|seu nome$)\b"
)
NUMBER = re.compile(
    r"\d+|zero|dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez|onze|doze|quinze|vinte|trinta|"
    r"quarenta|cinquenta|sessenta|noventa|cem|mil"
)


@dataclass(frozen=True)
class Topic:
    word: str
    term: str
    synonyms: frozenset[str]  # as terms


def topics(question: str) -> list[Topic]:
    """In order, each term once. Numbers alone name no subject, so they give none."""
    text = f" {_FORMULA.sub(' ', ' '.join(words(question)))} "
    phrases, synonyms = _thesaurus()
    for phrase, word in phrases.items():
        text = text.replace(f" {phrase} ", f" {word} ")
    by_term = {stem(word): word for word in content_words(text)}
    if all(len(word) == 1 or NUMBER.fullmatch(word) for word in by_term.values()):
        return []
    return [Topic(word, term, synonyms.get(term, frozenset())) for term, word in by_term.items()]


@cache
def _thesaurus() -> tuple[dict[str, str], dict[str, frozenset[str]]]:
    """The word that each phrase stands for, and each term's synonyms."""
    phrases: dict[str, str] = {}
    synonyms: dict[str, frozenset[str]] = defaultdict(frozenset)
    for line in vocabulary_lines("synonyms.txt"):
        entries = [" ".join(words(entry)) for entry in line.split(",")]
        phrases |= {entry: entries[0] for entry in entries if " " in entry}
        group = {stem(entry) for entry in entries if " " not in entry}
        for term in group:
            synonyms[term] |= group - {term}
    return phrases, dict(synonyms)
