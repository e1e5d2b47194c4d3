"""Aggregates in words: counts, sums, averages, extremes, shares and the glossary's metrics."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import sqlglot
from sqlglot import exp

from backend.answers.formats import Style
from backend.answers.outline import Clause, Sort, Subject, Term, filled
from backend.answers.portuguese import agreeing, is_plural, phrase, qualified, the
from backend.answers.scopes import Scope
from backend.answers.trees import bare, function_name, is_aggregate, literal, operands, totalled, uncast
from backend.database.catalog import Metric
from backend.database.schema.naming import Noun, noun_from_phrase
from backend.language.pt.units import PERCENT

if TYPE_CHECKING:
    from backend.answers.narrator import Narrator

_FUNCTIONS = {"count": "count", "sum": "sum", "total": "sum", "avg": "avg", "min": "min", "max": "max"}


@dataclass(frozen=True)
class _Call:
    """An aggregate, with what CASE or FILTER narrows it to set apart."""

    function: str
    operand: exp.Expr | None  # None for the rows themselves
    conditions: tuple[exp.Expr, ...] = ()
    distinct: bool = False


class Measures:
    def __init__(self, narrator: "Narrator") -> None:
        self._narrator = narrator
        self._context = narrator.context

    def term(self, node: exp.Expr) -> Term | None:
        scope = self._context.scope(node)
        if scope is None:
            return None
        call = _call(node)
        return self._aggregate(call, scope) if call else self._percentage(node, scope)

    def as_metric(self, node: exp.Expr, term: Term) -> Term:
        """Under the glossary's name, if it is one of its metrics and its condition holds."""
        scope = self._context.scope(node)
        if scope and is_aggregate(node) and not (term.counts or term.definition):
            for metric in self._context.schema.catalog.metrics:
                if self._computes(metric, _unrounded(node), scope):
                    noun = noun_from_phrase(metric.name.replace("_", " "))
                    return Term(noun, term.style, definition=the(term.noun))
        return term

    def _computes(self, metric: Metric, node: exp.Expr, scope: Scope) -> bool:
        dialect = self._context.schema.catalog.dialect
        formula = _unrounded(sqlglot.parse_one(metric.sql, dialect))
        where = operands(sqlglot.parse_one(metric.where, dialect)) if metric.where else []
        required, applied = set(map(self._shape, where)), set(map(self._shape, scope.filters))
        if self._shape(formula) == self._shape(node):
            return required <= applied
        call, defined = _call(node), _call(formula)
        if not (call and call.operand and defined and defined.operand and not defined.conditions):
            return False
        return (
            (call.function, call.distinct) == (defined.function, defined.distinct)
            and self._shape(call.operand) == self._shape(defined.operand)
            and set(map(self._shape, call.conditions)) == required
        )

    def _shape(self, node: exp.Expr) -> Hashable:
        """Equal for two spellings of one expression."""
        node = uncast(node)
        if isinstance(node, exp.Column):
            column = self._context.column(node)
            return ((column.table if column else node.table).lower(), node.name.lower())
        children = tuple(map(self._shape, node.iter_expressions()))
        return (function_name(node), bool(node.args.get("negate")), children or literal(node))

    def _aggregate(self, call: _Call, scope: Scope) -> Term:
        rows = self._rows(call, scope)
        if call.function == "count":
            return self._count(call, rows, scope)
        if call.operand is None:
            return Term(phrase(f"proporção de {rows.words()}", feminine=True), tie_in="entre")
        operand = self._narrator.terms(call.operand)
        noun = _summed_up(call.function, operand)
        if call.distinct and call.function in ("sum", "avg"):
            noun = phrase(f"{noun.singular} (sem repetir valores)", feminine=noun.feminine)
        if rows.clauses:
            noun = phrase(f"{noun.singular} {rows.the('de')}", feminine=noun.feminine)
        style = operand.style if call.function in ("min", "max") else Style(unit=operand.style.unit)
        return Term(noun, style, tie_in="entre" if rows.clauses else "de", vague=operand.vague)

    def _rows(self, call: _Call, scope: Scope) -> Subject:
        noun = self._context.subject_noun(scope)
        return Subject(noun, self._narrator.conditions.clauses(call.conditions, scope))

    def _count(self, call: _Call, rows: Subject, scope: Scope) -> Term:
        source = self._context.subject_source(scope)
        if call.operand is None:
            if source and source.optional:
                rows = replace(rows, noun=Noun("linha do cruzamento", "linhas do cruzamento", feminine=True))
                return Term(phrase(f"número de {rows.words()}"), tie_in="em")
        elif not self._is_one_per_row(call, scope):
            operand = self._narrator.terms(call.operand)
            if call.distinct:
                return _distinct_count(operand, rows)
            rows = rows.also(filled(operand.noun))
        return Term(
            phrase(f"número de {rows.words()}"),
            counts=rows,
            counts_rows=not rows.clauses,
            tie_in="entre" if rows.clauses else "de",
        )

    def _is_one_per_row(self, call: _Call, scope: Scope) -> bool:
        """Counting a key that every row has is counting the rows."""
        field = scope.field(call.operand) if call.operand else None
        if not (field and field.column and field.source.table):
            return False
        is_own = field.source is self._context.subject_source(scope)
        if call.distinct:
            return is_own and field.source.table.primary_key == (field.column,)
        if any(source.optional for source in scope.sources if source is not field.source):
            return is_own and field.column.primary_key
        joins_by_it = any(field in (link.child, link.parent) for link in scope.links)
        return (is_own or not field.source.optional) and (field.column.primary_key or joins_by_it)

    def _percentage(self, node: exp.Expr, scope: Scope) -> Term | None:
        above, below = _factors(node)
        hundreds = [factor for factor in above if literal(factor) == 100]
        above = [factor for factor in above if literal(factor) not in (1, 100)]
        if len(hundreds) != 1 or len(above) != 1 or len(below) > 1:
            return None
        part, whole = _call(above[0]), _call(below[0]) if below else None
        if not below:
            is_rate = part is not None and (part.function, part.operand) == ("avg", None)
            return _share(f"percentual de {self._rows(part, scope).words()}") if part and is_rate else None
        if literal(below[0]) is not None:
            return None
        terms = self._narrator.terms
        top, total = terms(above[0]), totalled(_unrounded(below[0]))
        if part and total and self._shape(total) == self._shape(above[0]):
            if part.function == "count" and top.counts and not part.distinct:
                return _share(f"percentual de {top.counts.words()}")
            if part.function == "sum" and not top.vague:
                return _share(f"percentual {the(top.noun, 'de')}")
        bottom = terms(below[0])
        if top.counts and bottom.counts_rows and top.counts.noun == self._context.subject_noun(scope):
            return _share(f"percentual de {top.counts.words()}")
        if part and whole and part.operand and whole.operand and part.conditions and not whole.conditions:
            same = self._shape(part.operand) == self._shape(whole.operand)
            if same and part.function == whole.function == "sum":
                return _share(
                    f"percentual {the(bottom.noun, 'de')} que vem {self._rows(part, scope).the('de')}"
                )
        noun = phrase(f"percentual {the(top.noun, 'de')} sobre {the(bottom.noun)}")
        return Term(noun, Style(unit=PERCENT), tie_in="em", vague=top.vague or bottom.vague)


