"""Finds what a word that is nothing as it stands was meant for: an abbreviation, a cognate or a slip."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from backend.database.schema import Schema
from backend.database.schema.glued import EXPANSIONS
from backend.language.pt.cognates import shared_stem
from backend.language.pt.concepts import KNOWN_NOUNS, concepts, is_known, is_portuguese
from backend.language.pt.morphology import lemma, looks_like_verb, singular, sound
from backend.language.pt.tokens import Token
from backend.understanding.grounding.figures import ADJECTIVES
from backend.understanding.grounding.grammar import FUNCTION_WORDS, GRAMMAR_WORDS, links_of
from backend.understanding.grounding.lexicon import Lexicon
from backend.understanding.grounding.values import ValueIndex

_SHORTEST_MENDED = 5
_LONG_WORD = 7
_LONGEST_INTERJECTION = 3
_DRAWN_OUT = re.compile(r"([aeiouhm])\1+")
_DIMINUTIVE = re.compile(r"inh([ao]s?)$")


class Speller:
    def __init__(self, schema: Schema, lexicon: Lexicon, values: ValueIndex) -> None:
        self._schema = schema
        self._lexicon = lexicon
        self._values = values

    @cached_property
    def _categories(self) -> set[str]:
        return self._values.category_words

    @cached_property
    def _spellings(self) -> list[str]:
        words = FUNCTION_WORDS | KNOWN_NOUNS | self._lexicon.words | self._categories
        return sorted(word for word in words if len(word) >= _SHORTEST_MENDED - 1)

    @cached_property
    def _cognates(self) -> dict[str | None, str]:
        """The English words of an English schema, by their stems."""
        if self._schema.is_portuguese:
            return {}
        words = self._lexicon.words.union(filter(self._values.holds, self._categories))
        foreign = filterfalse(is_portuguese, words)
        return {stem: word for word in sorted(foreign, reverse=True) if (stem := shared_stem(word))}

    def is_common(self, token: Token) -> bool:
        """It belongs to the language or to the schema, and so is no name."""
        word = token.word
        is_of_the_language = word in GRAMMAR_WORDS or is_known(word) or lemma(word) in ADJECTIVES
        return is_of_the_language or bool(links_of(word)) or word in self._lexicon.words

    def corrected(self, token: Token, *, is_first: bool) -> Token:
        word = token.word
        may_be_a_name = token.capitalised and not is_first and not token.text.isupper()
        if not may_be_a_name and (cognate := self._cognate(word)):
            return replace(token, word=cognate, is_mended=True)
        if self.is_common(token) or self._values.knows(word):
            return token
        if word in EXPANSIONS and len(word) > 2 and not token.capitalised:
            return replace(token, word=EXPANSIONS[word])
        if (is_first or not token.capitalised) and (plain := self._without_colouring(word)):
            return replace(token, word=plain)
        if may_be_a_name or not self._may_be_a_slip(word):
            return token
        homophones = (replace(token, word=other) for other in _homophones(word))
        homophone = next(filter(self.is_common, homophones), None)
        return homophone or replace(token, word=(mended := self._mended(word)), is_mended=mended != word)

    def _cognate(self, word: str) -> str | None:
        cognate = (
            self._cognates.get(shared_stem(word)) if self._cognates and not word.endswith("ndo") else None
        )
        if not cognate or word in GRAMMAR_WORDS or self._lexicon.knows(word) or self._values.knows(word):
            return None
        return singular(cognate) + ("s" if word.endswith("s") else "")

    def _without_colouring(self, word: str) -> str | None:
        """Reads "carinho" as "caro" and "ahhh" as "ah"."""
        drawn_out = _DRAWN_OUT.sub(r"\1", word)
        if drawn_out != word and len(drawn_out) <= _LONGEST_INTERJECTION and drawn_out in FUNCTION_WORDS:
            return "eh" if drawn_out == "e" else drawn_out
        plain = _DIMINUTIVE.sub(r"\1", word)
        return plain if plain != word and lemma(plain) in ADJECTIVES else None

    def _may_be_a_slip(self, word: str) -> bool:
        is_mendable = len(word) >= _SHORTEST_MENDED and word.isalpha()
        return is_mendable and not (self._lexicon.knows(word) or looks_like_verb(word))

    def _mended(self, word: str) -> str:
        if len(longer := [other for other in self._categories if other.startswith(word)]) == 1:
            return longer[0]
        for form in dict.fromkeys((word, singular(word))):
            near = process.extract(form, self._spellings, scorer=DamerauLevenshtein.distance, score_cutoff=1)
            slips = [other for other, *_ in near if other[0] == form[0] and _is_slip(form, other)]
            if len(concepts(slips)) == 1:
                return slips[0] if form == word else f"{slips[0]}s"
        return word


def _homophones(word: str) -> list[str]:
    """With one S, C or Z written as another, where the sound stays."""
    places = (place for place, letter in enumerate(word) if letter in "scz")
    others = (word[:place] + letter + word[place + 1 :] for place in places for letter in "scz")
    return [other for other in others if sound(other) == sound(word)]


def _is_slip(typed: str, word: str) -> bool:
    """A changed letter in a short word is as likely to be another word."""
    is_dropped_or_swapped = len(typed) < len(word) or sorted(typed) == sorted(word)
    return is_dropped_or_swapped or len(word) >= _LONG_WORD or sound(typed) == sound(word)
