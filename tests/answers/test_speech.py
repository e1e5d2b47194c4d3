"""Answers as they are heard, through the server."""

import random
from datetime import UTC, datetime

import pytest

from backend.answers.faithfulness import follows_from
from backend.chains.turn import Route
from backend.database.outcomes import Rows
from backend.language.pt.units import MONEY
from backend.query.words.formats import Formats
from tests.records.test_charts import texts_in
from tests.serving import model, on_both_databases, run_script, serve, shop_url, values

__all__ = ["model", "serve", "shop_url"]

FIRM = """
DROP TABLE pedidos; DROP TABLE clientes;
CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, cidade TEXT, limite_credito NUMERIC(12, 2));
CREATE TABLE pedidos (
    id INTEGER PRIMARY KEY, cliente_id INTEGER REFERENCES clientes (id), data DATE, status TEXT,
    valor NUMERIC(12, 2)
);
CREATE TABLE despesas_export_2024 (descricao TEXT, valor NUMERIC(12, 2));
INSERT INTO clientes VALUES
    (71, 'Padaria Aurora', 'Santos', 123456.78), (72, 'Mercado Bonfim', 'Recife', 500),
    (73, 'Hotel Castelo', 'Recife', 600), (74, 'Bar Duna', 'Natal', 700), (75, 'Loja Estrela', 'Natal', 800);
INSERT INTO pedidos VALUES
    (501, 71, '2025-01-10', 'faturado', 1241000.50), (502, 72, '2025-02-10', 'faturado', 1208000.25),
    (503, 73, '2025-03-10', 'faturado', 456789.10), (504, 74, '2025-04-10', 'faturado', 90000.50),
    (505, 75, '2025-05-06', 'faturado', 150.75), (506, 75, '2025-04-11', 'cancelado', 999);
INSERT INTO despesas_export_2024 VALUES ('Aluguel', 3000), ('Luz', 400);
"""
GLOSSARY = """
metrics:
  faturamento: {sql: SUM(pedidos.valor), where: "pedidos.status = 'faturado'"}
"""
DIALOGUES = [
    {
        "Quanto faturamos em janeiro?": "Faturamos R$ 1,2 milhão em janeiro.",
        "E em março?": "O faturamento foi de R$ 457 mil em março.",
    },
    {"Quanto a gente faturou em janeiro de 2025?": "Faturamos R$ 1,2 milhão em janeiro de 2025."},
    {"Quanto faturamos em maio?": "Faturamos R$ 150,75 em maio. O mês ainda não terminou."},
    {"Quantos pedidos cancelados tivemos em abril?": "Foi 1 pedido cancelado em abril."},
    {
        "Qual o faturamento por cliente?": "Faturamento por cliente: Padaria Aurora (R$ 1,24 milhão), "
        "Mercado Bonfim (R$ 1,21 milhão), Hotel Castelo (R$ 457 mil) e mais 2."
    },
    {
        "Qual cliente tem o maior limite de crédito?": "Padaria Aurora é o cliente com o maior limite de "
        "crédito: R$ 123.456,78.",
        "Qual a cidade dele?": "A cidade do cliente Padaria Aurora é Santos.",
    },
    {"Qual o valor do pedido 501?": "O valor do pedido 501 é R$ 1.241.000,50."},
    {"Qual o valor total das despesas?": "O valor total das despesas é R$ 3.400,00."},
    {
        "Faturamento mês a mês em 2025": "Faturamento em 2025, por mês: o maior valor é R$ 1,2 milhão "
        "(janeiro de 2025), e o menor, R$ 90 mil (abril de 2025). São 5 meses. "
        "Maio de 2025 ainda não terminou, e está em R$ 150,75."
    },
    {
        "Qual o mês com o menor faturamento em 2025?": "Abril de 2025 foi o mês com o menor faturamento de "
        "janeiro a abril de 2025: R$ 90 mil. O mês atual ainda não terminou, e ficou de fora.",
        "E o segundo?": "Em segundo lugar está março de 2025 (R$ 457 mil), por faturamento de janeiro "
        "a abril. O mês atual ainda não terminou, e ficou de fora.",
    },
    {
        "Qual o cliente de Recife com o maior limite de crédito?": "Hotel Castelo é o cliente da cidade "
        "Recife com o maior limite de crédito: R$ 600,00.",
        "E o segundo?": "Em segundo lugar está Mercado Bonfim (R$ 500,00), por limite de crédito dos "
        "clientes da cidade Recife.",
    },
]


@pytest.fixture
def firm(shop_url, serve, tmp_path):
    run_script(shop_url, FIRM)
    (glossary := tmp_path / "glossary.yaml").write_text(GLOSSARY)

    def start(**changes):
        prosa = serve(glossary_path=glossary, **changes)
        prosa.now = datetime(2025, 5, 6, 15, tzinfo=UTC)
        return prosa

    return start


