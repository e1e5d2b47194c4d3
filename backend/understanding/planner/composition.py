"""Puts the parts of a sentence together into one plan: a ranking, figures, groups that pass, or a list."""

from itertools import pairwise

from backend.database.catalog import Column
from backend.language.pt.periods import Period
from backend.understanding.plan import (
    Aggregate,
    Count,
    Field,
    Having,
    Measure,
    Operand,
    Order,
    Plan,
    Product,
    Unplannable,
    is_average,
)
from backend.understanding.planner.dates import bind_remaining_periods
from backend.understanding.planner.filters import read_having, require_no_having
from backend.understanding.planner.finishing import finish
from backend.understanding.planner.groups import (
    Group,
    as_group,
    fields_of,
    read_groups,
    table_grouped,
    tells_time,
)
from backend.understanding.planner.implied import implied_measures
from backend.understanding.planner.items import Filter, Threshold
from backend.understanding.planner.listings import is_pinned, listed, row_label, take_shown
from backend.understanding.planner.measures import merge_repeats, read_extremes, read_measures
from backend.understanding.planner.rankings import Ranking, read_ranking
from backend.understanding.planner.sentence import Sentence
from backend.understanding.planner.sorting import read_sorting, sort


def compose(sentence: Sentence) -> Plan:
    """From a sentence whose conditions have been read. Raises Unplannable."""
    _require_one_question(sentence)
    merge_repeats(sentence)
    sorting = read_sorting(sentence)
    ranking = read_ranking(sentence)
    groups = read_groups(sentence)
    sentence.has_groups = bool(groups)
    bind_remaining_periods(sentence)
    plan = _ranked(sentence, ranking, groups) if ranking else _unranked(sentence, groups)
    return finish(sentence, sort(plan, sorting) if sorting else plan)


def grouped(sentence: Sentence, groups: list[Group], measures: list[Measure]) -> Plan:
    """A series runs in the order of time; any other breakdown, from its largest figure down."""
    groups = [group for group in groups if not _is_own_row(group, measures)]
    fields = fields_of(sentence.schema, *groups)
    order = None
    if any(tells_time(field, sentence.schema) for field in fields):
        order = Order(fields[0])
    elif fields:
        order = Order(measures[0], descending=True)
    subject = next((group for group in groups if isinstance(group, str)), None)
    return Plan(fields=fields, measures=tuple(measures), order=order, subject=subject)


def _require_one_question(sentence: Sentence) -> None:
    """In "quantos são e quantos estão ativos" the filter belongs to one figure alone."""
    for first, second in pairwise(sentence.cues("count", "how_much", "sum", "average")):
        between = {item.cue for item in sentence.items_between(first, second)}
        are_two = "and" in between and None in between
        later = (item for item in sentence.following(second) if not item.is_inherited)
        if are_two and any(isinstance(item.meaning, Filter | Period) for item in later):
            raise Unplannable


def _unranked(sentence: Sentence, groups: list[Group]) -> Plan:
    measures = read_measures(sentence) + read_extremes(sentence)
    if len(measures) > 1:
        _require_a_list_of_figures(sentence, measures, groups)
    if sentence.has(Threshold) and (plan := _passing_groups(sentence, groups, measures)):
        return plan
    if measures := measures or implied_measures(sentence, groups):
        return grouped(sentence, groups, measures)
    return _listing(sentence, groups)


def _require_a_list_of_figures(sentence: Sentence, measures: list[Measure], groups: list[Group]) -> None:
    """Figures with nothing to join them are one misread phrase; totals of two tables need two queries."""
    is_a_list = any(
        token.word == "e" or token.clause != sentence.tokens[0].clause for token in sentence.tokens
    )
    counted = {measure.table for measure in measures if isinstance(measure, Count)}
    if not is_a_list or (len(counted) > 1 and not groups):
        raise Unplannable


def _is_own_row(group: Group, measures: list[Measure]) -> bool:
    """A "valor médio por pedido" is one number."""
    return all(is_average(measure) and measure.table == group for measure in measures)


def _passing_groups(sentence: Sentence, groups: list[Group], measures: list[Measure]) -> Plan | None:
    """Those whose total passes a bound, or how many they are. None if every bound is on single rows."""
    match groups, measures:
        case [], [Count() as count]:
            return _count_passing(sentence, count.distinct or count.table)
    noun = None
    if not groups:
        noun = sentence.first(lambda item: item.table or (item.attribute and not sentence.operand(item)))
        groups = [group] if noun and (group := as_group(sentence, noun)) else []
        if measures or not groups:
            require_no_having(sentence, measures[0].table if measures else None)
            return None
    having = _having_of(sentence, groups[0])
    if not having:
        return None
    sentence.take(noun)
    table = table_grouped(groups[0])
    return Plan(
        fields=(*fields_of(sentence.schema, *groups), *_describing(sentence, table)),
        measures=tuple(dict.fromkeys([*measures, *(bound.measure for bound in having)])),
        having=having,
        order=Order(having[0].measure, descending=True),
        subject=table,
    )


