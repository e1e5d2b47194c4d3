from datetime import date

import pytest

from backend.analysis import spans
from backend.chains.turn import Route
from backend.language.pt.periods import DAY, Period
from tests.analysis.firm import FEBRUARY
from tests.serving import on_both_databases, values

CHANGES = (
    f"DELETE FROM pedidos WHERE cliente_id = 4 AND {FEBRUARY}",
    f"UPDATE pedidos SET valor = 125 WHERE cliente_id = 1 AND {FEBRUARY}",
)
STALE = "DELETE FROM pedidos WHERE data_pedido > '2025-02-20'"


@on_both_databases
def test_a_month_is_held_against_the_last_and_last_years(firm, model):
    reply = firm(*CHANGES).ask("Como foi o mês passado?")
    assert reply["content"] == (
        "O faturamento foi de R$ 29,4 mil em fevereiro, 12% a menos que em janeiro e 12% a menos que um ano "
        "antes. Sobre o período anterior, o número de pedidos caiu 17%, para 280. Por cliente, a maior alta "
        "foi de Padaria Aurora, com R$ 1.400,00, e a maior queda foi de Hotel Dunas, com R$ 5.600,00."
    )
    assert values(reply) == [
        ["Faturamento (R$)", 29400, 33600, 33600, -12.5, -12.5],
        ["Número de pedidos", 280, 337, 336, -16.9, -16.7],
    ]
    assert reply["type"] == "chart" and not model.calls


def test_with_no_glossary_it_takes_the_main_amount_and_count(firm):
    prosa = firm(glossary="")
    for question, now in {
        "Como foi o mês?": [16800, 168],
        "como estamos?": [16800, 168],
        "Como está indo a semana?": [6000, 60],
        "Me dá um resumo do ano": [93000, 841],
        "Como foi ontem?": [1200, 12],
    }.items():
        assert [row[1] for row in values(prosa.ask(question))] == now, question
    assert prosa.ask("Como foi 2019?")["status"] == "empty"
    assert values(prosa.ask("Como foi 2024?"))[0][2:] == [None] * 4


@pytest.mark.parametrize("question", ["Como vai?", "Como você está hoje?", "Como foi o seu dia?"])
def test_a_greeting_is_no_review(firm, model, question):
    model.script(router=Route.CONVERSATION, conversation="Tudo bem!")
    assert firm().ask(question)["data"] == []


def test_a_model_can_call_on_it(firm, model):
    calls = ["REVIEW_PERIOD 2025-02-01 2025-02-31", "REVIEW_PERIOD 2025-02-01 2025-02-28"]
    model.script(router=Route.DATA, sql_writer=calls)
    assert values(firm(*CHANGES).ask("Fevereiro deu pra comemorar?"))[0][1] == 29400


@on_both_databases
def test_days_that_are_not_loaded_are_no_zeros(firm):
    prosa, note = firm(STALE), "Os dados vão até 20 de fevereiro."
    for question in (
        "Quantos pedidos ontem?",
        "Qual o faturamento de março?",
        "Por que o faturamento caiu em março?",
    ):
        reply = prosa.ask(question)
        assert (reply["status"], reply["data"]) == ("empty", [])
        assert reply["content"].startswith("Ainda não há registros") and reply["content"].endswith(note)
    reply = prosa.ask("Qual o faturamento de fevereiro?")
    assert (values(reply), reply["warnings"]) == ([[24000]], [note])
    assert note not in prosa.ask("Qual o faturamento de janeiro?")["content"]
    assert (
        "de 1º a 20 de fevereiro, o mesmo que de 1º a 20 de janeiro"
        in prosa.ask("Como foi fevereiro?")["content"]
    )
    assert prosa.ask("Como foi o mês?")["content"].endswith(note)


def test_a_quiet_client_is_not_taken_for_missing_data(firm):
    reply = firm(*CHANGES).ask("Quantos pedidos o Hotel Dunas fez em fevereiro?")
    assert (values(reply), reply["warnings"]) == ([[0]], [])


def days(text):
    first, last = map(date.fromisoformat, text.split())
    return Period(first, last + DAY)


@pytest.mark.parametrize(
    ("period", "last_day", "before"),
    [
        ("2025-03-01 2025-03-31", "2025-03-30", "2025-02-01 2025-02-28"),
        ("2025-02-01 2025-02-28", "2025-02-28", "2025-01-01 2025-01-31"),
        ("2025-01-01 2025-12-31", "2025-03-14", "2024-01-01 2024-03-14"),
        ("2025-01-01 2025-03-14", "2025-03-14", "2024-01-01 2024-03-14"),
        ("2025-03-01 2025-03-14", "2025-03-14", "2025-02-01 2025-02-14"),
        ("2025-03-01 2025-03-05", "2025-03-05", "2025-02-01 2025-02-05"),
        ("2025-01-01 2025-03-31", "2025-02-10", "2024-10-01 2024-11-10"),
        ("2025-03-10 2025-03-16", "2025-03-12", "2025-03-03 2025-03-05"),
        ("2025-03-10 2025-03-10", "2025-03-12", "2025-03-03 2025-03-03"),
    ],
)
def test_which_days_a_period_is_held_against(period, last_day, before):
    period = days(period)
    assert spans.up_to(date.fromisoformat(last_day), period, spans.previous(period))[1] == days(before)
