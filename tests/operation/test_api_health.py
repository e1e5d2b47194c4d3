"""/health follows the three outside APIs with no question asked, and pays for few calls."""

import threading

import pytest

from backend.llm import watch
from tests.scripted_model import HANG, Raw
from tests.serving import eventually, model, serve, shop_url
from tests.speech.mock_api import MockTranscriptionApi
from tests.voice.support import SpeechApi

__all__ = ["model", "serve", "shop_url"]

CODES = {403: "key_refused", 404: "not_found", 429: "rate_limited", 500: "server_error"}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(watch, "LISTING_KEPT_S", 0)
    monkeypatch.setattr(watch, "WHEN_IN_DOUBT_S", 0)


def comes_to(prosa, name, status, code=None):
    def state():
        health = prosa.http.get("/health").json()
        component = health["components"].get(name) or health[name]
        return component["status"], component["code"]

    eventually(lambda: state() == (status, code))


def test_an_endpoint_that_refuses_everything_is_down_until_it_stops(serve, model):
    prosa = serve()
    comes_to(prosa, "llm", "ok")
    for status, code in CODES.items():
        model.script(health=Raw(status))
        model.listing = Raw(status)
        comes_to(prosa, "llm", "down", code)
    model.script(health="OK")
    model.listing = Raw(200)
    comes_to(prosa, "llm", "ok")


def test_an_endpoint_that_begins_to_hang_is_down(serve, model):
    prosa = serve(qwen_timeout_s=2)
    eventually(lambda: prosa.services.model.health().status == "ok" and model.trials)
    model.script(health=HANG)
    model.listing = HANG
    assert eventually(lambda: prosa.services.model.health().code == "timeout")


def test_an_endpoint_that_lists_its_models_and_serves_none_is_down(serve, model, monkeypatch):
    model.script(health=Raw(404))
    prosa = serve()
    comes_to(prosa, "llm", "down", "not_found")
    model.script(health="OK")
    monkeypatch.setattr(watch, "WHEN_DOWN_S", 0)
    comes_to(prosa, "llm", "ok")


@pytest.mark.parametrize("listing", [200, 403, 404])
def test_a_working_endpoint_is_tried_once_whatever_its_list_says(serve, model, listing):
    model.listing = Raw(listing)
    prosa = serve()
    eventually(lambda: prosa.services.model.health().status == "ok" and model.trials)
    assert {prosa.services.model.health().status for _ in range(30)} == {"ok"}
    assert [trial.body["max_tokens"] for trial in model.trials] == [16]


def test_a_dead_transcription_api_is_down(serve, monkeypatch):
    api = MockTranscriptionApi()
    threading.Thread(target=api.serve_forever, args=[0.01], daemon=True).start()
    api.reply = (500, "text/plain", "")
    prosa = serve(whisper_engine="api", whisper_api_url=api.url)
    prosa.services.speech.start()
    comes_to(prosa, "speech", "down", "server_error")
    assert len(api.requests) == 1
    api.say("")
    monkeypatch.setattr(watch, "WHEN_DOWN_S", 0)
    comes_to(prosa, "speech", "ok")
    api.close()
    comes_to(prosa, "speech", "down", "unreachable")


def test_a_dead_voice_api_is_down(serve, monkeypatch):
    api = SpeechApi()
    api.failure = (401, b"")
    prosa = serve(voice_engine="api", voice_api_url=api.url)
    prosa.services.voice.start()
    comes_to(prosa, "voice", "down", "key_refused")
    api.failure = None
    monkeypatch.setattr(watch, "WHEN_DOWN_S", 0)
    comes_to(prosa, "voice", "ok")
    api.close()
    comes_to(prosa, "voice", "down", "unreachable")
