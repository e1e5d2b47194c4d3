"""Finds what a question says whatever the database: cues, numbers, periods and filler."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import chain

from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS, THINGS, WordList, concept, is_verb
from backend.language.pt.period_reader import PERIOD_WORDS, PeriodReader
from backend.language.pt.tokens import NUMBER_WORDS, Token
from backend.language.pt.units import MONEY, UNIT_PHRASES
from backend.language.pt.vocabulary import (
    CONCEPTS,
    GRAMMAR,
    NUMBERS,
    PLACES,
    Phrases,
    folded,
    grammar_phrases,
    load,
)
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.meanings import Cue, GrainRef, Link, Number

CUES = Phrases(GRAMMAR["cues"])
OPERATORS = Phrases(
    {(cue, sense): said for cue, senses in load("operators").items() for sense, said in senses.items()}
)
GREETINGS = grammar_phrases("greetings")
NEW_SUBJECT = grammar_phrases("new_subject")
CORRECTIONS = grammar_phrases("corrections")
ORDERS = grammar_phrases("orders")
FILLERS = grammar_phrases("fillers")
_LIGHT_WORDS = grammar_phrases("light_words")
_FIRM = grammar_phrases("firm")
ASIDES = grammar_phrases("asides")
_GRAINS = Phrases(NUMBERS["grains"])
_PLACES = Phrases({kind: ", ".join(lines) for kind, lines in PLACES.items()})
_SERIES = Phrases(NUMBERS["series"])
_LINKS = [
    (WordList(words), frozenset(map(concept, folded(about)))) for words, about in CONCEPTS["links"].items()
]
_COUNTABLE = THINGS - KINDS["money"] - KINDS["monetary"] - {"estoque", "combustivel"}

_FUNCTIONAL = (CUES, FILLERS, GREETINGS, _GRAINS, _SERIES)
FUNCTION_WORDS = PERIOD_WORDS.union(NUMBER_WORDS, *(phrases.single_words for phrases in _FUNCTIONAL))
GRAMMAR_WORDS = FUNCTION_WORDS.union(
    *(
        phrases.words
        for phrases in (*_FUNCTIONAL, _LIGHT_WORDS, _FIRM, OPERATORS, ASIDES, UNIT_PHRASES, ORDERS)
    )
)


def grammar_edges(tokens: Sequence[Token], periods: PeriodReader) -> Iterator[Edge]:
    words = [token.word for token in tokens]
    for start in range(len(tokens)):
        for edge in (*_phrases(words, start), *_numbers(tokens, words, start)):
            is_last = edge.end == len(tokens) or tokens[edge.end].clause != tokens[start].clause
            is_the_number = is_last and not edge.meanings and words[start : edge.end] in (["um"], ["uma"])
            is_a_name = edge.cost == costs.FIRM and tokens[start].capitalised
            if tokens[start].clause == tokens[edge.end - 1].clause and not (is_the_number or is_a_name):
                yield edge
    if words[-1:] == ["la"]:  # it closes the question: "quantos há lá?"
        yield Edge(len(words) - 1, len(words), 0, (Cue("this"),))
    places = (range(start + 1, end) for start in range(len(words)) for end, _ in _PLACES.at(words, start))
    in_places = set(chain.from_iterable(places))
    for start, end, period in periods.find(tokens):
        if start not in in_places:  # Rio de Janeiro is no month
            yield Edge(start, end, costs.EACH_WORD_OF_A_PERIOD * (end - start), (period,))
    if words[:1] == ["nao"] and len(tokens) > 1 and tokens[1].clause != tokens[0].clause:
        yield Edge(0, 1, costs.OPENING_NO)  # "Não, eu queria..." negates nothing in the question


@lru_cache(maxsize=50_000)
def links_of(word: str) -> frozenset[str]:
    return frozenset(about for words, concepts in _LINKS if word in words for about in concepts)


def _phrases(words: Sequence[str], start: int) -> Iterator[Edge]:
    def cost(end: int) -> float:
        return costs.EACH_FURTHER_WORD * (end - start - 1)

    for phrases in (FILLERS, GREETINGS, NEW_SUBJECT, CORRECTIONS):
        yield from (Edge(start, end, cost(end) + costs.FILLER) for end, _ in phrases.at(words, start))
    if words[max(start - 1, 0) : start + 1] != ["em", "aberto"]:  # a status, and no "aberto por mês"
        yield from (Edge(start, end, cost(end), (Cue(name),)) for end, name in CUES.at(words, start))
    for end, (name, _) in OPERATORS.at(words, start):
        yield Edge(
            start, end, cost(end) + (costs.BARE_NUMBER if name in ("place", "previous") else 0), (Cue(name),)
        )
    if words[start] == "quanto" and _is_meant_as_a_plural(words[start + 1 : start + 5]):
        yield Edge(start, start + 1, costs.COUNT_IN_THE_SINGULAR, (Cue("count"),))
    yield from (Edge(start, end, costs.LIGHT_WORD) for end, _ in _LIGHT_WORDS.at(words, start))
    yield from (Edge(start, end, 0, (GrainRef(grain),)) for end, grain in _GRAINS.at(words, start))
    yield from (Edge(start, end, cost(end), (GrainRef(by, True),)) for end, by in _SERIES.at(words, start))
    if start and words[start - 1] in word_classes.BEFORE_THE_FIRM:
        yield from (Edge(start, end, costs.FIRM) for end, _ in _FIRM.at(words, start))
    if words[start] == "em":  # "em quilos" holds only of a figure that is kept in them
        for end, unit in UNIT_PHRASES.at(words, start + 1):
            yield Edge(start, end, costs.ASKED_UNIT, (Link(frozenset({unit.symbol})),))
    if words[start] in ("o", "do", "por"):  # "o preço do quilo", of a price that is kept by the kilo
        for end, unit in UNIT_PHRASES.at(words, start + 1):
            if unit.dimension in ("weight", "volume") and not words[end - 1].endswith("s"):
                yield Edge(start, end, costs.LINK, (Link(frozenset({f"per {unit.symbol}"})),))
    if concepts := links_of(words[start]):
        yield Edge(start, start + 1, costs.LINK, (Link(concepts),))


def _is_meant_as_a_plural(following: Sequence[str]) -> bool:
    """As in "tem quanto sócio?", and in "quanto os sócios temos?", which is how "quantos" may be heard."""
    match following:
        case ["os" | "as", noun, *rest]:
            return _is_countable(noun) and not word_classes.THERE_ARE.isdisjoint(rest)
        case [noun, *_]:
            return _is_countable(noun)
    return False


def _is_countable(word: str) -> bool:
    return concept(word) in _COUNTABLE and not is_verb(word) and word not in FUNCTION_WORDS


def _numbers(tokens: Sequence[Token], words: Sequence[str], start: int) -> Iterator[Edge]:
    has_sign = words[start] == "r$" and start + 1 < len(tokens)
    at = start + 1 if has_sign else start
    value = tokens[at].number
    if value is None and words[at] in word_classes.INDEFINITE_ARTICLES:
        value = Decimal(1)
    if value is None and words[at] in ("meio", "meia") and any(UNIT_PHRASES.at(words, at + 1)):
        value = Decimal("0.5")
    if value is None:
        return
    may_be_a_year = tokens[at].text.isdigit() and 1900 < value < 2100
    if may_be_a_year and words[max(at - 2, 0) : at] in (["do", "de"], ["da", "de"]):
        return  # "acima do de 1999" compares with that year's figure
    is_year = may_be_a_year and words[at - 1] in word_classes.BEFORE_A_YEAR
    cost = costs.BARE_NUMBER + costs.YEAR_AS_NUMBER if is_year else costs.BARE_NUMBER
    yield Edge(start, at + 1, cost, (Number(value, MONEY if has_sign else None),))
    after = at + 2 if words[at + 1 : at + 2] == ["de"] else at + 1
    for end, unit in UNIT_PHRASES.at(words, after):
        has_half = words[end : end + 2] in (["e", "meio"], ["e", "meia"])
        amount = value + Decimal("0.5" if has_half else "0.0")
        yield Edge(start, end + 2 if has_half else end, 0, (Number(amount, unit),))
