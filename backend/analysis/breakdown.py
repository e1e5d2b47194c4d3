"""Splits a change over the values of one dimension, in one query for both sides."""

import math
import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from pydantic import JsonValue

from backend.analysis.attribution import Slice, Split, Swing
from backend.analysis.desk import Desk, Fetched, Unrunnable, number
from backend.analysis.dimensions import Dimension
from backend.analysis.figures import Figure, adds_up, formula_of, meant
from backend.database.catalog import Column
from backend.database.outcomes import Rows
from backend.database.schema.naming import Noun
from backend.query import model as q
from backend.query.joins import NoRoute
from backend.query.parts import bare, conditions_of, factors, fields_of, is_count, narrowed, rewritten
from backend.query.words.formats import Formats, style_of
from backend.query.words.narrator import narrated
from backend.understanding.amounts import Amounts

CANNOT_SPLIT = "Esse número não se reparte em parcelas, então não sei dizer de onde veio a diferença."
_PREFIX = re.compile(r"^((\w|\d+) )+(de )?(?=\w\w)")  # what is left of "F2_" in the label of F2_FILIAL
_ONE = q.Lit(Decimal("1.0"))


@dataclass(frozen=True)
class Change:
    """A figure on two sides, which are nearly always periods."""

    figure: Figure
    tests: tuple[q.Filter, q.Filter]  # before, after
    before: float
    after: float

    @property
    def is_over_time(self) -> bool:
        return isinstance(self.tests[0], q.InPeriod)

    @property
    def size(self) -> float:
        return self.after - self.before


@dataclass(frozen=True)
class Breakdown(Split):
    noun: Noun
    fetched: Fetched


class _Sums(NamedTuple):
    """Of one group. Beside a ratio's numerator stands its denominator, and beside a total, its deals."""

    before: float
    after: float
    beside_before: float
    beside_after: float
    squares: float


class Splitter:
    """For a total, or a ratio of two. Raises Unrunnable for any other figure, and for a balance."""

    def __init__(self, change: Change, desk: Desk) -> None:
        self._change, self._desk = change, desk
        self._scale, above, below = _as_a_ratio(formula_of(change.figure.measure))
        self.is_a_ratio = below is not None
        self._usual = (change.before + change.after) / 2
        term = _of_a_row(above)
        if below:  # A row moves a ratio by how far it lies from it.
            usual = q.Lit(Decimal(f"{self._usual / self._scale:.6f}"))
            term = q.Arith("-", term, q.Arith("*", usual, _of_a_row(below)))
        squares = q.Agg("sum", q.Arith("*", q.Arith("*", _ONE, term), term))
        parts = (above, below or _deals(change.figure))
        self._measures = (*(narrowed(part, [test]) for part in parts for test in change.tests), squares)
        self._counts_distinct = any(_is_distinct(part, change.figure) for part in (above, below) if part)
        self._whole = self._sums(next(iter(self._fetch(()).rows), (0,) * len(self._measures)))
        if not all(map(_agree, self._figures(self._whole), (change.before, change.after))):
            raise Unrunnable(CANNOT_SPLIT)

    def by(self, dimension: Dimension) -> Breakdown:
        """Raises Unrunnable unless the parts add up to the whole."""
        fetched, schema, columns = self._fetch(dimension.columns), self._desk.schema, dimension.columns
        fields, formats = fields_of(fetched.query), Formats(schema)
        slices = [self._slice(_label(row, fields, formats), self._sums(row)) for row in fetched.rows]
        seen = [math.fsum(cells) for cells in zip(*map(self._sums, fetched.rows), strict=True)]
        if isinstance(fetched.outcome, Rows) and fetched.outcome.truncated and not self._counts_distinct:
            rest = _Sums(*map(operator.sub, self._whole, seen))
            slices.append(replace(self._slice("", rest), is_a_remainder=True))
        elif not (seen and all(map(_agree, seen, self._whole[: 4 if self.is_a_ratio else 2]))):
            raise Unrunnable(CANNOT_SPLIT)
        grouped = replace(fetched.query, shown=(*columns, q.Count()), groups=columns, order=())
        noun = narrated(grouped, schema).outline.groups[0].thing
        return Breakdown(
            slices, dimension.branch, replace(noun, singular=_PREFIX.sub("", noun.singular)), fetched
        )

    def _fetch(self, columns: tuple[Column, ...]) -> Fetched:
        """The weightiest first, in case the row cap cuts them."""
        figure = self._change.figure
        query = replace(
            figure.rows,
            shown=(*columns, *self._measures),
            filters=(*conditions_of(figure.total()), q.AnyOf(self._change.tests)),
            groups=columns,
            order=(q.Order(self._measures[-1], descending=True),) if columns else (),
        )
        try:
            return self._desk.fetch(figure.joined(query))
        except NoRoute:
            raise Unrunnable(CANNOT_SPLIT) from None

    def _sums(self, row: tuple[JsonValue, ...]) -> _Sums:
        return _Sums(*(number(cell) or 0 for cell in row[-len(self._measures) :]))

    def _figures(self, sums: _Sums) -> Sequence[float | None]:
        if not self.is_a_ratio:
            return sums[:2]
        return [self._scale * a / b if b else None for a, b in zip(sums[:2], sums[2:4], strict=True)]

    def _slice(self, label: str, own: _Sums) -> Slice:
        whole, (before, after) = self._whole, self._figures(own)
        if not self.is_a_ratio:
            deals = Swing.of_a_total(own[2:4], whole[2:4], sum(own[2:4]))
            return Slice(label, before, after, (Swing.of_a_total(own[:2], whole[:2], own.squares), deals))
        pulls = [(self._scale * own[n] - self._usual * own[n + 2]) / whole[n + 2] for n in (0, 1)]
        noise = self._scale**2 * own.squares / abs(whole.beside_before * whole.beside_after)
        swing = Swing(pulls[1] - pulls[0], sum(map(abs, own[2:4])), noise, min(map(abs, pulls)))
        return Slice(label, before, after, (swing,))


