"""Turns Portuguese text into search terms, the same for every inflection and with or without accents."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer

_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_ºª]+")
_HYPHENATED = re.compile(r"\b[^\W\d_]+(?:[-\u2010\u2011][^\W\d_]+)+")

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
# Snowball leaves this suffix on short roots, which parts `pagamento` from `pagar`.
_NOUN_ENDING = re.compile("(?<=...)[ai]ment$")
# Their stems would be those of `feriado`, `prazo` and `fatura`.
_UNSTEMMED = {"ferias", "prazer", "faturamento"}

_stemmer = snowballstemmer.stemmer("portuguese")
_stemmer_lock = threading.Lock()  # The stemmer keeps the word that it is working on.


def terms(text: str) -> list[str]:
    """The stems of the content words, in order."""
    return list(map(stem, content_words(text)))


def indexed_words(text: str) -> list[str]:
    """The content words, then each hyphenated one in a single piece, so that "wifi" finds "Wi-Fi"."""
    return content_words(text) + ["".join(parts) for parts in compounds(text)]


def compounds(text: str) -> list[list[str]]:
    """The parts of each hyphenated word."""
    return list(map(words, _HYPHENATED.findall(text)))


def content_words(text: str) -> list[str]:
    stop_words = _stop_words()
    return [word for word in words(text) if word not in stop_words]


def words(text: str) -> list[str]:
    """In lower case and without accents."""
    lowered = unicodedata.normalize("NFC", text).casefold()
    return list(map(_fold, _WORD.findall(lowered.replace("e-mail", "email"))))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Takes a word as `words` gives it."""
    if word in _UNSTEMMED:
        return word
    word = _IRREGULAR.get(word) or _PLURAL_ENDING.sub(lambda ending: _SINGULARS[ending[1]], word)
    word = _UNACCENTED_ENDING.sub(lambda ending: _ACCENTED[ending[1]], word)
    with _stemmer_lock:
        return _NOUN_ENDING.sub("", _fold(_stemmer.stemWord(word)))


def vocabulary_lines(name: str) -> list[str]:
    """The lines of a file in `vocabulary`, without its comments."""
    lines = (Path(__file__).with_name("vocabulary") / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@lru_cache(maxsize=200_000)
def _fold(word: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold())


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(word for line in vocabulary_lines("stop_words.txt") for word in words(line))
