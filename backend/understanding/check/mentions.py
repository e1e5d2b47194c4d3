"""Whether a query uses what the question names."""

from collections.abc import Iterator

from sqlglot import exp

from backend.database.schema import Schema
from backend.language.pt.morphology import looks_like_verb
from backend.language.pt.periods import Period
from backend.understanding import costs
from backend.understanding.check.literals import YEAR
from backend.understanding.check.usage import Usage
from backend.understanding.check.violation import Violation
from backend.understanding.evidence import (
    ColumnRef,
    Evidence,
    Figure,
    Meaning,
    Mention,
    MetricRef,
    Number,
    TableRef,
    Unknown,
    ValueRef,
)

_NAMING = (TableRef, ColumnRef, Figure, MetricRef, ValueRef)


class Mentions:
    def __init__(self, tree: exp.Query, evidence: Evidence, schema: Schema) -> None:
        self._evidence, self._schema = evidence, schema
        self._usage = Usage(tree, schema)

    def ignored_values(self) -> Iterator[Violation]:
        for mention, value in self._evidence.best.of(ValueRef):
            if not self._is_borne_out(mention):
                rivals = self._evidence.rivals(mention)
                is_only_a_value = all(isinstance(rival, ValueRef | Unknown) for rival in rivals)
                is_waived = self._evidence.best.has_cue("including", "not", "except", "never")
                is_optional = is_waived or self._is_a_kind(value)
                advice = (
                    f"The question asks about {value.column.table}.{value.column.name} = {value.values[0]!r}."
                )
                yield self._unused(mention, advice, hard=value.exact and is_only_a_value and not is_optional)

    def ignored_periods(self) -> Iterator[Violation]:
        for mention, period in self._evidence.best.of(Period):
            says_its_year = bool(YEAR.search(self._evidence.said(mention)))
            if not (self._is_borne_out(mention) or (self._usage.reads_the_clock and not says_its_year)):
                bounds = " and ".join(
                    f"{sign} '{day}'" for sign, day in ((">=", period.start), ("<", period.end)) if day
                )
                is_alone = len(list(self._evidence.best.of(Period))) == 1
                yield self._unused(mention, f"The date must be {bounds}.", hard=is_alone or says_its_year)

    def ignored_numbers(self) -> Iterator[Violation]:
        for mention, number in self._evidence.best.of(Number):
            if number.value > 2 and not self._is_borne_out(mention):
                yield self._unused(mention, f"The query does not use the number {number.value}.")

    def unused_words(self) -> Iterator[Violation]:
        for mention in self._evidence.best.mentions:
            is_a_name = isinstance(mention.meaning, TableRef | ColumnRef | Figure | MetricRef)
            if is_a_name and not self._is_borne_out(mention):
                said = self._evidence.said(mention)
                yield self._unused(mention, f'The query does not use "{said}": see the hints.')

    def unused_columns(self) -> Iterator[Violation]:
        """Across two languages, only a column whose whole name was said is sure to be meant."""
        for mention, ref in self._evidence.best.of(ColumnRef):
            is_whole = len(mention.positions) >= len(self._schema.words(ref.column))
            if is_whole and not (ref.verb or ref.column.primary_key or self._is_borne_out(mention)):
                yield self._unused(mention, f"The query does not use {ref.column.table}.{ref.column.name}.")

    def unknown_words(self) -> Iterator[Violation]:
        """A verb in a comparison or a duration mostly just carries it: "levou", "ficaram acima"."""
        is_carried = self._evidence.best.has_cue("duration", "change", "comparison")
        for mention, unknown in self._evidence.best.of(Unknown):
            if not (self._usage.writes_out(unknown.word) or (is_carried and looks_like_verb(unknown.word))):
                said = self._evidence.said(mention)
                advice = f'Nothing in the schema is known to match "{said}".'
                yield Violation(advice, f"Não tenho certeza de ter entendido “{said}”.", repairable=False)

    def _is_a_kind(self, value: ValueRef) -> bool:
        """A unit or a coded type may only say what the rows are, and be true of all of them."""
        return bool(self._schema.concepts(value.column) & {"unidade"}) or (
            bool(self._schema.meanings(value.column)) and "tipo" in self._schema.concepts(value.column)
        )

    def _is_borne_out(self, mention: Mention) -> bool:
        """By any sense of its words, including none at all."""
        edges = [edge for edge in self._evidence.edges if edge.overlaps(mention)]
        may_be_filler = any(edge.covers(mention) and not edge.meanings for edge in edges)
        is_waived = self._evidence.words[mention.start - 1 : mention.start] == ["qualquer"]
        senses = self._senses(mention)
        if may_be_filler or is_waived or any(map(self._usage.uses, senses)):
            return True
        if isinstance(mention.meaning, ValueRef | Period | Number):
            return False
        is_grammar = any(not isinstance(sense, (*_NAMING, Unknown)) for sense in senses)
        return is_grammar or min(edge.cost for edge in edges) > costs.FAIR

    def _senses(self, mention: Mention) -> list[Meaning]:
        """A metric, or a date named in full, is not borne out by something that shares a word with it."""
        meaning = mention.meaning
        is_a_date = isinstance(meaning, ColumnRef) and meaning.column.is_date and len(mention.positions) > 1
        if isinstance(meaning, MetricRef):
            return [meaning]
        if is_a_date:
            return [sense for edge in self._evidence.edges if edge.covers(mention) for sense in edge.meanings]
        return self._evidence.rivals(mention)

    def _unused(self, mention: Mention, advice: str, *, hard: bool = False) -> Violation:
        return Violation(
            advice, f"A consulta pode não ter considerado “{self._evidence.said(mention)}”.", hard
        )
