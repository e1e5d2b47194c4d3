"""Reads a comparison: of two periods or two values, whole or by group, and who moved the most."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import Literal

from backend.language.pt.periods import Period
from backend.query import model as q
from backend.query.parts import columns_of, find, matches_of
from backend.understanding import costs
from backend.understanding.meanings import GrainRef, ValueRef
from backend.understanding.planner.items import Item
from backend.understanding.planner.rankings import SUPERLATIVES, take_size
from backend.understanding.planner.sentence import Sentence
from backend.understanding.planner.stages.periods import (
    both_periods,
    complete_an_ordinal,
    preceding,
    read_periods,
    to_the_same_day,
)
from backend.understanding.planner.stages.words import (
    ANY_GROUPS,
    SOME_GROUPS,
    Finish,
    asked_noun,
    asks_for_a_series,
    group_by,
    lean_on,
    require_totals,
    senses,
)
from backend.understanding.reasons import Guess, Reason, Unplannable

Way = Literal["", "rise", "fall"]
_SEVERAL = 5
_THE_SAME = ("mesmo", "o", "do", "no")
_PREPOSITIONS = ("de", "do", "da", "em", "no", "na")


def read_comparison(
    sentence: Sentence, last: q.Query | None, stage: q.Stage | None, today: date
) -> Finish | None:
    if sentence.cues("change", "comparison") or ("do", "que") in pairwise(t.word for t in sentence.tokens):
        complete_an_ordinal(sentence)
    said = senses(sentence, "change", "comparison") | _more_than(sentence) or _side_by_side(sentence)
    if not said or _is_step_by_step(sentence, said, last):
        return None
    rival_cue = next((cue for cue, sense in said.items() if sense == "versus"), None)
    sentence.take(*said, *(cue for cue in sentence.cues("comparison") if sentence.word(cue) in _THE_SAME))
    in_percent = sentence.take_cues("share")
    way, size = _movers(sentence, said, stage, in_percent)
    earlier = stage if isinstance(stage, q.Versus) else None
    turns = _starts_from_the_earlier(sentence, said)
    rival = _rival_value(sentence, last)
    periods = None if rival else read_periods(sentence, last, earlier, rival_cue, today)
    sentence.take_cues("among")
    lean_on(sentence, last)

    def finish(plan: q.Query) -> q.Query:
        if periods:
            first = _only(plan, lambda test: isinstance(test, q.InPeriod) and test.period == periods[0])
            assert isinstance(first, q.InPeriod)
            second: q.Filter = replace(first, period=to_the_same_day(*periods, today))
        else:
            second = rival or earlier.second  # type: ignore[union-attr]
            first = _only(
                plan, lambda test: isinstance(test, q.Match) and columns_of(test) == columns_of(second)
            )
        plan = replace(plan, limit=None) if sentence.leans_on_history and (way or earlier) else plan
        plan = _staged(plan, versus := q.Versus(first, second, in_percent, way, size))
        return replace(plan, stage=replace(versus, first=second, second=first)) if turns else plan

    return finish


def compared_again(plan: q.Query, versus: q.Versus, today: date) -> q.Query:
    """After a follow-up, which may have moved the first side. A period takes the other along."""
    kind, column = type(versus.first), columns_of(versus.first)
    own = [
        test
        for test in plan.filters
        if type(test) is kind and (kind is q.InPeriod or columns_of(test) == column)
    ]
    if len(own) != 1 or plan.limit or any(isinstance(group, q.Bucket) for group in plan.groups):
        return plan
    first, second = own[0], versus.second
    if (
        isinstance(first, q.InPeriod)
        and isinstance(versus.first, q.InPeriod)
        and isinstance(second, q.InPeriod)
    ):
        before = preceding(first.period, versus.first.period, second.period)
        second = replace(first, period=to_the_same_day(first.period, before, today))
    return _staged(plan, replace(versus, first=first, second=second))


def _staged(plan: q.Query, versus: q.Versus) -> q.Query:
    require_totals(plan, SOME_GROUPS if versus.way else ANY_GROUPS)
    compared = columns_of(versus.first)
    is_split = not set(compared).isdisjoint(columns_of(*plan.groups))
    others = (test for test in find(q.InPeriod, *plan.filters, nested=False) if test != versus.first)
    is_as_of_today = not set(compared).isdisjoint(columns_of(*others))  # what was overdue then is not kept
    if is_split or is_as_of_today or versus.first == versus.second:
        raise Unplannable(Reason.COMPARISON)
    return replace(plan, filters=tuple(test for test in plan.filters if test != versus.first), stage=versus)


def _more_than(sentence: Sentence) -> dict[Item, str]:
    """As in "venderam menos em 2025 do que em 2024"."""
    sides = [item for item in sentence.items if isinstance(item.meaning, Period | ValueRef)]
    degrees = sentence.cues("most", "least")
    has_a_than = any(
        "que" in sentence.between(*pair) and type(pair[0].meaning) is type(pair[1].meaning)
        for pair in pairwise(sides)
    )
    if len(degrees) == 1 and has_a_than and degrees[0].start < sides[-1].start:
        return {degrees[0]: "rise" if degrees[0].cue == "most" else "fall"}
    thans = (
        cue
        for cue in sentence.cues("above", "below")
        if (after := sentence.right_after(cue)) and isinstance(after.meaning, Period)
    )
    return {cue: "versus" for cue in thans if sentence.tokens[cue.end - 1].word == "que"}


def _starts_from_the_earlier(sentence: Sentence, said: dict[Item, str]) -> bool:
    """The later period comes first, but not in "mais em março do que em abril", nor in a difference."""
    match list(sentence.of(Period)):
        case [(one, _), (other, _)]:
            first, second = both_periods(sentence)
            keeps_its_order = "que" in sentence.between(one, other) or "difference" in said.values()
            keeps_its_order |= any(cue.cue in ("above", "below") for cue in said)
            return keeps_its_order and str(first.start) < str(second.start)
    return "difference" in said.values() and any(
        sentence.word(item) == "entre" for item, _ in sentence.of(Period)
    )


def _side_by_side(sentence: Sentence) -> dict[Item, str]:
    """As in "mais em maio ou em junho". A bare "em maio e junho" may be their sum."""
    match [item for item, _ in sentence.of(Period)]:
        case [first, second] if joint := sentence.cue_after(first, "and", "or"):
            words = {sentence.word(second), *sentence.between(joint, second)}
            degrees = sentence.cues("most", "least") if joint.cue == "or" and not asked_noun(sentence) else []
            is_plain = not (sentence.cues("not", "never", "without", *SUPERLATIVES) or sentence.has(GrainRef))
            asks_for_things = asked_noun(sentence) is not None
            if degrees or (
                joint.cue == "and" and is_plain and not asks_for_things and words & {*_PREPOSITIONS}
            ):
                return dict.fromkeys([joint, *degrees], "versus")
    return {}


def _is_step_by_step(sentence: Sentence, said: dict[Item, str], last: q.Query | None) -> bool:
    return "versus" not in said.values() and asks_for_a_series(sentence, last)


def _movers(
    sentence: Sentence, said: dict[Item, str], stage: q.Stage | None, in_percent: bool
) -> tuple[Way, int | None]:
    """Which way the groups that are asked for moved, and how many of them are wanted."""
    ways = {sense for sense in said.values() if sense in ("rise", "fall")}
    superlatives, noun = sentence.cues("most", "largest", "top"), asked_noun(sentence)
    opens = noun and (sentence.word(noun) == "quem" or sentence.words_before(noun, noun.start) == {"que"})
    asks_which = noun and (superlatives or sentence.cues("which", "who") or opens)
    is_the_subject = (
        noun and sentence.is_plural(noun) and any(map(sentence.is_measurable, sentence.following(noun)))
    )
    if ways and is_the_subject and not asks_which:
        raise Unplannable(Reason.COMPARISON)  # each of them, or all of them together
    if (
        noun
        and (count := sentence.cue_before(noun, "count"))
        and sentence.word(count).startswith("quant")
        and sentence.is_plural(count)
    ):
        raise Unplannable(Reason.SECOND_STAGE)  # how many of them grew, and not whether their number did
    if len(ways) != 1 or not (asks_which or superlatives):
        return "", None
    size = take_size(sentence)
    sentence.take(*superlatives, *sentence.cues("which", "who"))
    if noun and group_by(sentence, noun):
        raise Unplannable(Reason.SECOND_STAGE)
    if superlatives and not size:
        size = _SEVERAL if noun and sentence.is_plural(noun) else 1
    if size == _SEVERAL:
        sentence.assume(Guess.OPERATOR)
    return "rise" if "rise" in ways else "fall", size


def _rival_value(sentence: Sentence, last: q.Query | None) -> q.Match[q.Expr] | None:
    """Takes the second of two values of one column. The first may be the last question's."""
    values = list(sentence.of(ValueRef))
    for (first, one), (second, other) in pairwise(values):
        if one.column == other.column and one.values != other.values and len([*sentence.of(Period)]) < 2:
            between = (item for item in sentence.items_between(first, second) if item.cue or item.table)
            sentence.take(*between, second)
            sentence.cost += costs.REPEATED
            return q.Match(other.column, other.values)
    spoken_of = {match.column for match in matches_of(last) if not match.negated} if last else set()
    if len(values) == 1 and values[0][1].column in spoken_of and not sentence.has(Period):
        sentence.take(values[0][0])
        return q.Match(values[0][1].column, values[0][1].values)
    return None


def _only(plan: q.Query, fits: Callable[[q.Filter], bool]) -> q.Filter:
    found = [test for test in plan.filters if fits(test)]
    if len(found) != 1:
        raise Unplannable(Reason.COMPARISON)
    return found[0]
