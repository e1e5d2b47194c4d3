"""Files as banks, systems and people save them, in habits/, and the right value for each."""

from pathlib import Path

import pytest

from tests.spreadsheets.support import run_import

HABITS = Path(__file__).with_name("habits")
RIGHT = {
    "extrato-saldo-espacado.csv": ("count(*), sum(valor)", [4, 2250]),
    "extrato-duas-linhas.csv": ("count(*), min(historico)", [3, "Pagto Cobranca Grafica Seixo"]),
    "horas-extras.xlsx": ("sum(horas_extras), max(horas_extras), nome", [147.5, 102, "Selma Paiva"]),
    "formula-arrastada.xlsx": ("count(*), sum(total)", [3, 304]),
    "cidade-em-maiusculas.csv": ("count(DISTINCT cidade), sum(cidade = 'Recife')", [3, 2]),
    "dolar.csv": ("sum(valor_usd)", [1700]),
    "protheus.csv": (
        "count(*), sum(e1_valor), max(e1_vencto), max(e1_baixa)",
        [2, 1500, "2025-04-01", "2025-03-28"],
    ),
    "utc.csv": ("sum(valor) FILTER (WHERE criado_em LIKE '2025-03%')", [300]),
}


def imported(name, folder):
    return run_import(folder, {name: (HABITS / name).read_bytes()}, "--table", "t")


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_value(name, tmp_path):
    selected, right = RIGHT[name]

    outcome = imported(name, tmp_path)

    assert outcome.query(f"SELECT {selected} FROM t") == [right]
    assert "Warning" not in outcome.output


def test_the_time_zone_is_the_setting(tmp_path, monkeypatch):
    monkeypatch.setenv("TIME_ZONE", "Asia/Tokyo")

    assert imported("utc.csv", tmp_path).query("SELECT min(criado_em) FROM t") == [["2025-03-11 00:00:00"]]
