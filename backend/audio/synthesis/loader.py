"""Brings the voice up in the background, and says how that is going."""

import logging
import threading
from pathlib import Path

from backend.audio.synthesis.choice import choose
from backend.audio.synthesis.engines import Engine
from backend.audio.synthesis.engines.espeak import EspeakEngine
from backend.audio.synthesis.engines.piper import PiperEngine, fetch_voice
from backend.config import Settings
from backend.core.errors import ProsaError
from backend.core.health import ComponentHealth
from backend.llm.hub import HubUnreachable

logger = logging.getLogger(__name__)

FIRST_RETRY_S = 2.0
_LONGEST_RETRY_S = 300.0


class VoiceLoader:
    """Fetches, loads and warms the engine, once. Only passing faults are retried."""

    def __init__(self, settings: Settings) -> None:
        self.choice = choose(settings)
        self._settings = settings
        self._stand_in = EspeakEngine() if self.choice.espeak_stands_in else None
        self.engine: Engine | None = self._stand_in
        self._stopping = threading.Event()
        self._starting = threading.Lock()
        self._in_native_code = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="voice-loader", daemon=True)
        if self.choice.engine == "none":
            self.health = ComponentHealth(
                "down", f"This server has no voice. {self.choice.reason}", code="no_voice"
            )
        else:
            self._report_loading("is not loaded yet")

    def start(self) -> None:
        with self._starting:
            if self._thread.ident is None and self.choice.engine != "none":
                self._thread.start()

    def stop(self) -> None:
        """Abandons a download, which is safe; waits out a load, since exiting inside one aborts Python."""
        self._stopping.set()
        with self._in_native_code:
            self.engine = self._stand_in = None
            self.health = ComponentHealth("down", "The voice was stopped.", code="stopped")

    def _run(self) -> None:
        delay_s = FIRST_RETRY_S
        while not self._stopping.is_set() and not self._try_to_load():
            self._stopping.wait(delay_s)
            delay_s = min(2 * delay_s, _LONGEST_RETRY_S)

    def _try_to_load(self) -> bool:
        """Whether the matter is settled, one way or the other."""
        try:
            self._load()
        except HubUnreachable as error:
            self._report_failure(error.code, f"{error.message} Trying again.")
            return False
        except ProsaError as error:
            self._report_failure(error.code, error.message)
        except Exception as error:
            logger.exception("The voice could not be loaded.")
            self._report_failure("load_failed", f"It raised {type(error).__name__}; see the log.")
        return True

    def _load(self) -> None:
        file = None
        if self.choice.engine == "piper" and self.choice.voice:
            file = fetch_voice(self.choice.voice, self._settings.models_dir, self._on_progress)
        with self._in_native_code:
            if not self._stopping.is_set():
                self._report_loading("is loading")
                self.engine = engine = self._warm_engine(file)
                code = "plain_voice" if self.choice.reason else None
                self.health = ComponentHealth("ok", self.choice.reason, engine.name, code=code)
                logger.info("The voice is ready: %s.", engine.name)

    def _warm_engine(self, piper_file: Path | None) -> Engine:
        from backend.audio.synthesis.script import script_for

        [line] = script_for("R$ 2,00.").lines
        if self.choice.engine == "api":
            from backend.audio.synthesis.engines.api import ApiEngine

            return ApiEngine(self._settings)  # Left cold, since a call may be charged for.
        engine = PiperEngine(piper_file) if piper_file else EspeakEngine(self.choice.voice)
        engine.say(line.words, "pt-br", 1.0)
        return engine

    def _on_progress(self, fraction: float) -> None:
        self._report_loading(f"is downloading ({fraction:.0%})", fraction)

    def _report_loading(self, state: str, progress: float | None = None) -> None:
        code = "loading" if progress is None else "downloading"
        self._report(ComponentHealth("starting", f"{self._subject} {state}.", progress=progress, code=code))

    def _report_failure(self, code: str, cause: str) -> None:
        self._report(ComponentHealth("down", f"{self._subject} could not be loaded. {cause}", code=code))
        logger.warning("%s", self.health.detail)

    def _report(self, health: ComponentHealth) -> None:
        if stand_in := self._stand_in:
            detail = f"{health.detail} espeak-ng speaks in its place."
            health = ComponentHealth("ok", detail, stand_in.name, health.progress, "plain_voice")
        if not self._stopping.is_set():
            self.health = health

    @property
    def _subject(self) -> str:
        return f"The voice {Path(self.choice.voice).name}" if self.choice.voice else "The voice"
