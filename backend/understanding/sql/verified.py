"""Reuses an approved query for the same question, also about another name or period."""

import re
from collections.abc import Hashable
from datetime import date
from typing import Protocol

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from backend.database.catalog import Catalog
from backend.language.pt.morphology import fold, lemma
from backend.language.pt.periods import DAY, Period, months_from
from backend.understanding.evidence import Cue, Evidence, Path, TableRef, Unknown, ValueRef
from backend.understanding.sql.facts import compared_literals

_IDLE = frozenset({"is", "has", "which", "only", "overall"})
_DATE_LIKE = re.compile(r"(19|20)\d\d(-\d\d){0,2}")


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


def adapted(sql: str, approved: Evidence, asked: Path, catalog: Catalog) -> str | None:
    """The approved SQL with the new question's values and periods; None if they cannot all be put in."""
    try:
        tree = sqlglot.parse_one(sql, dialect=catalog.dialect)
    except SqlglotError:
        return None
    values = zip(approved.best.of(ValueRef), asked.of(ValueRef), strict=True)
    periods = [
        (old, new) for (_, old), (_, new) in zip(approved.best.of(Period), asked.of(Period), strict=True)
    ]
    edits: list[tuple[exp.Literal, exp.Expr]] = []
    for (_, old), (_, new) in values:
        if old.values != new.values:
            if not (found := _value_edits(tree, old, new, catalog)):
                return None
            edits += found
    if any(old != new for old, new in periods):
        if not (found := _period_edits(tree, periods, catalog)):
            return None
        edits += found
    for literal, replacement in edits:
        literal.replace(replacement)
    return tree.sql(dialect=catalog.dialect) if edits else sql


def as_of(sql: str, asked_on: date, today: date) -> str:
    """With no period in its question, the day that a query was written for stands for today."""
    return sql.replace(f"'{asked_on}", f"'{today}")


def _value_edits(
    tree: exp.Expr, old: ValueRef, new: ValueRef, catalog: Catalog
) -> list[tuple[exp.Literal, exp.Expr]]:
    if len(old.values) != 1 or len(new.values) != 1:
        return []
    stored, edits = str(old.values[0]), list[tuple[exp.Literal, exp.Expr]]()
    for test, column, literal in compared_literals(tree, catalog):
        is_pattern = isinstance(test, exp.Like | exp.ILike) and fold(literal.name.strip("%")) in fold(stored)
        if column == old.column and (is_pattern or fold(literal.name) == fold(stored)):
            value = new.values[0]
            if (
                isinstance(value, str)
                and test.find(exp.Lower, exp.Upper)
                and not literal.find_ancestor(exp.Lower, exp.Upper)
            ):
                value = value.lower() if test.find(exp.Lower) else value.upper()
            edits.append((literal, exp.convert(value)))
    return edits


def _period_edits(
    tree: exp.Expr, periods: list[tuple[Period, Period]], catalog: Catalog
) -> list[tuple[exp.Literal, exp.Expr]]:
    """Every date in the query must be one of the question's, in a form that the new period also has."""
    spellings: dict[tuple[str, bool], str | None] = {}
    for old, new in periods:
        before, after = _spellings(old), _spellings(new)
        for form, text in before.items():
            key = (text, form == "last")
            spellings[key] = (
                after.get(form) if spellings.get(key, after.get(form)) == after.get(form) else None
            )
    edits: list[tuple[exp.Literal, exp.Expr]] = []
    for test, column, literal in compared_literals(tree, catalog):
        dated = _DATE_LIKE.match(literal.name)
        if not (column.is_date or (dated and "ano" in fold(column.name)) or (dated and literal.is_string)):
            continue
        is_upper = isinstance(test, exp.LTE) or (
            isinstance(test, exp.Between) and literal is test.args["high"]
        )
        if dated and isinstance(test, exp.EQ) and len(dated[0]) == len("2000-01-01"):
            is_one_day = all(new.start and new.end == new.start + DAY for _, new in periods)
            if not is_one_day:
                return []
        is_last_day = is_upper and dated is not None and len(dated[0]) == len("2000-01-01")
        if not (dated and (spelled := spellings.get((dated[0], is_last_day)))):
            return []
        edits.append(
            (literal, exp.Literal(this=spelled + literal.name[dated.end() :], is_string=literal.is_string))
        )
    return edits


def _spellings(period: Period) -> dict[str, str]:
    forms = {}
    if start := period.start:
        forms["start"] = start.isoformat()
        if period == months_from(start.year, start.month, 1):
            forms["month"] = f"{start:%Y-%m}"
        if period == months_from(start.year, 1, 12):
            forms |= {"year": str(start.year), "next year": str(start.year + 1)}
    if end := period.end:
        forms |= {"end": end.isoformat(), "last": (end - DAY).isoformat()}
    return forms
