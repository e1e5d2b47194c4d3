"""Whether every value that a query compares with is stored, and was asked for."""

import re
from collections.abc import Iterator

from sqlglot import exp

from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.language.pt.morphology import fold
from backend.language.pt.periods import Period
from backend.understanding.check.usage import as_number, spells, ways_to_write
from backend.understanding.check.violation import Violation
from backend.understanding.evidence import Evidence, MetricRef, Number, Unknown, ValueRef
from backend.understanding.sql.facts import compared_literals

YEAR = re.compile(r"(19|20)\d\d")
_MAX_VALUES_LISTED = 12


class Literals:
    def __init__(self, tree: exp.Query, evidence: Evidence, schema: Schema) -> None:
        self._evidence, self._schema = evidence, schema
        self._comparisons = list(compared_literals(tree, schema.catalog))
        self._meanings = evidence.meanings

    def values_not_stored(self) -> Iterator[Violation]:
        """A misspelt value would come back as a confident "none"."""
        for test, column, literal in self._comparisons:
            is_plain = isinstance(test, exp.EQ | exp.NEQ | exp.In) and not test.find(exp.Func, exp.DPipe)
            if not (is_plain and column.kind == Kind.TEXT and column.profile.complete):
                continue
            stored = [str(value) for value in column.profile.values]
            is_asked = any(isinstance(m, ValueRef) and literal.name in m.values for m in self._meanings)
            if literal.name and literal.name not in stored and not is_asked:
                advice = f"{column.table}.{column.name} never holds {literal.sql()}."
                if len(stored) <= _MAX_VALUES_LISTED:
                    advice += f" Its values: {', '.join(map(repr, stored))}."
                warning = f"Não encontrei “{literal.name}” nos dados."
                yield Violation(advice, warning, hard=not self._is_said(literal.name))

    def unasked_filters(self, is_comparable: bool) -> Iterator[Violation]:
        defined = " ".join(
            f"{m.metric.sql} {m.metric.where}" for m in self._meanings if isinstance(m, MetricRef)
        )
        has_unknown = self._evidence.best.has(Unknown)
        for test, column, literal in self._comparisons:
            is_translated = (
                not is_comparable and has_unknown and literal.is_string and not YEAR.match(literal.name)
            )
            if not (self._is_asked(column, literal) or literal.sql() in defined or is_translated):
                label = self._schema.label(column).singular
                yield Violation(
                    f"The question does not ask for {test.sql()}.",
                    f"Usei um filtro de {label} que você não pediu.",
                )

    def _is_asked(self, column: Column, literal: exp.Literal) -> bool:
        text, number = literal.name, as_number(literal.name)
        if not text.strip("%") or number in (0, 1) or self._is_said(text):
            return True
        if any(number in ways_to_write(m) for m in self._meanings if isinstance(m, Number)):
            return True
        if self._schema.grain(column):
            return any(isinstance(meaning, Period) for meaning in self._meanings) or not YEAR.match(text)
        values = [meaning for meaning in self._meanings if isinstance(meaning, ValueRef)]
        is_complement = self._evidence.best.has_cue("not", "except", "never") and any(
            v.column == column for v in values
        )
        return is_complement or any(spells(text, stored) for value in values for stored in value.values)

    def _is_said(self, text: str) -> bool:
        return fold(text).strip("%") in fold(self._evidence.text)
