"""Question to evidence: every way to read each span, and the cheapest ways to read the whole."""

from collections.abc import Iterator, Sequence
from itertools import chain

from backend.database.schema import Schema
from backend.language.pt.period_reader import PeriodReader
from backend.language.pt.periods import Period
from backend.language.pt.tokens import Token, tokenize
from backend.understanding import costs
from backend.understanding.amounts import Amounts
from backend.understanding.evidence import Edge, Evidence
from backend.understanding.grounding.asides import aside_edges
from backend.understanding.grounding.context import in_context
from backend.understanding.grounding.figures import Figures
from backend.understanding.grounding.grammar import grammar_edges
from backend.understanding.grounding.identifiers import Identifiers
from backend.understanding.grounding.lexicon import Lexicon
from backend.understanding.grounding.name_parts import shared_names
from backend.understanding.grounding.people import People
from backend.understanding.grounding.pruning import (
    RULINGS,
    cheapest_senses,
    is_coincidence,
    is_only_grammar,
    is_the_tables_own_noun,
)
from backend.understanding.grounding.search import cheapest_paths
from backend.understanding.grounding.spelling import Speller
from backend.understanding.grounding.subject import Subject
from backend.understanding.grounding.times import with_times
from backend.understanding.grounding.values import ValueIndex
from backend.understanding.meanings import Unknown, is_unsure

# No question runs this long; what is past the limit stays unread, and so unplanned.
MAX_TOKENS = 120
MAX_LIVE_RUNS = 2


class Grounder:
    def __init__(self, schema: Schema, amounts: Amounts, base: "Grounder | None" = None) -> None:
        self.values: ValueIndex = ValueIndex.of_catalog(schema, base.values if base else None)
        self._schema = schema
        self._lexicon: Lexicon = Lexicon(schema, base._lexicon if base else None)
        self._figures = Figures(schema, amounts)
        self._identifiers = Identifiers(schema)
        self._people = People(schema, self._lexicon)
        self._speller = Speller(schema, self._lexicon, self.values)

    def ground(self, text: str, periods: PeriodReader, found_live: ValueIndex | None = None) -> Evidence:
        tokens = [self._speller.corrected(token, is_first=n == 0) for n, token in enumerate(tokenize(text))]
        read = tokens[:MAX_TOKENS]
        edges = self._edges(read, periods, [self.values, found_live] if found_live else [self.values])
        if len(tokens) > len(read):
            edges.append(_unknown(tokens, len(read), len(tokens)))
        edges = list(cheapest_senses(edges))
        return Evidence(text, tuple(tokens), tuple(edges), cheapest_paths(edges, len(tokens)))

    def unindexed_words(self, evidence: Evidence) -> list[list[str]]:
        """Runs of words that may be a stored value which the index does not hold."""
        runs: list[list[str]] = []
        reached = -1
        for mention in evidence.best.mentions:
            tokens = evidence.tokens[mention.start : mention.end]
            if is_unsure(mention.meaning) and any(map(self._may_be_a_name, tokens)):
                if mention.start != reached:
                    runs.append([])
                runs[-1] += [token.plain for token in tokens]
                reached = mention.end
        return runs[:MAX_LIVE_RUNS]

    def _may_be_a_name(self, token: Token) -> bool:
        return (token.capitalised and token.start > 0) or not self._speller.is_common(token)

    def _edges(self, tokens: Sequence[Token], periods: PeriodReader, indexes: list[ValueIndex]) -> list[Edge]:
        edges = [*grammar_edges(tokens, periods), *aside_edges(tokens)]
        dated = [edge.start for edge in edges if edge.meanings and isinstance(edge.meanings[0], Period)]
        stored = [list(self._stored(tokens, start, indexes)) for start in range(len(tokens))]
        subject = Subject(chain.from_iterable(stored), self._schema)
        for start in range(len(tokens)):
            edges += subject.thinned(list(self._figures.find(tokens, start)))
            edges += self._people.find(tokens, start)
            edges += (in_context(e, tokens, dated, self._schema) for e in subject.thinned(stored[start]))
            edges.append(_unknown(tokens, start, start + 1))
        for is_ruled_out in RULINGS:
            edges = [edge for edge in edges if not is_ruled_out(edge, edges, tokens, self._schema)]
        edges = with_times(tokens, edges, self._schema, periods.today)
        return [*edges, *self._identifiers.find(tokens, edges), *shared_names(tokens, edges, self._schema)]

    def _stored(self, tokens: Sequence[Token], start: int, indexes: list[ValueIndex]) -> Iterator[Edge]:
        """The names and values of the catalog that begin here."""
        yield from (edge for edge in self._lexicon.find(tokens, start) if not is_only_grammar(edge, tokens))
        for index in indexes:
            found = index.find(tokens, start, self._speller.is_common)
            meant = (edge for edge in found if not is_the_tables_own_noun(edge, tokens, self._schema))
            yield from (edge for edge in meant if not is_coincidence(edge, tokens))


def _unknown(tokens: Sequence[Token], start: int, end: int) -> Edge:
    return Edge(start, end, costs.UNKNOWN, (Unknown(tokens[start].word),))
