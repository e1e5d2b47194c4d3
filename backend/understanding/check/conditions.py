"""Conditions that name the right things and say the wrong one of them: reversed, loosened or cut short."""

from collections.abc import Iterator

from sqlglot import exp

from backend.database.catalog import Column, Kind
from backend.database.schema import Schema
from backend.language.pt.periods import DAY, Period
from backend.understanding.check.usage import as_number
from backend.understanding.check.violation import Violation
from backend.understanding.evidence import ColumnRef, Cue, Evidence, Number, ValueRef
from backend.understanding.sql.facts import columns_read, compared_literals

_GREATER, _LESS = (exp.GT, exp.GTE), (exp.LT, exp.LTE)
_IS_GREATER = {"above": True, "at_least": True, "after": True, "below": False, "before": False}
_NEGATIONS = ("not", "except", "never", "without")
_DOUBT = "Um dos filtros pode não ser o que você pediu."


def condition_violations(tree: exp.Query, evidence: Evidence, schema: Schema) -> Iterator[Violation]:
    yield from _tautologies(tree)
    yield from _unconverted_units(tree, evidence, schema)
    yield from _partial_periods(tree, evidence, schema)
    if not evidence.best.has_cue(*_NEGATIONS):
        yield from _negated_values(tree, evidence, schema)
        yield from _reversed_comparisons(tree, evidence, schema)
        yield from _unasked_alternatives(tree, evidence, schema)
        yield from _excluded_bounds(tree, evidence)


def _tautologies(tree: exp.Query) -> Iterator[Violation]:
    """A subquery that meant to match the outer row, and forgot to give its own table an alias."""
    for test in tree.find_all(exp.EQ):
        if isinstance(test.this, exp.Column) and test.this == test.expression:
            yield Violation(
                f"{test.sql()} is always true: give each use of the table an alias.", _DOUBT, hard=True
            )


def _negated_values(tree: exp.Query, evidence: Evidence, schema: Schema) -> Iterator[Violation]:
    asked = {
        (value.column, str(stored)) for _, value in evidence.best.of(ValueRef) for stored in value.values
    }
    tests = [
        test
        for test, column, literal in compared_literals(tree, schema.catalog)
        if (column, literal.name) in asked
    ]
    is_of_all = any(word in ("so", "somente", "apenas", "todos", "todas") for word in evidence.words)
    if (
        tests
        and not is_of_all
        and all(isinstance(test, exp.NEQ) or isinstance(test.parent, exp.Not) for test in tests)
    ):
        yield Violation(f"{tests[0].sql()} leaves out what the question asks about.", _DOUBT)


def _unasked_alternatives(tree: exp.Query, evidence: Evidence, schema: Schema) -> Iterator[Violation]:
    if evidence.best.has_cue("or", "and"):
        return
    for either in tree.find_all(exp.Or):
        left, right = (set(columns_read(side, schema.catalog)) for side in (either.this, either.expression))
        if left and right and left.isdisjoint(right):
            yield Violation("The question asks for both conditions: use AND.", _DOUBT)


def _reversed_comparisons(tree: exp.Query, evidence: Evidence, schema: Schema) -> Iterator[Violation]:
    for mention, cue in evidence.best.of(Cue):
        bound = next((m.meaning for m in evidence.best.mentions if m.start >= mention.end), None)
        if cue.name not in _IS_GREATER or not isinstance(bound, Number | ColumnRef):
            continue
        ways = {
            isinstance(test, _GREATER) == (side is test.expression)
            for test in tree.find_all(*_GREATER, *_LESS)
            for side in (test.this, test.expression)
            if _is_the_bound(side, bound, schema)
            and (isinstance(bound, Number) or not test.find(exp.Literal))
        }
        if ways == {not _IS_GREATER[cue.name]}:
            yield Violation(f'The comparison for "{evidence.said(mention)}" is the wrong way round.', _DOUBT)


def _excluded_bounds(tree: exp.Query, evidence: Evidence) -> Iterator[Violation]:
    """A "dez ou mais" takes in the ten."""
    path = evidence.best
    if path.has_cue("at_least", "or_more", "at_most", "or_less") and not path.has_cue("above", "below"):
        said = {number.value for _, number in path.of(Number)}
        for test in tree.find_all(exp.GT, exp.LT):
            if isinstance(test.expression, exp.Literal) and as_number(test.expression.name) in said:
                yield Violation(f"{test.sql()} leaves out the bound itself.", _DOUBT)


def _is_the_bound(side: exp.Expr, bound: Number | ColumnRef, schema: Schema) -> bool:
    if isinstance(bound, Number):
        return isinstance(side, exp.Literal) and as_number(side.name) == bound.value
    return not side.find(exp.AggFunc) and list(columns_read(side, schema.catalog)) == [bound.column]


def _unconverted_units(tree: exp.Query, evidence: Evidence, schema: Schema) -> Iterator[Violation]:
    for _, number in evidence.best.of(Number):
        for test, column, literal in compared_literals(tree, schema.catalog):
            stored = schema.unit(column)
            is_as_said = as_number(literal.name) == number.value != 0 and not test.find(exp.Div, exp.Mul)
            if (
                is_as_said
                and stored
                and number.unit
                and stored != number.unit
                and stored.dimension == number.unit.dimension
            ):
                yield Violation(
                    f"{column.name} is in {stored.symbol}: convert {number.value} {number.unit.symbol}.",
                    _DOUBT,
                )


def _partial_periods(tree: exp.Query, evidence: Evidence, schema: Schema) -> Iterator[Violation]:
    """Where the question names one whole period and the query filters by dates."""
    periods = [period for _, period in evidence.best.of(Period)]
    tests = [found for found in compared_literals(tree, schema.catalog) if found[1].is_date]
    if len(periods) != 1 or not tests or evidence.best.has_cue("change", "comparison", "running"):
        return
    start, end = periods[0].start, periods[0].end
    if not (start and end):
        return
    is_one_sided = any(all(isinstance(test, way) for test, *_ in tests) for way in (_GREATER, _LESS))
    is_too_fine = len(tests) == 1 and _picks_less_than(tests[0][0], tests[0][2], periods[0])
    if is_one_sided or is_too_fine or any(_loses_the_last_day(*found, str(end - DAY)) for found in tests):
        yield Violation(
            f"The date must be >= '{start}' and < '{end}'.", "O período pode não ser o que você pediu."
        )


def _picks_less_than(test: exp.Expr, literal: exp.Literal, period: Period) -> bool:
    width = {"year": len("2000"), "month": len("2000-01"), "day": len("2000-01-01")}[period.grain]
    return isinstance(test, exp.EQ | exp.Like) and len(literal.name.rstrip("%-")) > width


def _loses_the_last_day(test: exp.Expr, column: Column, literal: exp.Literal, last_day: str) -> bool:
    """Any time of day sorts after the bare date."""
    is_bare_timestamp = column.kind == Kind.TIMESTAMP and isinstance(test.this, exp.Column)
    return is_bare_timestamp and isinstance(test, exp.LTE | exp.Between) and literal.name == last_day
