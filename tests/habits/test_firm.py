"""Storage habits through the real server, on both engines, in conversation and from a model."""

import io
import sqlite3
from pathlib import Path

import openpyxl
import pytest

from backend.chains.turn import Route
from tests.serving import on_both_databases, run_script, values

FIRM = (Path(__file__).parent / "firm.sql").read_text(encoding="utf-8")
DIALOGUES = [
    {
        "Qual o valor total das notas?": [[755.5]],
        "e em 2025?": [[650.5]],
        "por mês": [["2025-01", 250.5], ["2025-02", 0], ["2025-03", 400]],
        "e em 2024?": [["2024-12", 100]],
    },
    {
        "Qual o valor total das notas por vendedor?": [
            [None, 400],
            ["Davi Rangel", 250.5],
            ["Iara Lemos", 105],
        ]
    },
    {"Quantas notas por cidade?": [["Maringá", 3], ["Toledo", 1]]},
    {"Quantas notas acima de 200 reais?": [[2]], "e de Maringá?": [[1]]},
    {"Quantas notas excluídas?": [[1]]},
    {"Quantas notas sem data de pagamento?": [[3]]},
    {"Quantas notas com emissão antes de 2025?": [[1]]},
    {"Quantos vendedores temos?": [[1]]},
    {"Qual a soma das quantidades?": [[7]]},
    {"Quantos chamados em fevereiro de 2025?": [[2]], "e em janeiro?": [[1]]},
    {"Quantos chamados por dia em 15/01/2018?": [["2018-01-15", 1]]},  # summer time
    {"Quantos chamados de rede?": [[3]]},
    {"Quantos chamados por assunto?": [["Rede", 3], ["Senha", 2], ["Impressora", 1]]},
    {"Quantas visitas com data da visita em março de 2025?": [[1]]},
    {"Quantas visitas com início em fevereiro de 2025?": [[1]]},
    {"Qual o valor total das faturas?": [["BRL", 2150.5], ["USD", 700]], "só em dólar": [[700]]},
    {"Qual o saldo total?": [[3120]], "e em janeiro de 2025?": [[1100]]},
    {"Qual o saldo total por mês?": [["2025-01", 1100], ["2025-02", 3120]]},
    {"Quantas compras temos?": [[3]], "por loja": [["Sul", 2], ["Norte", 1]]},
    {"Qual o frete total das compras?": [[40]]},
    {"Qual o frete médio das compras?": [[pytest.approx(40 / 3)]]},
    {"Quanto gastamos por categoria?": [["Aluguel", 900], ["Luz", 120]]},
    {"Quantos lançamentos com valor abaixo de menos 100 reais?": [[2]]},
]
NAIVE = {
    "SELECT SUM(valor_centavos) FROM notas": [[755.5]],
    "SELECT SUM(valor_centavos) / 100.0 FROM notas WHERE emissao >= '20250101'": [[650.5]],
    "WITH t AS (SELECT cidade, SUM(valor_centavos) AS v FROM notas GROUP BY cidade) SELECT MAX(v) FROM t": [
        [400]
    ],
    "SELECT MAX(data_visita) FROM visitas": [["2025-03-03"]],
    "SELECT COUNT(data_pagamento) FROM notas": [[1]],
    "SELECT COUNT(*) FROM notas a JOIN notas b ON b.emissao > a.emissao": [[3]],
    "SELECT SUM(quantidade) FROM itens_nota": [[7]],
    "SELECT SUM(frete) FROM compras GROUP BY numero_compra ORDER BY 1": [[5], [10], [25]],
    "SELECT AVG(frete) FROM compras WHERE loja = 'Sul'": [[15]],
}


@pytest.fixture
def firm(shop_url):
    run_script(shop_url, f"DROP TABLE pedidos; DROP TABLE clientes; {FIRM}")
    return shop_url


