"""The two periods of a comparison: the one asked about, and the one that it is held against."""

import re
from datetime import date

from backend.language.pt.periods import DAY, Period, add_months, months_from
from backend.query import model as q
from backend.understanding.meanings import GrainRef
from backend.understanding.planner.items import Item
from backend.understanding.planner.sentence import Sentence
from backend.understanding.reasons import Guess, Reason, Unplannable

_A_YEAR = re.compile(r"\d{4}|\bano\b")
_RELATIVE = re.compile(r"passad|anterior|retrasad|ultim|\b[nd]?es[st][ea]\b|atual|hoje|ontem")
_RANGE = re.compile(r"(entre|de|do) .* (e|a|ao|ate) ")
_BEFORE_ONE = ("o", "do", "no", "ao")
_ORDINALS = ("primeiro", "segundo", "terceiro", "quarto")
_MONTHS_IN = {"bimestre": 2, "trimestre": 3, "semestre": 6}


def read_periods(
    sentence: Sentence, last: q.Query | None, earlier: q.Versus | None, rival_cue: Item | None, today: date
) -> tuple[Period, Period] | None:
    """Leaves only the first in the sentence. None keeps the last comparison's values."""
    said = list(sentence.of(Period))
    asked = next((t.period for t in last.filters if isinstance(t, q.InPeriod)), None) if last else None
    match said:
        case [(one, _), (other, _)]:
            second, first = sorted(both_periods(sentence), key=lambda period: str(period.start))
            sentence.take(*(item for item in sentence.items_between(one, other) if item.cue), other)
        case [(one, period)] if _RANGE.match(_words(sentence, one)):
            first, second = _ends(period, _words(sentence, one))
        case [(one, period)] if (
            asked
            and (rival_cue or sentence.words_before(one, 2) & {"sobre"})
            and not sentence.cues("previous")
        ):
            first, second = asked, _held_against(asked, _words(sentence, one), period)
        case [(one, second)] if rival_cue and rival_cue.start < one.start and not _opens(sentence, rival_cue):
            first = _running_like(second, today)  # "melhorou em relação ao ano passado?"
        case [(one, second)] if sentence.words_before(one, 2) & {"sobre"}:
            first = _running_like(second, today)
        case [(one, first)]:
            second = _before(first, sentence)
        case [] if earlier and isinstance(earlier.second, q.InPeriod) and asked:
            return asked, earlier.second.period
        case [] if earlier:
            return None
        case [] if asked:
            return asked, _before(asked, sentence)
        case _:
            raise Unplannable(Reason.COMPARISON)
    one.meaning = first
    if not (first.start and first.end and second.start and second.end) or not (first & second).is_empty:
        raise Unplannable(Reason.COMPARISON)
    return first, second


def read_the_period_in_mind(sentence: Sentence, last: q.Query | None, today: date) -> None:
    """A bare "do ano" or "no mês" is the one just spoken of, or else the one that is running."""
    said, grains = list(sentence.of(Period)), list(sentence.of(GrainRef))
    so_far = [item for item, period in said if period == Period(None, today + DAY)]
    if len(grains) != 1 or len(said) != len(so_far) or sentence.word_before(grains[0][0]) not in ("do", "no"):
        return
    item, ref = grains[0]
    asked = [test.period for test in last.filters if isinstance(test, q.InPeriod)] if last else []
    spoken_of = [period for period in asked if period.grain == ref.grain and period.lies_within(ref.grain)]
    is_last = all(other in so_far for other in sentence.following(item))  # else "do ano de fundação"
    if ref.series or ref.grain not in ("year", "month") or not (is_last or spoken_of):
        return
    running = months_from(today.year, *((1, 12) if ref.grain == "year" else (today.month, 1)))
    item.meaning = Period(running.start, today + DAY) if so_far else [*spoken_of, running][0]
    sentence.take(*so_far)
    if not (spoken_of or so_far or sentence.cues("running")):
        sentence.assume(Guess.OPERATOR)


def to_the_same_day(first: Period, second: Period, today: date) -> Period:
    """A period that is still running is held against the same part of the other."""
    if not (first.start and first.end and second.start and second.end and first.start <= today < first.end):
        return second
    is_in_months = first.start.day == second.start.day == 1 and _months(first)
    months = _months(Period(second.start, first.start))
    same_day = add_months(today, -months) if is_in_months else today - (first.start - second.start)
    return Period(second.start, min(second.end, same_day + DAY))


def preceding(period: Period, first: Period, second: Period) -> Period:
    """What is to `period` as `second` was to `first`."""
    if period == first:
        return second
    assert first.start and second.start
    is_a_year_apart = second.start == add_months(first.start, -12)
    return period.shifted(-12) if is_a_year_apart and _months(period) <= 12 else _previous(period)


