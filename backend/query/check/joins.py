"""Joins that make a result wrong: those that repeat the rows being added up, and those off the keys."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.query.check.asked import Asked, Finding, Finds, Flaw
from backend.query.grain import added_by, as_used, settled_by, source_of, sources_of
from backend.query.model import Agg, Compare, Count, Expr, Join, Lit, Query, Ref
from backend.query.parts import find, origin, own_parts

_PRICES = frozenset({"preco", "valor", "custo", "mensalidade", "diaria", "taxa", "duracao", "peso"})


def fan_outs(query: Query, asked: Asked, schema: Schema, finds: Finds) -> Iterator[Finding]:
    for inner in find(Query, query):
        for total in dict.fromkeys(find(Agg, *own_parts(inner), nested=False)):
            adds_up = total.function in ("sum", "avg") and not total.distinct
            repeater = adds_up and _repeater(inner, added_by(total.operand), inner.groups, schema, finds)
            if repeater and not _is_a_price(total, repeater, asked, schema):
                advice = f"The join repeats the rows that are added up, once for each row of {repeater}."
                yield Finding(Flaw.FAN_OUT, f"{advice} Use EXISTS, or add up before joining.")
    key = schema.row_key(asked.counted) if asked.counted else ()
    counts = {count.table for count in find(Count, *query.shown, nested=False)}
    counts_rows = key and counts and counts <= {"", query.root}
    if counts_rows and (repeater := _repeater(query, key, query.groups, schema, finds)):
        yield Finding(Flaw.FAN_OUT, f"The join to {repeater} repeats {asked.counted}: count DISTINCT.")


def off_the_keys(query: Query, schema: Schema) -> Iterator[Finding]:
    for test in find(Compare, query):
        if test.operator == "=" and isinstance(test.operand, Column) and test.operand == test.other:
            advice = f"{test.operand.name} is compared with itself: give each use of the table an alias."
            yield Finding(Flaw.OFF_THE_KEYS, advice)
    ties = [(t.operand, t.other) for join in find(Join, query) for t in join.on if isinstance(t, Compare)]
    for key, target in (map(origin, tie) for pair in ties for tie in (pair, pair[::-1])):
        if not (key and target and key != target and schema.catalog[target.table].primary_key == (target,)):
            continue
        stated = (own for own in schema.keys.from_table(key.table) if own.origin != "inferred")
        parents = [own.pairs[0][1] for own in stated if [child for child, _ in own.pairs] == [key]]
        if parents and target not in parents and not any(map(schema.is_foreign_key, (target, *parents))):
            advice = f"{key.table}.{key.name} points to {parents[0].table}, and not to {target.table}."
            yield Finding(Flaw.OFF_THE_KEYS, advice)


def _repeater(
    query: Query, columns: Sequence[Column | Ref], within: Sequence[Expr], schema: Schema, finds: Finds
) -> str | None:
    """A source with many rows for one value of these, where the data does not say otherwise."""
    sources = sources_of(query)
    own = {source_of(column) for column in columns} & sources.keys()
    loose = sources.keys() - settled_by(own, query, schema)
    if own and loose and finds(_repeats(query, own, within, schema)) is not False:
        return min(loose)
    match columns:
        case [Ref(source, _, of)] if isinstance(step := sources.get(source), Query):
            added, keys = added_by(of), step.groups or (step.shown if step.distinct else ())
            settled = settled_by(set(map(source_of, added)), step, schema)
            has_finer_rows = not keys or any(
                source_of(c) not in settled for key in keys for c in added_by(key)
            )
            return _repeater(step, added, (), schema, finds) if has_finer_rows else None
    return None


def _repeats(query: Query, own: set[str], within: Sequence[Expr], schema: Schema) -> Query:
    """It finds a row if the joins repeat one of these sources' rows."""
    keys = list(within)
    for name in sorted(own):
        if isinstance(source := sources_of(query)[name], str):
            every = (column for column in schema.catalog[source].columns if column.kind != Kind.OTHER)
            keys += (as_used(column, name * (name != source)) for column in schema.row_key(source) or every)
        elif isinstance(source, Query):
            keys += (Ref(name, *output) for output in zip(source.names, source.shown, strict=True))
    rows = Query(query.source, (Count(),), query.filters, joins=query.joins, alias=query.alias)
    return replace(rows, groups=tuple(keys), having=(Compare(Count(), ">", Lit(1)),), limit=1)


def _is_a_price(total: Agg, repeater: str, asked: Asked, schema: Schema) -> bool:
    """What a plan or a product costs counts once for each sale of it."""
    columns = [origin(column) for column in added_by(total.operand)]
    return (total.function == "sum" or repeater in asked.tables) and all(
        column
        and schema.is_named(column.table)
        and not schema.is_people(column.table)
        and schema.concepts(column) & _PRICES
        and repeater in schema.keys.leading_to(column.table)
        for column in columns
    )
