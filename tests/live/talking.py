"""A hands-free client."""

import json

import numpy as np
from websockets.sync.client import connect

from backend.audio.recognition.samples import SAMPLE_RATE
from tests.speech.recordings import silence

PATIENCE_S = 120


def pcm_of(*sounds, rate=SAMPLE_RATE):
    samples = np.concatenate(sounds)
    times = np.arange(len(samples) * rate // SAMPLE_RATE) * SAMPLE_RATE / rate
    return (np.interp(times, np.arange(len(samples)), samples).clip(-1, 1) * 32767).astype("<i2").tobytes()


class Talk:
    def __init__(self, prosa, headers=None, **options):
        url = prosa.http.base_url.copy_with(scheme="ws", path="/live", params=options)
        self._connecting = connect(str(url), proxy=None, max_size=None, additional_headers=headers)

    def __enter__(self):
        self.socket = self._connecting.__enter__()
        self.greeting = self.next()
        return self

    def __exit__(self, *error):
        self._connecting.__exit__(*error)

    def play(self, *sounds, rate=SAMPLE_RATE, frame_bytes=3200):
        pcm = pcm_of(*sounds, rate=rate)
        for start in range(0, len(pcm), frame_bytes):
            self.socket.send(pcm[start : start + frame_bytes])

    def say(self, *sounds, **options):
        self.play(*sounds, silence(1), **options)

    def command(self, kind):
        self.socket.send(json.dumps({"type": kind}))

    def next(self):
        """An `audio` frame comes with its sound, as `pcm`."""
        frame = json.loads(self.socket.recv(PATIENCE_S))
        return frame | {"pcm": self.socket.recv(PATIENCE_S)} if frame["type"] == "audio" else frame

    def until(self, kind):
        frames = [self.next()]
        while frames[-1]["type"] != kind:
            assert frames[-1]["type"] != "error", frames
            frames.append(self.next())
        return frames

    def reply(self):
        return self.until("reply")[-1]["reply"]

    def pending(self):
        """The frames caused by what was sent so far: the error for a bad frame comes after them."""
        self.socket.send("?")
        return self.until("error")[:-1]


def kinds(frames):
    return [frame["type"] for frame in frames]
