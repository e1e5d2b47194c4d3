"""Finds the words for bills that are due, for the calendar, and for what someone stopped or began doing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from backend.database.catalog import Column, Kind, Table
from backend.database.schema import Schema
from backend.language.pt.concepts import concept, is_verb
from backend.language.pt.periods import DAY, Ago, Period
from backend.language.pt.tokens import Token
from backend.language.pt.vocabulary import Phrases
from backend.understanding import costs
from backend.understanding.evidence import Edge, Span
from backend.understanding.ledgers import TIME, Ledger, is_payday, ledgers_in
from backend.understanding.meanings import (
    ColumnRef,
    Cue,
    FilterRef,
    GrainRef,
    Link,
    MetricRef,
    Owed,
    Recurring,
    TableRef,
    ValueRef,
    tables_of,
)

_BILLS, _CUES, _PARTS, _SERIES, _WEEKDAYS, _TIMES_OF_DAY = (
    Phrases(TIME[section]) for section in ("bills", "cues", "parts", "series", "weekdays", "times_of_day")
)
_USUALLY = Phrases({"usually": TIME["usually"]})
_WORDS = frozenset().union(*(phrases.words for phrases in (_BILLS, _CUES, _PARTS, _SERIES, _WEEKDAYS)))
_HOUR = r"(\d\d?)(?:h| h| horas?)"
_HOURS = re.compile(
    rf"(?:(?P<since>depois das|apos as|a partir das) {_HOUR}|(?P<until>antes das|ate as) {_HOUR}"
    rf"|(?:entre|entre as|das) (\d\d?)(?:h| h| horas?)? (?:e|e as|as|ate as) {_HOUR}) "
    r"(?!d[ae] (?:tarde|noite))"
)
_DAYS_TO_BE_LOST = 90  # offered to the user, who may have another limit
_SIDES = frozenset({"pagar", "receber"})
_OF_THE_FIRM = frozenset({"devemos", "devo", "estamos", "pagar"})
_BEFORE_A_PART = frozenset(
    {"por", "cada", "qual", "que", "quais", "e", "o", "a", "os", "as", "melhor", "pior"}
)
# What beats a looser reading of the same words, and what waits for the others to fail.
_PREFERRED, _FALLBACK = -0.12, 0.5


def with_times(tokens: Sequence[Token], edges: Sequence[Edge], schema: Schema, today: date) -> list[Edge]:
    """Where there are bills, "a receber" is no mere word for money, which a plan could do without."""
    found = list(_edges(tokens, edges, schema, today))
    owed = [edge for edge in found if any(isinstance(meaning, Owed) for meaning in edge.meanings)]
    links = {edge for edge in edges if any(map(edge.overlaps, owed)) and Link in map(type, edge.meanings)}
    return [*(edge for edge in edges if edge not in links), *found] if owed else [*edges, *found]


def _edges(tokens: Sequence[Token], edges: Sequence[Edge], schema: Schema, today: date) -> Iterator[Edge]:
    words = [t.plain if t.is_mended and t.plain in _WORDS else t.word for t in tokens]
    is_alone = len({end for start in range(len(words)) for end, _ in _BILLS.at(words, start)}) == 1
    is_timed = any(Cue("duration") in edge.meanings for edge in edges)
    for start in range(len(words)):
        if is_timed and words[start] == "pendente" and " " in tokens[start].plain:  # "demora para pagar"
            yield from (
                Edge(start, start + 1, 0, (ColumnRef(day, verb=True),)) for day in schema.gather(_paydays)
            )
            continue
        yield from _cues(words, start, edges, today)
        yield from _of_bills(words, start, edges, schema)
        yield from _calendar(words, start, edges)
        for end, state in _BILLS.at(words, start):
            for ledger in schema.gather(ledgers_in):
                if _may_be_of(ledger, Span(start, end), tokens, state, edges, schema, is_alone=is_alone):
                    owed = Owed(ledger, state, today)
                    opens = state == "bands" and words[start - 1 : start] != ["por"]
                    yield Edge(
                        start, end, _PREFERRED * (end - start), (Cue("by"), owed) if opens else (owed,)
                    )
    for edge in (edge for edge in edges if words[edge.end - 1] == "pendente" and len(edge.positions) > 1):
        for ledger in schema.gather(ledgers_in):  # the "contas a receber" are those not yet received
            if edge.meanings == (TableRef(ledger.table),):
                meanings = (*edge.meanings, Owed(ledger, "unsaid", today))
                yield replace(edge, cost=edge.cost + _PREFERRED, meanings=meanings)


def _paydays(schema: Schema, table: Table) -> Iterator[Column]:
    return (column for column in table.columns if is_payday(column, schema))


def _of_bills(words: Sequence[str], start: int, edges: Sequence[Edge], schema: Schema) -> Iterator[Edge]:
    """Bills fall due and are paid, whatever their dates are called."""
    about = concept(words[start])
    is_read = any(edge.start == start and any(map(tables_of, edge.meanings)) for edge in edges)
    for ledger in schema.gather(ledgers_in) if about in ("vencimento", "pagamento") and not is_read else ():
        dates = [ledger.due] if about == "vencimento" else _paydays(schema, schema.catalog[ledger.table])
        for day in dates:
            yield Edge(start, start + 1, costs.SYNONYM, (ColumnRef(day, is_verb(words[start])),))


def _cues(words: Sequence[str], start: int, edges: Sequence[Edge], today: date) -> Iterator[Edge]:
    dates = (e for e in edges if any(isinstance(m, ColumnRef) and m.column.is_date for m in e.meanings))
    follows_a_deed = any(0 <= start - edge.end <= 2 and is_verb(words[edge.start]) for edge in dates)
    for end, name in _CUES.at(words, start):
        cost = costs.EACH_FURTHER_WORD * (end - start - 1)
        if name in ("late", "on_time"):
            cost += 2 * _PREFERRED if follows_a_deed else _FALLBACK
        elif name == "stopped":
            cost += 2 * _PREFERRED
        elif name in ("newcomer", "idle") or words[start:end] == ["prazo", "medio"]:
            cost += _FALLBACK
        lacks_a_span = name == "stopped" and not any(isinstance(m, Period) for e in edges for m in e.meanings)
        span = (Ago(None, today - _DAYS_TO_BE_LOST * DAY),) if lacks_a_span else ()
        yield Edge(start, end, cost, (Cue(name), *span))
    yield from (Edge(start, end, costs.FILLER) for end, _ in _USUALLY.at(words, start))
    if words[start] == "cada" and words[start + 1 : start + 2] in (["um"], ["uma"]):
        yield Edge(start, start + 2, _FALLBACK, (Cue("by"), Cue("these")))


def _calendar(words: Sequence[str], start: int, edges: Sequence[Edge]) -> Iterator[Edge]:
    def cost(end: int) -> float:
        """A column or a value by that very name comes first."""
        own = (e for e in edges if e.covers(Span(start, end)) and e.cost < costs.SURE and e.meanings)
        senses = (edge.meanings[-1] for edge in own)
        is_stored = any(
            isinstance(s, ValueRef) or (isinstance(s, ColumnRef) and s.column.kind != Kind.TIMESTAMP)
            for s in senses
        )
        return _FALLBACK if is_stored else _PREFERRED * (end - start)

    before = words[start - 1] if start else ""
    for end, part in _PARTS.at(words, start):
        if end - start > 1 or before in _BEFORE_A_PART:
            yield Edge(start, end, cost(end), (GrainRef(part),))
    yield from (
        Edge(start, end, cost(end), (GrainRef(part, True),)) for end, part in _SERIES.at(words, start)
    )
    for end, days in _WEEKDAYS.at(words, start):
        is_an_ordinal = (
            end - start == 1 and "1" <= days <= "5" and before not in ("na", "nas", "as", "de", "e", "ou")
        )
        is_one_day = not words[start].endswith("s") and before not in ("de", "em", "todo", "toda")
        if not is_an_ordinal:
            each = Recurring("weekday", tuple(map(int, days)), is_one_day and len(days) <= 2)
            yield Edge(start, end, cost(end) + (costs.SURE if end - start == 1 else 0), (each,))
    for end, hours in _TIMES_OF_DAY.at(words, start):
        own = max(cost(end), _FALLBACK * any(_is_a_value(edge, end - 1) for edge in edges))
        yield Edge(start, end, own, (Recurring("hour", tuple(range(*map(int, hours.split("-"))))),))
    if said := _HOURS.match("".join(f"{word} " for word in words[start : start + 9])):
        numbers = [int(group) for group in said.groups() if group and group.isdigit()]
        first, last = [*numbers, 24] if said["since"] else [0, *numbers] if said["until"] else numbers
        end = start + said[0].count(" ")
        if 0 <= first < last <= 24:
            yield Edge(
                start, end, _PREFERRED * (end - start), (Recurring("hour", tuple(range(first, last))),)
            )


def _is_a_value(edge: Edge, position: int) -> bool:
    return position in edge.positions and any(isinstance(m, ValueRef) and m.exact for m in edge.meanings)


def _may_be_of(
    ledger: Ledger,
    span: Span,
    tokens: Sequence[Token],
    state: str,
    edges: Sequence[Edge],
    schema: Schema,
    *,
    is_alone: bool,
) -> bool:
    """The firm's own word for it comes first, and a late order is no late bill."""
    said, words = (
        " ".join(t.plain for t in some).split() for some in (tokens[span.start : span.end], tokens)
    )
    sure = [(edge, edge.meanings[-1]) for edge in edges if edge.meanings and edge.cost < costs.SURE]
    is_just_a_state = state in ("overdue", "defaults") or (
        is_alone and said[0] in ("em", "pendente", "pendentes")
    )
    for edge, sense in (pair for pair in sure if pair[0].overlaps(span) and pair[0].end >= span.end):
        is_its_status = isinstance(sense, ValueRef) and sense.exact and sense.column.table == ledger.table
        is_defined = isinstance(sense, FilterRef | MetricRef) and edge.cost < 0
        if state != "bands" and (is_defined or (is_its_status and is_just_a_state)):
            return False
    nouns = [(e, s.table) for e, s in sure if isinstance(s, TableRef) and not (s.verb or e.overlaps(span))]
    is_named = any(table == ledger.table for _, table in nouns)
    if "receber" in said or _OF_THE_FIRM.intersection(said):
        return ledger.is_payable != ("receber" in said)
    has_two_sides = sum(other.table == ledger.table for other in schema.gather(ledgers_in)) > 1
    if has_two_sides and not _SIDES.isdisjoint(words):
        return ledger.is_payable == ("receber" not in words)
    if state in ("owes", "defaults"):
        return not ledger.is_payable
    others = (table for edge, table in nouns if edge.start < span.start or edge.start == span.end)
    return is_named or all(schema.is_people(t) and schema.keys.reaches(ledger.table, t) for t in others)
