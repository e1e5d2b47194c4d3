"""Who decides: a sure planner, else a capable model, else the user."""

import pytest

from backend.chains import prompts
from backend.chains.turn import Route
from tests.scripted_model import Raw
from tests.serving import run_script, values

UNSURE = "Qual o status mais usado?"
COMMONEST = "SELECT status FROM pedidos GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1"
CANCELLED = "SELECT COUNT(*) FROM pedidos WHERE status = 'CANCELADO'"


def test_a_sure_planner_answers_alone(serve, model):
    reply = serve().ask("Quantos pedidos cancelados temos?")
    assert (reply["sql_source"], reply["assumptions"], reply["decline_reason"], model.calls) == (
        "planner",
        [],
        None,
        [],
    )
    assert reply["confidence"] > 0.97


def test_an_unsure_reading_is_a_hint_to_a_capable_model(serve, model):
    model.script(sql_writer=COMMONEST)
    reply = serve().ask(UNSURE)
    assert (values(reply), reply["sql_source"], reply["decline_reason"]) == (
        [["ENTREGUE"]],
        "model",
        "unsure",
    )
    assert "may be wrong" in model.calls_to("sql_writer")[0].text


def test_with_the_model_down_the_user_is_asked_once(serve, model):
    model.script(sql_writer=Raw(500))
    prosa = serve()
    asked = prosa.ask(UNSURE)
    assert (asked["status"], asked["data"], len(asked["options"])) == ("clarify", [], 1)
    assert values(prosa.ask(asked["options"][0]))[0][0] == "ENTREGUE"
    assert prosa.ask(UNSURE)["sql_source"] == "planner"
    assert prosa.ask(UNSURE, session="another")["status"] == "clarify"
    assert prosa.http.get("/feedback").json()["summary"]["decline_reasons"] == {"unsure": 2}


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("Vou fechar o mês amanhã: quantos pedidos cancelados tivemos?", CANCELLED),
        ("Quantas faturas deram errado?", CANCELLED),
        (
            "Quantos pedidos caíram numa segunda-feira?",
            "SELECT COUNT(*) FROM pedidos WHERE strftime('%w', data_pedido) = '1'",
        ),
        (
            "Quantos pedidos estão em disputa?",
            "SELECT COUNT(*) FROM pedidos WHERE status = 'CHARGEBACK'",
        ),
        ("E quantos aquele outro lá cancelou?", f"{CANCELLED} AND cliente_id = 2"),
    ],
)
def test_words_that_prosa_lacks_do_not_stop_a_capable_model(serve, model, shop_url, question, sql):
    run_script(shop_url, "UPDATE pedidos SET status = 'CHARGEBACK' WHERE id = 3")
    model.script(router=Route.DATA, sql_writer=sql)
    prosa = serve()
    prosa.ask("Quantos pedidos por cliente?")
    reply = prosa.ask(question)
    assert (reply["status"], reply["sql_source"], reply["warnings"]) == ("answered", "model", [])


def test_why_after_a_figure_is_a_data_question_in_one_call(serve, model):
    prosa, whole = serve(), "Quantos pedidos por cliente em março de 2025?"
    before = prosa.ask("Quantos pedidos em março de 2025?")
    sql = "SELECT cliente_id, COUNT(*) FROM pedidos WHERE data_pedido >= '2025-03-01' GROUP BY 1"
    model.script(router=Route.DATA, sql_writer=f"Question: {whole}\nSQL: {sql}")
    reply = prosa.ask("Por que tão poucos?")
    assert (values(reply), reply["standalone_question"]) == ([[3, 4]], whole)
    (call,) = model.calls_to("sql_writer")
    assert (
        "Quantos pedidos em março de 2025?" in call.text
        and before["generated_sql"].split(" LIMIT")[0] in call.text
    )
    assert "rephraser" not in model.stations


def test_a_models_query_is_edited_by_the_next_turn(serve, model):
    model.script(sql_writer="SELECT MAX(valor) - MIN(valor) FROM pedidos WHERE data_pedido LIKE '2025-01%'")
    prosa = serve()
    assert values(
        prosa.ask("Qual a diferença entre o maior e o menor valor de pedido em janeiro de 2025?")
    ) == [[99]]
    assert values(prosa.ask("e em fevereiro?")) == [[404]]
    assert values(prosa.ask("Tira os cancelados")) == [[404]]
    assert len(model.calls_to("sql_writer")) == 1


def test_a_capable_model_gets_samples_storage_notes_and_every_metric(serve, model, shop_url, tmp_path):
    run_script(
        shop_url, "CREATE TABLE notas (id INTEGER, emissao TEXT); INSERT INTO notas VALUES (1, '20240105')"
    )
    glossary = tmp_path / "glossary.yaml"
    glossary.write_text("metrics: {giro: {sql: 'SUM(pedidos.valor)'}}", encoding="utf-8")
    model.script(sql_writer=prompts.CANNOT_ANSWER)
    assert serve(glossary_path=glossary).ask("Qual a mediana dos pedidos?")["status"] == "unanswerable"
    (call,) = model.calls_to("sql_writer")
    assert all(text in call.text for text in ("'Recife'", "YYYYMMDD", "giro", "SUM(pedidos.valor)"))


def test_every_call_names_its_station(serve, model):
    model.script(sql_writer=CANCELLED)
    prosa = serve(fast_path=False)
    prosa.ask("Quantos pedidos cancelados temos?")
    prosa.ask("Obrigado")
    assert [call.header for call in model.calls] == [
        "router",
        "rephraser",
        "sql",
        "answer",
        "router",
        "conversation",
    ]
