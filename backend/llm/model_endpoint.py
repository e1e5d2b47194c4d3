"""Where the language model listens and how it is doing. Light to import, unlike `qwen_service`."""

import asyncio
import time
from functools import cache
from urllib.parse import urlsplit

from pydantic import SecretStr

from backend.config import Settings
from backend.core.errors import BadConfiguration, ModelUnavailable
from backend.core.health import ComponentHealth
from backend.llm.faults import MODEL_API, Fault
from backend.llm.language_model import EmbeddedModel, Endpoint
from backend.llm.watch import ApiWatch, Watch

DEFAULT_REMOTE_MODEL = "qwen-plus"
LOAD_WAIT_S = 10.0
EMBEDDED_FAILURE_SHOWN_S = 20.0  # Its process is watched, and the next call may be far off.
_POLL_S = 0.05


class ModelLoading(ModelUnavailable):
    code = "model_loading"


class ModelEndpoint:
    """The configured endpoint or else the embedded model, which starts on first use at the latest."""

    def __init__(self, settings: Settings, *, patient: bool = False) -> None:
        """A `patient` caller waits out a download; any other, only the few seconds of a load."""
        self._remote = _configured_endpoint(settings)
        self._embedded = EmbeddedModel(settings)
        self._patient = patient
        self._timeout_s = settings.qwen_timeout_s
        self._watch = (
            ApiWatch(MODEL_API, self._remote.url, SecretStr(self._remote.key), self._trial)
            if self._remote
            else Watch(EMBEDDED_FAILURE_SHOWN_S)
        )

    @property
    def is_embedded(self) -> bool:
        return self._remote is None

    def start(self) -> None:
        if self.is_embedded:
            self._embedded.start()

    def stop(self) -> None:
        self._embedded.stop()

    async def address(self) -> Endpoint:
        """Raises ModelUnavailable."""
        self.start()
        give_up_at = time.monotonic() + LOAD_WAIT_S
        while self._is_worth_waiting(give_up_at):
            await asyncio.sleep(_POLL_S)
        return self._address_now()

    def wait_for_address(self, timeout_s: float) -> Endpoint:
        """Blocks. Raises ModelUnavailable."""
        self.start()
        self._embedded.wait_until_ready(timeout_s)
        return self._address_now()

    def record_call(self, fault: Fault | None) -> None:
        self._watch.record(fault)

    def health(self) -> ComponentHealth:
        """Blocks while it looks at an endpoint."""
        remote = self._remote
        return self._watch.health(
            ComponentHealth("ok", model=remote.model) if remote else self._embedded.health()
        )

    def _trial(self) -> None:
        from backend.llm.model_client import ModelClient  # Loads LangChain.

        asyncio.run(ModelClient(self, self._timeout_s).trial())

    def _is_worth_waiting(self, give_up_at: float) -> bool:
        health = self._embedded.health()
        is_nearly_there = health.progress is None and time.monotonic() < give_up_at
        return health.status == "starting" and (self._patient or is_nearly_there)

    def _address_now(self) -> Endpoint:
        if endpoint := self._remote or self._embedded.endpoint():
            return endpoint
        health = self._embedded.health()
        error = ModelLoading if health.status == "starting" else ModelUnavailable
        raise error(health.detail or "The model is not ready.")


@cache
def endpoint_for(settings: Settings) -> ModelEndpoint:
    """One for equal settings, so that a process does not load the embedded model twice."""
    return ModelEndpoint(settings)


def _configured_endpoint(settings: Settings) -> Endpoint | None:
    if settings.qwen_api_url is None:
        return None
    url = settings.qwen_api_url.strip().rstrip("/").removesuffix("/chat/completions")
    if not _is_web_address(url):
        raise BadConfiguration("QWEN_API_URL must be a base URL, such as http://localhost:11434/v1.")
    # The SDK insists on a key, and would otherwise send OPENAI_API_KEY to this endpoint.
    key = settings.qwen_api_key.get_secret_value().strip() if settings.qwen_api_key else "none"
    return Endpoint(url, key, settings.qwen_model or DEFAULT_REMOTE_MODEL)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
