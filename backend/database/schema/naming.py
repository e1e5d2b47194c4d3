"""The words inside the name of a table or column, and how to say them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from backend.database.catalog import Column, Table
from backend.database.schema.glued import EXPANSIONS, unglued
from backend.language.pt import word_classes
from backend.language.pt.concepts import (
    KINDS,
    THINGS,
    completions,
    concept,
    concepts,
    is_known,
    is_portuguese,
    spelled,
    stored_keys,
)
from backend.language.pt.morphology import fold, plural, singular
from backend.language.pt.vocabulary import ABBREVIATIONS, folded

_PART = re.compile(r"[A-ZÀ-Ý]+(?![a-zß-ÿ])|[A-ZÀ-Ý]?[a-zß-ÿ]+|\d+")
_TABLE_NOISE = frozenset(folded(ABBREVIATIONS["table_noise"]))
_LONGEST_MODULE = 5  # letters
_LINES = frozenset(folded(ABBREVIATIONS["lines"]))
_ACRONYMS = frozenset(folded(ABBREVIATIONS["acronyms"]))
_ADJECTIVE = re.compile(
    r"(total|final|inicial|atual|social|fiscal|mensal|anual|geral|principal|bruto|pago|gasto|previst[ao]"
    r"|.*(ari[ao]|ic[ao]|im[ao]|iv[ao]|ad[ao]|id[ao]|vel|medi[ao]))s?"
)
_FEMININE = re.compile(
    r".*(a|cao|sao|dade|gem|ordem|serie|classe|chave|fase|rede|equipe|especie|regiao|cor|uf)"
)
_MASCULINE_IN_A = re.compile(r".*ista|dia|mapa|.*(blema|stema|grama|idioma|clima|tema)")


@dataclass(frozen=True)
class Word:
    text: str  # folded, with an abbreviation written out
    stored: str

    @property
    def concept(self) -> str:
        return concept(self.text)

    @property
    def keys(self) -> set[str]:
        """An abbreviation may also stand for another word that starts the same way."""
        return stored_keys(self.text) | stored_keys(self.stored)


@dataclass(frozen=True)
class Noun:
    singular: str
    plural: str
    feminine: bool

    @property
    def article(self) -> str:
        return "a" if self.feminine else "o"


def phrase_words(phrase: str) -> tuple[Word, ...]:
    return tuple(Word(part, part) for part in _parts(phrase))


def table_words(table: Table, name: str) -> tuple[Word, ...]:
    parts = _name_parts(name)
    # Where the key repeats a part of the name, the rest of the name only tells the module.
    in_key = {
        part
        for column in table.primary_key
        if len(table.primary_key) == 1
        for part in _name_parts(column.name)
    }
    core = [
        part
        for part in parts
        if part in in_key
        or (
            (len(part) > _LONGEST_MODULE or is_known(EXPANSIONS.get(part, part))) and part not in _TABLE_NOISE
        )
    ]
    telling = core if in_key & {*parts} else [p for p in parts if p not in _TABLE_NOISE and not p.isdigit()]
    words = [Word(_written_out_for(table, part), part) for part in telling or parts]
    if not any(is_portuguese(word.text) for word in words) and (
        is_known(words[-1].text) or singular(words[-1].text) in _LINES
    ):
        words.reverse()  # English puts the head last
    if len(words) > 1:
        words = [Word("item", word.stored) if singular(word.text) in _LINES else word for word in words]
    # A table of items is that, whichever word comes first.
    return tuple(sorted(words, key=lambda word: word.concept != "item"))


def column_words(column: Column, of_tables: Mapping[str, str]) -> tuple[Word, ...]:
    """`of_tables` holds the abbreviations in table names, which columns repeat."""
    by_content = ABBREVIATIONS[
        "in_dates" if column.is_date else "in_numbers" if column.is_number else "in_texts"
    ]
    return tuple(
        Word(fold(by_content.get(part) or of_tables.get(part) or _written_out(part)), part)
        for part in _name_parts(column.name)
    )


def _written_out(part: str) -> str:
    options = completions(part)
    return EXPANSIONS.get(part) or (options[0] if len(concepts(options)) == 1 else part)


def _written_out_for(table: Table, part: str) -> str:
    """A table with a column of names holds people, where the abbreviation could go either way."""
    synonyms = [word for phrase in table.synonyms for word in _parts(phrase) if len(word) > len(part) + 1]
    has_names = any(
        EXPANSIONS.get(p, p) == "nome" for column in table.columns for p in _name_parts(column.name)
    )
    options = [*filter(None, [EXPANSIONS.get(part)]), *completions(part)]
    people = [word for word in options if concept(word) in KINDS["people"]]
    things = [word for word in options if concept(word) in THINGS - KINDS["people"]]
    preferred = [
        *(word for word in synonyms if word.startswith(part) and not is_known(part)),
        *people[:has_names],
        ABBREVIATIONS["in_tables"].get(part) or EXPANSIONS.get(part),
        *things[: len(concepts(things)) == 1],
    ]
    return next(filter(None, preferred), _written_out(part))


def noun_of(words: Sequence[str], *, plural_head: bool = False) -> Noun:
    """From folded words: data, emissao → "data de emissão". Tables have a `plural_head`."""
    if all(map(is_known, words)):
        words = [word if is_portuguese(word) else concept(word) for word in words]
    if not any(map(is_portuguese, words)):
        return _as_written(words)
    words = [singular(word) if plural_head and _agrees(words, n) else word for n, word in enumerate(words)]
    one, many = [], []
    for position, word in enumerate(words):
        written = word.upper() if word in _ACRONYMS else spelled(word)
        link = [] if position == 0 or _is_adjective(word) or word.isdigit() else ["de"]
        if position and word in _ACRONYMS and words[position - 1] in _ACRONYMS:
            link = ["ou"]
        if position and _is_adjective(word) and _is_feminine(words[position - 1]):
            written = re.sub("o$", "a", written)
        one += [*link, written]
        many += [*link, plural(written) if _agrees(words, position) else written]
    return Noun(" ".join(one), " ".join(many), _is_feminine(words[0]))


def _as_written(words: Sequence[str]) -> Noun:
    """The grammar of a name in another language is not ours to guess."""
    phrase = " ".join(words)
    if len(words) == 1 and (singular(phrase)[-1] in "aeo" or phrase.endswith("ores")):
        noun = spelled(singular(phrase))
        return Noun(noun, plural(noun), _is_feminine(phrase))
    return Noun(phrase, phrase, False)


def noun_from_phrase(phrase: str) -> Noun:
    head, *rest = phrase.split()
    return Noun(phrase, " ".join([plural(head), *rest]), _is_feminine(fold(head)))


def _name_parts(name: str) -> list[str]:
    name = re.sub("(?i)_no$", "_nro", name)  # a number, and no preposition
    return [piece for part in _parts(name) for piece in unglued(part)]


def _parts(name: str) -> list[str]:
    parts = [fold(part) for part in _PART.findall(re.sub("(?i)e-mail", "email", name))]
    return [part for part in parts if part not in word_classes.LINKING] or parts or [fold(name)]


def _agrees(words: Sequence[str], position: int) -> bool:
    """The head of a phrase and the adjectives right after it take the plural together."""
    return all(_is_adjective(word) for word in words[1 : position + 1])


def _is_adjective(word: str) -> bool:
    is_noun = singular(word) in THINGS or (is_known(word) and singular(word) in word_classes.PARTICIPLE_NOUNS)
    return bool(_ADJECTIVE.fullmatch(singular(word))) and not is_noun


def _is_feminine(word: str) -> bool:
    word = singular(word)
    return bool(_FEMININE.fullmatch(word)) and not _MASCULINE_IN_A.fullmatch(word)
