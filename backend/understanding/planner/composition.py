"""Puts the parts of a sentence together into one plan, and fails if a word is left over."""

from dataclasses import replace
from itertools import pairwise

from backend.datasource.catalog import Column
from backend.understanding.evidence import TableRef
from backend.understanding.grounding.grammar import links_of
from backend.understanding.language.concepts import KINDS
from backend.understanding.language.periods import Period
from backend.understanding.language.units import MONEY
from backend.understanding.plan import (
    Aggregate,
    Bucket,
    Condition,
    Count,
    Defined,
    Exists,
    Field,
    Filled,
    Having,
    Measure,
    Order,
    Plan,
    Product,
    Unplannable,
    columns_of,
    flattened,
    tables_in,
)
from backend.understanding.planner.dates import bind_remaining_periods
from backend.understanding.planner.filters import place_filters, read_having
from backend.understanding.planner.groups import Group, as_group, fields_of, read_groups
from backend.understanding.planner.listings import NO_NOUN, is_pinned, listed, row_label, take_shown
from backend.understanding.planner.measures import implied_amount, is_additive, merge_repeats, read_measures
from backend.understanding.planner.rankings import Ranking, read_ranking
from backend.understanding.planner.sentence import Filter, Sentence, Threshold

CHART_CUES = ("chart", "bar_chart", "line_chart", "pie_chart")
# These ask for nothing that the rest of the sentence does not.
IDLE_CUES = ("is", "has", "and", "which", "only", "overall", "name", "among", "how_much", "who", *CHART_CUES)
EACH_JOIN, THROUGH_A_BRIDGE = 0.03, 0.1


def compose(sentence: Sentence) -> Plan:
    """From a sentence whose conditions have been read. Raises Unplannable."""
    _require_one_question(sentence)
    merge_repeats(sentence)
    order = _read_order(sentence)
    ranking = read_ranking(sentence)
    groups = read_groups(sentence)
    sentence.has_groups = bool(groups)
    bind_remaining_periods(sentence)
    if ranking and ranking.ranked is not None and groups:
        raise Unplannable  # the best of each group needs a window
    plan = _ranked(sentence, ranking, groups) if ranking else _unranked(sentence, groups)
    return finish(sentence, _sorted(plan, order))


def finish(sentence: Sentence, plan: Plan) -> Plan:
    """Chooses the root, places the filters, and accounts for what is left."""
    measures = [*plan.measures, *(having.measure for having in plan.having)]
    shown = tables_in(*plan.fields, *measures, *([plan.order.key] if plan.order else []))
    root = sentence.fact([*shown, *filter(None, [plan.subject])])
    _require_no_double_counting(measures, root)
    filters = place_filters(sentence, root, shown)
    if any(m.table != root for m in measures) or (not measures and plan.subject not in (root, None)):
        sentence.cost += THROUGH_A_BRIDGE
    blanks = tuple(Filled(column) for column in _must_be_filled(plan) if not _is_constrained(column, filters))
    _choose_roles(sentence, root, tables_in(*plan.fields, *measures, *filters), filters)
    plan = replace(plan, root=root, filters=filters + blanks, via=tuple(sentence.via))
    sentence.cost += EACH_JOIN * sum(
        sentence.schema.keys.hops(root, table) for table in tables_in(*plan.fields, *filters)
    )
    about = [plan.subject or plan.root, *(field for field in plan.fields[:1] if isinstance(field, Column))]
    is_introduced = (
        any(
            sentence.after(who, ()) in sentence.cues("is") and sentence.word_before(who) != "de"
            for who in sentence.cues("who")
        )
        and plan.subject in sentence.named_tables
    )
    if (
        sentence.cues("who")
        and not is_introduced
        and not any(sentence.schema.concepts(named) & KINDS["people"] for named in about)
    ):
        raise Unplannable
    sentence.take(*(cue for cue in sentence.cues("distinct") if sentence.is_plural(cue)))
    sentence.take_cues(*IDLE_CUES)
    if sentence.items or not all(link & _concepts(sentence, plan) for link in sentence.links):
        raise Unplannable
    return plan


