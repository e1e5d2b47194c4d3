"""A speech API on loopback, and ways to look at audio."""

import io
import json
import os
import threading
import wave
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import av
import numpy as np
import pytest

from backend.audio.synthesis.engines import espeak

needs_espeak = pytest.mark.skipif(
    not (espeak.is_installed() or os.environ.get("CI")), reason="espeak-ng is not installed."
)
TONE_S = 0.5


class SpeechApi(ThreadingHTTPServer):
    """Answers each sentence with a stereo tone, or with `failure`. It holds those that contain `stall_on`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.released = threading.Event()
        self.reset()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def reset(self):
        self.released.set()
        self.released = threading.Event()
        self.requests, self.failure, self.stall_on = [], None, None

    def close(self):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        api, released = self.server, self.server.released
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        api.requests.append(body | {"path": self.path, "authorization": self.headers["Authorization"]})
        if api.stall_on and api.stall_on in body["input"]:
            released.wait()
        status, content = api.failure or (200, _tone())
        with suppress(OSError):  # The client may have given up.
            self.send_response(status)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        """Quiet."""


def _tone():
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((2, 2, 44_100, 0, "NONE", ""))
        samples = 8000 * np.sin(np.arange(int(44_100 * TONE_S)) / 10)
        file.writeframes(samples.astype("<i2").repeat(2).tobytes())
    return buffer.getvalue()


def decoded(data):
    """The codec's name and the length in seconds, as an ordinary player finds them."""
    with av.open(io.BytesIO(data)) as container:
        seconds = sum(frame.samples / frame.sample_rate for frame in container.decode(audio=0))
        return container.streams.audio[0].codec_context.codec.canonical_name, seconds


def loudness(pcm):
    return float(np.sqrt(np.mean(np.frombuffer(pcm, "<i2").astype(float) ** 2)))
