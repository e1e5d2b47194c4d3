"""A figure other than the one that the question names."""

from collections.abc import Iterator

from backend.query.check.asked import Asked, Finding, Flaw
from backend.query.model import Agg, Arith, Defined, Part, Query, Share
from backend.query.parts import find, is_average, is_count, walk


def other_figures(query: Query, asked: Asked) -> Iterator[Finding]:
    shown = [part.formula if isinstance(part, Defined) else part for part in query.shown]
    adds_up = any(is_count(part) or (isinstance(part, Agg) and part.function == "sum") for part in shown)
    divides = any(is_average(part) or _divides(part) for part in walk(query))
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


def _divides(part: Part) -> bool:
    return isinstance(part, Share) or (isinstance(part, Arith) and part.sign == "/")
