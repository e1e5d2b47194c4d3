import pytest

from backend.analysis.dimensions import MOST_DIMENSIONS
from backend.chains.turn import Route
from backend.config import Settings
from tests.access.support import ANA_KEY, KEYS, OPS_KEY, bearer
from tests.analysis.firm import FEBRUARY, GLOSSARY
from tests.scripted_model import AsIfEmbedded
from tests.serving import on_both_databases, values

DUNAS_LEAVES = f"DELETE FROM pedidos WHERE cliente_id = 4 AND {FEBRUARY}"
ALL_FALL = f"UPDATE pedidos SET valor = 80 WHERE {FEBRUARY}"
IT_WAS_DUNAS = (
    "O faturamento caiu 17%: R$ 28 mil em fevereiro, contra R$ 33,6 mil em janeiro. Por cliente, a queda se "
    "concentra em Hotel Dunas, com R$ 5.600,00 a menos. Isso é toda a diferença. Os dados mostram onde "
    "mudou, não o motivo."
)


@on_both_databases
def test_it_names_where_a_change_came_from(firm, model):
    prosa = firm(DUNAS_LEAVES)
    dialogues = [
        ["Qual o faturamento de fevereiro?", "Por que caiu?"],
        ["Qual o faturamento de fevereiro?", "Por quê?"],
        ["Qual o faturamento por mês?", "e por que caiu tanto?"],
        ["Qual o faturamento por mês em 2025?", "O que explica a queda de fevereiro?"],
        ["Por que o faturamento caiu em fevereiro?"],
        ["por que as vendas diminuíram no mês passado"],
        ["Qual o motivo da queda do faturamento de janeiro para fevereiro?"],
        ["Por que o faturamento de fevereiro foi menor que o de janeiro?"],
        ["Por que o faturamento caiu entre janeiro e fevereiro?"],
        ["Como foi fevereiro?", "Por que caiu?"],
    ]
    for session, questions in enumerate(dialogues):
        *_, reply = (prosa.ask(question, f"s{session}") for question in questions)
        assert reply["content"] == IT_WAS_DUNAS, questions
    assert reply["columns"] == ["Cliente", "Janeiro", "Fevereiro", "Efeito"]
    assert values(reply)[0] == ["Hotel Dunas", 5600, 0, -5600]
    assert (reply["chart_type"], reply["x_axis"], reply["y_axis"]) == (
        "bar",
        "Cliente",
        ["Janeiro", "Fevereiro"],
    )
    assert values(prosa.ask("E em janeiro?", "s4")) == [[33600]]
    assert not model.calls


@pytest.mark.parametrize(
    ("change", "question", "said"),
    [
        (ALL_FALL, "o faturamento caiu", "A queda está espalhada: olhei por cliente, canal e "),
        ("SELECT 1", "o faturamento caiu", "Na verdade, o faturamento ficou estável"),
        (DUNAS_LEAVES, "o faturamento subiu", "Na verdade, o faturamento caiu 17%"),
        (f"{ALL_FALL} AND canal = 'Site'", "o faturamento caiu", "Por canal, a queda se concentra em Site, "),
        (
            f"DELETE FROM pedidos WHERE cliente_id > 4 AND {FEBRUARY}",
            "o faturamento caiu",
            "concentra em BA, ",
        ),
        (DUNAS_LEAVES, "os pedidos caíram", "Hotel Dunas, com 56 a menos"),
        (
            f"UPDATE pedidos SET valor = 10 WHERE cliente_id = 4 AND {FEBRUARY}",
            "o valor médio dos pedidos entregues caiu",
            "Hotel Dunas, que foi de R$ 100,00 para R$ 10,00",
        ),
        (
            "UPDATE pedidos SET cliente_id = NULL WHERE cliente_id = 4 AND data_pedido < '2025-02-01'; "
            + DUNAS_LEAVES,
            "o faturamento caiu",
            "registros sem cliente, com R$ 5.600,00 a menos",
        ),
    ],
)
def test_what_it_says_of_each_kind_of_change(firm, change, question, said):
    assert said in firm(change).ask(f"Por que {question} em fevereiro?")["content"]


@on_both_databases
def test_a_running_month_is_held_against_the_same_days(firm):
    prosa = firm()
    assert prosa.ask("Por que o faturamento caiu este mês?")["content"] == (
        "Na verdade, o faturamento ficou estável: R$ 16,8 mil de 1º a 14 de março, contra R$ 16,8 mil de 1º "
        "a 14 de fevereiro."
    )
    assert (
        "em fevereiro de 2024" in prosa.ask("Por que caiu em fevereiro em relação ao ano passado?")["content"]
    )


@on_both_databases
def test_after_a_comparison_it_explains_that_very_one(firm):
    shop_halves = (
        f"UPDATE pedidos SET valor = 50 WHERE cliente_id IN (1, 2) AND canal = 'Loja' AND {FEBRUARY}"
    )
    prosa = firm(DUNAS_LEAVES, shop_halves)
    prosa.ask("Qual o faturamento de MG em fevereiro?")
    assert values(prosa.ask("E comparado ao ano passado?"))[0][:2] == [5600, 11200]
    for _ in range(2):
        said = prosa.ask("Por que caiu?")["content"]
        assert "contra R$ 11,2 mil em fevereiro de 2024" in said and "concentra em Hotel Dunas" in said
    assert values(prosa.ask("Faturamento de SP contra BA em fevereiro", "other"))[0][:2] == [8400, 11200]
    said = prosa.ask("Por que essa diferença?", "other")["content"]
    assert (
        "R$ 8.400,00 para SP, contra R$ 11,2 mil para BA. Por canal, a diferença se concentra em Loja" in said
    )


