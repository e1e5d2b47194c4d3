"""Applies a fragment to the last plan: "e em 1999?", "por mês", "só os três primeiros"."""

from dataclasses import replace

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.understanding.conversation.memory import Memory
from backend.understanding.evidence import Figure, Number, ValueRef
from backend.understanding.plan import (
    Aggregate,
    AnyOf,
    Bucket,
    Compare,
    Count,
    Order,
    Plan,
    Share,
    Unplannable,
    columns_of,
)
from backend.understanding.planner.composition import grouped
from backend.understanding.planner.dates import bind_remaining_periods
from backend.understanding.planner.filters import require_no_having
from backend.understanding.planner.finishing import finish
from backend.understanding.planner.groups import read_groups
from backend.understanding.planner.inheritance import inherit_filters
from backend.understanding.planner.items import Filter, Item
from backend.understanding.planner.rankings import DATE_CUES, SUPERLATIVES, UPWARD, take_size
from backend.understanding.planner.sentence import Sentence


def edited(sentence: Sentence, plan: Plan, memory: Memory) -> Plan:
    if not plan.measures:
        sentence.take_cues("also")  # Of a figure, "também" may ask for another or for the sum of both.
    plan = _with_another_part(sentence, plan)
    inherit_filters(sentence, plan, memory)
    plan = _reordered(sentence, plan)
    if groups := read_groups(sentence):
        if plan.limit or plan.having:
            raise Unplannable
        plan = grouped(sentence, groups, list(plan.measures) or [Count(plan.subject or plan.root)])
    bind_remaining_periods(sentence)
    require_no_having(sentence, plan.root)
    return finish(sentence, plan)


def supply_the_target(sentence: Sentence, previous: Plan) -> None:
    """A bare number is about what the last one was about: "e acima de dez mil?", "e o 42?"."""
    if not all(item.cue or isinstance(item.meaning, Number) for item in sentence.items):
        return
    if cues := sentence.cues("above", "at_least", "below", "at_most"):
        bounded = next((found.operand for found in previous.filters if isinstance(found, Compare)), None)
        if bounded is None:
            raise Unplannable
        sentence.insert_before(cues[0], Item(cues[0].start, cues[0].start, Figure(bounded)))
    elif not sentence.cues(*SUPERLATIVES) and (column := _numbered_by(previous, sentence.schema)):
        for item, number in sentence.of(Number):
            item.meaning = ValueRef(column, (int(number.value),))


def _numbered_by(plan: Plan, schema: Schema) -> Column | None:
    numbered = (match.column for match in plan.matches if isinstance(match.values[0], int))
    return next(filter(schema.is_identifier, numbered), None)


def _with_another_part(sentence: Sentence, plan: Plan) -> Plan:
    """After the share of one status, another status asks for its share."""
    share = plan.measures[0] if plan.measures else None
    if not isinstance(share, Share):
        return plan
    for item, found in sentence.of(Filter):
        if not item.negated and set(columns_of(found.condition)) == set(columns_of(AnyOf(share.part))):
            sentence.take(item)
            changed = replace(share, part=(found.condition,))
            order = replace(plan.order, key=changed) if plan.order and plan.order.key == share else plan.order
            return replace(plan, measures=(changed,), order=order)
    return plan


def _reordered(sentence: Sentence, plan: Plan) -> Plan:
    size, cues = take_size(sentence), sentence.cues(*SUPERLATIVES)
    if not (size or cues):
        return plan
    if len(cues) > 1:
        raise Unplannable
    sentence.take(*cues)
    cue = cues[0].cue if cues else "top"
    match plan.measures, plan.order:
        case [Aggregate(_, operand)], None if cue in ("largest", "smallest") and not size:
            return replace(plan, measures=(Aggregate("max" if cue == "largest" else "min", operand),))
        case _, Order() as order:
            is_singular = cue != "top" and any(token.word in ("o", "a") for token in sentence.tokens)
            limit = size or (1 if is_singular else plan.limit or 1)
            return replace(plan, order=_turned(sentence, plan, order, cue), limit=limit)
    raise Unplannable


def _turned(sentence: Sentence, plan: Plan, order: Order, cue: str | None) -> Order:
    is_by_date = isinstance(order.key, Bucket) or (isinstance(order.key, Column) and order.key.is_date)
    if cue == "top" or (cue == "earliest" and not is_by_date):
        return order
    if is_by_date == (cue in DATE_CUES):
        return Order(order.key, descending=cue in UPWARD)
    if plan.limit:
        raise Unplannable
    return Order(sentence.choose(plan.measures), descending=cue in UPWARD)  # the best month of a series
