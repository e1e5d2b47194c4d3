import base64
import csv
import io
import threading
from pathlib import Path
from urllib.parse import quote

from click.testing import CliRunner

from backend.caller import Caller
from backend.cli import main
from tests.records.support import User, error_of
from tests.serving import eventually
from tests.speech.mock_api import MockTranscriptionApi
from tests.store.fixtures import a_turn, age, everything_in

RECORDING = Path(__file__).parents[1] / "audio" / "quantos-clientes.ogg"
CLIENTS = "Quantos clientes temos?"


def test_the_trail_tells_ops_who_asked_what_and_which_sql_ran(ana, bia, ops):
    answer = ana.ask(CLIENTS)
    ana.ask("=Bom dia")
    bia.ask(CLIENTS)

    page = ops.get("/audit", identity=ana.identity).json()
    greeting, question = page["items"]
    assert (page["total"], greeting["queries"]) == (2, [])
    assert (question["question"], question["message_id"]) == (CLIENTS, answer["message_id"])
    assert (question["role"], question["queries"]) == ("user", [answer["generated_sql"]])
    assert ops.get("/audit", identity=ana.identity, limit=1, offset=1).json()["items"] == [question]
    assert ops.get("/audit", identity=ana.identity, until=greeting["created_at"]).json()["items"] == [
        question
    ]
    assert ops.get("/audit", identity=ana.identity, since=greeting["created_at"]).json()["items"] == [
        greeting
    ]
    assert error_of(ana.get("/audit")) == (403, "forbidden")

    file = ops.get("/audit", identity=ana.identity, format="csv", limit=1).content.decode("utf-8-sig")
    lines = [(row["question"], row["queries"]) for row in csv.DictReader(io.StringIO(file))]
    assert lines == [("'=Bom dia", ""), (CLIENTS, answer["generated_sql"])]


def test_an_abandoned_question_is_in_the_trail(prosa, ana, ops):
    prosa.services.records.note_abandoned(Caller(ana.identity), "s", CLIENTS, ["SELECT 1"])
    (entry,) = ops.get("/audit", identity=ana.identity).json()["items"]
    assert (entry["action"], entry["question"], entry["queries"]) == ("abandoned", CLIENTS, ["SELECT 1"])


def test_only_ops_may_erase_a_user(prosa, bia, ops):
    user = User(prosa, "https://id.example/carla")
    user.ask(CLIENTS)
    path = f"/users/{quote(user.identity, safe='')}"
    assert error_of(user.delete(path)) == (403, "forbidden")
    assert ops.delete(path).json()["turns"] == 1
    assert user.identity not in everything_in(prosa.services.store)
    assert [entry["identity"] for entry in ops.get("/audit", action="erasure").json()["items"]] == [
        ops.identity
    ]
    assert error_of(ops.delete(f"/users/{bia.subject}")) == (404, "not_found")


def test_the_command_erases_under_a_running_server_after_asking(prosa, ana):
    ana.ask(CLIENTS)
    runner = CliRunner(env={"DATA_DIR": str(prosa.services.settings.data_dir)})
    assert runner.invoke(main, ["erase", ana.identity], input="n\n").exit_code == 1
    assert "turns: 1 erased" in runner.invoke(main, ["erase", ana.identity], input="y\n").output
    assert ana.get("/sessions").json()["total"] == 0
    assert "holds nothing" in runner.invoke(main, ["erase", ana.identity, "--yes"]).output


def test_a_server_with_a_retention_sweeps_by_itself(serve):
    services = serve().services
    old, recent = a_turn(), a_turn()
    for name, turn, days in (("old", old, 31), ("recent", recent, 29)):
        services.sessions.save_turn(Caller("local"), name, turn)
        age(services.store, turn, days)
    prosa = serve(retention_days=30)
    eventually(lambda: old.message_id not in everything_in(services.store))
    assert [item["session_id"] for item in prosa.http.get("/sessions").json()["items"]] == ["recent"]


def test_audio_is_kept_nowhere(serve):
    api = MockTranscriptionApi()
    threading.Thread(target=api.serve_forever, args=[0.01], daemon=True).start()
    prosa = serve(whisper_engine="api", whisper_api_url=api.url)
    reply = prosa.http.post("/voice", files={"audio": RECORDING.read_bytes()}).json()
    api.close()

    files = {path.name: path.read_bytes() for path in prosa.services.settings.data_dir.rglob("*")}
    assert all(name.startswith("prosa.sqlite") for name in files)
    kept = b"".join(files.values())
    assert reply["transcription"].encode() in kept
    for audio in (RECORDING.read_bytes(), api.requests[0].fields["file"]):
        for encoded in (audio, audio.hex().encode(), base64.b64encode(audio)):
            pieces = [encoded[start : start + 64] for start in range(0, len(encoded) - 64, 997)]
            assert not any(piece in kept for piece in pieces if len(set(piece)) > 8)
    assert len(everything_in(prosa.services.store)) < RECORDING.stat().st_size
