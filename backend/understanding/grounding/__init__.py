"""Question to evidence: every way to read each span, and the cheapest ways to read the whole."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import DamerauLevenshtein

from backend.datasource.catalog import Column, Kind
from backend.understanding.evidence import (
    ColumnRef,
    Edge,
    Evidence,
    Figure,
    Meaning,
    Mention,
    Path,
    TableRef,
    Unknown,
    ValueRef,
    tables_of,
)
from backend.understanding.grounding.figures import Figures
from backend.understanding.grounding.grammar import (
    ASIDE,
    FUNCTION_WORDS,
    GRAMMAR_WORDS,
    grammar_edges,
    links_of,
)
from backend.understanding.grounding.identifiers import Identifiers
from backend.understanding.grounding.lexicon import SPECIFIC, Lexicon
from backend.understanding.grounding.values import ValueIndex
from backend.understanding.language.concepts import KINDS, KNOWN_NOUNS, concept, is_known, spoken_keys
from backend.understanding.language.morphology import looks_like_verb, singular, sound
from backend.understanding.language.periods import Period, PeriodReader
from backend.understanding.language.tokens import Token, tokenize
from backend.understanding.language.units import UNIT_BY_NAME
from backend.understanding.schema import Schema
from backend.understanding.schema.amounts import Amounts
from backend.understanding.schema.naming import EXPANSIONS
from backend.understanding.vocabulary import GRAMMAR, folded

UNKNOWN, FURTHER_TABLE, AGREEMENT, POINTED_AT, WHO = 3.0, 0.12, -0.1, -0.15, 0.2
FAR_FETCHED, SAME_SENSE, FEW_VALUES = 0.3, 0.07, 8
_DETERMINERS = frozenset(folded(GRAMMAR["determiners"]))
BEAM, EDGES_PER_SPAN, MAX_TOKENS, MAX_LIVE_RUNS = 60, 10, 120, 2


class Grounder:
    def __init__(self, schema: Schema, amounts: Amounts) -> None:
        self._schema = schema
        self._lexicon = Lexicon(schema)
        self._figures = Figures(schema, amounts)
        self._identifiers = Identifiers(schema)
        self._kinds_of_people: list[tuple[str, Meaning]] = [
            *(
                (schema.head(t.name), TableRef(t.name))
                for t in schema.catalog.tables
                if schema.is_people(t.name)
            ),
            *((about, ColumnRef(c)) for c in schema.catalog.columns() for about in _person_in(c, schema)),
        ]
        self.values = ValueIndex.of_catalog(schema)
        self._categories = self.values.category_words
        spellings = FUNCTION_WORDS | KNOWN_NOUNS | self._lexicon.words | self._categories
        self._spellings = sorted(word for word in spellings if len(word) > 3)

    def ground(self, text: str, periods: PeriodReader, found_live: ValueIndex | None = None) -> Evidence:
        tokens = [self._corrected(token, n) for n, token in enumerate(tokenize(text))]
        # No question runs this long; what is past the limit stays unread, and so unplanned.
        read = tokens[:MAX_TOKENS]
        edges = list(grammar_edges(read, periods))
        dated = [edge.start for edge in edges if edge.meanings and isinstance(edge.meanings[0], Period)]
        for start, token in enumerate(read):
            edges += self._figures.find(read, start)
            edges += self._people(read, start)
            named = (e for e in self._lexicon.find(read, start) if not _is_only_grammar(e, read))
            edges += (self._in_context(edge, read, dated) for edge in named)
            for index in filter(None, (self.values, found_live)):
                found = index.find(read, start, self._is_common)
                edges += (self._in_context(e, read, dated) for e in found if not _is_coincidence(e, read))
            edges.append(Edge(start, start + 1, UNKNOWN, (Unknown(token.word),)))
        edges = [edge for edge in edges if not _hides_a_name(edge, edges, self._schema)]
        edges += self._identifiers.find(read, edges)
        if len(tokens) > len(read):
            edges.append(Edge(len(read), len(tokens), UNKNOWN, (Unknown(tokens[len(read)].word),)))
        edges = list(_cheapest_for_each_span(edges))
        return Evidence(text, tuple(tokens), tuple(edges), _cheapest_paths(edges, len(tokens)))

    def unindexed_words(self, evidence: Evidence) -> list[list[str]]:
        """Runs of words that may be a stored value which the index, being bounded, does not hold."""
        runs: list[list[str]] = []
        reached = -1
        for mention in evidence.best.mentions:
            is_loose = isinstance(mention.meaning, ValueRef) and not mention.meaning.exact
            tokens = evidence.tokens[mention.start : mention.end]
            if (is_loose or isinstance(mention.meaning, Unknown)) and not all(map(self._is_common, tokens)):
                runs += [[]] * (mention.start != reached)
                runs[-1] = runs[-1] + [token.plain for token in tokens]
                reached = mention.end
        return runs[:MAX_LIVE_RUNS]

    def _people(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        """ "Quem" may be any kind of person; a verb such as "vendeu" tells which."""
        introduces = start + 1 < len(tokens) and tokens[start + 1].word in (
            "sao",
            "ser",
            "foi",
            "foram",
            "era",
        )
        is_of_whom = start > 0 and tokens[start - 1].word == "de"
        if tokens[start].word in KINDS["anyone"] and (
            is_of_whom
            or not introduces
            or tokens[start].word != "quem"
            or not self._names_a_table(tokens, start + 2)
        ):
            told = {about for token in tokens for about in links_of(token.word)}
            for head, meaning in self._kinds_of_people:
                yield Edge(start, start + 1, WHO + 2 * POINTED_AT * (head in told), (meaning,))

    def _names_a_table(self, tokens: Sequence[Token], start: int) -> bool:
        found = (
            edge
            for at in range(start, min(start + 3, len(tokens)))
            for edge in self._lexicon.find(tokens, at)
        )
        tables = (
            m.table
            for edge in found
            if edge.cost < SPECIFIC
            for m in edge.meanings
            if isinstance(m, TableRef)
        )
        return any(map(self._schema.is_named, tables))

    def _is_common(self, token: Token) -> bool:
        word = token.word
        return word in GRAMMAR_WORDS or is_known(word) or bool(links_of(word)) or word in self._lexicon.words

    def _corrected(self, token: Token, position: int) -> Token:
        """Writes an abbreviation out, or mends a slip of one letter."""
        word = token.word
        if (
            word in EXPANSIONS
            and len(word) > 2
            and not (self._is_common(token) or self.values.knows(word) or token.capitalised)
        ):
            return replace(token, word=EXPANSIONS[word])
        if (
            len(word) < 5
            or not word.isalpha()
            or (token.capitalised and position and not token.text.isupper())
        ):
            return token
        if (
            self._is_common(token)
            or self.values.knows(word)
            or self._lexicon.knows(word)
            or looks_like_verb(word)
        ):
            return token
        if len(longer := [other for other in self._categories if other.startswith(word)]) == 1:
            return replace(token, word=longer[0])
        for form in dict.fromkeys((word, singular(word))):
            near = process.extract(form, self._spellings, scorer=DamerauLevenshtein.distance, score_cutoff=1)
            slips = [other for other, *_ in near if other[0] == form[0] and _is_slip(form, other)]
            if len({concept(other) for other in slips}) == 1:
                return replace(token, word=slips[0] + ("s" if form != word else ""))
        return token

    def _in_context(self, edge: Edge, tokens: Sequence[Token], dated: Sequence[int]) -> Edge:
        """A word nearby may tell which of two columns is meant."""
        match edge.meanings[-1]:
            case ColumnRef(column, verb=True):
                is_dated = column.is_date and any(0 <= start - edge.end < 5 for start in dated)
                return replace(edge, cost=edge.cost + POINTED_AT * is_dated)
            case ColumnRef(column) if edge.cost >= SPECIFIC and not column.is_number:
                around = (*tokens[max(0, edge.start - 2) : edge.start], *tokens[edge.end : edge.end + 2])
                pointers = {about for token in around for about in links_of(token.word)}
            case ValueRef(column):
                before = [token.word for token in tokens[max(0, edge.start - 3) : edge.start]]
                pointers = {about for word in before for about in links_of(word)}
                pointers |= {key.removeprefix("concept:") for word in before for key in spoken_keys(word)}
            case _:
                return edge
        own = self._schema.concepts(column.table)
        is_pointed_at = pointers & (
            own if self._schema.names_rows(column) else self._schema.concepts(column) - own
        )
        return replace(edge, cost=edge.cost + POINTED_AT) if is_pointed_at else edge


def _person_in(column: Column, schema: Schema) -> frozenset[str]:
    """A column that holds people's names where another database would have a table of them."""
    about = schema.concepts(column) - {"nome"}
    is_plain = column.kind == Kind.TEXT and len(about) == 1 and not schema.is_key(column)
    return about & KINDS["people"] - schema.concepts(column.table) if is_plain else frozenset()


