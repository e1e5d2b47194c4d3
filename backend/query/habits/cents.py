"""Money in cents is shown, and bounded, in reais."""

from dataclasses import replace
from decimal import Decimal

from backend.database.catalog.storage import Form
from backend.query import model as q
from backend.query.habits.setting import Setting, with_own
from backend.query.lift import storage
from backend.query.parts import children, is_count, origin, walk

_HUNDRED = Decimal("100.0")


def in_reais(query: q.Query, setting: Setting) -> q.Query:
    def shown(part: q.Expr) -> q.Expr:
        if not (setting.is_outermost and _is_in_cents(part)):
            return part
        return storage.in_reais(part) or q.Arith("/", part, q.Lit(_HUNDRED))

    if not setting.is_planned:
        query = with_own(query, lambda part: _bounded_in_reais(part, setting))
    order = (replace(o, key=shown(o.key)) if o.key in query.shown else o for o in query.order)
    return replace(query, shown=tuple(map(shown, query.shown)), order=tuple(order))


def _bounded_in_reais(test: q.Part, setting: Setting) -> q.Part:
    """A model that holds cents to the question's own number has taken them for reais."""
    match test:
        case q.Compare(tested, _, q.Lit(int() | Decimal() as number)) if number and _reads_cents(tested):
            said = {bound.measure[0] for bound in setting.asked.bounds}
            said.update(Decimal(word) for word in setting.words if word.isdecimal())
            written = number if _is_in_cents(tested) else number * 100  # lifting has made reais of it
            if written in said and written / _HUNDRED not in said:
                return replace(test, other=q.Lit(number * 100))
    return test


def _reads_cents(part: q.Part) -> bool:
    columns = filter(None, map(origin, walk(part)))
    return _is_in_cents(part) or any(c.storage and c.storage.form is Form.CENTS for c in columns)


def _is_in_cents(part: q.Part) -> bool:
    match part:
        case q.Stored():
            return storage.in_reais(part) is not None
        case q.Ref(of=inner) | q.Defined(formula=inner) | q.Window(function=inner) | q.Query(shown=[inner]):
            return _is_in_cents(inner)
        case q.Arith("/", left, q.Lit(int() | Decimal() as divisor)):
            return _is_in_cents(left) and divisor < 100
        case q.Arith("*", left, q.Lit(Decimal() as factor)):
            return _is_in_cents(left) and factor * 100 != 1
        case q.Arith("/", left, right):
            return _is_in_cents(left) and not _is_in_cents(right)
        case q.Agg(operand=operand):
            return not is_count(part) and _is_in_cents(operand)
    return isinstance(part, q.Arith | q.Case | q.Opaque) and any(map(_is_in_cents, children(part)))
