"""Reuses an approved query for the same question or a paraphrase, also about another name or period."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Protocol

from backend.database.catalog import Column
from backend.language.pt import word_classes
from backend.language.pt.morphology import fold, lemma
from backend.language.pt.periods import Ago, Period
from backend.query import edit
from backend.query.model import InPeriod, Like, Match, Query
from backend.query.parts import find, matches_of, origin, own_parts, tables_in
from backend.understanding.evidence import Evidence, Mention, Path
from backend.understanding.meanings import Cue, TableRef, Unknown, ValueRef
from backend.understanding.reading import Proposal
from backend.understanding.reasons import Assumption, Guess

_PREPOSITIONS = {"de": "de", "do": "de", "da": "de", "em": "em", "no": "em", "na": "em", "para": "para"}
_AT_THE_FIGURE = (Guess.AMOUNT, Guess.OTHER_AMOUNT, Guess.ONE_OF_AMOUNTS, Guess.MEASURE)
_IDLE = frozenset({"is", "has", "which", "only", "overall"})


class Verified(Protocol):
    @property
    def question(self) -> str: ...
    @property
    def sql(self) -> str: ...
    @property
    def asked_on(self) -> date: ...


def signature(path: Path, evidence: Evidence) -> tuple[Hashable, ...]:
    """What a question asks, with its values and periods left open."""
    parts: list[Hashable] = []
    pinned = {m.start: value.column.table for m, value in path.of(ValueRef)}
    for mention in path.mentions:
        match mention.meaning:
            case TableRef(table) if pinned.get(mention.end) == table:
                continue  # "o cliente Fulano" is "Fulano"
            case ValueRef(column):
                parts.append((ValueRef, column, _role(mention, evidence)))
            case Ago():
                parts.append((Ago, *evidence.words[mention.start + 1 : mention.end]))
            case Period():
                parts.append(Period)
            case Unknown(word):
                parts.append(lemma(word))
            case meaning if not (isinstance(meaning, Cue) and meaning.name in _IDLE):
                parts.append(meaning)
    return tuple(parts)


def _role(value: Mention, evidence: Evidence) -> str:
    """Where several columns hold a value, the word before it tells which: "de Recife", "para Recife"."""
    holders = {
        rival.column for rival in evidence.rivals(value) if isinstance(rival, ValueRef) and rival.exact
    }
    before = [word for word in evidence.words[: value.start] if word not in word_classes.ARTICLES][-1:]
    return "".join(_PREPOSITIONS.get(word, "") for word in before) if len(holders) > 1 else ""


@dataclass(eq=False)
class Approved:
    """A verified query's question, as Prosa reads it."""

    evidence: Evidence
    planned: Callable[[Evidence], Proposal | None]

    @cached_property
    def proposal(self) -> Proposal | None:
        return self.planned(self.evidence)


def adapted(query: Query, approved: Path, asked: Path) -> Query | None:
    """With the new question's values and periods. None unless each that changes has exactly one slot."""
    values = zip(approved.of(ValueRef), asked.of(ValueRef), strict=True)
    matches = [(Match(a.column, a.values), Match(b.column, b.values)) for (_, a), (_, b) in values]
    periods = [(a, b) for (_, a), (_, b) in zip(approved.of(Period), asked.of(Period), strict=True)]
    if not edit.holds_dates(query):  # it counts back from the clock, or reads a column of days
        periods = [(old, new) for old, new in periods if not isinstance(old, Ago)]
    return _with(query, matches, periods)


def paraphrased(approved: Approved, asked: Proposal, original: Callable[[], Proposal]) -> Query | None:
    """The verified query, where both questions make one plan but for their values and periods."""
    tables = tables_in(*own_parts(asked.query))
    own = approved.proposal if not approved.evidence.best.tables.isdisjoint(tables) else None
    if own is None or _guesses(own) != _guesses(asked):
        return None
    old, new = ({match.column: match for match in matches_of(each.query)} for each in (own, asked))
    spans = ([found.period for found in find(InPeriod, each.query)] for each in (own, asked))
    matches = [(old[column], new[column]) for column in old.keys() & new.keys() if old[column] != new[column]]
    periods = list(zip(*spans, strict=False))
    plan = _with(own.query, matches, periods)
    return (
        _with(original().query, matches, periods)
        if plan and _meaning(plan) == _meaning(asked.query)
        else None
    )


def _guesses(proposal: Proposal) -> set[Assumption]:
    """At which figure is meant: what was approved for "quanto vendemos" is not so for a named column."""
    return {each for each in proposal.assumptions if each.guess in _AT_THE_FIGURE}


def _meaning(plan: Query) -> Hashable:
    return replace(plan, filters=(), joins=()), frozenset(plan.filters), frozenset(plan.joins)


def _with(
    query: Query,
    matches: Sequence[tuple[Match[Column], Match[Column]]],
    periods: Sequence[tuple[Period, Period]],
) -> Query | None:
    fits = all(old == new or _has_one_slot(query, old) for old, new in matches)
    fits &= all(old == new or _has_one_span(query, old) for old, new in periods)
    return edit.substituted(query, matches, periods) if fits else None


def _has_one_slot(query: Query, said: Match[Column]) -> bool:
    """One condition holds it, on its own column, and picks nothing else: whoever approved meant no more."""
    spelled = {fold(str(value)) for value in said.values}
    tests = [test for test in find(Match, query) if spelled & {fold(str(value)) for value in test.values}]
    if len(tests) != 1 or any(origin(test.column) == said.column for test in find(Like, query)):
        return False
    others = (test for test in find(Match, query) if origin(test.column) == said.column)
    return [*others] == tests and {fold(str(value)) for value in tests[0].values} == spelled


def _has_one_span(query: Query, said: Period) -> bool:
    """Its own, or one open at an end. Any other shares an edge with it for a reason that is not known."""
    spans = [test.period for test in find(InPeriod, query)]
    touching = [span for span in spans if {span.start, span.end} & {said.start, said.end} - {None}]
    whole = [span for span in touching if (span.start, span.end) == (said.start, said.end)]
    return len(whole) == 1 or (len(touching) == 1 and None in (touching[0].start, touching[0].end))


def as_of(sql: str, asked_on: date, today: date) -> str:
    """With no period in its question, the day that a query was written for stands for today."""
    return sql.replace(f"'{asked_on}", f"'{today}")
