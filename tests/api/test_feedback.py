"""Ratings, corrections, and their approval into verified queries."""

import csv
import io
import json
from datetime import datetime

from backend.chains.turn import Route
from tests.serving import on_both_databases, values

JARGON = "Qual o giro zeta da Padaria Aurora?"
ABOUT_ANOTHER_CLIENT = "Qual o giro zeta do Mercado Bonfim?"
MEANING = (
    "SELECT MAX(p.valor) FROM pedidos p JOIN clientes c ON c.id = p.cliente_id "
    "WHERE c.nome = 'Padaria Aurora'"
)


def rate(prosa, reply, rating="down", **fields):
    response = prosa.http.post(
        "/feedback", json={"message_id": reply["message_id"], "rating": rating, **fields}
    )
    assert response.status_code == 200, response.text
    return response.json()


def approve(prosa, item, **changes):
    return prosa.http.post(f"/feedback/{item['id']}/approve", json=changes or None)


def listed(prosa, **query):
    return prosa.http.get("/feedback", params=query).json()


@on_both_databases
def test_an_approved_correction_survives_a_restart_and_fits_another_client(serve, model):
    model.script(router=Route.DATA)
    prosa = serve()
    failed = prosa.ask(JARGON)
    item = rate(prosa, failed, correct_sql=MEANING)
    assert failed["status"] == prosa.ask(JARGON, "unapproved")["status"] == "failed"
    assert "MAX(p.valor)" not in model.calls[-1].text
    verified = approve(prosa, item).json()
    prosa.stop()

    prosa = serve()
    model.calls.clear()
    reply = prosa.ask(ABOUT_ANOTHER_CLIENT, "later")
    assert (values(reply), reply["sql_source"], model.calls) == ([[500.5]], "verified", [])
    prosa.ask("Qual a mediana do giro zeta dos clientes?", "similar")
    assert f"Example: {JARGON}" in model.calls[-1].text

    assert prosa.http.delete(f"/verified-queries/{verified['id']}").status_code == 204
    assert prosa.ask(ABOUT_ANOTHER_CLIENT, "withdrawn")["status"] == "failed"
    assert prosa.http.delete(f"/verified-queries/{verified['id']}").status_code == 404


def test_a_relative_date_stays_relative(serve, model):
    model.script(router=Route.DATA)
    prosa, question = serve(), "Qual o giro zeta dos pedidos no mês passado?"
    sql = "SELECT COUNT(*) FROM pedidos WHERE data_pedido >= '2025-02-01' AND data_pedido < '2025-03-01'"
    item = rate(prosa, prosa.ask(question), correct_sql=sql)
    prosa.now = datetime(2025, 4, 2)
    approve(prosa, item)
    assert values(prosa.ask(question, "in april")) == [[4]]
    exported = json.loads(prosa.http.get("/verified-queries/export").text)
    assert exported == {"question": question, "sql": sql, "kind": "verified", "today": "2025-03-15"}


def test_a_good_rating_is_approved_without_the_row_cap(serve):
    prosa = serve()
    item = rate(prosa, prosa.ask("Liste os pedidos"), "up")
    assert "LIMIT" in item["generated_sql"] and "LIMIT" not in item["reusable_sql"]
    assert approve(prosa, item).json()["sql"] == item["reusable_sql"]
    assert len(prosa.http.get("/verified-queries").json()["items"]) == 1
    assert (listed(prosa, approved=True)["summary"]["total"], listed(prosa, approved=False)["items"]) == (
        1,
        [],
    )


def test_only_sql_that_passes_the_guard_and_runs_is_approved(serve):
    prosa = serve()
    item = rate(prosa, prosa.ask("Quantos clientes temos?"))
    for sql, code in (
        (None, "nothing_to_approve"),
        ("DELETE FROM clientes", "sql_rejected"),
        ("SELECT nada FROM clientes", "sql_rejected"),
        ("SELECT ABS(-9223372036854775807 - 1) FROM clientes", "sql_failed"),
    ):
        response = approve(prosa, item, sql=sql)
        assert (response.status_code, response.json()["error"]["code"]) == (400, code)
    assert approve(prosa, {"id": 10**30}).status_code == 404
    assert prosa.http.get("/verified-queries").json()["items"] == []


def test_a_correction_redoes_the_answer_and_is_stored(serve):
    prosa, correction = serve(), "não, eu queria só os entregues"
    for session, request in (
        ("said", {"question": correction}),
        ("sent", {"question": "", "feedback": correction}),
    ):
        first = prosa.ask("Quantos pedidos temos?", session)
        assert values(prosa.ask(session=session, **request)) == [[459]]
        (item,) = listed(prosa, session_id=session)["items"]
        assert (item["kind"], item["message_id"], item["comment"]) == (
            "correction",
            first["message_id"],
            correction,
        )
        assert "ENTREGUE" in item["correct_sql"]


