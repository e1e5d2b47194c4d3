"""What a question says so plainly that a model's query can be held to it."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from backend.database.dialects.sqlite_text import fold
from backend.database.schema import Schema
from backend.language.pt import word_classes
from backend.language.pt.concepts import is_verb
from backend.language.pt.morphology import looks_like_verb
from backend.language.pt.periods import MONTH_NAMES, Period
from backend.language.pt.units import UNIT_BY_NAME
from backend.query.check.asked import Asked, AskedBound, AskedPeriod, AskedValue
from backend.query.model import Match, Query
from backend.understanding import costs
from backend.understanding.evidence import (
    ColumnRef,
    Cue,
    Evidence,
    Figure,
    GrainRef,
    Mention,
    MetricRef,
    Number,
    Span,
    TableRef,
    Unknown,
    ValueRef,
    tables_of,
)
from backend.understanding.grounding.grammar import ASIDES

_NEGATIONS = ("not", "except", "never", "without")
_IS_LOWER = {"above": True, "at_least": True, "below": False, "at_most": False}
_UPWARD, _DOWNWARD = ("most", "largest", "commonest"), ("least", "smallest")
_GLUE = (Cue("is"), Cue("has"))
_ASKING = (Cue("count"), Cue("how_much"), Cue("which"), Cue("who"))
_LOOSE = re.compile(r"\b(ultim|proxim)|\b(hoje|semana)\b")
_YEAR = re.compile(r"\d{4}|\bano\b|\d/\d\d?/\d")


def demands(
    evidence: Evidence, today: date, earlier: Query | None, schema: Schema, *, is_sequel: bool
) -> Asked:
    """Only what no other sense of the words, and no word that Prosa lacks, could explain away."""
    path, words = evidence.best, evidence.words
    negates = path.has_cue(*_NEGATIONS, "instead", "including") or not word_classes.MAY_EXCLUDE.isdisjoint(
        words
    )
    periods = tuple(_periods(evidence))
    is_up, is_down = path.has_cue(*_UPWARD), path.has_cue(*_DOWNWARD)
    compares = path.has_cue("change", "comparison", "running") or len(periods) > 1 or path.has_cue("or")
    is_a_direction = (
        is_up != is_down and not (compares or negates) and not any(f.inverted for _, f in path.of(Figure))
    )
    counted = (
        ref.table
        for m, ref in path.of(TableRef)
        if words[: m.start][-1:] == ["quantos"] and m.cost < costs.SURE
    )
    keeps_its_period = is_sequel and not (
        periods or compares or negates or path.has(Unknown) or path.has(GrainRef)
    )
    return Asked(
        today,
        periods,
        tuple(_values(evidence, negates, schema)),
        tuple(_bounds(evidence, negates)),
        tuple(
            ref.defined
            for m, ref in path.of(MetricRef)
            if m.cost < 0 and not negates and not is_verb(words[m.start])
        ),
        frozenset(table for meaning in evidence.meanings for table in tables_of(meaning)),
        next(counted, ""),
        is_up if is_a_direction and not {"melhor", "melhores", "pior", "piores"} & {*words} else None,
        any(cue.name == "average" and _is_all_it_means(m, evidence) for m, cue in path.of(Cue)),
        compares,
        negates,
        earlier,
        keeps_its_period,
    )


def _periods(evidence: Evidence) -> Iterator[AskedPeriod]:
    for mention, period in evidence.best.of(Period):
        said = " ".join(evidence.words[mention.start : mention.end])
        covering = (edge for edge in evidence.edges if edge.covers(mention))
        is_talk = any(
            not edge.meanings
            or isinstance(edge.meanings[-1], ValueRef | ColumnRef | TableRef)
            and edge.cost < costs.SURE
            for edge in covering
        )
        if not (is_talk or said == "hoje" or _is_beside_the_question(mention, evidence)):
            names_a_month = (
                any(fold(month) in said for month in MONTH_NAMES) or "mestre" in said or "/" in said
            )
            has_no_year = names_a_month and not _YEAR.search(said)
            yield AskedPeriod(
                evidence.said(mention),
                period,
                has_no_year,
                bool(_LOOSE.search(said)) and not re.search(r"\d{4}", said),
            )


def _values(evidence: Evidence, negates: bool, schema: Schema) -> Iterator[AskedValue]:
    mentions = [mention for mention in evidence.best.mentions if mention.meaning not in _GLUE]
    for place, mention in enumerate(mentions):
        if not (isinstance(mention.meaning, ValueRef) and mention.meaning.exact) or _is_beside_the_question(
            mention, evidence
        ):
            continue
        rivals = [rival for rival in evidence.rivals(mention) if isinstance(rival, ValueRef)]
        senses = tuple(
            Match(value.column, value.values) for value in dict.fromkeys([mention.meaning, *rivals])
        )
        before = mentions[place - 1].meaning if place else None
        may_be_a_verb = any(
            isinstance(m.meaning, Unknown) and (m is mentions[0] or looks_like_verb(m.meaning.word))
            for m in mentions[max(0, place - 2) : place]
        )
        is_flag = bool(schema.flags(mention.meaning.column))
        negated = (
            True if before in (Cue("not"), Cue("except")) else None if negates or may_be_a_verb else False
        )
        is_marked = (
            schema.is_status(mention.meaning.column)
            or len(mention.positions) > 1
            or (mention.start and evidence.tokens[mention.start].capitalised)
        )
        is_required = (
            bool(is_marked)
            and _is_all_it_means(mention, evidence)
            and not (is_flag or evidence.best.has_cue("including", "instead"))
        )
        yield AskedValue(evidence.said(mention), senses, None if is_flag else negated, is_required)


def _bounds(evidence: Evidence, negates: bool) -> Iterator[AskedBound]:
    for cue, number in pairwise(evidence.best.mentions):
        if (
            isinstance(cue.meaning, Cue)
            and cue.meaning.name in _IS_LOWER
            and isinstance(number.meaning, Number)
        ):
            value, unit = number.meaning.value, number.meaning.unit
            if unit is None or unit.dimension != "time":  # which becomes a date, and turns the bound round
                scales = {
                    other.size
                    for other in UNIT_BY_NAME.values()
                    if unit and other.dimension == unit.dimension
                }
                numbers = {
                    value,
                    value - 1,
                    value + 1,
                    value / 100,
                    *(value * unit.size / size for size in scales if unit),
                }
                said = evidence.said(Span(cue.start, number.end))
                yield AskedBound(said, frozenset(numbers), None if negates else _IS_LOWER[cue.meaning.name])


def _is_all_it_means(mention: Mention, evidence: Evidence) -> bool:
    edges = [edge for edge in evidence.edges if edge.overlaps(mention)]
    senses = (meaning for edge in edges for meaning in edge.meanings)
    is_one_kind = all(isinstance(sense, Unknown | type(mention.meaning)) for sense in senses)
    return is_one_kind and not any(edge.covers(mention) and not edge.meanings for edge in edges)


def _is_beside_the_question(mention: Mention, evidence: Evidence) -> bool:
    """In an earlier clause that has words of its own: "tenho reunião em março, quantos clientes temos?"."""
    clauses = {m: evidence.tokens[m.start].clause for m in evidence.best.mentions}
    is_talk = ASIDES.occurs_in(
        [token.word for token in evidence.tokens if token.clause == clauses[mention]]
    ) or any(isinstance(m.meaning, Unknown) and clause == clauses[mention] for m, clause in clauses.items())
    asking = {clause for m, clause in clauses.items() if m.meaning in _ASKING}
    return is_talk and bool(asking) and clauses[mention] not in asking
