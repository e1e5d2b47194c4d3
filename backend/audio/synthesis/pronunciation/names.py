"""Abbreviations, states, symbols and words in capitals."""

import re

from backend.audio.synthesis.words import WORDS, any_of, word_set
from backend.language.pt.concepts import spelled
from backend.language.pt.morphology import fold
from backend.language.pt.vocabulary import PLACES, written

_ABBREVIATIONS: dict[str, str] = WORDS["abbreviations"]
_SYMBOLS: dict[str, str] = WORDS["symbols"]
_STATES = {names[0]: names[1] for names in map(written, PLACES["states"])}
_UNMISTAKABLE_STATES = word_set("unmistakable_states")
_SAID_AS_WORDS, _SPELLED_OUT = word_set("said_as_words"), word_set("spelled_out")
_LONGEST_ACRONYM = 4

_ABBREVIATION = re.compile(rf"(?<![\w.])(?:{any_of(_ABBREVIATIONS)})(?:(?<=[.º°])|(?!\w))", re.IGNORECASE)
_SYMBOL = re.compile(any_of(_SYMBOLS))
_STATE = re.compile(rf"(?<!\w)(?<![A-Z]{{2}} )(?<!\d )({any_of(_STATES)})(?![\w$]|[- ]?\d|-\w| [A-Z]{{2}})")
_ABOUT_PLACES = re.compile(
    rf"\b(?i:estados?|ufs?|cidades?)\b|(\b(em|de|d[oa]|n[oa]|para) |[a-zà-ú](/| - )){_STATE.pattern}"
)
_CAPITALS = re.compile(r"\b[A-ZÀ-Ý]+(?:_[A-ZÀ-Ý]+)+\b|\b[A-ZÀ-Ý]{2,}(?=s?\b)")
_VOWEL = re.compile("[aeiouy]")
_SYLLABLES = re.compile(r"(?:(?:[bcdfgptv][lr]|[cln]h|[^aeiou])?[aeiou][lmnrsxz]?)+")


def say_abbreviations(text: str) -> str:
    def in_full(found: re.Match[str]) -> str:
        is_also_the_full_stop = found.end() == len(text) and text.endswith(".")
        return _ABBREVIATIONS.get(found[0].lower(), found[0]) + ("." if is_also_the_full_stop else " ")

    return _ABBREVIATION.sub(in_full, text)


def say_states(text: str) -> str:
    """Only where the sentence is about places: elsewhere PE may stand for "pendente", and is spelled."""
    if _ABOUT_PLACES.search(text) or _UNMISTAKABLE_STATES.intersection(_STATE.findall(text)):
        return re.sub(f"(/)?{_STATE.pattern}", lambda found: ", " * bool(found[1]) + _STATES[found[2]], text)
    return text


def say_symbols(text: str) -> str:
    return _SYMBOL.sub(lambda found: f" {_SYMBOLS[found[0]]} ", text)


def say_capitals(text: str) -> str:
    """Engines spell out some words in capitals, and stress the unaccented ones wrongly."""
    return _CAPITALS.sub(lambda found: " ".join(map(_word_or_acronym, found[0].split("_"))), text)


def is_a_word(letters: str) -> bool:
    """Whether it can be said in Portuguese, as PIX can and ICMS cannot."""
    folded = fold(letters)
    if len(folded) > _LONGEST_ACRONYM:
        return bool(_VOWEL.search(folded))
    return len(folded) > 2 and bool(_SYLLABLES.fullmatch(folded))


def spelled_out(letters: str) -> str:
    return " ".join(WORDS["letters"].get(letter, letter) for letter in fold(letters))


def _word_or_acronym(capitals: str) -> str:
    if (
        capitals in _SAID_AS_WORDS
        or len(capitals) == 1
        or (capitals not in _SPELLED_OUT and is_a_word(capitals))
    ):
        return spelled(capitals.lower()) if capitals.isascii() else capitals.lower()
    return spelled_out(capitals)
