"""Which number a noun or a verb stands for, when the question names no column."""

from backend.database.catalog import Column
from backend.understanding import costs
from backend.understanding.plan import Operand
from backend.understanding.planner.sentence import Sentence


def implied_amount(sentence: Sentence, table: str) -> Operand:
    """The table's amount; that of its lines when it has none, or the question is about their products."""
    keys, amounts = sentence.schema.keys, sentence.amounts
    sentence.cost += costs.UNNAMED_MEASURE
    fact = keys.meeting([table, *sentence.tables]) or table
    lines = [relation.child for relation in keys.children(table) if amounts.is_line(relation.child)]
    if fact != table and amounts.is_event(fact) and (fact in lines or not amounts.is_event(table)):
        return sentence.amount(fact)
    has_its_own = any(cost < costs.SURE for _, cost in amounts.of(table))
    if lines and amounts.is_event(table) and not has_its_own:
        return sentence.amount(lines[0])
    return sentence.amount(table)


def units_moved(sentence: Sentence, table: str) -> Column | None:
    """The quantity on the lines that point to a table of products: what "quantos vendemos" adds up."""
    schema = sentence.schema
    if schema.is_people(table) or not schema.is_named(table):
        return None
    others = (other.name for other in schema.catalog.tables if other.name != table)
    lines = (line for line in others if all(schema.keys.reaches(line, t) for t in (table, *sentence.tables)))
    quantities = list(filter(None, map(sentence.amounts.quantity, lines)))
    return quantities[0] if len(quantities) == 1 else None


def is_additive(sentence: Sentence, operand: Operand) -> bool:
    return not isinstance(operand, Column) or sentence.schema.is_additive(operand)
