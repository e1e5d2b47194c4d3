"""The columns and figures that a question leaves open."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from backend.database.catalog import Column, Table
from backend.database.schema import Schema
from backend.query.model import Agg, Bucket, Count, Function, Measure
from backend.understanding import costs
from backend.understanding.evidence import Evidence, Mention
from backend.understanding.meanings import (
    ColumnRef,
    Cue,
    Figure,
    GrainRef,
    MetricRef,
    Number,
    Operand,
    TableRef,
)
from backend.understanding.planner.items import Field

_MOST_COLUMNS = 120
_BEFORE_WHAT_IS_COUNTED = (Cue("count"), Cue("most"), Cue("least"), Cue("commonest"))


class Offer:
    """Only what the question names. Where it and the schema are in two languages, every column."""

    def __init__(
        self, evidence: Evidence, schema: Schema, by_relevance: Sequence[Table], *, is_comparable: bool
    ) -> None:
        self._evidence, self._schema = evidence, schema
        named = [m.column if isinstance(m, ColumnRef) else m.operand for m in _naming(evidence)]
        if is_comparable:
            self.tables = list(evidence.tables)
            others = list(filter(None, map(schema.name_column, self.tables)))
        else:
            others = [column for table in by_relevance for column in table.columns][:_MOST_COLUMNS]
            self.tables = list(dict.fromkeys(column.table for column in others))
        self.operands: list[Operand] = list(dict.fromkeys([*named, *others]))
        self._is_comparable = is_comparable

    @property
    def columns(self) -> list[Column]:
        return [operand for operand in self.operands if isinstance(operand, Column)]

    @property
    def numbers(self) -> list[Operand]:
        """Those that can be added up or held to a bound."""
        return [found for found in self.operands if not isinstance(found, Column) or self._measures(found)]

    @property
    def dates(self) -> list[Column]:
        """Those on offer, or else the ones that a question means when it names none."""
        schema = self._schema
        ancestors = (name for table in self.tables for name in schema.keys.ancestors(table))
        usual = (column for table in ancestors for column in schema.default_dates(table))
        return [column for column in self.columns if schema.grain(column)] or list(dict.fromkeys(usual))

    @property
    def fields(self) -> list[Field]:
        grains = [ref.grain for _, ref in self._evidence.best.of(GrainRef)]
        buckets = (Bucket(column, grain) for grain in grains for column in self.dates if column.is_date)
        return [*self.operands, *buckets]

    @property
    def counts(self) -> list[Measure]:
        return [Count(table) for table in self.tables]

    @property
    def counted(self) -> tuple[str, ...]:
        """The tables whose rows the question counts, where it says which."""
        said = [
            after.meaning.table
            for before, after in pairwise(self._evidence.best.mentions)
            if isinstance(after.meaning, TableRef)
            and (before.meaning in _BEFORE_WHAT_IS_COUNTED or self._is_a_bound(before))
        ]
        if self._evidence.best.has_cue("commonest"):  # "a cor mais comum dos carros"
            said = said or [ref.table for _, ref in self._evidence.best.of(TableRef)][-1:]
        return tuple(said)

    @property
    def distinct_counts(self) -> list[Measure]:
        return [Agg("count", column, distinct=True) for column in self.columns]

    @property
    def metrics(self) -> list[Measure]:
        return [ref.defined for _, ref in self._evidence.best.of(MetricRef)]

    def aggregates(self, *functions: Function) -> list[Measure]:
        extremes = [*self.numbers, *self.dates]
        return [
            Agg(function, operand)
            for function in functions
            for operand in (extremes if function in ("min", "max") else self.numbers)
        ]

    def _is_a_bound(self, mention: Mention) -> bool:
        """The 3 of "mais de 3 pedidos", and not that of "os 3 pedidos mais caros"."""
        is_a_size = self._evidence.words[: mention.start][-1:] in (["os"], ["as"], ["top"])
        return isinstance(mention.meaning, Number) and not is_a_size

    def _measures(self, column: Column) -> bool:
        if self._is_comparable:
            return self._schema.is_quantity(column)
        return column.is_number and not self._schema.is_key(column)


def _naming(evidence: Evidence) -> Iterator[ColumnRef | Figure]:
    near = (mention.meaning for path in evidence.near(costs.SURE) for mention in path.mentions)
    return (meaning for meaning in near if isinstance(meaning, ColumnRef | Figure))
