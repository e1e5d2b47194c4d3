"""The one door to speech output."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

from backend.audio.synthesis.engines import Engine, Language, Sound
from backend.audio.synthesis.loader import VoiceLoader
from backend.config import Settings
from backend.core.admission import Admission
from backend.core.errors import TooLarge, VoiceUnavailable
from backend.core.health import ComponentHealth
from backend.llm.faults import VOICE_API, fault_of_engine
from backend.llm.watch import ApiWatch, Watch

if TYPE_CHECKING:
    from backend.audio.synthesis.script import Script

VOICE_WAIT_S = 30.0
LONGEST_SPEECH_S = 20 * 60  # about 55 MB of samples
SILENCE = Sound(bytes(4800), 24_000)
_POLL_S = 0.02
_PARALLEL_API_CALLS = 8
_PARALLEL_LOCAL_CALLS = 2


@dataclass(frozen=True)
class SpokenSentence:
    text: str  # as written, less any Markdown
    pcm: bytes  # 16-bit little-endian mono
    sample_rate: int  # the same for all the sentences of one text


class VoiceService:
    def __init__(self, settings: Settings) -> None:
        self.admission = Admission("voice", settings.max_speech_jobs)
        self._loader = VoiceLoader(settings)
        url = settings.voice_api_url if self._loader.choice.engine == "api" else None
        self._watch = ApiWatch(VOICE_API, url, settings.voice_api_key, self._trial) if url else Watch()
        # Its own threads, so that a queue of sentences holds none that other routes need.
        workers = _PARALLEL_API_CALLS if self._loader.choice.engine == "api" else _PARALLEL_LOCAL_CALLS
        self._engine_threads = ThreadPoolExecutor(workers, thread_name_prefix="voice")

    @property
    def is_available(self) -> bool:
        """Never blocks. True while a voice loads, too."""
        return self._loader.health.status != "down"

    def start(self) -> None:
        """Returns at once; the voice comes up in the background. Further calls do nothing."""
        self._loader.start()

    def stop(self) -> None:
        """Final."""
        self._loader.stop()
        self._engine_threads.shutdown(wait=False)

    def health(self) -> ComponentHealth:
        """Blocks while it looks at an API."""
        return self._watch.health(self._loader.health)

    async def speak(self, text: str, *, speed: float = 1.0) -> AsyncGenerator[SpokenSentence]:
        """Each sentence as soon as it is ready. Raises VoiceUnavailable, Busy or TooLarge.

        The work runs ahead, so a slow listener holds no place in the queue. Closing the generator ends it.
        """
        ready: asyncio.Queue[SpokenSentence | None] = asyncio.Queue()
        work = asyncio.create_task(self._say_all(text, speed, ready.put_nowait))
        work.add_done_callback(lambda _: ready.put_nowait(None))
        try:
            while sentence := await ready.get():
                yield sentence
            await work
        finally:
            work.cancel()

    async def record(self, text: str, *, speed: float = 1.0) -> Sound:
        """As `speak`, in one piece. A text with nothing to say is a moment of silence."""
        sentences = [sentence async for sentence in self.speak(text, speed=speed)]
        if not sentences:
            return SILENCE
        return Sound(b"".join(sentence.pcm for sentence in sentences), sentences[0].sample_rate)

    def _trial(self) -> None:
        if engine := self._loader.engine:
            engine.say("Oi.", "pt-br", 1.0)

    async def _say_all(self, text: str, speed: float, deliver: Callable[[SpokenSentence], None]) -> None:
        with self.admission.job():
            engine = await self._engine()
            script = await asyncio.to_thread(_script_for, text, speed)
            for line in script.lines:
                sound = await self._say(engine, line.words, script.language, speed)
                deliver(SpokenSentence(line.text, sound.pcm, sound.sample_rate))

    async def _engine(self) -> Engine:
        self.start()
        deadline = time.monotonic() + VOICE_WAIT_S
        while self._loader.health.status == "starting" and time.monotonic() < deadline:
            await asyncio.sleep(_POLL_S)
        if (engine := self._loader.engine) is None:
            raise VoiceUnavailable(self._loader.health.detail or "The voice is not ready.")
        return engine

    async def _say(self, engine: Engine, words: str, language: Language, speed: float) -> Sound:
        loop = asyncio.get_running_loop()
        try:
            sound = await loop.run_in_executor(self._engine_threads, engine.say, words, language, speed)
        except Exception as error:
            fault = fault_of_engine("The voice", error)
            self._watch.record(fault)
            raise VoiceUnavailable(fault.message) from error
        self._watch.record(None)
        return sound


def _script_for(text: str, speed: float) -> "Script":
    from backend.audio.synthesis.script import (
        script_for,  # Imported here to keep its rules out of the server's start.
    )

    script = script_for(text)
    if script.seconds / speed > LONGEST_SPEECH_S:
        raise TooLarge(f"The text would take more than {LONGEST_SPEECH_S // 60} minutes to say.")
    return script
