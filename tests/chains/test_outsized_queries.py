"""A model's query that is too deep, or whose result is too large, through the whole server."""

import pytest

from backend.database.guard.syntax import MAX_DEPTH, TOO_COMPLEX
from tests.serving import on_both_databases, run_script


def steps(count):
    ctes = (f"t{n + 1} AS (SELECT id FROM t{n} WHERE id > {n})" for n in range(count))
    return f"WITH t0 AS (SELECT id FROM pedidos), {', '.join(ctes)} SELECT COUNT(*) FROM t{count}"


COUNT = "SELECT COUNT(*) FROM pedidos"
# Each with the levels that one repetition adds.
SHAPES = {
    "or": (1, lambda n: f"{COUNT} WHERE " + " OR ".join(f"id={i}" for i in range(n))),
    "and": (1, lambda n: f"{COUNT} WHERE " + " AND ".join(f"id>{i}" for i in range(n))),
    "sum": (1, lambda n: f"SELECT SUM({'+'.join(['valor'] * n)}) FROM pedidos"),
    "text": (1, lambda n: f"SELECT {'||'.join(['nome'] * n)} FROM clientes"),
    "union": (1, lambda n: " UNION ".join([COUNT] * min(n, 300))),
    "calls": (4, lambda n: f"SELECT {'ABS(' * n}valor{')' * n} FROM pedidos"),
    "subqueries": (
        12,
        lambda n: "SELECT id FROM (" * min(n, 500) + "SELECT id FROM pedidos" + ") t" * min(n, 500),
    ),
    "ctes": (3, lambda n: steps(min(n, 300))),
}


def answer_with(prosa, model, sql):
    model.script(sql_writer=sql, router="consulta_ao_banco_de_dados")
    return prosa.ask("Mostre os dados dos pedidos")


@pytest.mark.parametrize("shape", SHAPES)
def test_a_deep_query_is_answered_within_the_limit_and_refused_past_it(serve, model, shape):
    prosa, (levels, query) = serve(fast_path=False, max_retries=0), SHAPES[shape]
    within = answer_with(prosa, model, query((MAX_DEPTH - 8) // levels))
    assert within["status"] == "answered", within["error"]
    assert prosa.http.get(f"/messages/{within['message_id']}/export?format=csv").status_code == 200
    assert answer_with(prosa, model, query(1500))["error"] == {"code": "sql_rejected", "message": TOO_COMPLEX}


@on_both_databases
def test_no_file_reaches_a_reply_a_stored_turn_a_prompt_or_a_download(serve, model, shop_url):
    kind, content = (
        ("BLOB", "zeroblob(1000000)") if "sqlite" in shop_url else ("bytea", "repeat('x', 1000000)::bytea")
    )
    run_script(
        shop_url, f"ALTER TABLE pedidos ADD nota {kind}; UPDATE pedidos SET nota = {content} WHERE id < 9"
    )
    prosa = serve(fast_path=False)
    reply = answer_with(prosa, model, "SELECT id, nota FROM pedidos WHERE id < 10 ORDER BY id")
    assert [row["nota"] for row in reply["data"]] == ["[arquivo]"] * 8 + [None]
    for path in ("/sessions/s", f"/messages/{reply['message_id']}/export?format=csv"):
        text = prosa.http.get(path).text
        assert "[arquivo]" in text and len(text) < 10_000
    assert "[arquivo]" in model.calls_to("answer_writer")[0].text
