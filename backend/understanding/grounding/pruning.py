"""Drops the senses that are only coincidences, before the search has to weigh them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import is_known, is_portuguese, is_verb
from backend.language.pt.morphology import fold, lemma, singular
from backend.language.pt.tokens import Token, plain_words
from backend.language.pt.units import UNIT_BY_NAME
from backend.language.pt.vocabulary import GRAMMAR, folded
from backend.understanding import costs
from backend.understanding.amounts import is_participle
from backend.understanding.evidence import Edge
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.grounding.misnomers import MISNOMERS, column_of
from backend.understanding.grounding.values import MAX_NAMESAKES
from backend.understanding.meanings import (
    ColumnRef,
    Figure,
    FilterRef,
    Meaning,
    MetricRef,
    TableRef,
    Unknown,
    ValueRef,
    tables_of,
)

_DETERMINERS = frozenset(folded(GRAMMAR["determiners"]))
_BEFORE_A_SUBJECT = word_classes.ARTICLES | {"qual", "quais"}
_BEFORE_A_STATE = frozenset({"em", "na", "no", "situacao", "status"})
_SENSES_PER_SPAN = 10
_FEW_VALUES = 8
_SHORT_WORD = 4
_LEAST_CODE = 2_100


@dataclass(frozen=True)
class Qualifier(FilterRef):
    """A named filter without its noun, which is this table's."""

    table: str


def is_only_grammar(edge: Edge, tokens: Sequence[Token]) -> bool:
    """Keeps "para" from being read as an abbreviation. "Total" and "nome" do name columns."""
    token = tokens[edge.start]
    before = tokens[edge.start - 1].word if edge.start else ""
    if before == "o" and token.word in UNIT_BY_NAME and not token.word.endswith("s"):
        return True  # "quanto é o litro" asks for a price
    if token.word in ("horas", "dias") and (column := column_of(edge)) and column.is_date:
        return True  # a length of time, and not a moment
    follows_a_noun = is_known(before) and before not in FUNCTION_WORDS
    if token.word in ("total", "onde") and len(edge.positions) == 1 and follows_a_noun:
        return True  # in "frete total" it qualifies the noun, and names no column of its own
    match [later.word for later in tokens[edge.start : edge.start + 3]], edge.meanings:
        case ["numero", "de", noun], [ColumnRef(column)] if _is_a_code(column, noun):
            return True  # "o número de pedidos" counts them; "o número do pedido" names one
    is_determined = before in _DETERMINERS and edge.cost < costs.SURE
    if before in word_classes.ARTICLES and edge.cost < 0 and isinstance(edge.meanings[-1], MetricRef):
        return False  # the firm may have named a figure "a quebra"
    if token.word == "os" and not (token.text.isupper() or is_determined):
        return True  # an article, unless another word determines it: "da os"
    return len(edge.positions) == 1 and token.word in FUNCTION_WORDS and not is_known(token.word)


def _is_a_code(column: Column, plural: str) -> bool:
    """Of one such thing, where the column of a count would be in the plural too."""
    is_in_the_singular = fold(column.name).endswith(singular(plural))
    return singular(plural) != plural and (column.primary_key or is_in_the_singular)


def is_coincidence(edge: Edge, tokens: Sequence[Token]) -> bool:
    """Everyday words spell values too: "se" and SE, "para" and Pará, "a" and class A."""
    span = tokens[edge.start : edge.end]
    is_exact = all(value.exact for value in edge.meanings if isinstance(value, ValueRef))
    if all(token.number is not None for token in span):
        return not is_exact
    if not all(token.word in FUNCTION_WORDS for token in span):
        return False
    is_a_noun = any(is_known(token.word) and token.word not in word_classes.ARTICLES for token in span)
    if is_a_noun or sum(len(token.plain) for token in span) > _SHORT_WORD:
        return edge.cost > costs.AS_STORED
    is_marked = span[0].capitalised or not span[0].text.isascii()
    return not (is_exact and is_marked and edge.start > 0 and span[0].word != "ser")


def is_the_tables_own_noun(edge: Edge, tokens: Sequence[Token], schema: Schema) -> bool:
    """In a table of revisions, "revisões" are all of them, and only "em revisão" is the status."""
    value, word = edge.meanings[-1], singular(tokens[edge.start].word)
    if not (isinstance(value, ValueRef) and schema.is_status(value.column)) or len(edge.positions) > 1:
        return False
    is_after_em = edge.start > 0 and tokens[edge.start - 1].word == "em"
    return not is_after_em and any(singular(own.text) == word for own in schema.words(value.column.table))


