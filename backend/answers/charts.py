"""A chart, where the rows suit one or the user asks. It names columns; the data is the reply's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from backend.answers.result import Result
from backend.query.model import Versus
from backend.query.words.interpretation import measured
from backend.query.words.portuguese import capitalised, listed
from backend.query.words.stages import Staged, side_of
from backend.understanding.reading import ChartWish

ChartType = Literal["bar", "line", "pie"]

MOST_BARS = 30  # unless the user asks
FEWEST_POINTS_ON_A_LINE = 3
_NAMES: dict[ChartType, str] = {"bar": "barras", "line": "linha", "pie": "pizza"}


@dataclass(frozen=True)
class Chart:
    chart_type: ChartType
    title: str
    x_axis: str | None  # None where one row holds both sides of a comparison: each is then a bar
    y_axis: tuple[str, ...]
    y_axis_label: str
    y_labels: tuple[str, ...] | None = None  # where the columns' names would not tell them apart

    def described(self, *, english: bool = False) -> str:
        if english:
            return f"I showed a {self.chart_type} chart: {self.title}."
        return f"Mostrei um gráfico de {_NAMES[self.chart_type]}: {self.title}."


def chart_for(result: Result, wish: ChartWish | None) -> Chart | None:
    series = _series(result)
    x = _axis(result, series)
    if x is None or not series or not (wish or _suits_a_chart(result, x)):
        return None
    captions = listed(map(result.caption, series), "and" if result.formats.english else "e")
    unit = result.term(series[0]).style.unit
    return Chart(
        _chart_type(result, x, series, wish),
        capitalised(_title(result, x, captions)),
        result.table.columns[x],
        tuple(result.table.columns[column] for column in series),
        capitalised(captions) + (f" ({unit.symbol})" if unit else ""),
    )


def comparison_chart(result: Result, versus: Versus) -> Chart | None:
    """The two sides as bars, beside each other in each group."""
    outline, names = result.outline, result.table.columns
    assert isinstance(outline, Staged)
    *groups, first, second, _difference, _growth = range(len(names))
    axes = [column for column in groups if column in result.spoken]
    if (
        len(axes) > 1
        or len(result.rows) > MOST_BARS
        or not all(_holds_numbers(result, n) for n in (first, second))
    ):
        return None
    figure, unit = outline.figure, outline.figure.style.unit
    sides = (side_of(side, result.formats.schema) for side in (versus.first, versus.second))
    return Chart(
        "bar",
        capitalised(figure.over(outline.subject) + "".join(f" por {result.caption(x)}" for x in axes)),
        names[axes[0]] if axes else None,
        (names[first], names[second]),
        capitalised(figure.label) + (f" ({unit.symbol})" if unit and unit.symbol else ""),
        tuple(capitalised(re.sub("^(em|para) ", "", side)) for side in sides),
    )


def _series(result: Result) -> list[int]:
    """The numbers that can share an axis with the first."""
    numeric = [n for n in result.details if result.term(n).is_measure and _holds_numbers(result, n)]
    return [n for n in numeric if result.term(n).style.unit == result.term(numeric[0]).style.unit]


def _axis(result: Result, series: Sequence[int]) -> int | None:
    """With two groups, one axis could not tell the rows apart."""
    if result.outline.is_summary:
        return None
    for column in result.heading:
        is_unique = len({repr(row[column]) for row in result.rows}) == len(result.rows)
        if column not in series and (is_unique or (len(result.heading) == 1 and result.outline.plain)):
            return column
    return None


def _suits_a_chart(result: Result, x: int) -> bool:
    outline = result.outline
    compares = bool(outline.measures) or outline.is_ranking or (not outline.plain and len(result.spoken) == 2)
    fits = len(result.rows) <= MOST_BARS or _runs_in_time(result, x)
    return compares and fits and len(result.rows) > 1 and not result.table.truncated


def _chart_type(result: Result, x: int, series: Sequence[int], wish: ChartWish | None) -> ChartType:
    if wish == "pie":
        values = [row[series[0]] for row in result.rows]
        are_parts = all(isinstance(value, int | float) and value >= 0 for value in values)
        return "pie" if are_parts and len(series) == 1 else "bar"
    if wish in ("bar", "line"):
        return wish
    return "line" if _runs_in_time(result, x) and len(result.rows) >= FEWEST_POINTS_ON_A_LINE else "bar"


def _title(result: Result, x: int, captions: str) -> str:
    outline = result.outline
    if result.formats.english:
        return f"{captions} by {result.caption(x)}"
    if outline.plain and outline.measures:
        return measured(outline)
    if outline.plain:
        return f"{captions} {outline.items.the('de')}"
    return f"{captions} por {result.caption(x)}"


def _runs_in_time(result: Result, x: int) -> bool:
    moments = [str(row[x]).zfill(2) for row in result.rows if row[x] is not None]
    return result.term(x).style.is_time and moments == sorted(moments)


def _holds_numbers(result: Result, column: int) -> bool:
    values = [row[column] for row in result.rows if row[column] is not None]
    return bool(values) and all(isinstance(v, int | float) and not isinstance(v, bool) for v in values)
