"""What a question and its SQL quote. Someone else wrote them, perhaps from rows that a reader may not see."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from sqlglot import exp

from backend.database.catalog import Column
from backend.query import model as q
from backend.query.parts import bare, children, origin, walk
from backend.understanding.conversation.gaps import unknown_names
from backend.understanding.evidence import Evidence
from backend.understanding.meanings import Number, Unknown, ValueRef

# Separators, formats and units of time, and counts of them: what functions take as settings.
_SETTING = re.compile(
    r"(\W|%\w|\d{4}-\d\d(-\d\d)?|^\W?\d{1,3}(?![\d.,])|YYYY|MM|DD|HH24|MI|now|start of|localtime|unixepoch"
    r"|epoch|dow|(hour|day|weekday|week|month|quarter|year)s?)*",
    re.IGNORECASE,
)
_CALENDAR = (365, 366, 86_400)
_ROUND_DIGITS = 2


@dataclass(frozen=True)
class Quotation:
    value: q.Value
    column: Column | None = None  # None: it cannot be traced, and so cannot be cleared
    test: Literal["equal", "like", "bound"] = "equal"


def quoted_in_words(evidence: Evidence, tree: exp.Query) -> Iterator[Quotation]:
    """A number is judged where the SQL has it. One that is only said could be anything."""
    path = evidence.best
    written = {Decimal(literal.name) for literal in tree.find_all(exp.Literal) if literal.is_number}
    yield from (Quotation(evidence.said(name)) for name in unknown_names(evidence))
    yield from (Quotation(unknown.word) for _, unknown in path.of(Unknown) if not unknown.word.isalpha())
    yield from (Quotation(value, ref.column) for _, ref in path.of(ValueRef) for value in ref.values)
    for _, number in path.of(Number):
        scales = (1, number.unit.size, Decimal("0.01")) if number.unit else (1,)
        if written.isdisjoint(number.value * scale for scale in scales) and number.value != 1:
            yield Quotation(number.value)


def quoted_in(part: q.Part) -> Iterator[Quotation]:
    """Every constant, except those that only shape a computation."""
    rest = children(part)
    match part:
        case q.Lit(value) if value not in (None, 0, 1):
            yield Quotation(value)
        case q.Match(tested, values):
            yield from (found for value in values for found in _tested(tested, value, "equal"))
        case q.Like(tested, pattern):
            yield from _tested(tested, pattern, "like")
        case q.Compare(tested, _, other) if (bound := _constant(other)) is not None:
            yield from _tested(tested, bound, "bound")
            rest = [tested]
        case q.Arith("*" | "/") if any(isinstance(each, Column | q.Ref | q.Count) for each in walk(part)):
            rest = [side for side in rest if not is_round(_constant(side))]
        case q.Opaque(sql, parts):
            own = (literal.name for literal in sql.find_all(exp.Literal))
            yield from (Quotation(text) for text in own if not _SETTING.fullmatch(text))
            if not isinstance(sql, exp.Query | exp.Coalesce | exp.Cast | exp.Paren | exp.Values):
                rest = [each for each in parts if not _is_a_setting(_constant(each))]
    for child in rest:
        yield from quoted_in(child)


def own_names(tree: exp.Query) -> str:
    """The words of the names that the query gives to its columns and steps."""
    names = [node.alias for node in tree.find_all(exp.Alias)]
    names += (name.name for alias in tree.find_all(exp.TableAlias) for name in alias.find_all(exp.Identifier))
    return ", ".join(name.lower().replace("_", " ") for name in names if len(name) > _ROUND_DIGITS)


def is_round(value: object) -> bool:
    """As the numbers in a firm's rules are, and the figures in its rows seldom."""
    if not isinstance(value, int | float | Decimal):
        return False
    return value in _CALENDAR or len(Decimal(str(value)).normalize().as_tuple().digits) <= _ROUND_DIGITS


def _tested(tested: q.Expr, value: q.Value, test: Literal["equal", "like", "bound"]) -> Iterator[Quotation]:
    column = origin(tested)
    if column and not column.is_date:
        yield Quotation(value, column, test)
    elif not (column or is_round(value) or _is_a_setting(value)):
        yield Quotation(value)


def _constant(part: q.Part) -> q.Value | None:
    part = bare(part)
    return part.value if isinstance(part, q.Lit) else None


def _is_a_setting(value: q.Value | None) -> bool:
    return value is not None and bool(_SETTING.fullmatch(str(value)))
