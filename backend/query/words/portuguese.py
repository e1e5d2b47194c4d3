"""Articles, agreement and lists."""

from collections.abc import Iterable

from backend.database.schema.naming import Noun
from backend.language.pt.morphology import fold, plural, singular

_CONTRACTIONS = {"": "", "de": "d", "em": "n", "por": "pel"}
_PREPOSITIONS = frozenset({"de", "do", "da", "dos", "das", "em", "no", "na", "por", "para", "com"})


def phrase(text: str, *, feminine: bool = False) -> Noun:
    """A noun phrase that has no plural of its own."""
    return Noun(text, text, feminine)


def is_plural(noun: Noun) -> bool:
    """Some labels are plural to begin with: "faltas", "observações"."""
    head = fold(noun.singular.partition(" ")[0])
    return singular(head) != head


def article(noun: Noun, preposition: str = "", *, many: bool = False) -> str:
    """The definite article, contracted with the preposition: "das", "no", "à"."""
    ending = "s" if many or is_plural(noun) else ""
    if preposition == "a":
        return ("à" if noun.feminine else "ao") + ending
    return _CONTRACTIONS.get(preposition, f"{preposition} ") + ("a" if noun.feminine else "o") + ending


def the(noun: Noun, preposition: str = "", *, many: bool = False) -> str:
    return f"{article(noun, preposition, many=many)} {noun.plural if many else noun.singular}"


def agreeing(masculine: str, noun: Noun, *, many: bool = False) -> str:
    """An adjective, or "algum" and "nenhum", in the noun's gender and number."""
    word = masculine
    if noun.feminine:
        word = word + "a" if word.endswith("um") else word[:-1] + "a" if word.endswith("o") else word
    return plural(word) if many or is_plural(noun) else word


def qualified(noun: Noun, adjective: str) -> Noun:
    """With the adjective before the complement: "preço médio de venda"."""
    words = noun.singular.split()
    at = next((index for index, word in enumerate(words) if word in _PREPOSITIONS), len(words))
    return phrase(" ".join([*words[:at], agreeing(adjective, noun), *words[at:]]), feminine=noun.feminine)


def listed(items: Iterable[str], conjunction: str = "e") -> str:
    """Semicolons part the items that hold commas of their own."""
    *first, last = list(items) or [""]
    separator = "; " if any(", " in item for item in (*first, last)) else ", "
    return f"{separator.join(first)} {conjunction} {last}" if first else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "…")) else ".")
