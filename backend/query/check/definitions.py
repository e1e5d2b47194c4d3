"""Holds a model's query to the glossary's metrics and filters, where the question plainly says them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from backend.database.catalog import Column, NamedFilter
from backend.query import model as q
from backend.query.check.asked import Finding, Flaw
from backend.query.grain import added_by, sources_of
from backend.query.parts import columns_of, constants, find, origin, tests_in, walk


@dataclass(frozen=True)
class AskedMetric:
    defined: q.Defined
    amounts: frozenset[Column] = frozenset()  # if a verb only implies it: the sums that would stand for it
    lines: frozenset[str] = frozenset()  # the items of its table, where whole headers are not what is asked
    date: Column | None = None  # the one that its periods must be on


@dataclass(frozen=True)
class Definitions:
    metrics: tuple[AskedMetric, ...] = ()
    filters: Mapping[NamedFilter, q.Filter] = field(default_factory=dict)
    overridden: frozenset[Column] = frozenset()  # the question picks values of its own for these


def departures(query: q.Query, asked: Definitions) -> Iterator[Finding]:
    for named, condition in asked.filters.items():
        if not _may_apply(condition, query):
            yield Finding(Flaw.DROPPED, f'The firm defines "{named.name}" as {named.sql}: apply just that.')
    summed = {origin(c) for total in find(q.Agg, query) if total.function == "sum" for c in _added(total)}
    for metric in asked.metrics:
        if not metric.amounts or not metric.amounts.isdisjoint(summed):
            yield from _from_the_metric(query, metric, asked.overridden)


def excludes(defined: q.Defined, picked: q.Match[Column]) -> bool:
    """Whether the metric leaves out all the rows that have these values."""
    own = (test for test in defined.where if isinstance(test, q.Match) and test.column == picked.column)
    return any(_kept(test).isdisjoint(_kept(picked)) for test in own if _kept(test) and _kept(picked))


def _from_the_metric(query: q.Query, asked: AskedMetric, overridden: frozenset[Column]) -> Iterator[Finding]:
    defined, metric, read = asked.defined, asked.defined.metric, set(find(Column, query))
    advice = f"The firm defines {metric.name} as {metric.sql} WHERE {metric.where or 'TRUE'}"
    binding = (test for test in defined.where if overridden.isdisjoint(columns_of(test)))
    if not all(_may_apply(test, query) for test in binding):
        yield Finding(Flaw.METRIC, f"{advice}: apply its conditions.")
    elif read.isdisjoint(find(Column, defined.formula)) and any(find(Column, defined.formula)):
        doubt = f"Atenção: não calculei “{metric.name}” pela fórmula do glossário."
        yield Finding(Flaw.METRIC, f"{advice}.", doubt)
    if asked.date and asked.date not in read:
        yield Finding(Flaw.METRIC, f"A period of {metric.name} is on {asked.date.table}.{asked.date.name}.")
    if any(_totals_whole_headers(inner, asked) for inner in find(q.Query, query)):
        items = ", ".join(sorted(asked.lines))
        yield Finding(
            Flaw.METRIC, f"That takes whole rows of {defined.table}: add up the amounts in {items}."
        )


def _may_apply(condition: q.Filter, query: q.Query) -> bool:
    """False where it reads other columns, or tests them for other values."""
    tests = list(tests_in(query))
    if isinstance(condition, q.AllOf):
        return all(_may_apply(each, query) for each in condition.filters)
    if not set(find(Column, condition)) <= set(find(Column, query)):
        return isinstance(condition, q.Has) and set(find(Column, *condition.rows.filters)) < set(
            find(Column, query)
        )
    if isinstance(condition, q.Compare) and isinstance(condition.other, q.Lit):
        own = [t for t, _ in tests if isinstance(t, q.Compare) and t.operand == condition.operand]
        limits = [constants(test) for test in own]
        return not limits or any(found in ([], constants(condition)) for found in limits)
    if not (isinstance(condition, q.Match) and (wanted := _kept(condition))):
        return True
    elsewhere = [
        *(part for part in walk(query) if isinstance(part, q.Case | q.Like | q.Compare)),
        *(test for test, flipped in tests if flipped),
        *(key for inner in find(q.Query, query) for key in inner.groups),
    ]
    matches = [t for t, _ in tests if isinstance(t, q.Match) and origin(t.column) == condition.column]
    if not matches or any(condition.column in columns_of(part) for part in elsewhere):
        return True
    is_exact = all(match.column == condition.column for match in matches)  # and not its UPPER, say
    return not is_exact or set.intersection(*map(_kept, matches)) <= wanted


def _kept(match: q.Match[q.Expr]) -> set[str]:
    """The stored values that pass. None, where the others are not all known."""
    column, listed = origin(match.column), {str(value).strip() for value in match.values}
    if not match.negated:
        return listed
    stored = column.profile.values if column and column.profile.complete else ()
    return {str(value).strip() for value in stored} - listed


def _added(total: q.Agg) -> list[Column | q.Ref]:
    return added_by(total.operand)


def _totals_whole_headers(query: q.Query, asked: AskedMetric) -> bool:
    totals = (total for total in find(q.Agg, *query.shown, *query.order, nested=False))
    added = ({origin(c) for c in _added(total)} for total in totals if total.function in ("sum", "avg"))
    if not any(own and all(c and c.table == asked.defined.table for c in own) for own in added):
        return False
    picking = [inner for inner in find(q.Query, *query.filters, *query.joins) if inner.filters]
    sources = (source for inner in (query, *picking) for source in sources_of(inner).values())
    return any(source in asked.lines for source in sources)
