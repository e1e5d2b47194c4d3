"""The embedded language model: prepared in the background, served by a child process, kept alive."""

import logging
import threading
import time
from dataclasses import dataclass

from backend.config import Settings
from backend.core.errors import ModelUnavailable, ProsaError
from backend.core.health import ComponentHealth
from backend.llm.hub import HubUnreachable
from backend.llm.llama_process import Endpoint, LlamaProcess
from backend.llm.model_choice import PreparedModel, prepare_language_model

__all__ = ["EmbeddedModel", "Endpoint", "PreparedModel", "prepare_language_model"]

logger = logging.getLogger(__name__)

FIRST_PAUSE_S = 1.0
LONGEST_PAUSE_S = 60.0
MAX_FAILED_LOADS = 3


@dataclass(frozen=True)
class _State:
    health: ComponentHealth
    endpoint: Endpoint | None = None
    final: bool = False  # waiting will not change it


class _Stopped(BaseException):
    """Unwinds the background thread, past the libraries that catch every `Exception`."""


class EmbeddedModel:
    """Every method is thread-safe, and only `wait_until_ready` waits for the model."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._supervisor: _Supervisor | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        with self._lock:
            if self._supervisor is None:
                self._supervisor = _Supervisor(self._settings)
                threading.Thread(target=self._supervisor.run, name="language-model", daemon=True).start()

    def stop(self) -> None:
        """The child process is gone when this returns; a download ends at its next piece."""
        with self._lock:
            supervisor, self._supervisor = self._supervisor, None
        if supervisor:
            supervisor.stop()

    def health(self) -> ComponentHealth:
        return self._state().health

    def endpoint(self) -> Endpoint | None:
        """None until ready. A restarted child has a new port and key, so ask before each use."""
        return self._state().endpoint

    def wait_until_ready(self, timeout_s: float) -> bool:
        """False early when the model is stopped or has failed for good."""
        supervisor = self._supervisor
        return supervisor is not None and supervisor.wait_until_ready(timeout_s)

    def _state(self) -> _State:
        supervisor = self._supervisor
        return supervisor.state if supervisor else _failed("The model is not running.")


class _Supervisor:
    """The background work between one start and its stop."""

    def __init__(self, settings: Settings) -> None:
        self.state = _State(ComponentHealth("starting", "Preparing the model.", code="loading"))
        self._settings = settings
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._process: LlamaProcess | None = None

    def run(self) -> None:
        try:
            self._keep_serving(self._prepare())
        except _Stopped:
            pass
        except ProsaError as error:
            logger.error("The embedded model is unavailable: %s", error.message)
            self._publish(_failed(error.message, error.code))
        except Exception:
            logger.exception("The embedded model failed")
            self._publish(_failed("The model could not be started; the log has the cause.", "load_failed"))

    def stop(self) -> None:
        with self._changed:
            self._publish(_failed("The model is not running."))
            self._stopping.set()
        if self._process:
            self._process.kill()

    def wait_until_ready(self, timeout_s: float) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self.state.endpoint or self.state.final, timeout_s)
            return self.state.endpoint is not None

    def _prepare(self) -> PreparedModel:
        pause_s = FIRST_PAUSE_S
        while True:
            try:
                return prepare_language_model(self._settings, self._report_download)
            except HubUnreachable as error:
                pause_s = self._pause_after(error.message, error.code, pause_s)

    def _report_download(self, fraction: float) -> None:
        self._end_if_stopping()
        code, doing = ("downloading", "Downloading") if fraction < 1 else ("loading", "Preparing")
        self._publish(
            _State(ComponentHealth("starting", f"{doing} the model.", progress=fraction, code=code))
        )

    def _keep_serving(self, model: PreparedModel) -> None:
        pause_s, failed_loads = FIRST_PAUSE_S, 0
        while True:
            started = time.monotonic()
            failed_loads = 0 if self._serve(model) else failed_loads + 1
            if failed_loads == MAX_FAILED_LOADS:
                raise ModelUnavailable(
                    f"llama.cpp could not load {model.name}; the log has the cause.", code="load_failed"
                )
            if time.monotonic() - started > LONGEST_PAUSE_S:
                pause_s = FIRST_PAUSE_S
            pause_s = self._pause_after("The model's process ended.", "restarting", pause_s)

    def _serve(self, model: PreparedModel) -> bool:
        """Runs one child process to its end, and tells whether it got as far as listening."""
        self._publish(_State(ComponentHealth("starting", "Loading the model.", model.name, code="loading")))
        with self._changed:  # so that `stop` either sees the process or prevents it
            self._end_if_stopping()
            process = self._process = LlamaProcess(model)
        if endpoint := process.wait_until_listening():
            logger.info("The embedded model %s is ready", model.name)
            code = "weaker_model" if model.notice else None
            self._publish(_State(ComponentHealth("ok", model.notice, model.name, code=code), endpoint))
        exit_code = process.wait_for_exit()
        self._end_if_stopping()
        logger.error("llama.cpp exited with code %d after writing:\n%s", exit_code, process.last_output)
        return endpoint is not None

    def _pause_after(self, fault: str, code: str, pause_s: float) -> float:
        """Waits, and returns the length of the next pause."""
        logger.warning("%s Trying again in %g s.", fault, pause_s)
        self._publish(_State(ComponentHealth("starting", f"{fault} Trying again.", code=code)))
        self._stopping.wait(pause_s)
        self._end_if_stopping()
        return min(pause_s * 2, LONGEST_PAUSE_S)

    def _end_if_stopping(self) -> None:
        if self._stopping.is_set():
            raise _Stopped

    def _publish(self, state: _State) -> None:
        with self._changed:
            if not self._stopping.is_set():
                self.state = state
                self._changed.notify_all()


def _failed(detail: str, code: str = "stopped") -> _State:
    return _State(ComponentHealth("down", detail, code=code), final=True)
