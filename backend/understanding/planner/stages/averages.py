"""Reads an average of groups' totals, and what lies above or below an average."""

from dataclasses import replace
from typing import Literal

from backend.database.catalog import Column
from backend.query import model as q
from backend.query.parts import table_of, tables_in
from backend.understanding.meanings import Figure, GrainRef, MetricRef, Operand, TableRef
from backend.understanding.planner.items import Item, Restriction
from backend.understanding.planner.sentence import Sentence
from backend.understanding.planner.stages.words import (
    SOME_GROUPS,
    Finish,
    ask_for_a_figure,
    asked_noun,
    asks_for_a_series,
    group_by,
    is_bare,
    lean_on,
    require_totals,
    senses,
)
from backend.understanding.reasons import Guess, Reason, Unplannable

_CYCLES = ("weekday", "hour", "day_number")


def read_average(sentence: Sentence, last: q.Query | None) -> Finish | None:
    """As in "média de pedidos por cliente". A "frete médio por cidade" is each city's own average."""
    averages = sentence.cues("average")
    if averages and is_bare(sentence) and asks_for_a_series(sentence, last) and last and not last.limit:
        lean_on(sentence, last)
        return lambda plan: _staged(plan, q.Averaged())
    groups = [after for cue in sentence.cues("by") if (after := sentence.after(cue))]
    groups += (item for item, ref in sentence.of(GrainRef) if ref.series)
    if sentence.cues("duration"):
        return None  # each group has its own average time
    if len(averages) != 1 or len(groups) != 1 or not (total := _total_averaged(sentence, groups[0])):
        return None
    if (
        groups[0].table
        and sentence.amounts.is_event(groups[0].table)
        and (not total.table or sentence.is_trade(total))
    ):
        return None  # "por pedido" is the plain average of the rows
    is_over_time, is_a_noun = isinstance(groups[0].meaning, GrainRef), bool(total.table)
    says_each = "cada" in sentence.words_before(groups[0], 1)
    if not is_over_time and ((is_a_noun and sentence.is_trade(total)) or groups[0].attribute):
        sentence.assume(Guess.MEASURE)  # or the average sale of each
    if is_over_time and says_each:
        return None
    sentence.take(averages[0], *sentence.cues("overall", "sum"))
    ask_for_a_figure(sentence)
    return lambda plan: _staged(plan, q.Averaged())


def _total_averaged(sentence: Sentence, group: Item) -> Item | None:
    """A word that stands for a sum or a count by itself."""
    for item in (item for item in sentence.items if item is not group):
        match item.meaning:
            case Figure(function="sum") | MetricRef(q.Defined(formula=q.Agg("sum") | q.Count())):
                return item
            case MetricRef():
                return None
    nouns = (item for item, _ in sentence.of(TableRef) if item is not group)
    return None if sentence.first(sentence.operand) else next(nouns, None)


def read_side_of_the_average(sentence: Sentence, last: q.Query | None) -> Finish | None:
    degrees = sentence.cues("most", "least")
    match list(senses(sentence, "the_average").items()):
        case [(cue, sense)] if sense != "than" or len(degrees) == 1:
            is_above = degrees[0].cue == "most" if sense == "than" else sense == "above"
            side: Literal[">", "<"] = ">" if is_above else "<"
            sentence.take(*degrees * (sense == "than"))
        case _:
            return None
    noun, quantity = asked_noun(sentence), sentence.first(sentence.operand)
    echo = sentence.right_after(cue)  # "a média dos clientes"
    sentence.take(echo if echo and noun and echo.meaning == noun.meaning else None)
    operand = sentence.operand(quantity)
    own = noun.table if noun else None
    is_of_rows = operand and (noun is None or (own and sentence.schema.keys.reaches(own, table_of(operand))))
    if operand and quantity and is_of_rows:
        return _of_rows(sentence, cue, quantity, operand, side)
    names_its_rows = any(
        i.table and not i.is_verb and operand and i.table == table_of(operand) for i in sentence.items
    )
    if names_its_rows and quantity and sentence.word_before(quantity) in ("com", "de"):
        raise Unplannable(Reason.SECOND_STAGE)  # "pedidos com frete acima da média" may be each order's
    sentence.take(cue)
    counts = group_by(sentence, noun) if noun else bool(sentence.cues("count"))
    names_no_more = all(item.cue or item is noun for item in sentence.items)
    lean_on(sentence, last if last and last.groups and names_no_more else None)
    return lambda plan: _staged(plan, q.Averaged(side, counts))


def _of_rows(
    sentence: Sentence, cue: Item, quantity: Item, operand: Operand, side: Literal[">", "<"]
) -> Finish:
    """The average is that of the rows which meet the question's other conditions."""
    if not isinstance(operand, Column):
        raise Unplannable(Reason.SECOND_STAGE)
    average = q.Query(operand.table, (q.Agg("avg", operand),))
    test = q.Compare(operand, side, average)
    sentence.take(quantity)
    cue.meaning = Restriction(test)

    def finish(plan: q.Query) -> q.Query:
        others = tuple(other for other in plan.filters if other != test)
        if test not in plan.filters or not {*tables_in(*others)} <= {operand.table}:
            raise Unplannable(Reason.SECOND_STAGE)
        if not all(isinstance(other, q.InPeriod) for other in others):
            sentence.assume(Guess.MEASURE)  # or the average of them all
        return replace(plan, filters=(*others, replace(test, other=replace(average, filters=others))))

    return finish


def _staged(plan: q.Query, stage: q.Averaged) -> q.Query:
    if not stage.side and any(isinstance(key, q.Bucket) and key.unit in _CYCLES for key in plan.groups):
        raise Unplannable(Reason.SECOND_STAGE)  # that of each weekday is over its own days
    require_totals(plan, SOME_GROUPS, adding_up=True)  # an average of averages is not the overall one
    return replace(plan, stage=stage)
