"""A figure other than the one that the question names."""

from collections.abc import Iterator

from backend.database.catalog import Column
from backend.query.check.asked import Asked, Finding, Flaw
from backend.query.model import Agg, Arith, Count, Defined, Query
from backend.query.parts import find, is_aggregate, is_average, walk


def other_figures(query: Query, asked: Asked) -> Iterator[Finding]:
    read = set(find(Column, query))
    for defined in (defined for defined in asked.metrics if defined not in find(Defined, query)):
        metric = defined.metric
        advice = f"The firm defines {metric.name} as {metric.sql} WHERE {metric.where or 'TRUE'}"
        if not set(find(Column, *defined.where)) <= read:
            yield Finding(Flaw.METRIC, f"{advice}: apply its conditions.")
        elif read.isdisjoint(find(Column, defined.formula)) and any(find(Column, defined.formula)):
            doubt = f"Atenção: não calculei “{metric.name}” pela fórmula do glossário."
            yield Finding(Flaw.METRIC, f"{advice}.", doubt)
    divides = any(is_average(part) or (isinstance(part, Arith) and part.sign == "/") for part in walk(query))
    adds_up = any(find(Count, query)) or any(total.function == "sum" for total in find(Agg, query))
    if asked.wants_an_average and adds_up and not divides and any(map(is_aggregate, query.shown)):
        doubt = "Atenção: você falou em média, e este resultado é um total."
        yield Finding(Flaw.AGGREGATE, "The question asks for an average.", doubt)
