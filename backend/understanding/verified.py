"""Reuses an approved query for the same question, also about another name or period."""

from collections.abc import Hashable
from datetime import date
from typing import Protocol

from backend.language.pt.morphology import lemma
from backend.language.pt.periods import Period
from backend.query import edit
from backend.query.model import Match, Query
from backend.understanding.evidence import Path
from backend.understanding.meanings import Cue, TableRef, Unknown, ValueRef

_IDLE = frozenset({"is", "has", "which", "only", "overall"})


class Verified(Protocol):
    @property
    def question(self) -> str: ...
    @property
    def sql(self) -> str: ...
    @property
    def asked_on(self) -> date: ...


def signature(path: Path) -> tuple[Hashable, ...]:
    """What a question asks, with its values and periods left open."""
    parts: list[Hashable] = []
    pinned = {m.start: value.column.table for m, value in path.of(ValueRef)}
    for mention in path.mentions:
        match mention.meaning:
            case TableRef(table) if pinned.get(mention.end) == table:
                continue  # "o cliente Fulano" is "Fulano"
            case ValueRef(column):
                parts.append((ValueRef, column))
            case Period():
                parts.append(Period)
            case Unknown(word):
                parts.append(lemma(word))
            case meaning if not (isinstance(meaning, Cue) and meaning.name in _IDLE):
                parts.append(meaning)
    return tuple(parts)


def adapted(query: Query, approved: Path, asked: Path) -> Query | None:
    """With the new question's values and periods; None unless each has just one place to go."""
    values = zip(approved.of(ValueRef), asked.of(ValueRef), strict=True)
    periods = zip(approved.of(Period), asked.of(Period), strict=True)
    matches = [(Match(a.column, a.values), Match(b.column, b.values)) for (_, a), (_, b) in values]
    return edit.substituted(query, matches, [(old, new) for (_, old), (_, new) in periods])


def as_of(sql: str, asked_on: date, today: date) -> str:
    """With no period in its question, the day that a query was written for stands for today."""
    return sql.replace(f"'{asked_on}", f"'{today}")
