import io
import wave
from uuid import uuid4

import httpx
import pytest

from backend.caller import LOCAL_CALLER, Caller
from backend.config import Settings
from backend.store.sessions import Turn
from tests.serving import SHOP, Prosa, eventually, model, run_script, serve, shop_url
from tests.voice.support import TONE_S, SpeechApi, decoded, loudness, needs_espeak

__all__ = ["model", "serve", "shop_url"]

KEY = "voice-key"
TWO_SENTENCES = "O total é R$ 2,50. Há 2 notas."


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder, api = tmp_path_factory.mktemp("voice"), SpeechApi()
    run_script(url := f"sqlite:///{folder}/shop.sqlite", SHOP)
    voice = {"voice_engine": "api", "voice_api_url": api.url, "voice_api_key": KEY, "max_speech_jobs": 1}
    prosa = Prosa(Settings(database_url=url, data_dir=folder, qwen_api_url=api.url, **voice))
    yield prosa, api
    api.close()
    prosa.stop()


@pytest.fixture
def prosa(running):
    return running[0]


@pytest.fixture
def api(running):
    prosa, api = running
    yield api
    api.reset()
    eventually(lambda: prosa.services.voice.admission.jobs == 0)


def audio_url(prosa, content=TWO_SENTENCES, caller=LOCAL_CALLER):
    turn = Turn(uuid4().hex, "?", content, {"content": content, "status": "answered"}, None, {})
    prosa.services.sessions.save_turn(caller, "s", turn)
    return f"/messages/{turn.message_id}/audio"


@needs_espeak
def test_a_spoken_reply_is_a_wav_file_of_the_length_that_it_states(serve):
    prosa = serve(voice_engine="espeak")
    response = prosa.http.get(prosa.ask("Quantos clientes nós temos?", speak=True)["audio_url"])
    assert response.headers["content-type"] == "audio/wav"
    with wave.open(io.BytesIO(response.content)) as file:
        frames, pcm = file.getnframes(), file.readframes(file.getnframes())
        assert len(pcm) == 2 * frames and 0.5 < frames / file.getframerate() < 5 and loudness(pcm) > 500


def test_with_no_engine_the_audio_is_a_503_that_says_why(serve):
    prosa = serve(voice_engine="none")
    for response in (
        prosa.http.get(audio_url(prosa)),
        prosa.http.get(audio_url(prosa), params={"stream": True}),
        prosa.http.post("/v1/audio/speech", json={"input": "Oi"}),
    ):
        error = response.json()["error"]
        assert (response.status_code, error["code"]) == (503, "voice_unavailable")
        assert "VOICE_ENGINE" in error["message"]


def test_the_api_is_sent_each_sentence_in_words(prosa, api):
    assert decoded(prosa.http.get(audio_url(prosa)).content)[1] == pytest.approx(2 * TONE_S, abs=0.01)
    assert [request["input"] for request in api.requests] == [
        "O total é dois reais e cinquenta centavos.",
        "Há duas notas.",
    ]
    first = api.requests[0]
    assert (first["path"], first["model"], first["authorization"]) == (
        "/v1/audio/speech",
        "tts-1",
        f"Bearer {KEY}",
    )


def test_a_stream_gives_the_first_sentence_before_the_second_is_made(prosa, api):
    api.stall_on = "notas"
    with prosa.http.stream("GET", audio_url(prosa), params={"stream": True}) as response:
        chunks = response.iter_bytes()
        opening = next(chunks)
        api.released.set()
        audio = opening + b"".join(chunks)
    assert decoded(audio)[1] == pytest.approx(2 * TONE_S, abs=0.01)
    with wave.open(io.BytesIO(audio)) as file:
        assert len(file.readframes(len(audio))) == len(audio) - 44


def test_a_stream_that_fails_midway_does_not_look_complete(prosa, api):
    api.stall_on = "notas"
    with prosa.http.stream("GET", audio_url(prosa), params={"stream": True}) as response:
        api.failure = (500, b"")
        api.released.set()
        with pytest.raises(httpx.RemoteProtocolError):
            response.read()


def test_a_full_queue_turns_callers_away_until_its_listener_leaves(prosa, api):
    api.stall_on = "notas"
    with prosa.http.stream("GET", audio_url(prosa, f"{TWO_SENTENCES} Fim."), params={"stream": True}):
        refused = prosa.http.get(audio_url(prosa, "Oi."))
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "busy")
    assert refused.headers["Retry-After"]
    eventually(lambda: prosa.http.get(audio_url(prosa, "Oi.")).status_code == 200)
    assert "Fim." not in [request["input"] for request in api.requests]


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ((401, f'{{"error": {{"message": "{KEY} is wrong"}}}}'.encode()), "refused VOICE_API_KEY"),
        ((429, b""), "HTTP 429"),
        ((200, b"<html>"), "no audio"),
        ((200, b""), "no audio"),
    ],
)
def test_a_failure_of_the_api_is_told_and_passes(prosa, api, failure, cause):
    api.failure = failure
    response = prosa.http.get(audio_url(prosa))
    assert response.status_code == 503 and cause in response.text and KEY not in response.text
    assert prosa.http.get("/health").json()["voice"]["status"] == "down"
    api.failure = None
    assert prosa.http.get(audio_url(prosa)).status_code == 200
    assert prosa.http.get("/health").json()["voice"]["status"] == "ok"


def test_a_message_is_heard_only_by_its_owner(prosa, api):
    assert prosa.http.get(audio_url(prosa, caller=Caller("ana"))).status_code == 404
    assert prosa.http.get("/messages/nenhuma/audio").status_code == 404
    assert not api.requests
