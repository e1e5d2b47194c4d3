"""Turns the labels that programmers write into words that people say."""

import re

from backend.database.schema.glued import EXPANSIONS
from backend.language.pt import word_classes
from backend.language.pt.concepts import spelled
from backend.language.pt.morphology import fold, singular

MAX_NAME_WORDS = 5
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_ABOUT_THE_TABLE = re.compile(r"^(tabela|cadastro|registro|lista|relação) d[eao]s? ")


def spoken(label: str) -> str:
    """In lower case and written out: "valor bruto" for Vlr.Bruto."""
    words = (EXPANSIONS.get(word, word) for word in _WORD.findall(label.lower().replace("%", " percentual ")))
    return " ".join(spelled(word) if word.isascii() else word for word in words)


def names_in(*labels: str) -> list[str]:
    """The labels that are short enough to be names."""
    phrases = map(spoken, labels)
    return list(dict.fromkeys(phrase for phrase in phrases if 0 < len(phrase.split()) <= MAX_NAME_WORDS))


def row_names(label: str) -> list[str]:
    """What one row is called: "nota fiscal", in a table labelled "Cadastro de Notas Fiscais"."""
    return [_in_the_singular(name.split()) for name in names_in(_ABOUT_THE_TABLE.sub("", spoken(label)))]


def _in_the_singular(words: list[str]) -> str:
    end = next((n for n, word in enumerate(words) if fold(word) in word_classes.LINKING), len(words))
    return " ".join([*map(_singular, words[:end]), *words[end:]])


def _singular(word: str) -> str:
    """With its accents, which the morphology does without."""
    one = singular(fold(word))
    return word[: len(one)] if fold(word).startswith(one) else spelled(one)
