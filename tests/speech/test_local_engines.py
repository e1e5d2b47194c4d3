"""Whisper tiny, for real."""

import importlib.util
import os
import re

import numpy as np
import pytest

from backend.config import Settings
from backend.services.whisper_service import WhisperService
from tests.speech.recordings import (
    QUESTION_WORDS,
    clip,
    encode,
    samples_of,
    silence,
    transcribe,
    video,
    words,
)


@pytest.fixture(scope="module")
def whisper(tiny_converted):
    service = WhisperService(Settings(whisper_model=str(tiny_converted)))
    assert service.wait_until_ready(120), service.health().detail
    yield service
    service.stop()


def test_the_question_is_heard(whisper):
    transcript = transcribe(whisper, clip())
    assert transcript.text == "Quantos clientes nós temos?"
    assert transcript.duration_s == pytest.approx(2.1, abs=0.1)
    assert transcript.timings_ms.keys() == {"decode", "voice_detection", "transcription"}
    assert all(transcript.timings_ms.values())
    assert whisper.health().status == "ok"


@pytest.mark.parametrize("name", ["fase-invertida.wav", "pergunta.amr"])
def test_a_miswired_microphone_and_a_telephone_recorder_are_heard(whisper, name):
    assert transcribe(whisper, clip(name)).text == "Quantos clientes nós temos?"


def test_a_video_is_heard(whisper):
    heard = transcribe(whisper, video(samples_of("operacoes-em-transito.webm"))).text
    assert words(heard) == "quantas operações estão em trânsito"


def test_expected_names_decide_the_spelling(whisper):
    recording = clip("alunos-ativos.m4a")
    heard = transcribe(whisper, recording, vocabulary=["Quantos Alunos Ativos"]).text
    assert "Alunos Ativos" in heard


def test_two_minutes_are_transcribed_to_the_end(whisper):
    names = ["operacao-mais-pesada.mp3", "alunos-ativos.m4a", "operacoes-em-transito.webm"]
    first, middle, last = map(samples_of, names)
    transcript = transcribe(whisper, encode(np.concatenate([first, silence(56), middle, silence(56), last])))
    assert transcript.duration_s > 120
    assert re.search("mais pesada .* ativos .* em trânsito$", words(transcript.text))


def test_the_language_can_be_detected(service_with, tiny_converted):
    service = service_with(whisper_model=str(tiny_converted), whisper_language="auto")
    assert service.wait_until_ready(120)
    assert "operação mais pesada" in transcribe(service, clip("operacao-mais-pesada.mp3")).text


def test_an_unknown_language_is_named(service_with, tiny_converted):
    service = service_with(whisper_model=str(tiny_converted), whisper_language="klingon")
    assert not service.wait_until_ready(120)
    assert "WHISPER_LANGUAGE is 'klingon'" in service.health().detail


@pytest.mark.skipif(
    not importlib.util.find_spec("whisper") and not os.environ.get("CI"),
    reason="needs the openai-whisper extra",
)
def test_openai_whisper_hears_the_question(service_with, tiny_checkpoint):
    service = service_with(whisper_engine="openai-whisper", whisper_model=str(tiny_checkpoint))
    assert service.wait_until_ready(120), service.health().detail
    assert words(transcribe(service, clip()).text) == QUESTION_WORDS
