"""Reads what is to be computed: counts, sums, averages and shares."""

from backend.datasource.catalog import Column
from backend.understanding.evidence import Figure, GrainRef, MetricRef, TableRef
from backend.understanding.plan import (
    Aggregate,
    AnyOf,
    Count,
    During,
    Function,
    Match,
    Measure,
    Operand,
    Share,
    Unplannable,
    columns_of,
)
from backend.understanding.planner.conditions import REPEATED, settled
from backend.understanding.planner.listings import is_pinned
from backend.understanding.planner.sentence import GLUE, Filter, Item, Sentence, Threshold
from backend.understanding.planner.thresholds import FUNCTIONS

UNNAMED = 0.2


def merge_repeats(sentence: Sentence) -> None:
    """ "Quanto gastou de frete" names one column twice, which is all the more reason to take it."""
    first_of: dict[object, Item] = {}
    for item in list(sentence.items):
        named = sentence.operand(item) or item.column or sentence.defined(item) or _grain(item)
        if named and (first := first_of.setdefault(named, item)) is not item:
            if isinstance(item.meaning, Figure) and (item.meaning.function or item.meaning.inverted):
                first.meaning = item.meaning
            joint = sentence.before(item, ())
            sentence.take(first if joint and joint.cue == "by" else item)  # "loja por loja"
            sentence.cost += REPEATED


def _grain(item: Item) -> GrainRef | None:
    return item.meaning if isinstance(item.meaning, GrainRef) else None


def read_measures(sentence: Sentence) -> list[Measure]:
    """Only what the question asks for outright; a bare quantity is left in the sentence."""
    if sentence.cues("share"):
        return [_share(sentence)]
    measures: list[Measure] = []
    for cue in sentence.cues("average", "sum"):
        has_operand = any(sentence.operand(item) for item in sentence.items)
        if cue.cue == "sum" and measures and not has_operand:  # "o total, somando tudo" says it twice
            sentence.take(cue)
        else:
            measures += _aggregates(sentence, cue)
    for cue in sentence.cues("count"):
        measures += _counted(sentence, cue)
    for item, _ in sentence.of(MetricRef):
        measures += filter(None, [sentence.defined(item)])
        sentence.take(item)
    for item, figure in sentence.of(Figure):
        if figure.function:
            measures.append(Aggregate(figure.function, figure.operand))
            sentence.take(item)
    return list(dict.fromkeys(measures))


def units_moved(sentence: Sentence, table: str) -> Column | None:
    """The quantity on the lines that point to a table of products: what "quantos vendemos" adds up."""
    schema = sentence.schema
    if schema.is_people(table) or not schema.is_named(table):
        return None
    lines = [
        quantity
        for child in schema.catalog.tables
        if schema.keys.reaches(child.name, table) and (quantity := sentence.amounts.quantity(child.name))
        if child.name != table and all(schema.keys.reaches(child.name, other) for other in sentence.tables)
    ]
    return lines[0] if len(lines) == 1 else None


def is_additive(sentence: Sentence, operand: Operand) -> bool:
    return not isinstance(operand, Column) or sentence.schema.is_additive(operand)


def _aggregates(sentence: Sentence, cue: Item) -> list[Measure]:
    function = FUNCTIONS[cue.cue]
    after = sentence.after(cue, (*GLUE, "and", "sum", "average"))
    before = sentence.before(cue)
    everywhere = (*sentence.following(cue), *sentence.preceding(cue))
    is_modifier = sentence.operand(before) and before and before.end == cue.start
    near = (before,) if is_modifier else (after, before, *everywhere)
    item = next((item for item in near if sentence.operand(item) or sentence.defined(item)), None)
    is_count = (
        function == "sum" and after and after.table and not is_modifier and _is_headcount(sentence, after)
    )
    if item is None or (is_count and item.start > cue.start and not sentence.cues("how_much")):
        return _of_a_table(sentence, cue, function)
    operand = sentence.operand(item)
    sentence.take(cue)
    if operand is None:
        if function != "sum":  # a metric is already a total
            raise Unplannable
        return []
    if (
        function == "avg"
        and isinstance(item.meaning, Figure)
        and item.meaning.function == "sum"
        and sentence.has_groups
    ):
        raise Unplannable  # "gasto médio por cliente" is an average of totals
    if function == "sum" and not is_additive(sentence, operand) and sentence.word_before(cue) in ("no", "ao"):
        raise Unplannable
    # "O total e a média do frete" has two cues for one column.
    if not any(
        sentence.after(other, ("and", "sum", "average")) is item for other in sentence.cues("sum", "average")
    ):
        sentence.take(item)
    sentence.take(*(count for count in sentence.cues("count") if not _has_noun(sentence, count)))
    return [Aggregate(function, operand)]


