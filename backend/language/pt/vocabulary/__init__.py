"""The vocabulary files, loaded into the shapes that the stages look words up in."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, Generic, TypeVar

import yaml

from backend.language.pt.morphology import fold

T = TypeVar("T")
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load(name: str) -> dict[str, Any]:
    text = files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(text, _LOADER))


def written(entry: str | None) -> list[str]:
    return [phrase.strip() for phrase in entry.split(",")] if entry else []


def folded(entry: str | None) -> list[str]:
    return [fold(phrase) for phrase in written(entry)]


class Phrases(Generic[T]):
    """Phrases of one or more words, each with what it means."""

    def __init__(self, entries: Mapping[T, str]) -> None:
        self._meanings: dict[tuple[str, ...], list[T]] = {}
        for meaning, entry in entries.items():
            for phrase in folded(entry):
                self._meanings.setdefault(tuple(phrase.split()), []).append(meaning)
        self._longest = max(map(len, self._meanings))
        self.single_words = frozenset(phrase[0] for phrase in self._meanings if len(phrase) == 1)
        self.words = frozenset(word for phrase in self._meanings for word in phrase)

    def at(self, words: Sequence[str], start: int) -> Iterator[tuple[int, T]]:
        """The end and the meaning of each phrase that begins at `start`, the longest first."""
        for end in range(min(len(words), start + self._longest), start, -1):
            for meaning in self._meanings.get(tuple(words[start:end]), ()):
                yield end, meaning

    def occurs_in(self, words: Sequence[str]) -> bool:
        return any(next(self.at(words, start), None) for start in range(len(words)))


GRAMMAR = load("grammar")
NUMBERS = load("numbers")
CONCEPTS = load("concepts")
ABBREVIATIONS = load("abbreviations")
PLACES = load("places")
ENGLISH = load("english")
ACCENTS = load("accents")


def grammar_phrases(section: str) -> Phrases[str]:
    return Phrases({section: GRAMMAR[section]})
