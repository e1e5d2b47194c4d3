"""A figure other than the one that the question names."""

from collections.abc import Iterator

from backend.database.catalog import Column
from backend.query.check.asked import Asked, Finding, Flaw
from backend.query.model import Agg, Arith, Defined, Query, Share
from backend.query.parts import find, is_average, is_count, walk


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
    adds_up = any(
        is_count(part) or (isinstance(part, Agg) and part.function == "sum") for part in query.shown
    )
    divides = any(is_average(part) or isinstance(part, Arith | Defined | Share) for part in walk(query))
    if asked.ratio and adds_up and not divides:
        doubt = f"Atenção: você pediu “{asked.ratio}”, e este resultado é um total."
        yield Finding(Flaw.AGGREGATE, f'A total is not what "{asked.ratio}" asks for.', doubt)
    if (
        asked.breakdown
        and adds_up
        and not any(inner.groups or inner.shown[1:] for inner in find(Query, query))
    ):
        doubt = f"Atenção: este resultado não está separado por {asked.breakdown}."
        yield Finding(Flaw.AGGREGATE, f'The question asks for it by "{asked.breakdown}".', doubt)
