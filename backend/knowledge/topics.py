"""What a question is about: its content words, each with the other ways to say it."""

import re
from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from backend.knowledge.terms import compounds, content_words, stem, vocabulary_lines, words

# Set phrases whose words name no subject in them, though they would elsewhere.
_FORMULA = re.compile(
    r"\b(bom dia|boa (tarde|noite)|tudo (bom|certo)|ate (logo|amanha)|(de|pela|sua) ajuda|me ajud(a|e|ar)"
    r"|valor(?= d[aeo]s? (taxa|tarifa|multa))"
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

    @property
    def is_listed(self) -> bool:
        return self.term in _thesaurus()[1]

    def is_in(self, held: Set[str]) -> bool:
        return self.term in held or not self.synonyms.isdisjoint(held)


def topics(question: str) -> list[Topic]:
    """In order, each term once. Numbers alone name no subject, so they give none."""
    text = f" {_FORMULA.sub(' ', ' '.join(words(question)))} "
    phrases, synonyms = _thesaurus()
    for phrase, word in phrases.items():
        text = text.replace(f" {phrase} ", f" {word} ")
    by_term = {stem(word): word for word in content_words(text)}
    if all(len(word) == 1 or NUMBER.fullmatch(word) for word in by_term.values()):
        return []
    joined = _joined([*compounds(question), *map(list, pairwise(by_term.values()))])
    return [
        Topic(word, term, synonyms.get(term, frozenset()) | joined[word]) for term, word in by_term.items()
    ]


def _joined(neighbours: list[list[str]]) -> dict[str, set[str]]:
    """For each word, what it makes with its neighbour: a document may write "Wi-Fi" or "wi fi" as "wifi"."""
    joined: dict[str, set[str]] = defaultdict(set)
    for parts in neighbours:
        if (whole := "".join(parts)).isalpha():
            for part in parts:
                joined[part].add(stem(whole))
    return joined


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
