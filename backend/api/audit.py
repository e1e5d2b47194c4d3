"""The audit trail, and the erasure of a user."""

from itertools import chain, islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from backend.api.dependencies import FOR_OPS, TheCaller, TheServices
from backend.api.downloads import ABOUT_DIALECT, CSV, csv_download, usual_dialect
from backend.api.paths import whole_tail
from backend.core.errors import NotFound
from backend.exports.csv_file import Dialect
from backend.store.audit import AuditEntry, AuditFilters
from backend.store.erasure import NOTHING_HELD, Erased

router = APIRouter(tags=["privacy"])


class AuditQuery(AuditFilters, frozen=True):
    limit: int = Field(default=50, ge=1, le=200)
    offset: int = Field(default=0, ge=0)
    format: Literal["json", "csv"] = Field(default="json", description="A CSV holds every match, unpaged.")
    dialect: Dialect | None = Field(default=None, description=ABOUT_DIALECT)


class AuditPage(BaseModel):
    items: list[AuditEntry]
    total: int


@router.get("/audit", dependencies=FOR_OPS, response_model=AuditPage, responses={200: {"content": {CSV: {}}}})
def read_audit(
    query: Annotated[AuditQuery, Query()], services: TheServices, request: Request
) -> AuditPage | StreamingResponse:
    """Who asked what and which SQL ran, with exports, deletions and erasures. Newest first."""
    trail = services.records.audit
    if query.format == "json":
        return AuditPage(items=trail.page(query, query.limit, query.offset), total=trail.count(query))
    entries = trail.each(query)
    first = list(islice(entries, 1))  # Read now, while a store that is down can still be a 503.
    records = (e.model_dump(mode="json") | {"queries": ";\n".join(e.queries)} for e in chain(first, entries))
    return csv_download(
        "audit", list(AuditEntry.model_fields), records, query.dialect or usual_dialect(request)
    )


@router.delete("/users/{identity:any_text}", dependencies=FOR_OPS)
def erase_user(identity: str, request: Request, services: TheServices, caller: TheCaller) -> Erased:
    """Erases all that the store holds of a user. Only ops may, since the audit trail goes too."""
    identity = whole_tail(identity, request)
    erased = services.records.erase(identity, caller)
    if erased.is_nothing and identity != caller.identity:
        raise NotFound(NOTHING_HELD)  # A mistyped name must not pass for an erasure.
    return erased
