"""WAV, which needs no encoder. The `wave` module cannot write one whose length is not known yet."""

import struct

from backend.audio.synthesis.engines import Sound

_UNKNOWN_SIZE = 0xFFFFFFFF
_HEADER = struct.Struct("<4sI4s 4sIHHIIHH 4sI")
_SIZE_OF_THE_REST = _HEADER.size - 8


def wav_header(sample_rate: int, pcm_bytes: int | None = None) -> bytes:
    """Without `pcm_bytes`, players read on until the stream ends."""
    data_size = _UNKNOWN_SIZE if pcm_bytes is None else pcm_bytes
    riff = (b"RIFF", min(data_size + _SIZE_OF_THE_REST, _UNKNOWN_SIZE), b"WAVE")
    mono_16_bit_pcm = (b"fmt ", 16, 1, 1, sample_rate, 2 * sample_rate, 2, 16)
    return _HEADER.pack(*riff, *mono_16_bit_pcm, b"data", data_size)


def wav_file(sound: Sound) -> bytes:
    return wav_header(sound.sample_rate, len(sound.pcm)) + sound.pcm
