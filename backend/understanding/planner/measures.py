"""Reads what is to be computed: sums and averages here, counts and shares in their own modules."""

from collections.abc import Iterator
from typing import cast

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.query.model import Agg, Count, Function, Measure
from backend.understanding import costs
from backend.understanding.meanings import Figure, GrainRef, MetricRef, TableRef
from backend.understanding.planner.counts import read_count
from backend.understanding.planner.items import Item
from backend.understanding.planner.quantities import implied_amount, is_additive
from backend.understanding.planner.sentence import GLUE, Sentence
from backend.understanding.planner.shares import read_share
from backend.understanding.planner.thresholds import FUNCTIONS
from backend.understanding.reasons import Guess, Reason, Unplannable


def merge_repeats(sentence: Sentence) -> None:
    """A question may name one column twice, by a verb and a noun: all the more reason to take it."""
    first_of: dict[object, Item] = {}
    for item in list(sentence.items):
        grain = item.meaning if isinstance(item.meaning, GrainRef) else None
        named = sentence.operand(item) or item.column or sentence.defined(item) or grain
        if named and (first := first_of.setdefault(named, item)) is not item:
            if isinstance(item.meaning, Figure) and (item.meaning.function or item.meaning.inverted):
                first.meaning = item.meaning
            sentence.take(first if sentence.cue_before(item, "by") else item)  # "ano por ano"
            sentence.cost += costs.REPEATED


def read_measures(sentence: Sentence) -> list[Measure]:
    """Only what the question asks for outright; a bare quantity is left in the sentence."""
    if shares := sentence.cues("share"):
        return [cast(Measure, read_share(sentence, shares[0]))]
    measures: list[Measure] = []
    for cue in sentence.cues("average", "sum"):
        if cue.cue == "sum" and measures and not sentence.first(sentence.operand):
            sentence.take(cue)  # "o total, somando tudo" says it twice
        elif measure := _aggregate(sentence, cue):
            measures.append(measure)
    for cue in sentence.cues("count"):
        if measure := read_count(sentence, cue):
            measures.append(measure)
    return list(dict.fromkeys([*measures, *_self_contained(sentence)]))


def read_extremes(sentence: Sentence) -> list[Measure]:
    """Both ends of one quantity: "o maior e o menor peso"."""
    cues = sentence.cues("largest", "smallest")
    named = [(item, operand) for item in sentence.items if (operand := sentence.operand(item))]
    if len(cues) != 2 or len(named) != 1 or any(item.table for item in sentence.preceding(cues[0])):
        return []
    item, operand = named[0]
    sentence.take(*cues, item)
    return [Agg("max" if cue.cue == "largest" else "min", operand) for cue in cues]


def _self_contained(sentence: Sentence) -> Iterator[Measure]:
    """Metrics, and words such as "faturamento" that say their own function."""
    for item, _ in sentence.of(MetricRef):
        if defined := sentence.defined(item):
            yield defined
        sentence.take(item)
    for item, figure in sentence.of(Figure):
        if figure.function:
            yield Agg(figure.function, figure.operand)
            sentence.take(item)


def _aggregate(sentence: Sentence, cue: Item) -> Measure | None:
    """None where the cue only repeats what another word says."""
    function = FUNCTIONS[cue.cue]
    item = _aggregated_item(sentence, cue)
    sentence.take(cue)
    if item is None:
        return _of_a_table(sentence, cue, function)
    operand = sentence.operand(item)
    if operand is None:  # a metric is already a total
        if function != "sum":
            raise Unplannable(Reason.NO_FIGURE)
        return None
    is_a_total = isinstance(item.meaning, Figure) and item.meaning.function == "sum"
    if function == "avg" and is_a_total and sentence.has_groups:
        raise Unplannable(Reason.SECOND_STAGE)  # an average of each group's total
    if function == "sum" and not is_additive(sentence, operand) and sentence.word_before(cue) in ("no", "ao"):
        raise Unplannable(Reason.NO_FIGURE)
    is_apart = not sentence.share_a_clause(item, cue) and item.start > cue.start
    if is_apart or (
        isinstance(operand, Column) and function == "sum" and sentence.schema.is_fraction(operand)
    ):
        sentence.assume(Guess.MEASURE, operand)
    sentence.take(sentence.cue_before(item, "count"))  # "quantas horas, somando tudo"
    if not _has_another_cue(sentence, item):
        sentence.take(item)
    sentence.take(*(count for count in sentence.cues("count") if not _has_noun(sentence, count)))
    return Agg(function, operand)


def _aggregated_item(sentence: Sentence, cue: Item) -> Item | None:
    """The nearest quantity; None when the cue is about a table."""
    before, after = sentence.before(cue), sentence.after(cue, (*GLUE, "and", "sum", "average"))
    if before and before.touches(cue) and sentence.operand(before):
        return before  # "peso total"
    nearest_first = (after, before, *sentence.following(cue), *sentence.preceding(cue))
    item = next(filter(sentence.is_measurable, nearest_first), None)
    counts_rows = cue.cue == "sum" and after and _is_headcount(sentence, after)
    return None if counts_rows and item and item.start > cue.start else item


def _is_headcount(sentence: Sentence, noun: Item) -> bool:
    """As in "total de clientes"."""
    is_of_rows = bool(noun.table) and sentence.word_before(noun) == "de"
    return is_of_rows and not _is_money(sentence, noun)


def _is_money(sentence: Sentence, noun: Item | None) -> bool:
    return bool(sentence.cues("how_much") or (noun and sentence.is_trade(noun)))


def _has_another_cue(sentence: Sentence, item: Item) -> bool:
    """As in "a soma e a média do peso"."""
    cues = sentence.cues("sum", "average")
    return any(sentence.after(cue, ("and", "sum", "average")) is item for cue in cues)


def _has_noun(sentence: Sentence, count: Item) -> bool:
    after = sentence.right_after(count)
    return bool(after and after.cue is None and not after.is_verb)


def _of_a_table(sentence: Sentence, cue: Item, function: Function) -> Measure | None:
    """A "total de clientes" counts them; a "total de vendas" adds up their amounts."""
    if function == "sum" and sentence.cues("count"):
        return None
    noun, table = _table_measured(sentence, cue)
    is_money = _is_money(sentence, noun)
    if function == "avg" and (sentence.has_groups or not is_money):
        raise Unplannable(Reason.SECOND_STAGE)  # an average of each group's count
    if is_money or sentence.word(cue) not in word_classes.TOTALS or (noun and noun.is_verb):
        return Agg(function, implied_amount(sentence, table))
    if noun and sentence.word_before(noun) != "de" and sentence.amounts.of(table):
        return Agg("sum", sentence.amount(table))  # "o total das faturas"
    if noun is None and sentence.amounts.of(table):
        totals: list[Measure] = [Agg("sum", sentence.amount(table)), Count(table)]
        return sentence.choose(totals)  # "o total de maio"
    sentence.take(noun)
    return Count(table)


def _table_measured(sentence: Sentence, cue: Item) -> tuple[Item | None, str]:
    """The first one named after the cue, else the last before it, else the one where the others meet."""
    named = [(item, ref.table) for item, ref in sentence.of(TableRef)]
    if not named:
        return None, sentence.fact(sentence.tables)
    return next(((item, table) for item, table in named if item.start >= cue.end), named[-1])
