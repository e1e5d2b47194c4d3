"""The last look at a plan: whether it can be what was meant."""

from itertools import pairwise

from backend.database.catalog import Kind, Relation
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import KINDS, concept
from backend.query.model import Agg, Defined, Filled, Query
from backend.query.parts import fields_of, flattened, matches_of, measures_of, row_tables, table_of, tables_in
from backend.understanding import costs
from backend.understanding.evidence import (
    ColumnRef,
    Cue,
    Evidence,
    Figure,
    Link,
    Path,
    TableRef,
    ValueRef,
    tables_of,
)
from backend.understanding.grounding.grammar import FUNCTION_WORDS
from backend.understanding.planner.finishing import subqueries
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable


def require_plausible(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> None:
    """Raises Unplannable for a misreading, and adds to the cost of a doubtful one."""
    schema = sentence.schema
    if (
        _passes_over_a_word(sentence, plan, path, evidence)
        or _borrows_an_attribute(sentence, plan)
        or _has_another_owner(path, evidence, schema)
        or _totals_the_header(sentence, plan, path)
        or _only_mentions_a_sibling(plan)
        or _hides_a_name_asked_for(plan, path)
        or _describes_someone_else(sentence, plan)
        or _overrides_a_metric(plan, path)
        or _dates_a_stranger(path, schema)
        or _skips_a_person(sentence, plan, path)
        or _dodges_a_status(plan, path, evidence)
        or _joins_a_table_twice(sentence)
        or _counts_what_is_to_be_listed(plan, path, evidence)
        or _leaves_out_who(plan, path, evidence)
        or _compares_something_else(path, evidence)
        or _takes_sales_for_stock(sentence, plan, path)
        or _counts_rows_for_times(plan, evidence)
        or _dodges_a_duration(plan, path, evidence)
        or _ranks_sales_by_price(plan, path, evidence, schema)
    ):
        raise Unplannable(Reason.MISREADING)
    _weigh_stray_values(sentence, plan, path)
    _weigh_spending(sentence, plan, path, evidence)


def _passes_over_a_word(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> bool:
    """A word that is plainly a table, a count or a value of these tables must not be read as filler."""
    schema = sentence.schema
    read = {position for m in path.mentions if not isinstance(m.meaning, Link) for position in m.positions}
    filtered = {value for match in matches_of(plan) for value in match.values}
    tables = row_tables(plan).union(schema.keys.ancestors(plan.root))
    skipped = (edge for edge in evidence.edges if edge.cost < costs.SURE and read.isdisjoint(edge.positions))
    for edge in skipped:
        match edge.meanings:
            case [ValueRef(column, values, exact=True) as value]:
                is_plain = schema.is_status(column) and any(
                    value == own for _, own in evidence.best.of(ValueRef)
                )
                matters = (is_plain or column.table in row_tables(plan)) and not filtered.issuperset(values)
            case [TableRef(table, Relation() as role)] if any(table == via.parent for via in sentence.via):
                matters = role not in sentence.via
            case [TableRef(table, verb=False)]:
                matters = table not in tables and evidence.tokens[edge.start].word not in FUNCTION_WORDS
            case [ColumnRef(column)] if edge.start and evidence.words[edge.start - 1] == "cada":
                matters = column.table in tables
            case [Cue("count")]:
                matters = not measures_of(plan) and any(
                    noun.start == edge.end for noun, _ in path.of(TableRef)
                )
            case _:
                continue
        if matters and not _is_in_a_phrase(edge.start, evidence):
            return True
    return False


def _is_in_a_phrase(position: int, evidence: Evidence) -> bool:
    """As "tarde" is in "boa tarde"."""
    fillers = (edge.positions for edge in evidence.edges if not edge.meanings)
    return any(len(phrase) > 1 and position in phrase for phrase in fillers)


def _borrows_an_attribute(sentence: Sentence, plan: Query) -> bool:
    """Asked for the phone of an employee who has none, it must not give those of his clients."""
    schema = sentence.schema
    if plan.root in sentence.named_tables or not schema.is_people(plan.root):
        return False
    inner = matches_of(Query(filters=tuple(subqueries(plan))))
    return any(schema.names_people(condition.column) for condition in inner)


def _has_another_owner(path: Path, evidence: Evidence, schema: Schema) -> bool:
    """A "salário dos clientes" is not that of the employees who serve them."""
    owners = {m.start: ref.table for m, ref in path.of(TableRef) if not ref.verb}
    owners |= {m.start: ref.column.table for m, ref in path.of(ValueRef) if schema.is_name(ref.column)}
    for mention, ref in path.of(ColumnRef):
        start = next((n for n in range(mention.end + 1, mention.end + 3) if n in owners), None)
        if start and not ref.verb and evidence.words[start - 1] in word_classes.OF:
            table, owner = ref.column.table, owners[start]
            are_related = schema.keys.reaches(table, owner) or schema.keys.reaches(owner, table)
            has_its_own = any(
                isinstance(rival, ColumnRef) and rival.column.table == owner
                for rival in evidence.rivals(mention)
            )
            is_borrowed = ref.column.primary_key or (has_its_own and schema.is_quantity(ref.column))
            if not are_related or (table != owner and is_borrowed):
                return True
    return False


def _totals_the_header(sentence: Sentence, plan: Query, path: Path) -> bool:
    """Neither "valor dos itens" nor "faturamento de bebidas" is that of the orders that hold them."""
    picks_lines = any(
        found.rows.filters and sentence.amounts.is_line(found.rows.root) for found in subqueries(plan)
    )
    is_implied = any(table_of(ref.operand) == plan.root for _, ref in path.of(Figure))
    if picks_lines and is_implied and measures_of(plan) and plan.root not in sentence.named_tables:
        return True
    lines = {m.start: ref.table for m, ref in path.of(TableRef) if sentence.amounts.is_line(ref.table)}
    return any(
        lines.get(m.end + 1, table_of(ref.operand)) != table_of(ref.operand) for m, ref in path.of(Figure)
    )


def _describes_someone_else(sentence: Sentence, plan: Query) -> bool:
    """The "vendedores ativos" are not those who sold to active clients."""
    schema = sentence.schema
    inner = matches_of(Query(filters=tuple(subqueries(plan))))
    columns = (condition.column for condition in inner)
    described = {column.table for column in columns if not schema.names_rows(column)} - sentence.named_tables
    return schema.is_people(plan.root) and any(map(schema.is_people, described))


def _only_mentions_a_sibling(plan: Query) -> bool:
    """Another table of the same parent, with nothing said of it, was named for a figure of its own."""
    bare = (found for found in subqueries(plan) if not (found.rows.filters or found.negated))
    return any(found.anchor != plan.root for found in bare)


def _hides_a_name_asked_for(plan: Query, path: Path) -> bool:
    """In "...e o nome dos seus produtos" the products are to be shown, and not merely to exist."""
    pairs = pairwise(mention.meaning for mention in path.mentions)
    asked = {noun.table for cue, noun in pairs if cue == Cue("name") and isinstance(noun, TableRef)}
    return any(found.rows.root in asked for found in subqueries(plan))


def _overrides_a_metric(plan: Query, path: Path) -> bool:
    """An "incluindo" may ask for just the rows that the metric's definition leaves out."""
    return path.has_cue("including") and any(
        isinstance(m, Defined) and m.metric.where for m in measures_of(plan)
    )


def _dates_a_stranger(path: Path, schema: Schema) -> bool:
    """In "clientes contratados em maio" the hiring date of their salespeople is not what is meant."""
    tables = (ref.column.table for _, ref in path.of(ColumnRef) if ref.verb)
    return len(path.tables) > 1 and any(schema.is_people(t) and _is_mentioned_once(t, path) for t in tables)


def _is_mentioned_once(table: str, path: Path) -> bool:
    return sum(table in tables_of(mention.meaning) for mention in path.mentions) == 1


def _skips_a_person(sentence: Sentence, plan: Query, path: Path) -> bool:
    """A "quem" is the nearest person to what is said, and not that person's manager."""
    schema = sentence.schema
    asked = (ref.table for m, ref in path.of(TableRef) if sentence.tokens[m.start].word in KINDS["anyone"])
    routes = (
        route for table in asked for start in row_tables(plan) for route in schema.keys.routes(start, table)
    )
    passed = {step.child for route in routes for step in route}
    named = {match.column.table for match in matches_of(plan) if schema.is_name(match.column)}
    return any(map(schema.is_people, passed - named))


def _joins_a_table_twice(sentence: Sentence) -> bool:
    """One table in two roles needs two joins."""
    return len({relation.parent for relation in sentence.via}) < len(set(sentence.via))


def _dodges_a_status(plan: Query, path: Path, evidence: Evidence) -> bool:
    """With a status by that name, "cancelados" is not "those that have a cancellation date"."""
    filled = {found.column for found in flattened(plan.filters) if isinstance(found, Filled)}
    return any(
        isinstance(rival, ValueRef) and rival.exact and rival.column.table == ref.column.table
        for mention, ref in path.of(ColumnRef)
        if ref.verb and ((ref.column in filled and not plan.sort) or ref.column.kind == Kind.TEXT)
        for rival in evidence.rivals(mention)
    )


def _counts_what_is_to_be_listed(plan: Query, path: Path, evidence: Evidence) -> bool:
    """One number does not answer "quais peças, e a quantidade de cada"."""
    pairs = pairwise(path.mentions)
    return not fields_of(plan) and any(
        evidence.words[cue.start] == "quais" and cue.end == noun.start and isinstance(noun.meaning, TableRef)
        for cue, noun in pairs
    )


def _leaves_out_who(plan: Query, path: Path, evidence: Evidence) -> bool:
    """A question that opens with "quem", and asks nothing else, is answered with someone."""
    if evidence.words[path.mentions[0].start] != "quem" or path.has_cue("count", "how_much", "which", "when"):
        return False
    asked = path.mentions[0].meaning
    if isinstance(asked, TableRef):
        return asked.table not in tables_in(*fields_of(plan))
    return not fields_of(plan)


def _compares_something_else(path: Path, evidence: Evidence) -> bool:
    """The "contrato mais caro" goes by its own value, where it has one."""
    for noun, cue, adjective in zip(path.mentions, path.mentions[1:], path.mentions[2:], strict=False):
        match noun.meaning, cue.meaning, adjective.meaning:
            case TableRef(table, verb=False), Cue("most"), Figure(operand, function=None) if (
                noun.end == cue.start
            ):
                own = (rival for rival in evidence.rivals(adjective) if tables_of(rival) == (table,))
                return table_of(operand) != table and any(own)
    return False


def _takes_sales_for_stock(sentence: Sentence, plan: Query, path: Path) -> bool:
    """With nothing said of selling, the units of a product are those in stock."""
    schema, quantity = sentence.schema, sentence.amounts.quantity(plan.root)
    adds_units = any(isinstance(found, Agg) and found.operand == quantity for found in measures_of(plan))
    only_names_a_product = [m for m in matches_of(plan) if schema.is_name(m.column)] == list(plan.filters)
    if not (adds_units and only_names_a_product) or path.has(TableRef) or path.has(Link):
        return False
    columns = (column for table in tables_in(*plan.filters) for column in schema.catalog[table].columns)
    return path.has_cue("has") and any("estoque" in schema.concepts(column) for column in columns)


def _counts_rows_for_times(plan: Query, evidence: Evidence) -> bool:
    """In "quantas vezes o cliente comprou" the purchases are counted, and not the client."""
    asks_how_often = ("quantos", "vezes") in pairwise(evidence.words)
    return asks_how_often and any(
        found.anchor == plan.root and not found.rows.filters for found in subqueries(plan)
    )


def _dodges_a_duration(plan: Query, path: Path, evidence: Evidence) -> bool:
    """The days from one date to another are not those of some column that is kept in days."""
    dates = {ref.column for _, ref in path.of(ColumnRef) if ref.column.is_date}
    return len(dates) > 1 and bool(measures_of(plan)) and Cue("duration") in evidence.meanings


def _ranks_sales_by_price(plan: Query, path: Path, evidence: Evidence, schema: Schema) -> bool:
    """What "mais vendeu" is not what has the highest "preço de venda"."""
    return any(
        plan.sort and plan.sort.key == ref.column and "preco" in schema.concepts(ref.column)
        for mention, ref in path.of(ColumnRef)
        if ref.verb and concept(evidence.words[mention.start]) in ("venda", "compra")
    )


def _weigh_stray_values(sentence: Sentence, plan: Query, path: Path) -> None:
    """A loosely matched value is too little to bring in a table of rows that the question never names."""
    for _, value in path.of(ValueRef):
        table = value.column.table
        is_loose = not (value.exact or sentence.schema.names_rows(value.column))
        if is_loose and table in row_tables(plan) and _is_mentioned_once(table, path):
            sentence.assume(Guess.STRAY_VALUE)


def _weigh_spending(sentence: Sentence, plan: Query, path: Path, evidence: Evidence) -> None:
    """With nobody else to spend it, "quanto gastamos" is the firm's own money, and sales are not that."""
    tables = [plan.root, *tables_in(*fields_of(plan), *flattened(plan.filters))]
    spends = any(isinstance(meaning, Figure) and meaning.spending for meaning in evidence.meanings)
    if not spends or any(map(sentence.schema.is_people, tables)) or sentence.amounts.is_outgoing(plan.root):
        return
    if not any(sentence.schema.is_quantity(ref.column) for _, ref in path.of(ColumnRef)):
        raise Unplannable(Reason.MISREADING)
    if path.has(Figure):
        sentence.cost += costs.NO_SPENDER
