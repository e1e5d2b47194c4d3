"""Writes a sentence out as it is said, so that every engine says it alike."""

import re
import unicodedata

from backend.audio.synthesis.engines import Language
from backend.audio.synthesis.pronunciation import calendar, codes, english, names, quantities
from backend.audio.synthesis.words import word_set

# Each rule leaves plain words, which the later ones pass over. So the narrower forms come first.
_PORTUGUESE_RULES = (
    codes.say_addresses,
    codes.say_documents,
    calendar.say_dates,
    calendar.say_times,
    names.say_abbreviations,
    names.say_states,
    quantities.say_ranges,
    quantities.say_money,
    quantities.say_ordinals,
    quantities.say_measures,
    codes.say_codes,
    quantities.say_counts,
    codes.say_other_digits,
    names.say_symbols,
    names.say_capitals,
)
_PORTUGUESE_WORDS, _ENGLISH_WORDS = word_set("portuguese"), word_set("english")
_ASIDE = re.compile(r"[()\[\]{}|—–]| - ")
_PUNCTUATION = ".,;:!?…"
_PAUSES = re.compile(rf" ?([{_PUNCTUATION}])(?: ?[{_PUNCTUATION}])*")


def language_of(text: str) -> Language:
    words = re.findall(r"\w+", text.lower())
    lead = sum((word in _ENGLISH_WORDS) - (word in _PORTUGUESE_WORDS) for word in words)
    return "en-us" if lead > 0 else "pt-br"


def pronounced(sentence: str, language: Language) -> str:
    """Words and punctuation only, so nothing that an engine takes for markup. Empty if there are no words."""
    text = " ".join(unicodedata.normalize("NFC", sentence).replace("−", "-").split())
    for rule in _PORTUGUESE_RULES if language == "pt-br" else english.RULES:
        text = rule(text)
    text = _tidied(text, keeping="'-" if language == "pt-br" else english.SYMBOLS)
    return text if any(character.isalnum() for character in text) else ""


def _tidied(text: str, keeping: str) -> str:
    allowed = _PUNCTUATION + keeping
    text = _ASIDE.sub(", ", text.replace("),", ";"))  # "Ana (2), Bia (1)" keeps each figure with its name.
    kept = (sign if sign.isalpha() or sign.isdecimal() or sign in allowed else " " for sign in text)
    return _PAUSES.sub(_strongest_pause, " ".join("".join(kept).split())).lstrip(",;: ")


def _strongest_pause(marks: re.Match[str]) -> str:
    return next(mark for mark in "?!….;:," if mark in marks[0])
