"""What a word means."""

import re
from collections.abc import Iterable
from functools import lru_cache

from backend.language.pt import word_classes
from backend.language.pt.morphology import (
    fold,
    in_order,
    is_irregular_participle,
    lemma,
    looks_like_verb,
    root,
    singular,
)
from backend.language.pt.vocabulary import CONCEPTS, folded, written

_nouns: dict[str, str] = {}
_verbs: dict[str, str] = {}
_english: set[str] = set()
_spellings: dict[str, str] = {}
for _head, _entry in (CONCEPTS["things"] | CONCEPTS["others"]).items():
    for _word in (_head, *written(_entry)):
        if _word.startswith("+"):
            _verbs[root(fold(_word[1:]))] = fold(_head)
        elif _word.startswith("~"):
            _nouns[singular(_word[1:])] = fold(_head)
            _english.add(singular(_word[1:]))
        else:
            _nouns[singular(fold(_word))] = fold(_head)
            _spellings[fold(_word)] = _word
_by_lemma = {lemma(noun): noun for noun in reversed(_nouns) if noun not in _english}

THINGS = frozenset(map(fold, CONCEPTS["things"]))
_NEVER_VERBS = THINGS | word_classes.PARTICIPLE_NOUNS
KNOWN_NOUNS = frozenset(_nouns)
KINDS = {kind: frozenset(folded(entry)) for kind, entry in CONCEPTS["kinds"].items()}


@lru_cache(maxsize=50_000)
def concept(word: str) -> str:
    """The head of the word's synonym group; for a word outside the vocabulary, its singular."""
    noun = singular(word)
    noun = word.removesuffix("s") if noun not in _nouns and word.removesuffix("s") in _english else noun
    return _nouns.get(noun) or _verbs.get(root(word)) or _nouns.get(_by_lemma.get(lemma(word), ""), noun)


def concepts(words: Iterable[str]) -> frozenset[str]:
    return frozenset(map(concept, words))


def is_known(word: str) -> bool:
    return concept(word) in _nouns


def is_portuguese(word: str) -> bool:
    return is_known(word) and singular(word) not in _english


def is_verb(word: str) -> bool:
    """Tells "emitidas" and "vence" from "emissão" and "pedido"."""
    if singular(word) in _nouns:
        return is_irregular_participle(word) or (
            looks_like_verb(word) and _nouns[singular(word)] not in _NEVER_VERBS
        )
    return looks_like_verb(word) or root(word) in _verbs


def spelled(word: str) -> str:
    """A folded word with its accents back, where the vocabulary has them."""
    if word in _spellings or not word.endswith("s"):
        return _spellings.get(word) or re.sub("ao$", "ão", re.sub("cao$", "ção", word))
    if word.endswith("oes"):
        return word.removesuffix("coes") + "ções" if word.endswith("coes") else word[:-3] + "ões"
    stem = _spellings.get(singular(word), word)
    shared = next((n for n in range(len(stem), 0, -1) if word.startswith(fold(stem[:n]))), 0)
    return stem[:shared] + word[shared:]


def completions(short: str) -> list[str]:
    """The nouns that an abbreviation may be short for: "assin" by its start, "armz" by its letters."""
    if len(short) < 4 or singular(short) in _nouns:
        return []
    portuguese = [
        noun
        for noun in _nouns
        if noun not in _english and noun[:3] == short[:3] and len(noun) > len(short) + 1
    ]
    is_clipped = short[-1] not in "aeiou"
    by_start = [noun for noun in portuguese if noun.startswith(short)]
    return (by_start or [noun for noun in portuguese if in_order(short, noun)]) if is_clipped else []


def plain_form(word: str) -> str:
    """Number and gender set aside, except between two known words such as cargo and carga."""
    noun = singular(word)
    return noun if noun in _nouns else _by_lemma.get(lemma(word), lemma(word))


def stored_keys(word: str) -> set[str]:
    """The keys under which a word of the database is indexed."""
    keys = {f"word:{plain_form(word)}", f"concept:{concept(word)}", f"root:{root(word)}"}
    if is_verb(word):
        keys.add(f"verb:{root(word)}")
    if len(word) >= 3 and not is_known(word) and word[-1] not in "aeio":
        keys.add(f"start:{word}")
    return keys


class WordList:
    """Words from a vocabulary file, matched in any of their forms."""

    def __init__(self, entry: str) -> None:
        words = folded(entry)
        self._roots = {root(word[1:]) for word in words if word.startswith("+")}
        self._lemmas = {lemma(word) for word in words if not word.startswith("+")}

    def __contains__(self, word: str) -> bool:
        return lemma(word) in self._lemmas or (root(word) in self._roots and singular(word) not in THINGS)
