"""Uploads as recorders make them, and as networks and people break them."""

import io
import random

import av
import numpy as np
import pytest

from backend.audio.recognition.decoding import decode_audio
from backend.audio.recognition.samples import MAX_AUDIO_BYTES, MAX_AUDIO_SECONDS, SAMPLE_RATE, seconds_of
from backend.core.errors import BadInput
from tests.speech.recordings import clip, encode, samples_of, silence, video

ID3_TAG = b"ID3\x03\x00\x00\x00\x00\x01\x00" + bytes(128)

FORMATS = {
    "wav": encode,
    "wav, 24-bit stereo": lambda sound: encode(sound, "wav", "pcm_s24le", rate=44100, layout="stereo"),
    "wav, floats": lambda sound: encode(sound, "wav", "pcm_f32le", rate=48000),
    "wav, telephone": lambda sound: encode(sound, "wav", "pcm_mulaw", rate=8000),
    "wav, six channels": lambda sound: encode(sound, layout="5.1"),
    "wav, RF64": lambda sound: encode(sound, rf64="always"),
    "mp3": lambda sound: encode(sound, "mp3", "mp3", rate=44100, layout="stereo"),
    "mp3, bare frames": lambda sound: encode(sound, "mp3", "mp3", write_xing="0", id3v2_version="0"),
    "m4a": lambda sound: encode(sound, "ipod", "aac", rate=44100),
    "m4a, lossless": lambda sound: encode(sound, "ipod", "alac"),
    "mp4 from Safari": lambda sound: encode(
        sound, "mp4", "aac", movflags="empty_moov", frag_duration="500000"
    ),
    "aac": lambda sound: encode(sound, "adts", "aac"),
    "ogg": lambda sound: encode(sound, "ogg", "libopus", rate=48000),
    "webm": lambda sound: encode(sound, "webm", "libopus", rate=48000),
    "webm from Chrome": lambda sound: encode(sound, "webm", "libopus", rate=48000, live="1"),
    "flac": lambda sound: encode(sound, "flac", "flac"),
    "flac, tagged": lambda sound: ID3_TAG + encode(sound, "flac", "flac"),
    "aiff": lambda sound: encode(sound, "aiff", "pcm_s16be"),
    "video": video,
}


def refusal(data):
    with pytest.raises(BadInput) as caught:
        decode_audio(data)
    return caught.value.http_status, caught.value.code


def likeness(first, second):
    """The best correlation at any delay, since codecs add some: 1 for the same sound."""
    size = len(first) + len(second)
    correlation = np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(second, size).conj())
    return correlation.max() / np.linalg.norm(first) / np.linalg.norm(second)


def assert_is_the_question(samples):
    assert samples.dtype == np.float32
    assert seconds_of(samples) == pytest.approx(seconds_of(samples_of()), abs=0.2)
    assert likeness(samples, samples_of()) > 0.9


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sound(name):
    assert_is_the_question(decode_audio(FORMATS[name](samples_of())))


def test_channels_in_opposite_phase_do_not_cancel():
    assert_is_the_question(decode_audio(clip("fase-invertida.wav")))


def test_an_amr_cut_inside_a_frame_is_cut_off():
    assert refusal(clip("pergunta.amr")[:2000]) == (400, "audio_cut_off")


@pytest.mark.parametrize("size", [0, 0x7FFFFFFF, 0xFFFFFFFF])
def test_a_streamed_wav_need_not_know_its_size(size):
    wav = encode(samples_of())
    at = wav.index(b"data") + 4
    assert_is_the_question(decode_audio(wav[:at] + size.to_bytes(4, "little") + wav[at + 4 :]))


@pytest.mark.parametrize("name", ["wav", "mp3", "m4a", "ogg", "webm", "flac"])
def test_a_tag_after_the_sound_is_ignored(name):
    assert_is_the_question(decode_audio(FORMATS[name](samples_of()) + b"TAGPergunta".ljust(128, b"\0")))


