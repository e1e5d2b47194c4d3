""" "Por que caiu?": says where a change came from, and claims no cause."""

from collections.abc import Sequence
from contextlib import suppress

from pydantic import JsonValue

from backend.analysis import spans, telling
from backend.analysis.asking import Move, Why
from backend.analysis.attribution import Slice, attributed, largest_excess
from backend.analysis.breakdown import CANNOT_SPLIT, Breakdown, Change, Splitter
from backend.analysis.desk import Desk, NoAnalysis, Report, Unrunnable
from backend.analysis.dimensions import dimensions_of
from backend.analysis.figures import Figure, figure_in
from backend.analysis.sides import Sides, latest, reach, sharpest_step, sides_of
from backend.database.outcomes import Rows
from backend.language.pt.units import MONEY
from backend.query import model as q
from backend.query.compile import TIME_FORMATS
from backend.query.words.narrator import narrated
from backend.query.words.portuguese import capitalised, listed, sentence

ROWS_SHOWN = 8
REST = "Demais"
DIMENSIONS_SAID = 3
UNEVEN = 0.5  # of the change, in one value and beyond what its size accounts for
NO_CAUSE = "Os dados mostram onde mudou, não o motivo."
NO_DIMENSION = "Não encontrei nos dados um recorte que separe essa diferença."


def explained(query: q.Query, why: Why, desk: Desk) -> Report:
    """The change in the figure that `query` computes. Raises NoAnalysis."""
    figure, sides = _compared(query, why, desk)
    names = [spans.said(period, desk.today) for period in (sides.before, sides.after)]
    tests = figure.during(sides.before), figure.during(sides.after)
    before, after = (figure.value(test, desk) for test in tests)
    if before is None or after is None or before == after == 0:
        lacking = names[before is not None]
        raise NoAnalysis(" ".join([f"Não há registros {lacking} para comparar.", *sides.notes]))
    change = Change(figure, tests, before, after)
    told, shown, named = _sources(change, desk)
    content = " ".join([_headline(change, why.move, names), *told, *sides.notes])
    subject, title = figure.total(tests[1]), capitalised(figure.term.label)
    method = f"{narrated(subject, desk.schema).interpretation} Comparado com o mesmo cálculo {sides.before}."
    rows = _rows(shown.slices, named, change) if shown else []
    columns = (capitalised(shown.noun.singular) if shown else "Recorte", *map(_heading, names), "Efeito")
    unit = figure.term.style.unit
    return Report(
        content,
        method,
        query if query.groups and not why.period else subject,
        shown.fetched if shown else desk.fetch(subject),
        Rows(columns, tuple(rows or [_row("Total", before, after, change.size)])),
        money=columns[1:] if unit == MONEY else (),
        title=f"{title} por {shown.noun.singular}" if shown else title,
        plotted=columns[1:3],
        axis=f"{title} ({unit.symbol})" if unit and unit.symbol else title,
    )


def _compared(query: q.Query, why: Why, desk: Desk) -> tuple[Figure, Sides]:
    """The periods that the question names come first, then those of the answer that it follows."""
    figure, own = figure_in(query, desk.schema)
    last, period, against = reach(figure, desk), why.period, why.against
    buckets = [key for key in query.groups if isinstance(key, q.Bucket) and key.unit in TIME_FORMATS]
    if (
        buckets
        and not (period or against)
        and (step := sharpest_step(figure, buckets[0], own, why.move, last, desk))
    ):
        return figure, step
    period = period or (own if own and own.start else latest(figure, last))
    return figure, sides_of(figure, period, against and spans.matched(against, period), last, desk.today)


