"""Ways through a Query, and what can be told from its parts alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from sqlglot import exp

from backend.database.catalog import Column
from backend.query import model
from backend.query.model import (
    OPPOSITE,
    Agg,
    Arith,
    Compare,
    Count,
    Defined,
    Expr,
    Filled,
    Filter,
    Has,
    Like,
    Lit,
    Match,
    Not,
    Opaque,
    Part,
    Query,
    Ref,
    Share,
    Value,
    Window,
)

P = TypeVar("P", bound=Part)
T = TypeVar("T")

# The fields that may hold further parts. A Ref's origin belongs to its own step.
_FIELDS: dict[type, tuple[str, ...]] = {
    kind: () if kind in (Column, Ref, Lit) else kind.__match_args__
    for kind in (Column, *vars(model).values())
    if kind is Column
    or (getattr(kind, "__module__", "") == model.__name__ and hasattr(kind, "__match_args__"))
}
# They change how a value is written, and not which it is.
_COSMETIC = frozenset({"round", "lower", "upper", "trim", "collate", "cast", "paren", "unaccent"})


def children(part: Part) -> Iterator[Part]:
    for name in _FIELDS[type(part)]:
        value = getattr(part, name)
        yield from (item for item in (value if type(value) is tuple else (value,)) if type(item) in _FIELDS)


def walk(*parts: Part, nested: bool = True) -> Iterator[Part]:
    """Parents first. Without `nested`, the queries inside are seen but not entered."""
    pending = list(parts[::-1])
    while pending:
        yield (part := pending.pop())
        if nested or type(part) is not Query or any(part is start for start in parts):
            pending += list(children(part))[::-1]


def find(kind: type[T], *parts: Part, nested: bool = True) -> Iterator[T]:
    return (part for part in walk(*parts, nested=nested) if isinstance(part, kind))


def rewritten(part: P, change: Callable[[Part], Part]) -> P:
    """With `change` applied to every part, the innermost first."""
    changed: dict[str, Any] = {}
    for name in _FIELDS[type(part)]:
        value = getattr(part, name)
        items = value if type(value) is tuple else (value,)
        new = tuple(rewritten(item, change) if type(item) in _FIELDS else item for item in items)
        if any(after is not before for after, before in zip(new, items, strict=True)):
            changed[name] = new if type(value) is tuple else new[0]
    return cast(P, change(replace(cast(Any, part), **changed) if changed else part))


def columns_of(*parts: Part) -> list[Column]:
    """Those read from the rows of the query itself, so none inside a Has or a subquery."""
    return list(find(Column, *(part for part in parts if type(part) is not Query), nested=False))


def tables_in(*parts: Part) -> list[str]:
    tables = []
    for part in walk(*(part for part in parts if type(part) is not Query), nested=False):
        if isinstance(part, Column | Count | Defined | Has):
            tables.append(part.anchor if isinstance(part, Has) else part.table)
    return list(dict.fromkeys(filter(None, tables)))


def table_of(part: Part) -> str:
    """The table that it is mainly about."""
    return part.table if isinstance(part, Column) else next(iter(tables_in(part)), "")


def bare(part: Part) -> Expr:
    """Without ROUND, LOWER, a cast or the like."""
    while isinstance(part, Opaque) and part.name in _COSMETIC and part.parts:
        part = part.parts[0]
    return cast(Expr, part)


def origin(part: Part) -> Column | None:
    """The catalog's column that this is, through any steps and cosmetics."""
    part = bare(part)
    while isinstance(part, Ref):
        part = bare(part.of)
    return part if isinstance(part, Column) else None


def is_aggregate(part: Part) -> bool:
    """Whether it sums up rows of its own query."""
    match part:
        case Count() | Agg() | Defined() | Share():
            return True
        case Column() | Query():
            return False
        case Window(function, within, order):
            return any(map(is_aggregate, (*children(function), *within, *order)))
        case Opaque(sql) if isinstance(sql, exp.AggFunc) or part.name == "total":
            return True
    return any(map(is_aggregate, children(part)))


