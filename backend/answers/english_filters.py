"""The filters of a query in English, since its interpretation is in Portuguese."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from backend.database.catalog import Column
from backend.query import model as q
from backend.query.parts import bare, children, conditions_of, origin, walk
from backend.query.words.formats import Formats, Style, style_of
from backend.query.words.portuguese import listed

_COMPARISONS: dict[q.Operator, str] = {
    "=": "is", "<>": "is not", "<": "is below", "<=": "is at most", ">": "is above", ">=": "is at least",
}  # fmt: skip
_FUNCTIONS = {"sum": "total", "avg": "average", "min": "lowest", "max": "highest", "count": "number of"}


def filters_applied(query: q.Query, formats: Formats) -> str:
    """A sentence, or nothing if every row counts."""
    told = dict.fromkeys(_told(test, formats) for test in _tests(query))
    return f"Filters applied: {'; '.join(told)}." if told else ""


def _tests(part: q.Part) -> Iterator[q.Filter]:
    """At any depth, less the equalities that only join two tables."""
    own: Iterable[q.Filter] = ()
    match part:
        case q.Query():
            own = (*conditions_of(part), *part.having)
        case q.Join(on=own) | q.Agg(where=own) | q.Count(where=own) | q.Share(part=own):
            pass
        case q.Has() | q.Latest():
            return
    yield from (t for t in own if not (isinstance(t, q.Compare) and t.operator == "=" and origin(t.other)))
    for child in children(part):
        yield from _tests(child)


def _told(test: q.Filter, formats: Formats) -> str:
    match test:
        case q.Match(tested, values, negated):
            said = listed((_value(value, tested, formats) for value in values), "or")
            return f"{_name(tested)} is {'not ' * negated}{said}"
        case q.InPeriod(tested, period):
            edges = (("from", period.start), ("to", period.end and period.end - timedelta(days=1)))
            days = (f"{word} {formats.say(day.isoformat(), Style('date'))}" for word, day in edges if day)
            return f"{_name(tested)} {' '.join(days)}"
        case q.Filled(tested, negated):
            return f"{_name(tested)} is {'empty' if negated else 'filled in'}"
        case q.Like(tested, pattern, negated):
            return (
                f"{_name(tested)} {'does not match' if negated else 'matches'} “{pattern.replace('%', '…')}”"
            )
        case q.Compare(tested, operator, other):
            other = bare(other)
            bound = _value(other.value, tested, formats) if isinstance(other, q.Lit) else _name(other)
            return f"{_name(tested)} {_COMPARISONS[operator]} {bound}"
        case q.Has(rows, _, negated, at_least):
            how_many = ("no", f"fewer than {at_least}")[at_least > 1] if negated else f"at least {at_least}"
            where = " and ".join(_told(inner, formats) for inner in rows.filters)
            return f"with {how_many} of {rows.root}{f' where {where}' if where else ''}"
        case q.AnyOf(tests) | q.AllOf(tests):
            joint = " or " if isinstance(test, q.AnyOf) else " and "
            return f"({joint.join(_told(inner, formats) for inner in tests)})"
        case q.Latest(order, within):
            return " of each ".join([f"the last {_name(order)}", *map(_name, within)])
        case q.Not(inner):
            return f"except where {_told(inner, formats)}"
    return f"a condition on {_name(test)}"


def _name(part: q.Part) -> str:
    match bare(part):
        case q.Count(table):
            return f"number of {table or 'rows'}"
        case q.Agg(function, operand):
            return f"{_FUNCTIONS[function]} {_name(operand)}"
        case q.Defined(metric):
            return metric.name
        case q.Bucket(column, unit):
            return f"{unit.replace('_', ' ')} of {_name(column)}"
        case q.Query(shown=[only]) | q.Ref(of=only):
            return _name(only)
        case Column(table, name):
            return f"{name.replace('_', ' ')} ({table})"
    names = dict.fromkeys(_name(column) for column in filter(None, map(origin, walk(part))))
    return f"a value computed from {listed(names, 'and')}" if names else "a computed value"


def _value(value: q.Value | None, tested: q.Expr, formats: Formats) -> str:
    column = origin(tested.operand if isinstance(tested, q.Agg) else tested)
    return formats.say(value, style_of(column, formats.schema) if column else Style())
