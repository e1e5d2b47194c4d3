""" "Como foi o mês?": the firm's main figures against the period before and a year before."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import islice

from pydantic import JsonValue

from backend.analysis import spans, telling
from backend.analysis.breakdown import Change, Splitter
from backend.analysis.desk import Desk, NoAnalysis, Report, Unrunnable
from backend.analysis.dimensions import dimensions_of
from backend.analysis.figures import Figure, date_of
from backend.analysis.sides import NotLoaded, Sides, begins_within, reach, sides_of
from backend.database.outcomes import Rows
from backend.database.schema import Schema
from backend.language.pt.periods import Period
from backend.query import model as q
from backend.query.lift import metrics_of
from backend.query.parts import table_of
from backend.query.words.narrator import narrated
from backend.query.words.portuguese import capitalised, listed, sentence
from backend.query.words.speech import is_scheduled
from backend.understanding import costs
from backend.understanding.amounts import Amounts

MOST_FIGURES, FIGURES_SAID, TABLES_TRIED = 5, 3, 2
NO_FIGURES = "Não encontrei nos dados valores com data para resumir um período."
_COLUMNS = (
    "Indicador", "No período", "Período anterior", "Um ano antes",
    "Sobre o anterior (%)", "Sobre um ano antes (%)",
)  # fmt: skip


@dataclass(frozen=True)
class _Line:
    figure: Figure
    sides: Sides
    now: float
    before: float | None
    last_year: float | None


def reviewed(period: Period, desk: Desk) -> Report:
    """Raises NoAnalysis."""
    lines, faults = [], []
    reaches: dict[object, date] = {}
    for figure in islice(_main_figures(desk.schema), MOST_FIGURES):
        try:
            last = reaches[figure.date] = reaches.get(figure.date) or reach(figure, desk)
            lines.append(_line(figure, period, last, desk))
        except NoAnalysis as fault:
            if isinstance(fault, NotLoaded) and not lines:
                raise
            faults.append(fault)
    if not lines:
        raise faults[0] if faults else NoAnalysis(NO_FIGURES)
    lead = lines[0]
    # A table that is loaded up to another day is about other days than the ones that were said.
    others = [line for line in lines[1:] if line.sides.after == lead.sides.after]
    told = [
        _lead(lead, desk.today),
        _others(others[: FIGURES_SAID - 1]),
        _movers(lead, desk),
        *lead.sides.notes,
    ]
    totals = [line.figure.total(line.figure.during(line.sides.after)) for line in lines]
    return Report(
        " ".join(filter(None, told)),
        " ".join(
            [
                *(narrated(total, desk.schema).interpretation for total in totals),
                f"Comparados com os mesmos cálculos {lead.sides.before}.",
            ]
        ),
        totals[0],
        desk.fetch(totals[0]),
        Rows(_COLUMNS, tuple(map(_row, lines))),
        title=f"Variação dos indicadores {spans.said(lead.sides.after, desk.today)}",
        plotted=_COLUMNS[4:] if lead.last_year else _COLUMNS[4:5] if lead.before else (),
        axis="Variação (%)",
    )


def _main_figures(schema: Schema) -> Iterator[Figure]:
    """The glossary's metrics, revenue first. With few, also the amounts and counts of the main events."""
    amounts = Amounts(schema)
    metrics = sorted(metrics_of(schema).values(), key=lambda metric: metric != amounts.revenue)
    defined = [figure for metric in metrics if (figure := _figure(metric, metric.table, schema))]
    yield from defined
    if len(defined) >= FIGURES_SAID:
        return
    events = (table.name for table in schema.catalog.tables if amounts.is_event(table.name))
    headers = [table for table in events if not (amounts.headers(table) or schema.is_derived(table))]
    measured = {figure.date.table for figure in defined}

    def amount_of(table: str) -> q.Expr | None:
        found = ([own for own, cost in amounts.of(kin) if cost < costs.SURE] for kin in amounts.kin(table))
        return next((q.Agg("sum", own[0]) for own in found if len(own) == 1), None)

    def rank(table: str) -> tuple[bool, bool, bool, bool, int]:
        is_a_sale = bool(schema.concepts(table) & {"venda", "pedido"})
        size = schema.catalog[table].row_count
        return table not in measured, not amount_of(table), amounts.is_outgoing(table), not is_a_sale, -size

    dated = (table for table in sorted(headers, key=rank) if _figure(q.Count(table), table, schema))
    for table in islice(dated, TABLES_TRIED):
        for measure in filter(None, (None if table in measured else amount_of(table), q.Count(table))):
            yield from filter(None, [_figure(measure, table_of(measure), schema)])