def _is_slip(typed: str, word: str) -> bool:
    """A changed letter in a short word is as likely to be another word."""
    return (
        len(word) >= 7
        or sound(typed) == sound(word)
        or sorted(typed) == sorted(word)
        or len(typed) < len(word)
    )


def _hides_a_name(aside: Edge, edges: Sequence[Edge], schema: Schema) -> bool:
    """ "Preciso ligar para a ana, qual o telefone?" has its subject in the aside."""
    inside = (edge for edge in edges if aside.start <= edge.start and edge.end <= aside.end)
    values = (m for edge in inside for m in edge.meanings if isinstance(m, ValueRef))
    return aside.cost == ASIDE and any(value.exact or schema.names_rows(value.column) for value in values)


def _is_only_grammar(edge: Edge, tokens: Sequence[Token]) -> bool:
    """Keeps "para" from being read as an abbreviation. "Total" and "nome" do name columns."""
    word = tokens[edge.start].word
    if word in UNIT_BY_NAME and word[-1] != "s" and edge.start and tokens[edge.start - 1].word == "o":
        return True  # "quanto está o quilo" asks for a price
    if word == "os" and not (tokens[edge.start].text.isupper() or _is_a_noun_here(tokens, edge.start)):
        return True
    return edge.end - edge.start == 1 and word in FUNCTION_WORDS and not is_known(word)


