"""Measures in words: counts, sums, averages, extremes, shares and the glossary's metrics."""

from dataclasses import replace
from typing import TYPE_CHECKING

from backend.database.catalog import Column
from backend.database.schema.naming import Noun, noun_from_phrase
from backend.language.pt.units import MONEY, PERCENT
from backend.query import model as q
from backend.query.grain import source_of
from backend.query.lift import metrics_of
from backend.query.parts import bare, factors, is_average
from backend.query.words.formats import Style
from backend.query.words.outline import Clause, Sort, Subject, Term, filled
from backend.query.words.portuguese import agreeing, is_plural, phrase, qualified, the

if TYPE_CHECKING:
    from backend.query.words.narrator import Narrator

_STYLES = {"money": Style(unit=MONEY), "percent": Style(unit=PERCENT), "number": Style()}
_SUMMED_UP = frozenset({"total", "médio", "média", "mínimo", "mínima"})


class Measures:
    def __init__(self, narrator: "Narrator") -> None:
        self._narrator = narrator
        self._context = narrator.context

    def term(self, measure: q.Measure) -> Term:
        if isinstance(measure, q.Defined):
            return self._metric(measure, self._narrator.terms(measure.formula))
        if isinstance(measure, q.Share):
            return self._share(measure)
        rows = self._rows(measure.where)
        if isinstance(measure, q.Count) or measure.function == "count":
            return self._count(measure, rows)
        operand = self._narrator.terms(measure.operand)
        noun = _summed_up(measure.function, operand)
        if measure.distinct and measure.function in ("sum", "avg"):
            noun = phrase(f"{noun.singular} (sem repetir valores)", feminine=noun.feminine)
        if rows.clauses:
            noun = phrase(f"{noun.singular} {rows.the('de')}", feminine=noun.feminine)
        style = operand.style if measure.function in ("min", "max") else Style(unit=operand.style.unit)
        term = Term(noun, style, tie_in="entre" if rows.clauses else "de", vague=operand.vague)
        for defined in metrics_of(self._context.schema).values() if measure.where else ():
            is_its_formula = defined.formula == replace(measure, where=(), or_zero=False)
            if is_its_formula and {*defined.where} == {*measure.where}:
                return self._metric(defined, term)
        return term

    def percentage(self, part: q.Arith) -> Term | None:
        above, below = factors(part)
        if len(above) != 2 or q.Lit(100) not in above or below[1:] or any(type(b) is q.Lit for b in below):
            return None
        top = above[above[0] == q.Lit(100)]
        if not below:
            test = isinstance(top, q.Agg) and is_average(top) and not top.where and _tested(top.operand)
            return _share(f"percentual de {self._rows((test,)).words()}") if test else None
        some, whole = map(self._narrator.terms, (top, below[0]))
        if some.counts and whole.counts_rows and some.counts.noun == self._context.noun:
            return _share(f"percentual de {some.counts.words()}")
        noun = phrase(f"percentual {the(some.noun, 'de')} sobre {the(whole.noun)}")
        return Term(noun, Style(unit=PERCENT), tie_in="em", vague=some.vague or whole.vague)

    def _metric(self, defined: q.Defined, formula: Term) -> Term:
        noun = noun_from_phrase(defined.metric.name.replace("_", " "))
        style = _STYLES.get(defined.metric.format, formula.style)
        return Term(noun, style, definition=the(formula.noun))

    def _share(self, share: q.Share) -> Term:
        whole = self._narrator.terms(share.measure)
        if whole.counts:
            return _share(f"percentual de {whole.counts.also(*self._rows(share.part).clauses).words()}")
        origin = f" que vem {self._rows(share.part).the('de')}" if share.part else ""
        return _share(f"percentual {the(whole.noun, 'de')}{origin}")

    def _rows(self, where: tuple[q.Filter, ...]) -> Subject:
        return Subject(self._context.noun, self._narrator.conditions.clauses(where))

    def _count(self, count: q.Count | q.Agg, rows: Subject) -> Term:
        context = self._context
        if isinstance(count, q.Count) and count.table not in ("", context.subject):
            return _distinct_count(Term(context.source_noun(count.table)), rows)
        if isinstance(count, q.Count) and context.subject and context.is_optional(context.subject):
            rows = replace(rows, noun=Noun("linha do cruzamento", "linhas do cruzamento", feminine=True))
            return Term(phrase(f"número de {rows.words()}"), tie_in="em")
        if isinstance(count, q.Agg) and not self._is_one_per_row(count):
            operand = self._narrator.terms(count.operand)
            if count.distinct:
                return _distinct_count(operand, rows)
            rows = rows.also(filled(operand.noun))
        noun = phrase(f"número de {rows.words()}")
        return Term(noun, counts=rows, counts_rows=not rows.clauses, tie_in="entre" if rows.clauses else "de")

    def _is_one_per_row(self, count: q.Agg) -> bool:
        """Counting a key that every row has is counting the rows."""
        column, schema = count.operand, self._context.schema
        if not isinstance(column, Column) or source_of(column) != self._context.subject:
            return False
        is_always_there = schema.is_key(column) and not column.profile.has_nulls
        return schema.row_key(column.table) == (column,) or (is_always_there and not count.distinct)


def _tested(operand: q.Expr) -> q.Filter | None:
    """The condition of an operand that is 1 where it holds, and 0 elsewhere."""
    match bare(operand):
        case q.Case([test], [q.Lit(1)], q.Lit(0)):
            return test
        case q.Match() | q.Compare() | q.InPeriod() | q.Filled() | q.Like() | q.AnyOf() | q.AllOf() as test:
            return test
    return None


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
    if operand.style.column is None or _SUMMED_UP.intersection(noun.singular.split()):
        return phrase(f"{name} {the(noun, 'de')}", feminine=True)
    return qualified(noun, adjective)
