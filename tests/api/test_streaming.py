"""Server-sent events, and clients that leave."""

import json
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.scripted_model import HANG, Held
from tests.serving import eventually, on_both_databases

RECORDING = Path(__file__).parent.parent / "audio" / "quantos-clientes.ogg"
RETURNS = {"title": "Política de trocas", "text": "O prazo para trocas é de 30 dias. Guarde a nota fiscal."}
ABOUT_RETURNS = "Qual é a política de trocas?"
FOR_THE_MODEL = "Qual a mediana do valor dos pedidos?"
ENDLESS = """WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
SELECT AVG(valor) FROM pedidos WHERE id < (SELECT MAX(i) FROM n)"""


@contextmanager
def following(prosa, question=None, path="/chat/stream", **request):
    request = request or {"json": {"question": question, "session_id": "s"}}
    with prosa.http.stream("POST", path, **request) as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = filter(None, response.iter_lines())
        yield ((name[7:], json.loads(data[6:])) for name, data in zip(lines, lines, strict=True))


def all_events(prosa, *arguments, **request):
    with following(prosa, *arguments, **request) as events:
        return list(events)


def texts(events):
    return [data["text"] for name, data in events if name == "text"]


@pytest.fixture
def with_a_policy(serve, model):
    """The endpoint has replied once, so Prosa knows that it marks its reasoning."""
    prosa = serve()
    prosa.http.post("/knowledge", json=RETURNS)
    prosa.ask("Oi", session="earlier")
    return prosa


def test_stages_come_first_then_the_text_and_last_the_usual_reply(serve):
    prosa = serve()
    *stages, text, (last, reply) = all_events(prosa, "Quantos clientes temos?")
    names = [data["stage"] for _, data in stages]
    assert names == ["grounding", "retrieval", "router", "check", "query", "answer"]
    assert (text, last) == (("text", {"text": "Há 3 clientes."}), "reply")
    usual = prosa.ask("Quantos clientes temos?", session="other")
    differing = {field for field in usual | reply if usual[field] != reply[field]}
    assert differing == {"session_id", "message_id", "timings_ms"}


def test_a_recording_starts_with_what_was_heard(serve):
    prosa = serve()
    prosa.services.speech.wait_until_ready(600)
    events = all_events(prosa, path="/voice/stream", files={"audio": RECORDING.read_bytes()})
    (first, heard), (last, reply) = events[0], events[-1]
    assert (first, last) == ("transcription", "reply")
    assert "clientes" in heard["text"]
    assert reply["transcription"] == heard["text"]


def test_a_bad_request_gets_its_own_status(serve):
    http = serve().http
    assert http.post("/chat/stream", json={"question": " "}).json()["error"]["code"] == "empty_question"
    assert http.post("/chat/stream", json={"feedback": "Errado"}).status_code == 400
    assert http.post("/voice/stream", files={"audio": b"not audio"}).status_code == 400


def test_a_checked_sentence_is_sent_while_the_model_still_writes(with_a_policy, model):
    model.script(
        conversation=Held("<think>São 45 dias. Ou não.</think>O prazo é de 30 dias. Guarde", " a nota.")
    )
    with following(with_a_policy, ABOUT_RETURNS) as events:
        assert next(data["text"] for name, data in events if name == "text") == "O prazo é de 30 dias."
        model.go_on()
        rest = list(events)
    assert texts(rest) == [" Guarde a nota."]
    assert rest[-1][1]["content"] == "O prazo é de 30 dias. Guarde a nota."


@pytest.mark.parametrize(
    "reply", ["Claro! O prazo é de 45 dias. Guarde a nota.", Held("Claro! O prazo", None)]
)
def test_an_invented_figure_or_half_a_sentence_is_never_sent(with_a_policy, model, reply):
    model.script(conversation=reply)
    model.go_on()
    events = all_events(with_a_policy, ABOUT_RETURNS)
    content = events[-1][1]["content"]
    assert "".join(texts(events)) == content
    assert content.startswith("Claro! Segundo o documento “Política de trocas”: O prazo para trocas é de 30")


def test_nothing_is_sent_early_from_an_endpoint_that_reasons_without_an_opening_tag(serve, model):
    prosa = serve()
    model.script(conversation="Vou pensar. Um segredo. </think>Olá! Tudo bem.")
    assert [texts(all_events(prosa, "Oi")) for _ in range(2)] == [["Olá! Tudo bem."]] * 2


def test_a_models_wording_of_rows_is_checked_before_it_is_sent(serve, model):
    model.script(answer_writer="Pois não. Há 7 clientes. Mais algo?")
    request = {"question": "Quantos clientes temos?", "custom_context": "Seja gentil."}
    assert texts(all_events(serve(), json=request)) == ["Há 3 clientes."]
    assert model.stations == ["answer_writer"]


def test_leaving_a_stream_cancels_the_model_call(serve, model):
    prosa = serve()
    model.script(sql_writer=HANG)
    with following(prosa, FOR_THE_MODEL):
        eventually(lambda: model.calls_to("sql_writer"))
    assert model.was_left.wait(30)
    assert prosa.ask("Quantos clientes temos?")["status"] == "answered"
    assert len(prosa.http.get("/sessions/s").json()["turns"]) == 1


def test_leaving_a_plain_request_cancels_it_too(serve, model):
    prosa = serve()
    prosa.ask("Quantos clientes temos?")
    model.script(sql_writer=HANG)
    with pytest.raises(httpx.ReadTimeout):
        prosa.http.post("/chat", json={"question": FOR_THE_MODEL}, timeout=3)
    assert model.was_left.wait(30)


@on_both_databases
def test_leaving_stops_the_query_which_is_still_audited(serve, model, monkeypatch):
    prosa = serve(query_timeout_s=600, max_retries=0)
    database, running, outcomes = prosa.services.data.database, [], []
    run = database.run
    monkeypatch.setattr(database, "run", lambda query: running.append(query) or outcomes.append(run(query)))
    model.script(sql_writer=ENDLESS)
    with following(prosa, FOR_THE_MODEL):
        eventually(lambda: running)
    eventually(lambda: outcomes)
    eventually(lambda: "RECURSIVE" in prosa.http.get("/audit").text)


def test_a_full_model_queue_asks_the_caller_to_come_back(serve, model):
    prosa = serve(max_model_jobs=1)
    model.script(sql_writer=HANG)
    with following(prosa, FOR_THE_MODEL):
        eventually(lambda: model.calls_to("sql_writer"))
        refused = prosa.http.post("/chat", json={"question": FOR_THE_MODEL})
        streamed = all_events(prosa, json={"question": FOR_THE_MODEL})
        assert prosa.ask("Quantos clientes temos?", session="other")["status"] == "answered"
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert streamed[-1] == ("error", refused.json())