def _require_one_question(sentence: Sentence) -> None:
    """In "quantos pedidos há e quantos foram cancelados" the filter belongs to one figure alone."""
    for first, second in pairwise(sentence.cues("count", "how_much", "sum", "average")):
        between = [item for item in sentence.following(first) if item in sentence.preceding(second)]
        are_two = any(item.cue == "and" for item in between) and any(item.cue is None for item in between)
        narrows = (
            (isinstance(i.meaning, Filter) and not i.meaning.inherited) or isinstance(i.meaning, Period)
            for i in sentence.following(second)
        )
        if are_two and any(narrows):
            raise Unplannable


def _unranked(sentence: Sentence, groups: list[Group]) -> Plan:
    measures = read_measures(sentence) + _extremes(sentence)
    if any(sentence.of(Threshold)) and (plan := _passing_groups(sentence, groups, measures)):
        return plan
    measures = measures or _implied_measures(sentence, groups)
    if not measures:
        return _listing(sentence, groups)
    return grouped(sentence, groups, measures)


def grouped(sentence: Sentence, groups: list[Group], measures: list[Measure]) -> Plan:
    groups = [group for group in groups if not _is_own_row(group, measures)]
    fields = [field for group in groups for field in fields_of(group, sentence.schema)]
    subject = next((group for group in groups if isinstance(group, str)), None)
    is_series = any(
        isinstance(f, Bucket) or (isinstance(f, Column) and sentence.schema.grain(f)) for f in fields
    )
    order = Order(fields[0]) if is_series else Order(measures[0], descending=True) if fields else None
    return Plan("", tuple(fields), tuple(measures), order=order, subject=subject)


def _is_own_row(group: Group, measures: list[Measure]) -> bool:
    """ "Valor médio por pedido" is one number."""
    return all(isinstance(m, Aggregate) and m.function == "avg" and m.table == group for m in measures)


def _extremes(sentence: Sentence) -> list[Measure]:
    """ "O maior e o menor preço"."""
    cues = sentence.cues("largest", "smallest")
    items = [item for item in sentence.items if sentence.operand(item)]
    if len(cues) != 2 or len(items) != 1 or any(item.table for item in sentence.preceding(cues[0])):
        return []
    operand = sentence.operand(items[0])
    assert operand
    sentence.take(*cues, *items)
    return [Aggregate("max" if cue.cue == "largest" else "min", operand) for cue in cues]


def _implied_measures(sentence: Sentence, groups: list[Group]) -> list[Measure]:
    """For a question with no "total" or "quantos": "vendas por loja", "quanto deu de frete"."""
    items = [item for item in sentence.items if sentence.operand(item)]
    asks_how_much = bool(sentence.cues("how_much"))
    if not items and (asks_how_much or groups):
        return _of_the_noun(sentence, groups, asks_how_much)
    operands = [operand for item in items if (operand := sentence.operand(item))]
    if not operands or not all(_adds_up(sentence, operand, groups) for operand in operands):
        return []
    has_own_rows = any(item.table for item in sentence.preceding(items[0])) or (
        sentence.is_plural(items[0]) and sentence.cues("which")
    )
    if not (groups or asks_how_much) and (
        has_own_rows or any(item.column for item in sentence.items if item not in items)
    ):
        return []
    if (
        sentence.word_before(items[0]) == "o"
        and sentence.items[0].cue in ("has", "overall")
        and not any(sentence.of(Filter))
    ):
        raise Unplannable  # "tudo bem com o frete?"
    sentence.take(*items)
    return [Aggregate("sum", operand) for operand in operands]


def _adds_up(sentence: Sentence, operand: Column | Product, groups: list[Group]) -> bool:
    if not is_additive(sentence, operand) or operand.table in groups or is_pinned(sentence, operand.table):
        return False
    return bool(groups or sentence.amounts.is_event(operand.table) or sentence.cues("overall"))


def _of_the_noun(sentence: Sentence, groups: list[Group], asks_how_much: bool) -> list[Measure]:
    item, ref = next(sentence.of(TableRef), (None, None))
    if any(other.column for other in sentence.items):
        return []
    table = ref.table if ref else sentence.fact(sentence.tables)
    is_money = asks_how_much or (item and sentence.is_trade(item))
    if not is_money:
        sentence.take(item)
        sentence.cost += NO_NOUN * 2 * (ref is None and not any(sentence.of(Filter)))
        return [] if table in groups else [Count(table)]
    operand = implied_amount(sentence, table)
    if is_pinned(sentence, operand.table):
        sentence.also_shown.append(operand)
        return []
    if not _adds_up(sentence, operand, groups):
        raise Unplannable
    return [Aggregate("sum", operand)]


