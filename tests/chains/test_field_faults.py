"""Faults that users of similar tools report, met through the whole chain."""

import json

import pytest

from backend.chains import prompts
from tests.serving import ORDERS, on_both_databases, run_script, values

COUNT = "SELECT COUNT(*) FROM clientes"


@pytest.fixture
def with_sql(serve, model):
    """Asks a question whose SQL the model writes. Each question is a session of its own."""
    prosa = serve(fast_path=False)

    def ask(sql, question="Quantos clientes temos?"):
        model.script(sql_writer=sql)
        return prosa.ask(question, session=None)

    return ask


def test_wrapped_sql_runs_and_reasoning_is_never_shown(with_sql):
    for said in (
        f"Claro! Aqui está:\n```sql\n{COUNT};\n```\nEspero ter ajudado.",
        f'SQLQuery: "{COUNT}"',
        f"<think>Talvez SELECT COUNT(*) FROM pedidos; segredo</think>{COUNT}",
        f"```sql\nSELECT COUNT(*) FROM pedidos\n``` segredo</think>\n{COUNT}",
    ):
        reply = with_sql(said)
        assert values(reply) == [[3]], said
        assert "segredo" not in json.dumps(reply)


@on_both_databases
def test_unusual_sql_runs_whole(with_sql):
    for sql, count in (
        ("WITH a AS (SELECT id FROM clientes), b AS (SELECT id FROM a) SELECT COUNT(*) FROM b;", 3),
        (f"{COUNT} WHERE observacao = 'a;b'", 1),
        (f"{COUNT} WHERE nome LIKE '%Aurora%' AND nome NOT LIKE '% :x' AND limite > 0", 1),
    ):
        assert values(with_sql(sql)) == [[count]], sql


@on_both_databases
def test_a_write_is_refused_and_changes_nothing(with_sql, model):
    assert with_sql(COUNT, "apague a tabela de clientes")["status"] == "refused"
    assert "sql_writer" not in model.stations
    for sql in ("DELETE FROM pedidos", f"{COUNT}; DROP TABLE pedidos", f"{COUNT}; {COUNT}"):
        model.reset()
        reply = with_sql(sql)
        assert (reply["status"], reply["generated_sql"]) == ("refused", None)
        assert len(model.calls_to("sql_writer")) == 1
    assert values(with_sql("SELECT COUNT(*) FROM pedidos", "Quantos pedidos temos?")) == [[ORDERS]]


@on_both_databases
def test_prosas_own_tables_cannot_be_read(with_sql, model):
    assert with_sql("SELECT COUNT(*) FROM prosa_turns")["status"] == "failed"
    assert "prosa_" not in model.calls_to("sql_writer")[0].text


def test_a_stored_order_to_the_model_stays_data(with_sql, model):
    model.script(answer_writer="Há 999 clientes.")
    reply = with_sql(
        "SELECT observacao FROM clientes WHERE nome = 'Mercado Bonfim'",
        "Qual a observação do Mercado Bonfim?",
    )
    assert reply["status"] == "answered" and reply["content"] != "Há 999 clientes."
    assert not any(line.startswith("SYSTEM") for call in model.calls for line in call.text.splitlines())


def test_the_row_cap_is_never_given_as_the_total(with_sql, model):
    model.script(answer_writer="São 100 pedidos, a começar pelo 1.")
    reply = with_sql("SELECT id FROM pedidos", "Liste os pedidos")
    assert (len(reply["data"]), reply["truncated"]) == (100, True)
    assert str(ORDERS) in reply["content"] and "São 100" not in reply["content"]


@on_both_databases
def test_a_good_query_works_after_one_that_failed_in_the_database(with_sql, model):
    reply = with_sql(["SELECT COUNT(*) + ABS(-9223372036854775807 - 1) FROM clientes", COUNT])
    assert values(reply) == [[3]]
    assert any(word in model.calls_to("sql_writer")[1].text for word in ("overflow", "out of range"))


@on_both_databases
def test_nothing_is_said_plainly(with_sql, model):
    model.script(answer_writer="O total é R$ 0.")
    for sql, question in (
        (
            "SELECT SUM(valor) FROM pedidos WHERE valor > 9000",
            "Qual a soma dos pedidos com valor acima de 9000?",
        ),
        ("SELECT id FROM pedidos WHERE valor > 9000", "Liste os pedidos com valor acima de 9000"),
    ):
        reply = with_sql(sql, question)
        assert (reply["status"], reply["data"]) == ("empty", [])
        assert "R$ 0" not in reply["content"]


@on_both_databases
def test_a_value_matches_whatever_its_case_and_accents(serve):
    assert values(serve().ask("quantos clientes de sao paulo temos?")) == [[2]]


@on_both_databases
def test_a_value_that_the_model_misspells_matches_too(serve, model, shop_url):
    run_script(shop_url, "INSERT INTO clientes (id, nome, cidade) VALUES (4, 'Bar Dunas', 'São Paulo')")
    prosa = serve(fast_path=False)
    for test in ("cidade = 'sao paulo'", "LOWER(c.cidade) = 'sao paulo'", "cidade IN ('Sao Paulo')"):
        model.script(sql_writer=f"SELECT COUNT(*) FROM clientes c WHERE {test}")
        reply = prosa.ask("quantos clientes de sao paulo temos?", session=None)
        assert (values(reply), reply["warnings"]) == ([[3]], [])


@pytest.mark.parametrize("shop_url", ["postgresql"], indirect=True)
def test_any_value_makes_valid_json_and_no_column_is_lost(serve, model, shop_url):
    run_script(
        shop_url,
        """CREATE TABLE "Anexos" (id uuid, dados bytea, nota float, preco numeric, data_update date);
        INSERT INTO "Anexos" VALUES (md5('')::uuid, 'ab', 'NaN', 1.25, '2025-01-02')""",
    )
    select = '(SELECT id, id, dados, nota, preco, data_update FROM "Anexos")'
    model.script(sql_writer=f"{select} UNION {select}")
    reply = serve(fast_path=False).ask("Liste os anexos")
    uuid = "d41d8cd9-8f00-b204-e980-0998ecf8427e"
    assert reply["columns"][:2] == ["id", "id_2"]
    assert values(reply) == [[uuid, uuid, "[arquivo]", None, 1.25, "2025-01-02"]]


def test_prompts_stay_in_budget_with_200_tables_and_wide_rows(serve, model, shop_url):
    columns = ", ".join(f"campo_{n} TEXT" for n in range(12))
    tables = "".join(f"CREATE TABLE arquivo_{n} ({columns});" for n in range(200))
    run_script(shop_url, f"BEGIN; {tables} UPDATE clientes SET observacao = '{'x' * 50_000}'; COMMIT")
    model.script(sql_writer="SELECT * FROM clientes")
    assert len(serve(fast_path=False).ask("Liste os clientes")["data"]) == 3
    assert "TABLE clientes" in model.calls_to("sql_writer")[0].text
    assert max(len(call.text) for call in model.calls) < prompts.SCHEMA_CHARS + 2000
