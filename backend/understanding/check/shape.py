"""Whether a query has the shape that the question's grammar asks for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from sqlglot import exp

from backend.database.schema import Schema
from backend.understanding import costs
from backend.understanding.check.arithmetic import ill_formed
from backend.understanding.check.violation import Violation
from backend.understanding.evidence import (
    Cue,
    Evidence,
    Figure,
    GrainRef,
    Mention,
    MetricRef,
    Number,
    ValueRef,
    tables_of,
)
from backend.understanding.sql.facts import columns_read

_ORDERING = (exp.Order, exp.Max, exp.Min)
_COMPARING = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_NEGATING = (exp.Not, exp.NEQ, exp.Is, exp.Except, exp.Case, exp.Sub, *_COMPARING)
_SUBTRACTING = (exp.Sub, exp.Div, exp.Lag, exp.Lead, exp.DateDiff)
_UPWARD, _DOWNWARD = ("most", "largest", "commonest", "latest"), ("least", "smallest", "earliest")
_SUPERLATIVES = (*_UPWARD, *_DOWNWARD, "top")
_COMPUTING = (
    *_SUPERLATIVES,
    "count",
    "how_much",
    "sum",
    "overall",
    "average",
    "share",
    "duration",
    "change",
    "by",
)


@dataclass(frozen=True)
class _Need:
    cues: tuple[str, ...]
    met_by: tuple[type[exp.Expr], ...]
    advice: str


_NEEDS = (
    _Need(("average",), (exp.Avg, exp.Div), "an average"),
    _Need(("share",), (exp.Div, exp.Avg), "a percentage: 100.0 * part / whole"),
    _Need(
        (*_UPWARD, *_DOWNWARD), (*_ORDERING, *_COMPARING), "the highest or lowest: use ORDER BY with LIMIT"
    ),
    _Need(("not", "never", "without", "except"), _NEGATING, "something to be left out"),
    _Need(("above", "at_least", "below"), (*_COMPARING, exp.Exists, exp.In, exp.Join), "a comparison"),
    _Need(("or",), (exp.Or, exp.In, exp.Union, exp.Between, *_COMPARING, exp.Group), "alternatives"),
    _Need(("change",), (*_SUBTRACTING, *_COMPARING, exp.Mul), "a difference between two figures"),
    _Need(("running",), (exp.Window, exp.Subquery), "a running total"),
    _Need(("ascending", "descending", "sorted"), (exp.Order,), "sorted rows"),
)
_ASKS = {
    "count": "a number: use COUNT",
    "sum": "a total",
    "duration": "a difference between dates",
    "by": "GROUP BY",
}


def shape_violations(
    tree: exp.Query, evidence: Evidence, schema: Schema, is_comparable: bool
) -> Iterator[Violation]:
    cues = {
        evidence.said(m): cue.name for m, cue in evidence.best.of(Cue) if not _may_name_a_column(m, evidence)
    }
    met: dict[str, Callable[[], bool]] = {
        "count": lambda: (
            bool(tree.find(exp.Count, exp.Sum))
            or not _opens_with(evidence, "count")
            or _shows_a_number(tree, schema)
        ),
        "sum": lambda: (
            bool(tree.find(exp.Sum, exp.Count, exp.Add))
            or (_shows_a_number(tree, schema) and not tree.find(exp.AggFunc))
        ),
        "duration": lambda: bool(tree.find(*_SUBTRACTING, exp.Interval)) or _shows_a_number(tree, schema),
        "by": lambda: (
            not _is_one_figure(tree)
            or evidence.best.has_cue("average", "comparison", "share")
            or not _breaks_down(evidence)
        ),
    }
    for said, name in cues.items():
        unmet = [need.advice for need in _NEEDS if name in need.cues and not _meets(tree, need)]
        if unmet or not met.get(name, lambda: True)():
            advice = f'"{said}" asks for {unmet[0] if unmet else _ASKS[name]}.'
            yield Violation(advice, f"A consulta pode não ter considerado “{said}”.")
    yield from _wrong_direction(tree, evidence, is_comparable)
    yield from _unasked_shapes(tree, evidence, is_comparable)
    yield from ill_formed(tree, schema)


def _meets(tree: exp.Query, need: _Need) -> bool:
    is_negated = any(node.args.get("negate") for node in tree.find_all(exp.Like, exp.ILike))
    is_zero = any(
        test.expression.name in ("0", "N", "F") or isinstance(test.expression, exp.Boolean)
        for test in tree.find_all(exp.EQ)
    )
    return bool(tree.find(*need.met_by)) or (need.met_by is _NEGATING and (is_negated or is_zero))


def _may_name_a_column(mention: Mention, evidence: Evidence) -> bool:
    covering = (edge for edge in evidence.edges if edge.covers(mention) and edge.cost < costs.PLAIN)
    return any(
        not e.meanings or (tables_of(e.meanings[0]) and not isinstance(e.meanings[0], Figure))
        for e in covering
    )


def _shows_a_number(tree: exp.Query, schema: Schema) -> bool:
    outputs = (column for output in tree.selects for column in columns_read(output, schema.catalog))
    is_computed = any(output.find(exp.Sub, exp.Subquery) for output in tree.selects)
    return (
        is_computed
        or any(schema.is_quantity(column) for column in outputs)
        or bool(tree.find(exp.With, exp.Subquery))
    )


def _opens_with(evidence: Evidence, cue: str) -> bool:
    """Both "número de" and "quantidade de" also name columns, which they do after a superlative."""
    return any(
        evidence.tokens[m.start].word == "quantos" or not evidence.best.has_cue(*_SUPERLATIVES)
        for m, c in evidence.best.of(Cue)
        if c.name == cue
    )


def _is_one_figure(tree: exp.Query) -> bool:
    is_aggregated = all(output.find(exp.AggFunc) and not output.find(exp.Window) for output in tree.selects)
    return is_aggregated and not tree.find(exp.Group)


def _breaks_down(evidence: Evidence) -> bool:
    """A "por cidade" does; "enviado por correio" does not."""
    pairs = pairwise(evidence.best.mentions)
    return any(a.meaning == Cue("by") and not isinstance(b.meaning, ValueRef | Cue) for a, b in pairs)


def _wrong_direction(tree: exp.Query, evidence: Evidence, is_comparable: bool) -> Iterator[Violation]:
    """Only where a cue stands right before what is counted: an adjective can turn it round ("mais novo")."""
    path = evidence.best
    order = tree.args.get("order")
    is_up, is_down = path.has_cue(*_UPWARD), path.has_cue(*_DOWNWARD)
    if not order or is_up == is_down or not tree.args.get("limit") or path.has_cue("change"):
        return
    key = order.expressions[0]
    is_plain = key.find(exp.Count, exp.Sum) or not (path.has_cue("most", "least") or path.has(Figure))
    if is_plain and (is_comparable or key.find(exp.AggFunc)) and bool(key.args.get("desc")) != is_up:
        yield Violation(
            f"Sort {'descending' if is_up else 'ascending'}.", "A ordem do resultado pode estar invertida."
        )


def _unasked_shapes(tree: exp.Query, evidence: Evidence, is_comparable: bool) -> Iterator[Violation]:
    names = {meaning.name for meaning in evidence.meanings if isinstance(meaning, Cue)}
    implied = any(isinstance(meaning, Figure | MetricRef | GrainRef) for meaning in evidence.meanings)
    doubt = "Posso ter calculado algo diferente do que você pediu."
    has_size = evidence.best.has(Number)
    if tree.args.get("limit") and not (names & {*_SUPERLATIVES} or has_size or _is_one_figure(tree)):
        yield Violation(
            "The question asks for every row: drop the LIMIT.", "Pode haver mais resultados do que estes."
        )
    computes = names.intersection(_COMPUTING)
    if _is_one_figure(tree) and not computes and not (implied and is_comparable):
        yield Violation("The question asks for the rows themselves, not for a count or a total.", doubt)
    if any(output.find(exp.Avg) for output in tree.selects) and not (names & {"average", "share"} or implied):
        yield Violation("The question asks for no average.", doubt)
    if (
        tree.args.get("group")
        and "count" in names
        and not names & {"by", "which", "who", "and", "comparison", *_SUPERLATIVES}
        and not implied
    ):
        yield Violation("The question asks for one number: drop the outer GROUP BY.", doubt)
