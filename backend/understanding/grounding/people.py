"""Reads "quem" as each kind of person that the database holds; a verb such as "vendeu" tells which."""

from collections.abc import Iterator, Sequence

from backend.database.catalog import Column, Kind, Table
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS
from backend.language.pt.tokens import Token
from backend.understanding import costs
from backend.understanding.evidence import Edge
from backend.understanding.grounding.grammar import links_of
from backend.understanding.grounding.lexicon import Lexicon
from backend.understanding.meanings import ColumnRef, Meaning, TableRef

_WORDS_TO_THE_NOUN = 3


class People:
    def __init__(self, schema: Schema, lexicon: Lexicon) -> None:
        self._schema = schema
        self._lexicon = lexicon
        self._kinds = [*schema.gather(_tables_of_people), *schema.gather(_columns_of_people)]

    def find(self, tokens: Sequence[Token], start: int) -> Iterator[Edge]:
        if tokens[start].word in KINDS["anyone"] and not self._introduces_a_table(tokens, start):
            told = {about for token in tokens for about in links_of(token.word)}
            for kind, meaning in self._who_could(tokens[start + 1 : start + 3]):
                cost = costs.ANYONE + costs.TOLD_BY_A_VERB if kind in told else costs.ANYONE
                yield Edge(start, start + 1, cost, (meaning,))

    def _who_could(self, following: Sequence[Token]) -> list[tuple[str, Meaning]]:
        """Whoever "atendeu" or "vendeu" is no client, even where clients are the only people."""
        words = [token.word for token in following if token.word not in word_classes.DEGREES]
        doers = links_of(words[0]) & KINDS["people"] if words and words[0].endswith("u") else frozenset()
        is_staffs_work = doers and "cliente" not in doers
        return [(kind, who) for kind, who in self._kinds if not (is_staffs_work and kind == "cliente")]

    def _introduces_a_table(self, tokens: Sequence[Token], start: int) -> bool:
        """As in "quem são os sócios"."""
        words = [token.word for token in tokens]
        if words[start] != "quem" or word_classes.BEFORE_A_RELATED_PERSON & {*words[start - 1 : start]}:
            return False
        if word_classes.COPULAS.isdisjoint(words[start + 1 : start + 2]):
            return False
        positions = range(start + 2, len(tokens))[:_WORDS_TO_THE_NOUN]
        edges = (edge for at in positions for edge in self._lexicon.find(tokens, at))
        sure = (meaning for edge in edges if edge.cost < costs.SURE for meaning in edge.meanings)
        return any(isinstance(meaning, TableRef) and self._schema.is_named(meaning.table) for meaning in sure)


def _tables_of_people(schema: Schema, table: Table) -> list[tuple[str, Meaning]]:
    return [(schema.head(table.name), TableRef(table.name))] if schema.is_people(table.name) else []


def _columns_of_people(schema: Schema, table: Table) -> list[tuple[str, Meaning]]:
    return [(kind, ColumnRef(column)) for column in table.columns for kind in _person_in(column, schema)]


def _person_in(column: Column, schema: Schema) -> frozenset[str]:
    """A column that holds people's names where another database would have a table of them."""
    about = schema.concepts(column) - {"nome"} - schema.concepts(column.table)
    is_plain = column.kind == Kind.TEXT and len(about) == 1 and not schema.is_key(column)
    return about & KINDS["people"] if is_plain else frozenset()
