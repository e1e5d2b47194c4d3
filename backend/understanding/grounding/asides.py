"""Finds the talk around a question: why it is asked, and who wants to know."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from backend.language.pt.period_reader import PERIOD_WORDS
from backend.language.pt.tokens import Token
from backend.language.pt.vocabulary import grammar_phrases
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.grounding.grammar import ASIDES, CUES

_REQUESTS = grammar_phrases("requests")
_ASKING = frozenset(
    {"count", "how_much", "which", "who", "when", "sum", "average", "share", "most", "only", "except"}
)
_NEAR_DAYS = ("hoje", "amanha")


def aside_edges(tokens: Sequence[Token]) -> Iterator[Edge]:
    """A whole clause, or the start of one up to a word of request: "a diretoria pediu o total"."""
    start = 0
    for _, clause in groupby(tokens, key=lambda token: token.clause):
        said = list(clause)
        for end in dict.fromkeys((*_ends_of_preambles([token.word for token in said]), len(said))):
            if end < len(tokens) and _is_only_talk(said[:end]):
                yield Edge(start, start + end, costs.ASIDE)
        start += len(said)


def _ends_of_preambles(words: Sequence[str]) -> Iterator[int]:
    for at in range(1, len(words)):
        for end, _ in _REQUESTS.at(words, at):
            # In "o chefe pediu ontem" the day is that of the request.
            if ASIDES.occurs_in(words[:at]) and PERIOD_WORDS.isdisjoint(words[end : end + 1]):
                yield end


def _is_only_talk(said: Sequence[Token]) -> bool:
    words = [token.word for token in said]
    asks = any(name in _ASKING for at in range(len(words)) for _, name in CUES.at(words, at))
    is_specific = any(_narrows_the_question(words, at) for at in range(len(words)))
    has_a_name = any(token.capitalised for token in said[1:])
    return ASIDES.occurs_in(words) and not (asks or is_specific or has_a_name)


def _narrows_the_question(words: Sequence[str], at: int) -> bool:
    """The "reunião de hoje" dates the meeting, and not the figures."""
    word = words[at]
    if word in _NEAR_DAYS and words[max(at - 2, 0) : at] == ["reuniao", "de"]:
        return False
    return word[0].isdigit() or word in PERIOD_WORDS - {"amanha"}
