import io
import random
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from PIL import Image

from backend.exports.drawing import render
from backend.exports.meanings import guessed_meanings
from backend.exports.plot import plot_of
from backend.exports.view import View
from tests.records.support import error_of

SVG = "{http://www.w3.org/2000/svg}"
TEAL = (0x0F, 0x76, 0x6E)


def texts_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def a_plot(kind, keys, *series, title="Total", unit="", truncated=False):
    columns = ["x", *(f"série {n}" for n in range(len(series)))]
    reply = {
        "chart_type": kind,
        "title": title,
        "x_axis": "x",
        "y_axis": columns[1:],
        "y_axis_label": f"Total ({unit})",
        "data": [dict(zip(columns, row, strict=True)) for row in zip(keys, *series, strict=True)],
        "truncated": truncated,
    }
    return plot_of(reply, dict(zip(columns, guessed_meanings(columns), strict=True)))


def drawn(plot, **view):
    return texts_in(render(plot, View(format="svg", **view)))


def test_a_replys_chart_comes_as_png_and_svg(ana):
    reply = ana.ask("Qual é o valor total dos pedidos por mês?")

    png = Image.open(io.BytesIO(ana.chart(reply, width=333, height=222).content)).convert("RGB")
    assert png.size == (333, 222)
    assert TEAL in {colour for _, colour in png.getcolors(10**6)}

    svg = ana.chart(reply, format="svg", width=640, theme="dark")
    assert (svg.headers["Content-Type"], ElementTree.fromstring(svg.content).get("width")) == (
        "image/svg+xml",
        "640",
    )
    assert {reply["title"], "jan/25", "fev/25", "R$ 100 mil"} <= set(texts_in(svg.content))


def test_a_chart_that_cannot_be_had_gets_a_clear_error(ana):
    reply = ana.ask("Quantos clientes temos?")
    assert error_of(ana.chart(reply)) == (404, "no_chart")
    assert error_of(ana.chart(reply, width=50_000)) == (422, "invalid_request")


@pytest.mark.parametrize(
    ("plot", "expected"),
    [
        (
            a_plot("bar", ["a", None], [-1234.5, None], unit="R$"),
            {"-R$ 1.234,50", "sem valor", "não informado"},
        ),
        (a_plot("bar", ["<b>&", "$x^$"], [1, 2], title="De R$ 1 a R$ 2"), {"<b>&", "$x^$", "De R$ 1 a R$ 2"}),
        (a_plot("line", ["2024-12-31", "2025-01-01"], [1, 999_999]), {"31/12/2024", "1 mi"}),
        (a_plot("line", "ab", [1, 2], [2, 1]), {"Série 0", "Série 1"}),
        (a_plot("pie", "abcdefghij", [10] * 10, unit="kg"), {"Outros (3)", "30 kg", "30%"}),
        (a_plot("bar", [f"Cliente {n}" for n in range(50)], range(50)), {"Só os primeiros 40 itens"}),
    ],
)
def test_figures_and_names_are_written_for_a_brazilian(plot, expected):
    assert expected <= set(drawn(plot))


@pytest.mark.parametrize("plot", [a_plot("pie", "ab", [3, 1], truncated=True), a_plot("pie", "ab", [3, -1])])
def test_no_share_is_shown_of_what_is_not_a_whole(plot):
    texts = drawn(plot)
    assert "3" in texts and not any("%" in text for text in texts)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_any_rows_are_drawn_at_any_size_from_any_thread():
    chance = random.Random(11)
    numbers = [None, 0, 1, -7, 0.00042, 1234567.891, 1e18, 1e308]
    keys = [None, "", "2025-01", "2025-02-30", "0001-01-01", "🚚\x00" * 99, "Recife", 7, True]

    def a_case():
        rows, values = chance.choice([1, 2, 5]), chance.sample(numbers, chance.choice([1, 3]))
        series = [chance.choices(values, k=rows) for _ in range(chance.choice([1, 1, 9]))]
        plot = a_plot(chance.choice(["bar", "line", "pie"]), chance.choices(keys, k=rows), *series)
        return plot, {"width": chance.choice([240, 2000]), "height": chance.choice([None, 160, 2000])}

    with ThreadPoolExecutor(4) as threads:
        drawings = threads.map(lambda case: drawn(case[0], **case[1]), [a_case() for _ in range(16)])
        assert all("Total" in texts for texts in drawings)
