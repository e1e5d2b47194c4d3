"""Each fault is told to the caller and by /health, ends without a restart, and loses nothing."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from backend.config import Settings
from tests.api.test_streaming import all_events
from tests.operation.load import QUESTION, Load
from tests.postgres import running_postgres
from tests.scripted_model import HANG, Raw, ScriptedModel
from tests.serving import SHOP, Prosa, eventually, run_script, values

HALF_A_SENTENCE = {"choices": [{"delta": {"role": "assistant", "content": "Olá! Como posso"}}]}
FOR_THE_MODEL = "Qual é a capital do Peru?"
MODEL_FAULTS = {
    "hangs": (HANG, "did not reply within"),
    "429": (Raw(429), "HTTP 429"),
    "500": (Raw(500), "HTTP 500"),
    "a web page": (Raw(200, "<html>Bad gateway</html>"), "not a chat completion"),
    "other JSON": (Raw(200, '{"choices": []}'), "not a chat completion"),
    "broken events": (Raw(200, 'data: {"choices": [\n\n'), "not a chat completion"),
}


@pytest.fixture(scope="module")
def model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as server:
        run_script(server.url(), SHOP)
        yield server


@pytest.fixture(scope="module")
def prosa(model, postgres):
    """One PostgreSQL is both its data source and its store."""
    url = postgres.url()
    prosa = Prosa(Settings(database_url=url, app_database_url=url, qwen_api_url=model.url, qwen_timeout_s=2))
    eventually(
        lambda: prosa.ask(FOR_THE_MODEL)["status"] == "answered"
    )  # The first call may outlast that timeout.
    yield prosa
    prosa.stop()


def plain(prosa, question):
    return prosa.ask(question)


def streamed(prosa, question):
    name, reply = all_events(prosa, question)[-1]
    assert name == "reply"
    return reply


@pytest.mark.parametrize("ask", [plain, streamed])
@pytest.mark.parametrize("fault", MODEL_FAULTS)
def test_a_failing_model(prosa, model, fault, ask):
    misbehaviour, cause = MODEL_FAULTS[fault]
    code = "model_rate_limited" if fault == "429" else "model_unavailable"
    model.script(conversation=misbehaviour)
    reply = ask(prosa, FOR_THE_MODEL)
    assert model.calls[-1].body.get("stream", False) is (ask is streamed)
    assert (reply["status"], reply["error"]["code"]) == ("failed", code)
    assert cause in reply["error"]["message"]
    assert prosa.http.get(f"/messages/{reply['message_id']}").json() == reply
    health = prosa.health_when("llm", "down")
    assert health["status"] == "degraded"
    assert values(ask(prosa, QUESTION)) == [[50]]

    model.script(conversation="Lima.")
    assert ask(prosa, FOR_THE_MODEL)["content"] == "Lima."
    assert prosa.health_when("llm", "ok")


def test_a_model_that_dies_in_mid_sentence(prosa, model):
    model.script(conversation=Raw(200, f"data: {json.dumps(HALF_A_SENTENCE)}\n\n"))
    reply = streamed(prosa, FOR_THE_MODEL)
    assert (reply["status"], reply["error"]["code"]) == ("failed", "model_unavailable")
    assert "Como posso" not in reply["content"]
    assert prosa.health_when("llm", "down")


def test_a_database_that_crashes_under_load(prosa, postgres):
    with Load(prosa.http) as load:
        load.wait_for_more()
        postgres.stop("immediate")
        eventually(lambda: load.errors)
        assert prosa.health_when("store", "down")["status"] == "down"
        assert prosa.health_when("database", "down")
        postgres.start()
        load.wait_for_more()

    assert set(load.errors) == {(503, "store_unavailable")}
    assert prosa.health_when("store", "ok") and prosa.health_when("database", "ok")
    assert values(prosa.ask(QUESTION)) == [[50]]
    load.assert_nothing_is_lost(prosa.http)


def test_a_data_source_that_restarts_beside_a_sound_store(serve, postgres):
    prosa = serve(database_url=postgres.url())
    assert values(prosa.ask(QUESTION)) == [[50]]

    postgres.stop()
    reply = prosa.ask(QUESTION)
    health = prosa.health_when("database", "down")
    postgres.start()

    assert (reply["status"], reply["error"]["code"]) == ("failed", "database_unavailable")
    assert health["status"] == "degraded"
    assert values(prosa.ask(QUESTION)) == [[50]]
    assert prosa.health_when("database", "ok")


def test_a_store_that_turns_read_only_under_load(prosa, postgres):
    def set_read_only(value):
        postgres.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        postgres.execute("SELECT pg_reload_conf()")

    with Load(prosa.http) as load:
        load.wait_for_more()
        set_read_only("on")
        eventually(lambda: load.errors)
        health = prosa.health_when("store", "down")
        refusal = prosa.http.post("/chat", json={"question": QUESTION})
        last_event, _ = all_events(prosa, QUESTION)[-1]
        old_reply = prosa.http.get(f"/messages/{load.replies[0]['message_id']}")
        set_read_only("off")
        load.wait_for_more()

    assert "read-only" in health["components"]["store"]["detail"]
    assert (refusal.status_code, refusal.headers["Retry-After"], last_event) == (503, "5", "error")
    assert old_reply.json() == load.replies[0]
    assert set(load.errors) == {(503, "store_unavailable")}
    assert prosa.health_when("store", "ok")
    load.assert_nothing_is_lost(prosa.http)


def test_a_question_that_outlasts_the_shutdown_is_told_to_try_again(serve, model):
    prosa = serve()
    prosa._server.config.timeout_graceful_shutdown = 0.01
    model.reset()
    model.script(conversation=HANG)
    with ThreadPoolExecutor() as client:
        asking = client.submit(prosa.http.post, "/chat", json={"question": FOR_THE_MODEL})
        eventually(lambda: model.calls)
        prosa._server.should_exit = True
    assert (asking.result().status_code, asking.result().json()["error"]["code"]) == (503, "shutting_down")
