"""Parts the names that are written with nothing between their words: DTEMISSAO, valortotal."""

import re
from functools import lru_cache

from backend.language.pt.concepts import KNOWN_NOUNS, is_known, is_portuguese
from backend.language.pt.morphology import fold
from backend.language.pt.vocabulary import ABBREVIATIONS, folded

EXPANSIONS = {short: fold(word) for word, entry in ABBREVIATIONS["words"].items() for short in folded(entry)}
_INITIALS = re.compile("(?!fl|st|pr)[^aeiou]+")  # letters that no word starts with
_NOUNS = frozenset(filter(is_portuguese, KNOWN_NOUNS))
_OPENERS = frozenset(
    piece for piece in (*EXPANSIONS, *_NOUNS) if len(piece) > 2 or _INITIALS.fullmatch(piece)
)
_SHORTEST_STEM = 4
_STEMS = frozenset(noun[:end] for noun in _NOUNS for end in range(_SHORTEST_STEM, len(noun)))


@lru_cache(maxsize=50_000)
def unglued(part: str) -> tuple[str, ...]:
    """The fewest known pieces that make it up. A word that is known as it stands is left whole."""
    if is_known(part) or part in EXPANSIONS or part in _STEMS:
        return (part,)
    cuts = [(part[:at], part[at:]) for at in range(len(part) - 2, 1, -1) if part[:at] in _OPENERS]
    for head, rest in cuts:
        if _is_a_piece(rest):
            return head, rest
    for head, rest in cuts:
        pieces = unglued(rest)
        if len(pieces) > 1 or (len(rest) >= _SHORTEST_STEM and _INITIALS.fullmatch(head)):
            return head, *pieces
    return (part,)


def _is_a_piece(text: str) -> bool:
    if len(text) <= 2:
        return text in ("kg", "km")  # any other is as likely to be the end of a word
    return text in EXPANSIONS or text in _STEMS or is_portuguese(text)
