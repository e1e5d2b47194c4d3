"""Puts the parts of a sentence together into one plan: a ranking, figures, groups that pass, or a list."""

from collections.abc import Sequence
from itertools import pairwise

from backend.database.catalog import Column
from backend.language.pt.periods import Period
from backend.query import edit
from backend.query.model import Agg, Arith, Compare, Count, Expr, Measure, Order, Query
from backend.query.parts import is_average, is_count, selecting, table_of
from backend.query.stages import within_each
from backend.understanding.meanings import Operand
from backend.understanding.planner.dates import bind_remaining_periods
from backend.understanding.planner.filters import read_having, require_no_having
from backend.understanding.planner.finishing import finish
from backend.understanding.planner.groups import Group, as_group, read_groups, shown_for, table_grouped
from backend.understanding.planner.implied import implied_measures
from backend.understanding.planner.items import Field, Restriction, Threshold
from backend.understanding.planner.listings import is_pinned, listed, require_requested, row_label, take_shown
from backend.understanding.planner.measures import merge_repeats, read_extremes, read_measures
from backend.understanding.planner.rankings import Ranking, read_ranking
from backend.understanding.planner.sentence import Sentence
from backend.understanding.planner.sorting import read_sorting, sort
from backend.understanding.reasons import Guess, Reason, Unplannable


def compose(sentence: Sentence) -> Query:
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


def grouped(sentence: Sentence, groups: list[Group], measures: Sequence[Expr]) -> Query:
    groups = [group for group in groups if not _is_own_row(sentence, group, measures)]
    sentence.subject = next((group for group in groups if isinstance(group, str)), None)
    return edit.regrouped(Query(), shown_for(sentence.schema, *groups), measures, sentence.schema)


def _require_one_question(sentence: Sentence) -> None:
    """In "quantos são e quantos estão ativos" the filter belongs to one figure alone."""
    for first, second in pairwise(sentence.cues("count", "how_much", "sum", "average")):
        between = {item.cue for item in sentence.items_between(first, second)}
        are_two = "and" in between and None in between
        later = (item for item in sentence.following(second) if not item.is_inherited)
        if are_two and any(isinstance(item.meaning, Restriction | Period) for item in later):
            raise Unplannable(Reason.SECOND_STAGE)


def _unranked(sentence: Sentence, groups: list[Group]) -> Query:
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
    is_a_list = any(t.word == "e" or t.clause != sentence.tokens[0].clause for t in sentence.tokens)
    counted = {table_of(measure) for measure in measures if is_count(measure)}
    if not is_a_list or (len(counted) > 1 and not groups):
        raise Unplannable(Reason.UNUSED_WORD)


def _is_own_row(sentence: Sentence, group: Group, measures: Sequence[Expr]) -> bool:
    """A "valor médio por pedido" is one number."""
    tables = [table_of(measure) for measure in measures if is_average(measure)]
    return len(tables) == len(measures) and all(group in (t, *sentence.amounts.headers(t)) for t in tables)


def _passing_groups(sentence: Sentence, groups: list[Group], measures: list[Measure]) -> Query | None:
    """Those whose total passes a bound, or how many they are. None if every bound is on single rows."""
    match groups, measures:
        case [], [Count(counted) | Agg("count", Column() as counted)]:
            return _count_passing(sentence, counted)
    noun = None
    if not groups:
        noun = sentence.first(lambda item: item.table or (item.attribute and not sentence.operand(item)))
        groups = [group] if noun and (group := as_group(sentence, noun)) else []
        if measures or not groups:
            require_no_having(sentence, table_of(measures[0]) if measures else None)
            return None
    having = _having_of(sentence, groups[0])
    if not having:
        return None
    sentence.take(noun)
    table = sentence.subject = table_grouped(groups[0])
    fields = (*shown_for(sentence.schema, *groups), *_describing(sentence, table))
    figures = dict.fromkeys([*measures, *(bound.operand for bound in having)])
    return selecting(fields, figures, having=having, order=(Order(having[0].operand, descending=True),))


def _count_passing(sentence: Sentence, group: Group) -> Query | None:
    having = _having_of(sentence, group)
    if not having:
        return None
    sentence.subject, sentence.counts_groups = table_grouped(group), True
    figures = dict.fromkeys(bound.operand for bound in having)
    return selecting(shown_for(sentence.schema, group), figures, having=having)