@pytest.mark.parametrize(("container", "codec"), [("mp3", "mp3"), ("ogg", "libopus")])
def test_joined_recordings_are_read_to_the_end(container, codec):
    first = encode(samples_of(), container, codec, rate=48000)
    second = encode(samples_of(), container, codec, rate=16000)
    assert seconds_of(decode_audio(first + second)) == pytest.approx(2 * seconds_of(samples_of()), abs=0.3)


def test_wild_floats_come_out_in_range():
    wild = np.tile(np.array([np.nan, np.inf, -1e9, 0.5], np.float32), SAMPLE_RATE)
    assert np.abs(decode_audio(encode(wild, "wav", "pcm_f32le"))).max() <= 1


@pytest.mark.parametrize("kept", [0.3, 0.6, 0.9])
@pytest.mark.parametrize("name", FORMATS)
def test_a_cut_off_file_is_not_taken_for_a_shorter_question(name, kept):
    data = FORMATS[name](samples_of())
    assert refusal(data[: int(len(data) * kept)]) == (400, "audio_cut_off")


@pytest.mark.parametrize("name", ["wav", "mp3", "m4a", "ogg", "webm", "flac"])
def test_a_file_cut_inside_its_header_is_called_cut_off(name):
    assert refusal(FORMATS[name](samples_of())[:30]) == (400, "audio_cut_off")


def test_an_empty_upload_is_called_empty():
    wav = encode(silence(1))
    header = wav[: wav.index(b"data") + 4] + bytes(4)
    assert refusal(b"") == refusal(header) == (400, "empty_audio")


@pytest.mark.parametrize(
    "data",
    [
        b"Quantos clientes temos?",
        "Quantos clientes temos?".encode("utf-16"),
        b'{"audio": "UklGRiQAAABXQVZF"}',
        b"%PDF-1.7\n" + bytes(500),
        b"\x89PNG\r\n\x1a\n" + bytes(500),
        b"PK\x03\x04" + bytes(500),
        bytes(5000),
        random.Random(0).randbytes(50_000),
    ],
    ids=["text", "utf-16 text", "json", "pdf", "png", "zip", "zeros", "random"],
)
def test_other_files_are_not_audio(data):
    assert refusal(data) == (400, "not_audio")


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    (tmp_path / "question.ogg").write_bytes(clip())
    monkeypatch.chdir(tmp_path)
    playlist = b"ffconcat version 1.0\nfile question.ogg\n"
    with av.open(io.BytesIO(playlist)) as unguarded:
        assert unguarded.streams.audio
    assert refusal(playlist) == (400, "not_audio")


def test_a_video_without_sound_says_so():
    assert refusal(video()) == (400, "no_audio_track")


def test_too_many_bytes():
    assert refusal(bytes(MAX_AUDIO_BYTES + 1)) == (413, "audio_too_large")


@pytest.mark.parametrize("options", [{}, {"live": "1"}], ids=["declared", "undeclared"])
def test_the_longest_recording(options):
    def recording(seconds):
        return encode(silence(seconds), "matroska", "flac", **options)

    assert seconds_of(decode_audio(recording(MAX_AUDIO_SECONDS))) == MAX_AUDIO_SECONDS
    assert refusal(recording(MAX_AUDIO_SECONDS + 1)) == (413, "audio_too_long")


@pytest.mark.parametrize("name", ["wav", "mp3", "m4a", "ogg", "webm", "flac", "aac", "video"])
def test_damage_gives_sound_or_a_named_refusal(name):
    original, chance = FORMATS[name](samples_of()), random.Random(name)
    for _ in range(20):
        data = bytearray(original)
        for _ in range(4):  # Headers and indexes lie at the two ends.
            data[chance.randrange(-300, 300)] = chance.randrange(256)
        try:
            assert np.abs(decode_audio(bytes(data))).max() <= 1
        except BadInput as error:
            assert error.code in {
                "audio_cut_off",
                "not_audio",
                "empty_audio",
                "audio_too_long",
                "no_audio_track",
            }