def test_a_correction_beyond_the_planner_reaches_the_prompts(serve, model):
    prosa, correction = serve(), "desconsidere duplicatas aparentes"
    model.script(sql_writer="SELECT COUNT(DISTINCT cliente_id) FROM pedidos")
    prosa.ask("Quantos pedidos temos?")
    assert values(prosa.ask("Quantos pedidos temos?", feedback=correction)) == [[3]]
    for station in ("rephraser", "sql_writer"):
        assert all(text in model.calls_to(station)[0].text for text in (correction, "Quantos pedidos temos?"))


def test_a_correction_of_a_failed_question_is_about_that_question_and_can_be_approved(serve, model):
    model.script(router=Route.DATA, rephraser="Qual o maior valor de pedido da Padaria Aurora?")
    prosa = serve()
    prosa.ask("Quantos pedidos cancelados temos?")
    assert prosa.ask(JARGON)["status"] == "failed"
    assert values(prosa.ask("", feedback="é o maior valor de pedido"))[0][-1] == 300.5
    assert approve(prosa, listed(prosa)["items"][0]).json()["question"] == JARGON
    assert values(prosa.ask(ABOUT_ANOTHER_CLIENT, "later"))[0][-1] == 500.5


def test_a_reformulation_is_approved_for_the_question_that_it_answers(serve, model):
    simpler = "Qual o valor médio dos pedidos?"
    model.script(
        sql_writer=["SELECT a", "SELECT b", f"Question: {simpler}\nSQL: SELECT AVG(valor) FROM pedidos"]
    )
    prosa = serve()
    partial = prosa.ask("Qual a mediana do valor dos pedidos?")
    assert approve(prosa, rate(prosa, partial, "up")).status_code == 400
    (item,) = listed(prosa, kind="reformulation")["items"]
    assert approve(prosa, item).json()["question"] == simpler


def test_ops_list_filter_page_and_summarise(serve, model):
    model.script(router=Route.DATA)
    prosa = serve()
    good, failed = prosa.ask("Quantos clientes temos?"), prosa.ask(JARGON, "other")
    rate(prosa, good, "up")
    rate(prosa, failed, comment="Errou")

    page = listed(prosa, limit=1, offset=1)
    (item,) = page["items"]
    assert all(
        item[field] == good[field] for field in ("message_id", "generated_sql", "content", "timings_ms")
    )
    assert (
        page["summary"].items() >= {"total": 2, "up": 1, "down": 1, "failure_causes": {"no_sql": 1}}.items()
    )
    assert ["zeta", 1] in page["summary"]["unknown_words"]
    assert [item["comment"] for item in listed(prosa, rating="down", status="failed")["items"]] == ["Errou"]


def test_bad_feedback_gets_a_4xx(serve):
    http = serve().http
    assert http.post("/feedback", json={"message_id": "unknown", "rating": "up"}).status_code == 404
    assert (
        "rating" in http.post("/feedback", json={"message_id": "x", "rating": 5}).json()["error"]["message"]
    )
    assert [http.get(f"/feedback?{query}").status_code for query in ("limit=201", "offset=-1")] == [422, 422]


def test_an_export_keeps_text_as_text(serve):
    prosa, comment = serve(), '=1+1,"é"\nassim'
    rate(prosa, prosa.ask("Quantos clientes temos?"), comment=comment)
    (row,) = csv.DictReader(io.StringIO(prosa.http.get("/feedback/export").content.decode("utf-8-sig")))
    assert (row["comment"], row["question"]) == (f"'{comment}", "Quantos clientes temos?")
    assert json.loads(prosa.http.get("/feedback/export?format=jsonl").text)["comment"] == comment


def test_ops_see_the_result_first_and_approving_again_keeps_their_correction(serve):
    prosa, corrected = serve(), "SELECT COUNT(DISTINCT cliente_id) AS ativos FROM pedidos"
    item = rate(prosa, prosa.ask("Quantos pedidos temos?"), "up")
    shown = prosa.http.post(f"/feedback/{item['id']}/preview", json={"sql": corrected}).json()
    assert (shown["data"], prosa.http.get("/verified-queries").json()["items"]) == ([{"ativos": 3}], [])
    assert "clientes" in shown["interpretation"]

    first = approve(prosa, item, question="Quantos compram?", sql=corrected).json()
    again = approve(prosa, item).json()
    assert (again["question"], again["sql"]) == ("Quantos compram?", first["sql"])
