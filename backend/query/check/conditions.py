"""Conditions that the question states, and that the query turns round or leaves out."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation

from sqlglot import exp

from backend.database.catalog import Column
from backend.database.schema import Schema
from backend.language.pt.morphology import fold
from backend.query.check.asked import Asked, AskedValue, Finding, Flaw
from backend.query.model import (
    Agg,
    Arith,
    Case,
    Compare,
    Count,
    Filled,
    Has,
    InPeriod,
    Like,
    Lit,
    Match,
    Not,
    Opaque,
    Part,
    Query,
    Ref,
)
from backend.query.parts import bare, children, find, origin, walk


def reversed_conditions(query: Query, asked: Asked) -> Iterator[Finding]:
    for value in asked.values:
        signs = {
            test.negated != flipped
            for test, flipped in _tests(query)
            if isinstance(test, Match | Like) and _picks(test, value)
        }
        if value.negated is False and signs == {True}:
            yield Finding(
                Flaw.REVERSED, f'The query leaves out "{value.said}", which the question asks about.'
            )
        elif value.negated and signs == {False} and not _may_take_away(query):
            yield Finding(
                Flaw.REVERSED, f'The query keeps only "{value.said}", which the question leaves out.'
            )
    for bound in asked.bounds:
        ways = {
            way != flipped
            for test, flipped in _tests(query)
            for way, number in _bounds(test)
            if number in bound.numbers
        }
        if bound.is_lower is not None and ways == {not bound.is_lower}:
            yield Finding(Flaw.REVERSED, f'The comparison for "{bound.said}" is the wrong way round.')
    key = bare(query.sort.key) if query.sort and query.limit else None
    is_a_total = isinstance(key, Count) or (isinstance(key, Agg) and key.function in ("sum", "count"))
    if query.sort and is_a_total and asked.wants_the_most not in (None, query.sort.descending):
        yield Finding(Flaw.REVERSED, f"Sort {'descending' if asked.wants_the_most else 'ascending'}.")


def dropped(query: Query, asked: Asked, schema: Schema) -> Iterator[Finding]:
    tests = [test for test, _ in _tests(query)]
    texts = [fold(str(literal.value)) for literal in find(Lit, query)]
    for value in (value for value in asked.values if value.is_required):
        columns = {sense.column for sense in value.senses}
        is_used = any(isinstance(test, Match | Like) and _picks(test, value) for test in tests)
        # A row may be picked by its key, and "not X" by naming the others.
        others = {
            origin(t.column) for t in tests if isinstance(t, Match | Like) and value.negated is not False
        }
        by_key = {
            c.table for t in tests if isinstance(t, Match) and (c := origin(t.column)) and schema.is_key(c)
        }
        by_key |= {key.parent for table in by_key for key in schema.keys.parents(table)}
        is_by_key = any(schema.names_rows(column) and column.table in by_key for column in columns)
        is_shown = asked.compares and any(
            origin(key) in columns for inner in find(Query, query) for key in inner.groups
        )
        is_read_out = (
            any(origin(part) in columns for part in query.shown)
            and not value.senses[0].column.profile.unique
            and len(tests) > 0
            and not query.groups
        )
        if not (
            is_used or others & columns or is_by_key or is_shown or is_read_out or fold(value.said) in texts
        ):
            first = value.senses[0]
            advice = (
                f"The question asks about {first.column.table}.{first.column.name} = {first.values[0]!r}."
            )
            yield Finding(Flaw.DROPPED, advice)
    numbers = {_number(literal.value) for literal in find(Lit, query)}
    numbers |= {_number(value) for test in find(Match, query) for value in test.values}
    numbers |= {number for test in tests for _, number in _bounds(test)}
    for bound in asked.bounds:
        if bound.numbers.isdisjoint(numbers) and min(bound.numbers) > 1:
            doubt = f"Atenção: este resultado pode não respeitar o limite “{bound.said}”."
            yield Finding(
                Flaw.DROPPED, f'The query does not apply "{bound.said}", in the unit of its column.', doubt
            )


def _tests(part: Part, flipped: bool = False) -> Iterator[tuple[Part, bool]]:
    """Each condition, and whether it stands under a negation."""
    if isinstance(part, Match | Like | Compare | Has | InPeriod | Filled):
        yield part, flipped
    for position, child in enumerate(children(part)):
        is_subtracted = isinstance(part, Opaque) and isinstance(part.sql, exp.Except) and position == 1
        negates = isinstance(part, Not) or (isinstance(part, Has) and part.negated) or is_subtracted
        yield from _tests(child, flipped != negates)


def _picks(test: Match | Like, value: AskedValue) -> bool:  # type: ignore[type-arg]
    stored = [fold(str(each)).strip() for sense in value.senses for each in sense.values]
    if isinstance(test, Like):
        pieces = fold(test.pattern).split("%")
        return any(all(piece in text for piece in pieces) or text in fold(test.pattern) for text in stored)
    written = [fold(str(each)).strip() for each in test.values]
    is_its_column = origin(test.column) in {sense.column for sense in value.senses}
    return any(
        text == own
        and (is_its_column or len(text) > 1)
        or (len(text) > 3 and text in own.split(" ") + [own] * (text in own))
        for text in stored
        for own in written
    )


def _bounds(test: Part) -> Iterator[tuple[bool, Decimal | None]]:
    """Whether it is a lower bound, and its number."""
    if isinstance(test, Has) and test.at_least > 1:
        yield not test.negated, Decimal(test.at_least)
    elif isinstance(test, Compare) and test.operator not in ("=", "<>") and isinstance(test.other, Lit):
        yield test.operator.startswith(">"), _number(test.other.value)
    elif isinstance(test, InPeriod):
        edges = ((True, test.period.start), (False, test.period.end))
        yield from ((is_lower, Decimal(day.year)) for is_lower, day in edges if day)


def _may_take_away(query: Query) -> bool:
    """Ways to leave something out with no NOT: a subtraction, a count of zero, a missing row."""
    return any(
        isinstance(part, Case | Not)
        or (isinstance(part, Arith) and part.sign == "-")
        or (isinstance(part, Filled) and part.negated)
        or (isinstance(part, Agg | Count) and bool(part.where))
        or (isinstance(part, Compare) and not isinstance(bare(part.operand), Column | Ref))
        for part in walk(query)
    )


def _number(value: object) -> Decimal | None:
    with suppress(InvalidOperation):
        return number if (number := Decimal(str(value))).is_finite() else None
    return None
