"""A second stage over a plain plan. Its words are taken out first, and the rest is planned as usual."""

from dataclasses import replace
from datetime import date

from backend.query import model as q
from backend.query.parts import own_parts, tables_in
from backend.query.stages import within_each
from backend.understanding.conversation.memory import Memory
from backend.understanding.planner.follow_ups import asks_only
from backend.understanding.planner.sentence import Sentence
from backend.understanding.planner.shares import read_weighing
from backend.understanding.planner.stages.averages import read_average, read_side_of_the_average
from backend.understanding.planner.stages.comparisons import compared_again, read_comparison
from backend.understanding.planner.stages.orders import (
    read_pareto,
    read_place,
    read_running,
    read_share_of_the_top,
)
from backend.understanding.planner.stages.periods import read_the_period_in_mind
from backend.understanding.planner.stages.words import Finish
from backend.understanding.reasons import Reason, Unplannable

_EVERY_GROUP = 1_000  # as a limit, it tells a follow-up that some groups were cut


def read_stage(sentence: Sentence, memory: Memory, today: date) -> tuple[Memory, Finish]:
    """The memory as a plain plan is to see it, and what then completes that plan. Raises Unplannable."""
    last, uses_a_pronoun = memory.query, bool(sentence.cues("this", "these"))
    plain = _without_its_stage(last) if last and last.stage else last
    read_weighing(sentence)
    read_the_period_in_mind(sentence, plain, today)
    finish = (
        _counted_or_named(sentence, last)
        or read_comparison(sentence, plain, last.stage if last else None, today)
        or read_side_of_the_average(sentence, plain)
        or read_pareto(sentence, plain)
        or read_share_of_the_top(sentence)
        or read_running(sentence, plain)
        or read_place(sentence)
        or read_average(sentence, plain)
    )

    def finished(plan: q.Query) -> q.Query:
        if finish:
            return finish(plan)
        is_carried = last and last.stage and sentence.leans_on_history and not (uses_a_pronoun or plan.stage)
        return _carried(plan, last, today) if last and is_carried else plan

    return replace(memory, query=plain), finished


def _counted_or_named(sentence: Sentence, last: q.Query | None) -> Finish | None:
    """After the groups that a stage picked, "são quantos?", and after their number, "quais?"."""
    stage = last.stage if last else None
    if not (last and isinstance(stage, q.Averaged | q.Pareto) and _cuts(stage)):
        return None
    if not asks_only(sentence, *(("who", "which") if stage.counts else ("count",))):
        return None
    sentence.items = []
    return lambda _: replace(last, stage=replace(stage, counts=not stage.counts))


def _without_its_stage(query: q.Query) -> q.Query:
    stage, plain = query.stage, replace(query, stage=None)
    if isinstance(stage, q.Versus):
        plain = replace(plain, filters=(*plain.filters, stage.first))
    return replace(plain, limit=_EVERY_GROUP) if _cuts(stage) else plain


def _cuts(stage: q.Stage | None) -> bool:
    match stage:
        case q.Versus(way=way) | q.Averaged(side=way):
            return bool(way)
    return isinstance(stage, q.Pareto) and bool(stage.percent)


def _carried(plan: q.Query, last: q.Query, today: date) -> q.Query:
    """What a follow-up does not mention stays, and so does the stage while the result keeps its shape."""
    stage, is_still_cut = last.stage, plan.limit == _EVERY_GROUP
    if isinstance(stage, q.Versus):
        stage = stage if is_still_cut else replace(stage, way="", size=None)
        return compared_again(replace(plan, limit=None if is_still_cut else plan.limit), stage, today)
    if isinstance(stage, q.TopShare):
        return replace(plan, stage=stage) if plan.limit and plan.sort == last.sort else plan
    if isinstance(stage, q.Rank):
        if not (plan.limit and plan.sort and plan.root == last.root):
            return plan
        if not set(tables_in(*stage.within)) <= set(tables_in(*own_parts(plan))) | {plan.root}:
            raise Unplannable(Reason.FOLLOW_UP)
        is_of_the_same = plan.sort.descending == last.order[0].descending and plan.limit == last.limit
        plan = replace(
            within_each(plan, stage.within), stage=stage if is_of_the_same else q.Rank(stage.within)
        )
        return replace(plan, stage=None) if plan.stage == q.Rank() else plan
    if set(plan.groups) == set(last.groups) and (is_still_cut or not (plan.limit or _cuts(stage))):
        return replace(plan, stage=stage, limit=None)
    return replace(plan, stage=stage) if stage == q.Averaged() and not plan.limit and plan.groups else plan