def test_which_periods_it_compares_or_will_not(firm):
    prosa = firm()
    for period, said in {
        "em março de 2024 em relação a fevereiro": "contra R$ 33,6 mil em fevereiro de 2024",
        "em janeiro de 2024": "Faltam dias do período anterior",
        "em 2019": "Não há registros em 2019. Os dados começam em 1º de janeiro de 2024.",
    }.items():
        assert said in prosa.ask(f"Por que o faturamento caiu {period}?")["content"]


def test_the_filters_of_the_last_answer_hold(firm):
    prosa = firm(DUNAS_LEAVES)
    prosa.ask("Qual o faturamento de MG em fevereiro?")
    for question in ("Por que caiu?", "Por que o faturamento caiu?"):
        assert "caiu 50%: R$ 5.600,00 em fevereiro" in prosa.ask(question)["content"]


@on_both_databases
def test_stored_habits_are_heeded(firm):
    prosa = firm(
        "ALTER TABLE pedidos ADD excluido INTEGER DEFAULT 0",
        f"UPDATE pedidos SET excluido = 1 WHERE cliente_id = 4 AND {FEBRUARY}",
        "ALTER TABLE pedidos ADD valor_centavos INTEGER",
        "UPDATE pedidos SET valor_centavos = valor * 100",
        "ALTER TABLE pedidos DROP valor",
        glossary=GLOSSARY.replace("valor", "valor_centavos"),
    )
    assert prosa.ask("Por que o faturamento caiu em fevereiro?")["content"] == IT_WAS_DUNAS


def test_values_past_the_row_cap_still_add_up(firm, monkeypatch):
    monkeypatch.setattr("backend.chains.desk.MOST_GROUPS", 3)
    prosa = firm(f"UPDATE pedidos SET valor = 500 WHERE cliente_id = 4 AND {FEBRUARY}")
    reply = prosa.ask("Por que o faturamento subiu em fevereiro?")
    assert "se concentra em Hotel Dunas" in reply["content"]
    assert values(reply)[-1] == ["Demais", 16800, 16800, 0]


@on_both_databases
def test_a_filtered_caller_learns_nothing_of_others_and_every_query_is_audited(firm, tmp_path):
    policy = tmp_path / "rows.yaml"
    policy.write_text("filters: {clientes: 'uf = {uf}'}\nkeys: {ana: {uf: SP}}\n")
    aurora_halves = f"UPDATE pedidos SET valor = 50 WHERE cliente_id = 1 AND {FEBRUARY}"
    prosa = firm(DUNAS_LEAVES, aurora_halves, row_filters_path=policy, **KEYS)
    prosa.http.headers.update(bearer(ANA_KEY))
    why, how = map(prosa.ask, ["Por que o faturamento caiu em fevereiro?", "Como foi fevereiro?"])
    assert "caiu 25%: R$ 8.400,00" in why["content"] and "concentra em Padaria Aurora" in why["content"]
    assert "foi de R$ 8.400,00" in how["content"] and "Dunas" not in str([why, how])
    entries = prosa.http.get("/audit", headers=bearer(OPS_KEY)).json()["items"]
    for reply, entry in zip((how, why), entries, strict=False):
        assert reply["generated_sql"] in entry["queries"] and len(entry["queries"]) <= MOST_DIMENSIONS + 5
        assert all("'SP'" in sql for sql in entry["queries"])


def test_a_question_about_rules_goes_to_the_documents(firm, model):
    model.script(conversation="Por causa do diesel.", router=Route.CONVERSATION)
    prosa = firm(DUNAS_LEAVES)
    text = (
        "O faturamento mínimo por pedido existe para cobrir a entrega. O frete aumentou por causa do diesel."
    )
    assert prosa.http.post("/knowledge", json={"title": "Frete", "text": text}).is_success
    for question in ("Por que o frete aumentou?", "Por que existe um faturamento mínimo por pedido?"):
        prosa.ask("Qual o faturamento de fevereiro?")
        assert prosa.ask(question)["context_source"] == "knowledge", question
    assert prosa.ask("Por quê?")["sql_source"] is None


def test_with_no_model_it_asks_which_figure_is_meant(firm, model):
    prosa = firm(endpoint=AsIfEmbedded(Settings(qwen_api_url=model.url)))
    assert prosa.ask("Por que caiu?")["status"] == "clarify"
    prosa.ask("Quais são os clientes de SP?")
    assert prosa.ask("Por que caiu?")["status"] == "unanswerable"


@on_both_databases
@pytest.mark.parametrize("call", ["EXPLAIN_CHANGE", "EXPLAIN_CHANGE 2025-01-01 2025-01-31"])
def test_a_model_can_call_on_it(firm, model, call):
    sql = f"SELECT ROUND(SUM(p.valor), 2) FROM pedidos p WHERE status <> 'CANCELADO' AND p.{FEBRUARY}"
    model.script(router=Route.DATA, sql_writer=f"{call}\n```sql\n{sql}\n```")
    reply = firm(DUNAS_LEAVES).ask("Fevereiro desandou, cadê o dinheiro que sumiu?")
    assert "se concentra em Hotel Dunas, com R$ 5.600,00 a menos" in reply["content"]
    assert reply["sql_source"] == "model" and "EXPLAIN_CHANGE" in model.calls_to("sql_writer")[0].text
