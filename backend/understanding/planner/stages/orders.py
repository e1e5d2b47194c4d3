"""Reads the stages that go by an order: a place in a ranking, a running figure, the ABC curve."""

from dataclasses import replace

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.language.pt.units import PERCENT
from backend.query import model as q
from backend.query.parts import is_aggregate
from backend.query.stages import PERIOD_WIDTHS
from backend.understanding import costs
from backend.understanding.meanings import Cue, GrainRef, Number
from backend.understanding.planner.rankings import SUPERLATIVES
from backend.understanding.planner.sentence import Sentence
from backend.understanding.planner.stages.words import (
    SOME_GROUPS,
    Finish,
    asked_noun,
    group_by,
    is_bare,
    lean_on,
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
    names_a_figure = any(map(sentence.is_measurable, sentence.items))  # "a terceira cidade em vendas"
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
        if not is_ranked or (is_a_sequel and not (names_a_figure or sentence.leans_on_history)):
            raise Unplannable(Reason.SECOND_STAGE)
        within = plan.stage.within if isinstance(plan.stage, q.Rank) else ()
        return replace(plan, limit=1, stage=q.Rank(within, int(place)))

    return finish


def read_running(sentence: Sentence, last: q.Query | None) -> Finish | None:
    """A series with its total so far, its moving average, or its growth at each step."""
    match list(senses(sentence, "running", "change").items()):
        case [(cue, sense)]:
            size, unit = _window(sentence) if sense == "moving" else (None, None)
            stage = q.Running(size, is_growth=cue.cue == "change")
        case _:
            return None
    sentence.take(cue, *sentence.cues("share") * stage.is_growth)
    lean_on(sentence, last)

    def finish(plan: q.Query) -> q.Query:
        if not plan.groups and stage == q.Running():
            require_totals(plan, range(1), adding_up=True)
            return plan  # "o acumulado do ano" is its total
        require_totals(plan, range(1, 2), adding_up=True)
        (series,) = plan.groups
        if not (
            isinstance(series, q.Bucket) and series.unit in PERIOD_WIDTHS and unit in (None, series.unit)
        ):
            raise Unplannable(Reason.SECOND_STAGE)
        return replace(plan, stage=stage)

    return finish


def read_share_of_the_top(sentence: Sentence) -> Finish | None:
    """As in "quanto os 5 maiores clientes representam"."""
    shares, superlatives = sentence.cues("share"), sentence.cues("largest", "most", "top")
    if not (shares and len(superlatives) == 1) or sentence.right_before(shares[0]) in superlatives:
        return None  # "a maior participação" ranks the shares
    if not (sentence.has(Number) or sentence.word_before(superlatives[0]) in ("o", "a", "do", "da")):
        return None
    sentence.take(*shares, *sentence.cues("overall", "sum", "how_much", "which"))

    def finish(plan: q.Query) -> q.Query:
        require_totals(replace(plan, limit=None), SOME_GROUPS, adding_up=True)
        if not (plan.limit and plan.sort and plan.sort.descending):
            raise Unplannable(Reason.SECOND_STAGE)
        return replace(plan, stage=q.TopShare())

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


def read_pareto(sentence: Sentence, last: q.Query | None) -> Finish | None:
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
    lean_on(sentence, last if is_bare(sentence) else None)

    def finish(plan: q.Query) -> q.Query:
        require_totals(plan, SOME_GROUPS, adding_up=True)
        return replace(plan, stage=q.Pareto(percent, counts))

    return finish
