"""The client's sound, judged off the event loop, in frames of any size."""

import asyncio
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from backend.audio.live.turns import BLOCK_MS, Block

if TYPE_CHECKING:
    from backend.audio.live.voice_detector import VoiceDetector


class Microphone:
    def __init__(self, sample_rate: int) -> None:
        self.last_frame_s = 0.0
        self._sample_rate = sample_rate
        self._bytes_per_s = 2 * sample_rate
        self._waiting = b""

    async def start(self) -> None:
        self._detector = await asyncio.to_thread(_load_detector, self._sample_rate)

    async def blocks_in(self, pcm: bytes) -> AsyncIterator[Block]:
        """Tiny frames are gathered, and a huge one is taken a second at a time."""
        self.last_frame_s = len(pcm) / self._bytes_per_s
        self._waiting += pcm
        if len(self._waiting) < self._bytes_per_s * BLOCK_MS // 2000:
            return
        pcm, self._waiting = self._waiting, b""
        for start in range(0, len(pcm), self._bytes_per_s):
            for block in await asyncio.to_thread(self._detector.hear, pcm[start : start + self._bytes_per_s]):
                yield block


def _load_detector(sample_rate: int) -> "VoiceDetector":
    from backend.audio.live.voice_detector import (
        VoiceDetector,  # Keeps PyAV and ONNX Runtime out of the start.
    )

    return VoiceDetector(sample_rate)
