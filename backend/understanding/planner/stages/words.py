"""What the readers of stages share: finding their words, and leaving a plain question behind."""

from collections.abc import Callable

from backend.query import model as q
from backend.query.parts import is_count, measures_of
from backend.understanding.grounding.grammar import OPERATORS
from backend.understanding.meanings import Cue, Figure, GrainRef, MetricRef, Number, TableRef
from backend.understanding.planner.items import Item
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

Finish = Callable[[q.Query], q.Query]


def senses(sentence: Sentence, *cues: str) -> dict[Item, str]:
    """Of the items with these cues, those that are a stage's words."""
    words = [token.word for token in sentence.tokens]
    return {
        item: sense
        for item in sentence.cues(*cues)
        for end, (_, sense) in OPERATORS.at(words, item.start)
        if end == item.end
    }


def put_before(sentence: Sentence, item: Item, cue: str) -> None:
    sentence.insert_before(item, Item(item.start, item.start, Cue(cue)))


def asked_noun(sentence: Sentence) -> Item | None:
    """The things that "quais", "quem" or a bare plural asks for, if they are no amount or event."""
    noun = sentence.first(lambda item: not (item.cue or isinstance(item.meaning, Number)))
    if noun is None or sentence.cue_before(noun, "by"):
        return None
    is_a_register = noun.table and not sentence.amounts.is_event(noun.table)
    is_a_category = noun.attribute and not (sentence.operand(noun) or noun.attribute.is_date)
    is_a_period = isinstance(noun.meaning, GrainRef) and not noun.meaning.series
    return noun if is_a_register or is_a_category or is_a_period else None


def asks_for_a_series(sentence: Sentence, last: q.Query | None) -> bool:
    """By its own words, or by adding nothing to the last one."""
    grains = sentence.of(GrainRef)
    follows_one = last and any(isinstance(key, q.Bucket) for key in last.groups) and is_bare(sentence)
    return bool(follows_one) or any(ref.series or sentence.cue_before(item, "by") for item, ref in grains)


def is_bare(sentence: Sentence) -> bool:
    return all(item.cue for item in sentence.items)


def lean_on(sentence: Sentence, last: q.Query | None) -> None:
    """Asks for the figure that the stage works on: the last one, where nothing else is named."""
    ask_for_a_figure(sentence, may_lean=last is not None)
    if last and is_bare(sentence):
        sentence.items = []


def group_by(sentence: Sentence, noun: Item) -> bool:
    """Makes a breakdown of a question about these things. Tells whether it asked how many they are."""
    count = sentence.cue_before(noun, "count")
    sentence.take(count, *sentence.cues("which", "who"))
    put_before(sentence, noun, "by")
    return bool(count)


def ask_for_a_figure(sentence: Sentence, *, may_lean: bool = False) -> None:
    """The stage's words stood for "quanto" or "quantos", which a plain question needs."""
    has_its_function = any(figure.function for _, figure in sentence.of(Figure)) or sentence.has(MetricRef)
    if has_its_function or sentence.cues("count", "sum", "average"):
        return
    events = (item for item, ref in sentence.of(TableRef) if not sentence.cue_before(item, "by"))
    if quantity := sentence.first(sentence.operand):
        put_before(sentence, quantity, "sum")
    elif noun := next(events, None):
        is_money = sentence.is_trade(noun) or noun.is_verb
        sentence.take(*sentence.cues("how_much"))
        put_before(sentence, noun, "how_much" if is_money else "count")
    elif may_lean:
        sentence.take(*sentence.cues("how_much"))
    elif revenue := sentence.amounts.revenue:
        sentence.assume(Guess.SALES)
        sentence.append(MetricRef(revenue))
        sentence.mention(revenue.table)


def require_totals(plan: q.Query, groups: range, *, adding_up: bool = False) -> None:
    """A stage needs one figure for each of its groups, whole and in the open."""
    figures = [part.formula if isinstance(part, q.Defined) else part for part in measures_of(plan)]
    is_whole = plan.root and not (plan.limit or plan.having or plan.stage)
    adds_up = all(is_count(part) or (isinstance(part, q.Agg) and part.function == "sum") for part in figures)
    if not (is_whole and len(figures) == 1 and len(plan.groups) in groups and (adds_up or not adding_up)):
        raise Unplannable(Reason.SECOND_STAGE)
    if isinstance(figures[0], q.Share):
        raise Unplannable(Reason.SECOND_STAGE)


ANY_GROUPS, SOME_GROUPS = range(9), range(1, 9)