def _sources(change: Change, desk: Desk) -> tuple[list[str], Breakdown | None, Sequence[Slice]]:
    """What to say of them, the breakdown to show, and the values named."""
    if telling.is_steady(change.before, change.after) or not change.before:
        return [], None, ()
    try:
        splitter = Splitter(change, desk)
    except Unrunnable:
        return [CANNOT_SPLIT], None, ()
    breakdowns = []
    for dimension in dimensions_of(change.figure):
        with suppress(Unrunnable):
            breakdowns.append(splitter.by(dimension))
    if not (breakdowns := [each for each in breakdowns if each.slices[1:]]):
        return [NO_DIMENSION], None, ()
    best, named = attributed(breakdowns)
    if not named:
        return [_spread(change, breakdowns)], breakdowns[0], ()
    return (
        [_concentrated(change, breakdowns[best], named, splitter.is_a_ratio), NO_CAUSE],
        breakdowns[best],
        named,
    )


def _headline(change: Change, move: Move, names: Sequence[str]) -> str:
    figure, before, after = change.figure, change.before, change.after
    is_steady = telling.is_steady(before, after)
    is_denied = move != "change" and (is_steady or (move == "fall") != (after < before))
    among = () if is_steady else (before, after)
    now, then = telling.amount(after, figure, *among), telling.amount(before, figure, *among)
    words = f"{telling.the_figure(figure)} {telling.moved(before, after, figure)}"
    return sentence(f"{'na verdade, ' * is_denied}{words}: {now} {names[1]}, contra {then} {names[0]}")


def _concentrated(change: Change, breakdown: Breakdown, named: Sequence[Slice], is_a_ratio: bool) -> str:
    figure, noun = change.figure, breakdown.noun.singular

    def part(one: Slice) -> str:
        label = one.label or f"registros sem {noun}"
        if not is_a_ratio:
            return f"{label}, com {telling.more_or_less(telling.amount(abs(one.effect), figure), one.effect)}"
        if one.before is None or one.after is None or (one.after - one.before) / change.size < 1:
            return f"{label}, cujo peso no total mudou"
        return f"{label}, que foi de {telling.amount(one.before, figure, one.after)} para {telling.amount(one.after, figure, one.before)}"

    share = sum(one.effect for one in named) / change.size
    extent = "toda a diferença" if share > 1 - telling.STEADY else f"{telling.percent(share)} da diferença"
    if share > 1.05:
        extent = "mais que toda a diferença: o restante compensou uma parte"
    return f"Por {noun}, {_the_move(change)} se concentra em {listed(map(part, named))}. Isso é {extent}."


def _spread(change: Change, breakdowns: Sequence[Breakdown]) -> str:
    """Where a few large rows swing a total, it is not evenly spread, and yet no value is to blame."""
    nouns = list(dict.fromkeys(each.noun.singular for each in breakdowns))
    tried = nouns if len(nouns) <= DIMENSIONS_SAID + 1 else [*nouns[:DIMENSIONS_SAID], "outros recortes"]
    is_even = all(largest_excess(each.slices) < UNEVEN for each in breakdowns)
    verdict = "está espalhada" if is_even else "não tem uma origem clara"
    return sentence(
        f"{_the_move(change)} {verdict}: olhei por {listed(tried)}, e nada foge da oscilação normal"
    )


def _the_move(change: Change) -> str:
    return "a queda" if change.size < 0 else "a alta"


def _rows(slices: Sequence[Slice], named: Sequence[Slice], change: Change) -> list[tuple[JsonValue, ...]]:
    """Those named, the others that moved most, and the rest as one, so that the effects add up."""
    ranked = sorted(slices, key=lambda one: (one not in named, one.is_a_remainder, -abs(one.effect)))
    rows = [
        _row(REST if one.is_a_remainder else one.label or "Não informado", one.before, one.after, one.effect)
        for one in ranked[:ROWS_SHOWN]
    ]
    if rest := ranked[ROWS_SHOWN:]:
        rows.append(_row(REST, None, None, sum(one.effect for one in rest)))
    return rows


def _row(label: str, *figures: float | None) -> tuple[JsonValue, ...]:
    return label, *(figure and round(figure, 6) for figure in figures)


def _heading(name: str) -> str:
    return capitalised(name.removeprefix("em "))
