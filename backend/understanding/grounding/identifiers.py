"""Finds a row named by its number or code: "fatura 42", "XY-0042"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from backend.database.catalog import Column, Kind, StoredValue, Table
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.tokens import Token, plain_words
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.grounding.shelves import shelf
from backend.understanding.meanings import ColumnRef, TableRef, ValueRef

_CODE = re.compile(r"(\D*)(\d+)")
_LEAST_BARE = 100  # a smaller number with no noun before it is no row's


@dataclass(frozen=True)
class _Template:
    """Codes that are a fixed prefix and a number, which need no index however many there are."""

    column: Column
    prefix: str
    digits: int

    def value(self, number: int) -> str:
        return f"{self.prefix}{number:0{self.digits}d}"


class Identifiers:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        found = schema.gather(_identifiers)
        self._templates = {column: template for column, template, _ in found if template}
        self._numbering = [column for column, _, is_name in found if is_name]
        self._columns = shelf((column.table, column) for column, *_ in found)

    def find(self, tokens: Sequence[Token], edges: Sequence[Edge]) -> Iterator[Edge]:
        for index, token in enumerate(tokens):
            yield from self._written_in_full(tokens, index)
            if token.number is None or token.number % 1 or _counts_the_next_word(tokens, index):
                continue
            is_labelled = index > 0 and tokens[index - 1].word in word_classes.ROW_NUMBER_LABELS
            before = index - 1 if is_labelled else index
            named = {c: 0.0 for edge in edges if edge.end in (index, before) for c in self._named_by(edge)}
            has_article = tokens[index - 1].word in word_classes.BEFORE_A_ROW_NUMBER
            if not named and has_article and token.number > _LEAST_BARE:
                named = dict.fromkeys(self._numbering, costs.UNANNOUNCED_ROW)
            for column, cost in named.items():
                if (found := self._value(column, int(token.number))) and not (cost and found[1]):
                    yield Edge(index, index + 1, cost + found[1], (ValueRef(column, (found[0],)),))

    def _written_in_full(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        for end in range(start + 1, min(start + 3, len(tokens)) + 1):
            code = _CODE.fullmatch("".join(token.plain for token in tokens[start:end]))
            if not (code and code[1]):
                continue
            for template in self._templates.values():
                if "".join(plain_words(template.prefix)) == code[1]:
                    value = ValueRef(template.column, (template.value(int(code[2])),))
                    yield Edge(start, end, costs.SAME_WORD, (value,))

    def _named_by(self, edge: Edge) -> list[Column]:
        match edge.meanings:
            case [TableRef(table, verb=False)]:
                own = self._schema.concepts(table) | {"codigo", "numero"}
                return [
                    c
                    for c in self._columns.get(table, ())
                    if self._schema.concepts(c) <= own or c.primary_key or self._schema.is_name(c)
                ]
            case [ColumnRef(column)] if self._schema.is_identifier(column):
                return [column]
        return []

    def _value(self, column: Column, number: int) -> tuple[StoredValue, float] | None:
        profile = column.profile
        if template := self._templates.get(column):
            value = template.value(number)
            return value, costs.OUTSIDE_THE_RANGE if profile.complete and value not in profile.values else 0
        if column.kind != Kind.INTEGER:
            return None
        inside = float(profile.lowest or 0) <= number <= float(profile.highest or number)
        cost = 0 if inside else costs.OUTSIDE_THE_RANGE
        return number, cost if self._schema.is_name(column) else cost + costs.SURROGATE_KEY


def _identifiers(schema: Schema, table: Table) -> Iterator[tuple[Column, _Template | None, bool]]:
    for column in table.columns:
        if schema.is_identifier(column) and not schema.is_foreign_key(column):
            yield column, _template(column), schema.is_name(column)


def _counts_the_next_word(tokens: Sequence[Token], index: int) -> bool:
    """As in "os 10 clientes" and "os 5 maiores", even where an OS is a kind of order."""
    following = tokens[index + 1].word if index + 1 < len(tokens) else ""
    is_in_a_phrase = following and tokens[index + 1].clause == tokens[index].clause
    is_after_an_article = index > 0 and tokens[index - 1].text.lower() in word_classes.PLURAL_ARTICLES
    return bool(
        is_after_an_article and is_in_a_phrase and following.endswith("s") and tokens[index - 1].text != "OS"
    )


def _template(column: Column) -> _Template | None:
    codes = [_CODE.fullmatch(str(value)) for value in column.profile.values if column.kind == Kind.TEXT]
    prefixes = {code[1] if code else None for code in codes}
    if len(prefixes) != 1 or (prefix := prefixes.pop()) is None:
        return None
    return _Template(column, prefix, min(len(code[2]) for code in codes if code))
