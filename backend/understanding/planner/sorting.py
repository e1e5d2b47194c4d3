"""Reads an order asked for in so many words: "ordenado por nome", "do maior para o menor"."""

from dataclasses import dataclass, replace

from backend.understanding.plan import Aggregate, Field, Measure, Order, Plan, Unplannable
from backend.understanding.planner.sentence import Sentence


@dataclass(frozen=True)
class Sorting:
    key: Field | None = None
    descending: bool | None = None
    by_name: bool = False


def read_sorting(sentence: Sentence) -> Sorting | None:
    key: Field | None = None
    for cue in sentence.cues("sorted"):
        item = sentence.right_after(cue)
        key = item.column or sentence.operand(item) if item else None
        if key:
            sentence.take(cue, item)
    if directions := sentence.cues("ascending", "descending"):
        sentence.take(*directions)
        return Sorting(
            key,
            directions[0].cue == "descending",
            by_name=any(token.word == "alfabetica" for token in sentence.tokens),
        )
    return Sorting(key) if key else None


def sort(plan: Plan, sorting: Sorting) -> Plan:
    if plan.limit:
        raise Unplannable  # a ranking has an order of its own
    if sorting.key is None:
        key = plan.fields[0] if sorting.by_name and plan.fields else _evident_key(plan)
        return replace(plan, order=Order(key, bool(sorting.descending)))
    for measure in plan.measures:
        if isinstance(measure, Aggregate) and measure.operand == sorting.key:
            return replace(plan, order=Order(measure, descending=sorting.descending is not False))
    if plan.measures and sorting.key not in plan.fields:
        raise Unplannable
    fields = plan.fields if plan.measures else tuple(dict.fromkeys([*plan.fields, sorting.key]))
    return replace(plan, fields=fields, order=Order(sorting.key, bool(sorting.descending)))


def _evident_key(plan: Plan) -> Field | Measure:
    if plan.order:
        return plan.order.key
    if len(plan.fields) in (1, 2):
        return plan.fields[-1]
    raise Unplannable
