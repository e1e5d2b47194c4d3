"""Conditions that the question states, and that the query turns round or leaves out."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from itertools import product

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.morphology import fold
from backend.language.pt.units import MONEY, PERCENT
from backend.query import model as q
from backend.query.check.asked import Asked, AskedBound, AskedValue, Finding, Flaw
from backend.query.parts import bare, columns_of, constants, find, origin, tests_in, walk

_LONGEST_CODE = 3


def reversed_conditions(query: q.Query, asked: Asked) -> Iterator[Finding]:
    tests = list(tests_in(query))
    picks = [(test, test.negated != flipped) for test, flipped in tests if isinstance(test, q.Match | q.Like)]
    for value in asked.values:
        signs = {negated for test, negated in picks if _picks(test, value)}
        if value.negated is False and signs == {True}:
            yield Finding(Flaw.REVERSED, f'The query leaves out "{value.said}", which is asked about.')
        elif value.negated and signs == {False} and not _may_take_away(query):
            yield Finding(Flaw.REVERSED, f'The query keeps only "{value.said}", which is to be left out.')
    limits = [(is_lower != flipped, number) for test, flipped in tests for is_lower, number in _bounds(test)]
    for bound in asked.bounds:
        ways = {is_lower for is_lower, number in limits if number in bound.numbers}
        if bound.is_lower is not None and ways == {not bound.is_lower}:
            yield Finding(Flaw.REVERSED, f'The comparison for "{bound.said}" is the wrong way round.')
    key = bare(query.sort.key) if query.sort and query.limit else None
    is_a_total = isinstance(key, q.Count) or (isinstance(key, q.Agg) and key.function in ("sum", "count"))
    if query.sort and is_a_total and asked.wants_the_most not in (None, query.sort.descending):
        yield Finding(Flaw.REVERSED, f"Sort {'descending' if asked.wants_the_most else 'ascending'}.")


def dropped(query: q.Query, asked: Asked, schema: Schema) -> Iterator[Finding]:
    for value in asked.values:
        if value.is_required and not _may_apply(value, query, asked, schema):
            column, stored = value.senses[0].column, value.senses[0].values[0]
            yield Finding(Flaw.DROPPED, f"The question asks about {column.table}.{column.name} = {stored!r}.")
    numbers = {_number(literal.value) for literal in find(q.Lit, query)}
    numbers |= {_number(value) for test in find(q.Match, query) for value in test.values}
    numbers |= {number for test in walk(query) for _, number in _bounds(test)}
    for bound in asked.bounds:
        size, unit = bound.measure
        tested = (test for test in find(q.Compare, query) if test.other == q.Lit(size))
        for kept in map(schema.unit, filter(None, (origin(test.operand) for test in tested))):
            if unit and kept and kept.dimension == unit.dimension and kept.size != unit.size:
                yield Finding(Flaw.STORAGE, f'The column is in {kept.symbol}: convert "{bound.said}".')
        is_an_outflow = size > 0 and -size in numbers
        if not is_an_outflow and bound.numbers.isdisjoint(numbers) and size not in (0, 1, 2):
            advice = f'The query does not apply "{bound.said}", in the unit of its column.'
            doubt = f"Atenção: este resultado pode não respeitar “{bound.said}”."
            is_plain = len(asked.bounds) == 1 and not asked.earlier
            yield Finding(
                Flaw.DROPPED, advice, "" if is_plain and _has_another(bound, query, schema) else doubt
            )


def _has_another(bound: AskedBound, query: q.Query, schema: Schema) -> bool:
    """Whether a column is held to another number. The same digits may be money or a rate in another scale."""
    size, unit = bound.measure
    for test in (test for test in query.filters if isinstance(test, q.Compare)):
        column = test.operand if isinstance(test.operand, Column) and test.operand.is_number else None
        kept = schema.unit(column) if column else None
        for number in filter(None, (number for _, number in _bounds(test) if column)):
            has_its_digits = number.normalize().as_tuple()[:2] == size.normalize().as_tuple()[:2]
            if unit in (None, MONEY, PERCENT):
                return not has_its_digits
            if unit and kept and kept.dimension == unit.dimension:
                return True
    return False


def both_for_either(query: q.Query, asked: Asked) -> Iterator[Finding]:
    """The question says "ou" between two values, and the query has no alternative anywhere."""
    tests = [test for test in query.filters if isinstance(test, q.Match | q.Like) and not test.negated]
    lists = (part for part in walk(query) if isinstance(part, q.Match) and part.values[1:])
    if not (asked.either and all(any(_picks(test, value) for test in tests) for value in asked.either)):
        return
    if not (any(lists) or any(find(q.AnyOf, query))) and tests[1:]:
        yield Finding(Flaw.REVERSED, 'The question says "ou": join its conditions with OR.')


def _may_apply(value: AskedValue, query: q.Query, asked: Asked, schema: Schema) -> bool:
    """A row may go by its key, a status by its dates, "not X" by the others, one of two by a breakdown."""
    tests = [test for test in walk(query) if isinstance(test, q.Match | q.Like)]
    columns, tested = {sense.column for sense in value.senses}, {origin(test.column) for test in tests}
    keyed = {column.table for column in tested if column and schema.is_key(column)}
    keyed |= {key.parent for table in keyed for key in schema.keys.parents(table)}
    shown = [key for inner in find(q.Query, query) for key in inner.groups if asked.compares]
    shown += (
        query.shown if asked.compares or (query.filters and not query.groups) else ()
    )  # "a fatura 42 foi paga?"
    by_dates = (t for t in walk(query) if isinstance(t, q.Filled | q.Compare) and not constants(t))
    return (
        any(_picks(test, value) for test in tests)
        or (any(map(schema.is_status, columns)) and any(c.is_date for c in columns_of(*by_dates)))
        or ((value.negated is not False or not value.is_exact) and not tested.isdisjoint(columns))
        or any(schema.names_rows(column) and column.table in keyed for column in columns)
        or any(origin(part) in columns and not schema.is_name(value.senses[0].column) for part in shown)
        or (asked.compares and not columns.isdisjoint(map(origin, shown)))
        or any(fold(value.said) == fold(str(literal.value)) for literal in find(q.Lit, query))
    )


def _picks(test: q.Match[q.Expr] | q.Like, value: AskedValue) -> bool:
    stored = [fold(str(each)).strip() for sense in value.senses for each in sense.values]
    written = [fold(str(each)).strip() for each in constants(test)]
    if isinstance(test, q.Like):
        return any(text in written[0] or all(p in text for p in written[0].split("%")) for text in stored)
    is_its_column = origin(test.column) in {sense.column for sense in value.senses}
    pairs = product(stored, written)
    return any(
        a == b and (is_its_column or len(a) > 1) if len(a) <= _LONGEST_CODE else a in b for a, b in pairs
    )


def _bounds(test: q.Part) -> Iterator[tuple[bool, Decimal | None]]:
    """Whether it is a lower bound, and its number."""
    if isinstance(test, q.Has) and test.at_least > 1:
        yield not test.negated, Decimal(test.at_least)
    elif isinstance(test, q.Compare) and test.operator not in ("=", "<>") and isinstance(test.other, q.Lit):
        yield test.operator.startswith(">"), _number(test.other.value)
    elif isinstance(test, q.InPeriod):
        edges = ((True, test.period.start), (False, test.period.end))
        yield from ((is_lower, Decimal(day.year)) for is_lower, day in edges if day)


def _may_take_away(query: q.Query) -> bool:
    """Ways to leave something out with no NOT: a subtraction, a count of zero, a missing row."""
    return any(
        isinstance(part, q.Case | q.Not)
        or (isinstance(part, q.Arith) and part.sign == "-")
        or (isinstance(part, q.Filled) and part.negated)
        or (isinstance(part, q.Agg | q.Count) and bool(part.where))
        or (isinstance(part, q.Compare) and not isinstance(bare(part.operand), Column | q.Ref))
        for part in walk(query)
    )


def _number(value: object) -> Decimal | None:
    with suppress(InvalidOperation):
        return number if (number := Decimal(str(value))).is_finite() else None
    return None
