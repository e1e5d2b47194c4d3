"""The last look at a plan: whether it can be what was meant, and what the user should know of it."""

from backend.datasource.catalog import Column
from backend.understanding.concepts import concept
from backend.understanding.evidence import Evidence, Figure, Link, Path, ValueRef
from backend.understanding.morphology import fold
from backend.understanding.plan import (
    Aggregate,
    Exists,
    Match,
    Plan,
    Unplannable,
    columns_of,
    flattened,
    tables_in,
)
from backend.understanding.planner.sentence import Sentence
from backend.understanding.units import MONEY

_SURE = 0.2


def require_plausible(sentence: Sentence, plan: Plan, path: Path, evidence: Evidence) -> None:
    if _passes_over_a_value(plan, path, evidence) or _borrows_an_attribute(sentence, plan):
        raise Unplannable
    tables = [plan.root, *tables_in(*plan.fields, *flattened(plan.filters))]
    has_a_spender = any(sentence.schema.is_people(table) for table in tables)
    for _, figure in path.of(Figure):
        # With nobody else to spend it, "quanto gastamos" is the firm's own money, and sales are not that.
        if figure.spending and not has_a_spender and not sentence.amounts.is_outgoing(figure.operand.table):
            sentence.cost += 1


def cautions(sentence: Sentence, plan: Plan) -> tuple[str, ...]:
    return (*sentence.warnings, *_includes_cancelled(sentence, plan))


def _passes_over_a_value(plan: Plan, path: Path, evidence: Evidence) -> bool:
    """A word that is plainly a stored value of these tables must not be read as filler."""
    read = {n for m in path.mentions if not isinstance(m.meaning, Link) for n in range(m.start, m.end)}
    filtered = {column for found in flattened(plan.filters) for column in columns_of(found)}
    return any(
        isinstance(value, ValueRef) and value.exact and value.column.table == plan.root and value.column not in filtered
        for edge in evidence.edges
        if edge.cost < _SURE and not read & {*range(edge.start, edge.end)} and not _is_in_a_phrase(edge.start, evidence)
        for value in edge.meanings
    )


def _is_in_a_phrase(position: int, evidence: Evidence) -> bool:
    """ "Tarde" in "boa tarde"."""
    return any(not e.meanings and e.start <= position < e.end and e.end - e.start > 1 for e in evidence.edges)


def _borrows_an_attribute(sentence: Sentence, plan: Plan) -> bool:
    """Asked for the phone of an employee who has none, it must not give those of his clients."""
    schema = sentence.schema
    if plan.root in sentence.named_tables or not schema.is_people(plan.root):
        return False
    inside = (inner for found in plan.filters if isinstance(found, Exists) for inner in found.conditions)
    return any(isinstance(m, Match) and schema.is_people(m.column.table) and schema.names_rows(m.column) for m in inside)


def _includes_cancelled(sentence: Sentence, plan: Plan) -> list[str]:
    schema = sentence.schema
    sums = [m for m in plan.measures if isinstance(m, Aggregate) and m.function == "sum"]
    if not any(not isinstance(m.operand, Column) or schema.unit(m.operand) == MONEY for m in sums):
        return []
    used = {column for part in (*plan.filters, *plan.fields) for column in columns_of(part)}
    if any(column.is_date and column.profile.has_nulls for column in used):
        return []
    for table in filter(sentence.amounts.is_event, schema.keys.ancestors(plan.root)):
        for column in schema.catalog[table].columns:
            spoken = (fold(schema.spoken_value(column, value)) for value in column.profile.values[:20])
            if column not in used and "situacao" in schema.concepts(column) and "cancelamento" in map(concept, spoken):
                noun = schema.noun(table)
                return [f"O valor inclui {noun.plural} cancelad{noun.article}s."]
    return []