def _figure(measure: q.Expr, table: str, schema: Schema) -> Figure | None:
    column = date_of(measure, table, schema)
    is_dated = column and column.is_date and not is_scheduled(column, schema)
    return (
        Figure(q.Query(table), measure, column, schema)
        if column and is_dated and schema.keys.route(table, column.table) is not None
        else None
    )


def _line(figure: Figure, period: Period, last: date, desk: Desk) -> _Line:
    def value(period: Period) -> float | None:
        """Half a period is no base."""
        return None if begins_within(figure, period) else figure.value(figure.during(period), desk)

    sides = sides_of(figure, period, None, last, desk.today)
    now, a_year_before = figure.value(figure.during(sides.after), desk), spans.a_year_before(sides.after)
    if now is None:
        raise NoAnalysis(f"Não há registros {spans.said(sides.after, desk.today)}.")
    return _Line(
        figure,
        sides,
        now,
        value(sides.before),
        None if a_year_before == sides.before else value(a_year_before),
    )


def _lead(line: _Line, today: date) -> str:
    figure, now = line.figure, line.now
    bases = ((line.before, spans.said(line.sides.before, today)), (line.last_year, "um ano antes"))
    comparisons = [
        f"o mesmo que {name}"
        if telling.is_steady(base, now)
        else f"{telling.more_or_less(telling.step(base, now, figure), now - base)} que {name}"
        for base, name in bases
        if base
    ]
    said = telling.came_to(now, figure)
    return sentence(
        ", ".join(filter(None, [f"{said} {spans.said(line.sides.after, today)}", listed(comparisons)]))
    )


def _others(lines: Sequence[_Line]) -> str:
    def told(line: _Line) -> str:
        figure, now = line.figure, telling.amount(line.now, line.figure)
        if not line.before:
            return telling.came_to(line.now, figure)
        link = "em" if telling.is_steady(line.before, line.now) else "para"
        return f"{telling.the_figure(figure)} {telling.moved(line.before, line.now, figure)}, {link} {now}"

    opening = "sobre o período anterior, " if all(line.before for line in lines) else ""
    return sentence(opening + ", e ".join(map(told, lines))) if lines else ""


def _movers(line: _Line, desk: Desk) -> str:
    """The largest rise and fall, by the first dimension. That is arithmetic, and blames nobody."""
    figure, sides = line.figure, line.sides
    for dimension in dimensions_of(figure)[:1] if line.before else ():
        with suppress(Unrunnable):
            tests = figure.during(sides.before), figure.during(sides.after)
            splitter = Splitter(Change(figure, tests, line.before or 0, line.now), desk)
            breakdown = splitter.by(dimension)
            named = sorted((one for one in breakdown.slices if one.label), key=lambda one: one.effect)
            if named[1:] and not splitter.is_a_ratio:
                ends = (("alta", named[-1], 1), ("queda", named[0], -1))
                moves = [
                    f"a maior {move} foi de {one.label}, com {telling.amount(abs(one.effect), figure)}"
                    for move, one, sign in ends
                    if one.effect * sign > 0
                ]
                return sentence(f"por {breakdown.noun.singular}, {', e '.join(moves)}") if moves else ""
    return ""


def _row(line: _Line) -> tuple[JsonValue, ...]:
    unit, bases = line.figure.term.style.unit, (line.before, line.last_year)
    label = capitalised(line.figure.name) + (f" ({unit.symbol})" if unit and unit.symbol else "")
    changes = (round(100 * (line.now - base) / abs(base), 1) if base else None for base in bases)
    return label, *(figure and round(figure, 6) for figure in (line.now, *bases)), *changes
