"""The frame of a chart whose values go up: its scale, its grid and the labels along its foot."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from backend.exports.drawing.canvas import GAP, LINE, SMALL, Canvas, shortened, widest, width_of
from backend.exports.plot import Plot

SHORTEST, TALLEST = 190, 290
ROOM_FOR_A_TICK = 38
TICK_DIGITS = 6
EVEN_STEPS = (1, 2, 3, 4, 6, 12)  # so that the same months are named in every year


@dataclass(frozen=True)
class Frame:
    left: float
    right: float
    top: float
    bottom: float
    ticks: Sequence[float]  # from the lowest to the highest, with zero among them

    def y(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.bottom - share * (self.bottom - self.top)


def draw_frame(canvas: Canvas, plot: Plot) -> Frame:
    canvas.preamble(plot)
    height = canvas.room(min(TALLEST, max(SHORTEST, canvas.width * 0.45)))
    ticks = _ticks(plot.numbers, max(2, int(height / ROOM_FOR_A_TICK)))
    labels = [shortened(plot.brief(tick, TICK_DIGITS), canvas.span / 3, SMALL) for tick in ticks]
    left, top = canvas.left + widest(labels, SMALL) + GAP, canvas.top + GAP
    frame = Frame(left, canvas.right, top, max(top + 1, canvas.top + height - LINE - 2), ticks)
    for tick, label in zip(ticks, labels, strict=True):
        y = frame.y(tick)
        canvas.rule((frame.left, frame.right), (y, y), canvas.theme.grid if tick else canvas.theme.muted)
        canvas.text(frame.left - GAP, y, label, SMALL, canvas.theme.muted, "right")
    canvas.finish(canvas.top + height)
    return frame


def label_foot(canvas: Canvas, frame: Frame, xs: Sequence[float], labels: Sequence[str]) -> None:
    """Every label, or every second, third and so on: as many as fit."""
    labels = [shortened(label, canvas.span / 2.5, SMALL) for label in labels]
    pace = (xs[-1] - xs[0]) / (len(xs) - 1) if len(xs) > 1 else math.inf
    needed = math.ceil((widest(labels, SMALL) + GAP) / pace)
    step, free_from = next((step for step in EVEN_STEPS if step >= needed), needed), 0.0
    for x, label in list(zip(xs, labels, strict=True))[::step]:
        half = width_of(label, SMALL) / 2
        middle = min(x, canvas.width - half - 1)
        if middle - half >= free_from:
            canvas.rule((x, x), (frame.bottom, frame.bottom + 4), canvas.theme.muted)
            canvas.text(middle, frame.bottom + LINE - 5, label, SMALL, canvas.theme.muted, "center")
            free_from = middle + half + GAP / 2


def _ticks(numbers: Sequence[float], most_steps: int) -> list[float]:
    low, high = min([0, *numbers]), max([0, *numbers])
    are_whole = all(number == int(number) for number in numbers)
    locator = MaxNLocator(most_steps, steps=[1, 2, 2.5, 5, 10], integer=are_whole)
    # A little headroom keeps a value's label inside the frame.
    return [float(tick) for tick in locator.tick_values(low * 1.08, high * 1.08 or (0 if low else 1))]
