"""The one model that serves every database of a run, or none."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from backend.config import Settings
from backend.core.errors import ModelUnavailable
from backend.core.health import ComponentHealth
from backend.evaluation.reply_cache import ReplyCache
from backend.llm.language_model import Endpoint
from backend.llm.model_endpoint import ModelEndpoint

START_TIMEOUT_S = 3600  # the first start downloads the model
SWITCHED_OFF = "The model is switched off."


@dataclass(frozen=True)
class Model:
    endpoint: ModelEndpoint
    cache: ReplyCache | None = None

    @property
    def cache_hits(self) -> int:
        return 0 if self.cache is None else self.cache.hits


class _SwitchedOff(ModelEndpoint):
    """To the chain this is an outage, with nothing loaded and nothing contacted."""

    def start(self) -> None:
        """There is nothing to start."""

    async def address(self) -> Endpoint:
        raise ModelUnavailable(SWITCHED_OFF)

    def wait_for_address(self, timeout_s: float) -> Endpoint:
        raise ModelUnavailable(SWITCHED_OFF)

    def health(self) -> ComponentHealth:
        return ComponentHealth("down", SWITCHED_OFF, code="stopped")


@contextmanager
def open_model(settings: Settings, *, off: bool = False, cache_file: Path | None = None) -> Iterator[Model]:
    """Waits until it is ready, so that no question's time includes the load. Raises ModelUnavailable."""
    endpoint = _SwitchedOff(settings) if off else ModelEndpoint(settings, patient=True)
    try:
        name = None if off else _name_when_ready(endpoint)
        yield Model(endpoint, ReplyCache(cache_file, name) if cache_file else None)
    finally:
        endpoint.stop()


def _name_when_ready(endpoint: ModelEndpoint) -> str:
    name = endpoint.wait_for_address(START_TIMEOUT_S).model
    while (health := endpoint.health()).code == "trying":
        time.sleep(0.1)
    if health.status == "down":
        raise ModelUnavailable(health.detail or "The model is down.")
    return health.model or name
