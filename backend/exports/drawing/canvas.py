"""A figure that is filled from the top down, in CSS pixels, with text measured before it is placed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import BoxStyle, FancyBboxPatch
from matplotlib.textpath import text_to_path

from backend.exports.plot import Plot
from backend.exports.view import USUAL_WIDTH, View

TITLE, BODY, SMALL = 14, 12, 11  # font sizes
LINE = 19
GAP = 8
POINTS_PER_INCH = 72
_HAIR = 1e-9  # keeps a size from being rounded down to the pixel before

Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    muted: str
    grid: str
    colours: tuple[str, ...]  # the first is the accent, and the last is for "the rest"


THEMES = {
    "light": Theme(
        paper="#ffffff",
        ink="#1b2430",
        muted="#596573",
        grid="#0000001a",
        colours=("#0f766e", "#e08e0b", "#4f63d2", "#cf4568", "#5cc2b5", "#8f56c2", "#7a9a2e", "#94a3a1"),
    ),
    "dark": Theme(
        paper="#171c24",
        ink="#e8ecf1",
        muted="#a5aebb",
        grid="#ffffff22",
        colours=("#2cb9a8", "#f2b04b", "#8b9bf4", "#f07f9c", "#a5e6dc", "#bf93e8", "#aac661", "#6f807d"),
    ),
}


class Canvas:
    """`top` is where the free space starts. Text is never read as mathematics: "R$" has a dollar sign."""

    def __init__(self, view: View) -> None:
        self.theme = THEMES[view.theme]
        self.width = view.width or USUAL_WIDTH
        self.margin = 2 if view.format == "svg" else 16  # A page gives an SVG its own padding.
        self.left, self.right, self.top = (
            float(self.margin),
            float(self.width - self.margin),
            float(self.margin),
        )
        self.figure = Figure()
        self.axes: Axes = self.figure.add_axes((0, 0, 1, 1), frameon=False)
        self.axes.set_axis_off()
        self._height = view.height

    @property
    def span(self) -> float:
        return self.right - self.left

    def room(self, wanted: float) -> float:
        """The height left under `top`, which is all that is wanted unless the caller fixed the size."""
        return wanted if self._height is None else max(LINE, self._height - self.margin - self.top)

    def finish(self, bottom: float) -> None:
        height = self._height or round(bottom + self.margin)
        self.figure.set_size_inches(
            (self.width + _HAIR) / POINTS_PER_INCH, (height + _HAIR) / POINTS_PER_INCH
        )
        self.axes.set(xlim=(0, self.width), ylim=(height, 0))

    def heading(self, title: str) -> None:
        for line in wrapped(title, self.span, TITLE, bold=True):
            self.text(self.left, self.top + LINE / 2, line, TITLE, self.theme.ink, bold=True)
            self.top += LINE

    def preamble(self, plot: Plot) -> None:
        """What a reader must know before the marks: that rows are missing, and which colour is which."""
        if plot.is_cut:
            note = f"Só os primeiros {len(plot.labels)} itens"
            self.text(self.left, self.top + LINE / 2, note, SMALL, self.theme.muted)
            self.top += LINE
        if len(plot.series) > 1:
            self._legend([series.name for series in plot.series])
        self.top += GAP

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        colour: str,
        align: Align = "left",
        *,
        bold: bool = False,
    ) -> None:
        """`y` is the middle of the line."""
        weight = "bold" if bold else "normal"
        self.axes.text(
            x, y + size * 0.35, text, size=size, color=colour, ha=align, weight=weight, parse_math=False
        )

    def box(self, xs: tuple[float, float], ys: tuple[float, float], colour: str) -> None:
        width, height = abs(xs[1] - xs[0]), abs(ys[1] - ys[0])
        if width and height:
            style = BoxStyle.Round(pad=0, rounding_size=min(3, width / 2, height / 2))
            self.axes.add_artist(FancyBboxPatch((min(xs), min(ys)), width, height, style, fc=colour, lw=0))

    def rule(self, xs: tuple[float, float], ys: tuple[float, float], colour: str) -> None:
        self.axes.plot(xs, ys, color=colour, linewidth=1, solid_capstyle="butt", zorder=0)

    def swatch(self, x: float, y: float, colour: str) -> float:
        """Returns where its text starts."""
        self.box((x, x + 10), (y - 5, y + 5), colour)
        return x + 16

    def _legend(self, names: Sequence[str]) -> None:
        x = self.left
        for name, colour in zip(names, self.theme.colours, strict=False):
            name = shortened(name, self.span - 2 * GAP, SMALL)
            if x > self.left and x + 2 * GAP + width_of(name, SMALL) > self.right:
                x, self.top = self.left, self.top + LINE
            x = self.swatch(x, self.top + LINE / 2 + 2, colour)
            self.text(x, self.top + LINE / 2 + 2, name, SMALL, self.theme.muted)
            x += width_of(name, SMALL) + 2 * GAP
        self.top += LINE + 2


def width_of(text: str, size: int, *, bold: bool = False) -> float:
    return sum(_letter_width(letter, bold) for letter in text) * size


def widest(texts: Sequence[str], size: int) -> float:
    return max((width_of(text, size) for text in texts), default=0)


def shortened(text: str, room: float, size: int, *, bold: bool = False) -> str:
    if width_of(text, size, bold=bold) <= room:
        return text
    while text and width_of(f"{text}…", size, bold=bold) > room:
        text = text[: min(len(text) - 1, int(room))].rstrip()
    return f"{text}…"


def wrapped(text: str, room: float, size: int, *, bold: bool = False, most_lines: int = 3) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most_lines or width_of(f"{lines[-1]} {word}", size, bold=bold) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, room, size, bold=bold) for line in lines]


@lru_cache(maxsize=1024)
def _letter_width(letter: str, bold: bool) -> float:
    """In ems. Between two bars, since a letter alone is measured without the space around it."""
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal", size=1)
    between, bars = (
        text_to_path.get_text_width_height_descent(t, font, False)[0] for t in (f"|{letter}|", "||")
    )
    return float(between - bars)
