"""Turns an upload into samples, in process and by its content: names and media types often lie."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

import av
import numpy as np
from av.container import InputContainer

from backend.audio.recognition.samples import (
    MAX_AUDIO_BYTES,
    MAX_AUDIO_SECONDS,
    SAMPLE_RATE,
    Samples,
    seconds_of,
)
from backend.audio.recognition.truncation import is_cut_off
from backend.core.errors import BadInput, TooLarge

# libav also reads playlists and scripts, which would let an upload name other files and URLs.
_SELF_CONTAINED_ONLY = {
    "format_whitelist": "wav,mp3,mov,ogg,matroska,flac,aac,aiff,avi,amr",
    "protocol_whitelist": "none",
}
_FORMATS_WITH_EXACT_DURATION = ("flac", "aiff")
_FORMATS_WITH_GUESSED_DURATION = ("mp3", "aac", "amr")
_DURATION_TOLERANCE_S = 0.1  # Codecs pad the last frame.
_BATCH_SAMPLES = 1 << 15


def decode_audio(data: bytes) -> Samples:
    """Raises BadInput or TooLarge, with a code that names the cause."""
    if not data:
        raise BadInput("The audio file is empty.", code="empty_audio")
    if len(data) > MAX_AUDIO_BYTES:
        raise TooLarge(f"The audio file is larger than {MAX_AUDIO_BYTES >> 20} MB.", code="audio_too_large")
    if is_cut_off(data):
        raise _cut_off()
    with _open(data) as container:
        return _read(container, _sound_of(container))


def _open(data: bytes) -> InputContainer:
    try:
        return av.open(
            io.BytesIO(data), "r", container_options=_SELF_CONTAINED_ONLY, metadata_errors="ignore"
        )
    except (av.FFmpegError, OSError, ValueError) as error:
        if data.startswith((b"fLaC", b"OggS")):
            raise _cut_off() from error
        raise _not_audio() from error


def _sound_of(container: InputContainer) -> av.AudioStream:
    if container.streams.video and not container.streams.audio:
        raise BadInput("The file is a video without sound.", code="no_audio_track")
    for stream in container.streams.audio:
        if stream.codec_context is not None:  # None: libav has no decoder for it.
            return stream
    raise _not_audio()


def _read(container: InputContainer, stream: av.AudioStream) -> Samples:
    declared_s = float((stream.duration or 0) * (stream.time_base or 0))
    if container.format.name not in _FORMATS_WITH_GUESSED_DURATION:
        _check_duration(declared_s)
    try:
        pieces = list(_resampled(_within_limit(_frames(container, stream))))
    except (av.FFmpegError, OSError, ValueError) as error:
        raise _cut_off() from error
    samples = np.concatenate([np.empty(0, np.float32), *pieces])
    is_short = seconds_of(samples) < declared_s - _DURATION_TOLERANCE_S
    if is_short and container.format.name in _FORMATS_WITH_EXACT_DURATION:
        raise _cut_off()
    if not samples.size:
        raise BadInput("The audio file is empty: it has a header and no sound.", code="empty_audio")
    return samples


def _frames(container: InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    for packet in container.demux(stream):
        try:
            # An empty packet would tell the decoder that the stream has ended.
            yield from stream.decode(packet) if packet.size else ()
        except av.InvalidDataError:
            # An MP3 has no container to keep its tags apart from its sound.
            if container.format.name != "mp3":
                raise
    yield from stream.decode(None)


def _within_limit(frames: Iterable[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Browsers declare no duration, so it is counted on the way."""
    elapsed_s = 0.0
    for frame in frames:
        elapsed_s += frame.samples / frame.sample_rate
        _check_duration(elapsed_s)
        yield frame


def _resampled(frames: Iterable[av.AudioFrame]) -> Iterator[Samples]:
    # Joined recordings change rate or channels midway, and a resampler serves only one kind.
    for (_, layout, _), run in groupby(frames, lambda f: (f.sample_rate, f.layout.name, f.format.name)):
        # Integers, because a file of floats may hold NaN or any magnitude.
        resampler = av.AudioResampler("s16p", "mono" if layout == "mono" else "stereo", SAMPLE_RATE)
        resampled = chain.from_iterable(map(resampler.resample, chain(_batched(run), [None])))
        if pieces := [piece.to_ndarray() for piece in resampled]:
            yield _mixed(np.concatenate(pieces, axis=1).astype(np.float32) / np.float32(32768))


def _mixed(channels: Samples) -> Samples:
    """A balanced microphone in a stereo socket gives channels in opposite phase, whose sum is silence."""
    left, right = channels[0], channels[-1]
    mixed: Samples = (left - right if (left * right).sum() < 0 else left + right) / 2
    return mixed


def _batched(frames: Iterable[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """A call to the resampler costs more than the work on a codec's frame of 20 ms."""
    waiting = av.AudioFifo()
    for frame in frames:
        frame.pts = None  # The queue would refuse a gap in the timestamps.
        waiting.write(frame)
        if batch := waiting.read(_BATCH_SAMPLES):
            yield batch
    if rest := waiting.read():
        yield rest


def _check_duration(seconds: float) -> None:
    if seconds > MAX_AUDIO_SECONDS + _DURATION_TOLERANCE_S:
        raise TooLarge(
            f"The recording is longer than {MAX_AUDIO_SECONDS // 60} minutes.", code="audio_too_long"
        )


def _cut_off() -> BadInput:
    return BadInput("The audio file is cut off or damaged. Send it again.", code="audio_cut_off")


def _not_audio() -> BadInput:
    return BadInput(
        "The file is not audio that can be read. Send wav, mp3, m4a, ogg, webm, flac, amr or a video.",
        code="not_audio",
    )