def _is_headcount(sentence: Sentence, item: Item) -> bool:
    return sentence.word_before(item) == "de" and not sentence.is_trade(item)


def _has_noun(sentence: Sentence, count: Item) -> bool:
    after = sentence.after(count, ())
    return bool(after and after.cue is None and not after.is_verb)


def _of_a_table(sentence: Sentence, cue: Item, function: Function) -> list[Measure]:
    """A "total de clientes" counts them; a "total de vendas" adds up their amounts."""
    sentence.take(cue)
    if sentence.cues("count") and function == "sum":
        return []
    tables = [(item, ref.table) for item, ref in sentence.of(TableRef)]
    item, table = next(
        (pair for pair in tables if pair[0].start >= cue.end), tables[-1] if tables else (None, None)
    )
    table = table or sentence.fact(sentence.tables)
    is_money = (item and sentence.is_trade(item)) or sentence.cues("how_much")
    says_total = sentence.tokens[cue.start].word in ("total", "totais")
    if function == "sum" and says_total and not is_money and not (item and item.is_verb):
        if item and sentence.word_before(item) != "de" and sentence.amounts.of(table):
            return [Aggregate("sum", sentence.amount(table))]
        sentence.take(item)
        return [Count(table)]
    if function == "avg" and (not is_money or sentence.has_groups):
        raise Unplannable  # "média de pedidos por cliente" is an average of counts
    return [Aggregate(function, implied_amount(sentence, table))]


def implied_amount(sentence: Sentence, table: str) -> Operand:
    """The table's amount; that of its lines when it has none, or the question is about their products."""
    fact = sentence.schema.keys.meeting([table, *sentence.tables]) or table
    lines = [r.child for r in sentence.schema.keys.children(table) if sentence.amounts.is_line(r.child)]
    has_own = [name for name in (table,) if any(cost < UNNAMED for _, cost in sentence.amounts.of(name))]
    sentence.cost += UNNAMED
    if (
        fact != table
        and sentence.amounts.is_event(fact)
        and (fact in lines or not sentence.amounts.is_event(table))
    ):
        return sentence.amount(fact)
    return sentence.amount(lines[0] if lines and not has_own and sentence.amounts.is_event(table) else table)


def _counted(sentence: Sentence, cue: Item) -> list[Measure]:
    if cue not in sentence.items:
        return []
    item = sentence.after(cue, ("distinct", "these", "overall"))
    if item and (item.is_verb or item.negated or any(map(_is_predicate, sentence.between(cue, item)))):
        item = None
    is_distinct = sentence.take_cues("distinct")
    sentence.take(cue)
    if operand := sentence.operand(item):
        if is_pinned(sentence, operand.table):
            return []  # "quantos anos tem Fulano" looks a number up
        if is_distinct or not is_additive(sentence, operand):
            raise Unplannable
        sentence.take(item)
        return [Aggregate("sum", operand)]
    if item and item.column and not item.is_verb and not item.column.is_date:
        sentence.take(item)
        return [Count(item.column.table, item.column)]
    noun = item if item and (item.table or sentence.filter_table(item)) else _earlier_noun(sentence, cue)
    table = (noun and (noun.table or sentence.filter_table(noun))) or sentence.fact(sentence.tables)
    if noun and noun.table:
        sentence.take(noun)
    return [Count(table)] if is_distinct else [_units_or_rows(sentence, table, noun)]


def _is_predicate(word: str) -> bool:
    return word not in (
        "de",
        "do",
        "da",
        "dos",
        "das",
        "nossos",
        "nossas",
        "total",
        "diferentes",
        "distintos",
    )


