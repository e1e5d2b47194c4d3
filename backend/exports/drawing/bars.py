"""A bar chart: upright where the labels allow it, and otherwise lying down."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from backend.exports.drawing.canvas import BODY, GAP, LINE, SMALL, Canvas, shortened, widest
from backend.exports.drawing.frame import draw_frame, label_foot
from backend.exports.plot import Plot

MOST_ROWS = 40
MOST_UPRIGHT_BARS = 400
THICKEST_UPRIGHT, THICKEST, THINNEST = 64, 20, 12
ROOM_FOR_THE_SCALE = 70
LABELS_SHARE, VALUES_SHARE = 0.42, 0.45  # of the width, at most
MOST_STRETCH = 1.6  # to fill a height that the caller fixed

Wording = Callable[[float | None], str]


@dataclass(frozen=True)
class Bar:
    row: int
    place: int  # among the bars of its row
    value: float | None
    colour: str


@dataclass(frozen=True)
class Rows:
    """Where the bars of a chart that lies down go."""

    left: float
    top: float
    height: float  # of each
    heading: float  # the part of that height which a label above the bars takes

    def band(self, bar: Bar, bars_per_row: int) -> tuple[float, float]:
        free = self.height - self.heading
        pace = min(THICKEST * (1 if self.heading else MOST_STRETCH), free * 0.8 / bars_per_row)
        inset = self.heading or (free - pace * bars_per_row) / 2
        top = self.top + bar.row * self.height + inset + pace * bar.place
        return top, top + pace


def draw_bars(canvas: Canvas, plot: Plot) -> None:
    slot = (canvas.span - ROOM_FOR_THE_SCALE) / len(plot.labels)
    if plot.runs_in_time or widest(plot.labels, SMALL) + GAP <= slot:
        _draw_upright(canvas, plot.first(MOST_UPRIGHT_BARS))
    else:
        _draw_lying(canvas, plot.first(MOST_ROWS))


def _bars(canvas: Canvas, plot: Plot) -> Iterator[Bar]:
    for place, (series, colour) in enumerate(zip(plot.series, canvas.theme.colours, strict=False)):
        for row, value in enumerate(series.values):
            yield Bar(row, place, value, colour)


def _wording_within(plot: Plot, room: float) -> Wording | None:
    values = [value for series in plot.series for value in series.values]
    wordings: list[Wording] = [plot.exact, plot.brief]
    return next((say for say in wordings if widest([say(value) for value in values], SMALL) <= room), None)


def _draw_upright(canvas: Canvas, plot: Plot) -> None:
    frame, count = draw_frame(canvas, plot), len(plot.series)
    slot = (frame.right - frame.left) / len(plot.labels)
    middles = [frame.left + slot * (row + 0.5) for row in range(len(plot.labels))]
    label_foot(canvas, frame, middles, plot.labels)
    pace = min(THICKEST_UPRIGHT, slot * 0.76 / count)
    say = _wording_within(plot, (slot if count == 1 else pace) - 4)
    for bar in _bars(canvas, plot):
        x, value = middles[bar.row] + pace * (bar.place - (count - 1) / 2), bar.value or 0
        canvas.box((x - pace * 0.47, x + pace * 0.47), (frame.y(0), frame.y(value)), bar.colour)
        if say:
            y = frame.y(value) + (9 if value < 0 else -9)
            canvas.text(x, y, say(bar.value), SMALL, canvas.theme.ink, "center")


def _draw_lying(canvas: Canvas, plot: Plot) -> None:
    plot = _as_many_as_fit(canvas, plot)
    canvas.preamble(plot)
    rows = _lay_out(canvas, plot)
    for row, label in enumerate(plot.labels):
        _label_row(canvas, rows, row, label)
    _draw_rows(canvas, plot, rows)
    canvas.finish(rows.top + rows.height * len(plot.labels))


def _as_many_as_fit(canvas: Canvas, plot: Plot) -> Plot:
    tightest = len(plot.series) * THINNEST + (1 if len(plot.series) == 1 else GAP)
    preamble = LINE * (1 + (len(plot.series) > 1)) + GAP
    room = canvas.room(tightest * len(plot.labels) + preamble) - preamble
    return plot.first(max(1, int(room / tightest)))


def _lay_out(canvas: Canvas, plot: Plot) -> Rows:
    """Labels too long to stand beside their bars go above them, if there is the height for it."""
    count, bars = len(plot.labels), len(plot.series)
    beside = widest(plot.labels, BODY) + GAP + 1
    wanted = count * (LINE + bars * (THINNEST + 2) + GAP)
    if beside > canvas.span * LABELS_SHARE and canvas.room(wanted) >= wanted - count * GAP:
        left, heading = canvas.left, LINE
    else:
        left, heading = canvas.left + min(beside, canvas.span * LABELS_SHARE), 0
        wanted = count * (max(THICKEST, bars * (THINNEST + 2)) + GAP)
    return Rows(left, canvas.top, min(MOST_STRETCH * wanted, canvas.room(wanted)) / count, heading)


def _label_row(canvas: Canvas, rows: Rows, row: int, label: str) -> None:
    top, ink = rows.top + row * rows.height, canvas.theme.ink
    if rows.heading:
        canvas.text(rows.left, top + LINE / 2, shortened(label, canvas.span, BODY), BODY, ink)
    else:
        end = rows.left - GAP
        canvas.text(end, top + rows.height / 2, shortened(label, end - canvas.left, BODY), BODY, ink, "right")


def _draw_rows(canvas: Canvas, plot: Plot, rows: Rows) -> None:
    """A value is written to the right of its bar, or of zero if it is negative."""
    bars, span = list(_bars(canvas, plot)), canvas.right - rows.left
    say = _wording_within(plot, span * VALUES_SHARE) or plot.brief
    low, high = min([0, *plot.numbers]), max([0, *plot.numbers])
    scale = max(1, span - GAP - widest([say(bar.value) for bar in bars], SMALL)) / ((high - low) or 1)
    zero = rows.left - low * scale
    for bar in bars:
        top, bottom = rows.band(bar, len(plot.series))
        end = zero + (bar.value or 0) * scale
        canvas.box((zero, end), (top + 1, bottom - 1), bar.colour)
        canvas.text(max(zero, end) + 6, (top + bottom) / 2, say(bar.value), SMALL, canvas.theme.muted)
        if low < 0:
            canvas.rule((zero, zero), (top - 2, bottom + 2), canvas.theme.muted)
