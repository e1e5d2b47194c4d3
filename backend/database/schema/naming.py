"""The words inside the name of a table or column, and how to say them."""

import re
from collections import Counter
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
    in_portuguese,
    is_known,
    is_portuguese,
    spelled,
    stored_keys,
    translations,
)
from backend.language.pt.morphology import fold, lemma, plural, singular
from backend.language.pt.vocabulary import ABBREVIATIONS, ENGLISH, folded

_PART = re.compile(r"[A-ZÀ-Ý]+(?![a-zß-ÿ])|[A-ZÀ-Ý]?[a-zß-ÿ]+|\d+")
_KIND_OF_TABLE = re.compile("^[dft](?=[A-Z][a-z]|_[a-zA-Z]{3})")  # dimension, fact, table
_PREFIX = re.compile("[A-Za-z][A-Za-z0-9]{1,2}_(?=.)")
_KINDS_OF_COLUMN = frozenset(
    {"id", "cd", "cod", "dt", "vl", "vlr", "qt", "qtd", "nr", "num", "nm", "ds", "tx"}
)
_FEWEST_PREFIXED, _UNPREFIXED = 3, 2  # an ERP's own bookkeeping columns go without
_TABLE_NOISE = frozenset(folded(ABBREVIATIONS["table_noise"]))
_LONGEST_MODULE = 5  # letters
_LINES = frozenset(folded(ABBREVIATIONS["lines"]))
_ACRONYMS = frozenset(folded(ABBREVIATIONS["acronyms"]))
_IN_BOTH_LANGUAGES = frozenset(folded(ENGLISH["same_in_both"]))
_ENGLISH_PREPOSITIONS = frozenset(folded(ENGLISH["prepositions"]))
_BEFORE_THE_NOUN = re.compile("(primeir|ultim|proxim)[ao]s?")
_INFINITIVES = frozenset({"pagar", "receber", "vencer", "faturar", "entregar", "produzir", "compensar"})
_NOUNS_LIKE_ADJECTIVES = frozenset(folded(ABBREVIATIONS["nouns_like_adjectives"]))
_ADJECTIVES = frozenset(map(lemma, folded(ABBREVIATIONS["adjectives"])))
_ADJECTIVE_ENDING = re.compile(r".*((ari|ic|im|iv|ad|id)[ao]|vel)")
_FEMININE = re.compile(
    r".*(a|cao|sao|dade|gem|ordem|serie|classe|chave|fase|rede|equipe|especie|regiao|cor|uf|noite|saude|analise|nf|os)"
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
        return stored_keys(self.text) | stored_keys(self.stored) | stored_keys(in_portuguese(self.text))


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
    parts = _name_parts(_KIND_OF_TABLE.sub("", name))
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
    if is_in_english(words) and is_known(words[-1].text):
        words.reverse()  # English puts the head last
    if len(words) > 1 and not any(word.concept == "produto" for word in words):  # else a range of them
        words = [Word("item", word.stored) if singular(word.text) in _LINES else word for word in words]
    # A table of items is that, whichever word comes first.
    return tuple(sorted(words, key=lambda word: word.concept != "item"))


def column_words(column: Column, of_tables: Mapping[str, str], prefix: str = "") -> tuple[Word, ...]:
    """`of_tables` holds the abbreviations in table names, which columns repeat."""
    by_content = ABBREVIATIONS[
        "in_dates" if column.is_date else "in_numbers" if column.is_number else "in_texts"
    ]
    return tuple(
        Word(fold(by_content.get(part) or of_tables.get(part) or _written_out(part)), part)
        for part in _name_parts(column.name.removeprefix(prefix) or column.name)
    )


def shared_prefix(table: Table) -> str:
    """The short code that opens most of its columns, and is no word of its own name."""
    prefixes = Counter(found[0] for column in table.columns if (found := _PREFIX.match(column.name)))
    for prefix, uses in prefixes.most_common(1):
        is_usual = uses >= _FEWEST_PREFIXED and uses >= len(table.columns) - _UNPREFIXED
        if (
            is_usual
            and fold(prefix[:-1]) not in _KINDS_OF_COLUMN
            and not fold(table.name).startswith(word := fold(prefix[:-1]))
            and word not in _parts(table.name)
        ):
            return prefix
    return ""


def is_in_english(words: Sequence[Word]) -> bool:
    """An abbreviation, or a word such as "total", may be of either language."""
    written = [word.text for word in words if word.text == word.stored]
    telling = [text for text in written if singular(text) not in _IN_BOTH_LANGUAGES]
    return any(map(translations, telling)) and not any(map(is_portuguese, telling))


def _written_out(part: str) -> str:
    options = completions(part)
    return EXPANSIONS.get(part) or (options[0] if len(concepts(options)) == 1 else part)


def _written_out_for(table: Table, part: str) -> str:
    """A table with a column of names holds people, where the abbreviation could go either way."""
    synonyms = [word for phrase in table.synonyms for word in _parts(phrase) if singular(word) != part]
    has_names = any(
        EXPANSIONS.get(p, p) == "nome" for column in table.columns for p in _name_parts(column.name)
    )
    options = [*filter(None, [EXPANSIONS.get(part)]), *completions(part)]
    people = [word for word in options if concept(word) in KINDS["people"]]
    things = [word for word in options if concept(word) in THINGS - KINDS["people"]]
    preferred = [
        *(word for word in synonyms if word.startswith(part) and (completions(part) or not is_known(part))),
        *people[:has_names],
        ABBREVIATIONS["in_tables"].get(part) or EXPANSIONS.get(part),
        *things[: len(concepts(things)) == 1],
    ]
    return next(filter(None, preferred), _written_out(part))


def noun_of(words: Sequence[str], *, plural_head: bool = False) -> Noun:
    """From folded words: data, emissao → "data de emissão". Tables have a `plural_head`."""
    if all(is_known(word) or word.isdigit() for word in words):
        words = list(dict.fromkeys(map(in_portuguese, words)))
    is_ours = any(is_portuguese(word) or (len(words) > 1 and spelled(word) != word) for word in words)
    if not is_ours or (any(map(translations, words)) and not is_known(words[-1])):
        return _as_written(words)
    if len(words) > 1 and _BEFORE_THE_NOUN.fullmatch(words[0]):
        return _after(words[0], noun_of(words[1:], plural_head=plural_head))
    words = [singular(word) if plural_head and _agrees(words, n) else word for n, word in enumerate(words)]
    one, many = list[str](), list[str]()
    for position, word in enumerate(words):
        if position and _BEFORE_THE_NOUN.fullmatch(word) and words[position + 1 :]:
            rest = noun_of(words[position:])
            one, many = ([*said, f"d{rest.article}", rest.singular] for said in (one, many))
            break
        written = word.upper() if word in _ACRONYMS else spelled(word)
        if position and is_adjective(word) and _is_feminine(_qualified(words[:position])):
            written = re.sub("aria(?=s?$)", "ária", re.sub("(?<!ã)o$", "a", written))
        link = _link(words[position - 1], word) if position else []
        one += [*link, written]
        many += [*link, plural(written) if _agrees(words, position) else written]
    return Noun(" ".join(one), " ".join(many), _is_feminine(words[0]))


def _link(before: str, word: str) -> list[str]:
    if (before, word) == ("data", "hora"):
        return ["e"]
    if before in _ACRONYMS and word in _ACRONYMS:
        return ["ou"]
    if word in _INFINITIVES:
        return ["a"]
    return [] if is_adjective(word) or word.isdigit() else ["de"]


def _qualified(words: Sequence[str]) -> str:
    """The noun that an adjective after these words agrees with."""
    return next((word for word in reversed(words) if not is_adjective(word)), words[0])


def _after(ordinal: str, noun: Noun) -> Noun:
    said = spelled(singular(ordinal)[:-1] + "o")[:-1] + noun.article
    return Noun(f"{said} {noun.singular}", f"{said}s {noun.plural}", noun.feminine)


def _as_written(words: Sequence[str]) -> Noun:
    """The grammar of a name in another language is not ours to guess."""
    phrase = " ".join(words)
    if len(words) == 1 and (singular(phrase)[-1] in "aeo" or phrase.endswith("ores")):
        noun = spelled(singular(phrase))
        return Noun(noun, plural(noun), _is_feminine(phrase))
    return Noun(phrase, phrase, False)


def noun_from_phrase(phrase: str) -> Noun:
    words = phrase.split()
    plain = [fold(word) for word in words]
    many = (plural(word) if _agrees(plain, position) else word for position, word in enumerate(words))
    return Noun(phrase, " ".join(many), _is_feminine(plain[0]))


def _name_parts(name: str) -> list[str]:
    name = re.sub("(?i)_no$", "_nro", name)  # a number, and no preposition
    parts = [fold(part) for part in _PART.findall(name)]
    for at, part in enumerate(parts[1:-1], 1):
        if part in _ENGLISH_PREPOSITIONS and any(map(translations, parts)):
            return _name_parts("_".join([*parts[at + 1 :], *parts[:at]]))  # as in "birth date"
    pieces = [piece for part in _parts(name) for piece in unglued(part)]
    if pieces[-1].endswith("ed") and translations(pieces[-1]) and pieces[0] not in EXPANSIONS:
        return [pieces[-1], *pieces[:-1]]  # "date shipped"
    return pieces


def _parts(name: str) -> list[str]:
    parts = [fold(part) for part in _PART.findall(re.sub("(?i)e-mail", "email", name))]
    return [part for part in parts if part not in word_classes.LINKING] or parts or [fold(name)]


def _agrees(words: Sequence[str], position: int) -> bool:
    """The head of a phrase and the adjectives right after it take the plural together."""
    return all(is_adjective(word) for word in words[1 : position + 1])


def is_adjective(word: str) -> bool:
    word = singular(in_portuguese(word))
    is_noun = word in THINGS or word in word_classes.PARTICIPLE_NOUNS or word in _NOUNS_LIKE_ADJECTIVES
    return (lemma(word) in _ADJECTIVES or bool(_ADJECTIVE_ENDING.fullmatch(word))) and not is_noun


def _is_feminine(word: str) -> bool:
    word = singular(word)
    return bool(_FEMININE.fullmatch(word)) and not _MASCULINE_IN_A.fullmatch(word)
