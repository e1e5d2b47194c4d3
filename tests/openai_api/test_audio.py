from pathlib import Path

import openai
import pytest

from backend.audio.synthesis.engines import Sound
from backend.audio.synthesis.wav import wav_file
from backend.services.whisper_service import Transcript
from tests.voice.support import decoded, needs_espeak

RECORDING = Path(__file__).parents[1] / "audio" / "quantos-clientes.ogg"
SENTENCE = "O total é R$ 1.234,56."


def speech(client, text=SENTENCE, **options):
    return client.audio.speech.create(model="tts-1", voice="qualquer", input=text, **options)


def transcription(client, file=RECORDING, **options):
    return client.audio.transcriptions.create(model="whisper-1", file=file, **options)


@pytest.fixture
def heard(prosa, monkeypatch):
    """Stands in for Whisper, where only the format is under test. Holds each call's vocabulary."""
    vocabularies = []

    async def transcribe(audio, *, vocabulary):
        vocabularies.append(vocabulary)
        return Transcript("Bom dia.", 61.5, {})

    monkeypatch.setattr(prosa.services.speech, "transcribe", transcribe)
    return vocabularies


@needs_espeak
@pytest.mark.parametrize(
    ("asked", "codec", "media_type"),
    [
        (openai.omit, "mp3", "audio/mpeg"),
        ("opus", "opus", "audio/ogg"),
        ("aac", "aac", "audio/aac"),
        ("flac", "flac", "audio/flac"),
        ("wav", "pcm_s16le", "audio/wav"),
    ],
)
def test_each_format_is_as_long_as_the_raw_samples_at_24_khz(client, asked, codec, media_type):
    seconds = len(speech(client, response_format="pcm").content) / 2 / 24_000
    audio = speech(client, response_format=asked)
    assert decoded(audio.content) == (codec, pytest.approx(seconds, abs=0.15)) and seconds > 2
    assert audio.response.headers["content-type"] == media_type


@needs_espeak
def test_speed_changes_the_length(client):
    slow, usual, fast = (
        len(speech(client, speed=speed, response_format="pcm").content) for speed in (0.5, 1, 2)
    )
    assert slow > 1.5 * usual > 1.5 * 1.5 * fast


@needs_espeak
def test_a_text_with_no_words_is_a_moment_of_silence(client):
    assert 0 < decoded(speech(client, "👍").content)[1] < 0.3


@pytest.mark.parametrize(
    "options", [{"text": " "}, {"text": "a" * 4097}, {"speed": 5}, {"response_format": "midi"}]
)
def test_a_bad_speech_request_is_refused(client, options):
    with pytest.raises((openai.BadRequestError, openai.UnprocessableEntityError)):
        speech(client, **options)


@needs_espeak
def test_a_text_that_would_take_too_long_to_say_is_refused(client):
    with pytest.raises(openai.APIStatusError, match="minutes to say"):
        speech(client, "R$ 444.444,44 " * 290)


def test_a_recording_is_transcribed_and_silence_is_not(client, prosa):
    assert prosa.services.speech.wait_until_ready(600)
    assert "clientes" in transcription(client, language="pt").text
    assert transcription(client, ("a.wav", wav_file(Sound(bytes(32_000), 16_000)))).text == ""
    with pytest.raises(openai.BadRequestError):
        transcription(client, ("a.wav", b"no audio"))


def test_whisper_is_primed_with_the_prompt_and_then_the_database(client, prosa, heard):
    prosa.ask("Quantos pedidos da Padaria Aurora?")
    transcription(client, prompt="Zé Lins, Xaxim")
    assert heard[0][:2] == ["Zé Lins", "Xaxim"] and "Padaria Aurora" in heard[0]


@pytest.mark.usefixtures("heard")
def test_a_transcript_comes_in_every_format(client):
    assert transcription(client, response_format="text") == "Bom dia.\n"
    assert transcription(client, response_format="srt") == "1\n00:00:00,000 --> 00:01:01,500\nBom dia.\n"
    assert (
        transcription(client, response_format="vtt") == "WEBVTT\n\n00:00:00.000 --> 00:01:01.500\nBom dia.\n"
    )
    verbose = transcription(client, response_format="verbose_json", timestamp_granularities=["segment"])
    assert (verbose.duration, verbose.language, verbose.segments[0].text) == (61.5, "pt", "Bom dia.")
    assert list(transcription(client, stream=True))[-1].text == "Bom dia."
    with pytest.raises(openai.BadRequestError, match="single words"):
        transcription(client, response_format="verbose_json", timestamp_granularities=["word"])
