"""Whether a query uses what the question names, and names nothing of its own."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation

import sqlglot
from sqlglot import exp

from backend.datasource.catalog import Column, Kind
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
from backend.understanding.language.morphology import fold, looks_like_verb
from backend.understanding.language.periods import DAY, Period
from backend.understanding.plan import columns_of
from backend.understanding.schema import Schema
from backend.understanding.sql.facts import columns_read, compared_literals, table_of

_NAMING = (TableRef, ColumnRef, Figure, MetricRef, ValueRef)
_SURE = 0.35
_YEAR = re.compile(r"(19|20)\d\d")
_MAX_VALUES_LISTED = 12


class Usage:
    def __init__(self, tree: exp.Query, evidence: Evidence, schema: Schema) -> None:
        catalog = schema.catalog
        self._tree, self._evidence, self._schema = tree, evidence, schema
        self._tables = {table.name for node in tree.find_all(exp.Table) if (table := table_of(node, catalog))}
        self._columns = set(columns_read(tree, catalog))
        self._selects_all = any(
            isinstance(star.parent, exp.Select | exp.Column) for star in tree.find_all(exp.Star)
        )
        self._comparisons = list(compared_literals(tree, catalog))
        self._literals = {fold(literal.name) for literal in tree.find_all(exp.Literal)}
        self._numbers = {number for text in self._literals if (number := _number(text)) is not None}
        self._meanings = [meaning for edge in evidence.edges for meaning in edge.meanings]

    def values_not_stored(self) -> Iterator[Violation]:
        """A misspelt value would come back as a confident "none"."""
        for test, column, literal in self._comparisons:
            is_plain = isinstance(test, exp.EQ | exp.NEQ | exp.In) and not test.find(exp.Func, exp.DPipe)
            stored = [str(value) for value in column.profile.values]
            is_asked = any(isinstance(m, ValueRef) and literal.name in m.values for m in self._meanings)
            if (
                is_plain
                and column.kind == Kind.TEXT
                and column.profile.complete
                and not (literal.name in ("", *stored) or is_asked)
            ):
                listed = (
                    f" Its values: {', '.join(map(repr, stored))}."
                    if len(stored) <= _MAX_VALUES_LISTED
                    else ""
                )
                advice = f"{column.table}.{column.name} never holds {literal.sql()}.{listed}"
                yield Violation(
                    advice, f"Não encontrei “{literal.name}” nos dados.", hard=not self._is_said(literal.name)
                )

    def ignored_values(self) -> Iterator[Violation]:
        for mention, value in self._evidence.best.of(ValueRef):
            if not self._is_borne_out(mention):
                rivals = self._evidence.rivals(mention)
                is_only_a_value = all(isinstance(rival, ValueRef | Unknown) for rival in rivals)
                is_optional = self._evidence.best.has_cue(
                    "including", "not", "except", "never"
                ) or self._is_a_kind(value)
                advice = (
                    f"The question asks about {value.column.table}.{value.column.name} = {value.values[0]!r}."
                )
                yield self._unused(mention, advice, hard=value.exact and is_only_a_value and not is_optional)

    def ignored_periods(self) -> Iterator[Violation]:
        for mention, period in self._evidence.best.of(Period):
            if not self._is_borne_out(mention):
                bounds = " and ".join(
                    f"{sign} '{day}'" for sign, day in ((">=", period.start), ("<", period.end)) if day
                )
                is_alone = len(list(self._evidence.best.of(Period))) == 1
                says_its_year = bool(_YEAR.search(self._evidence.said(mention)))
                yield self._unused(mention, f"The date must be {bounds}.", hard=is_alone or says_its_year)

    def ignored_numbers(self) -> Iterator[Violation]:
        for mention, number in self._evidence.best.of(Number):
            if number.value > 2 and not self._is_borne_out(mention):
                yield self._unused(mention, f"The query does not use the number {number.value}.")

    def unused_words(self) -> Iterator[Violation]:
        for mention in self._evidence.best.mentions:
            if isinstance(
                mention.meaning, TableRef | ColumnRef | Figure | MetricRef
            ) and not self._is_borne_out(mention):
                yield self._unused(
                    mention, f'The query does not use "{self._evidence.said(mention)}": see the hints.'
                )

    def unknown_words(self) -> Iterator[Violation]:
        """A verb in a comparison or a duration mostly just carries it: "levou", "ficaram acima"."""
        is_carried = self._evidence.best.has_cue("duration", "change", "comparison")
        for mention, unknown in self._evidence.best.of(Unknown):
            if not (self._is_in_a_literal(unknown.word) or (is_carried and looks_like_verb(unknown.word))):
                said = self._evidence.said(mention)
                advice = f'Nothing in the schema is known to match "{said}".'
                yield Violation(advice, f"Não tenho certeza de ter entendido “{said}”.", repairable=False)

    def unasked_filters(self, is_comparable: bool) -> Iterator[Violation]:
        defined = " ".join(
            f"{m.metric.sql} {m.metric.where}" for m in self._meanings if isinstance(m, MetricRef)
        )
        has_unknown = any(self._evidence.best.of(Unknown))
        for test, column, literal in self._comparisons:
            is_translated = (
                not is_comparable and has_unknown and literal.is_string and not _YEAR.match(literal.name)
            )
            if not (self._is_asked(column, literal) or literal.sql() in defined or is_translated):
                label = self._schema.label(column).singular
                yield Violation(
                    f"The question does not ask for {test.sql()}.",
                    f"Usei um filtro de {label} que você não pediu.",
                )

    def _is_asked(self, column: Column, literal: exp.Literal) -> bool:
        text, number = literal.name, _number(literal.name)
        if not text.strip("%") or number in (0, 1) or self._is_said(text):
            return True
        if any(number in _amounts(m) for m in self._meanings if isinstance(m, Number)):
            return True
        if self._schema.grain(column):
            return any(isinstance(meaning, Period) for meaning in self._meanings) or not _YEAR.match(text)
        values = [meaning for meaning in self._meanings if isinstance(meaning, ValueRef)]
        is_complement = self._evidence.best.has_cue("not", "except", "never") and any(
            v.column == column for v in values
        )
        return is_complement or any(_spells(text, stored) for value in values for stored in value.values)

    def _is_a_kind(self, value: ValueRef) -> bool:
        """ "Peças" or "sacos" may only say what the rows are, and be true of all of them."""
        return bool(self._schema.concepts(value.column) & {"unidade"}) or (
            bool(self._schema.meanings(value.column)) and "tipo" in self._schema.concepts(value.column)
        )

    def _is_said(self, text: str) -> bool:
        return fold(text).strip("%") in fold(self._evidence.text)

    def _is_in_a_literal(self, word: str) -> bool:
        return any(word in literal for literal in self._literals)

    def _is_borne_out(self, mention: Mention) -> bool:
        """By any sense of its words, including none at all."""
        edges = [e for e in self._evidence.edges if e.start < mention.end and mention.start < e.end]
        may_be_filler = any(
            e.start <= mention.start and mention.end <= e.end and not e.meanings for e in edges
        )
        is_word = not isinstance(mention.meaning, ValueRef | Period | Number)
        is_grammar = is_word and any(
            not isinstance(m, (*_NAMING, Unknown)) for e in edges for m in e.meanings
        )
        cheapest = min(edge.cost for edge in edges)
        is_far_fetched = cheapest > _SURE and is_word
        is_waived = mention.start > 0 and self._evidence.tokens[mention.start - 1].word == "qualquer"
        return (
            may_be_filler
            or is_waived
            or is_grammar
            or is_far_fetched
            or any(map(self._uses, self._evidence.rivals(mention)))
        )

    def _uses(self, meaning: Meaning) -> bool:
        match meaning:
            case TableRef(table):
                keys = (relation.pairs[0][0] for relation in self._schema.keys.children(table))
                lines = (relation.child for relation in self._schema.keys.children(table))
                return (
                    table in self._tables
                    or any(key in self._columns for key in keys)
                    or any(t in self._tables for t in lines)
                )
            case ColumnRef(operand) | Figure(operand):
                return {*columns_of(operand)} <= self._columns or (
                    self._selects_all and operand.table in self._tables
                )
            case MetricRef(metric):
                parts = (
                    sqlglot.parse_one(sql, dialect=self._schema.catalog.dialect)
                    for sql in (metric.sql, metric.where)
                    if sql
                )
                needed = {column.name.lower() for part in parts for column in part.find_all(exp.Column)}
                return needed <= {column.name.lower() for column in self._columns}
            case ValueRef(column, values):
                is_flag = bool(self._schema.flags(column)) and column in self._columns
                return is_flag or any(_spells(text, value) for text in self._literals for value in values)
            case Period():
                return self._covers(meaning)
            case Number():
                return bool(_amounts(meaning) & self._numbers)
        return False

    def _covers(self, period: Period) -> bool:
        if self._tree.find(exp.CurrentDate, exp.CurrentTimestamp) or "now" in self._literals:
            return True
        edges = [day for day in (period.start, period.end and period.end - DAY, period.end) if day]
        is_monthly = all(day.day == 1 for day in (period.start, period.end) if day)
        width = len("2000") if period.whole_years else len("2000-01") if is_monthly else len("2000-01-01")
        wanted = {day.isoformat()[:width] for day in (edges[:-1] if period.start and period.end else edges)}
        if period.start and period.end:
            wanted |= {(period.start - DAY).isoformat()}
        by_parts = any({Decimal(day.year), Decimal(day.month)} <= self._numbers for day in edges[:1])
        by_quarter = Decimal(edges[0].year) in self._numbers and "quarter" in self._tree.sql().lower()
        return (
            by_parts or by_quarter or any(text[:width] in wanted or text in wanted for text in self._literals)
        )

    def _unused(self, mention: Mention, advice: str, *, hard: bool = False) -> Violation:
        return Violation(
            advice, f"A consulta pode não ter considerado “{self._evidence.said(mention)}”.", hard
        )


def _spells(literal: str, stored: object) -> bool:
    text, value = fold(literal), fold(str(stored)).strip()
    return text.strip("% ") == value or (
        "%" in text and len(text.strip("%")) > 2 and text.strip("%") in value
    )


def _number(text: str) -> Decimal | None:
    with suppress(InvalidOperation):
        return number if (number := Decimal(text)).is_finite() else None
    return None


def _amounts(number: Number) -> set[Decimal]:
    """The ways in which a query may write it: converted, as a fraction, or one off for a strict bound."""
    value = number.value
    converted = (
        {value * number.unit.size, value / 100, value * 24, value * 60, value / 1000}
        if number.unit
        else set()
    )
    return {value, value - 1, value + 1, *converted}
