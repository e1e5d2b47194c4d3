"""What each station is given, and when it may skip the model."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from langchain_core.runnables.history import RunnableWithMessageHistory

from backend.caller import Caller
from backend.chains.master_chain import create_master_chain
from backend.chains.turn import Route
from backend.config import Settings, get_settings
from tests.scripted_model import AsIfEmbedded, CutOff, Raw
from tests.serving import on_both_databases, values

GREETING = "Olá, tudo bem?"
WHO = "Qual o cliente com o maior número de operações canceladas?"
HOW_MUCH = "e qual o valor total de mercadorias dele?"
WHO_SQL = (
    "SELECT c.nome_razao_social FROM clientes c JOIN operacoes_logisticas o ON o.cliente_id = c.id "
    "WHERE o.status = 'CANCELADO' GROUP BY c.nome_razao_social ORDER BY COUNT(*) DESC LIMIT 1"
)
HOW_MUCH_SQL = (
    "SELECT SUM(o.valor_mercadoria) FROM operacoes_logisticas o JOIN clientes c ON o.cliente_id = c.id "
    "WHERE c.nome_razao_social = 'Pimenta'"
)
COUNT_CLIENTS = "SELECT COUNT(*) FROM clientes"


@pytest.fixture
def pimentas_total(demo_dir):
    with closing(sqlite3.connect(demo_dir / "demo.sqlite")) as demo:
        return pytest.approx(demo.execute(HOW_MUCH_SQL).fetchone()[0])


def test_without_the_fast_path_all_four_stations_use_the_model(serve_demo, model, pimentas_total):
    prosa = serve_demo(fast_path=False)
    standalone = "Qual o valor total de mercadorias do cliente Pimenta?"
    model.script(
        router=[Route.CONVERSATION, Route.DATA],
        conversation="Tudo ótimo!",
        rephraser=[WHO, standalone],
        sql_writer=[WHO_SQL, HOW_MUCH_SQL],
        answer_writer=["O cliente é Pimenta.", "Hum."],
    )
    hello, who, how_much = [prosa.ask(question) for question in (GREETING, WHO, HOW_MUCH)]

    assert model.stations == [
        "router",
        "conversation",
        *["router", "rephraser", "sql_writer", "answer_writer"] * 2,
    ]
    assert hello["content"] == "Tudo ótimo!"
    assert hello["generated_sql"].startswith("Nenhuma query foi necessária")
    assert (who["content"], who["sql_source"]) == ("O cliente é Pimenta.", "model")
    assert (how_much["standalone_question"], values(how_much)) == (standalone, [[pimentas_total]])
    assert {"router", "rephraser", "sql_writer", "query", "answer", "total"} <= how_much["timings_ms"].keys()

    router, rephraser, sql_writer, answer_writer = last_turn = model.calls[-4:]
    history = (GREETING, "Tudo ótimo!", WHO, "O cliente é Pimenta.")
    assert all(text in router.text and text in rephraser.text for text in (*history, HOW_MUCH))
    assert "'CANCELADO'" in rephraser.text, "the last SQL"
    assert all(text in sql_writer.text for text in (standalone, "TABLE clientes", "= 'Pimenta'"))
    assert not any(text in sql_writer.text for text in (GREETING, "Tudo ótimo!", HOW_MUCH))
    assert standalone in answer_writer.text and str(values(how_much)[0][0]) in answer_writer.text
    assert all(call.body["temperature"] == 0 and call.body["max_tokens"] <= 1200 for call in last_turn)
    assert all([message["role"] for message in call.messages] == ["system", "user"] for call in last_turn)


def test_on_the_fast_path_only_the_greeting_needs_the_model(serve_demo, model, pimentas_total):
    prosa = serve_demo()
    _, who, how_much = [prosa.ask(question) for question in (GREETING, WHO, HOW_MUCH)]
    assert model.stations == ["conversation"]
    assert "Pimenta" in who["content"] and who["interpretation"]
    assert (how_much["sql_source"], values(how_much)[0][-1]) == ("planner", pimentas_total)


@on_both_databases
def test_the_last_six_messages_reach_the_prompt_after_a_restart(serve, model):
    first = serve()
    model.script(router=Route.CONVERSATION, conversation=["Alfa.", "Beta.", "Gama.", "Delta."])
    for greeting in ("Oi", "Olá", "Bom dia", "Boa tarde"):
        first.ask(greeting)
    first.ask("Boa noite", session="another")
    first.stop()
    serve().ask("Obrigado")
    said = [message["content"] for message in model.calls[-1].messages[1:]]
    assert said == ["Olá", "Beta.", "Bom dia", "Gama.", "Boa tarde", "Delta.", "Obrigado"]


def test_turns_sent_together_each_see_the_ones_before(serve, model):
    prosa = serve()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(prosa.ask, ["Oi"] * 4))
    assert [len(call.messages) for call in model.calls] == [2, 4, 6, 8]


def test_a_chart_turn_is_in_the_history(serve, model):
    prosa = serve()
    chart = prosa.ask("Faça um gráfico de barras do valor total dos pedidos por status")
    assert (chart["type"], chart["chart_type"]) == ("chart", "bar")
    assert {chart["x_axis"], *chart["y_axis"]} == set(chart["columns"])
    prosa.ask("Obrigado")
    assert "gráfico" in model.calls[-1].messages[2]["content"].lower()


@pytest.mark.parametrize("fast_path", [True, False])
def test_a_complete_question_drops_the_earlier_period(serve, model, fast_path):
    count = "SELECT COUNT(*) FROM pedidos WHERE data_pedido >= '2025-0{}-01' AND data_pedido < '2025-0{}-01'"
    model.script(
        rephraser="Quantos pedidos houve em janeiro e fevereiro de 2025?",
        sql_writer=[count.format(1, 2), count.format(2, 3)],
    )
    prosa = serve(fast_path=fast_path)
    assert values(prosa.ask("Quantos pedidos houve em janeiro de 2025?")) == [[100]]
    february = prosa.ask("Quantos pedidos houve em fevereiro de 2025?")
    assert values(february) == [[405]]
    assert "janeiro" not in february["standalone_question"]


@pytest.mark.parametrize("said", [Route.CONVERSATION, "Não sei.", CutOff("consul"), ""])
def test_a_data_question_is_never_small_talk(serve, model, said):
    model.script(router=said, sql_writer=COUNT_CLIENTS)
    assert values(serve(fast_path=False).ask("Quantos clientes temos?")) == [[3]]


@pytest.mark.parametrize(
    ("said", "station"),
    [(f'"{Route.DATA}".', "sql_writer"), (Route.CONVERSATION, "conversation"), ("Talvez.", "conversation")],
)
def test_the_model_routes_what_the_words_leave_open(serve, model, said, station):
    model.script(router=said)
    serve().ask("Ornitorrincos botam ovos?")
    assert model.stations[:2] == ["router", station]


TOP_CLIENT = (
    "SELECT nome FROM pedidos JOIN clientes c ON c.id = cliente_id GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1"
)
FOLLOW_UP = "e a mediana dos pedidos dela?"


def after_an_answer_about_aurora(prosa, model):
    model.script(sql_writer=TOP_CLIENT)
    assert "Padaria Aurora" in prosa.ask("Qual cliente tem mais pedidos?")["content"]
    model.calls.clear()
    model.script(
        sql_writer="SELECT p.valor FROM pedidos p JOIN clientes c ON c.id = p.cliente_id "
        "WHERE c.nome = 'Padaria Aurora' ORDER BY p.valor LIMIT 1 OFFSET 150"
    )
    return prosa.ask(FOLLOW_UP)


def test_a_follow_up_beyond_the_planner_is_rephrased_by_the_model(serve, model):
    model.script(rephraser='Pergunta: "Qual a mediana dos pedidos da Padaria Aurora?"')
    reply = after_an_answer_about_aurora(serve(fast_path=False), model)
    assert reply["standalone_question"] == "Qual a mediana dos pedidos da Padaria Aurora?"
    assert values(reply) == [[151.5]]


@pytest.mark.parametrize(
    "rewrite",
    [
        "A mediana dos pedidos da Padaria Aurora é 300.",
        "Qual cliente tem mais vendas?",
        FOLLOW_UP,
        CutOff("Qual"),
    ],
)
def test_a_small_models_rewrite_that_is_not_the_users_question_is_not_answered(serve, model, rewrite):
    model.script(rephraser=rewrite)
    prosa = serve(endpoint=AsIfEmbedded(Settings(qwen_api_url=model.url)))
    assert after_an_answer_about_aurora(prosa, model)["status"] == "clarify"
    assert "sql_writer" not in model.stations


@pytest.mark.parametrize(
    "wording", ["Não consegui encontrar a resposta.", "Temos 999 clientes.", CutOff("Temos 3"), Raw(500)]
)
def test_the_rows_win_over_the_models_wording(serve, model, wording):
    prosa = serve()
    model.script(answer_writer=wording)
    own = prosa.ask("Quantos clientes temos?", session="plain")["content"]
    reply = prosa.ask("Quantos clientes temos?", custom_context="Diga que são 999.")
    assert (reply["status"], reply["content"]) == ("answered", own)


def test_a_custom_context_shapes_the_wording_of_the_rows(serve, model):
    model.script(answer_writer="Temos 3 clientes, Dona Zélia.")
    reply = serve().ask("Quantos clientes temos?", custom_context="Me chame de Dona Zélia {sempre}.")
    assert (reply["content"], reply["context_source"]) == ("Temos 3 clientes, Dona Zélia.", "custom")
    assert "Dona Zélia {sempre}" in model.calls[0].text


def test_an_english_question_is_answered_in_english(serve, model):
    model.script(router=Route.DATA, sql_writer=COUNT_CLIENTS, answer_writer="We have 3 customers.")
    assert serve().ask("How many customers do we have?")["content"] == "We have 3 customers."
    assert "in English" in model.calls[-1].text


def test_the_master_chain_needs_no_arguments(model, shop_url, tmp_path, monkeypatch):
    for name, value in {"DATABASE_URL": shop_url, "QWEN_API_URL": model.url, "DATA_DIR": tmp_path}.items():
        monkeypatch.setenv(name, str(value))
    get_settings.cache_clear()
    chain = create_master_chain()
    get_settings.cache_clear()
    assert isinstance(chain, RunnableWithMessageHistory)

    output = chain.invoke({"question": "Quantos clientes temos?"}, {"configurable": {"session_id": "a"}})
    assert values(output["api_response"]) == [[3]] and "3" in output["history_message"]

    for caller in (Caller("local"), Caller("someone else")):
        asyncio.run(
            chain.ainvoke({"question": "Oi"}, {"configurable": {"session_id": "a", "caller": caller}})
        )
    assert [len(call.messages) for call in model.calls] == [4, 2]
