"""Reads an order asked for in so many words: "ordenado por nome", "do maior para o menor"."""

from dataclasses import dataclass, replace

from backend.query.model import Agg, Expr, Order, Query
from backend.query.parts import fields_of, measures_of
from backend.understanding.planner.items import Field
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Reason, Unplannable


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
        by_name = any(token.word == "alfabetica" for token in sentence.tokens)
        return Sorting(key, directions[0].cue == "descending", by_name)
    return Sorting(key) if key else None


def sort(plan: Query, sorting: Sorting) -> Query:
    fields, measures = fields_of(plan), measures_of(plan)
    if plan.limit:
        raise Unplannable(Reason.SECOND_STAGE)  # a ranking has an order of its own
    if sorting.key is None:
        key = fields[0] if sorting.by_name and fields else _evident_key(plan)
        return replace(plan, order=(Order(key, bool(sorting.descending)),))
    for measure in measures:
        if isinstance(measure, Agg) and measure.operand == sorting.key:
            return replace(plan, order=(Order(measure, descending=sorting.descending is not False),))
    if measures and sorting.key not in fields:
        raise Unplannable(Reason.UNUSED_WORD)
    shown = tuple(dict.fromkeys([*plan.shown, sorting.key]))
    return replace(plan, shown=shown, order=(Order(sorting.key, bool(sorting.descending)),))


def _evident_key(plan: Query) -> Expr:
    if plan.sort:
        return plan.sort.key
    if len(fields_of(plan)) in (1, 2):
        return fields_of(plan)[-1]
    raise Unplannable(Reason.UNUSED_WORD)