def _deals(figure: Figure) -> q.Expr:
    """The items of one order come and go together."""
    root, schema = figure.rows.root, figure.schema
    headers = Amounts(schema).headers(root)
    keys = [key.pairs for key in schema.keys.parents(root) if key.parent in headers and not key.pairs[1:]]
    return q.Agg("count", keys[0][0][0], distinct=True) if keys else q.Agg("sum", q.Lit(1))


def _as_a_ratio(formula: q.Expr) -> tuple[float, q.Expr, q.Expr | None]:
    """A constant factor, a numerator, and the denominator if it has one."""
    if adds_up(formula):
        return 1, formula, None
    match formula:
        case q.Agg("avg", operand, False, where):
            return 1, q.Agg("sum", operand, where=where), q.Agg("count", operand, where=where)
        case q.Share(measure, part):
            return 100, narrowed(formula_of(measure), part), formula_of(measure)
    above, below = ([bare(factor) for factor in side] for side in factors(formula))
    scale = math.prod(float(str(factor.value)) for factor in above if isinstance(factor, q.Lit))
    above = [factor for factor in above if not isinstance(factor, q.Lit)]
    if scale and len(above) == len(below) == 1 and adds_up(above[0]) and adds_up(below[0]):
        return scale, above[0], below[0]
    raise Unrunnable(CANNOT_SPLIT)


def _of_a_row(total: q.Expr) -> q.Expr:
    """What one row adds to it."""

    def unsummed(part: q.Part) -> q.Part:
        if not isinstance(part, q.Agg | q.Count):
            return meant(part)
        value = part.operand if isinstance(part, q.Agg) and not is_count(part) else q.Lit(1)
        return q.Case((q.AllOf(part.where),), (value,), q.Lit(0)) if part.where else value

    return rewritten(total, unsummed)


def _is_distinct(total: q.Expr, figure: Figure) -> bool:
    is_of_a_parent = isinstance(total, q.Count) and total.table not in ("", figure.rows.root)
    return is_of_a_parent or (isinstance(total, q.Agg) and total.distinct)


def _agree(one: float | None, other: float) -> bool:
    return one is not None and math.isclose(one, other, rel_tol=1e-6, abs_tol=0.0051)


def _label(row: tuple[JsonValue, ...], fields: tuple[q.Expr, ...], formats: Formats) -> str:
    """Empty for the rows that have no value. A key that only tells namesakes apart is not said."""
    schema = formats.schema
    cells = [(cell, field) for cell, field in zip(row, fields, strict=False) if isinstance(field, Column)]
    spoken = cells[:1] + [(cell, field) for cell, field in cells[1:] if cell and not schema.is_key(field)]
    words = (formats.say(cell, style_of(field, schema)) for cell, field in spoken)
    return " ".join(words) if row[0] is not None and str(row[0]).strip() else ""
