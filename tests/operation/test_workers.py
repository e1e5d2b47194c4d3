"""The logs, metrics and shutdown of one `prosa serve --workers 2`, which the last test stops."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import jwt
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from tests.api.test_streaming import all_events
from tests.live.talking import Talk
from tests.operation.load import QUESTION
from tests.operation.process import PATIENCE_S, PROSA_SERVE, ProsaProcess, has_ended
from tests.scripted_model import Held, Raw, ScriptedModel
from tests.serving import SHOP, eventually, run_script

KEY, MODEL_KEY, JWT_SECRET = "ops-key-0123456789abcdef", "model-key-0123456789", "jwt-secret-" + "7" * 32
AS_OPS = {"X-API-Key": KEY}
SERVICE_RESTART = 1012


@pytest.fixture(scope="module")
def model():
    model = ScriptedModel()
    yield model
    model.close()


@pytest.fixture(scope="module")
def prosa(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    run_script(shop_url := f"sqlite:///{folder}/shop.sqlite", SHOP)
    with ProsaProcess(
        (*PROSA_SERVE, "--workers=2"),
        folder,
        headers=AS_OPS,
        database_url=shop_url,
        qwen_api_url=model.url,
        whisper_api_url=model.url,
        qwen_api_key=MODEL_KEY,
        api_keys=f"ana:ops:{KEY}",
        jwt_secret=JWT_SECRET,
        jwt_issuer="firm",
        jwt_audience="prosa",
        log_level="debug",
    ) as prosa:
        eventually(lambda: len(prosa.records(event="Application startup complete.")) == 2, PATIENCE_S)
        yield prosa


def token_for(identity):
    claims = {"sub": identity, "iss": "firm", "aud": "prosa", "exp": time.time() + 3600}
    return jwt.encode(claims, JWT_SECRET)


def records_of(prosa, response):
    """A request is logged after its response has gone."""
    request_id = response.headers["X-Request-ID"]
    eventually(lambda: prosa.records(request_id=request_id, event="request"))
    return prosa.records(request_id=request_id)


@contextmanager
def suspended(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()


def metric(prosa, name, **labels):
    families = text_string_to_metric_families(prosa.http.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def test_every_record_of_a_request_carries_the_callers_id(prosa, model):
    model.script(conversation=Raw(500))
    response = prosa.http.post("/chat", json={"question": "Oi"}, headers={"X-Request-ID": "trace-1"})
    warning, request = records_of(prosa, response)
    assert warning["request_id"] == "trace-1" and "HTTP 500" in warning["event"]
    assert (request["route"], request["status"], request["caller"]) == ("/chat", 200, "key:ana")


@pytest.mark.parametrize("offered", ["", 'a", "level": "error', "x" * 101])
def test_an_unusable_id_is_replaced_even_on_a_refusal(prosa, offered):
    response = prosa.http.get("/sessions", headers={"X-Request-ID": offered, "X-API-Key": "wrong"})
    assert len(response.headers["X-Request-ID"]) == 32
    assert [record["status"] for record in records_of(prosa, response)] == [401]


def test_a_users_text_cannot_forge_a_record(prosa):
    identity = r'bia", "event": "forged"}\n{"event": "forged'
    with prosa.new_client() as http:
        http.headers = {"Authorization": f"Bearer {token_for(identity)}"}
        [record] = records_of(prosa, http.get("/sessions"))
    assert record["caller"].endswith(identity)
    assert prosa.records(event="forged") == []


def test_no_secret_and_no_question_is_logged(prosa, model):
    token, question = token_for("bia"), "Qual a mediana do valor dos pedidos?"
    echo = Raw(400, f'{{"error": {{"message": "Key {MODEL_KEY} may not ask: {question}"}}}}')
    for reply in (echo, "```sql\nSHOW Zebedeu\n```", "SELECT Zebedeu -> 'Zebedeu[' FROM pedidos"):
        model.script(sql_writer=reply)
        assert prosa.ask(question, session="Zebedeu")["status"] != "answered"
    with Talk(prosa, AS_OPS, session_id="Zebedeu", token=token):
        pass
    prosa.http.get("/Zebedeu")
    prosa.http.get("/knowledge/search", params={"q": question, "key": KEY})
    prosa.http.post("/auth/session", json={"token": token + "x"})
    records_of(prosa, prosa.http.get("/sessions/Zebedeu"))

    assert "may not ask" in prosa.output
    for private in (KEY, MODEL_KEY, JWT_SECRET, token, "Zebedeu", "mediana"):
        assert private not in prosa.output


def test_metrics_time_each_stage_and_sum_over_the_workers(prosa):
    def counts():
        timed = metric(prosa, "prosa_stage_seconds_bucket", stage="query", le="+Inf")
        return metric(prosa, "prosa_replies_total", status="answered"), timed

    before = counts()
    for worker in prosa.children("spawn_main"):
        with suspended(worker), prosa.new_client() as served_by_the_other:
            served_by_the_other.post("/chat", json={"question": QUESTION}).raise_for_status()
    assert counts() == (before[0] + 2, before[1] + 2)
    assert metric(prosa, "prosa_stage_seconds_sum", stage="grounding") > 0


def test_on_sigterm_questions_in_flight_are_answered_and_saved(prosa, model):
    model.reset()
    model.script(conversation=Held("Olá!", " Tudo bem."))
    workers = prosa.children("spawn_main")
    with Talk(prosa, AS_OPS) as talk, ThreadPoolExecutor() as clients:
        plain = clients.submit(prosa.ask, "Oi", session="plain")
        streamed = clients.submit(all_events, prosa, "Oi")
        eventually(lambda: len(model.calls) == 2)
        prosa.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            talk.next()
        eventually(lambda: len(prosa.records(event="Shutting down")) == 2)
        model.go_on()

    replies = [plain.result(), streamed.result()[-1][1]]
    assert [reply["content"] for reply in replies] == ["Olá! Tudo bem."] * 2
    assert closed.value.rcvd.code == SERVICE_RESTART
    assert prosa.process.wait(PATIENCE_S) == 0
    assert all(map(has_ended, workers))
    assert prosa.records(level="error") == []
    assert {reply["message_id"] for reply in replies} <= prosa.saved_message_ids()
