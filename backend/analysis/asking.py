"""Tells a question that asks why a figure changed, or how a period went, from every other."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from backend.analysis.spans import Unit, current
from backend.language.pt.morphology import fold
from backend.language.pt.periods import MONTH_NAMES, Period, add_months, months_from
from backend.language.pt.vocabulary import Phrases, folded, load
from backend.understanding.evidence import Evidence
from backend.understanding.meanings import ColumnRef, MetricRef, ValueRef

Move = Literal["fall", "rise", "change"]

_WORDS = load("analysis")
_MOVES: Phrases[Move] = Phrases(_WORDS["moves"])
_LISTS = {name: Phrases({name: entry}) for name, entry in _WORDS.items() if isinstance(entry, str)}
_LOOSE, _LINKS = frozenset(folded(_WORDS["loose_moves"])), frozenset(folded(_WORDS["links"]))
_MONTH = re.compile("|".join(map(fold, MONTH_NAMES)))
_UNITS: dict[str, Unit] = {
    "dia": "day", "semana": "week", "mes": "month", "trimestre": "quarter", "semestre": "half", "ano": "year",
}  # fmt: skip


@dataclass(frozen=True)
class Why:
    move: Move  # the one that the question takes for granted
    subject: str = ""  # the words left, which name the figure; none in a follow-up
    period: Period | None = None
    against: Period | None = None
    is_loose: bool = False  # it may be about no change at all


@dataclass(frozen=True)
class How:
    period: Period


def analysis_asked(evidence: Evidence, today: date) -> Why | How | None:
    return _why(_Words(evidence)) or _how(_Words(evidence), today)


class _Words:
    """The question's words, which are struck out as they are understood."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.left = [token.plain for token in evidence.tokens]

    def take(self, name: str) -> bool:
        found = self.starts(name)
        for start, end in found:
            self.strike(start, end)
        return bool(found)

    def starts(self, name: str) -> list[tuple[int, int]]:
        phrases = _LISTS[name]
        return [(n, end) for n in range(len(self.left)) for end, _ in phrases.at(self.left, n)]

    def strike(self, start: int, end: int) -> None:
        self.left[start:end] = [""] * (end - start)

    def take_periods(self) -> list[tuple[int, Period]]:
        found = list(self.evidence.best.of(Period))
        for mention, _ in found:
            self.strike(mention.start, mention.end)
        return [(mention.start, period) for mention, period in found]

    def take_compared(self) -> list[tuple[int, Period]]:
        """ "Entre maio e julho" names two months, and a bare month takes the year of the other period."""
        said = [fold(self.evidence.said(mention)) for mention, _ in self.evidence.best.of(Period)]
        match found := self.take_periods():
            case [(at, Period(date() as start, date() as end) as span)] if said[0].startswith("entre "):
                months = 12 if span.whole_years and not _MONTH.search(said[0]) else 1
                last, first = (
                    Period(add_months(end, -months), end),
                    months_from(start.year, start.month, months),
                )
                return found if span.grain == "day" else [(at, first), (at, last)]
            case [_, _] if sum(are_bare := [bool(_MONTH.fullmatch(each)) for each in said]) == 1:
                (at, bare), dated = found if are_bare[0] else found[::-1]
                has_a_year = any(map(str.isdigit, said[are_bare[0]])) and not dated[1].whole_years
                one, other = bare.start, dated[1].start
                if has_a_year and one and other and one.month != other.month:
                    return [(at, bare.shifted(12 * round((other - one).days / 365))), dated]
        return found

    def rest(self) -> str:
        """As written, less the prepositions that led to a struck word."""
        kept: list[str] = []
        is_leading_somewhere = False
        for word, token in zip(self.left[::-1], self.evidence.tokens[::-1], strict=True):
            is_leading_somewhere = bool(word) and (is_leading_somewhere or word not in _LINKS)
            kept += [token.text] if is_leading_somewhere else []
        return " ".join(kept[::-1])


def _why(words: _Words) -> Why | None:
    if not words.take("why"):
        return None
    periods, moves = words.take_compared(), _take_moves(words)
    marks = [end for _, end in words.starts("against")]
    words.take("against")
    words.take("idle")
    subject = words.rest()
    if periods[2:] or (subject and not moves):
        return None
    firm = [move for word, move in moves if word not in _LOOSE]
    move = firm[0] if firm else moves[-1][1] if moves else "change"  # "mais baixo" is a fall
    return Why(move, subject, *_in_their_roles(periods, marks, words), is_loose=not firm)


def _take_moves(words: _Words) -> list[tuple[str, Move]]:
    """The "alta" of "prioridade alta" belongs to the data."""
    mentions = words.evidence.best.mentions
    named = {
        n for m in mentions if isinstance(m.meaning, ValueRef | MetricRef | ColumnRef) for n in m.positions
    }
    found = [(n, word, move) for n, word in enumerate(words.left) for _, move in _MOVES.at([word], 0)]
    found = [each for each in found if each[0] not in named] or found
    found = [each for each in found if each[1] not in _LOOSE] or found
    for position, _, _ in found:
        words.strike(position, position + 1)
    return [(word, move) for _, word, move in found]


def _in_their_roles(
    periods: Sequence[tuple[int, Period]], marks: Sequence[int], words: _Words
) -> tuple[Period | None, Period | None]:
    """The one asked about, and the one that it is held against."""

    def is_the_base(start: int) -> bool:
        return any(mark <= start and _LINKS.issuperset(words.left[mark:start]) for mark in marks)

    bases = [period for start, period in periods if is_the_base(start)][-1:]
    others = sorted((p for _, p in periods if p not in bases), key=lambda period: period.start or date.min)
    return others[-1] if others else None, next(iter(bases or others[:-1]), None)


def _how(words: _Words, today: date) -> How | None:
    is_about_us, has_ended = bool(words.starts("how_we_are")), bool(words.starts("how_it_ended"))
    if not words.take("how"):
        return None
    periods = [period for _, period in words.take_periods()]
    is_about_us |= words.take("the_firm")
    for name in ("idle", "under_way", "links"):
        words.take(name)
    left = list(filter(None, words.left))
    if periods[1:] or left[1:] or (left and left[0] not in _UNITS):
        return None
    if periods:
        is_a_greeting = periods[0].lies_within("day") and not (is_about_us or has_ended or left)
        return None if is_a_greeting or not periods[0].start else How(periods[0])  # "como vai hoje?"
    unit = _UNITS[left[0]] if left else "month"
    is_a_greeting = not is_about_us and (not left or (unit == "day" and not has_ended))
    return None if is_a_greeting else How(current(unit, today, has_ended=has_ended))