def complete_an_ordinal(sentence: Sentence) -> None:
    """In "do primeiro para o segundo semestre" the first is a semester of that year too."""
    for item, period in sentence.of(Period):
        ordinal = sentence.first(lambda other: other.cue in ("earliest", "place"))
        months = next((size for word, size in _MONTHS_IN.items() if word in _words(sentence, item)), 0)
        is_bare = (
            ordinal and sentence.word(ordinal) in _ORDINALS and sentence.word_before(ordinal) in _BEFORE_ONE
        )
        is_its_like = ordinal and (ordinal is sentence.items[-1] or ordinal in sentence.preceding(item)[:2])
        if ordinal and is_bare and is_its_like and months and period.start:
            start = date(period.start.year, 1, 1)
            start = add_months(start, months * _ORDINALS.index(sentence.word(ordinal)))
            ordinal.meaning = Period(start, add_months(start, months))


def _opens(sentence: Sentence, cue: Item) -> bool:
    """In "compare março com o anterior" the period after the cue is the first."""
    is_an_order = sentence.word(cue) in ("compara", "compare", "comparar")
    next_word = [token.word for token in sentence.tokens[cue.end : cue.end + 1]]
    return bool(sentence.cues("previous")) or (is_an_order and next_word != ["com"])


def _running_like(period: Period, today: date) -> Period:
    """The one after it, if that is today's."""
    if not (period.start and period.end):
        raise Unplannable(Reason.COMPARISON)
    length = period.end - period.start
    later = (
        Period(period.end, period.end + length) if period.grain == "day" else period.shifted(_months(period))
    )
    if not (later.end and period.end <= today < later.end):
        raise Unplannable(Reason.COMPARISON)
    return later


def both_periods(sentence: Sentence) -> tuple[Period, Period]:
    """In the order said. One that says no year takes the other's."""
    (said, one), (other_said, other) = (
        (_words(sentence, item), period) for item, period in sentence.of(Period)
    )
    if not (one.start and other.start):
        raise Unplannable(Reason.COMPARISON)
    years = other.start.year - one.start.year
    lacks_its_year, other_lacks = (not (_A_YEAR.search(s) or _RELATIVE.search(s)) for s in (said, other_said))
    if (
        lacks_its_year
        and re.search(r"\d{4}", other_said)
        and not other.whole_years
        and one.shifted(12 * years) != other
    ):
        one = one.shifted(12 * years)
    elif other_lacks and re.search(r"\d{4}", said):
        other = other.shifted(-12 * years)
    return one, _held_against(one, other_said, other)


def _held_against(first: Period, said: str, second: Period) -> Period:
    """Beside a month, "o ano passado" is that month of last year, and "o mês anterior" the one before it."""
    if not (first.start and second.start):
        raise Unplannable(Reason.COMPARISON)
    if "anterior" in said or (_RELATIVE.search(said) and not (first & second).is_empty):
        return first.shifted(-12) if "ano" in said.split() else _previous(first)
    if "ano" in said.split() and "mesmo" in said:
        return first.shifted(-12)
    if second.whole_years and not first.whole_years and first.lies_within("year"):
        return first.shifted(12 * (second.start.year - first.start.year))
    return second


def _ends(span: Period, said: str) -> tuple[Period, Period]:
    """In "de janeiro a março" the change is from the first month to the last."""
    if not (span.start and span.end) or span.grain == "day":
        raise Unplannable(Reason.COMPARISON)
    named = (months for word, months in _MONTHS_IN.items() if word in said)
    only_years = not re.search("[a-z]", re.sub(r"\b(entre|de|do|e|a|ao|ate|os?|anos?)\b", "", said))
    months = next(named, 12 if only_years else 1)
    return Period(add_months(span.end, -months), span.end), Period(span.start, add_months(span.start, months))


def _before(period: Period, sentence: Sentence) -> Period:
    """Growth with no rival named is over the period before."""
    if not (sentence.take_cues("previous") or period.whole_years):
        sentence.assume(Guess.OPERATOR)
    return _previous(period)


def _previous(period: Period) -> Period:
    if not (period.start and period.end):
        raise Unplannable(Reason.COMPARISON)
    if period.grain != "day":
        return period.shifted(-_months(period))
    return Period(period.start - (period.end - period.start), period.start)


def _months(period: Period) -> int:
    start, end = period.start, period.end
    return (end.year - start.year) * 12 + end.month - start.month if start and end else 0


def _words(sentence: Sentence, item: Item) -> str:
    return " ".join(token.word for token in sentence.tokens[item.start : item.end])
