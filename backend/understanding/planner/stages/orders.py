"""Reads the stages that go by an order: a place in a ranking, a running figure, the ABC curve."""

from dataclasses import replace

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.language.pt.units import PERCENT
from backend.query import model as q
from backend.query.parts import is_aggregate
from backend.understanding import costs
from backend.understanding.meanings import Cue, GrainRef, Number
from backend.understanding.planner.rankings import SUPERLATIVES
from backend.understanding.planner.sentence import Sentence
from backend.understanding.planner.stages.words import (
    SOME_GROUPS,
    Finish,
    ask_for_a_figure,
    asked_noun,
    group_by,
    require_totals,
    senses,
)
from backend.understanding.planner.thresholds import LEADING, TRAILING
from backend.understanding.reasons import Reason, Unplannable

_OF = (["do"], ["da"], ["dos"], ["das"])


def read_place(sentence: Sentence) -> Finish | None:
    """As in "o segundo maior" and, after a ranking, "e o terceiro?"."""
    match list(senses(sentence, "place").items()):
        case [(cue, place)] if sentence.word_before(cue) in {*word_classes.ARTICLES, "em", "do", "da"}:
            is_a_sequel = not sentence.cues(*SUPERLATIVES)
        case _:
            return None
    if is_a_sequel:
        sentence.take_cues("which", "who")
        cue.meaning = Cue("top")
    else:
        sentence.take(cue)

    def finish(plan: q.Query) -> q.Query:
        match plan.shown:
            case [q.Agg("max" | "min" as end, Column() as value)] if (
                not plan.groups
            ):  # of its distinct values
                order, filters = (q.Order(value, descending=end == "max"),), (*plan.filters, q.Filled(value))
                values = replace(plan, shown=(value,), groups=(value,), filters=filters, order=order, limit=1)
                return replace(values, stage=q.Rank(place=int(place)))
        is_ranked = plan.sort and plan.limit and (not plan.groups or is_aggregate(plan.sort.key))
        if not is_ranked or (is_a_sequel and not sentence.leans_on_history):
            raise Unplannable(Reason.SECOND_STAGE)
        within = plan.stage.within if isinstance(plan.stage, q.Rank) else ()
        return replace(plan, limit=1, stage=q.Rank(within, int(place)))

    return finish


def read_running(sentence: Sentence, last: q.Query | None) -> Finish | None:
    match list(senses(sentence, "running").items()):
        case [(cue, sense)]:
            periods = _window(sentence) if sense == "moving" else None
        case _:
            return None
    sentence.take(cue)
    ask_for_a_figure(sentence, may_lean=last is not None)
    if last and all(item.cue for item in sentence.items):
        sentence.items = []

    def finish(plan: q.Query) -> q.Query:
        buckets = [group for group in plan.groups if isinstance(group, q.Bucket)]
        if not (plan.groups or periods):
            require_totals(plan, range(1), adding_up=True)
            return plan  # "o acumulado do ano" is its total
        require_totals(plan, range(1, 2), adding_up=True)
        if not buckets or (periods and buckets[0].unit != periods[1]):
            raise Unplannable(Reason.SECOND_STAGE)
        return replace(plan, stage=q.Running(periods[0] if periods else None))

    return finish


def _window(sentence: Sentence) -> tuple[int, str]:
    """Takes the "de 3 meses" of a moving average, which is then by month."""
    for item, number in sentence.of(Number):
        unit = (
            {"meses": "month", "dias": "day", "anos": "year"}.get(number.unit.symbol) if number.unit else None
        )
        if unit and number.value == int(number.value) > 1:
            has_its_series = any(ref.grain == unit for _, ref in sentence.of(GrainRef))
            item.meaning = GrainRef(unit, series=True)  # type: ignore[arg-type]
            sentence.take(item if has_its_series else None)
            return int(number.value), unit
    raise Unplannable(Reason.SECOND_STAGE)


def read_pareto(sentence: Sentence) -> Finish | None:
    """As in "quem faz 80% das vendas" and "a curva ABC dos produtos"."""
    curves = sentence.cues("pareto")
    shares = [
        (item, int(n.value)) for item, n in sentence.of(Number) if n.unit == PERCENT and 0 < n.value < 100
    ]
    share, percent = shares[0] if len(shares) == 1 and not curves else (None, None)
    if not (curves or (share and sentence.between(share, sentence.after(share) or share)[:1] in _OF)):
        return None
    if share and (sentence.cues(*LEADING, *TRAILING) or sentence.cue_before(share, "has")):
        return None  # "com 10% de desconto" is a condition
    sentence.take(*curves, share, share and sentence.cue_before(share, "by", "sum"))
    nouns = (item for item in sentence.items if item.table and not sentence.amounts.is_event(item.table))
    noun = asked_noun(sentence) or next((item for item in nouns if not sentence.cue_before(item, "by")), None)
    if noun and sentence.word(noun) == "quem" and "cliente" not in sentence.schema.concepts(noun.table or ""):
        sentence.cost += costs.SURE  # those who make up the sales are, above all, the clients
    counts = group_by(sentence, noun) if noun else False
    ask_for_a_figure(sentence)

    def finish(plan: q.Query) -> q.Query:
        require_totals(plan, SOME_GROUPS, adding_up=True)
        return replace(plan, stage=q.Pareto(percent, counts))

    return finish
