"""Finds the names of tables, columns and metrics in a question."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from backend.database.catalog import Column, Metric, NamedFilter, Relation, Table
from backend.database.schema import Schema
from backend.database.schema.joins import key_of
from backend.database.schema.naming import Word, phrase_words
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS, THINGS, concept, is_verb, translations
from backend.language.pt.tokens import Token
from backend.language.pt.units import UNIT_BY_NAME
from backend.language.pt.vocabulary import CONCEPTS, folded
from backend.query.lift import filters_of, metrics_of
from backend.query.model import Defined, Filter
from backend.query.parts import tables_in
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.grounding.pruning import Qualifier
from backend.understanding.grounding.shelves import shelf
from backend.understanding.likeness import spoken_keys
from backend.understanding.meanings import (
    ColumnRef,
    Cue,
    FilterRef,
    Meaning,
    MetricRef,
    TableRef,
    Unknown,
    ValueRef,
    tables_of,
)

_INSIDE = {"total": "sum", "medio": "average", "media": "average", "maximo": "largest", "minimo": "smallest"}
_MAX_COMMENT_WORDS = 5
_SOLD_BY = (("pedido", "funcionario"), ("venda", "funcionario"))
_KNOWN_BY_COLUMNS = [(folded(nouns), folded(signs)) for nouns, signs in CONCEPTS["known_by_columns"].items()]


@dataclass(frozen=True)
class _Slot:
    keys: frozenset[str]
    unsaid: float


@dataclass(eq=False)
class _Name:
    slots: tuple[_Slot, ...]
    meaning: Meaning
    cost: float = 0

    def __post_init__(self) -> None:
        column = self.meaning.column if isinstance(self.meaning, ColumnRef) else None
        # Equal for names that match alike, as the same column does in many tables.
        self.form = hash((self.slots, self.cost, column and (column.kind, column.primary_key)))


class _Match(NamedTuple):
    end: int
    cost: float
    cues: tuple[Cue, ...]
    is_a_verb: bool


class Lexicon:
    def __init__(self, schema: Schema, base: "Lexicon | None" = None) -> None:
        """With a `base`, it holds only the names that have to do with the tables that differ from its."""
        self._schema = schema
        self._base = base
        self.words: set[str] = base.words if base else set()
        catalog, own = schema.catalog, {table.name for table in schema.own_tables}
        self._heads: Counter[str] = base._heads if base else Counter(map(schema.head, own))
        relations = (r for r in catalog.relations if r.child in own or r.parent in own)
        names = [
            *(name for table in schema.own_tables for name in self._table_names(table)),
            *(name for table in schema.own_tables for c in table.columns for name in self._column_names(c)),
            *(name for relation in relations for name in self._role_names(relation)),
            *(name for metric in metrics_of(schema).values() for name in self._metric_names(metric)),
            *(name for named, test in filters_of(schema).items() for name in self._filter_names(named, test)),
            *(name for entry in _beyond_the_planner(schema) for name in self._unplannable_names(entry)),
        ]
        self._by_key = shelf((key, name) for name in names for key in {k for s in name.slots for k in s.keys})

    def knows(self, word: str) -> bool:
        return any(map(self._names, spoken_keys(word)))

    def find(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        word, matches = tokens[start].word, dict[int, list[_Match]]()
        for name in dict.fromkeys(name for key in spoken_keys(word) for name in self._names(key)):
            if name.form not in matches:
                matches[name.form] = list(_matches(name, tokens, start))
            for end, cost, cues, is_a_verb in matches[name.form]:
                yield Edge(start, end, cost, (*cues, _as_verb(name.meaning) if is_a_verb else name.meaning))

    def _names(self, key: str) -> list[_Name]:
        shared, changed = self._base._names(key) if self._base else (), self._schema.catalog.changed
        return [*(name for name in shared if _outlives(name, changed)), *self._by_key.get(key, ())]

    def _table_names(self, table: Table) -> Iterator[_Name]:
        head, *rest = self._schema.words(table.name)
        slots = [self._slot(head, costs.UNSAID_HEAD)]
        # Half of a bridge's name is another table's whole name; half of a table of items' is its own.
        ties = max(len(self._schema.keys.parents(table.name)), self._heads[head.concept])
        is_a_bridge, qualifier = head.concept != "item" and ties > 1, self._schema.qualifier(table.name)
        for word in rest:
            is_a_half = is_a_bridge and word.concept in self._heads and word not in qualifier
            slots.append(self._slot(word, costs.UNSAID_HEAD if is_a_half else costs.UNSAID_MODIFIER))
        yield _Name(tuple(slots), TableRef(table.name))
        yield from self._synonyms(table.synonyms, table.comment, TableRef(table.name))
        yield from self._names_by_columns(table)
        if translations(head.text) and head.concept == "fatura" and not (rest or table.is_view):
            slots = [self._slot(word, costs.UNSAID_HEAD) for word in phrase_words("nota fiscal")]
            yield _Name(tuple(slots), TableRef(table.name))

    def _names_by_columns(self, table: Table) -> Iterator[_Name]:
        """A sheet called "Planilha1" is known by what it holds."""
        held = {about for column in table.columns for about in self._schema.concepts(column)}
        head = self._schema.head(table.name)
        for nouns, signs in _KNOWN_BY_COLUMNS:
            has_another_name = table.synonyms or head in THINGS.difference(signs)
            for noun in nouns if held.issuperset(signs) and not has_another_name else ():
                if concept(noun) not in self._heads:
                    slot = self._slot(Word(noun, noun), costs.UNSAID_HEAD)
                    yield _Name((slot,), TableRef(table.name), costs.SURE)

    def _column_names(self, column: Column) -> Iterator[_Name]:
        schema = self._schema
        words = schema.words(column)
        own = schema.concepts(column.table)
        meanings: list[Meaning] = [ColumnRef(column)]
        if yes := schema.flags(column):
            meanings = [ValueRef(column, (yes[True],))] if True in yes else []
        if schema.is_foreign_key(column) and schema.grain(column) is None:
            return
        for meaning in meanings:
            slots = tuple(self._slot(word, self._unsaid(word, column, own)) for word in words)
            yield _Name(slots, meaning)
            yield from self._synonyms(column.synonyms, column.comment, meaning)
        if schema.head(column.table) == "estoque" and _is_a_stock_level(column, schema):
            yield _Name(
                (self._slot(Word("estoque", "estoque"), costs.UNSAID_HEAD),), ColumnRef(column), costs.ROLE
            )
        is_active = any(word.concept == "ativo" for word in words)
        if is_active and True in yes and schema.is_people(column.table):
            working = self._slot(Word("trabalhar", "trabalhar"), costs.UNSAID_HEAD)
            yield _Name((working,), ValueRef(column, (yes[True],)), costs.FLAG_AS_STATUS)
        if is_active and False in yes:
            inactive = self._slot(Word("inativo", "inativo"), costs.UNSAID_HEAD)
            yield _Name((inactive,), ValueRef(column, (yes[False],)))
        if yes:
            status = self._slot(Word("situacao", "situacao"), costs.UNSAID_HEAD)
            yield _Name((status,), ColumnRef(column), costs.FLAG_AS_STATUS)

    def _unsaid(self, word: Word, column: Column, own: frozenset[str]) -> float:
        is_unit = word.stored in UNIT_BY_NAME and word.concept not in THINGS and self._schema.unit(column)
        if word.concept in own or is_unit or word.text.isdigit() or len(word.text) == 1:
            return costs.UNSAID_IMPLIED
        return costs.UNSAID_GENERIC if word.concept in KINDS["generic"] else costs.UNSAID_SPECIFIC

    def _role_names(self, relation: Relation) -> Iterator[_Name]:
        """A key named responsavel_id is a name for the table that it points to."""
        column = key_of(relation)
        role = [w for w in self._schema.words(column) if w.concept not in KINDS["identifier"] | {"fk"}]
        meaning = TableRef(relation.parent, via=relation)
        if not {word.concept for word in role} <= self._schema.concepts(relation.parent):
            yield _Name(tuple(self._slot(word, costs.UNSAID_SPECIFIC) for word in role), meaning, costs.ROLE)
        yield from self._synonyms(column.synonyms, "", meaning)
        ends = self._schema.head(relation.child), self._schema.head(relation.parent)
        if ends in _SOLD_BY and "vendedor" not in self._heads:
            yield _Name((self._slot(Word("vendedor", "vendedor"), costs.UNSAID_HEAD),), meaning, costs.SURE)

    def _metric_names(self, defined: Defined) -> Iterator[_Name]:
        for phrase in (defined.metric.name, *defined.metric.synonyms):
            yield self._firms_name(phrase_words(phrase), MetricRef(defined))

    def _filter_names(self, named: NamedFilter, condition: Filter) -> Iterator[_Name]:
        """In "cliente ativo" the noun is the table's, and may stand apart: "quais clientes estão ativos?"."""
        schema = self._schema
        tables = dict.fromkeys(t for own in tables_in(condition) for t in schema.keys.ancestors(own))
        nouns = [
            (table, {word.concept for word in noun})
            for table in tables
            for noun in (schema.words(table), *map(phrase_words, schema.catalog[table].synonyms))
        ]
        for words in map(phrase_words, (named.name, *named.synonyms)):
            fitting = [(table, noun) for table, noun in nouns if noun < {word.concept for word in words}]
            table, noun = max(fitting, key=lambda pair: len(pair[1]), default=("", set()))
            rest = [word for word in words if word.concept not in noun]
            yield self._firms_name(rest, Qualifier(condition, table) if table else FilterRef(condition))

    def _unplannable_names(self, entry: Metric | NamedFilter) -> Iterator[_Name]:
        """They are left to a model, and no column of a like name may answer for them."""
        for phrase in (entry.name, *entry.synonyms):
            words = phrase_words(phrase)
            yield _Name(
                tuple(self._slot(word, costs.UNKNOWN) for word in words), Unknown(phrase), costs.METRIC
            )

    def _firms_name(self, words: Sequence[Word], meaning: Meaning) -> _Name:
        slots = tuple(self._slot(word, costs.UNSAID_IN_A_METRIC) for word in words)
        return _Name(slots, meaning, costs.METRIC + costs.GLOSSARY_PHRASE * (len(slots) - 1))

    def _synonyms(self, phrases: Sequence[str], comment: str, meaning: Meaning) -> Iterator[_Name]:
        for phrase in phrases:
            slots = tuple(self._slot(word, costs.UNSAID_HEAD) for word in phrase_words(phrase))
            yield _Name(slots, meaning, costs.GLOSSARY_PHRASE if len(slots) > 1 else 0)
        if comment and len(words := phrase_words(comment)) <= _MAX_COMMENT_WORDS:
            yield _Name(tuple(self._slot(w, costs.UNSAID_SPECIFIC) for w in words), meaning, costs.COMMENT)

    def _slot(self, word: Word, unsaid: float) -> _Slot:
        if not self._base:  # whose words these are
            self.words.add(word.text)
        return _Slot(frozenset(word.keys), unsaid)