def _is_a_noun_here(tokens: Sequence[Token], position: int) -> bool:
    """Typed in lower case, "os" is an article unless another word determines it: "quantas os", "da os"."""
    return position > 0 and tokens[position - 1].word in _DETERMINERS


def _is_coincidence(edge: Edge, tokens: Sequence[Token]) -> bool:
    """Everyday words spell values too: "se" and SE, "para" and Pará, "a" and class A."""
    span = tokens[edge.start : edge.end]
    (value,) = edge.meanings
    assert isinstance(value, ValueRef)
    if all(token.number is not None for token in span):
        return not value.exact
    if not all(token.word in FUNCTION_WORDS for token in span):
        return False
    if any(is_known(token.word) for token in span) or sum(len(token.plain) for token in span) > 4:
        return edge.cost > 0.1
    is_marked = (
        edge.start > 0 and (span[0].capitalised or not span[0].text.isascii()) and span[0].word != "ser"
    )
    return not (value.exact and is_marked)


def _cheapest_for_each_span(edges: Sequence[Edge]) -> Iterator[Edge]:
    named = {m.table for edge in edges for m in edge.meanings if isinstance(m, TableRef) and edge.cost < 0.2}

    def promise(edge: Edge) -> float:
        return edge.cost + FURTHER_TABLE * any(t not in named for m in edge.meanings for t in tables_of(m))

    spans: dict[tuple[int, int], dict[object, Edge]] = {}
    for edge in sorted(edges, key=promise):
        spans.setdefault((edge.start, edge.end), {}).setdefault(edge.meanings, edge)
    for rivals in spans.values():
        in_catalog = [edge for edge in rivals.values() if any(map(tables_of, edge.meanings))]
        # A word with a plain sense in the database does not get a far-fetched one.
        limit = max(min((edge.cost for edge in in_catalog), default=0), 0) + FAR_FETCHED
        kept = (
            edge for edge in in_catalog if edge.cost <= limit and not _is_outdone(edge, in_catalog, named)
        )
        yield from islice(kept, EDGES_PER_SPAN)
        yield from (edge for edge in rivals.values() if edge not in in_catalog)


def _is_outdone(edge: Edge, rivals: Sequence[Edge], named: set[str]) -> bool:
    """A value gives way to a table or column of that name, and to a value in a named table."""
    value = edge.meanings[-1]
    if not isinstance(value, ValueRef):
        return False
    for rival in (rival for rival in rivals if rival.cost < SAME_SENSE):
        match rival.meanings[-1]:
            case TableRef(table, via) if via and table == value.column.table:
                return True
            case TableRef(verb=False) | ColumnRef(verb=False) if not value.exact and edge.cost > 0:
                return True
            case ValueRef(column) if column.table in named and value.column.table not in named:
                if not value.exact or len(value.column.profile.values) <= FEW_VALUES:
                    return True
    return False


def _cheapest_paths(edges: Sequence[Edge], length: int) -> tuple[Path, ...]:
    """A beam search, left to right."""
    beams: list[list[Path]] = [[Path()]]
    for end in range(1, length + 1):
        steps = [
            (path.cost + _cost_after(path, edge), path, edge)
            for edge in edges
            if edge.end == end
            for path in beams[edge.start]
        ]
        steps.sort(key=lambda step: step[0])
        kept: dict[object, Path] = {}
        for cost, path, edge in steps:
            if len(kept) == BEAM or cost > steps[0][0] + UNKNOWN / 2:
                break
            mentions = (
                *path.mentions,
                *(Mention(edge.start, edge.end, meaning) for meaning in edge.meanings),
            )
            tables = path.tables.union(*map(tables_of, edge.meanings))
            kept.setdefault(tuple(id(mention.meaning) for mention in mentions), Path(cost, mentions, tables))
        beams.append(list(kept.values()))
    return tuple(beams[-1])


def _cost_after(path: Path, edge: Edge) -> float:
    """Readings that keep to few tables, and whose neighbours agree, are the likelier ones."""
    if not edge.meanings or not (tables := tables_of(meaning := edge.meanings[-1])):
        return edge.cost
    cost = edge.cost + FURTHER_TABLE * (tables[0] not in path.tables)
    previous = path.mentions[-1].meaning if path.mentions else None
    match previous, meaning:
        case ColumnRef(column), ValueRef() if column == meaning.column:
            return cost + 2 * AGREEMENT
        case ColumnRef(operand) | Figure(operand), TableRef(table):
            return cost + AGREEMENT / 2 * (1 if operand.table == table else -1)
        case TableRef(table), ValueRef(column) if column.table == table:
            return cost + AGREEMENT / 2
    return cost
