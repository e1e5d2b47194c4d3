"""GET /health."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from backend.api.dependencies import TheServices
from backend.health import ComponentHealth

router = APIRouter(tags=["health"])

OverallStatus = Literal["ok", "starting", "degraded", "down"]


class Components(BaseModel):
    database: ComponentHealth
    store: ComponentHealth
    llm: ComponentHealth
    speech: ComponentHealth


class Health(BaseModel):
    status: OverallStatus
    components: Components


@router.get("/health", responses={503: {"model": Health, "description": "The store is down."}})
def health(services: TheServices, response: Response) -> Health:
    """`down` without the store, `degraded` without another component, `starting` while one loads."""
    components = services.health()
    status = _overall(components)
    response.status_code = 503 if status == "down" else 200
    return Health(status=status, components=Components(**components))


def _overall(components: dict[str, ComponentHealth]) -> OverallStatus:
    statuses = {component.status for component in components.values()}
    if components["store"].status == "down":
        return "down"
    if "down" in statuses:
        return "degraded"
    return "starting" if "starting" in statuses else "ok"
