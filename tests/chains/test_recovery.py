"""Retries, simpler questions, doubts and outages."""

import time
from pathlib import Path

import pytest

from backend.chains import prompts
from backend.chains.turn import Route
from tests.scripted_model import HANG, CutOff, Raw
from tests.serving import on_both_databases, run_script, values

QUESTION = "Quantos pedidos cancelados temos?"
GOOD = "SELECT COUNT(*) FROM pedidos WHERE status = 'CANCELADO'"
UNFILTERED = "SELECT COUNT(*) FROM pedidos"
AVERAGE = "Qual o valor médio dos pedidos?"
DOUBTFUL = "SELECT SUM(valor) FROM pedidos"
BEYOND_THE_PLANNER = "Qual a mediana do valor dos pedidos?"


def bad(count):
    return [f"SELECT coluna_{n} FROM pedidos" for n in range(count)]


@pytest.mark.parametrize(
    ("first", "advice"),
    [
        ("SELECT COUNT(*) FROM pedidos WHERE situacao = 'CANCELADO'", "situacao"),
        (UNFILTERED, "CANCELADO"),
        ("SELECT 50", "reads no table"),
        ("Deixe-me pensar.", "no SQL"),
        (CutOff(UNFILTERED), "cut off"),
    ],
)
def test_a_query_is_repaired_in_the_same_conversation(serve, model, first, advice):
    model.script(sql_writer=[first, GOOD])
    reply = serve(fast_path=False).ask(QUESTION)
    assert (reply["status"], values(reply)) == ("answered", [[50]])
    opening, retry = model.calls_to("sql_writer")
    assert retry.messages[:2] == opening.messages
    assert advice in retry.messages[-1]["content"]


@pytest.mark.parametrize("max_retries", [0, 1, 2, 4])
def test_bad_sql_every_time_ends_after_the_retries_with_suggestions(serve, model, max_retries):
    model.script(sql_writer=bad(9))
    reply = serve(max_retries=max_retries).ask(BEYOND_THE_PLANNER)
    assert len(model.calls_to("sql_writer")) == 1 + max_retries
    assert (reply["status"], reply["error"]["code"], reply["generated_sql"]) == (
        "failed",
        "sql_rejected",
        None,
    )
    assert reply["suggestions"][0] in reply["content"]


def test_a_model_that_repeats_itself_is_not_asked_for_another_repair(serve, model):
    model.script(sql_writer=bad(1))
    serve(max_retries=6).ask(BEYOND_THE_PLANNER)
    _, repair, last = model.calls_to("sql_writer")
    assert prompts.SIMPLIFY in last.text and prompts.SIMPLIFY not in repair.text


def test_a_query_that_is_proved_wrong_is_never_answered(serve, model):
    model.script(sql_writer=UNFILTERED)
    reply = serve(fast_path=False).ask(QUESTION)
    assert (reply["status"], reply["error"]["code"], reply["data"]) == ("failed", "check_failed", [])


@pytest.mark.parametrize("then", [DOUBTFUL, "SELECT nada FROM pedidos"])
def test_a_doubt_that_survives_a_retry_is_said_aloud(serve, model, then):
    model.script(sql_writer=[DOUBTFUL, then])
    reply = serve(fast_path=False).ask(AVERAGE)
    assert (reply["status"], values(reply), len(model.calls_to("sql_writer"))) == (
        "answered",
        [[130049.5]],
        2,
    )
    assert reply["warnings"] and all(warning in reply["content"] for warning in reply["warnings"])


def test_a_simpler_question_is_never_passed_off_as_the_original(serve, model):
    simpler = "Qual o valor médio dos pedidos?"
    model.script(sql_writer=[*bad(2), f"Question: {simpler}\nSQL: SELECT AVG(valor) FROM pedidos"])
    reply = serve().ask(BEYOND_THE_PLANNER)
    assert (reply["status"], reply["standalone_question"]) == ("partial", BEYOND_THE_PLANNER)
    assert simpler in reply["content"] and simpler in reply["warnings"][0]
    assert values(reply) == [[255.5]]


@pytest.mark.parametrize(
    "other", ["Quantos clientes temos?", "Quantos pedidos a Oficina Castelo fez?", "Quantos pedidos em 2025?"]
)
def test_a_simpler_question_on_another_subject_is_no_answer(serve, model, other):
    model.script(sql_writer=[*bad(2), f"Question: {other}\nSQL: {UNFILTERED}"])
    assert serve().ask("Qual a mediana do valor dos pedidos do cliente Bonfim?")["status"] == "failed"


def test_the_question_that_failed_is_not_suggested(serve, model):
    model.script(sql_writer=bad(3))
    offered = serve(fast_path=False).ask("quantos clientes temos")["suggestions"]
    assert offered and "Quantos clientes temos?" not in offered


def test_a_simpler_query_that_names_no_question_is_told_by_its_interpretation(serve, model):
    model.script(sql_writer=[*bad(2), GOOD])
    reply = serve(fast_path=False).ask(QUESTION)
    assert reply["status"] == "partial" and reply["interpretation"] in reply["warnings"][0]