def _passing_groups(sentence: Sentence, groups: list[Group], measures: list[Measure]) -> Plan | None:
    """ "Clientes com mais de dez pedidos", and how many of them there are."""
    counted = measures[0] if len(measures) == 1 and isinstance(measures[0], Count) and not groups else None
    item = next(
        (i for i in sentence.items if i.table or (i.column and not sentence.operand(i) and not i.is_verb)),
        None,
    )
    subject = (
        (counted.distinct or counted.table)
        if counted
        else groups[0]
        if groups
        else as_group(sentence, item)
        if item
        else None
    )
    on_rows = measures[0].table if measures and not counted and not groups else None
    having = read_having(sentence, on_rows or (subject if isinstance(subject, str) else None))
    if not having:
        return None
    if subject is None or on_rows or any(h.measure.table == subject for h in having):
        raise Unplannable
    sentence.take(None if counted or groups else item)
    fields = [field for group in groups or [subject] for field in fields_of(group, sentence.schema)]
    table = subject if isinstance(subject, str) else None
    fields += [] if counted else _describing(sentence, table)
    shown = dict.fromkeys([*([] if counted else measures), *(h.measure for h in having)])
    order = None if counted else Order(having[0].measure, descending=True)
    return Plan(
        "", tuple(fields), tuple(shown), (), tuple(having), order, counts_groups=bool(counted), subject=table
    )


def _listing(sentence: Sentence, groups: list[Group]) -> Plan:
    table, fields, distinct = listed(sentence)
    if (
        sentence.cues("how_much")
        and sentence.amounts.is_event(table)
        and not (groups or is_pinned(sentence, table))
    ):
        raise Unplannable  # one figure is wanted, and not a list of them
    for group in groups:  # "o telefone de cada cliente"
        if not isinstance(group, str) or not sentence.schema.keys.reaches(table, group):
            raise Unplannable
        fields = [*fields_of(group, sentence.schema), *fields]
    if sentence.cues("how_much") and not any(
        isinstance(f, Product) or (isinstance(f, Column) and f.is_number) for f in fields
    ):
        raise Unplannable
    return Plan("", tuple(dict.fromkeys(fields)), distinct=distinct, subject=None if distinct else table)


def _ranked(sentence: Sentence, ranking: Ranking, groups: list[Group]) -> Plan:
    ranked, key = ranking.ranked, ranking.key
    table = ranked if isinstance(ranked, str) else None
    order = Order(key, ranking.descending)
    if isinstance(key, Column | Product):
        if read_having(sentence, key.table):
            raise Unplannable
        if ranked is None and (ranking.limit == 1 or groups):
            extreme = Aggregate("max" if ranking.descending else "min", key)
            fields = tuple(field for group in groups for field in fields_of(group, sentence.schema))
            return Plan(
                "",
                fields,
                (extreme, *read_measures(sentence)),
                order=Order(extreme, descending=True) if fields else None,
            )
        named = [
            *([] if isinstance(ranked, str) or not ranked else [ranked]),
            *row_label(sentence, table or key.table),
        ]
        shown = dict.fromkeys([*named, *take_shown(sentence, table or key.table), key])
        return Plan(
            "",
            tuple(shown),
            order=order,
            limit=ranking.limit,
            subject=table or key.table if table or not ranked else None,
        )
    if (
        ranked is None
        or sentence.cues("share")
        or any(cue.start < sentence.first_noun for cue in sentence.cues("count", "sum", "average", "share"))
    ):
        raise Unplannable  # "quantos pedidos tem o maior cliente" is one question inside another
    having: list[Having] = read_having(sentence, table)
    measures = dict.fromkeys([key, *read_measures(sentence)])
    fields = (*fields_of(ranked, sentence.schema), *_describing(sentence, table))
    if not ranking.descending and not (isinstance(key, Aggregate) and key.function == "avg") and table:
        counted = sentence.schema.noun(key.table)
        one = "uma" if counted.feminine else "um"
        sentence.warnings.append(f"Só entram na comparação os que têm ao menos {one} {counted.singular}.")
    return Plan("", tuple(fields), tuple(measures), (), tuple(having), order, ranking.limit, subject=table)


