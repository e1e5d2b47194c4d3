"""Builds uploads for the speech tests, from the clips in tests/audio."""

import asyncio
import io
import re
from functools import cache
from pathlib import Path

import av
import numpy as np

from backend.audio.recognition.decoding import decode_audio
from backend.audio.recognition.samples import SAMPLE_RATE

AUDIO = Path(__file__).parent.parent / "audio"
QUESTION = "quantos-clientes.ogg"
QUESTION_WORDS = "quantos clientes nós temos"


def clip(name=QUESTION):
    return (AUDIO / name).read_bytes()


@cache
def samples_of(name=QUESTION):
    return decode_audio(clip(name))


def silence(seconds):
    return np.zeros(int(seconds * SAMPLE_RATE), np.float32)


def noise(kind, seconds=4):
    """What a microphone picks up in a room where nobody speaks."""
    time_s = np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE
    hiss = np.random.default_rng(0).normal(0, 0.02, len(time_s))
    sounds = {
        "hiss": hiss,
        "fan": np.convolve(hiss, np.hanning(60), "same"),
        "mains hum": 0.1 * np.sin(2 * np.pi * 60 * time_s)
        + 0.04 * np.sin(2 * np.pi * 180 * time_s)
        + hiss / 5,
        "typing": 15 * hiss * np.exp(-150 * (time_s % 0.23)),
        "beeps": 0.3 * np.sin(2 * np.pi * 880 * time_s) * (time_s % 1 < 0.3),
    }
    return sounds[kind].astype(np.float32)


def encode(samples, container="wav", codec="pcm_s16le", *, rate=SAMPLE_RATE, layout="mono", **options):
    buffer = io.BytesIO()
    with av.open(buffer, "w", format=container, options=options) as output:
        _mux_sound(output, output.add_stream(codec, rate=rate, layout=layout), samples)
    return buffer.getvalue()


def video(samples=None):
    buffer = io.BytesIO()
    with av.open(buffer, "w", format="mp4") as output:
        picture = output.add_stream("mpeg4", rate=1, width=16, height=16)
        if samples is not None:
            _mux_sound(output, output.add_stream("aac", rate=SAMPLE_RATE, layout="mono"), samples)
        output.mux(picture.encode(av.VideoFrame.from_ndarray(np.zeros((16, 16, 3), np.uint8))))
        output.mux(picture.encode(None))
    return buffer.getvalue()


def transcribe(service, audio, **options):
    return asyncio.run(service.transcribe(audio, **options))


def words(text):
    return " ".join(re.findall(r"\w+", text.lower()))


def _mux_sound(output, stream, samples):
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="flt", layout="mono")
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    output.mux(stream.encode(frame))
    output.mux(stream.encode(None))
