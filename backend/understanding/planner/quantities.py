"""Which number a noun or a verb stands for, when the question names no column."""

from decimal import Decimal

from backend.database.catalog import Column
from backend.language.pt.concepts import concepts
from backend.query.model import Agg, Arith, Count, Defined, Lit, Part, Query
from backend.query.parts import find, rewritten, table_of
from backend.understanding import costs
from backend.understanding.meanings import Operand
from backend.understanding.planner.metrics import as_defined, revenue_for
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess


def implied_amount(sentence: Sentence, table: str) -> Operand:
    """The table's amount; that of its lines when it has none, or the question is about their products."""
    keys, amounts = sentence.schema.keys, sentence.amounts
    sentence.cost += costs.OF_A_GUESS[Guess.MEASURE]  # the guess itself is which amount
    fact = keys.meeting([table, *sentence.tables]) or table
    lines = amounts.lines(table)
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
    if not isinstance(operand, Column) or sentence.schema.is_additive(operand):
        return True
    return sentence.amounts.is_line(operand.table) and sentence.amounts.is_an_amount(operand)


def with_the_firms_figures(sentence: Sentence, plan: Query) -> Query:
    """What was only implied gives way to the glossary's revenue, and a line's average to its header's."""
    amounts = sentence.amounts
    implied = set(filter(amounts.is_an_amount, sentence.implied))
    said = concepts(token.word for token in sentence.tokens)
    defining = set(find(Agg, *find(Defined, plan)))

    def meant(part: Part) -> Part:
        if isinstance(part, Column) and part in implied and part in plan.shown:
            sentence.assume(amounts.guess_at(part, said), part)
        if isinstance(part, Agg) and part not in defining and (revenue := revenue_for(sentence, part)):
            return revenue
        if part in defining or not (isinstance(part, Agg) and part.operand in implied):
            return part
        table = table_of(part.operand)
        sentence.assume(amounts.guess_at(part.operand, said), part.operand)
        headers = amounts.headers(table)
        if part.function == "avg" and headers and table not in sentence.named_tables:
            return Arith("/", Arith("*", Lit(Decimal("1.0")), Agg("sum", part.operand)), Count(headers[0]))
        return part

    return as_defined(sentence, rewritten(plan, meant) if implied or amounts.revenue else plan)