def _describing(sentence: Sentence, table: str | None) -> list[Field]:
    """Further columns of a grouped table, which split no group."""
    fields = take_shown(sentence, table)
    if not all(table and sentence.schema.keys.reaches(table, field.table) for field in fields):
        raise Unplannable
    return fields


def _read_order(sentence: Sentence) -> tuple[Field | None, bool | None]:
    key: Field | None = None
    for cue in sentence.cues("sorted"):
        item = sentence.after(cue, ())
        if key := (item.column or sentence.operand(item)) if item else None:
            sentence.take(cue, item)
    directions = [cue.cue == "descending" for cue in sentence.cues("ascending", "descending")]
    sentence.take_cues("ascending", "descending")
    return key, directions[0] if directions else None


def _sorted(plan: Plan, order: tuple[Field | None, bool | None]) -> Plan:
    key, descending = order
    if key is None and descending is None:
        return plan
    if plan.limit or (key is None and not plan.order and len(plan.fields) > 2):
        raise Unplannable
    measure = next((m for m in plan.measures if isinstance(m, Aggregate) and m.operand == key), None)
    if plan.measures and key and not measure and key not in plan.fields:
        raise Unplannable
    chosen = measure or key or (plan.order.key if plan.order else plan.fields[-1] if plan.fields else None)
    if chosen is None:
        raise Unplannable
    fields = plan.fields if plan.measures or key is None else tuple(dict.fromkeys([*plan.fields, key]))
    return replace(
        plan, fields=fields, order=Order(chosen, bool(measure) if descending is None else descending)
    )


def _choose_roles(sentence: Sentence, root: str, tables: list[str], filters: tuple[Condition, ...]) -> None:
    """Where two keys lead to one table, a verb such as "vendeu" may tell which; otherwise the user must."""
    schema = sentence.schema
    journeys = [(root, table) for table in tables]
    journeys += [
        (e.table, t) for e in filters if isinstance(e, Exists) for t in (e.anchor, *tables_in(*e.conditions))
    ]
    told = {about for token in sentence.tokens for about in links_of(token.word)}
    for child, parent in journeys:
        if schema.keys.route(child, parent, sentence.via) is None:
            routes = schema.keys.routes(child, parent)
            fitting = [
                route
                for route in routes
                if told & schema.concepts(route[-1].pairs[0][0]) - schema.concepts(parent)
            ]
            sentence.via += sentence.choose(fitting or routes)


def _require_no_double_counting(measures: list[Measure], root: str) -> None:
    """Joined to its lines, a header appears once for each. Counts can drop the repeats; sums cannot."""
    for measure in measures:
        is_safe = isinstance(measure, Count) or (
            isinstance(measure, Aggregate) and measure.function in ("min", "max")
        )
        if measure.table != root and not is_safe:
            raise Unplannable


def _must_be_filled(plan: Plan) -> list[Column]:
    """An empty value is no winner of a ranking, no month of a series and no item of a list."""
    keys = (
        [*plan.fields[:1], plan.order.key]
        if plan.limit and plan.order
        else plan.fields
        if plan.distinct
        else []
    )
    keys = [*keys, *(field for field in plan.fields if isinstance(field, Bucket))]
    columns = (c for key in keys if isinstance(key, Column | Product | Bucket) for c in columns_of(key))
    return [
        column for column in dict.fromkeys(columns) if column.profile.has_nulls or column.profile.has_blanks
    ]


def _is_constrained(column: Column, filters: tuple[Condition, ...]) -> bool:
    return any(getattr(condition, "column", None) == column for condition in filters)


def _concepts(sentence: Sentence, plan: Plan) -> set[str]:
    """Everything that the plan touches."""
    schema = sentence.schema
    parts = [*plan.fields, *plan.measures, *flattened(plan.filters)]
    parts += [inner for found in plan.filters if isinstance(found, Exists) for inner in found.conditions]
    columns = [column for part in parts for column in columns_of(part)]
    tables = [
        plan.root,
        *tables_in(*parts),
        *(found.table for found in plan.filters if isinstance(found, Exists)),
    ]
    touched = {about for named in (*columns, *tables) for about in schema.concepts(named)}
    units = {
        *filter(None, map(schema.unit, columns)),
        *(MONEY for m in plan.measures if isinstance(m, Defined)),
    }
    touched |= {"evento"} if any(map(sentence.amounts.is_event, tables)) else set()
    return touched | {unit.symbol for unit in units} | {unit.dimension for unit in units}