def _earlier_noun(sentence: Sentence, cue: Item) -> Item | None:
    """ "Dos pedidos de maio, quantos..." """
    return next((item for item in sentence.items if item.table and item.start <= cue.end), None)


def _units_or_rows(sentence: Sentence, table: str, noun: Item | None) -> Measure:
    """ "Quantos pneus vendemos" adds quantities up; "quantos produtos temos" counts rows."""
    condition = noun.meaning.condition if noun and isinstance(noun.meaning, Filter) else None
    names_a_product = isinstance(condition, Match) and condition.column == sentence.schema.name_column(table)
    stock = next((item for item in sentence.items if sentence.operand(item)), None)
    if stock and names_a_product and (operand := sentence.operand(stock)) and is_additive(sentence, operand):
        sentence.take(stock)
        return Aggregate("sum", operand)
    is_moved = any(item.is_verb for item, _ in sentence.of(TableRef)) or any(
        "item" in link for link in sentence.links
    )
    own = sentence.amounts.quantity(table) if sentence.amounts.is_line(table) else None
    if is_moved and (quantity := own or units_moved(sentence, table)):
        return Aggregate("sum", quantity)
    if names_a_product or (
        condition
        and sentence.schema.is_named(table)
        and len(sentence.tables) > 1
        and units_moved(sentence, table)
    ):
        if len(sentence.tables) > 1 and (quantity := units_moved(sentence, table)):
            return Aggregate("sum", quantity)
        # "Quantas consultas de retorno": the name of a kind counts the rows that point to it.
        raise Unplannable
    return Count(table)


def _share(sentence: Sentence) -> Share:
    cue = sentence.cues("share")[0]
    bounds = [item for item in sentence.items if isinstance(item.meaning, Filter | Threshold)]
    candidates = [item for item in bounds if _may_be_the_part(item)]
    part = [] if sentence.has_groups and not candidates else _part(sentence, cue, candidates or bounds)
    conditions = tuple(settled(item) for item in part)
    quantity = next((item for item in sentence.items if sentence.operand(item)), None)
    operand = sentence.operand(quantity)
    if operand in set(columns_of(AnyOf(conditions))):
        operand = None
    if operand and not is_additive(sentence, operand):
        raise Unplannable
    traded = next((item for item in sentence.items if item.table and sentence.is_trade(item)), None)
    if (
        traded
        and traded.table
        and not operand
        and (not part or sentence.word_before(traded) in ("nas", "na"))
    ):  # "a participação de cada loja nas vendas"
        operand = implied_amount(sentence, traded.table)
    noun = next((item for item in sentence.items if item.table), None)
    table = operand.table if operand else (noun and noun.table) or sentence.fact(sentence.tables)
    sentence.take(
        *sentence.cues("share", "sum", "overall", "among"), *part, quantity, None if operand else noun
    )
    return Share(table, conditions, operand)


def _may_be_the_part(item: Item) -> bool:
    return not (
        isinstance(item.meaning, Filter)
        and (item.meaning.inherited or isinstance(item.meaning.condition, During))
    )


def _part(sentence: Sentence, cue: Item, bounds: list[Item]) -> list[Item]:
    """Which conditions pick the part; the others describe the whole."""
    following = sentence.following(cue)
    end = next((item.start for item in following if item.cue == "among"), len(sentence.tokens))
    after = [item for item in bounds if item in following and item.start < end]
    verb = next(
        (item for item in following if item.cue in GLUE and sentence.tokens[item.start].word != "com"), None
    )
    predicate = [
        item for item in after if verb and item.start > verb.start and sentence.word_before(verb) != "que"
    ]
    is_subject = (
        any(item.cue == "is" for item in sentence.preceding(cue)[:1]) and not predicate
    )  # "os urgentes são quantos por cento..."
    before = [
        item for item in bounds if item not in following and sentence.clause(item) == sentence.clause(cue)
    ]
    is_its_name = (
        after
        and sentence.after(cue, ()) is after[0]
        and (noun := sentence.after(after[0], ()))
        and noun.table
    )  # "taxa de cancelamento dos pedidos"
    part = (before if is_subject else []) or predicate or (after[:1] if is_its_name else after) or bounds
    if len(part) != 1:
        raise Unplannable
    return part
