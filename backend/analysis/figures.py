"""One number that can be taken for any period: a measure, its rows, and the date that places them."""

from dataclasses import dataclass, replace
from functools import cached_property

from backend.analysis.desk import Desk, NoAnalysis, Unrunnable, number
from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query import model as q
from backend.query.joins import climbed
from backend.query.parts import bare, columns_of, find, is_count, is_plain, measures_of, rewritten, tables_in
from backend.query.words.outline import Outline, Term
from backend.query.words.speech import Speech, spoken
from backend.understanding.amounts import Amounts
from backend.understanding.definitions import metric_date

NOT_A_FIGURE = (
    "Só consigo dizer de onde veio a mudança de um total, uma contagem ou uma média ao longo do tempo."
)


@dataclass(frozen=True)
class Figure:
    rows: q.Query  # its source, its joins and every filter but the period
    measure: q.Expr
    date: Column
    schema: Schema

    def during(self, period: Period) -> q.Filter:
        return q.InPeriod(self.date, period)

    def total(self, *tests: q.Filter) -> q.Query:
        return self.joined(replace(self.rows, shown=(self.measure,), filters=(*self.rows.filters, *tests)))

    def joined(self, query: q.Query) -> q.Query:
        """Raises NoRoute."""
        return climbed(query, tables_in(*query.shown, *query.filters), self.schema)

    def value(self, test: q.Filter, desk: Desk) -> float | None:
        """None where there is nothing to take an average of."""
        fetched = desk.fetch(self.total(test))
        if fetched.rows[1:]:
            raise Unrunnable("Os valores estão em moedas diferentes. Diga qual delas você quer.")
        value = number(fetched.rows[0][-1]) if fetched.rows else None
        return 0 if value is None and adds_up(formula_of(self.measure)) else value

    @cached_property
    def term(self) -> Term:
        """A metric over stored cents is fetched in reais, and takes their unit."""
        own, formula = self._outline(self.measure).measures[0], formula_of(self.measure)
        if own.style.unit or not any(find(q.Stored, formula)):
            return own
        return replace(own, style=self._outline(rewritten(formula, meant)).measures[0].style)

    @cached_property
    def name(self) -> str:
        """With the question's own filters."""
        return self.term.over(self._outline(self.measure).subject)

    def _outline(self, measure: q.Expr) -> Outline:
        return spoken(replace(self.total(), shown=(measure,)), self.schema, Speech()).outline


def figure_in(query: q.Query, schema: Schema) -> tuple[Figure, Period | None]:
    """The first that a query computes, whatever it groups it by, and its period. Raises NoAnalysis."""
    measure = next(map(_unadorned, measures_of(query)), None)
    if measure is None or not is_plain(query) or any(find(q.Window, measure)) or any(find(q.Query, measure)):
        raise NoAnalysis(NOT_A_FIGURE)
    periods = [test for test in query.filters if isinstance(test, q.InPeriod)]
    buckets = [group for group in query.groups if isinstance(group, q.Bucket)]
    compared = [side for side in sides_in(query) if isinstance(side, q.InPeriod)]
    date = next(iter(columns_of(*compared, *buckets, *periods)), None) or date_of(measure, query.root, schema)
    if not (date and schema.grain(date)):
        raise NoAnalysis("Esses dados não têm uma data, então não há um antes e um depois para comparar.")
    if is_a_position(measure, date):
        raise NoAnalysis("Esse número é a posição de hoje, e os dados não guardam como ele estava antes.")
    own = [test for test in periods if test.column == date]
    filters = tuple(test for test in query.filters if test not in own)
    # Any other period, as in a subquery, would stay behind when this one is moved.
    if own[1:] or any(find(q.InPeriod, measure, *filters)):
        raise NoAnalysis(NOT_A_FIGURE)
    rows = q.Query(query.source, filters=filters, joins=query.joins)
    return Figure(rows, measure, date, schema), own[0].period if own else None


def sides_in(query: q.Query) -> tuple[q.Filter, ...]:
    """Of a comparison: what it is held against, then what was asked about."""
    return (query.stage.second, query.stage.first) if isinstance(query.stage, q.Versus) else ()


def date_of(measure: q.Expr, table: str, schema: Schema) -> Column | None:
    """The metric's own, else that of the rows or of the order that they are the items of."""
    if isinstance(measure, q.Defined) and (own := metric_date(measure.metric, schema)):
        return own
    headers = [] if schema.catalog[table].default_date else Amounts(schema).headers(table)
    dates = next(filter(None, map(schema.default_dates, (*headers, table))), ())
    return dates[0] if len(dates) == 1 else None


def is_a_position(measure: q.Expr, date: Column) -> bool:
    """As what is overdue is: last month's has been paid since, and would look small beside this month's."""
    tests = measure.where if isinstance(measure, q.Defined) else ()
    return date in columns_of(*(test for test in tests if isinstance(test, q.Compare)))


def meant(part: q.Part) -> q.Part:
    return part.column if isinstance(part, q.Stored) else part


def formula_of(measure: q.Expr) -> q.Expr:
    return bare(measure.formula if isinstance(measure, q.Defined) else measure)


def adds_up(formula: q.Part) -> bool:
    """Whether the figures of its parts may sum to the whole's."""
    if isinstance(formula, q.Arith) and formula.sign in "+-":
        return adds_up(bare(formula.left)) and adds_up(bare(formula.right))
    return is_count(formula) or (isinstance(formula, q.Agg) and formula.function == "sum")


def _unadorned(part: q.Part) -> q.Expr:
    """Without ROUND or COALESCE. Each group's share of a total is about that total."""
    measure = bare(part)
    if isinstance(measure, q.Opaque) and measure.name == "coalesce" and measure.parts[1:] == (q.Lit(0),):
        return _unadorned(measure.parts[0])
    return measure.measure if isinstance(measure, q.Share) and not measure.part else measure