def _share(label: str) -> Term:
    return Term(phrase(label), Style(unit=PERCENT), tie_in="entre")


def _distinct_count(operand: Term, rows: Subject) -> Term:
    thing = operand.thing
    one, many = (agreeing("distinto", thing, many=many) for many in (False, True))
    things = Noun(f"{thing.singular} {one}", f"{thing.plural} {many}", thing.feminine)
    counted = Subject(things, (Clause(rows.the("em")),) if rows.clauses else ())
    term = Term(phrase(f"número de {counted.words()}"), counts=counted, vague=operand.vague)
    return replace(term, tie_in="entre") if rows.clauses else term


def _summed_up(function: str, operand: Term) -> Noun:
    noun = operand.noun
    if function in ("min", "max"):
        words = Sort(operand, descending=function == "max").extreme().partition(" ")[2]
        return phrase(words, feminine=noun.feminine)
    name, adjective = ("soma", "total") if function == "sum" else ("média", "médio")
    if " mais " in noun.singular or " menos " in noun.singular:
        return phrase(f"{name} de ({noun.singular})", feminine=True)
    if is_plural(noun) or operand.tie_in != "de":
        return phrase(f"{name} de {noun.singular}", feminine=True)
    if operand.style.column is None or {"total", "médio", "média", "mínimo", "mínima"} & {
        *noun.singular.split()
    }:
        return phrase(f"{name} {the(noun, 'de')}", feminine=True)
    return qualified(noun, adjective)


