"""A caller's own conversations."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from backend.api.dependencies import TheCaller, TheServices
from backend.api.paths import whole_tail
from backend.chains.reply import Reply
from backend.store.archive import SessionList

router = APIRouter(tags=["sessions"])

MAX_TURNS = 500


async def _session_id(session_id: str, request: Request) -> str:
    return whole_tail(session_id, request)


SessionId = Annotated[str, Depends(_session_id)]
Offset = Annotated[int, Query(ge=0)]


class Exchange(BaseModel, from_attributes=True):
    question: str
    created_at: datetime
    reply: Reply


class Conversation(BaseModel):
    session_id: str
    turns: list[Exchange] = Field(description="Oldest first.")
    total: int = Field(description="The session's turns, listed or not.")


@router.get("/sessions")
def list_sessions(
    services: TheServices,
    caller: TheCaller,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Offset = 0,
) -> SessionList:
    """The most recently used first."""
    return services.records.archive.page(caller, limit, offset)


@router.get("/sessions/{session_id:any_text}")
def read_session(
    key: SessionId,
    services: TheServices,
    caller: TheCaller,
    limit: Annotated[int, Query(ge=1, le=MAX_TURNS)] = MAX_TURNS,
    offset: Offset = 0,
) -> Conversation:
    """Its latest turns. `offset` counts back from the last one."""
    turns, total = services.records.archive.read(caller, key, limit, offset)
    return Conversation(session_id=key, turns=list(map(Exchange.model_validate, turns)), total=total)


@router.delete("/sessions/{session_id:any_text}", status_code=204)
async def delete_session(key: SessionId, services: TheServices, caller: TheCaller) -> None:
    """Its turns and their feedback go too. Verified queries and the audit trail stay."""
    await services.records.delete_session(caller, key)
