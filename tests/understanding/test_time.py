"""Lapses, bills, spans of time and the calendar, on both engines and however dates are stored."""

import pytest

from tests.understanding.support import Conversation, cases, company, sqlite_file

# Today is Thursday, 14 August 2025.
STORED_OTHERWISE = """
CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT);
CREATE TABLE boletos (
  id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes (id), data_emissao TEXT,
  data_vencimento TEXT, data_baixa TEXT, valor NUMERIC(10, 2), saldo NUMERIC(10, 2)
);
CREATE TABLE chamados (id INTEGER PRIMARY KEY, data_abertura TIMESTAMP, data_fechamento TIMESTAMP);
CREATE TABLE entregas (id INTEGER PRIMARY KEY, data_coleta TIMESTAMP, data_chegada DATE);
INSERT INTO entregas VALUES
  (1, '2025-08-01 18:00:00', '2025-08-01'), (2, '2025-08-01 18:00:00', '2025-08-04');
INSERT INTO clientes VALUES (1, 'Alda Reis'), (2, 'Breno Luz');
INSERT INTO boletos VALUES
  (1, 1, '20250601', '20250701', '20250705', 100, 0), (2, 1, '20250602', '20250813', '20250810', 200, 50),
  (3, 2, '20250603', '20250814', '        ', 400, 400), (4, 2, '20250609', '20260110', '        ', 800, 800),
  (5, 2, '20250104', '20250110', '        ', 1600, 1600);
INSERT INTO chamados VALUES
  (1, '2025-08-01 08:00:00', '2025-08-01 20:00:00'), (2, '2025-08-02 09:00:00', '2025-08-04 21:00:00'),
  (3, '2025-08-05 10:00:00', NULL);
"""
ANSWERS = {
    "Quanto temos vencido?": "SELECT 1650",
    "Quanto temos a receber em janeiro?": "SELECT 800",
    "Qual o atraso médio dos boletos vencidos?": "SELECT 108.5",
    "Quantos boletos a vencer?": "SELECT 2",
    "Quantos boletos foram emitidos às segundas?": "SELECT 2",
    "Em quantos dias os boletos são pagos?": "SELECT 51.5",
    "Quantos dias, em média, entre a abertura e o fechamento dos chamados?": "SELECT 1.5",
    "Quantos dias, em média, entre a coleta e a chegada das entregas?": "SELECT 1.5",
    "Quantas horas, em média, entre a abertura e o fechamento dos chamados?": "SELECT 36",
}


@pytest.mark.parametrize("engine", ["companies", "postgres_companies"])
@pytest.mark.parametrize(("database", "title", "turns"), cases("time"))
def test_dialogue(request, engine, database, title, turns):
    conversation = Conversation(request.getfixturevalue(engine)[database])
    for question, expected in turns.items():
        conversation.expect(question, expected)


@pytest.mark.parametrize("engine", ["sqlite", "postgres"])
def test_dates_as_digits_and_as_timestamps(request, tmp_path, engine):
    path = sqlite_file(tmp_path / "bills.sqlite", STORED_OTHERWISE)
    url = f"sqlite:///{path}"
    if engine == "postgres":
        server = request.getfixturevalue("postgres_server")
        server.execute(STORED_OTHERWISE, created := server.create_database())
        url = server.url(created)
    with company(url, path) as firm:
        for question, expected in ANSWERS.items():
            Conversation(firm).expect(question, expected)


def test_a_follow_up_holds_after_a_restart(companies, sqlite_files):
    """Another process has only the last query's SQL."""
    before = Conversation(companies["wholesale"])
    before.ask("Quais clientes compraram em maio e não em junho?")
    path = sqlite_files["wholesale"]
    with company(f"sqlite:///{path}", path) as restarted:
        Conversation(restarted, memory=before.memory).expect(
            "Quanto eles compraram em 2024?",
            "SELECT SUM(valor_total) FROM pedidos WHERE data_pedido LIKE '2024%' AND cliente_id IN ("
            "SELECT cliente_id FROM pedidos WHERE data_pedido LIKE '2025-05%' "
            "EXCEPT SELECT cliente_id FROM pedidos WHERE data_pedido LIKE '2025-06%')",
        )