def _call(node: exp.Expr) -> _Call | None:
    node, conditions = _unrounded(node), []
    if isinstance(node, exp.Filter):
        node, conditions = node.this, operands(node.expression.this)
    function = _FUNCTIONS.get(function_name(node))
    operand = next(node.iter_expressions(), None)
    arguments = operand.expressions if isinstance(operand, exp.Distinct) else [operand]
    if function is None or len(arguments) != 1:
        return None
    call = _Call(function, arguments[0], tuple(conditions), isinstance(operand, exp.Distinct))
    return _narrowed(call)


def _narrowed(call: _Call) -> _Call:
    """SUM(CASE WHEN test THEN 1 ELSE 0 END) counts the rows that pass the test, and so on."""
    if call.operand is None or isinstance(call.operand, exp.Star):
        return replace(call, operand=None)
    if choice := _choice(uncast(call.operand)):
        test, value, otherwise = choice
        narrowed = replace(call, operand=value, conditions=(*call.conditions, *operands(test)))
        skips_the_rest = otherwise is None or isinstance(otherwise, exp.Null)
        adds_zero = literal(otherwise) == 0 and not call.distinct
        if literal(value) == 1 and call.function == "avg" and adds_zero:
            return replace(narrowed, operand=None)
        if skips_the_rest or (adds_zero and call.function == "sum"):
            call = narrowed
    constant = None if call.distinct else literal(call.operand)
    if (call.function == "count" and constant is not None) or (call.function, constant) == ("sum", 1):
        return replace(call, function="count", operand=None)
    return call


def _choice(node: exp.Expr) -> tuple[exp.Expr, exp.Expr, exp.Expr | None] | None:
    """The test of a two-way choice, and its two values."""
    if isinstance(node, exp.Predicate | exp.Connector | exp.Not):
        return node, exp.Literal.number(1), exp.Literal.number(0)
    if isinstance(node, exp.If):
        return node.this, node.args["true"], node.args.get("false")
    if isinstance(node, exp.Case) and not node.this and len(arms := node.args["ifs"]) == 1:
        return arms[0].this, arms[0].args["true"], node.args.get("default")
    return None


def _unrounded(node: exp.Expr) -> exp.Expr:
    """Without what only tidies an aggregate: ROUND, COALESCE(…, 0), NULLIF(…, 0)."""
    node = uncast(node)
    zero = node.expression if isinstance(node, exp.Nullif) else next(iter(node.expressions), None)
    tidies = isinstance(node, exp.Round) or (
        isinstance(node, exp.Nullif | exp.Coalesce) and literal(zero) == 0
    )
    return _unrounded(node.this) if tidies and is_aggregate(node.this) else node


def _factors(node: exp.Expr) -> tuple[list[exp.Expr], list[exp.Expr]]:
    """What a product of quotients multiplies by, and what it divides by."""
    inner = uncast(node)
    if not isinstance(inner, exp.Mul | exp.Div):
        return [bare(node)], []
    (above, below), (more, less) = _factors(inner.left), _factors(inner.right)
    return (above + more, below + less) if isinstance(inner, exp.Mul) else (above + less, below + more)
