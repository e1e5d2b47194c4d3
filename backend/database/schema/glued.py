"""Parts the names that are written with nothing between their words: DTEMISSAO, valortotal."""

import re
from functools import lru_cache

from backend.language.pt.concepts import KNOWN_NOUNS, is_known, is_portuguese, translations
from backend.language.pt.morphology import fold
from backend.language.pt.vocabulary import ABBREVIATIONS, folded

EXPANSIONS = {short: fold(word) for word, entry in ABBREVIATIONS["words"].items() for short in folded(entry)}
_INITIALS = re.compile("(?!fl|st|pr)[^aeiou]+")  # letters that no word starts with
_SUFFIXES = ("cao", "coes", "acao", "acoes", "cia", "cias", "idade", "idades")  # though each is also a word
_SYLLABLE = re.compile("[^aeiou][hlr]?[aeiou]")
_OPENERS = frozenset(
    piece for piece in (*EXPANSIONS, *KNOWN_NOUNS) if len(piece) > 2 or _INITIALS.fullmatch(piece)
)
_SHORTEST_STEM, _SHORTEST_COMPOUND = 4, 7
_STEMS = frozenset(noun[:end] for noun in KNOWN_NOUNS for end in range(_SHORTEST_STEM, len(noun)))


@lru_cache(maxsize=50_000)
def unglued(part: str) -> tuple[str, ...]:
    """The fewest known pieces that make it up. A word that is known as it stands is left whole."""
    if is_known(part) or part in EXPANSIONS or part in _STEMS:
        return (part,)
    halves = [(part[:at], part[at:]) for at in range(len(part) - 2, 1, -1)]
    if plain := next((pair for pair in halves if _is_a_compound(*pair)), None):
        return plain
    cuts = [(head, rest) for head, rest in halves if head in _OPENERS]
    for head, rest in cuts:
        is_a_bare_stem = rest in _STEMS and not (rest in EXPANSIONS or is_portuguese(rest))
        if _is_a_piece(rest) and (not is_a_bare_stem or _may_end_there(head, rest)):
            return head, rest
    for head, rest in cuts:
        pieces = unglued(rest)
        if len(pieces) > 1 or (
            len(rest) >= _SHORTEST_STEM and _INITIALS.fullmatch(head[:2]) and _may_end_there(head, rest)
        ):
            return head, *pieces
    return (part,)


def _is_a_compound(head: str, rest: str) -> bool:
    """Of two English words, or of a word and "id"."""
    if rest in _SUFFIXES or len(head + rest) < _SHORTEST_COMPOUND:
        return False
    if "id" in (head, rest):
        return is_known(head) and is_known(rest)
    return min(len(head), len(rest)) > 2 and all(
        translations(half) or half == "items" for half in (head, rest)
    )


def _may_end_there(head: str, rest: str) -> bool:
    """The E of "qtde" may open the next word: qtd + embalagem."""
    return bool(_INITIALS.fullmatch(head) or _SYLLABLE.match(rest))


def _is_a_piece(text: str) -> bool:
    if len(text) <= 2:
        return text in ("kg", "km")  # any other is as likely to be the end of a word
    if text in _SUFFIXES:
        return False
    return text in EXPANSIONS or text in _STEMS or is_portuguese(text)
