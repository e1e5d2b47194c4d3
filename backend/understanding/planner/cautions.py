"""What the user should know of a plan before trusting its figures."""

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.concepts import concept
from backend.language.pt.morphology import fold
from backend.language.pt.units import MONEY
from backend.query.model import Agg, Arith, Expr, Query
from backend.query.parts import columns_of, fields_of, measures_of
from backend.understanding.planner.sentence import Sentence

_MAX_STATUSES = 20


def cautions(sentence: Sentence, plan: Query) -> tuple[str, ...]:
    return (*sentence.warnings, *_includes_cancelled(sentence, plan))


def _includes_cancelled(sentence: Sentence, plan: Query) -> list[str]:
    schema = sentence.schema
    if not any(_adds_up_money(measure, schema) for measure in measures_of(plan)):
        return []
    used = {column for part in (*plan.filters, *fields_of(plan)) for column in columns_of(part)}
    if any(column.is_date and column.profile.has_nulls for column in used):
        return []  # cancelled rows have no such date
    for table in filter(sentence.amounts.is_event, schema.keys.ancestors(plan.root)):
        if any(_marks_cancelled(column, schema) for column in {*schema.catalog[table].columns} - used):
            noun = schema.noun(table)
            return [f"O valor inclui {noun.plural} cancelad{noun.article}s."]
    return []


def _adds_up_money(measure: Expr, schema: Schema) -> bool:
    if not (isinstance(measure, Agg) and measure.function == "sum"):
        return False
    return isinstance(measure.operand, Arith) or MONEY in map(schema.unit, columns_of(measure.operand))


def _marks_cancelled(column: Column, schema: Schema) -> bool:
    spoken = (fold(schema.spoken_value(column, value)) for value in column.profile.values[:_MAX_STATUSES])
    return schema.is_status(column) and "cancelamento" in map(concept, spoken)