def _count_passing(sentence: Sentence, group: Group) -> Plan | None:
    having = _having_of(sentence, group)
    if not having:
        return None
    return Plan(
        fields=fields_of(sentence.schema, group),
        measures=tuple(dict.fromkeys(bound.measure for bound in having)),
        having=having,
        counts_groups=True,
        subject=table_grouped(group),
    )


def _having_of(sentence: Sentence, group: Group) -> tuple[Having, ...]:
    having = read_having(sentence, table_grouped(group))
    if any(bound.measure.table == group for bound in having):
        raise Unplannable  # each row would be a group of its own
    return having


def _listing(sentence: Sentence, groups: list[Group]) -> Plan:
    listing = listed(sentence)
    table, fields = listing.table, listing.fields
    for group in groups:  # "o telefone de cada cliente"
        if not (isinstance(group, str) and sentence.schema.keys.reaches(table, group)):
            raise Unplannable
        fields = [*fields_of(sentence.schema, group), *fields]
    if sentence.cues("how_much"):
        are_many = sentence.amounts.is_event(table) and not (groups or is_pinned(sentence, table))
        if are_many or not any(map(_is_a_number, fields)):
            raise Unplannable  # one figure is wanted, and not a list
    subject = None if listing.distinct else table
    return Plan(fields=tuple(dict.fromkeys(fields)), distinct=listing.distinct, subject=subject)


def _is_a_number(field: Field) -> bool:
    return field.is_number if isinstance(field, Column) else isinstance(field, Product)


def _ranked(sentence: Sentence, ranking: Ranking, groups: list[Group]) -> Plan:
    if ranking.ranked is not None and groups:
        raise Unplannable  # the best of each group needs a window
    if not isinstance(ranking.key, Operand):
        return _top_groups(sentence, ranking, ranking.key)
    require_no_having(sentence, ranking.key.table)
    if ranking.ranked is None and (ranking.limit == 1 or groups):
        return _extreme_value(
            sentence, Aggregate("max" if ranking.descending else "min", ranking.key), groups
        )
    return _top_rows(sentence, ranking, ranking.key)


def _extreme_value(sentence: Sentence, extreme: Aggregate, groups: list[Group]) -> Plan:
    fields = fields_of(sentence.schema, *groups)
    order = Order(extreme, descending=True) if fields else None
    others = read_measures(sentence)
    if others:
        _require_a_list_of_figures(sentence, others, groups)
    return Plan(fields=fields, measures=(extreme, *others), order=order)


def _top_rows(sentence: Sentence, ranking: Ranking, key: Operand) -> Plan:
    table = table_grouped(ranking.ranked) or key.table
    asked = [ranking.ranked] if isinstance(ranking.ranked, Field) else []
    fields = dict.fromkeys([*asked, *row_label(sentence, table), *take_shown(sentence, table), key])
    subject = None if asked else table
    return Plan(fields=tuple(fields), order=ranking.order, limit=ranking.limit, subject=subject)


def _top_groups(sentence: Sentence, ranking: Ranking, key: Measure) -> Plan:
    if ranking.ranked is None or _is_nested(sentence):
        raise Unplannable
    table = table_grouped(ranking.ranked)
    having = read_having(sentence, table)
    measures = tuple(dict.fromkeys([key, *read_measures(sentence)]))
    fields = (*fields_of(sentence.schema, ranking.ranked), *_describing(sentence, table))
    if table and not ranking.descending and not is_average(key):
        counted = sentence.schema.noun(key.table)
        one = "uma" if counted.feminine else "um"
        sentence.warnings.append(f"Só entram na comparação os que têm ao menos {one} {counted.singular}.")
    order, limit = ranking.order, ranking.limit
    return Plan(fields=fields, measures=measures, having=having, order=order, limit=limit, subject=table)


def _is_nested(sentence: Sentence) -> bool:
    """One question inside another: "quantas faturas tem o maior devedor"."""
    opens_with_a_figure = any(
        cue.start < sentence.first_noun for cue in sentence.cues("count", "sum", "average")
    )
    return opens_with_a_figure or bool(sentence.cues("share"))


def _describing(sentence: Sentence, table: str | None) -> list[Field]:
    """Further columns of a grouped table, which split no group."""
    fields = take_shown(sentence, table)
    if not all(table and sentence.schema.keys.reaches(table, field.table) for field in fields):
        raise Unplannable
    return fields
