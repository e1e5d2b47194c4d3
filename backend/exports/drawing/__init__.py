"""Draws a chart. Importing this brings in matplotlib, which takes a second."""

import io
import re
import threading
import warnings
from typing import Any

import matplotlib

from backend.exports.drawing.bars import draw_bars
from backend.exports.drawing.canvas import POINTS_PER_INCH, Canvas
from backend.exports.drawing.lines import draw_lines
from backend.exports.drawing.pie import draw_pie, is_a_whole
from backend.exports.plot import Plot
from backend.exports.view import View

# In an SVG the text stays text, in the reader's own font. It is laid out in DejaVu, a wider one.
_SVG_FONTS = "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif"
_SETTINGS: dict[Any, str] = {"font.family": "DejaVu Sans", "svg.fonttype": "none", "text.hinting": "none"}

# Matplotlib's fonts and settings belong to the whole process.
_lock = threading.Lock()

warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")  # an emoji in a name, say


def render(plot: Plot, view: View) -> bytes:
    with _lock, matplotlib.rc_context(_SETTINGS):
        canvas = Canvas(view)
        _draw(canvas, plot)
        image = io.BytesIO()
        canvas.figure.savefig(
            image,
            format=view.format,
            dpi=POINTS_PER_INCH * view.pixels_per_point,
            facecolor="none" if view.format == "svg" else canvas.theme.paper,
            metadata={"Title": plot.title},
        )
    return _for_the_web(image.getvalue()) if view.format == "svg" else image.getvalue()


def _draw(canvas: Canvas, plot: Plot) -> None:
    canvas.heading(plot.title)
    if plot.kind == "pie" and is_a_whole(plot):
        draw_pie(canvas, plot)
    elif plot.kind == "line":
        draw_lines(canvas, plot)
    else:
        draw_bars(canvas, plot)


def _for_the_web(svg: bytes) -> bytes:
    """The chart is laid out with a point for each CSS pixel."""
    sized = re.sub(rb'width="([\d.]+)pt" height="([\d.]+)pt"', rb'width="\1" height="\2"', svg, count=1)
    return re.sub(rb"""(<text style="[^"]*)'DejaVu Sans'""", rb"\1" + _SVG_FONTS.encode(), sized)