def is_count(part: Part) -> bool:
    return isinstance(part, Count) or (isinstance(part, Agg) and part.function == "count")


def is_average(part: Part) -> bool:
    return isinstance(part, Agg) and part.function == "avg"


def selecting(fields: Iterable[Expr], measures: Iterable[Expr] = (), **clauses: Any) -> Query:
    """With measures, the fields are its groups."""
    fields, measures = tuple(fields), tuple(measures)
    return Query(shown=(*fields, *measures), groups=fields if measures else (), **clauses)


def measures_of(query: Query) -> tuple[Expr, ...]:
    return tuple(filter(is_aggregate, query.shown))


def fields_of(query: Query) -> tuple[Expr, ...]:
    return tuple(part for part in query.shown if not is_aggregate(part))


def own_parts(query: Query) -> tuple[Part, ...]:
    """All but its sources."""
    return (*query.shown, *query.filters, *query.groups, *query.having, *query.order, *query.rest)


def conditions_of(query: Query) -> tuple[Filter, ...]:
    """Its filters, and those that its metrics bring."""
    metrics = find(Defined, *query.shown, *query.having, *query.order, nested=False)
    return tuple(dict.fromkeys((*query.filters, *(found for metric in metrics for found in metric.where))))


def flattened(filters: Iterable[Filter]) -> Iterator[Filter]:
    """With the conditions inside each positive Has brought up, as a question says them."""
    for found in filters:
        if isinstance(found, Has) and found.rows.filters and not found.negated:
            yield from found.rows.filters
        else:
            yield found


def matches_of(query: Query) -> list[Match[Column]]:
    found = (found for found in flattened(query.filters) if isinstance(found, Match))
    return [cast(Match[Column], match) for match in found if isinstance(match.column, Column)]


def row_tables(query: Query) -> set[str]:
    """The tables whose own rows it goes through."""
    return {inner.root for inner in find(Query, query)} - {""}


def is_plain(query: Query) -> bool:
    """One table, and only its parents beside it, each once."""
    climbs = all(
        join.key and not (join.alias or join.on) and join.side in ("", "LEFT") for join in query.joins
    )
    return bool(query.root) and climbs and not (query.alias or query.rest)


def negation(found: Filter) -> Filter:
    match found:
        case Match(keeps_nulls=False) | Filled(blanks=()) | Like() | Has():
            return replace(found, negated=not found.negated)
        case Compare():
            return replace(found, operator=OPPOSITE[found.operator])
        case Not(inner):
            return inner
    return Not(found)


def narrowed(measure: P, where: Sequence[Filter]) -> P:
    """Over only the rows that meet these conditions."""

    def narrow(part: Part) -> Part:
        if isinstance(part, Agg):
            return replace(part, where=(*part.where, *where), or_zero=part.function == "sum")
        return replace(part, where=(*part.where, *where)) if isinstance(part, Count) else part

    return rewritten(measure, narrow)


def factors(part: Part) -> tuple[list[Part], list[Part]]:
    """What a product of quotients multiplies by, and what it divides by."""
    if isinstance(part, Opaque) and part.name == "nullif" and part.parts[1] == Lit(0):
        return factors(part.parts[0])
    if isinstance(part, Opaque) and part.name == "cast" and not part.sql.args["to"].is_type("int", "bigint"):
        return factors(part.parts[0])
    if not (isinstance(part, Arith) and part.sign in "*/"):
        return [] if part == Lit(1) else [part], []
    (above, below), (more, less) = factors(part.left), factors(part.right)
    return (above + more, below + less) if part.sign == "*" else (above + less, below + more)


def constants(test: Part) -> list[Value]:
    """What a condition holds its column to."""
    if isinstance(test, Match | Like):
        return list(test.values) if isinstance(test, Match) else [test.pattern]
    literals = find(Lit, test, nested=False) if isinstance(test, Compare) else ()
    return [literal.value for literal in literals if literal.value is not None]
