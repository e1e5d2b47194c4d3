"""A line chart. A missing value is a gap, never a zero."""

import math
from collections.abc import Sequence

from backend.exports.drawing.canvas import GAP, SMALL, Canvas, width_of
from backend.exports.drawing.frame import Frame, draw_frame, label_foot
from backend.exports.plot import Plot, Series

ROOM_FOR_A_DOT = 12


def draw_lines(canvas: Canvas, plot: Plot) -> None:
    frame = draw_frame(canvas, plot)
    xs = _positions(plot, frame, inset=width_of(plot.labels[-1][:10], SMALL) / 2)
    label_foot(canvas, frame, xs, plot.labels)
    for series, colour in zip(plot.series, canvas.theme.colours, strict=False):
        _draw_line(canvas, frame, xs, series, colour, is_filled=len(plot.series) == 1)
    if len(plot.series) == 1 and plot.numbers and max(plot.numbers) > 0:
        _label_the_peak(canvas, frame, xs, plot)


def _positions(plot: Plot, frame: Frame, inset: float) -> list[float]:
    """By the calendar where there is one, so that a month with no row leaves its space."""
    places = plot.days or range(len(plot.labels))
    left, right = frame.left + GAP, frame.right - max(GAP, inset)
    if len(places) == 1:
        return [(left + right) / 2]
    return [left + (right - left) * (place - places[0]) / (places[-1] - places[0]) for place in places]


def _draw_line(
    canvas: Canvas, frame: Frame, xs: Sequence[float], series: Series, colour: str, *, is_filled: bool
) -> None:
    ys = [math.nan if value is None else frame.y(value) for value in series.values]
    has_room = (frame.right - frame.left) / len(xs) >= ROOM_FOR_A_DOT
    around = [None, *series.values, None]
    dots = [n for n in range(len(xs)) if has_room or (around[n] is None and around[n + 2] is None)]
    canvas.axes.plot(xs, ys, color=colour, linewidth=2, marker="o", markersize=4.5, markevery=dots)
    if is_filled:
        canvas.axes.fill_between(xs, ys, frame.y(0), color=colour, alpha=0.1, linewidth=0)


def _label_the_peak(canvas: Canvas, frame: Frame, xs: Sequence[float], plot: Plot) -> None:
    peak = max(plot.numbers)
    label = plot.brief(peak)
    half = width_of(label, SMALL, bold=True) / 2
    x = max(frame.left + half, min(frame.right - half, xs[plot.series[0].values.index(peak)]))
    canvas.text(x, frame.y(peak) - 11, label, SMALL, canvas.theme.ink, "center", bold=True)
