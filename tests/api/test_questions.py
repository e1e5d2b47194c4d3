"""The contract of /chat and /voice."""

from tests.serving import on_both_databases, run_script, values
from tests.speech.recordings import clip, encode, silence

QUESTION = "Quantos clientes temos?"
FIELDS = {
    *("type", "content", "status", "generated_sql", "standalone_question", "interpretation", "warnings"),
    *(
        "sql_source",
        "columns",
        "data",
        "truncated",
        "chart_type",
        "title",
        "x_axis",
        "y_axis",
        "y_axis_label",
        "y_labels",
    ),
    *("options", "suggestions", "context_source", "documents", "transcription", "audio_url", "session_id"),
    *("message_id", "timings_ms", "error", "confidence", "assumptions", "decline_reason", "legend"),
}
JSON = {"Content-Type": "application/json"}


def refusal(response):
    error = response.json()["error"]
    return response.status_code, f"{error['code']}: {error['message']}"


def test_a_reply_has_the_fields_that_the_openapi_page_promises(serve):
    prosa = serve()
    assert prosa.ask(QUESTION).keys() == FIELDS
    document = prosa.http.get("/openapi.json").json()
    assert set(document["components"]["schemas"]["Reply"]["required"]) == FIELDS
    assert "HTTPValidationError" not in document["components"]["schemas"]
    assert prosa.http.get("/docs").status_code == 200


@on_both_databases
def test_the_legend_explains_codes_and_money_and_leaves_the_rows_as_stored(serve, shop_url, model, tmp_path):
    run_script(
        shop_url,
        """CREATE TABLE contas (id INTEGER PRIMARY KEY, login TEXT, situacao TEXT, saldo NUMERIC(10, 2));
        INSERT INTO contas VALUES
            (1, 'ana_lima', 'AB', 10.5), (2, 'rui_melo', 'FE', 7.25), (3, 'x', 'AB', 1.5)""",
    )
    glossary = tmp_path / "glossary.yaml"
    glossary.write_text("tables: {contas: {columns: {situacao: {values: {AB: aberta, FE: fechada}}}}}")
    model.script(router="consulta_ao_banco_de_dados", sql_writer="SELECT * FROM contas ORDER BY id")
    reply = serve(glossary_path=glossary, fast_path=False).ask("Liste as contas")

    assert values(reply)[0] == [1, "ana_lima", "AB", 10.5]
    assert reply["legend"] == {
        "situacao": {"currency": None, "meanings": [["AB", "aberta"], ["FE", "fechada"]]},
        "saldo": {"currency": "R$", "meanings": []},
    }


def test_each_way_to_send_a_question(serve):
    http = serve().http
    sent = [("/chat", "question"), ("/chat/", "message"), ("/chat", "text")]
    replies = [http.post(path, json={field: QUESTION}).json() for path, field in sent]
    assert [values(reply) for reply in replies] == [[[3]]] * 3
    assert len({reply["session_id"] for reply in replies}) == 3


def test_a_null_field_is_an_absent_one(serve):
    assert values(serve().ask(None, message=QUESTION, speak=None)) == [[3]]


@on_both_databases
def test_any_text_is_just_text(serve, model):
    session = "sessão/123 {x}\x00"
    reply = serve().ask("Oi {history} %s \x00 🙂", session, custom_context="{context} }{")
    assert (reply["status"], reply["session_id"].rstrip("\x00\ufffd")) == ("answered", session[:-1])
    assert "Oi {history} %s" in model.calls[-1].text and "{context} }{" in model.calls[-1].text


def test_asking_for_speech_still_brings_the_text_and_says_so(serve):
    reply = serve(voice_engine="none").ask(QUESTION, speak=True)
    assert (values(reply), reply["audio_url"]) == ([[3]], None)
    assert "áudio" in reply["warnings"][0] and reply["warnings"][0] in reply["content"]


def test_a_bad_question_gets_a_4xx_that_names_the_cause(serve, model):
    http = serve().http
    for request, status, cause in (
        ({"json": {}}, 400, "empty_question"),
        ({"json": {"question": " \n"}}, 400, "empty_question"),
        ({"json": {"question": "\x00"}}, 400, "empty_question"),
        ({"json": {"feedback": "não"}}, 400, "nothing_to_correct"),
        ({"json": {"question": "a" * 4001}}, 422, "question: String should have at most 4000"),
        ({"json": {"question": ["a"]}}, 422, "question"),
        ({"json": {"question": "a", "session_id": "s" * 201}}, 422, "session_id"),
        ({"json": [QUESTION]}, 422, "JSON object"),
        ({"data": {"question": QUESTION}}, 422, "application/json"),
        ({"content": '{"question": ', "headers": JSON}, 400, "invalid_json"),
        ({"content": b'{"question": "\xff"}', "headers": JSON}, 400, "body"),
        ({"content": r'{"question": "\ud800"}', "headers": JSON}, 422, "question"),
        ({"json": {"question": "a" * (1 << 20)}}, 413, "larger than 1 MB"),
        ({"content": iter([b" " * (1 << 19)] * 3), "headers": JSON}, 413, "larger than 1 MB"),
    ):
        found_status, message = refusal(http.post("/chat", **request))
        assert found_status == status and cause in message, message
    assert refusal(http.get("/chat"))[0] == 405 and refusal(http.get("/nowhere"))[0] == 404
    assert model.calls == []


def test_a_bad_upload_gets_a_4xx_that_names_the_cause(serve):
    http = serve().http
    for files, status, cause in (
        ({"other": b"x"}, 400, "missing_audio"),
        ({"audio": b""}, 400, "empty"),
        ({"audio": ("a.wav", b"not a recording" * 99)}, 400, "audio"),
        ({"audio": clip("alunos-ativos.m4a")[:2000]}, 400, "cut"),
        ({"audio": bytes(26 << 20)}, 413, "25 MB"),
        ({"audio": encode(silence(301), "flac", "flac")}, 413, "5 minutes"),
    ):
        found_status, message = refusal(http.post("/voice", files=files))
        assert found_status == status and cause in message, message


def test_silence_reaches_neither_the_model_nor_the_history(serve, model):
    prosa = serve()
    reply = prosa.http.post("/voice", files={"file": encode(silence(2))}, data={"session_id": "s"}).json()
    assert (reply["status"], reply["message_id"], reply["session_id"], model.calls) == (
        "no_speech",
        None,
        "s",
        [],
    )
    prosa.ask("Oi")
    assert len(model.calls[0].messages) == 2


def test_a_spoken_question_is_answered_from_the_demo(serve_demo):
    prosa = serve_demo()
    assert prosa.services.speech.wait_until_ready(600)
    reply = prosa.http.post("/voice", files={"audio": ("wrong.wav", clip("quantos-clientes.ogg"))}).json()
    assert "clientes" in reply["transcription"].lower()
    assert (reply["status"], values(reply)) == ("answered", [[120]]) and "120" in reply["content"]
    assert reply["timings_ms"]["total"] > reply["timings_ms"]["transcription"] > 0
    assert prosa.health_when("database", "ok")["status"] == "ok"


def test_without_a_speech_engine_voice_is_503_and_chat_goes_on(serve, tmp_path):
    prosa = serve(whisper_model=str(tmp_path))
    status, message = refusal(prosa.http.post("/voice", files={"audio": clip("quantos-clientes.ogg")}))
    assert status == 503 and message.startswith("speech_unavailable")
    assert prosa.health_when("speech", "down")["status"] == "degraded"
    assert values(prosa.ask(QUESTION)) == [[3]]