def _hides_a_name(aside: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """The subject may be in the aside: "vou ligar para fulano, qual o número?"."""
    if aside.cost != costs.ASIDE:
        return False
    values = (m for edge in edges if aside.covers(edge) for m in edge.meanings if isinstance(m, ValueRef))
    return any(value.exact or schema.names_rows(value.column) for value in values)


def _yields_to_the_very_word(
    edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema
) -> bool:
    """Beside a column whose name starts with the word that was said, a synonym of it is not meant."""
    column = column_of(edge)
    if column is None or len(edge.positions) > 1:
        return False
    said = singular(tokens[edge.start].word)
    if column.synonyms or any(singular(word.text) == said for word in schema.words(column)):
        return False
    rivals = filter(None, (column_of(rival) for rival in edges if rival.positions == edge.positions))
    return any(rival.table == column.table and schema.words(rival)[0].text == said for rival in rivals)


def _yields_to_a_table(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """Beside a table by its name, a value is meant only in "pago por convênio" or "carros em revisão"."""
    value = edge.meanings[-1] if edge.meanings else None
    if not isinstance(value, ValueRef):
        return False
    word, before = tokens[edge.start].word, tokens[edge.start - 1].word if edge.start else ""
    is_a_state = schema.is_status(value.column) and not is_verb(word)
    is_a_noun = before not in _BEFORE_A_STATE if is_a_state else before in _BEFORE_A_SUBJECT
    rivals = (rival for rival in edges if rival.positions == edge.positions and rival.cost < costs.SURE)
    senses = (sense for rival in rivals for sense in rival.meanings)
    return is_a_noun and any(isinstance(m, TableRef) and not (m.verb or m.via) for m in senses)


def _is_of_an_unnamed_view(
    edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema
) -> bool:
    """A view repeats its tables under conditions of its own. It is read when a word fits no table."""
    if not (schema.has_views and any(map(schema.is_derived, _tables(edge)))):
        return False
    outright = (e for e in edges if e.cost < costs.OUTRIGHT and _tables(e) == _tables(edge))
    in_tables = [
        e for e in edges if e.cost < costs.SURE and _tables(e) and not schema.is_derived(_tables(e)[0])
    ]
    return all(
        isinstance(name.meanings[-1], ValueRef) or any(e.covers(name) for e in in_tables) for name in outright
    )


def _is_just_a_number(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """Some text column holds a "5", and one a "2020". Either is that value only after its column or table."""
    value, number = edge.meanings[-1] if edge.meanings else None, tokens[edge.start].number
    if not (isinstance(value, ValueRef) and len(edge.positions) == 1 and number and number < _LEAST_CODE):
        return False
    before = (other for other in edges if edge.start - 1 <= other.end <= edge.start and other.meanings)
    return {ColumnRef(value.column), TableRef(value.column.table)}.isdisjoint(e.meanings[-1] for e in before)


def _qualifies_another(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """The "ativo" of the firm's "cliente ativo" says nothing of a seller."""
    meaning = edge.meanings[-1] if edge.meanings else None
    if not isinstance(meaning, Qualifier):
        return False
    named = (e for e in edges if e.cost < costs.SURE and not e.overlaps(edge))
    nouns = [(e, m.table) for e in named for m in e.meanings if isinstance(m, TableRef) and not m.verb]
    nearest = max((e.end for e, _ in nouns if e.end <= edge.start), default=None)
    beside = {table for e, table in nouns if e.end == nearest or e.start == edge.end}
    return bool(nouns) and meaning.table not in (beside or {table for _, table in nouns})


def _yields_to_the_glossary(
    edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema
) -> bool:
    """The firm's own word for a figure or a condition is no other, nor anything that merely resembles it."""
    meaning = edge.meanings[-1] if edge.meanings else None
    if not isinstance(meaning, Figure | ColumnRef | ValueRef):
        return False
    rivals = [rival for rival in edges if rival.covers(edge) and rival.cost < 0 and rival.meanings]
    senses = [rival.meanings[-1] for rival in rivals]
    nouns = {m.table for e in edges if e.cost < costs.SURE for m in e.meanings if isinstance(m, TableRef)}
    if any(isinstance(s, FilterRef) and (not isinstance(s, Qualifier) or s.table in nouns) for s in senses):
        return True
    may_be_a_status = isinstance(meaning, ValueRef) and (
        meaning.exact or is_participle(tokens[edge.start].word)
    )
    return not may_be_a_status and any(isinstance(sense, MetricRef | Unknown) for sense in senses)


def _yields_to_a_named_table(
    edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema
) -> bool:
    """The glossary's word for a table is none of its columns, nor a table that it calls something else."""
    meaning, said = edge.meanings[-1] if edge.meanings else None, lemma(tokens[edge.start].word)
    if len(edge.positions) > 1 or not isinstance(meaning, ColumnRef | TableRef):
        return False

    def goes_by_it(synonyms: Sequence[str]) -> bool:
        return said in (lemma(fold(name)) for name in synonyms)

    if isinstance(meaning, ColumnRef):
        column, table = meaning.column, schema.catalog[meaning.column.table]
        return bool(column.synonyms) and goes_by_it(table.synonyms) and not goes_by_it(column.synonyms)
    own = schema.catalog[meaning.table].synonyms
    is_stored_so = any(lemma(word.stored) == said for word in schema.words(meaning.table))
    if not own or goes_by_it(own) or is_stored_so or meaning.via:
        return False
    rivals = (m for rival in edges if rival.positions == edge.positions for m in rival.meanings)
    return any(isinstance(m, TableRef) and goes_by_it(schema.catalog[m.table].synonyms) for m in rivals)


def _yields_to_a_surname(edge: Edge, edges: Sequence[Edge], tokens: Sequence[Token], schema: Schema) -> bool:
    """A word in someone's name, written as a name or foreign, is no loose word for a table or a column."""
    token = tokens[edge.start]
    if (
        len(edge.positions) > 1
        or edge.cost <= 0
        or not _tables(edge)
        or isinstance(edge.meanings[-1], ValueRef)
    ):
        return False
    is_a_name = edge.start > 0 and token.capitalised and not token.text.isupper()
    values = (m for rival in edges if rival.covers(edge) for m in rival.meanings if isinstance(m, ValueRef))
    names = (str(ref.values[0]) for ref in values if schema.holds_people(ref.column))
    is_foreign = schema.is_portuguese and is_known(token.word) and not is_portuguese(token.word)
    return (is_a_name or is_foreign) and any(token.plain in plain_words(name)[1:] for name in names)


# Each tells whether a sense is ruled out by the other senses of the question.
RULINGS = (
    _is_of_an_unnamed_view,
    _is_just_a_number,
    _hides_a_name,
    _yields_to_the_very_word,
    _yields_to_a_table,
    _qualifies_another,
    _yields_to_the_glossary,
    _yields_to_a_named_table,
    _yields_to_a_surname,
    *MISNOMERS,
)


def cheapest_senses(edges: Sequence[Edge]) -> Iterator[Edge]:
    """For each span: its best senses in the catalog, and all those outside it."""
    sure = (meaning for edge in edges if edge.cost < costs.SURE for meaning in edge.meanings)
    named = {meaning.table for meaning in sure if isinstance(meaning, TableRef)}

    def promise(edge: Edge) -> float:
        return edge.cost if named.issuperset(_tables(edge)) else edge.cost + costs.FURTHER_TABLE

    spans: dict[range, dict[tuple[Meaning, ...], Edge]] = defaultdict(dict)
    for edge in sorted(edges, key=promise):
        spans[edge.positions].setdefault(edge.meanings, edge)
    for senses in spans.values():
        rivals = [edge for edge in senses.values() if _tables(edge)]
        # A word with a plain sense in the database does not get a far-fetched one.
        limit = max(min((edge.cost for edge in rivals), default=0), 0) + costs.SENSE_MARGIN
        kept = (
            edge
            for edge in rivals
            if round(edge.cost - limit, 3) <= 0 and not _is_outdone(edge, rivals, named)
        )
        yield from islice(kept, _SENSES_PER_SPAN)
        yield from (edge for edge in senses.values() if not _tables(edge))


def _tables(edge: Edge) -> list[str]:
    return [table for meaning in edge.meanings for table in tables_of(meaning)]


def _is_outdone(edge: Edge, rivals: Sequence[Edge], named: set[str]) -> bool:
    """A value gives way to a table or column of that name, and to a value in a named table."""
    value = edge.meanings[-1]
    if not isinstance(value, ValueRef):
        return False
    kinds = (rival.meanings[-1] for rival in rivals if rival.cost <= edge.cost)
    if len(value.values) > MAX_NAMESAKES and any(isinstance(k, ValueRef) and not k.values[1:] for k in kinds):
        return True  # a word in many names, which is also in one category
    for rival in (rival for rival in rivals if rival.cost < costs.OUTRIGHT):
        match rival.meanings[-1]:
            case TableRef(table, via) if via and table == value.column.table:
                return True
            case TableRef(verb=False) | ColumnRef(verb=False) if not value.exact and edge.cost > 0:
                return True
            case ValueRef(column) if column.table in named and value.column.table not in named:
                if not value.exact or len(value.column.profile.values) <= _FEW_VALUES:
                    return True
    return False
