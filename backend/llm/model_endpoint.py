"""Where the language model listens and how it is doing. Light to import, unlike `qwen_service`."""

import asyncio
import http.client
import time
import urllib.error
import urllib.request
from functools import cache
from urllib.parse import urlsplit

from backend.config import Settings
from backend.core.errors import BadConfiguration, ModelUnavailable
from backend.core.health import ComponentHealth
from backend.llm.language_model import EmbeddedModel, Endpoint

DEFAULT_REMOTE_MODEL = "qwen-plus"
LOAD_WAIT_S = 10.0
FAILURE_SHOWN_S = 20.0
PROBE_TIMEOUT_S = 2.0
PROBE_KEPT_S = 2.0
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
        self._failure: tuple[str, float] | None = None
        self._probe: tuple[str | None, float] | None = None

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

    def record_call(self, failure: str | None) -> None:
        """An endpoint can be reachable and still fail every call, which only a call reveals."""
        self._failure = (failure, time.monotonic()) if failure else None
        self._probe = None

    def health(self) -> ComponentHealth:
        """Blocks for up to PROBE_TIMEOUT_S."""
        health = self._remote_health(self._remote) if self._remote else self._embedded.health()
        failure = self._failure
        if health.status == "ok" and failure and time.monotonic() - failure[1] < FAILURE_SHOWN_S:
            return ComponentHealth("down", failure[0], health.model)
        return health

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

    def _remote_health(self, endpoint: Endpoint) -> ComponentHealth:
        probe = self._probe
        if probe is None or time.monotonic() - probe[1] > PROBE_KEPT_S:
            probe = self._probe = (_fault_of(endpoint), time.monotonic())
        return ComponentHealth("down" if probe[0] else "ok", probe[0], endpoint.model)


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


def _fault_of(endpoint: Endpoint) -> str | None:
    """Not every server lists its models, so any reply but a refusal of the key shows that it is up."""
    request = urllib.request.Request(f"{endpoint.url}/models")
    request.add_unredirected_header("Authorization", f"Bearer {endpoint.key}")
    try:
        urllib.request.urlopen(request, timeout=PROBE_TIMEOUT_S).close()
    except urllib.error.HTTPError as error:
        error.close()
        return "The model's endpoint refused QWEN_API_KEY." if error.code == 401 else None
    except (OSError, ValueError, http.client.HTTPException):
        return "The model's endpoint cannot be reached. Check QWEN_API_URL."
    return None
