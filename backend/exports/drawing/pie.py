"""A pie chart, as a ring and a key that gives each part's figures."""

from dataclasses import dataclass

from matplotlib.patches import Wedge

from backend.exports.drawing.canvas import BODY, GAP, SMALL, Canvas, shortened, widest
from backend.exports.plot import Plot
from backend.language.pt.units import PERCENT

DIAMETER, SMALLEST_DIAMETER = 190, 60
RING_SHARE = 0.34  # of the width, when the key is beside it
KEY_ROW = 23
KEY_BESIDE_FROM = 480  # of width
KEY_WIDTH, KEY_FIGURES = 400, 200  # in all, and beyond its labels


@dataclass(frozen=True)
class Part:
    label: str
    value: float
    share: float
    colour: str


def is_a_whole(plot: Plot) -> bool:
    """Shares of a list that was cut, or of negative values, would be false."""
    return len(plot.series) == 1 and not plot.is_cut and sum(plot.numbers) > 0 and min(plot.numbers) >= 0


def draw_pie(canvas: Canvas, plot: Plot) -> None:
    parts = _parts(plot, canvas.theme.colours)
    canvas.top += 1.5 * GAP
    key_height, is_beside = KEY_ROW * len(parts), canvas.width >= KEY_BESIDE_FROM
    height = canvas.room(max(DIAMETER, key_height) if is_beside else DIAMETER + GAP + key_height)
    row = min(KEY_ROW, height / len(parts))
    if is_beside or height < key_height + SMALLEST_DIAMETER:
        diameter = min(height, canvas.span * RING_SHARE)
        middle = canvas.top + height / 2
        _draw_ring(canvas, parts, (canvas.left + diameter / 2, middle), diameter / 2)
        _draw_key(canvas, plot, parts, (canvas.left + diameter * 1.16, middle - row * len(parts) / 2), row)
    else:
        diameter = min(height - key_height - GAP, canvas.span)
        _draw_ring(canvas, parts, (canvas.width / 2, canvas.top + diameter / 2), diameter / 2)
        _draw_key(canvas, plot, parts, (canvas.left, canvas.top + diameter + GAP), row)
    canvas.finish(canvas.top + height)


def _parts(plot: Plot, colours: tuple[str, ...]) -> list[Part]:
    """The largest first. Those beyond the colours are added up as one."""
    pairs = zip(plot.labels, plot.series[0].values, strict=True)
    ranked = sorted(
        ((label, value) for label, value in pairs if value is not None), key=lambda pair: -pair[1]
    )
    if len(ranked) > len(colours):
        kept, rest = ranked[: len(colours) - 1], ranked[len(colours) - 1 :]
        ranked = [*kept, (f"Outros ({len(rest)})", sum(value for _, value in rest))]
    total = sum(plot.numbers)
    return [Part(*pair, pair[1] / total, colour) for pair, colour in zip(ranked, colours, strict=False)]


def _draw_ring(canvas: Canvas, parts: list[Part], centre: tuple[float, float], radius: float) -> None:
    angle = -90.0  # The y axis points down, so angles grow clockwise.
    for part in (part for part in parts if part.share):
        sweep = 360 * part.share
        gap = min(0.6, sweep / 4) if part.share < 1 else 0
        wedge = Wedge(centre, radius, angle + gap, angle + sweep - gap, width=radius * 0.42)
        wedge.set(facecolor=part.colour, linewidth=0)
        canvas.axes.add_artist(wedge)
        angle += sweep


def _draw_key(canvas: Canvas, plot: Plot, parts: list[Part], corner: tuple[float, float], row: float) -> None:
    left, top = corner
    right = min(canvas.right, left + max(KEY_WIDTH, widest(plot.labels, BODY) + KEY_FIGURES))
    shares = [plot.formats.quantity(_percent(part.share), PERCENT) for part in parts]
    values_end = right - widest(shares, BODY) - 2 * GAP
    values = [plot.exact(part.value) for part in parts]
    if widest(values, SMALL) > (values_end - left) * 0.4:
        values = [plot.brief(part.value) for part in parts]
    for n, part in enumerate(parts):
        y = top + row * (n + 0.5)
        x = canvas.swatch(left, y, part.colour)
        label = shortened(part.label, values_end - widest(values, SMALL) - GAP - x, BODY)
        canvas.text(x, y, label, BODY, canvas.theme.ink)
        canvas.text(values_end, y, values[n], SMALL, canvas.theme.muted, "right")
        canvas.text(right, y, shares[n], BODY, canvas.theme.ink, "right", bold=True)


def _percent(share: float) -> float:
    """To one decimal, unless that would pass a part off as nothing or as all."""
    rounded = round(100 * share, 1)
    return 100 * share if rounded in (0, 100) else rounded
