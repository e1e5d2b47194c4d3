"""The last look at a plan: whether it can be what was meant, and what the user should know of it."""

from backend.datasource.catalog import Column
from backend.understanding.evidence import (
    ColumnRef,
    Evidence,
    Figure,
    Link,
    Path,
    TableRef,
    ValueRef,
    tables_of,
)
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.language.concepts import KINDS, concept
from backend.understanding.language.morphology import fold
from backend.understanding.language.units import MONEY
from backend.understanding.plan import (
    Aggregate,
    Exists,
    Filled,
    Match,
    Plan,
    Unplannable,
    columns_of,
    flattened,
    tables_in,
)
from backend.understanding.planner.sentence import Sentence
from backend.understanding.schema import Schema

_SURE, _STRAY_VALUE = 0.2, 0.7


def require_plausible(sentence: Sentence, plan: Plan, path: Path, evidence: Evidence) -> None:
    if _passes_over_a_word(plan, path, evidence, sentence.schema) or _borrows_an_attribute(sentence, plan):
        raise Unplannable
    if _dates_a_stranger(sentence, path) or _skips_a_person(sentence, plan, path):
        raise Unplannable
    if _dodges_a_status(plan, path, evidence):
        raise Unplannable
    if len({relation.parent for relation in plan.via}) < len(set(plan.via)):
        raise Unplannable  # one table in two roles needs two joins
    _weigh_unnamed_tables(sentence, plan, path)
    tables = [plan.root, *tables_in(*plan.fields, *flattened(plan.filters))]
    has_a_spender = any(sentence.schema.is_people(table) for table in tables)
    for _, figure in path.of(Figure):
        # With nobody else to spend it, "quanto gastamos" is the firm's own money, and sales are not that.
        if figure.spending and not has_a_spender and not sentence.amounts.is_outgoing(figure.operand.table):
            sentence.cost += 1


def _dodges_a_status(plan: Plan, path: Path, evidence: Evidence) -> bool:
    """With a status by that name, "cancelados" is not "those that have a cancellation date"."""
    filled = {found.column for found in flattened(plan.filters) if isinstance(found, Filled)}
    return any(
        isinstance(rival, ValueRef) and rival.exact and rival.column.table == ref.column.table
        for mention, ref in path.of(ColumnRef)
        if ref.verb and ref.column in filled and not plan.order
        for rival in evidence.rivals(mention)
    )


def _dates_a_stranger(sentence: Sentence, path: Path) -> bool:
    """In "clientes contratados em maio" the hiring date of their salespeople is not what is meant."""
    for _, ref in path.of(ColumnRef):
        table = ref.column.table
        is_alone = sum(table in tables_of(mention.meaning) for mention in path.mentions) == 1
        if ref.verb and is_alone and len(path.tables) > 1 and sentence.schema.is_people(table):
            return True
    return False


def _skips_a_person(sentence: Sentence, plan: Plan, path: Path) -> bool:
    """ "Quem" is the nearest person to what is said, and not that person's manager."""
    schema = sentence.schema
    for mention, ref in path.of(TableRef):
        if sentence.tokens[mention.start].word in KINDS["anyone"]:
            starts = {plan.root, *(found.table for found in plan.filters if isinstance(found, Exists))}
            steps = (
                step for start in starts for route in schema.keys.routes(start, ref.table) for step in route
            )
            if any(
                schema.is_people(step.child) and not _is_named_outright(step.child, plan, schema)
                for step in steps
            ):
                return True
    return False


def _is_named_outright(table: str, plan: Plan, schema: Schema) -> bool:
    return any(
        isinstance(m, Match) and m.column == schema.name_column(table) for m in flattened(plan.filters)
    )


def _weigh_unnamed_tables(sentence: Sentence, plan: Plan, path: Path) -> None:
    """A loosely matched value is too little to bring in a table of rows that the question never names."""
    below = {found.table for found in plan.filters if isinstance(found, Exists)} | {plan.root}
    for _, value in path.of(ValueRef):
        table = value.column.table
        is_alone = sum(table in tables_of(mention.meaning) for mention in path.mentions) == 1
        if not value.exact and is_alone and table in below and not sentence.schema.names_rows(value.column):
            sentence.cost += _STRAY_VALUE


def cautions(sentence: Sentence, plan: Plan) -> tuple[str, ...]:
    return (*sentence.warnings, *_includes_cancelled(sentence, plan))


def _passes_over_a_word(plan: Plan, path: Path, evidence: Evidence, schema: Schema) -> bool:
    """A word that is plainly a table, or a value of these tables, must not be read as filler."""
    read = {n for m in path.mentions if not isinstance(m.meaning, Link) for n in range(m.start, m.end)}
    filtered = {column for found in flattened(plan.filters) for column in columns_of(found)}
    tables = {
        *schema.keys.ancestors(plan.root),
        *(found.table for found in plan.filters if isinstance(found, Exists)),
    }
    rows = {plan.root, *(found.table for found in plan.filters if isinstance(found, Exists))}
    for edge in evidence.edges:
        if (
            edge.cost < _SURE
            and not read & {*range(edge.start, edge.end)}
            and not _is_in_a_phrase(edge.start, evidence)
        ):
            match edge.meanings:
                case [ValueRef(column, exact=True)] if column.table in rows and column not in filtered:
                    return True
                case [TableRef(table, verb=False)] if (
                    table not in tables and evidence.tokens[edge.start].word not in FUNCTION_WORDS
                ):
                    return True
    return False


def _is_in_a_phrase(position: int, evidence: Evidence) -> bool:
    """ "Tarde" in "boa tarde"."""
    return any(not e.meanings and e.start <= position < e.end and e.end - e.start > 1 for e in evidence.edges)


def _borrows_an_attribute(sentence: Sentence, plan: Plan) -> bool:
    """Asked for the phone of an employee who has none, it must not give those of his clients."""
    schema = sentence.schema
    if plan.root in sentence.named_tables or not schema.is_people(plan.root):
        return False
    inside = (inner for found in plan.filters if isinstance(found, Exists) for inner in found.conditions)
    return any(
        isinstance(m, Match) and schema.is_people(m.column.table) and schema.names_rows(m.column)
        for m in inside
    )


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
            if (
                column not in used
                and "situacao" in schema.concepts(column)
                and "cancelamento" in map(concept, spoken)
            ):
                noun = schema.noun(table)
                return [f"O valor inclui {noun.plural} cancelad{noun.article}s."]
    return []
