"""GET /health."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Literal

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import BaseModel, Field

from backend.access.gate import Gate
from backend.api.dependencies import TheGate
from backend.api.probes import Probe
from backend.core.errors import ProsaError
from backend.core.health import ComponentHealth
from backend.services.container import Services

IDENTIFY_TIMEOUT_S = 0.5  # The identity provider may be what is down.

OverallStatus = Literal["ok", "starting", "degraded", "down"]


class Components(BaseModel):
    database: ComponentHealth
    store: ComponentHealth
    llm: ComponentHealth
    speech: ComponentHealth


class Health(BaseModel):
    status: OverallStatus
    components: Components
    voice: ComponentHealth = Field(description="Speech output. It is optional, so `status` leaves it out.")


@asynccontextmanager
async def _probing(app: FastAPI) -> AsyncIterator[None]:
    services: Services = app.state.assistant.services
    checks: dict[str, Callable[[], ComponentHealth]] = {
        "database": lambda: _database_health(services, app.state.gate),
        "store": lambda: services.store.health(),
        "llm": lambda: services.model.health(),
        "speech": lambda: services.speech.health(),
        "voice": lambda: services.voice.health(),
    }
    probes = app.state.probes = {name: Probe(name, check) for name, check in checks.items()}
    try:
        yield
    finally:
        for probe in probes.values():
            probe.close()


router = APIRouter(tags=["health"], lifespan=_probing)


@router.get("/health", responses={503: {"model": Health, "description": "The store is down."}})
async def health(request: Request, gate: TheGate, response: Response) -> Health:
    """`down` without the store, `degraded` without another component, `starting` while one loads.

    Anyone gets the statuses; ops get the details too.
    """
    probes: dict[str, Probe] = request.app.state.probes
    readings = await asyncio.gather(*(probe.read() for probe in probes.values()))
    if not await _is_ops(request, gate):
        readings = list(map(_without_details, readings))
    components = dict(zip(probes, readings, strict=True))
    voice = components.pop("voice")
    status = _overall(components)
    response.status_code = 503 if status == "down" else 200
    return Health(status=status, components=Components(**components), voice=voice)


def _without_details(health: ComponentHealth) -> ComponentHealth:
    return ComponentHealth(health.status, progress=health.progress if health.status == "starting" else None)


async def _is_ops(request: Request, gate: Gate) -> bool:
    try:
        async with asyncio.timeout(IDENTIFY_TIMEOUT_S):
            return (await gate.identify(request)).role == "ops"
    except (ProsaError, TimeoutError):
        return False


def _database_health(services: Services, gate: Gate) -> ComponentHealth:
    """Ops are not filtered, so this is where they learn that the row filters fail everyone else."""
    health = services.data.health()
    if health.status == "ok" and gate.row_filters:
        try:
            gate.row_filters.fit()
        except ProsaError as error:
            return ComponentHealth("down", error.message, code="row_filters_unfit")
    return health


def _overall(components: dict[str, ComponentHealth]) -> OverallStatus:
    statuses = {component.status for component in components.values()}
    if components["store"].status == "down":
        return "down"
    if "down" in statuses:
        return "degraded"
    return "starting" if "starting" in statuses else "ok"