def _having_of(sentence: Sentence, group: Group) -> tuple[Compare, ...]:
    having = read_having(sentence, table_grouped(group))
    tables = {table_of(bound.operand) for bound in having}
    if group in tables or len(tables) > 1:
        raise Unplannable(Reason.SECOND_STAGE)  # a row would be its own group, or one join cut the other
    return having


def _listing(sentence: Sentence, groups: list[Group]) -> Query:
    listing = listed(sentence)
    table, fields = listing.table, listing.fields
    for group in groups:  # "o telefone de cada cliente"
        if not (isinstance(group, str) and sentence.schema.keys.reaches(table, group)):
            raise Unplannable(Reason.SECOND_STAGE)
        fields = [*shown_for(sentence.schema, group), *fields]
    if sentence.cues("how_much"):
        are_many = sentence.amounts.is_event(table) and not (groups or is_pinned(sentence, table))
        if are_many or not any(map(_is_a_number, fields)):
            raise Unplannable(Reason.NO_FIGURE)  # one figure is wanted, and not a list
    sentence.subject = None if listing.distinct else table
    return selecting(dict.fromkeys(fields), distinct=listing.distinct)


def _is_a_number(field: Field) -> bool:
    return field.is_number if isinstance(field, Column) else isinstance(field, Arith)


def _ranked(sentence: Sentence, ranking: Ranking, groups: list[Group]) -> Query:
    if ranking.ranked is not None and groups:
        return _within_each(sentence, ranking, groups)
    if not isinstance(ranking.key, Operand):
        return _top_groups(sentence, ranking, ranking.key)
    require_no_having(sentence, table_of(ranking.key))
    if ranking.ranked is None and (ranking.limit == 1 or groups):
        return _extreme_value(sentence, Agg("max" if ranking.descending else "min", ranking.key), groups)
    return _top_rows(sentence, ranking, ranking.key)


def _within_each(sentence: Sentence, ranking: Ranking, groups: list[Group]) -> Query:
    """As in "o melhor cliente de cada vendedor"."""
    if not any(token.word == "cada" for token in sentence.tokens):
        sentence.assume(Guess.MEASURE)  # "os maiores clientes por cidade" may only want the city shown
    plan, within = _ranked(sentence, ranking, []), shown_for(sentence.schema, *groups)
    if plan.having or not set(within).isdisjoint(plan.groups):
        raise Unplannable(Reason.SECOND_STAGE)
    return within_each(plan, within)


def _extreme_value(sentence: Sentence, extreme: Agg, groups: list[Group]) -> Query:
    fields = shown_for(sentence.schema, *groups)
    order = (Order(extreme, descending=True),) if fields else ()
    others = read_measures(sentence)
    if others:
        _require_a_list_of_figures(sentence, others, groups)
    return selecting(fields, (extreme, *others), order=order)


def _top_rows(sentence: Sentence, ranking: Ranking, key: Operand) -> Query:
    table = table_grouped(ranking.ranked) or table_of(key)
    asked = [ranking.ranked] if isinstance(ranking.ranked, Field) else []
    fields = dict.fromkeys([*asked, *row_label(sentence, table), *take_shown(sentence, table), key])
    sentence.subject = None if asked else table
    return selecting(fields, order=(ranking.order,), limit=ranking.limit)


def _top_groups(sentence: Sentence, ranking: Ranking, key: Measure) -> Query:
    if ranking.ranked is None or _is_nested(sentence):
        raise Unplannable(Reason.SECOND_STAGE)
    table = table_grouped(ranking.ranked)
    having = read_having(sentence, table)
    measures = tuple(dict.fromkeys([key, *read_measures(sentence)]))
    fields = dict.fromkeys((*shown_for(sentence.schema, ranking.ranked), *_describing(sentence, table)))
    sentence.subject = table
    return selecting(fields, measures, having=having, order=(ranking.order,), limit=ranking.limit)


def _is_nested(sentence: Sentence) -> bool:
    """One question inside another: "quantas faturas tem o maior devedor"."""
    opens_with_a_figure = any(c.start < sentence.first_noun for c in sentence.cues("count", "sum", "average"))
    return opens_with_a_figure or bool(sentence.cues("share"))


def _describing(sentence: Sentence, table: str | None) -> list[Field]:
    """Further columns of a grouped table, which split no group."""
    require_requested(sentence, [item for item in sentence.items if item.start > sentence.first_noun])
    fields = take_shown(sentence, table)
    if not all(table and sentence.schema.keys.reaches(table, table_of(field)) for field in fields):
        raise Unplannable(Reason.SECOND_STAGE)
    return fields
