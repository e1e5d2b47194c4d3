"""Finds the names of tables, columns and metrics in a question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import sqlglot
from sqlglot import exp

from backend.datasource.catalog import Column, Metric, Relation, Table
from backend.understanding.evidence import ColumnRef, Cue, Edge, Meaning, MetricRef, TableRef, ValueRef
from backend.understanding.language.concepts import KINDS, is_verb, spoken_keys
from backend.understanding.language.tokens import Token
from backend.understanding.language.units import UNIT_BY_NAME
from backend.understanding.schema import Schema
from backend.understanding.schema.naming import LINKING_WORDS, Word, phrase_words

# What it costs to leave a word of a name unsaid.
IMPLIED, GENERIC, MODIFIER, SPECIFIC, HEAD = 0.01, 0.04, 0.08, 0.2, 0.4
ONLY_GENERIC = 0.2
_INSIDE = {"total": "sum", "medio": "average", "media": "average", "maximo": "largest", "minimo": "smallest"}
_PASSABLE = LINKING_WORDS | {"que", "foi", "foram"}  # "a data em que foi pago"
_MAX_COMMENT_WORDS = 5


@dataclass(frozen=True)
class _Slot:
    keys: frozenset[str]
    unsaid: float


@dataclass(frozen=True, eq=False)
class _Name:
    slots: tuple[_Slot, ...]
    meaning: Meaning
    cost: float = 0


class Lexicon:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._by_key: dict[str, list[_Name]] = defaultdict(list)
        self.words: set[str] = set()
        catalog = schema.catalog
        self._heads = {schema.head(table.name) for table in catalog.tables}
        names = [
            *(name for table in catalog.tables for name in self._table_names(table)),
            *(name for column in catalog.columns() for name in self._column_names(column)),
            *(name for relation in catalog.relations for name in self._role_names(relation)),
            *(name for metric in catalog.metrics for name in self._metric_names(metric)),
        ]
        for name in names:
            for key in {key for slot in name.slots for key in slot.keys}:
                self._by_key[key].append(name)

    def knows(self, word: str) -> bool:
        return any(key in self._by_key for key in spoken_keys(word))

    def find(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        word = tokens[start].word
        for name in dict.fromkeys(name for key in spoken_keys(word) for name in self._by_key.get(key, ())):
            yield from _matches(name, tokens, start)

    def _table_names(self, table: Table) -> Iterator[_Name]:
        head, *rest = self._schema.words(table.name)
        slots = [self._slot(head, HEAD)]
        # Half of alunos_turmas is another table's whole name; half of itens_pedido is its own.
        slots += [
            self._slot(w, HEAD if w.concept in self._heads and head.concept != "item" else MODIFIER)
            for w in rest
        ]
        yield _Name(tuple(slots), TableRef(table.name), 0.05 * table.is_view)
        yield from self._synonyms(table.synonyms, table.comment, TableRef(table.name))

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
        if yes and any(word.concept == "ativo" for word in words) and False in yes:
            yield _Name((self._slot(Word("inativo", "inativo"), HEAD),), ValueRef(column, (yes[False],)))
        if yes:
            yield _Name((self._slot(Word("situacao", "situacao"), HEAD),), ColumnRef(column), 0.4)

    def _unsaid(self, word: Word, column: Column, own: frozenset[str]) -> float:
        is_unit = (
            word.stored in UNIT_BY_NAME and self._schema.unit(column) and word.concept != "quilometragem"
        )
        if word.concept in own or is_unit or word.text.isdigit() or len(word.text) == 1:
            return IMPLIED
        return GENERIC if word.concept in KINDS["generic"] else SPECIFIC

    def _role_names(self, relation: Relation) -> Iterator[_Name]:
        """A key named responsavel_id is a name for the table that it points to."""
        column = relation.pairs[0][0]
        role = [w for w in self._schema.words(column) if w.concept not in KINDS["identifier"] | {"fk"}]
        meaning = TableRef(relation.parent, via=relation)
        if not {word.concept for word in role} <= self._schema.concepts(relation.parent):
            yield _Name(tuple(self._slot(word, SPECIFIC) for word in role), meaning, 0.02)
        yield from self._synonyms(column.synonyms, "", meaning)

    def _metric_names(self, metric: Metric) -> Iterator[_Name]:
        catalog = self._schema.catalog
        parts = [sqlglot.parse_one(sql, dialect=catalog.dialect) for sql in (metric.sql, metric.where) if sql]
        named = (
            catalog.table(".".join(filter(None, (c.db, c.table))))
            for p in parts
            for c in p.find_all(exp.Column)
        )
        meaning = MetricRef(metric, tuple(dict.fromkeys(table.name for table in named if table)))
        for phrase in (metric.name, *metric.synonyms) if meaning.tables else ():
            # The firm's own definition outranks any guess.
            yield _Name(tuple(self._slot(word, 2 * HEAD) for word in phrase_words(phrase)), meaning, -0.15)

    def _synonyms(self, phrases: Sequence[str], comment: str, meaning: Meaning) -> Iterator[_Name]:
        for phrase in phrases:
            yield _Name(tuple(self._slot(word, HEAD) for word in phrase_words(phrase)), meaning)
        if comment and len(words := phrase_words(comment)) <= _MAX_COMMENT_WORDS:
            yield _Name(tuple(self._slot(word, SPECIFIC) for word in words), meaning, 0.1)

    def _slot(self, word: Word, unsaid: float) -> _Slot:
        self.words.add(word.text)
        return _Slot(frozenset(word.keys), unsaid)


def _matches(name: _Name, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
    """An edge for each run of tokens that says words of the name, in any order."""
    unsaid, cost = list(name.slots), name.cost
    cues: list[Cue] = []
    for index in range(start, len(tokens)):
        token = tokens[index]
        if token.clause != tokens[start].clause or not unsaid:
            return
        keys = spoken_keys(token.word)
        fits = [(keys[key], n) for n, slot in enumerate(unsaid) for key in slot.keys & keys.keys()]
        if fits and token.word not in LINKING_WORDS:
            cost += min(fits)[0]
            del unsaid[min(fits)[1]]
            if (penalty := _penalty(name, unsaid)) is not None:
                is_a_date = isinstance(name.meaning, ColumnRef) and name.meaning.column.is_date
                is_its_name = cost == name.cost and not is_a_date  # a table of "chamados"
                meaning = (
                    _as_verb(name.meaning)
                    if is_verb(tokens[start].word) and not is_its_name
                    else name.meaning
                )
                yield Edge(start, index + 1, cost + penalty, (*cues, meaning))
        elif index == start + 1 and token.word in _INSIDE and isinstance(name.meaning, ColumnRef):
            cues.append(Cue(_INSIDE[token.word]))
        elif index == start or token.word not in _PASSABLE:
            return


def _penalty(name: _Name, unsaid: list[_Slot]) -> float | None:
    said = max(slot.unsaid for slot in name.slots if slot not in unsaid or name.slots.count(slot) > 1)
    left = sum(slot.unsaid for slot in unsaid)
    if said == IMPLIED and unsaid:
        is_number = isinstance(name.meaning, ColumnRef) and name.meaning.column.is_number
        return left + HEAD - MODIFIER if is_number and left < SPECIFIC and not _is_key(name) else None
    return left + ONLY_GENERIC * (said <= MODIFIER and any(slot.unsaid >= SPECIFIC for slot in unsaid))


def _is_key(name: _Name) -> bool:
    return isinstance(name.meaning, ColumnRef) and name.meaning.column.primary_key


def _as_verb(meaning: Meaning) -> Meaning:
    return replace(meaning, verb=True) if isinstance(meaning, TableRef | ColumnRef) else meaning
