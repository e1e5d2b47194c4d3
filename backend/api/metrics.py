"""GET /metrics."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from backend.api.dependencies import FOR_OPS
from backend.core.metrics import exposition

router = APIRouter(tags=["health"])


@router.get("/metrics", dependencies=FOR_OPS, response_class=PlainTextResponse)
def metrics() -> PlainTextResponse:
    """Counts and times by route and by stage, for Prometheus."""
    return PlainTextResponse(exposition(), media_type=CONTENT_TYPE_LATEST)
