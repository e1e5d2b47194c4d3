import pytest

from backend.answers.charts import Chart
from tests.answers.support import Asker

BY_STATUS = "SELECT status, COUNT(*) AS n FROM reservas GROUP BY status"
BY_MONTH = "SELECT strftime('%Y-%m', data_reserva) AS mes, SUM(valor) AS total FROM reservas GROUP BY mes"
TWO_GROUPS = "SELECT status, origem_id, COUNT(*) FROM reservas GROUP BY 1, 2"


def test_a_series_is_a_line_and_the_history_says_so(rentals: Asker) -> None:
    answer = rentals.answer(BY_MONTH)
    title = "Valor total das reservas por mês de reserva"
    assert answer.chart == Chart("line", title, "mes", ("total",), "Valor total (R$)")
    assert answer.history_message == f"{answer.content} Mostrei um gráfico de linha: {title}."


@pytest.mark.parametrize(
    ("sql", "wish", "chart_type"),
    [
        (BY_STATUS, None, "bar"),
        (BY_STATUS, "pie", "pie"),
        (BY_MONTH, "bar", "bar"),
        (f"{BY_MONTH} ORDER BY total DESC", None, "bar"),
        ("SELECT status, -COUNT(*) FROM reservas GROUP BY status", "pie", "bar"),
        ("SELECT id, valor FROM reservas ORDER BY valor DESC LIMIT 3", None, "bar"),
        ("SELECT id, valor FROM reservas", None, None),
        ("SELECT id, valor FROM reservas", "any", "bar"),
        ("SELECT nome, ano_nascimento FROM clientes", "any", None),
        ("SELECT COUNT(*), SUM(valor) FROM reservas", "any", None),
        (TWO_GROUPS, "any", None),
    ],
)
def test_the_shape_and_the_wish_choose(
    rentals: Asker, sql: str, wish: str | None, chart_type: str | None
) -> None:
    answer = rentals.answer(sql, chart=wish)
    assert (answer.chart and answer.chart.chart_type) == chart_type
    assert ("não tem a forma de um gráfico" in answer.content) == bool(wish and not chart_type)


def test_the_axis_is_the_name_and_the_series_share_a_unit(rentals: Asker) -> None:
    chart = rentals.answer(
        """SELECT c.id, c.nome, SUM(valor) AS soma, COUNT(*) AS n, AVG(valor) AS media
        FROM reservas JOIN clientes c ON c.id = cliente_id GROUP BY c.id, c.nome"""
    ).chart
    assert chart is not None
    assert (chart.x_axis, chart.y_axis) == ("nome", ("soma", "media"))
