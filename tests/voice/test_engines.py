import asyncio

import pytest
from click.testing import CliRunner

from backend.audio.synthesis import loader
from backend.audio.synthesis.choice import choose
from backend.audio.synthesis.engines import espeak, piper
from backend.cli.models import models
from backend.config import Settings
from backend.core.errors import VoiceUnavailable
from backend.services.voice_service import VoiceService
from tests.llm.conftest import hub
from tests.serving import eventually
from tests.voice.support import loudness, needs_espeak

__all__ = ["hub"]

ENGLISH_VOICE = "en_US-ljspeech-medium"
FABER = "pt/pt_BR/faber/medium/pt_BR-faber-medium.onnx"
needs_piper = pytest.mark.skipif(not piper.is_installed(), reason="The piper extra is not installed.")


@pytest.fixture
def voice_with():
    voices = []

    def start(**settings):
        voices.append(VoiceService(Settings(**settings)))
        voices[-1].start()
        return voices[-1]

    yield start
    for voice in voices:
        voice.stop()


@pytest.fixture
def as_if_piper_were_installed(monkeypatch):
    monkeypatch.setattr(piper, "is_installed", lambda: True)


def spoken(voice, text, **options):
    async def listen():
        return [sentence async for sentence in voice.speak(text, **options)]

    return asyncio.run(listen())


def detail_with(voice, words):
    return eventually(lambda: words in (voice.health().detail or "") and voice.health())


@pytest.mark.parametrize(
    ("settings", "installed", "engine", "voice"),
    [
        ({"voice_api_url": "http://127.0.0.1"}, (piper, espeak), "api", None),
        ({}, (piper, espeak), "piper", piper.DEFAULT_VOICE),
        ({"voice_name": "pt_BR-cadu-medium"}, (piper, espeak), "piper", "pt_BR-cadu-medium"),
        ({"voice_name": "pt-br+f3"}, (piper, espeak), "espeak", "pt-br+f3"),
        ({"voice_name": "pt_BR-cadu-medium"}, (espeak,), "espeak", None),
        ({}, (), "none", None),
        ({"voice_engine": "piper"}, (espeak,), "none", None),
        ({"voice_engine": "espeak"}, (piper,), "none", None),
        ({"voice_engine": "none", "voice_api_url": "http://127.0.0.1"}, (piper, espeak), "none", None),
    ],
)
def test_the_engine_follows_the_settings_and_what_is_installed(
    monkeypatch, settings, installed, engine, voice
):
    for module in (piper, espeak):
        monkeypatch.setattr(module, "is_installed", lambda module=module: module in installed)
    choice = choose(Settings(**{"voice_engine": "auto"} | settings))
    assert (choice.engine, choice.voice) == (engine, voice)
    assert choice.reason or engine != "none"


@needs_espeak
def test_espeak_says_each_sentence_and_takes_no_text_for_an_option(voice_with, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sentences = spoken(voice_with(voice_engine="espeak"), "-w saida.wav\n\n**Há** 2 notas. 😀")
    assert [sentence.text for sentence in sentences] == ["-w saida.wav", "Há 2 notas."]
    assert all(loudness(sentence.pcm) > 500 for sentence in sentences)
    assert not list(tmp_path.iterdir())


@needs_espeak
def test_a_voice_that_espeak_lacks_is_named(voice_with):
    voice = voice_with(voice_engine="espeak", voice_name="inexistente")
    with pytest.raises(VoiceUnavailable, match="VOICE_NAME"):
        spoken(voice, "Oi.")
    assert not voice.is_available


@needs_espeak
@pytest.mark.usefixtures("as_if_piper_were_installed")
def test_espeak_stands_in_for_a_voice_that_the_hub_refuses(voice_with, hub, tmp_path):
    hub.repo_status[piper.REPO] = 403
    voice = voice_with(voice_engine="auto", models_dir=tmp_path)
    health = detail_with(voice, "refused")
    assert (health.status, health.model) == ("ok", "espeak-ng pt-br") and piper.DEFAULT_VOICE in health.detail
    assert loudness(spoken(voice, "Oi.")[0].pcm) > 500


@pytest.mark.usefixtures("as_if_piper_were_installed")
def test_a_passing_fault_of_the_hub_is_retried_and_a_broken_voice_is_not(
    voice_with, hub, tmp_path, monkeypatch
):
    monkeypatch.setattr(loader, "FIRST_RETRY_S", 0.05)
    hub.repo_status[piper.REPO] = 500
    voice = voice_with(voice_engine="piper", models_dir=tmp_path)
    assert detail_with(voice, "Trying again").status == "down"
    hub.repos[piper.REPO] = {FABER: b"no model", f"{FABER}.json": b"{}"}
    hub.repo_status.clear()
    assert detail_with(voice, "see the log").status == "down"


@needs_piper
def test_piper_loads_a_voice_from_the_hub_and_speaks_both_languages(voice_with):
    voice = voice_with(voice_engine="piper", voice_name=ENGLISH_VOICE)
    eventually(lambda: voice.health().status != "starting", timeout_s=600)
    assert voice.health().model == f"piper {ENGLISH_VOICE}"
    [english], [portuguese] = spoken(voice, "It is 2."), spoken(voice, "São 2.")
    assert english.sample_rate == 22_050 and min(loudness(english.pcm), loudness(portuguese.pcm)) > 500


@needs_espeak
@pytest.mark.usefixtures("as_if_piper_were_installed")
def test_the_models_command_fetches_the_voice_or_says_what_speaks_instead(hub, tmp_path, monkeypatch):
    def fetch(engine):
        settings = Settings(voice_engine=engine, models_dir=tmp_path)
        monkeypatch.setattr("backend.cli.models.get_settings", lambda: settings)
        return CliRunner().invoke(models, ["fetch", "--only", "voice"])

    assert "espeak-ng will speak" in fetch("auto").output
    assert fetch("piper").exit_code == 1
    hub.repos[piper.REPO] = {FABER: b"model", f"{FABER}.json": b"{}", "en/other.onnx": b""}
    assert "pt_BR-faber-medium.onnx" in fetch("auto").output
    assert [file.read_bytes() for file in tmp_path.rglob("*.onnx")] == [b"model"]
