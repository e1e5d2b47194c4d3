"""The forms of a Portuguese word. All but `fold` and `plural` take folded words.

Snowball needs the accents that speech and hurried typing lose, so these rules work without them.
"""

import re
import unicodedata
from functools import lru_cache

_PLURAL_ENDINGS = (
    ("abeis", "abil"), ("uteis", "util"),
    ("oes", "ao"), ("aes", "ao"), ("ais", "al"), ("eis", "el"), ("ois", "ol"), ("ions", "ion"),
    ("ns", "m"), ("series", "serie"), ("ecies", "ecie"), ("ies", "y"),
    ("res", "r"), ("zes", "z"), ("eses", "es"), ("ises", "is"), ("ss", "ss"),
    ("eus", "eu"), ("aus", "au"), ("us", "us"), ("s", ""),
)  # fmt: skip
_INVARIABLE = frozenset({"mes", "pais", "ferias", "fregues", "ingles", "portugues"})
_VERB_ENDING = re.compile(r"(?<=...)([aei]ndo|[aei]ram|avam?|[aei]mos|[ai]d[ao]s?|[oei]u|[ae]m|[aei]r|ei)$")
_NOUN_ENDING = re.compile(r"(?<=...)([ai]mento|[ai]cao|ura|agem|[aoe])$")
_IRREGULAR_PARTICIPLE = re.compile(r"(entregue|(pag|abert|gast|suspens|previst|escrit|aceit)[ao])s?")

_SOUNDS = tuple(
    (re.compile(spelling), sound)
    for spelling, sound in (
        ("ph", "f"), ("y", "i"), ("oe", "e"), ("ssh", "s"), ("ou", "u"), ("ai", "ei"), ("ch(?=[rl])", "k"),
        ("sch|sh|ch|cz|tx", "x"), ("lh", "li"), ("nh", "ni"), ("h", ""),
        ("[wu](?=[aeio])", "v"), ("w", "u"), ("s?c(?=[ei])|z", "s"), ("qv(?=[ei])|ck|[cq]", "k"),
        ("g(?=[ei])", "j"), ("gv(?=[ei])", "g"), ("oo", "u"), ("ee", "i"), ("m(?![aeiou])", "n"),
        (r"(.)\1+", r"\1"), ("e$", "i"),
    )
)  # fmt: skip


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).casefold()


@lru_cache(maxsize=100_000)
def singular(word: str) -> str:
    if len(word) > 3 and word not in _INVARIABLE:
        for ending, replacement in _PLURAL_ENDINGS:
            if word.endswith(ending):
                return word.removesuffix(ending) + replacement
    return word


def lemma(word: str) -> str:
    """The same for both numbers and both genders."""
    word = singular(word)
    return word[:-1] if len(word) > 3 and word[-1] in "ao" else word


@lru_cache(maxsize=100_000)
def root(word: str) -> str:
    """The same for a verb's forms and for its nouns: cancelou, canceladas, cancelamento."""
    if _VERB_ENDING.search(word):
        return _VERB_ENDING.sub("", word)
    return re.sub("qu$", "c", _NOUN_ENDING.sub("", singular(word)))


def looks_like_verb(word: str) -> bool:
    return bool(_VERB_ENDING.search(word)) or is_irregular_participle(word)


def is_irregular_participle(word: str) -> bool:
    return bool(_IRREGULAR_PARTICIPLE.fullmatch(word))


@lru_cache(maxsize=100_000)
def sound(word: str) -> str:
    """A spelling by ear, in which a misheard name comes close to the stored one."""
    for spelling, heard in _SOUNDS:
        word = spelling.sub(heard, word)
    return word


def in_order(letters: str, word: str) -> bool:
    remaining = iter(word)
    return all(letter in remaining for letter in letters)


def plural(noun: str) -> str:
    """Of a noun as it is written, accents included."""
    if noun.endswith(("ís", "ês")):
        return noun.replace("ês", "es") + "es"
    if noun.endswith("s") or len(noun) < 3:
        return noun
    for ending, replacement in (("ão", "ões"), ("m", "ns"), ("vel", "veis"), ("el", "éis"), ("al", "ais")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + replacement
    return noun + ("es" if noun[-1] in "rz" else "s")
