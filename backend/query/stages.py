"""A second stage over a query's result, written out in the Query's plain parts."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from sqlglot import exp

from backend.language.pt.periods import DAY, Period, add_months
from backend.query import model as q
from backend.query.model import Averaged, Pareto, Rank, Running, TopShare, Versus
from backend.query.parts import fields_of, measures_of, narrowed

PERIOD_WIDTHS = {"year": 4, "month": 7, "day": 10}  # of a period's text
CLASSES = (("A", 80), ("B", 95))  # of the ABC curve, each up to this share; the rest is C
_HUNDRED = q.Lit(Decimal("100.0"))
_LAG = exp.Lag(this=exp.Placeholder(this="0"))
_NULLIF = exp.Nullif(this=exp.Placeholder(this="0"), expression=exp.Placeholder(this="1"))


def expanded(query: q.Query, names: Sequence[str] = ()) -> q.Query:
    """`names` are those of its outputs. Its fields keep their places in the result."""
    stage = query.stage
    names = tuple(names or query.names or (f"coluna_{n}" for n, _ in enumerate(query.shown, 1)))
    plain = replace(query, stage=None, names=names)
    match stage:
        case Versus():
            return _compared(plain, stage)
        case Rank(within, place):
            assert query.sort and query.limit
            return _placed(plain, query.sort, within, place, place + query.limit - 1)
        case Running():
            return _running(plain, stage)
        case Pareto(percent, counts):
            return _counted(_pareto(plain, percent), counts)
        case TopShare():
            return _share_of_the_top(plain)
        case Averaged(side, counts):
            return _counted(_beside_the_average(plain, side), counts) if side else _average(plain)
    return query


def _compared(query: q.Query, versus: Versus) -> q.Query:
    """One pass over the rows of both, so that a group which only one of them has is kept."""
    fields, measure = fields_of(query), measures_of(query)[0]
    name = query.names[query.shown.index(measure)]
    conditions = measure.where if isinstance(measure, q.Defined) else ()
    formula = measure.formula if isinstance(measure, q.Defined) else measure
    first, second = (narrowed(formula, [side]) for side in (versus.first, versus.second))
    difference = q.Arith("-", first, second)
    growth = _percentage(difference, q.Opaque(q.ABSOLUTE, (second,)))
    own = (query.names[query.shown.index(field)] for field in fields)
    compared = replace(
        query,
        shown=(*fields, first, second, difference, growth),
        names=(*own, name, f"{name}_comparado", "diferenca", "variacao_percentual"),
        filters=(*query.filters, *conditions, q.AnyOf((versus.first, versus.second))),
        order=(q.Order(first, descending=True),) if fields else (),
    )
    if not versus.way:
        return compared
    change, rises = growth if versus.in_percent else difference, versus.way == "rise"
    moved = q.Compare(change, ">" if rises else "<", q.Lit(0))
    compared = replace(compared, having=(moved,), order=(order := q.Order(change, descending=rises),))
    return _placed(compared, order, (), 1, versus.size) if versus.size else compared


def _placed(query: q.Query, order: q.Order, within: Sequence[q.Expr], first: int, last: int) -> q.Query:
    """Those that tie share a place, and are all shown."""
    function = q.Opaque(exp.Rank() if first == 1 else exp.DenseRank())
    step, (*outputs, place) = _step(query, posicao=q.Window(function, tuple(within), (order,)))
    bounds = [q.Compare(place, "<=", q.Lit(last)), q.Compare(place, ">=", q.Lit(first))][: 1 + (first > 1)]
    keys = (*(outputs[query.shown.index(key)] for key in within), place, outputs[len(within)])
    return _over(step, outputs, filters=tuple(bounds), order=tuple(map(q.Order, keys)))


def within_each(ranking: q.Query, keys: tuple[q.Expr, ...]) -> q.Query:
    shown, groups = (tuple(dict.fromkeys((*keys, *own))) for own in (ranking.shown, ranking.groups))
    return replace(ranking, shown=shown, groups=groups if ranking.groups else (), stage=Rank(keys))


def looking_back(query: q.Query) -> q.Query:
    """The first moving average of a period, or its first growth, needs the months before it."""
    stage = query.stage
    periods = (2 if stage.is_growth else stage.periods) if isinstance(stage, Running) else None
    test = periods and _period_of_the_series(query)
    if not (periods and test and test.period.start):
        return query
    start, back = test.period.start, periods - 1
    months = {"year": 12, "month": 1}.get(_series(query).unit)
    start = add_months(start, -back * months) if months else start - back * DAY
    wider = replace(test, period=Period(start, test.period.end))
    return replace(query, filters=tuple(wider if each == test else each for each in query.filters))


def _running(query: q.Query, running: Running) -> q.Query:
    step, outputs = _step(replace(looking_back(replace(query, stage=running)), stage=None))
    period, figure = outputs[query.shown.index(_series(query))], _figure(query, outputs)
    start = exp.Literal.number(running.periods - 1) if running.periods else "UNBOUNDED"
    frame = exp.WindowSpec(kind="ROWS", start=start, start_side="PRECEDING", end="CURRENT ROW")
    window = q.Window(q.Agg("avg" if running.periods else "sum", figure), (), (q.Order(period),), frame)
    if running == Running():
        return _over(step, outputs, order=(q.Order(period),), acumulado=window)
    before = q.Window(q.Opaque(_LAG, (figure,)), (), (q.Order(period),))
    growth = _percentage(q.Arith("-", figure, before), q.Opaque(q.ABSOLUTE, (before,)))
    beside = {"variacao_percentual": growth} if running.is_growth else {"media_movel": window}
    step, outputs = _step(_over(step, outputs, (), (), **beside), alias="periodos")
    period, test = outputs[query.shown.index(_series(query))], _period_of_the_series(query)
    first = str(test.period.start)[: PERIOD_WIDTHS[_series(query).unit]] if test and test.period.start else ""
    return _over(step, outputs, (q.Compare(period, ">=", q.Lit(first)),) if first else (), (q.Order(period),))


def _series(query: q.Query) -> q.Bucket:
    return next(field for field in query.shown if isinstance(field, q.Bucket))


def _period_of_the_series(query: q.Query) -> q.InPeriod[q.Expr] | None:
    tests = (test for test in query.filters if isinstance(test, q.InPeriod))
    return next((test for test in tests if test.column == _series(query).column), None)


def _pareto(query: q.Query, percent: int | None) -> q.Query:
    """A group belongs to the share that it starts in."""
    groups, outputs = _step(query)
    figure = _figure(query, outputs)
    order = (q.Order(figure, descending=True), *(q.Order(each) for each in outputs if each != figure))
    so_far, total = q.Window(q.Agg("sum", figure), order=order), q.Window(q.Agg("sum", figure))
    before = _percentage(q.Arith("-", so_far, figure), total)
    shares = _over(groups, outputs, percentual_acumulado=_percentage(so_far, total), antes=before)
    step, (*outputs, start) = _step(shares, alias="acumulados")
    by_share = (q.Order(start),)
    if percent:
        return _over(step, outputs, filters=(q.Compare(start, "<", q.Lit(percent)),), order=by_share)
    tests = tuple(q.Compare(start, "<", q.Lit(share)) for _, share in CLASSES)
    classes = q.Case(tests, tuple(q.Lit(name) for name, _ in CLASSES), q.Lit("C"))
    return _over(step, outputs, order=by_share, classe=classes)


def _share_of_the_top(query: q.Query) -> q.Query:
    assert query.sort and query.limit
    step, (*outputs, place) = _step(query, posicao=q.Window(q.Opaque(exp.RowNumber()), (), (query.sort,)))
    whole = q.Agg("sum", _figure(query, outputs))
    top = narrowed(whole, [q.Compare(place, "<=", q.Lit(query.limit))])
    return replace(step, shown=(_percentage(top, whole), top), names=("percentual", "total"))


def _average(query: q.Query) -> q.Query:
    step, outputs = _step(query)
    figure = _figure(query, outputs)
    return replace(step, shown=(q.Agg("avg", figure), q.Count()), names=("media", "grupos"))


def _beside_the_average(query: q.Query, side: q.Operator) -> q.Query:
    average = q.Window(q.Agg("avg", measures_of(query)[0]))
    step, outputs = _step(query, media=average)
    figure = _figure(query, outputs)
    order = (q.Order(figure, descending=side == ">"),)
    return _over(step, outputs, filters=(q.Compare(figure, side, outputs[-1]),), order=order)


def _counted(query: q.Query, counts: bool) -> q.Query:
    rows = replace(query, order=())
    return q.Query(rows, (q.Count(),), alias="contados", names=("quantidade",)) if counts else query


def _step(query: q.Query, alias: str = "grupos", **more: q.Expr) -> tuple[q.Query, list[q.Ref]]:
    """A query that reads all of this one with some further outputs, and the references to them."""
    shown, names = (*query.shown, *more.values()), (*query.names, *more)
    rows = replace(query, shown=shown, names=names, order=(), limit=None)
    return q.Query(rows, alias=alias), [q.Ref(alias, name, of) for name, of in zip(names, shown, strict=True)]


def _over(
    step: q.Query,
    outputs: Sequence[q.Ref],
    filters: tuple[q.Filter, ...] = (),
    order: tuple[q.Order, ...] = (),
    **more: q.Expr,
) -> q.Query:
    names = (*(output.name for output in outputs), *more)
    return replace(step, shown=(*outputs, *more.values()), names=names, filters=filters, order=order)


def _figure(query: q.Query, outputs: Sequence[q.Ref]) -> q.Ref:
    return outputs[query.shown.index(measures_of(query)[0])]


def _percentage(part: q.Expr, whole: q.Expr) -> q.Expr:
    return q.Arith("/", q.Arith("*", _HUNDRED, part), q.Opaque(_NULLIF, (whole, q.Lit(0))))
