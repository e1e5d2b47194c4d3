"""People's names: in another order, shared by several, or like a word of the schema."""

import random

import pytest

from backend.chains.turn import Route
from tests.serving import on_both_databases, run_script, values

PEOPLE = """
INSERT INTO clientes (id, nome, cidade, limite) VALUES
    (4, 'Ana Lima Costa', 'Natal', 10), (5, 'Ana Prado', 'Natal', 20), (6, 'Mariana Sales', 'Natal', 30),
    (7, 'Selma Paiva', 'Santos', 40), (8, 'Selma Paiva', 'Recife', 50), (9, 'Brum, Otávio', 'Natal', 60);
INSERT INTO pedidos VALUES
    (601, 6, 'ENTREGUE', 1, '2025-02-01'), (602, 7, 'ENTREGUE', 20, '2025-02-01'),
    (603, 8, 'ENTREGUE', 300, '2025-02-01'), (604, 8, 'ENTREGUE', 4000, '2025-03-01');
"""


@pytest.fixture
def prosa(serve, shop_url):
    run_script(shop_url, PEOPLE)
    return serve()


def test_swapped_surnames_get_a_question_back(serve, shop_url, model):
    draw = random.Random(8)
    surnames = ["Lima", "Costa", "Rocha", "Neves", "Matos", "Prado", "Souza", "Teles"]
    firsts = ["Ana", "Bruno", "Carla", "Davi", "Elisa", "Hugo", "Iara", "Nara", "Caio", "Rute"]
    names = [(first, *draw.sample(surnames, 2)) for first in firsts]
    rows = ", ".join(f"({n + 10}, '{' '.join(name)}', {n})" for n, name in enumerate(names))
    run_script(shop_url, f"INSERT INTO clientes (id, nome, limite) VALUES {rows}")
    prosa = serve()
    for n, (first, middle, last) in enumerate(names):
        reply = prosa.ask(f"Qual o limite de {first} {last} {middle}?", first)
        assert (reply["status"], reply["options"]) == (
            "clarify",
            [f"Qual o limite de {first} {middle} {last}?"],
        )
        assert values(prosa.ask("sim", first))[0][-1] == n
    assert model.calls == []


@on_both_databases
def test_parts_of_names(prosa):
    for question, figure in (
        ("Quantos se chamam Ana?", 2),
        ("Quantos clientes têm sobrenome Paiva?", 2),
        ("Quantos clientes se chamam Selma Paiva?", 2),
        ("Quantos pedidos tem a Sales?", 1),
        ("Qual o limite do Otávio Brum?", 60),
    ):
        assert values(prosa.ask(question, question))[0][-1] == figure, question


@on_both_databases
def test_two_rows_of_one_name_are_added_up_only_on_request(prosa):
    question = "Qual o valor total dos pedidos da Selma Paiva?"
    reply = prosa.ask(question)
    assert (reply["status"], reply["data"]) == ("clarify", [])
    assert "cidade Santos e cidade Recife" in reply["content"]
    assert values(prosa.ask("a de Recife")) == [[4300]]
    assert values(prosa.ask("e em março?")) == [[4000]]

    assert values(prosa.ask(prosa.ask(question, "both")["options"][-1], "both")) == [[4320]]
    assert values(prosa.ask("e em fevereiro?", "both")) == [[320]]


def test_a_model_does_not_add_them_up_either(prosa, model):
    sql = "SELECT SUM(valor) FROM pedidos JOIN clientes c ON c.id = cliente_id WHERE nome LIKE 'Selma%'"
    model.script(router=Route.DATA, sql_writer=sql)
    reply = prosa.ask("Qual o giro zeta da Selma Paiva?")
    assert values(prosa.ask(reply["options"][0])) == [[20]]


def test_a_follow_up_asks_which_one_too_and_a_cut_list_says_so(serve, shop_url):
    surnames = ["Lima", "Sá", "Reis", "Luz", "Paz", "Melo", "Brum"]
    rows = ", ".join(f"({n + 10}, 'Bruno {name}')" for n, name in enumerate(surnames))
    run_script(shop_url, f"INSERT INTO clientes (id, nome) VALUES {rows}")
    prosa = serve()
    prosa.ask("Quantos pedidos tem a Padaria Aurora?")
    reply = prosa.ask("e o Bruno?")
    assert "mais de 5 nomes" in reply["content"] and len(reply["options"]) == 5