@on_both_databases
def test_what_is_said(firm):
    prosa = firm()
    said = [{q: prosa.ask(q, str(n))["content"] for q in dialogue} for n, dialogue in enumerate(DIALOGUES)]
    assert said == DIALOGUES


def test_the_exact_figure_and_a_metrics_conditions_stay_in_the_reply(firm):
    prosa = firm()
    reply = prosa.ask("Quanto faturamos em janeiro?")
    assert values(reply) == [[1241000.5]]
    assert "faturados" in reply["interpretation"]
    chat = {"model": "prosa", "messages": [{"role": "user", "content": "Quanto faturamos em janeiro?"}]}
    completion = prosa.http.post("/v1/chat/completions", json=chat).json()
    assert "1.241.000,50" in completion["choices"][0]["message"]["content"]


def test_a_metrics_conditions_are_said_of_another_figure_that_they_narrow(firm, model):
    sql = "SELECT SUM(valor), COUNT(*) FROM pedidos WHERE status = 'faturado'"
    model.script(router=Route.DATA, sql_writer=sql)
    assert "nos pedidos faturados" in firm().ask("Qual o giro zeta?")["content"]


def test_a_model_does_not_get_to_call_a_running_month_the_worst(firm, model):
    sql = "SELECT strftime('%Y-%m', data), SUM(valor) FROM pedidos GROUP BY 1 ORDER BY 2 LIMIT 1"
    model.script(router=Route.DATA, sql_writer=sql, answer="O pior foi maio de 2025, com R$ 150,75.")
    reply = firm().ask("Qual o giro zeta?", custom_context="Seja breve.")
    assert reply["content"].startswith("Abril de 2025 foi o mês com o menor valor total")
    assert values(reply) == [["2025-04", 90999.5]]


@pytest.mark.parametrize(
    "question", ["Quanto faturamos em março?", "Qual cliente mais faturou?", "Quais os clientes?"]
)
def test_each_next_question_is_answered_with_no_model(firm, question):
    prosa = firm()
    offered = prosa.ask(question)["suggestions"]
    assert 1 <= len(offered) <= 3
    for session, sequel in enumerate(offered):
        prosa.ask(question, str(session))
        reply = prosa.ask(sequel, str(session))
        assert (reply["status"], reply["sql_source"]) == ("answered", "planner"), sequel


def test_a_month_before_the_data_is_not_offered(firm):
    prosa = firm()
    assert "E no mês anterior?" in prosa.ask("Quanto faturamos em março?", "a")["suggestions"]
    assert "E no mês anterior?" not in prosa.ask("Quanto faturamos em janeiro?", "b")["suggestions"]


@pytest.mark.parametrize("english", [False, True])
def test_a_model_may_round_as_prosa_does(rentals, english):
    draw, formats = random.Random(0), Formats(rentals.schema, english)
    for amount in (round(draw.choice([1, -1]) * 10 ** draw.uniform(3, 11.9), 2) for _ in range(300)):
        text = f"Total: {formats.spoken(amount, MONEY)}."
        assert follows_from(
            text, rows=Rows(("total",), ((amount,),)), question="?", known=[text], english=english
        ), amount


@pytest.mark.parametrize(("split", "said"), [("", "R$ 1,21 milhão"), (", por cliente", "Padaria Aurora")])
def test_a_comparison_is_drawn_side_by_side_and_not_rounded_into_a_tie(firm, split, said):
    prosa = firm()
    reply = prosa.ask(f"Compare o faturamento de fevereiro com o de janeiro{split}")
    svg = prosa.http.get(f"/messages/{reply['message_id']}/chart", params={"format": "svg", "width": 800})
    assert {"Fevereiro de 2025", "Janeiro de 2025"} <= set(texts_in(svg.content))
    assert said in reply["content"]


@pytest.mark.parametrize(
    ("surname", "said"), [("sobrenome", "Ana Lobo é o cliente"), ("sobrenome_contato", "Ana é o cliente")]
)
def test_a_surname_is_said_with_the_name_unless_it_is_anothers(shop_url, serve, model, surname, said):
    run_script(
        shop_url,
        f"""DROP TABLE pedidos; DROP TABLE clientes;
        CREATE TABLE clientes (id INTEGER PRIMARY KEY, nome TEXT, {surname} TEXT, saldo NUMERIC);
        INSERT INTO clientes VALUES (1, 'Ana', 'Lobo', 9), (2, 'Rui', 'Sá', 5)""",
    )
    sql = f"SELECT nome, {surname}, saldo FROM clientes ORDER BY saldo DESC LIMIT 1"
    model.script(router=Route.DATA, sql_writer=sql)
    assert serve().ask("Qual o giro zeta?")["content"].startswith(said)
