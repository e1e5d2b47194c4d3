"""The audio formats of OpenAI's speech route, in and out, through PyAV."""

import io
from collections.abc import Iterable

import av
import numpy as np

from backend.audio.synthesis.engines import Sound
from backend.audio.synthesis.wav import wav_file

SAMPLE_RATE = 24_000  # OpenAI's. Its `pcm` has no header to tell a client of another.
BIT_RATE = 48_000
_CONTAINER_AND_CODEC = {
    "mp3": ("mp3", "libmp3lame"),
    "opus": ("ogg", "libopus"),
    "aac": ("adts", "aac"),
    "flac": ("flac", "flac"),
}
# libav also reads playlists, which would let a reply name other files and URLs.
_SELF_CONTAINED_ONLY = {"format_whitelist": "wav,mp3,ogg,flac,aac", "protocol_whitelist": "none"}


def decode(data: bytes) -> Sound:
    """By content, since not every server sends the format that it is asked for."""
    with av.open(io.BytesIO(data), "r", container_options=_SELF_CONTAINED_ONLY) as container:
        return _resampled(container.decode(audio=0))


def encode(sound: Sound, audio_format: str) -> bytes:
    sound = _resampled([_frame(sound)])
    if audio_format == "pcm":
        return sound.pcm
    if audio_format == "wav":
        return wav_file(sound)
    container_format, codec = _CONTAINER_AND_CODEC[audio_format]
    file = io.BytesIO()
    with av.open(file, "w", format=container_format) as container:
        stream = container.add_stream(codec, rate=SAMPLE_RATE, layout="mono", bit_rate=BIT_RATE)
        assert isinstance(stream, av.AudioStream)
        container.mux([*stream.encode(_frame(sound)), *stream.encode(None)])
    return file.getvalue()


def _frame(sound: Sound) -> av.AudioFrame:
    samples = np.frombuffer(sound.pcm, "<i2").reshape(1, -1)
    frame = av.AudioFrame.from_ndarray(samples, format="s16", layout="mono")
    frame.sample_rate, frame.pts = sound.sample_rate, 0
    return frame


def _resampled(frames: Iterable[av.AudioFrame]) -> Sound:
    resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
    converted = [part for frame in (*frames, None) for part in resampler.resample(frame)]
    return Sound(b"".join(part.to_ndarray().tobytes() for part in converted), SAMPLE_RATE)
