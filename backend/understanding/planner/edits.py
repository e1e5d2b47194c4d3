"""Reads a fragment as edits to the last query: "e em 1999?", "por mês", "só os três primeiros"."""

from dataclasses import replace
from typing import cast

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query import edit
from backend.query.model import Agg, Bucket, Compare, Count, Expr, InPeriod, Match, Order, Query
from backend.query.parts import find, matches_of, measures_of, tables_in
from backend.understanding.conversation.memory import Memory
from backend.understanding.meanings import ColumnRef, Figure, Number, Operand, ValueRef
from backend.understanding.planner.composition import grouped
from backend.understanding.planner.dates import bind_remaining_periods
from backend.understanding.planner.filters import require_no_having
from backend.understanding.planner.finishing import finish
from backend.understanding.planner.groups import read_groups
from backend.understanding.planner.inheritance import inherit_filters, moved, row_subject
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.measures import read_measures
from backend.understanding.planner.quantities import is_additive
from backend.understanding.planner.rankings import DATE_CUES, SUPERLATIVES, UPWARD, take_size
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable


def edited(sentence: Sentence, last: Query, memory: Memory) -> Query:
    if not measures_of(last):
        sentence.take_cues("also")  # Of a figure, "também" may ask for another or for the sum of both.
    for item, found in sentence.of(Restriction):
        if not item.negated and (with_part := edit.with_part(last, found.condition)):
            last = with_part
            sentence.take(item)
    inherit_filters(sentence, last, memory)
    sentence.subject = row_subject(last, sentence.schema)
    sentence.counts_groups = memory.query is not None and isinstance(memory.query.source, Query)
    plan = _reordered(sentence, _remeasured(sentence, replace(last, filters=(), joins=())))
    if groups := read_groups(sentence):
        if plan.limit or plan.having:
            raise Unplannable(Reason.SECOND_STAGE)
        plan = grouped(sentence, groups, measures_of(plan) or [Count(sentence.subject or plan.root)])
    bind_remaining_periods(sentence)
    require_no_having(sentence, plan.root)
    return finish(sentence, plan)


def edited_in_place(sentence: Sentence, last: Query) -> Query:
    """Of a query of any shape, another period or value can still take the place of its one."""
    sentence.take_cues("and", "only", *GLUE)
    query: Query | None = last if sentence.items else None
    for item in sentence.items:
        if query and isinstance(item.meaning, Period):
            old = next((found.period for found in find(InPeriod, query)), item.meaning)
            query = edit.redated(query, moved(sentence, item, old, item.meaning))
        elif query and isinstance(item.condition, Match) and not (item.negated or item.condition.negated):
            query = edit.revalued(query, cast(Match[Column], item.condition))
        else:
            query = None
    if query is None or sentence.links:
        raise Unplannable(Reason.FOLLOW_UP)
    return query


def asks_for_another_measure(sentence: Sentence, item: Item, last: Query) -> bool:
    """After a ranking "e em valor?" ranks anew, where "e o valor?" asks for that of the winner."""
    is_a_criterion = sentence.word_before(item) in ("em", "por") or bool(sentence.cue_before(item, "by"))
    is_one = sentence.is_measurable(item) or (item.cue == "count" and sentence.word(item) != "quantos")
    is_a_breakdown = last.groups and not (last.limit or last.having)
    return bool(is_one and measures_of(last) and (is_a_criterion or is_a_breakdown))


def supply_the_target(sentence: Sentence, last: Query) -> None:
    """A bare number is about what the last one was about: "e acima de dez mil?", "e o 42?"."""
    if not all(item.cue or isinstance(item.meaning, Number) for item in sentence.items):
        return
    if cues := sentence.cues("above", "at_least", "below", "at_most"):
        bounded = next((found.operand for found in last.filters if isinstance(found, Compare)), None)
        if not isinstance(bounded, Operand):
            raise Unplannable(Reason.FOLLOW_UP)
        target = ColumnRef(bounded) if isinstance(bounded, Column) else Figure(bounded)
        sentence.insert_before(cues[0], Item(cues[0].start, cues[0].start, target))
    elif not sentence.cues(*SUPERLATIVES) and (column := _numbered_by(last, sentence.schema)):
        for item, number in sentence.of(Number):
            item.meaning = ValueRef(column, (int(number.value),))


def _numbered_by(last: Query, schema: Schema) -> Column | None:
    numbered = (match.column for match in matches_of(last) if isinstance(match.values[0], int))
    return next(filter(schema.is_identifier, numbered), None)


def _remeasured(sentence: Sentence, plan: Query) -> Query:
    asked = [item for item in sentence.items if asks_for_another_measure(sentence, item, plan)]
    if not asked:
        return plan
    sentence.take(*filter(None, (sentence.cue_before(item, "by") for item in asked)))
    for item in asked:
        if item.cue and (units := sentence.amounts.quantity(plan.root)):  # "e em quantidade?"
            item.meaning = ColumnRef(units)
    measures: list[Expr] = [*read_measures(sentence)]
    for item in sentence.items:
        if item in asked and (operand := sentence.operand(item)):
            if not is_additive(sentence, operand):
                raise Unplannable(Reason.NO_FIGURE)
            measures.append(Agg("sum", operand))
            sentence.take(item)
    if not measures:
        raise Unplannable(Reason.NO_FIGURE)
    if plan.root not in tables_in(*measures):
        sentence.assume(Guess.OTHER_ROWS)
    return edit.remeasured(plan, measures)


def _reordered(sentence: Sentence, plan: Query) -> Query:
    size, cues = take_size(sentence), sentence.cues(*SUPERLATIVES)
    if not (size or cues):
        return plan
    if len(cues) > 1:
        raise Unplannable(Reason.FOLLOW_UP)
    sentence.take(*cues)
    cue = cues[0].cue if cues else "top"
    match plan.shown, plan.sort:
        case [Agg(_, operand, distinct=False)], None if cue in ("largest", "smallest") and not size:
            return edit.remeasured(plan, [Agg("max" if cue == "largest" else "min", operand)])
        case _, Order() as order:
            is_singular = cue != "top" and any(token.word in ("o", "a") for token in sentence.tokens)
            limit = size or (1 if is_singular else plan.limit or 1)
            return replace(plan, order=(_turned(sentence, plan, order, cue),), limit=limit)
    raise Unplannable(Reason.FOLLOW_UP)


def _turned(sentence: Sentence, plan: Query, order: Order, cue: str | None) -> Order:
    is_by_date = isinstance(order.key, Bucket) or (isinstance(order.key, Column) and order.key.is_date)
    if cue == "top" or (cue == "earliest" and not is_by_date):
        return order
    if is_by_date == (cue in DATE_CUES):
        return Order(order.key, descending=cue in UPWARD)
    if plan.limit:
        raise Unplannable(Reason.FOLLOW_UP)
    return Order(sentence.choose(measures_of(plan)), descending=cue in UPWARD)  # the best month of a series