def figures(reply):
    assert reply["status"] == "answered", (
        reply["standalone_question"],
        reply["decline_reason"],
        reply["error"],
    )
    return values(reply)


@on_both_databases
def test_the_planner_and_its_follow_ups(firm, serve, model):
    prosa = serve()
    for session, dialogue in enumerate(DIALOGUES):
        for question, rows in dialogue.items():
            reply = prosa.ask(question, str(session))
            assert (reply["sql_source"], figures(reply)) == ("planner", rows), question
            assert prosa.http.get(f"/messages/{reply['message_id']}/export").status_code == 200


@on_both_databases
def test_a_model_that_ignores_them(firm, serve, model):
    prosa = serve()
    for sql, rows in NAIVE.items():
        model.script(router=Route.DATA, sql_writer=sql)
        assert figures(prosa.ask("Qual o giro zeta?", sql)) == rows, sql
    prompt = model.calls_to("sql_writer")[0].text
    for habit in ("YYYYMMDD", "in cents", "deleted rows", "since 1970", "over time", "currencies", "repeats"):
        assert habit in prompt


def test_the_reply_says_what_was_left_out_and_in_which_currency(firm, serve):
    prosa = serve()
    assert "não excluídas" in prosa.ask("Quantas notas temos?", "a")["content"]
    assert "US$ 1.700,00" in prosa.ask("Qual o valor total das importações?", "b")["content"]
    assert "R$" not in prosa.ask("Qual o valor total das faturas?", "c")["content"]
    assert "US$ 700,00" in prosa.ask("só em dólar", "c")["content"]


def test_a_download_does_not_pass_dollars_off_as_reais(firm, serve):
    prosa = serve()
    reply = prosa.ask("Qual o valor total das importações?")
    file = prosa.http.get(f"/messages/{reply['message_id']}/export", params={"format": "xlsx"})
    cell = openpyxl.load_workbook(io.BytesIO(file.content)).active["A2"]
    assert (cell.value, cell.number_format) == (1700, "#,##0.00")


def test_what_the_data_cannot_settle_is_asked(firm, serve):
    prosa = serve()
    assert prosa.ask("Qual a fatura de maior valor?")["status"] == "clarify"
    assert "R$ 1.200,50" in prosa.ask("em real")["content"]
    assert prosa.ask("Qual o frete total por produto?", "other")["status"] == "unanswerable"


def test_a_follow_up_survives_a_restart(firm, serve):
    prosa = serve()
    prosa.ask("Qual o valor total das notas por cidade em 2024?")
    prosa.stop()
    assert figures(serve().ask("e em 2025?")) == [["Toledo", 400], ["Maringá", 250.5]]


def test_a_period_on_a_compact_date_uses_its_index(firm, serve):
    sql = serve().ask("Quantas notas em março de 2025?")["generated_sql"]
    plan = sqlite3.connect(firm.removeprefix("sqlite:///")).execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
    assert "USING INDEX notas_por_emissao" in str(plan)


def test_the_glossary_overrules_and_adds(firm, serve, model, tmp_path):
    glossary = tmp_path / "glossary.yaml"
    glossary.write_text(
        """
        tables:
          notas: {where: "notas.cidade <> 'Toledo'", columns: {excluido: {format: plain}}}
          itens_nota: {columns: {quantidade: {unit: caixas}}}
          compras: {columns: {valor_item: {format: cents, currency: EUR}}}
        """,
        encoding="utf-8",
    )
    prosa = serve(glossary_path=glossary)
    assert figures(prosa.ask("Quantas notas temos?", "a")) == [[3]]
    assert "2 caixas" in prosa.ask("Qual a soma das quantidades?", "b")["content"]
    assert "€ 3,80" in prosa.ask("Qual a soma do valor do item das compras?", "c")["content"]
    model.script(router=Route.DATA, sql_writer="SELECT COUNT(*) FROM notas")
    assert figures(prosa.ask("Qual o giro zeta?", "d")) == [[3]]
