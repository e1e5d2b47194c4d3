"""The one door to speech recognition: an upload in, its words out."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass

from backend.audio.recognition.engines import Engine
from backend.audio.recognition.loader import EngineLoader
from backend.audio.recognition.model_files import prepare_speech_model
from backend.audio.recognition.samples import (
    MAX_AUDIO_BYTES,
    MAX_AUDIO_SECONDS,
    SAMPLE_RATE,
    Samples,
    seconds_of,
)
from backend.audio.recognition.text import drop_inventions, recites
from backend.config import Settings
from backend.core.admission import Admission
from backend.core.cancellation import cancellable
from backend.core.errors import SpeechUnavailable
from backend.core.health import ComponentHealth
from backend.llm.faults import TRANSCRIPTION_API, fault_of_engine
from backend.llm.watch import ApiWatch, Watch

__all__ = ["MAX_AUDIO_BYTES", "MAX_AUDIO_SECONDS", "Transcript", "WhisperService", "prepare_speech_model"]

MODEL_WAIT_S = 30.0
_POLL_S = 0.05
_PARALLEL_API_CALLS = 8


@dataclass(frozen=True)
class Transcript:
    text: str  # Empty when nobody spoke.
    duration_s: float
    timings_ms: dict[str, float]  # by stage


class WhisperService:
    def __init__(self, settings: Settings) -> None:
        self.admission = Admission("speech", settings.max_speech_jobs)
        self._loader = EngineLoader(settings)
        self._is_portuguese = settings.whisper_language.lower().startswith("pt")
        url = settings.whisper_api_url if settings.whisper_engine == "api" else None
        self._watch = (
            ApiWatch(TRANSCRIPTION_API, url, settings.whisper_api_key, self._trial) if url else Watch()
        )
        # A local model serves one call at a time. Its queue holds no thread that other routes need.
        workers = _PARALLEL_API_CALLS if settings.whisper_engine == "api" else 1
        self._engine_threads = ThreadPoolExecutor(workers, thread_name_prefix="whisper")

    def start(self) -> None:
        """Returns at once; the model comes up in the background. Further calls do nothing."""
        self._loader.start()

    def stop(self) -> None:
        """Final: a stopped service does not start again."""
        self._loader.stop()
        self._engine_threads.shutdown(wait=False)

    def health(self) -> ComponentHealth:
        """Blocks while it looks at an API."""
        return self._watch.health(self._loader.health)

    def wait_until_ready(self, timeout_s: float) -> bool:
        """Blocks; starts the service if nobody has."""
        self.start()
        self._loader.settled.wait(timeout_s)
        return self._loader.engine is not None

    async def transcribe(self, audio: bytes, *, vocabulary: Sequence[str] = ()) -> Transcript:
        """`vocabulary` holds names to expect, the most important first.

        Raises BadInput or TooLarge for bad audio, Busy when the queue is full, and SpeechUnavailable when
        there is speech and no engine.
        """
        timings_ms = {"decode": 0.0, "voice_detection": 0.0, "transcription": 0.0}
        with self.admission.job():
            duration_s, stretches = await asyncio.to_thread(_listen, audio, timings_ms)
            return Transcript(await self._words(stretches, vocabulary, timings_ms), duration_s, timings_ms)

    async def transcribe_speech(
        self, pieces: Sequence[Samples], *, vocabulary: Sequence[str] = ()
    ) -> Transcript:
        """As `transcribe`, for consecutive pieces of sound in which a voice was detected already."""
        timings_ms = {"transcription": 0.0}
        with self.admission.job():
            stretches = await asyncio.to_thread(_join, pieces)
            text = await self._words(stretches, vocabulary, timings_ms)
        return Transcript(text, sum(map(seconds_of, pieces)), timings_ms)

    def _trial(self) -> None:
        import numpy as np

        if engine := self._loader.engine:
            engine.transcribe(np.zeros(SAMPLE_RATE // 2, np.float32), ())

    async def _words(
        self, stretches: Sequence[Samples], vocabulary: Sequence[str], timings_ms: dict[str, float]
    ) -> str:
        if not stretches:
            return ""
        engine = await self._engine()
        with _timed("transcription", timings_ms):
            # Queued one by one, so that a short question need not wait for a long recording's end.
            texts = [await self._transcribe_stretch(engine, stretch, vocabulary) for stretch in stretches]
        text = " ".join(filter(None, texts))
        return await asyncio.to_thread(_parted, text, vocabulary) if self._is_portuguese else text

    async def _engine(self) -> Engine:
        self.start()
        deadline = time.monotonic() + MODEL_WAIT_S
        while self._loader.health.status == "starting" and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_S)
        if (engine := self._loader.engine) is None:
            raise SpeechUnavailable(self._loader.health.detail or "The speech model is not ready.")
        return engine

    async def _transcribe_stretch(self, engine: Engine, speech: Samples, vocabulary: Sequence[str]) -> str:
        text = await self._run(engine, speech, vocabulary)
        if recites(text, vocabulary):
            text = await self._run(engine, speech, ())
        return drop_inventions(text)

    async def _run(self, engine: Engine, speech: Samples, vocabulary: Sequence[str]) -> str:
        """Cancelled, it leaves the queue or, if its turn has come, tells the engine to give up."""
        try:
            with cancellable():
                job = self._engine_threads.submit(copy_context().run, engine.transcribe, speech, vocabulary)
                text = await asyncio.wrap_future(job)
        except Exception as error:
            fault = fault_of_engine("The speech engine", error)
            self._watch.record(fault)
            raise SpeechUnavailable(fault.message) from error
        self._watch.record(None)
        return text


def _listen(audio: bytes, timings_ms: dict[str, float]) -> tuple[float, list[Samples]]:
    """The recording's length and its stretches of speech."""
    # Imported here to keep PyAV and ONNX Runtime out of the server's start.
    from backend.audio.recognition.decoding import decode_audio

    with _timed("decode", timings_ms):
        samples = decode_audio(audio)

    from backend.audio.recognition.voice import find_speech

    with _timed("voice_detection", timings_ms):
        return seconds_of(samples), find_speech(samples)


def _join(pieces: Sequence[Samples]) -> list[Samples]:
    from backend.audio.recognition.voice import join_speech

    return join_speech(pieces)


def _parted(text: str, vocabulary: Sequence[str]) -> str:
    from backend.audio.recognition.boundaries import part_glued_words  # Loads the word lists.

    return part_glued_words(text, vocabulary)


@contextmanager
def _timed(stage: str, timings_ms: dict[str, float]) -> Iterator[None]:
    started = time.perf_counter()
    yield
    timings_ms[stage] = round((time.perf_counter() - started) * 1000, 1)