def _is_a_stock_level(column: Column, schema: Schema) -> bool:
    return schema.is_quantity(column) and schema.concepts(column) - {"atual"} in ({"quantidade"}, {"saldo"})


def _beyond_the_planner(schema: Schema) -> list[Metric | NamedFilter]:
    metrics = (metric for metric in schema.catalog.metrics if metric not in metrics_of(schema))
    return [*metrics, *(named for named in schema.catalog.filters if named not in filters_of(schema))]


def _outlives(name: _Name, changed: frozenset[str]) -> bool:
    match name.meaning:
        case MetricRef() | FilterRef() | Unknown():
            return False
        case TableRef(_, via) if via and via.child in changed:
            return False
    return changed.isdisjoint(tables_of(name.meaning))


def _matches(name: _Name, tokens: Sequence[Token], start: int) -> Iterator[_Match]:
    """One for each run of tokens that says words of the name, in any order."""
    unsaid, cost = list(name.slots), name.cost
    cues: list[Cue] = []
    for index in range(start, len(tokens)):
        token = tokens[index]
        if token.clause != tokens[start].clause or not unsaid:
            return
        keys = spoken_keys(token.word)
        fits = [(keys[key], n) for n, slot in enumerate(unsaid) for key in slot.keys & keys.keys()]
        if fits and token.word not in word_classes.LINKING:
            cost += min(fits)[0]
            del unsaid[min(fits)[1]]
            if (penalty := _penalty(name, unsaid)) is not None:
                is_a_date = isinstance(name.meaning, ColumnRef) and name.meaning.column.is_date
                is_its_name = cost == name.cost and not is_a_date  # a participle may be a table's very name
                is_a_verb = is_verb(tokens[start].word) and not is_its_name
                yield _Match(index + 1, cost + penalty, tuple(cues), is_a_verb)
        elif index == start + 1 and token.word in _INSIDE and isinstance(name.meaning, ColumnRef):
            cues.append(Cue(_INSIDE[token.word]))
        elif index == start or token.word not in word_classes.LINKING_IN_A_COLUMN:
            return
        elif tokens[index - 1].word == "e":
            return  # "os pagamentos e o valor" are two things


def _penalty(name: _Name, unsaid: list[_Slot]) -> float | None:
    said = max(slot.unsaid for slot in name.slots if slot not in unsaid or name.slots.count(slot) > 1)
    left = sum(slot.unsaid for slot in unsaid)
    if said == costs.UNSAID_IMPLIED and unsaid:
        is_number = isinstance(name.meaning, ColumnRef) and name.meaning.column.is_number
        may_be_meant = is_number and left < costs.UNSAID_SPECIFIC and not _is_key(name)
        return left + costs.UNSAID_HEAD - costs.UNSAID_MODIFIER if may_be_meant else None
    is_vague = said <= costs.UNSAID_MODIFIER and any(slot.unsaid >= costs.UNSAID_SPECIFIC for slot in unsaid)
    return left + costs.ONLY_GENERIC_SAID if is_vague else left


def _is_key(name: _Name) -> bool:
    return isinstance(name.meaning, ColumnRef) and name.meaning.column.primary_key


def _as_verb(meaning: Meaning) -> Meaning:
    return replace(meaning, verb=True) if isinstance(meaning, TableRef | ColumnRef) else meaning
