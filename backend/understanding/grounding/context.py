"""Favours the sense that a word nearby points to: "mora em" for a city, "enviado em maio" for a date."""

from collections.abc import Sequence
from dataclasses import replace

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.tokens import Token
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.grounding.grammar import links_of
from backend.understanding.likeness import spoken_keys
from backend.understanding.meanings import ColumnRef, ValueRef

_WORDS_TO_A_PERIOD = 5


def in_context(edge: Edge, tokens: Sequence[Token], period_starts: Sequence[int], schema: Schema) -> Edge:
    match edge.meanings[-1]:
        case ColumnRef(column, verb=True):
            is_meant = column.is_date and any(0 <= at - edge.end < _WORDS_TO_A_PERIOD for at in period_starts)
        case ColumnRef(column) if edge.cost >= costs.SURE and not column.is_number:
            around = (*tokens[max(0, edge.start - 2) : edge.start], *tokens[edge.end : edge.end + 2])
            is_meant = _point_to(column, {about for t in around for about in links_of(t.word)}, schema)
        case ValueRef(column):
            before = tokens[max(0, edge.start - 3) : edge.start]
            is_meant = _point_to(column, {about for t in before for about in _subjects(t.word)}, schema)
        case _:
            return edge
    return replace(edge, cost=edge.cost + costs.POINTED_AT) if is_meant else edge


def _subjects(word: str) -> frozenset[str]:
    return links_of(word).union(key.removeprefix("concept:") for key in spoken_keys(word))


def _point_to(column: Column, subjects: set[str], schema: Schema) -> bool:
    own = schema.concepts(column.table)
    return not subjects.isdisjoint(own if schema.names_rows(column) else schema.concepts(column) - own)
