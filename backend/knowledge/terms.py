"""Turns Portuguese text into search terms, the same for every inflection and with or without accents."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer

_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
# Set phrases whose words name no subject in them, though they would elsewhere.
_FORMULA = re.compile(
    r"\b(bom dia|boa (tarde|noite)|tudo (bom|certo)|ate (logo|amanha)|(de|pela|sua) ajuda|me ajud(a|e|ar)"
    r"|como funcionam?|quanto tempo|que horas sao\W*$|seu nome\W*$)(?!\w)"
)
_ORDINAL_MARKS = re.compile("[ºª]")
_SPELLED_NUMBER = re.compile("zero|dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez|vinte|cem|mil")

# Snowball misses the irregular plurals and knows some suffixes only with their accents. Folding first and
# then putting those accents back gives `operacoes` and `operação` one stem.
_IRREGULAR = {"uteis": "util", "faceis": "facil", "dificeis": "dificil", "frageis": "fragil"}
_SINGULARS = {"oes": "ao", "aes": "ao", "ais": "al", "eis": "el", "ns": "m"}
_ACCENTED = {
    "acao": "ação",
    "ucao": "ução",
    "encia": "ência",
    "ancia": "ância",
    "avel": "ável",
    "ivel": "ível",
}
_PLURAL_ENDING = re.compile(f"(?<=..)({'|'.join(_SINGULARS)})$")
_UNACCENTED_ENDING = re.compile(f"({'|'.join(_ACCENTED)})s?$")

_stemmer = snowballstemmer.stemmer("portuguese")
_stemmer_lock = threading.Lock()  # The stemmer keeps the word that it is working on.


def terms(text: str) -> list[str]:
    """The stems of the content words, in order."""
    return [_stem(word) for word in _content_words(_fold(text))]


def question_terms(question: str) -> list[str]:
    """Each term once, without set phrases. Numbers alone name no subject, so they give no terms."""
    words = _content_words(_FORMULA.sub(" ", _fold(question)))
    if all(word.isdigit() or len(word) == 1 or _SPELLED_NUMBER.fullmatch(word) for word in words):
        return []
    return list(dict.fromkeys(map(_stem, words)))


def _content_words(folded: str) -> list[str]:
    stop_words = _stop_words()
    return [word for word in _WORD.findall(folded.replace("e-mail", "email")) if word not in stop_words]


def _fold(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", _ORDINAL_MARKS.sub(" ", text)).casefold())


@lru_cache(maxsize=200_000)
def _stem(folded: str) -> str:
    word = _IRREGULAR.get(folded) or _PLURAL_ENDING.sub(lambda ending: _SINGULARS[ending[1]], folded)
    word = _UNACCENTED_ENDING.sub(lambda ending: _ACCENTED[ending[1]], word)
    with _stemmer_lock:
        return _fold(_stemmer.stemWord(word))


@cache
def _stop_words() -> frozenset[str]:
    lines = Path(__file__).with_name("stop_words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in _fold(line).split())