def test_the_model_may_say_that_the_data_cannot_answer(serve, model):
    model.script(router=Route.DATA, sql_writer=prompts.CANNOT_ANSWER)
    reply = serve().ask("Quantos pedidos são zirconados?")
    assert (reply["status"], reply["error"], len(model.calls_to("sql_writer"))) == ("unanswerable", None, 1)
    assert "clientes" in reply["content"] and reply["suggestions"]


def test_what_the_database_lacks_is_named_when_the_model_agrees(serve, model):
    model.script(sql_writer=prompts.CANNOT_ANSWER)
    reply = serve().ask("Quantos funcionários temos?")
    assert (reply["status"], model.stations) == ("unanswerable", ["sql_writer"])
    assert "funcionários" in reply["content"] and reply["suggestions"]


def test_a_name_that_fits_two_clients_is_asked_back_and_the_next_turn_completes_it(serve, model, shop_url):
    run_script(shop_url, "INSERT INTO clientes (id, nome) VALUES (4, 'Farmácia Aurora')")
    prosa = serve()
    doubt = prosa.ask("Quantos pedidos a Aurora fez?")
    assert (doubt["status"], len(doubt["options"])) == ("clarify", 2)
    padaria = next(option for option in doubt["options"] if "Padaria" in option)
    assert (values(prosa.ask(padaria)), model.calls) == ([[300]], [])


@on_both_databases
def test_every_suggestion_gets_an_answer(serve, model):
    prosa = serve()
    offered = prosa.http.get("/suggestions").json()["suggestions"]
    assert 0 < len(offered) == len(set(offered)) <= 10
    assert prosa.http.get("/suggestions").json()["suggestions"] == offered
    assert {prosa.ask(question, session=None)["status"] for question in offered} == {"answered"}
    assert model.calls == []


def test_one_deadline_covers_every_try(serve, model):
    prosa = serve(question_timeout_s=1.5)
    prosa.http.get("/suggestions")
    model.script(sql_writer=[*bad(1), HANG])
    started = time.monotonic()
    reply = prosa.ask(BEYOND_THE_PLANNER)
    assert reply["error"]["code"] == "deadline_exceeded"
    assert time.monotonic() - started < 30


def test_with_the_model_failing_the_planner_still_answers_and_health_tells(serve, model):
    prosa = serve()
    model.script(sql_writer=Raw(500))
    reply = prosa.ask(BEYOND_THE_PLANNER)
    assert (reply["status"], reply["error"]["code"]) == ("failed", "model_unavailable")
    assert prosa.health_when("llm", "down")["status"] == "degraded"
    assert values(prosa.ask(QUESTION)) == [[50]]

    assert prosa.ask("Oi")["status"] == "answered"
    assert prosa.http.get("/health").json()["components"]["llm"]["status"] == "ok"


def test_a_model_that_failed_one_station_is_not_waited_for_by_the_next(serve, model):
    model.script(router=Raw(400))
    assert serve(fast_path=False).ask(QUESTION)["error"]["code"] == "model_unavailable"
    assert model.stations == ["router"]


def test_health_sees_an_unreachable_model_before_any_question(serve, model):
    model.close()
    assert serve().health_when("llm", "down")["status"] == "degraded"


def test_with_the_database_missing_conversation_goes_on_and_it_is_picked_up_later(serve, shop_url, tmp_path):
    late = tmp_path / "late.sqlite"
    prosa = serve(database_url=f"sqlite:///{late}")
    reply = prosa.ask(QUESTION)
    assert (reply["status"], reply["error"]["code"]) == ("failed", "database_unavailable")
    assert str(tmp_path) not in str(reply)
    assert prosa.health_when("database", "down")["status"] == "degraded"
    assert prosa.ask("Bom dia")["status"] == "answered"

    Path(shop_url.removeprefix("sqlite:///")).rename(late)
    assert values(prosa.ask(QUESTION)) == [[50]]


def test_a_turn_that_cannot_be_saved_is_not_reported_as_saved(serve, tmp_path):
    prosa = serve()
    prosa.ask("Oi")
    run_script(
        f"sqlite:///{tmp_path}/data/prosa.sqlite",
        "CREATE TRIGGER full BEFORE INSERT ON prosa_turns BEGIN SELECT RAISE(ABORT, 'disk full'); END",
    )
    response = prosa.http.post("/chat", json={"question": QUESTION})
    assert (response.status_code, response.json()["error"]["code"]) == (503, "store_unavailable")


def test_without_the_store_the_service_is_down(serve, tmp_path):
    (tmp_path / "file").touch()
    prosa = serve(data_dir=tmp_path / "file" / "data")
    health = prosa.http.get("/health")
    assert (health.status_code, health.json()["status"]) == (503, "down")
    assert prosa.http.post("/chat", json={"question": QUESTION}).status_code == 503
    assert prosa.http.get("/feedback/export").status_code == 503


def test_a_router_that_replies_with_a_query_means_the_database(serve, model):
    model.script(router=UNFILTERED, sql_writer=UNFILTERED)
    serve().ask("Me mostre o relatório")
    assert model.stations[:2] == ["router", "sql_writer"]
